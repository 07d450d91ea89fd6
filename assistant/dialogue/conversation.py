"""The dialogue's face: takes each utterance, minds the silences, and shows where things stand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from msgspec.structs import replace as changed

from .. import register
from ..game.board import HOPS, RACE_CARDS
from ..game.position import Due
from ..game.race import Race
from ..game.records import Player, Record
from ..language import load
from ..language.parser import parser_for
from ..messages.events import Asked, Event, Heard, Scene
from ..messages.intents import Act
from ..messages.outputs import Cue, Line, Output, Speak
from ..messages.patches import ForTonight, Patch
from ..messages.settings import Settings
from ..messages.utterances import Expectation, Topic, Utterance, Verdict
from . import decision, etiquette
from .bedtime import MINUTE
from .decision import Situation
from .family.family import Family
from .host import announce, scenes
from .overheard import Overheard
from .questions import AWAKE, TURN, AskedAgain, InterviewQuestion, Phase
from .referee import Referee
from .slots import Fit

REMINDER_SECONDS = (20, 60)
DOZE_SECONDS = 240
STEP_COUNTING_PATIENCE = 2.0


@dataclass(frozen=True)
class View:
    """All that the rest of the program may know of the dialogue."""

    phase: Phase
    settings: Settings
    race: Race | None
    asked: Asked
    playing: tuple[str, ...]
    """The keys of those in the next race, or in this one unless it is over."""

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.GOODBYE

    @property
    def is_asleep(self) -> bool:
        return self.phase is Phase.ASLEEP


class Conversation:
    """A method that returns outputs gives what is to be stored, shown and said, in order."""

    def __init__(self, family: Family, unfinished: Race | None = None) -> None:
        self._referee = referee = Referee(family, unfinished)
        self._state, self._prompter = referee.state, referee.prompter
        self._timeline = referee.narrator.timeline
        self._quiet_since = 0.0
        self._reminders = 0
        self._overheard = Overheard()

    @property
    def view(self) -> View:
        state = self._state
        race = state.race if state.has_raced else None
        asked = scenes.asked(self._prompter.question, self._timeline.prompt_id)
        family, seated = state.family, state.players if state.is_racing and not state.is_won else []
        playing = register.keys([*seated, *family.chosen])
        return View(self._prompter.phase, family.settings, race, asked, playing)

    def children(self) -> list[Player]:
        """The register, and then tonight's guests."""
        family = self._state.family
        registered = register.everyone(family.settings)
        guests = (it for it in family.children.values() if it.key not in register.keys(registered))
        return [*registered, *guests]

    def likely_lines(self) -> list[Line]:
        """The replies worth rendering while the child is still lifting."""
        lines = announce.likely(self._state.race) if self._prompter.phase is Phase.COUNT else []
        return [replace(it, is_brief=self._referee.narrator.is_brief) for it in lines]

    def expectation(self, *, early: bool = False) -> Expectation:
        state, question, shown = self._state, self._prompter.question, self._timeline.shown
        patience = state.race.player.patience if state.has_raced else Expectation.patience
        if isinstance(question, AskedAgain):
            patience = question.slot.player.patience
        return Expectation(
            question.topic,
            min(patience, STEP_COUNTING_PATIENCE) if early else patience,
            question=question.line.key,
            prompt_id=shown.asked.prompt_id if shown else 0,
            lift=state.changes,
            near_counts=range(0) if early else self._likely_numbers(),
        )

    def _likely_numbers(self) -> range:
        question, first = self._prompter.question, self._prompter.question.first
        if isinstance(question, AskedAgain):
            due, task = question.slot.due, question.slot.task
        elif first.key.due:
            due, task = first.key.due, first.key.task
        else:
            numbers = first.numbers if isinstance(first, InterviewQuestion) else range(0)
            return numbers if first.topic is Topic.NUMBER else range(0)
        if due is Due.COUNT:
            return etiquette.near_counts(task)
        return range(1, (max(HOPS.values()) if due is Due.HARE else RACE_CARDS) + 1)

    def _flush(self) -> list[Output]:
        outputs, self._state.outputs = self._state.outputs, []
        return outputs

    def presented(self, event: Event) -> None:
        """Give it each event as it reaches the family."""
        if isinstance(event, Scene):
            self._timeline.shown = event

    def _reply(self, respond: Callable[[], object]) -> list[Output]:
        """A reply cuts off what is still to be said, so it goes on from what has been."""
        state, prompter, timeline = self._state, self._prompter, self._timeline
        ahead = timeline.latest
        timeline.go_to(timeline.shown)
        shown, moment = timeline.latest, timeline.moment
        respond()
        question = prompter.question
        if not state.has_a_reply:
            state.outputs = []
            timeline.go_to(ahead)
            prompter.open(question)
            return self._flush()
        is_cut_off = question.told_at is None and question.line not in state.outputs
        if is_cut_off and question.phase in AWAKE:
            prompter.repeat()
        prompter.open(prompter.question)
        first = next((it for it in state.outputs if isinstance(it, Line | Scene)), None)
        if shown and isinstance(first, Line) and moment.question not in (None, question.id):
            answered = Asked(prompt_id=timeline.add(replace(moment, question=None)))
            state.outputs.insert(0, changed(shown, asked=answered))
        return self._flush()

    def start(self, *, resume: bool = False) -> list[Output]:
        referee, family, options = self._referee, self._state.family, self._state.family.options
        if options.minutes:
            limit = family.clock() + options.minutes * MINUTE
            self._state.emit(ForTonight({"bedtime": None, "limit": limit}))
        if resume:
            referee.races.resume()
        elif options.quick or not options.standby:
            referee.narrator.announce()
            referee.races.greet()
        self._prompter.open(self._prompter.question)
        return self._flush()

    def adopt(
        self, tonight: Sequence[Patch | Speak] = (), *, starts_a_race: bool = False
    ) -> list[Output]:
        """Takes in what a parent has saved on the page."""
        return self._reply(
            lambda: self._referee.parents.adopt(tonight, starts_a_race=starts_a_race)
        )

    def erase(self, forgotten: Callable[[Player], Player], *, stays: bool) -> list[Output]:
        """Does to what is remembered what has been done to the stored races."""
        return self._reply(lambda: self._referee.parents.erase(forgotten, stays=stays))

    def finished_speaking(self, now: float) -> None:
        if self._reminders == 0:
            self._quiet_since = now
        self._prompter.finished_speaking(now)

    def ask_again(self) -> list[Output]:
        """For when the question may not have been heard, because a device was away."""
        if self._prompter.phase in AWAKE:
            return self._reply(self._prompter.repeat)
        return [self._timeline.latest] if self._timeline.latest else []

    def tick(self, now: float, *, someone_is_answering: bool) -> list[Output]:
        """Call it only while the assistant is silent."""
        if someone_is_answering:
            self._quiet_since, self._reminders = now, 0
        silence = now - self._quiet_since
        due = sum(silence >= seconds for seconds in REMINDER_SECONDS)
        if self._prompter.phase not in AWAKE:
            return []
        if silence >= DOZE_SECONDS:
            self._referee.breaks.fall_asleep()
        elif due and not self._referee.bedtime.check():
            return self._flush()
        elif self._prompter.is_at_play and due > self._reminders:
            self._reminders = due
            self._remind()
        return self._flush()

    def _remind(self) -> None:
        state, prompter, question = self._state, self._prompter, self._prompter.question
        if prompter.phase is Phase.COUNT and self._reminders == 1:
            # It leaves the task unsaid: an exact count just after it would pass for an echo.
            state.say("remind_count", name=state.race.player.name)
            return
        state.say("take_your_time")
        is_recounting = isinstance(question, AskedAgain) and question.is_a_recount
        if question.behind and not is_recounting:
            prompter.go_back()
        else:
            prompter.repeat()

    def _fit(self, heard: Utterance) -> Fit | None:
        fits = self._referee.answers.resolve(heard, heard.intent).fits if heard.intent else ()
        return fits[0] if fits else None

    def _situation(self, heard: Utterance, *, has_passed: bool) -> Situation:
        state, question, fit = self._state, self._prompter.question, self._fit(heard)
        is_at_a_turn = state.is_racing and question.first.phase in TURN
        slot = fit.slot if fit else state.race.open_slot if is_at_a_turn else None
        if slot is None:
            return Situation(question, has_passed=has_passed)
        return Situation(
            question,
            has_passed=has_passed,
            due=slot.due,
            task=slot.task,
            task_cards=state.race.board.tasks,
            trust=self._referee.trust.of(slot.player.key),
            number=fit.value if fit and isinstance(fit.value, int) else None,
        )

    def _follow(self, heard: Utterance, now: float) -> None:
        referee, state, verdict = self._referee, self._state, heard.verdict
        if heard.intent and verdict in (Verdict.TAKE, Verdict.ASK_BACK):
            state.begin_entry(self._prompter.question)
            is_followed = referee.follow(heard, heard.intent)
            state.end_entry(self._prompter.question)
            if is_followed:
                if heard.is_taken or state.has_a_reply:
                    self._quiet_since, self._reminders = now, 0
                return
            verdict = decision.if_unusable(heard, self._prompter.question)
        if verdict is Verdict.MISSED and not self._is_only_hesitation(heard):
            referee.misses.answer(heard)

    def _is_only_hesitation(self, heard: Utterance) -> bool:
        parser, is_exact = parser_for(load(self._state.family.language)), not heard.spoken
        return heard.intent is None and parser.is_only_hesitation(heard.text, is_exact=is_exact)

    def would_take(self, heard: Utterance) -> bool:
        """It changes nothing."""
        verdict = decision.decide(heard, self._situation(heard, has_passed=False))
        if verdict is not Verdict.TAKE or heard.intent is None:
            return False
        is_lifting = self._prompter.phase is Phase.COUNT
        return not (is_lifting and self._referee.answers.is_only_a_repeat(heard, heard.intent))

    def hear(self, heard: Utterance, now: float) -> list[Output]:
        """A tap for a question that is no longer open gives nothing at all."""
        race = self._state.race if self._state.is_racing else None
        placed = self._timeline.place(heard, self._prompter.question, race)
        heard = self._overheard.weighed(placed or heard)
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
        is_worked_out = heard.intent and heard.intent.act is Act.NEAR_TASK
        meaning = (
            situation.number if is_worked_out and situation.number is not None else heard.meaning
        )
        return [Heard(heard.text, meaning, heard.sure), *outputs]
