"""What the parents' page reads, and the changes that it may ask for."""

from pathlib import Path
from typing import Any

import msgspec

from ..game.board import Track
from ..messages import BoardLearnt, Output, Preference
from ..storage import boards, edited, history, settings

RACES_PLOTTED = 40
EDITABLE = ("players", "track", "tasks", "hare", "practice")


class _Change(msgspec.Struct, forbid_unknown_fields=True):
    settings: dict[str, Any]
    boards: dict[Track, dict[str, Any]]


def overview(home: Path) -> dict[str, object]:
    outings, _ = history.by_player(home)
    guesses = [
        {"name": name, "races": [(it.started[:10], it.mean_miss) for it in own[-RACES_PLOTTED:]]}
        for name, own in outings.items()
    ]
    tracks = boards.assumed() | boards.own(home)
    return {"settings": settings.read(home), "boards": tracks, "guesses": guesses}


def changes(body: bytes) -> list[Output]:
    """Checked as the files are. Raises ValueError, naming the key."""
    change = msgspec.json.decode(body, type=_Change)
    edited.require_known(change.settings, EDITABLE)
    checked = settings.convert(change.settings)
    return [
        Preference({key: getattr(checked, key) for key in change.settings}),
        *(BoardLearnt(track, boards.convert(board)) for track, board in change.boards.items()),
    ]
