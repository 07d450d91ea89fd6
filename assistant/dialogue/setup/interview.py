"""A row of questions, written as a generator: it yields questions, and is sent the answers."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any, TypeVar

from ...messages import Intent, Output
from ..family.evening import Family
from ..questions import Question

T = TypeVar("T")


class CutShortError(Exception):
    """Thrown into a script when the family wants to play now."""


Script = Generator[Question | Output, Intent, T]
Plan = Callable[[Family], Script[Any]]


class ScriptedInterview:
    """Walks a script. Taking an answer back replays the script without it."""

    def __init__(
        self,
        script: Plan,
        family: Family,
        emit: Callable[[Output], object],
        then: Callable[[Any], object],
        *,
        is_in_a_race: bool,
    ) -> None:
        self._make, self._emit, self.then = script, emit, then
        self.is_in_a_race = is_in_a_race
        self._family_at_start = replace(family)
        self._answers: list[Intent] = []
        self.question: Question | None = None
        self.result: object = None
        self._replay(emit)

    @property
    def has_answers(self) -> bool:
        return bool(self._answers)

    def note(self, output: Output) -> None:
        """Takes in what was decided beside the script."""
        self._family.note(self._family_at_start.note(output))

    def answer(self, intent: Intent) -> None:
        self._answers.append(intent)
        self._advance(intent, self._emit)

    def cut_short(self) -> None:
        """The script ends with what it has been told so far."""
        self._advance(CutShortError(), self._emit)

    def take_back(self) -> None:
        self._answers.pop()
        self._replay(lambda _: None)

    def _replay(self, emit: Callable[[Output], object]) -> None:
        self._family = replace(self._family_at_start)
        self._script = self._make(self._family)
        for answer in (None, *self._answers):
            self._advance(answer, emit)

    def _advance(
        self, answer: Intent | CutShortError | None, emit: Callable[[Output], object]
    ) -> None:
        try:
            if isinstance(answer, CutShortError):
                step = self._script.throw(answer)
            else:
                step = next(self._script) if answer is None else self._script.send(answer)
            while not isinstance(step, Question):
                emit(self._family.note(step))
                step = next(self._script)
            self.question = step
        except StopIteration as end:
            self.question, self.result = None, end.value
        except CutShortError:
            self.question = None
