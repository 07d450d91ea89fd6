"""What happens on entering each phase of a turn: a card is dealt, or its question is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...game import ladder
from ...game.position import Due
from ...game.records import Player, Retask
from ...messages.events import Finished, TaskSet
from ...messages.outputs import Line, Output
from ...messages.patches import ChildChange, ForTonight, Preference
from ...messages.utterances import Topic
from ..bedtime import Bedtime
from ..host import announce, coaching, cup, story
from ..host.announce import line
from ..narrator import Narrator
from ..prompter import Prompter
from ..questions import TOPIC_OF, Action, Offer, Phase, QuestionKey, TurnQuestion, YesNo
from ..races import Races, revise_seat
from ..setup import levels, track
from ..setup.postponed import Postponed
from ..state import GameState
from .moves import Moves


@dataclass(frozen=True)
class Phases:
    state: GameState
    narrator: Narrator
    prompter: Prompter
    races: Races
    postponed: Postponed
    moves: Moves
    bedtime: Bedtime
    fall_asleep: Action

    def task(self) -> None:
        race = self.state.race
        if race.position.unmeasured:
            self.moves.ask_how_far_he_hopped()
        elif race.position.due is not Due.HARE and not self.bedtime.lets_a_turn_begin():
            return
        elif race.position.due is not Due.TASK:
            self.prompter.go_on()
        elif self.postponed.ask():
            return
        elif race.lineup.tasks == "assistant":
            self.state.record(*race.deal())
            self.prompter.go_on()
        else:
            self._ask(line("read_task", name=race.player.name), self._advice(), is_brief=True)

    def count(self) -> None:
        state, race, before = self.state, self.state.race, self.prompter.question.first
        player, task = race.player, race.position.task
        is_dealt, smaller = race.lineup.tasks == "assistant", player.within_reach(task)
        if race.position.due is Due.HARE:
            self.prompter.go_on()
        elif not is_dealt and smaller != task and player.key in state.family.tonight.smaller_tasks:
            state.record(Retask(smaller))
            self.prompter.go_on()
        else:
            advice = self._advice() if is_dealt else self._offer_smaller(smaller)
            has_just_read_it = before.phase is Phase.TASK and before.key.child == player.key
            asked, event = line("lift", name=player.name, task=task), TaskSet(player.name, task)
            self._ask(asked, advice, event, is_brief=has_just_read_it and not is_dealt)

    def hare(self) -> None:
        if self.state.race.lineup.hare == "assistant":
            self.moves.draw(*self.state.race.deal())
        else:
            self._ask(line("read_hare"), None, is_brief=True)

    def finish(self) -> None:
        state, race, family = self.state, self.state.race, self.state.family
        assert race.position.winner
        self.narrator.catch_up()
        self.narrator.announce(self.narrator.timeline.moment.about)
        victory = announce.victory(race)
        state.emit(Finished(race.position.winner), *victory)
        is_lesson = race.lineup.is_lesson
        state.emit(*(coaching.after_a_lesson if is_lesson else story.ending)(race, family))
        if not self.bedtime.leaves_time_for_a_race:
            self.bedtime.say_goodnight()
            return
        if family.options.quick and (level := levels.worth_offering(family, race)) is not None:
            state.say(f"suggest_{levels.way_to(family, level)}")  # In place of a question.
        self.prompter.ask(
            YesNo(
                Phase.FINISH,
                line("race_now" if is_lesson else "play_again"),
                Topic.YES_NO,
                key=QuestionKey.of_turn(race),
                lead_in=victory,
                on_yes=self.races.rematch,
                on_no=self.fall_asleep,
            )
        )

    def _ask(
        self, asked: Line, advice: Line | Offer | None, *events: Output, is_brief: bool
    ) -> None:
        race = self.state.race
        topic, key = TOPIC_OF[race.position.due], QuestionKey.of_turn(race)
        question = TurnQuestion(self.prompter.phase, asked, topic, key=key)
        self.narrator.catch_up()
        if isinstance(advice, Offer):
            question, events = replace(question, offer=advice), (advice.line, *events)
        elif advice:
            self.state.emit(advice)
        self.prompter.ask(question, *events, is_brief=is_brief)

    def _advice(self) -> Line | Offer | None:
        """At most one tip or offer comes before a turn's first question."""
        state, race, family = self.state, self.state.race, self.state.family
        if family.has_to_ask("box") and family.evening.is_guessed and not race.position.answers:
            state.emit(family.asked("box"))
            return Offer(line("offer_own_track"), self._count_the_track)
        subject = f"young in race {state.races_begun}"
        helped = coaching.helped_by_young(race, family)
        if helped := [it for it in helped if state.is_first_mention(subject, it)]:
            key = "offer_young" if helped[1:] or helped == race.players else "offer_young_for"
            return Offer(line(key, name=helped[0].name), partial(self._make_young, helped))
        if challenge := cup.new_challenge(race, family):
            return challenge
        tip = coaching.tip(race, family)
        return tip if tip and state.is_first_mention("tip", race.player) else None

    def _count_the_track(self) -> None:
        """A family that skipped the question about the box has said that it has a track."""
        to_ask = (*self.state.family.settings.to_ask, "track", "decks")
        self.state.emit(Preference({"box": True, "to_ask": to_ask}))
        self.races.race_after(partial(track.offer_to_count, has_agreed=True))

    def _offer_smaller(self, smaller: int) -> Offer | None:
        state, player = self.state, self.state.race.player

        def swap_big_tasks() -> None:
            keys = (*state.family.tonight.smaller_tasks, player.key)
            state.emit(ForTonight({"smaller_tasks": keys}))
            self.prompter.go_on()

        if smaller != state.race.position.task and state.is_first_mention("smaller", player):
            return Offer(line("offer_smaller", smaller=smaller), swap_big_tasks, smaller)
        return None

    def _make_young(self, players: Sequence[Player]) -> None:
        """It lasts: for a whole table as a level, which can be changed again."""
        state, family = self.state, self.state.family
        is_for_all = len(players) == len(state.race.players)
        for player in players:
            revise_seat(state, player.key, young=True)
        if is_for_all and family.settings.level == ladder.RULEBOOK:
            state.emit(*levels.move_to(family, ladder.YOUNG))
        else:
            state.emit(*(ChildChange(it.key, {"young": True}) for it in players))
            state.say("young_now", names=tuple(it.name for it in players))
        self.prompter.repeat()
