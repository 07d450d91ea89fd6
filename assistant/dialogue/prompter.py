"""Asks questions, interrupts one with another, and goes back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..game.board import Card
from ..game.race import Race
from ..messages.intents import Act
from ..messages.outputs import Line, Output
from ..messages.utterances import Topic
from .machine import Machine
from .narrator import Narrator
from .questions import (
    Action,
    Choice,
    Phase,
    Question,
    QuestionId,
    QuestionKey,
    TurnQuestion,
    YesNo,
)
from .state import GameState

# What to say after a miss, each easier than the one before.
_HINTS = {
    Topic.COUNT: ("say_count", "say_count_slowly", "ask_a_grown_up"),
    Topic.NUMBER: ("say_number", "say_number_loudly", "ask_a_grown_up"),
    Topic.HARE_CARD: ("say_card", "say_card", "ask_a_grown_up"),
    Topic.YES_NO: ("say_yes_no", "say_yes_no_loudly", "ask_a_grown_up"),
    Topic.YES_NO_CARD: ("say_yes_no", "say_yes_no_loudly", "ask_a_grown_up"),
    Topic.ANIMAL: ("say_animal_only", "say_you_choose", "ask_a_grown_up"),
    Topic.TRACK: ("say_track", "say_you_choose", "ask_a_grown_up"),
    Topic.PAUSED: ("say_go_on",),
    Topic.WAKE: ("asleep",),
}


@dataclass
class Attempts:
    """What has gone wrong since the question of the turn, or of the interview, was first asked."""

    key: QuestionKey
    misses: int = 0
    """How many there were in a row at `missed`."""
    missed: QuestionId | None = None
    missed_at: float = 0
    missed_number: int | None = None
    """The number in a sentence that was not understood, and may have been a correction."""
    misfits: int = 0
    """The answers that were understood, and fitted no slot."""
    denied: list[int | Card | None] = field(default_factory=list)
    """The counts that were read back, and got a no."""
    skipped: set[int] = field(default_factory=set)
    """The numbers that were left out in counting the cards of this lift."""


class Prompter:
    def __init__(self, state: GameState, machine: Machine, narrator: Narrator) -> None:
        self._state, self._machine, self._narrator = state, machine, narrator
        self._attempts = Attempts(machine.question.key)

    @property
    def question(self) -> Question:
        return self._machine.question

    @property
    def phase(self) -> Phase:
        return self._machine.phase

    @property
    def is_at_play(self) -> bool:
        return self.phase not in (Phase.PAUSED, Phase.ASLEEP, Phase.GOODBYE)

    @property
    def attempts(self) -> Attempts:
        if self._attempts.key != self.question.first.key:
            self._attempts = Attempts(self.question.first.key)
        return self._attempts

    def hint(self, misses: int = 1) -> Line:
        hints = _HINTS[self.question.topic]
        return Line(hints[(misses - 1) % len(hints)])

    def go_on(self) -> None:
        """Asks the question that the race has come to."""
        self._machine.go_on(self._state.race.position)

    def open(self, question: Question, *, presented: QuestionKey | None = None) -> None:
        """Makes it the open question, without saying it."""
        self._machine.open(question)
        self._narrator.present(presented)

    def finished_speaking(self, now: float) -> None:
        if self.question.told_at is None:
            self._machine.open(replace(self.question, told_at=now))

    def ask(self, question: Question, *before: Output, is_brief: bool = False) -> None:
        """`before` is said as a part of it. If the race has moved on since, it goes on instead."""
        state, question = self._state, replace(question, told_at=None)
        if self._has_passed(question):
            self.go_on()
        elif question.behind:
            self.open(question)
            state.emit(question.line)
        else:
            is_new = self._narrator.timeline.moment.presented != question.key
            self._machine.open(question)
            self._narrator.catch_up()
            state.emit(*(it for it in question.lead_in if is_new and it not in state.outputs))
            self.open(question, presented=question.key)
            state.emit(*before, replace(question.line, is_brief=is_brief))

    def _has_passed(self, question: Question) -> bool:
        key = question.first.key
        return isinstance(key.within, Race) and key != QuestionKey.of_turn(self._state.race)

    def repeat(self) -> None:
        self.ask(self.question)

    def return_to(self, question: Question) -> None:
        """A task that was heard is not said again: an exact count would then pass for an echo."""
        question = without_its_offer(question)
        is_known = self._narrator.timeline.moment.presented == question.key
        is_lifting = question.phase is Phase.COUNT and question.told_at is not None and is_known
        if is_lifting and not self._has_passed(question):
            self._narrator.catch_up()
            self.open(question)
            self._state.say("how_many", name=self._state.race.player.name)
        else:
            self.ask(question)

    def go_back(self) -> None:
        self.return_to(self.question.behind or self.question)

    def interrupt(self, question: Question) -> None:
        """Asks it in front of the open one. Only a yes-or-no question waits behind another kind."""
        waiting = (
            it
            for it in self.question.chain()
            if isinstance(question, YesNo)
            and not isinstance(it, Choice)
            and not (isinstance(it, YesNo) and question.phase in (it.phase, Phase.CHECKING))
        )
        self.ask(replace(question, behind=without_its_offer(next(waiting, self.question.first))))

    def confirm(
        self,
        asked: Line,
        action: Action,
        *,
        on_no: Action | None = None,
        command: Act | None = None,
        ends_the_race: bool = False,
    ) -> None:
        self.interrupt(
            YesNo(
                Phase.ASIDE,
                asked,
                Topic.YES_NO,
                on_yes=action,
                on_no=on_no,
                confirms=command,
                ends_the_race=ends_the_race,
            )
        )

    def confirm_each(self, options: Sequence[tuple[Line, Action]]) -> None:
        """A no to one of them leads to the next."""
        (asked, action), *others = options
        self.confirm(asked, action, on_no=partial(self.confirm_each, others) if others else None)

    def if_sure(self, sure: bool, asked: Line, action: Action) -> None:
        if sure:
            action()
        else:
            self.confirm(asked, action)

    def reply(self, *outputs: Output) -> None:
        """Then the question comes again, unless a child is busy with a task already."""
        self._state.emit(*outputs)
        is_lifting = self.phase is Phase.COUNT and self.question.told_at is not None
        if self.is_at_play and not is_lifting:
            self.repeat()

    def reply_at_length(self, *outputs: Output) -> None:
        """By its end even a task has been forgotten."""
        self._state.emit(*outputs)
        if self.is_at_play:
            self.repeat()


def without_its_offer(question: Question) -> Question:
    return replace(question, offer=None) if isinstance(question, TurnQuestion) else question
