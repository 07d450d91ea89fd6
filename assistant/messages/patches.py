"""Changes to the settings and the register, each of which names its fields."""

from dataclasses import dataclass

from ..game.board import Board, Track
from ..game.records import Player


@dataclass(frozen=True)
class BoardLearnt:
    track: Track
    board: Board | None
    """None forgets it again."""


@dataclass(frozen=True)
class Preference:
    """Settings to change and to keep."""

    values: dict[str, object]


@dataclass(frozen=True)
class ForTonight:
    """Choices that last until the program ends, and are not saved."""

    values: dict[str, object]


@dataclass(frozen=True)
class NewChild:
    """For the register. It does not make them a player."""

    child: Player


@dataclass(frozen=True)
class ChildChange:
    key: str
    values: dict[str, object]


@dataclass(frozen=True)
class ChildErased:
    key: str


SettingsPatch = Preference | NewChild | ChildChange | ChildErased
Patch = SettingsPatch | ForTonight | BoardLearnt
"""It changes only what it names."""
