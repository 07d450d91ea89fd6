"""Voice, taps, stale answers, parents' saves, restarts and undo, at any moment of a speech.

The family here knows only the sentences that were said to their end, and what the page showed.
"""

import tempfile
from functools import partial
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import asdict

from assistant.game.records import Placement
from assistant.game.results import by_child
from assistant.messages.events import Scene
from assistant.messages.intents import Act, Intent
from assistant.screen.parents import FieldError
from assistant.storage import history, journal
from assistant.storage import settings as settings_file
from tests.support.live_table import LiveTable

NAMES = ["Anna", "Ben", "Cili", "Dev", "Owl"]
ANSWERS = {
    "count": ["13", "14", "12", "9"],
    "number": ["2", "3", "13", "14", "no more"],
    "hare-card": ["two", "carrot", "join", "copy", "rest"],
    "yes-no": ["yes", "yes", "no"],
    "yes-no-card": ["yes", "no"],
    "animal": ["fox", "owl", "bear", "you choose"],
    "track": ["short"],
    "paused": ["go on"],
    "wake": ["hey tortoise"],
}
# Each with the fields of a child that it names.
REQUESTS = {
    **dict.fromkeys(["undo", "no, twelve", "no", "help", "go on", "pause", "who is winning"], ()),
    **dict.fromkeys(["skip my turn", "can I play too", "somebody has to go", "new race"], ()),
    **dict.fromkeys(["Ben goes first", "the short track", "change the players"], ()),
    **dict.fromkeys(["say that again", "we won", "let's play", "let's practice"], ()),
    "young tortoise for Anna": ("young",),
    "I count slowly": ("patience",),
    **dict.fromkeys(["why", "that's not fair", "too easy", "give me a hint", "we deal"], ()),
    **dict.fromkeys(["make it easier", "make it harder", "you deal"], ()),
    "bigger numbers": ("highest_task",),
    "change my animal": ("animal",),
}
BUTTONS = {"13": Intent(Act.NUMBER, 13), "yes": Intent(Act.YES), "undo": Intent(Act.UNDO)}
HARES_JUMPS = ("hare_join", "hare_copy", "hare_carrot")


class OneFamilyOneTimeline(RuleBasedStateMachine):
    dealers = st.sampled_from(["assistant", "table"])

    @initialize(tasks=dealers, hare=dealers, is_set_up=st.booleans())
    def begin(self, tasks, hare, is_set_up):
        self.folder = tempfile.TemporaryDirectory()
        self.home = Path(self.folder.name)
        (self.home / "boards").mkdir()
        for track in ("long", "short"):
            board = "finish = 12\ncarrots = [3, 7]\ntasks = [12, 13, 14]"
            (self.home / "boards" / f"{track}.toml").write_text(board)
        if is_set_up:
            (self.home / "settings.toml").write_text('track = "long"\nplayers = ["Anna", "Ben"]')
        self.options = ("--seed", 1, "--tasks", tasks, "--hare", hare)
        self.tokens, self.keys = {}, {}
        self.children = self._register()
        self.ids = set(self.children)
        self._start()

    def _start(self):
        self.table, self.named = LiveTable(self.home, *self.options), set()
        self.told, self.last_told = {}, None
        """For each prompt, the child and the task that had last been presented by then."""

    def teardown(self):
        if hasattr(self, "table"):
            self.table.close()
            self.folder.cleanup()

    def _register(self):
        return {child.key: asdict(child) for child in settings_file.read(self.home).players}

    def _answer(self, send, prompt_id):
        race = self.table.race
        lifts = len(race.position.turns) if race else 0
        answers = race.position.answers if race else 0
        send()
        if not race or race.position.answers <= answers:
            return
        if isinstance(placed := race.last_done.record, Placement):  # It is the family that said so.
            self.tokens[placed.animal] = placed.space
        if len(race.position.turns) > lifts:
            lift = race.position.turns[-1]
            assert self.told[prompt_id] == (lift.player.key, lift.task)

    def _prompt_id(self, delay):
        return list(self.told)[max(-1 - delay, -len(self.told))]

    @rule(clips=st.sampled_from([1, 2, 3, 5, 8, 1000, 1000]))
    def listen(self, clips):
        self.table.listen(clips)

    @rule(choice=st.integers(0, 59), clips=st.sampled_from([0, 2, 4, 7, 1000]))
    def play_on(self, choice, clips):
        self.table.listen()
        self.the_family_follows_what_it_is_told()
        self.speak(choice, 0)
        self.table.listen(clips)

    @rule(choice=st.integers(0, 59), delay=st.sampled_from([0, 0, 1, 2, 3]))
    def speak(self, choice, delay):
        words = ANSWERS[self.table.conversation.expectation().topic]
        prompt_id = self._prompt_id(delay)
        if self.table.conversation.view.asked.key in ("all_can_count", "how_far_can_count"):
            self.named.add("highest_task")
        self._answer(lambda: self.table.say(words[choice % len(words)], prompt_id), prompt_id)

    @rule(
        button=st.sampled_from(sorted(BUTTONS)),
        delay=st.sampled_from([0, 0, 1, 2]),
    )
    def tap(self, button, delay):
        prompt_id = self._prompt_id(delay)
        self._answer(lambda: self.table.tap(BUTTONS[button], prompt_id), prompt_id)

    @rule(words=st.sampled_from(sorted(REQUESTS)), agrees=st.booleans())
    def request(self, words, agrees):
        self.named.update(REQUESTS[words])
        self._answer(lambda: self.table.say(words), self._prompt_id(0))
        if agrees and self.table.phase == "ASIDE":
            self.table.listen()
            self.the_family_follows_what_it_is_told()
            self._answer(lambda: self.table.say("yes"), self._prompt_id(0))

    def _talk(self, *lines):
        """Each once the last reply has been said to its end."""
        for line in lines:
            self.table.listen()
            self.the_family_follows_what_it_is_told()
            self._answer(partial(self.table.say, line), self._prompt_id(0))
        self.table.listen()
        self.the_family_follows_what_it_is_told()

    @precondition(lambda self: self.table.phase == "COUNT")
    @rule()
    def answer_behind_a_question_that_cut_the_task_off(self):
        self._talk()
        for words in ("nine", "quit"):
            self._answer(partial(self.table.say, words), self._prompt_id(0))
            self.table.listen(1)
            self.the_family_follows_what_it_is_told()
        self._talk("twelve")

    @precondition(lambda self: self.table.phase == "COUNT")
    @rule(
        patience=st.integers(4, 9),
        words=st.sampled_from(["young tortoise for Anna", "change my animal"]),
    )
    def change_a_child_whom_a_parent_has_just_changed(self, patience, words):
        keys = [it["key"] for it in self.table.overview()["players"] if it["key"] in self.children]
        self.table.save(players=[{"key": key, "patience": patience} for key in keys])
        for key in keys:
            self.children[key]["patience"] = patience
        self.named.update(REQUESTS[words])
        self._talk(words, "yes", "you choose")

    @precondition(lambda self: self.table.phase == "COUNT")
    @rule(leaves=st.booleans())
    def a_child_who_has_never_played_joins(self, leaves):
        table = self.table
        known, seated = self.ids | set(self.keys.values()), table.names
        self._talk("can I play too", "yes")
        while table.asked in ("is_joining", "played_before", "which_animal"):
            animals = table.scene.asked.animals
            self._talk(min(animals) if animals else "no")
        for child in [it for it in table.race.players if it.name not in seated]:
            assert child.key not in known
            self._talk(*([f"{child.name} is leaving", "yes"] if leaves else []))

    @precondition(lambda self: self.table.phase == "COUNT")
    @rule(space=st.integers(1, 9))
    def move_a_token(self, space):
        self._answer(lambda: self.table.say(f"the tortoise is on {space}"), self._prompt_id(0))

    @rule(
        kind=st.sampled_from(["rename", "add", "remove", "patience", "again"]),
        seat=st.integers(0, 7),
        name=st.sampled_from(NAMES),
        flags=st.tuples(st.booleans(), st.sampled_from([False, False, True])),
    )
    def save(self, kind, seat, name, flags):
        (is_new, starts_a_race), shown = flags, self.table.overview()
        rows = shown["others" if kind == "again" else "players"]
        if not rows and kind != "add":
            return
        key = rows and rows[seat % len(rows)]["key"]
        entry = {
            "rename": {"key": key, "name": name},
            "add": {"name": name, "is_new": is_new},
            "patience": {"key": key, "patience": 2 + seat},
            "again": {"key": key, "joins": True},
        }.get(kind)
        change = {"players": [entry]} if entry else {"removed": [key]}
        try:
            self.table.save(**change, starts_a_race=starts_a_race)
        except FieldError:
            return
        if kind in ("rename", "patience") and key in self.children:
            self.children[key] |= {it: entry[it] for it in ("name", "patience") if it in entry}
        if kind == "add" and is_new:
            assert self.table.family.chosen[-1].key not in self.ids
        if starts_a_race and (players := self.table.overview()["players"]):
            assert [(it.name, it.patience) for it in self.table.race.players] == [
                (it["name"], it["patience"]) for it in players
            ]
            assert kind != "rename" or name in self.table.names

    @rule(really=st.sampled_from([False, False, True]))
    def restart(self, really):
        if really:
            before = self.table.race
            self.table.close()
            self._start()
            if before and not before.position.winner and self.table.type("yes").race:
                assert self.table.race.position == before.position

    def _hear(self, line):
        values, tokens = line.values, self.tokens

        def space(line):
            return line.values["number"]

        def move(animal, distance, to):
            tokens[animal] = min(tokens[animal] + distance, 12)
            assert tokens[animal] == space(to), line

        match line.key:
            case "set_the_table":
                tokens.update(tortoise=0, hare=0)
            case "standing" | "standing_alone" | "set_head_start":
                tokens.update(tortoise=space(values["tortoise"]))
                tokens.update(hare=0 if line.key == "standing_alone" else space(values["hare"]))
            case "tortoise_steps":
                move("tortoise", values["steps"], values["space"])
            case "hare_hops":
                move("hare", values["distance"], values["space"])
            case "token_forward" | "token_back" | "token_stays":
                sign = -1 if line.key == "token_back" else 1
                animal = values["animal"].key.removeprefix("the_")
                move(animal, sign * values.get("distance", 0), values["space"])
            case key if key in HARES_JUMPS:
                jump = values["jump"]
                sign = -1 if jump.key == "jump_back" else 1
                move("hare", sign * jump.values["distance"], jump.values["space"])

    @invariant()
    def the_family_follows_what_it_is_told(self):
        table = self.table
        for sentence in table.sentences:
            self._hear(table.lines[sentence])
        self.keys |= {it.name: it.key for it in table.race.players} if table.race else {}
        scenes = [event for event in table.events if isinstance(event, Scene)]
        for scene in scenes:
            if scene.asked.key == "lift" and scene.asked.prompt_id not in self.told:
                self.last_told = (self.keys[scene.players[scene.seat]], scene.task)
            self.told.setdefault(scene.asked.prompt_id, self.last_told)
        table.sentences[:], table.events[:] = [], scenes[-1:]
        if table.phase in ("TASK", "COUNT", "HARE", "FINISH") and not table.is_speaking:
            for animal in table.race.lineup.animals:
                at = table.race.position.spaces[animal]
                assert (self.tokens[animal], getattr(table.scene, animal)) == (at, at)

    @invariant()
    def no_saved_field_changes_unless_it_was_named(self):
        now, family = self._register(), self.table.family
        for key in now.keys() & self.children.keys():
            before, named = self.children[key], set(self.named)
            if not family.has_a_typed_name(family.children[key]):
                named |= {"name", "animal"} if before["name"] not in NAMES[:-1] else set()
            assert {it for it in before if before[it] != now[key][it]} <= named
        self.children, self.ids = now, self.ids | now.keys()
        assert not self.table.warnings

    @invariant()
    def no_two_children_share_a_history(self):
        register = settings_file.read(self.home).players
        assert len({child.key for child in register}) == len(register)
        results, faults = history.results(journal.race_files(self.home))
        for child, outings in by_child(results, register).items():
            assert {lift.player.key for it in outings for lift in it.lifts} == {child.key}
        if race := self.table.race:
            assert len({it.key for it in race.players}) == len(set(self.table.names))
            assert len(set(self.table.names)) == len(race.players)
            assert journal.read(self.home / "race.jsonl").race.position == race.position
        assert not faults


TestOneFamilyOneTimeline = pytest.mark.slow(OneFamilyOneTimeline.TestCase)
TestOneFamilyOneTimeline.settings = settings(
    max_examples=60,
    stateful_step_count=60,
    phases=[Phase.generate],  # Shrinking takes minutes.
)
