"""The dialogue's face: takes each utterance, minds the silences, and shows where things stand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from msgspec.structs import replace as changed

from .. import register
from ..game.board import HOPS
from ..game.race import Due, Race
from ..game.records import Player, Record
from ..messages.events import Asked, Event, Heard, Scene
from ..messages.outputs import Cue, Line, Output
from ..messages.patches import Patch
from ..messages.settings import Settings
from ..messages.utterances import Expectation, Topic, Utterance, Verdict
from . import decision, etiquette, machine, races
from .decision import Situation
from .family.evening import Family
from .host import announce, scenes
from .overheard import Overheard
from .questions import Phase
from .referee import Referee
from .requests import commands, parents
from .setup import asking
from .turn import answers, corrections, misses

REMINDER_SECONDS = (20, 60)
DOZE_SECONDS = 240
STEP_COUNTING_PATIENCE = 2.0
_DUE_AT = {Phase.TASK: Due.TASK, Phase.COUNT: Due.COUNT, Phase.HARE: Due.HARE}


@dataclass(frozen=True)
class View:
    """All that the rest of the program may know of the dialogue."""

    phase: Phase
    settings: Settings
    race: Race | None
    asked: Asked
    playing: tuple[str, ...]
    """The keys of those in this race or the next."""

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.GOODBYE

    @property
    def is_asleep(self) -> bool:
        return self.phase is Phase.ASLEEP


class Conversation:
    """A method that returns outputs gives what is to be stored, shown and said, in order."""

    def __init__(self, family: Family, unfinished: Race | None = None) -> None:
        self._referee = Referee(family, unfinished)
        machine.attach(self._referee)
        self._quiet_since = 0.0
        self._reminders = 0
        self._overheard = Overheard()

    @property
    def view(self) -> View:
        referee = self._referee
        race = referee.race if referee.has_raced else None
        asked = scenes.asked(referee.question, referee.timeline.asking)
        playing = register.keys([*referee.players, *referee.family.chosen])
        return View(referee.phase, referee.family.settings, race, asked, playing)

    def likely_lines(self) -> list[Line]:
        """The replies worth rendering while the child is still lifting."""
        return announce.likely(self._referee.race) if self._referee.phase is Phase.COUNT else []

    def expectation(self, *, early: bool = False) -> Expectation:
        referee = self._referee
        patience = referee.race.player.patience if referee.has_raced else Expectation.patience
        shown = referee.timeline.shown
        return Expectation(
            referee.question.topic,
            min(patience, STEP_COUNTING_PATIENCE) if early else patience,
            question=referee.question.line.key,
            asking=shown.asked.asking if shown else 0,
            lift=referee.changes,
            near_counts=range(0) if early else self._likely_numbers(),
        )

    def _likely_numbers(self) -> range:
        question = self._referee.question.first
        if question.phase is Phase.COUNT:
            return etiquette.near_counts(self._referee.race.position.task)
        if question.topic is Topic.HARE_CARD:
            return range(1, max(HOPS.values()) + 1)
        return question.numbers if question.topic is Topic.NUMBER else range(0)

    def _flush(self) -> list[Output]:
        outputs, self._referee.outputs = self._referee.outputs, []
        return outputs

    def presented(self, event: Event) -> None:
        """Give it each event as it reaches the family."""
        if isinstance(event, Scene):
            self._referee.timeline.shown = event

    def _reply(self, respond: Callable[[], object]) -> list[Output]:
        """A reply cuts off what is still to be said, so it goes on from what has been."""
        referee, timeline = self._referee, self._referee.timeline
        ahead = timeline.latest
        timeline.go_to(timeline.shown)
        shown, moment = timeline.latest, timeline.moment
        respond()
        if not referee.has_a_reply:
            referee.outputs = []
            timeline.go_to(ahead)
            referee.open(referee.question)
            return self._flush()
        question = referee.question
        said = question.first if question.phase is Phase.OFFERING else question
        is_cut_off = said.told_at is None and said.line not in referee.outputs
        if is_cut_off and question.phase in machine.AWAKE:
            referee.repeat()
        referee.open(referee.question)
        first = next((it for it in referee.outputs if isinstance(it, Line | Scene)), None)
        if shown and isinstance(first, Line) and moment.question not in (None, question.id):
            answered = Asked(asking=timeline.add(replace(moment, question=None)))
            referee.outputs.insert(0, changed(shown, asked=answered))
        return self._flush()

    def start(self, *, resume: bool = False) -> list[Output]:
        options = self._referee.family.options
        if resume:
            races.resume(self._referee)
        elif options.quick or not options.standby:
            self._referee.announce()
            asking.greet(self._referee)
        self._referee.open(self._referee.question)
        return self._flush()

    def adopt(self, tonight: Sequence[Patch] = (), *, starts_a_race: bool = False) -> list[Output]:
        """Takes in what a parent has saved on the page."""
        return self._reply(
            lambda: parents.adopt(self._referee, tonight, starts_a_race=starts_a_race)
        )

    def erase(self, forgotten: Callable[[Player], Player]) -> list[Output]:
        """Does to what is remembered what has been done to the stored races."""
        return self._reply(lambda: parents.erase(self._referee, forgotten))

    def finished_speaking(self, now: float) -> None:
        if self._reminders == 0:
            self._quiet_since = now
        self._referee.question = self._referee.question.told(now)

    def ask_again(self) -> list[Output]:
        """For when the question may not have been heard, because a device was away."""
        referee = self._referee
        if referee.phase in machine.AWAKE:
            return self._reply(referee.repeat)
        return [referee.timeline.latest] if referee.timeline.latest else []

    def tick(self, now: float, *, someone_is_answering: bool) -> list[Output]:
        """Call it only while the assistant is silent."""
        referee = self._referee
        if someone_is_answering:
            self._quiet_since, self._reminders = now, 0
        silence = now - self._quiet_since
        due = sum(silence >= seconds for seconds in REMINDER_SECONDS)
        if referee.phase not in machine.AWAKE:
            return []
        if silence >= DOZE_SECONDS:
            commands.fall_asleep(referee)
        elif referee.phase is not Phase.PAUSED and due > self._reminders:
            self._reminders = due
            self._remind()
        return self._flush()

    def _remind(self) -> None:
        referee = self._referee
        asked = referee.question.first.phase
        if (
            referee.phase in (Phase.COUNT, Phase.OFFERING)
            and asked is Phase.COUNT
            and self._reminders == 1
        ):
            # It leaves the task unsaid: an exact count just after it would pass for an echo.
            referee.say("remind_count", name=referee.race.player.name)
            return
        referee.say("take_your_time")
        if referee.question.behind:
            referee.go_back()
        else:
            referee.repeat()

    def _situation(self, heard: Utterance, *, has_passed: bool) -> Situation:
        referee = self._referee
        if not (referee.is_racing and heard.intent):
            return Situation(referee.question, has_passed=has_passed)
        race, mends = referee.race, corrections.what_it_mends(referee, heard, heard.intent)
        lift = race.position.turns[-1] if mends is Due.COUNT else None
        return Situation(
            referee.question,
            has_passed=has_passed,
            due=mends or _DUE_AT.get(referee.question.first.phase),
            task=lift.task if lift else race.position.task,
            task_cards=race.board.tasks,
            trust=referee.trust.of((lift.player if lift else race.player).key),
        )

    def _follow(self, heard: Utterance, now: float) -> None:
        referee, verdict = self._referee, heard.verdict
        if heard.intent and verdict in (Verdict.TAKE, Verdict.ASK_BACK):
            if referee.follow(heard, heard.intent):
                if heard.is_taken or referee.has_a_reply:
                    self._quiet_since, self._reminders = now, 0
                return
            verdict = decision.if_unusable(heard, referee.question)
        if verdict is Verdict.MISSED:
            misses.answer(referee, heard)

    def would_take(self, heard: Utterance) -> bool:
        """It changes nothing."""
        referee, intent = self._referee, heard.intent
        verdict = decision.decide(heard, self._situation(heard, has_passed=False))
        if verdict is not Verdict.TAKE or intent is None:
            return False
        is_lifting = referee.question.phase is Phase.COUNT
        return not (is_lifting and answers.is_only_a_repeat(referee, heard, intent))

    def hear(self, heard: Utterance, now: float) -> list[Output]:
        """A tap for a question that is no longer open gives nothing at all."""
        referee = self._referee
        race = referee.race if referee.is_racing else None
        placed = referee.timeline.place(heard, referee.question, race)
        heard = self._overheard.weighed(placed or heard)
        if heard.intent:
            heard = replace(heard, intent=answers.with_number(referee, heard.intent))
        situation = self._situation(heard, has_passed=placed is None)
        heard = replace(heard, verdict=decision.decide(heard, situation))
        if heard.verdict is Verdict.LET_PASS and not heard.spoken:
            return []
        outputs = [] if self.view.is_over else self._reply(lambda: self._follow(heard, now))
        has_a_reply = any(not isinstance(output, Scene) for output in outputs)
        self._overheard.note(heard)
        if heard.spoken and has_a_reply and Cue.WAKE not in outputs:
            # What the answer itself has settled is shown at once, whatever becomes of the reply.
            settled = takewhile(lambda it: isinstance(it, Scene | Record), outputs)
            outputs.insert(len(list(settled)), Cue.TAKEN)
        return [Heard(heard.text, heard.meaning, heard.sure), *outputs]
