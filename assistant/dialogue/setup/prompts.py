"""The smallest scripts: a yes or a no, and numbers."""

from typing import Any

from ...game.board import LONGEST_TRACK, Board
from ...messages.intents import Act
from ...messages.outputs import Line
from ...messages.utterances import Topic
from ..host.announce import line
from ..questions import InterviewQuestion, Phase
from .interview import Script


def question(
    asked: Line, topic: Topic, takes: tuple[Act, ...], **details: Any
) -> InterviewQuestion:
    return InterviewQuestion(Phase.INTERVIEW, asked, topic, takes=takes, **details)


def agrees(asked: Line, **details: Any) -> Script[bool]:
    takes = (Act.YES, Act.CONTINUE, Act.NO, Act.DENY)
    answer = yield question(asked, Topic.YES_NO, takes, **details)
    return answer.act in (Act.YES, Act.CONTINUE)


def yes_no(key: str, **values: object) -> Script[bool]:
    return agrees(line(key, **values))


def some_numbers(
    asked: Line,
    lowest: int,
    highest: int,
    *or_none: Act,
    refusal: str = "number_range",
    board: Board | None = None,
) -> Script[tuple[int, ...]]:
    """Several may be said at once. `or_none` are the acts that mean "no more"."""
    takes, possible = (Act.NUMBER, Act.AMOUNT, Act.LIFTED, *or_none), range(lowest, highest + 1)
    while True:
        answer = yield question(asked, Topic.NUMBER, takes, numbers=possible, board=board)
        numbers = () if answer.number is None else (*answer.earlier, answer.number)
        if all(it in possible for it in numbers):
            return numbers
        yield line(refusal, lowest=lowest, highest=min(highest, LONGEST_TRACK))


def number(asked: Line, lowest: int, highest: int, refusal: str = "number_range") -> Script[int]:
    return (yield from some_numbers(asked, lowest, highest, refusal=refusal))[-1]
