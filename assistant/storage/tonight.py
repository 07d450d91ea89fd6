"""`tonight.json`: who plays this evening, where that is not as usual. It outlasts a restart."""

import time
from pathlib import Path

from . import json_files

VERSION = 1
NAME = "tonight.json"
EVENING_SECONDS = 6 * 3600


class _Tonight(json_files.Versioned):
    playing: tuple[str, ...]
    usual_players: int
    """A checksum of who played by the settings."""
    since: float


def read(home: Path, usual_players: int) -> tuple[str, ...]:
    """It is empty once the evening is over, or a parent has chosen other players."""
    kept = json_files.read(home / NAME, _Tonight, VERSION)
    is_due = kept and 0 <= time.time() - kept.since < EVENING_SECONDS
    return kept.playing if kept and is_due and kept.usual_players == usual_players else ()


def save(home: Path, playing: tuple[str, ...], usual_players: int) -> None:
    if playing:
        json_files.write(home / NAME, _Tonight(VERSION, playing, usual_players, time.time()))
    elif (home / NAME).exists():
        (home / NAME).unlink()
