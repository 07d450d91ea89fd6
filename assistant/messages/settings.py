"""What a family has chosen."""

from typing import Literal

import msgspec

from ..game.board import Track
from ..game.records import Dealer, Player

Postponed = Literal["set_up", "box", "track", "board", "decks", "reach"]
"""The set-up's questions that can wait. "set_up" is all of them, once a track is chosen."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    language: str = ""
    players: tuple[Player, ...] = ()
    """The register: every child who is known."""
    playing: tuple[str, ...] | None = None
    """The keys of those who play, in turn order. None is all of them."""
    track: Track | None = None
    printed: Track | None = None
    """The track that was printed before any was chosen."""
    tasks: Dealer = "assistant"
    hare: Dealer = "assistant"
    practice: bool = False
    level: int = 0
    """On the ladder of easier and harder races. 0 is the rulebook's game."""
    voice: Literal["system", "natural"] = "system"
    speed: float = 1.0
    volume: float = 0.7
    microphone: str = ""
    speaker: str = ""
    interruptions: bool = True
    models: dict[str, str] = {}
    box: bool = False
    bedtime: str = ""
    """A time of day, such as "19:30". It is empty if there is none."""
    to_ask: tuple[Postponed, ...] = ()

    @property
    def is_set_up(self) -> bool:
        return self.track is not None and "set_up" not in self.to_ask


SPEEDS = (0.6, 1.6)
VOLUMES = (0.1, 1.0)
