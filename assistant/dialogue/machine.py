"""The phases, and the ways from one to another. The machine alone holds the open question."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import transitions

from ..game.position import Due, Position
from ..messages.outputs import Line
from ..messages.utterances import Topic
from .questions import AWAKE, Phase, Question

ANY = tuple(Phase)
OUT_OF_STEP = tuple(phase for phase in Phase if phase is not Phase.HARE)
"""After an interruption, an undo or a mend, the turn is walked again from its start."""


class Transition(NamedTuple):
    trigger: str
    sources: tuple[Phase, ...]
    destination: Phase
    condition: Callable[[Position], bool] | None = None


def is_won(position: Position) -> bool:
    return position.winner is not None


def has_a_task(position: Position) -> bool:
    return position.due is not Due.TASK


def has_a_count(position: Position) -> bool:
    return position.due is Due.HARE


GO_ON = (
    Transition("go_on", ANY, Phase.FINISH, is_won),
    Transition("go_on", (Phase.TASK,), Phase.COUNT, has_a_task),
    Transition("go_on", (Phase.COUNT,), Phase.HARE, has_a_count),
    Transition("go_on", (Phase.HARE,), Phase.TASK),
    Transition("go_on", OUT_OF_STEP, Phase.TASK),
)
"""After any change to the race, the first of these that fits is taken. Entering a phase asks its
question, or goes on again if its slot is filled."""

WITH_A_QUESTION = (
    Transition("interview", ANY, Phase.INTERVIEW),
    Transition("check", AWAKE, Phase.CHECKING),
    Transition("digress", AWAKE, Phase.ASIDE),
    Transition("pause", AWAKE, Phase.PAUSED),
    Transition("sleep", AWAKE, Phase.ASLEEP),
    Transition("quit", ANY, Phase.GOODBYE),
    *(Transition("go_back", ANY, it) for it in (Phase.TASK, Phase.COUNT, Phase.HARE, Phase.FINISH)),
)
"""These bring their question with them. Going back brings the one that was interrupted."""


class Machine:
    phase: Phase
    """`transitions` sets it."""

    def __init__(self) -> None:
        self._question = Question(Phase.ASLEEP, Line("asleep"), Topic.WAKE)
        self.entries: Mapping[Phase, Callable[[], object]] = {}
        """What `go_on` does on entering each phase."""
        self._machine = machine = transitions.Machine(
            model=None,
            states=Phase,
            initial=self._question.phase,
            model_attribute="phase",
            auto_transitions=False,
        )
        machine.set_state(self._question.phase, self)
        for trigger, sources, phase, condition in GO_ON:
            enter = partial(self._enter, phase)
            machine.add_transition(trigger, list(sources), phase, condition, after=enter)
        for trigger, sources, phase, _ in WITH_A_QUESTION:
            machine.add_transition(trigger, list(sources), phase, partial(_is_asked_in, phase))

    @property
    def question(self) -> Question:
        """While `go_on` is on its way, this is still the question that was answered."""
        return self._question

    def go_on(self, position: Position) -> None:
        self._machine.events["go_on"].trigger(self, position)

    def open(self, question: Question) -> None:
        if question.phase is not self.phase:
            trigger = next(it.trigger for it in WITH_A_QUESTION if it.destination is question.phase)
            self._machine.events[trigger].trigger(self, question)
        self._question = question

    def _enter(self, phase: Phase, _: Position) -> None:
        self.entries[phase]()


def _is_asked_in(phase: Phase, question: Question) -> bool:
    return question.phase is phase
