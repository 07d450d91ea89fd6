"""A race as an append-only file: a header line, then one line of records for each answer.

The present race is always `race.jsonl`, so starting never waits for the history.
"""

import os
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import filelock
import msgspec
from msgspec.structs import replace

from ..causes import Cause
from ..errors import UnusableError
from ..files import sync_file, sync_folder, write_atomically
from ..game.race import Race
from ..game.records import Handicap, Header, Join, Player, Record
from ..game.results import telling_apart

VERSION = 4
"""docs/files.md says what each version adds."""
LARGEST_RACE = 10_000_000


class _Version(msgspec.Struct):
    version: int


class _FirstLine(_Version):
    started: str
    race: Header


_RECORDS = msgspec.json.Decoder(list[Record])


def _first_line(header: Header, started: str) -> bytes:
    return msgspec.json.encode(_FirstLine(VERSION, started, header)) + b"\n"


@dataclass(frozen=True)
class StoredRace:
    race: Race
    started: str
    intact: bytes
    """The file, as far as it could be read."""
    damaged: bool
    """More than a torn last line is unreadable."""


class LaterVersionError(ValueError):
    def __init__(self, version: int) -> None:
        super().__init__(Cause("later_race", version=version, newest=VERSION))
        self.version = version


def read(path: Path) -> StoredRace:
    """Raises OSError or ValueError if not even the header can be read."""
    if path.stat().st_size > LARGEST_RACE:
        raise ValueError(Cause("too_large", size=10))
    first, *rest = path.read_bytes().splitlines() or [b""]
    version = msgspec.json.decode(first, type=_Version).version
    if version not in range(1, VERSION + 1):
        raise LaterVersionError(version)
    opening = msgspec.json.decode(first, type=_FirstLine)
    race, good = Race(opening.race), [first]
    for text in rest:
        try:
            for record in _RECORDS.decode(text):
                race.push(record)
        except ValueError:
            race = Race(opening.race)  # A line counts whole or not at all.
            for record in (r for earlier in good[1:] for r in _RECORDS.decode(earlier)):
                race.push(record)
            break
        good.append(text)
    players = opening.race.lineup.players
    if len({player.key for player in players}) < len(players):
        race.revise_players(telling_apart(players))
    return StoredRace(race, opening.started, b"\n".join([*good, b""]), len(good) < len(rest))


def earlier_files(home: Path) -> list[Path]:
    """Oldest first."""
    return sorted((home / "history").glob("*.jsonl"))


def race_files(home: Path) -> list[Path]:
    return [*earlier_files(home), *home.glob("race.jsonl")]


def lock(home: Path) -> filelock.BaseFileLock:
    """Keeps other copies away until it is released, or this process ends."""
    home.mkdir(parents=True, exist_ok=True)
    held = filelock.FileLock(home / "playing.lock", thread_local=False)
    try:
        held.acquire(timeout=0.5)
    except filelock.Timeout:
        raise UnusableError("already_playing", path=home) from None
    return held


def _next_stamp(history: Path) -> int:
    """The time, unless the clock was set back: the names give the races their order."""
    stamps = (name.partition("-")[0] for name in os.listdir(history))
    return max([time.time_ns(), *(int(stamp) + 1 for stamp in stamps if stamp.isdecimal())])


def _revised(stored: StoredRace, revised: Callable[[Player], Player]) -> bytes:
    """In the present format, with each player put through `revised`."""
    first, *lines = stored.intact.splitlines()
    told_apart = telling_apart(msgspec.json.decode(first, type=_FirstLine).race.lineup.players)
    header = stored.race.header
    lineup = replace(header.lineup, players=tuple(map(revised, header.lineup.players)))
    content = [_first_line(replace(header, lineup=lineup), stored.started)]
    for line in lines:
        records = [
            replace(it, player=revised(told_apart(it.player)))
            if isinstance(it, Handicap | Join)
            else it
            for it in _RECORDS.decode(line)
        ]
        content.append(msgspec.json.encode(records) + b"\n")
    return b"".join(content)


def rewrite(path: Path, revised: Callable[[Player], Player]) -> None:
    """A race in which `revised` changes nobody is left as it is."""
    stored = read(path)
    if (content := _revised(stored, revised)) != _revised(stored, lambda it: it):
        write_atomically(path, content)


@dataclass
class _Earlier:
    """A race that a new one has replaced."""

    content: bytes
    is_intact: bool
    archived_as: Path | None = None


class Journal:
    """Writing raises OSError when the disk refuses. The next write that succeeds catches up."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self.path = home / "race.jsonl"
        self._content = b""
        self._in_step = False
        self._keep_old = False
        self._earlier: list[_Earlier] = []
        self._lock: filelock.BaseFileLock | None = None

    def claim(self) -> None:
        self._lock = self._lock or lock(self._home)

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def last_race(self) -> Race | None:
        """Writing then goes on with it, in the present format. Raises as `read` does."""
        if not self.path.exists():
            return None
        stored = read(self.path)
        self._content, self._in_step = _revised(stored, lambda it: it), False
        self._keep_old = stored.damaged
        return stored.race

    def write(self, header: Header | None, records: Sequence[Record]) -> None:
        """One answer's records, after the header of a new race if it began one."""
        if header:
            self._earlier.append(_Earlier(self._content, is_intact=not self._keep_old))
            started = datetime.now().astimezone().isoformat(timespec="seconds")
            self._content = _first_line(header, started)
            self._in_step, self._keep_old = False, True
        line = msgspec.json.encode(records) + b"\n" if records else b""
        self._content += line
        in_step, self._in_step = self._in_step, False
        if in_step and self.path.exists():
            with self.path.open("ab") as file:
                file.write(line)
                sync_file(file)
        else:
            self._rewrite()
        self._in_step = True

    def reopen(self) -> None:
        """Drops the present race, which has had no move, and goes back to the one before it."""
        earlier = self._earlier.pop()
        self._content, self._in_step = earlier.content, False
        if self._keep_old:  # The disk never took the present one.
            self._keep_old = not (earlier.is_intact and earlier.content)
        elif earlier.archived_as:
            earlier.archived_as.replace(self.path)
            self._keep_old = not (earlier.is_intact and earlier.content)
        elif not earlier.content:
            self.path.unlink(missing_ok=True)

    def _rewrite(self) -> None:
        self.claim()
        if self._keep_old and self.path.exists():
            history = self._home / "history"
            history.mkdir(exist_ok=True)
            name = history / f"{_next_stamp(history):020}-{secrets.token_hex(2)}.jsonl"
            self.path.rename(name)
            if self._earlier:
                self._earlier[-1].archived_as = self._earlier[-1].archived_as or name
            sync_folder(history)
        self._keep_old = False
        write_atomically(self.path, self._content)
