"""What the parents' page reads, and its changes. It sends only what a parent has changed."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from ..dialogue.family.evening import Options
from ..game import results
from ..game.board import LONGEST_TRACK, SHORTEST_TRACK, Board, Track
from ..game.records import MOST_PLAYERS, Dealer, Player, plain_name
from ..messages import Settings, UnusableError
from ..storage import boards, history, journal, settings

RACES_PLOTTED = 40


class FieldError(ValueError):
    """`key` names a line of `screen.toml`."""

    def __init__(self, field: str, key: str, **values: object) -> None:
        self.field, self.key, self.values = field, key, values


class PlayerChange(msgspec.Struct, forbid_unknown_fields=True):
    key: str = ""
    """Empty for a new player."""
    name: str | None = None
    young: bool | None = None
    highest_task: int | None = None
    patience: float | None = None


class BoardChange(msgspec.Struct, forbid_unknown_fields=True):
    finish: int | None = None
    add: set[int] = set()
    remove: set[int] = set()


class Change(msgspec.Struct, forbid_unknown_fields=True):
    players: list[PlayerChange] = []
    """All that the page lists, if any of them has changed."""
    reordered: bool = False
    removed: list[str] = []
    track: Track | None = None
    tasks: Dealer | None = None
    hare: Dealer | None = None
    practice: bool | None = None
    boards: dict[Track, BoardChange] = {}
    starts_a_race: bool = False


def _given(change: msgspec.Struct, *keys: str) -> dict[str, Any]:
    return {key: getattr(change, key) for key in keys if getattr(change, key) is not None}


@contextmanager
def _field(name: str, key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise FieldError(name, key) from error


def _player(change: PlayerChange, row: int, saved: list[Player]) -> Player:
    player = next((it for it in saved if it.key == change.key), None)
    with _field(f"name-{row}", "bad_name"):
        name = (change.name or "").strip()
        if player is None:
            player = results.named(name, [it for it in saved if it.name != name])
        elif change.name is not None:
            player = results.renamed(player, name)
    for key, value in _given(change, "young", "highest_task", "patience").items():
        with _field(f"{key}-{row}", f"bad_{key}"):
            player = msgspec.convert(msgspec.to_builtins(player) | {key: value}, Player)
    return player


def _players(change: Change, saved: tuple[Player, ...]) -> tuple[Player, ...]:
    """Whoever has been added or removed elsewhere meanwhile stays so."""
    kept = {it.key: it for it in saved if it.key not in change.removed}
    rows = {
        row: _player(entry, row, [*saved] if entry.key in kept else [*kept.values()])
        for row, entry in enumerate(change.players)
        if entry.key in kept or not entry.key
    }
    listed = {change.players[row].key for row in rows}
    unlisted = [player for key, player in kept.items() if key not in listed]
    names = {plain_name(player.name) for player in unlisted}
    for row, player in rows.items():
        if plain_name(player.name) in names:
            raise FieldError(f"name-{row}", "same_name")
        names.add(plain_name(player.name))
    if len(names) > MOST_PLAYERS:
        raise FieldError("add", "too_many_players", highest=MOST_PLAYERS)
    players, places = [*rows.values(), *unlisted], {key: place for place, key in enumerate(kept)}
    if not change.reordered:
        players.sort(key=lambda it: places.get(it.key, len(places)))
    return tuple(players)


def _board(home: Path, track: Track, change: BoardChange) -> Board:
    board = boards.of_track(home, track)
    finish = board.finish if change.finish is None else change.finish
    carrots = tuple(sorted({*board.carrots, *change.add} - change.remove))
    if not SHORTEST_TRACK <= finish <= LONGEST_TRACK:
        raise FieldError(f"finish-{track}", "bad_finish")
    if beyond := [str(carrot) for carrot in carrots if not 0 < carrot < finish]:
        raise FieldError(f"finish-{track}", "carrots_beyond", carrots=", ".join(beyond))
    return replace(board, finish=finish, carrots=carrots)


def save(home: Path, change: Change) -> None:
    """All is checked before anything is written."""
    values = _given(change, "track", "tasks", "hare", "practice")
    if change.players or change.removed:
        values["players"] = _players(change, settings.read(home).players)
    edited = {track: _board(home, track, it) for track, it in change.boards.items()}
    if values:
        settings.save(home, values)
    for track, board in edited.items():
        boards.save(home, track, board)


def overriding(options: Options) -> list[str]:
    """The options that keep a setting from the next race."""
    names = ("players", "young", "track", "board", "tasks", "hare", "practice")
    return [f"--{name}" for name in names if getattr(options, name)]


def _progress(home: Path, players: tuple[Player, ...]) -> Iterator[dict[str, object]]:
    found, _ = history.results(journal.race_files(home))
    for name, own in results.by_child(found, players).items():
        outcomes = Counter(outing.race.outcome for outing in own)
        lifts = [lift for outing in own for lift in outing.lifts]
        yield {
            "name": name,
            "races": outcomes["won"] + outcomes["lost"],
            "wins": outcomes["won"],
            "lifts": len(lifts),
            "exact": sum(outing.exact for outing in own),
            "misses": [(it.race.started[:10], it.mean_miss) for it in own[-RACES_PLOTTED:]],
        }


def overview(home: Path) -> tuple[dict[str, object], list[UnusableError]]:
    """Also the files that could not be read. The rest of the page works without them."""
    faults, saved, tracks = [], Settings(), {}
    try:
        saved = settings.read(home)
    except UnusableError as error:
        faults.append(error)
    for track in boards.assumed():
        try:
            tracks[track] = boards.of_track(home, track)
        except UnusableError as error:
            faults.append(error)
    players = [msgspec.structs.asdict(it) | {"key": it.key} for it in saved.players]
    progress = list(_progress(home, saved.players))
    return {"settings": saved, "players": players, "boards": tracks, "progress": progress}, faults
