"""A family with the box walks its footsteps aloud, mends late, answers out of turn and knocks
tokens over. It moves its tokens only as it is told, on a board with no numbers."""

from copy import deepcopy

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from assistant.game import rules
from assistant.game.board import CARD_FOR_HOPS, Card
from assistant.game.records import Player
from assistant.messages.settings import Settings
from tests.support.table import Table

NAMES = ("Anna", "Ben", "Cili")
FINISH, CARROT = 99, 4
CARDS = {**{str(hops): card for hops, card in CARD_FOR_HOPS.items()}, "carrot": Card.CARROT}
CARDS |= {"rest": Card.REST, "copy": Card.COPY, "go to the tortoise": Card.JOIN}
numbers, cards = st.integers(10, 15), st.sampled_from(sorted(CARDS))


def at(*phases):
    return precondition(lambda self: self.table.phase in phases)


class AFamilyWithItsOwnCards(RuleBasedStateMachine):
    @initialize(children=st.integers(2, 3), spoken=st.booleans())
    def begin(self, children, spoken):
        players = tuple(map(Player, NAMES[:children]))
        self.table = Table(
            finish=FINISH, tasks="table", hare="table", settings=Settings(players=players)
        )
        self.spoken, self.tokens = spoken, {"tortoise": 0, "hare": 0}
        self.turns = []
        """What really happened: each turn's child, task, count and card, as far as it has come."""
        self.before = []
        """How things stood before each thing that was done."""

    def _state(self):
        table = self.table
        return deepcopy((table.position, table.race.seat, table.family.settings.volume, self.turns))

    def _say(self, text, after=10):
        """The family then does what it is told, and counts the longest walk aloud."""
        steps = max(map(self._follow, self.table.say(text, after, self.spoken).lines), default=0)
        if 1 < steps <= rules.EXACT_STEPS and self.table.phase in ("TASK", "COUNT", "HARE"):
            footsteps = " ".join(map(str, range(1, steps + 1)))
            assert self.table.say(footsteps, 1, self.spoken).keys == []

    def _space(self, place):
        values = place.values
        other = self.tokens[values["animal"].key.removeprefix("the_")] if "animal" in values else 0
        landmark = CARROT if "carrot" in place.key else FINISH if "finish" in place.key else other
        return landmark + values["steps"] * (
            -1 if "before" in place.key or "behind" in place.key else 1
        )

    def _follow(self, line):
        """Returns how many steps were walked."""
        values, tokens = line.values, self.tokens
        animal = values["animal"].key.removeprefix("the_") if "animal" in values else "hare"
        match line.key:
            case "tortoise_steps":
                animal, steps = "tortoise", values["steps"]
            case "hare_hops" | "token_forward" | "token_back":
                steps = values["distance"] * (-1 if line.key == "token_back" else 1)
            case "hare_copy" | "hare_carrot":
                way = values["steps"]
                steps = way.values["distance"] * (-1 if "back" in way.key else 1)
            case "hare_join":
                steps = tokens["tortoise"] - tokens["hare"]
            case "stands_at":
                tokens[animal], steps = self._space(values["place"]), 0
            case _:
                return 0
        tokens[animal] += steps
        return abs(steps)

    def _do(self, text, is_meant=lambda line: True):
        """It answers each question truthfully. `is_meant` tells whether one is about its point."""
        self.before.append(self._state())
        self._say(text)
        while self.table.phase == "CHECKING":
            self._say("yes" if is_meant(self.table.lines[-1]) else "no")

    @at("TASK")
    @rule(task=numbers)
    def read_a_task(self, task):
        child = self.table.race.player.name
        self._do(str(task))
        self.turns.append({"child": child, "task": task})

    @at("COUNT")
    @rule(count=numbers)
    def lift(self, count):
        self._do(f"I have {count} cards")
        self.turns[-1]["count"] = count

    @at("HARE")
    @rule(card=cards)
    def draw(self, card):
        self._do(card)
        self.turns[-1]["card"] = CARDS[card]

    @at("TASK", "COUNT")
    @rule(task=numbers, count=numbers, card=cards)
    def play_a_turn(self, task, count, card):
        if self.table.phase == "TASK":
            self.read_a_task(task)
        self.lift(count)
        self.draw(card)

    @at("COUNT")
    @rule(count=numbers)
    def answer_out_of_turn(self, count):
        race = self.table.race
        child = race.players[(race.seat + 1) % len(race.players)].name
        if all(it.get("count") != count for it in self.turns):
            self._do(f"{child} got {count}", lambda line: line.key == "is_out_of_turn")
            self.turns[-1] |= {"child": child, "count": count}

    @at("TASK", "COUNT", "HARE")
    @rule(
        name=st.sampled_from(NAMES),
        part=st.sampled_from(["task", "count", "card"]),
        number=numbers,
        card=cards,
    )
    def mend_late(self, name, part, number, card):
        own = [it for it in self.turns if it["child"] == name and part in it]
        value = CARDS[card] if part == "card" else number
        if not own or own[-1][part] == value or self.table.race.player.name == name:
            return
        words = {"task": f"{name}'s task was {number}", "count": f"no, {name} lifted {number}"}
        self._do(words.get(part, f"no, {name}'s hare card was {card}"))
        own[-1][part] = value

    @at("TASK", "COUNT", "HARE")
    @rule(animal=st.sampled_from(["tortoise", "hare"]))
    def knock_a_token_over(self, animal):
        self.tokens[animal] = None
        self._say(f"the {animal} fell off, where does it go")

    @at("TASK", "COUNT", "HARE")
    @rule()
    def turn_the_voice_down(self):
        if self.table.family.settings.volume > 0.2:
            self._do("quieter")

    @precondition(lambda self: self.before)
    @rule()
    def undo(self):
        self._say("undo")
        *_, self.turns = before = self.before.pop()
        assert self._state() == before

    @invariant()
    def the_table_agrees_with_the_referee_and_the_rulebook(self):
        board, tortoise, hare = self.table.race.board, 0, 0
        lifts = [it for it in self.turns if "count" in it]
        for turn in lifts:
            steps = rules.tortoise_steps(turn["task"], turn["count"], young=False)
            tortoise += steps
            card = turn.get("card", Card.REST)
            hare = rules.hare_space(card, board, hare=hare, tortoise=tortoise, steps=steps)
        assert self.tokens == self.table.position.spaces == {"tortoise": tortoise, "hare": hare}
        assert [it.player.name for it in self.table.position.turns] == [it["child"] for it in lifts]


TestAFamilyWithItsOwnCards = AFamilyWithItsOwnCards.TestCase
TestAFamilyWithItsOwnCards.settings = settings(
    max_examples=25,
    stateful_step_count=24,
    phases=[Phase.generate],  # Shrinking takes minutes.
)
