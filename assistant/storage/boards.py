"""The assumed boards, and board files."""

import tomllib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from ..errors import UnusableError
from ..game.board import Board, Card, Track
from . import edited

VERSION = 1
_KEYS = tuple(Board.__annotations__)


@cache
def _assumptions() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("assumed.toml").read_text("utf-8"))


def convert(values: dict[str, Any]) -> Board:
    """Decks that are left out are the assumed ones. Raises ValueError, naming the key."""
    edited.require_known(values, _KEYS)
    if isinstance(values.get("hare"), dict):
        edited.require_known(values["hare"], list(Card), "hare.")
    decks = {key: value for key, value in _assumptions().items() if key in _KEYS}
    values = decks | edited.tidy(values)
    edited.require_choices(values, Board)
    board = msgspec.convert(values, Board, strict=False)
    return replace(
        board, carrots=tuple(sorted(set(board.carrots))), tasks=tuple(sorted(board.tasks))
    )


def assumed() -> dict[Track, Board]:
    return {track: convert(values) for track, values in _assumptions()["tracks"].items()}


def read(path: Path) -> Board:
    with edited.blaming(path):
        return convert(edited.read(path, VERSION)[1])


def _path(home: Path, track: Track) -> Path:
    return home / "boards" / f"{track}.toml"


def own_tracks(home: Path) -> list[Track]:
    return [track for track in assumed() if _path(home, track).is_file()]


def own(home: Path) -> dict[Track, Board]:
    return {track: read(_path(home, track)) for track in own_tracks(home)}


def of_track(home: Path, track: Track) -> Board:
    return read(_path(home, track)) if _path(home, track).is_file() else assumed()[track]


def put_in_place(home: Path, track: Track, board: Board) -> Path | None:
    """Makes it the track's, decks and all. Returns where another board that was there is kept."""
    path, kept = _path(home, track), None
    with suppress(UnusableError):
        if read(path) == board:
            return None
    if path.exists():
        names = (path.with_stem(f"{track}-{number}") for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
    save(home, track, board)
    return kept


def save(home: Path, track: Track, board: Board | None) -> None:
    """Stores the track. A new file gets the decks as well, so that there is something to edit."""
    if board is None:
        _path(home, track).unlink(missing_ok=True)
        return
    path, values = _path(home, track), msgspec.json.decode(msgspec.json.encode(board))
    if path.exists():
        before = read(path)  # A file with a mistake in it is never overwritten.
        changed = (it for it in ("finish", "carrots") if getattr(before, it) != getattr(board, it))
        values = {key: values[key] for key in changed}
    edited.update(path, {"version": VERSION, **values})
