"""Walks a script: a generator that yields questions, and is sent the answers."""

from collections.abc import Generator
from dataclasses import replace
from itertools import count
from typing import NamedTuple, TypeVar

from ...messages.intents import Act, Intent
from ...messages.outputs import Output
from ...messages.patches import Patch
from ..family.family import Stored
from ..questions import Interview, InterviewQuestion

T = TypeVar("T")

Script = Generator[InterviewQuestion | Output, Intent, T]

PLAY_NOW = Intent(Act.CONTINUE, name="start")


class CutShortError(Exception):
    """Thrown into a script when the family wants to play now."""


class Progress(NamedTuple):
    outputs: list[Output]
    """Since the last answer."""
    question: InterviewQuestion | None
    """None once the script has ended."""
    result: object = None


def walk(interview: Interview) -> Progress:
    """From its start, on a copy of the family. So undo needs only the earlier interview."""
    ids = (f"{interview.id}{number}" for number in count())
    family = replace(interview.family, new_id=ids.__next__)
    script = interview.plan(family)

    def advance(answer: Intent | None) -> Progress:
        outputs: list[Output] = []
        try:
            if answer is PLAY_NOW:
                step = script.throw(CutShortError())
            else:
                step = next(script) if answer is None else script.send(answer)
            while not isinstance(step, InterviewQuestion):
                if isinstance(step, Patch):
                    family.note(step)
                outputs.append(step)
                step = next(script)
        except StopIteration as end:
            return Progress(outputs, None, end.value)
        except CutShortError:
            return Progress(outputs, None)
        return Progress(outputs, step)

    progress = advance(None)
    for event in interview.so_far:
        if isinstance(event, Intent):
            progress = advance(event)
        elif isinstance(event, Stored):
            family.adopt(event)
        else:
            family.note(event)
    return progress
