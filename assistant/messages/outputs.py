"""What the dialogue asks the session to do."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from ..game.records import Header, Record
from .events import Event
from .patches import Patch


@dataclass(frozen=True)
class Line:
    """A key of `lines.toml`, and the values for its blanks."""

    key: str
    values: dict[str, object] = field(default_factory=dict)
    is_brief: bool = field(default=False, compare=False)
    """It is said in its shorter wording, if it has one."""


class Cue(StrEnum):
    TAKEN = auto()
    WAKE = auto()
    SUSPENSE = auto()
    VICTORY = auto()
    COMFORT = auto()


@dataclass(frozen=True)
class Hold:
    """Leave a moment for children who count the steps, before the next question."""


@dataclass(frozen=True)
class Speak:
    """Speak and hear this language from here on."""

    code: str


@dataclass(frozen=True)
class Reopen:
    """Drop the race that has just begun, and go back to the one before it."""


Output = Event | Line | Cue | Hold | Header | Record | Reopen | Patch | Speak
