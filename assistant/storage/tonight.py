"""`tonight.json`: who plays this evening, and when it ends, where that is not as usual.

It outlasts a restart.
"""

import time
from pathlib import Path

import msgspec

from . import json_files

VERSION = 1
NAME = "tonight.json"
EVENING_SECONDS = 6 * 3600
OVERDUE_SECONDS = 15 * 60
"""A start that comes later after a bedtime is a new evening."""


class Kept(msgspec.Struct, frozen=True):
    playing: tuple[str, ...] = ()
    bedtime: float | None = None
    """The one that was asked for at the table, in seconds since the epoch."""
    limit: float | None = None
    """The one that --minutes gave."""


class _Tonight(json_files.Versioned, omit_defaults=True):
    playing: tuple[str, ...]
    usual_players: int
    """A checksum of who played by the settings."""
    since: float
    bedtime: float | None = None
    limit: float | None = None


def read(home: Path, usual_players: int) -> Kept:
    """Nothing is kept once the evening is over, and no players once a parent has chosen others."""
    kept, now = json_files.read(home / NAME, _Tonight, VERSION), time.time()
    if not (kept and 0 <= now - kept.since < EVENING_SECONDS):
        return Kept()

    def if_due(bedtime: float | None) -> float | None:
        return bedtime if bedtime and -OVERDUE_SECONDS < bedtime - now < EVENING_SECONDS else None

    playing = kept.playing if kept.usual_players == usual_players else ()
    return Kept(playing, if_due(kept.bedtime), if_due(kept.limit))


def save(home: Path, kept: Kept, usual_players: int) -> None:
    if kept != Kept():
        whole = _Tonight(
            VERSION, kept.playing, usual_players, time.time(), kept.bedtime, kept.limit
        )
        json_files.write(home / NAME, whole)
    elif (home / NAME).exists():
        (home / NAME).unlink()
