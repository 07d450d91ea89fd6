"""A race as an append-only file: a header line, then one line of records for each answer.

The present race is always `race.jsonl`, so starting never waits for the history.
"""

import codecs
import os
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import filelock
import msgspec
from msgspec.structs import replace

from ..errors import UnusableError
from ..files import sync_file, sync_folder, write_atomically
from ..game.race import Race
from ..game.records import Handicap, Header, Join, Player, Record
from ..game.results import telling_apart
from ..text import require_shallow
from . import edited
from .json_files import Versioned

VERSION = 4
"""docs/files.md says what each version adds."""
LARGEST_RACE = 10_000_000
DAMAGED = ".damaged"
"""The suffix of a damaged file's copy. Its race went on in another file, and counts there."""


class _FirstLine(Versioned):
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
    """The lines that could be read."""
    damage: UnusableError | None
    """It names the first line that could not."""


def lines_of(path: Path) -> list[bytes]:
    """They are UTF-8, and keep their ends and any damage. Raises UnusableError."""
    with edited.blaming(path):
        raw = edited.content(path, LARGEST_RACE)
        if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raw = raw.decode("utf-16").encode()
        return raw.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)


def _opening(path: Path, line: bytes) -> _FirstLine:
    """Raises ValueError for a line that is no header."""
    require_shallow(line.decode())
    version = msgspec.json.decode(line, type=Versioned).version
    if version not in range(1, VERSION + 1):
        raise UnusableError("later_race", path=path, version=version)
    return msgspec.json.decode(line, type=_FirstLine)


def _records(line: bytes) -> list[Record]:
    require_shallow(line.decode())
    return _RECORDS.decode(line)


def _play(race: Race, lines: Iterable[bytes]) -> Race:
    for record in (it for line in lines for it in _records(line)):
        race.push(record)
    return race


def read(path: Path) -> StoredRace:
    """Stops at damage, since a later answer might then be taken for another turn's.

    Raises UnusableError if not even the header can be read.
    """
    filled = [(number, line) for number, line in enumerate(lines_of(path), 1) if line.strip()]
    (number, first), *rest = filled or [(1, b"")]
    try:
        opening = _opening(path, first)
    except ValueError as error:
        raise UnusableError("damaged_race", path=path, line=number) from error
    race, good, damage = Race(opening.race), list[bytes](), None
    for number, line in rest:
        try:
            _play(race, [line])
        except ValueError:
            race = _play(Race(opening.race), good)  # A line counts whole or not at all.
            damage = UnusableError("damaged_race", path=path, line=number)
            break
        good.append(line)
    players = opening.race.lineup.players
    if len({player.key for player in players}) < len(players):
        race.revise_players(telling_apart(players))
    return StoredRace(race, opening.started, b"".join([first, *good]), damage)


def earlier_files(home: Path) -> list[Path]:
    """Oldest first."""
    return sorted((home / "history").glob("*.jsonl"))


def race_files(home: Path) -> list[Path]:
    return [*earlier_files(home), *home.glob("race.jsonl")]


def damaged_copies(home: Path) -> list[Path]:
    return sorted((home / "history").glob(f"*{DAMAGED}"))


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


def _revised(
    path: Path,
    lines: Iterable[bytes],
    revised: Callable[[Player], Player],
    if_damaged: Callable[[bytes], bytes],
) -> Iterator[bytes]:
    """Each line stands alone here, so those behind a damaged one are revised like any other."""
    told_apart, has_header = telling_apart(()), False
    for line in lines:
        try:
            if has_header or line.lstrip().startswith(b"["):
                records = [
                    replace(it, player=revised(told_apart(it.player)))
                    if isinstance(it, Handicap | Join)
                    else it
                    for it in _records(line)
                ]
                yield msgspec.json.encode(records) + b"\n"
            else:
                opening = _opening(path, line)
                lineup = opening.race.lineup
                told_apart, has_header = telling_apart(lineup.players), True
                players = tuple(revised(told_apart(it)) for it in lineup.players)
                header = replace(opening.race, lineup=replace(lineup, players=players))
                yield _first_line(header, opening.started)
        except ValueError:
            yield if_damaged(line)


def _in_this_format(path: Path, content: bytes) -> bytes:
    return b"".join(_revised(path, content.splitlines(keepends=True), lambda it: it, lambda it: it))


def rewrite(
    path: Path, revised: Callable[[Player], Player], if_damaged: Callable[[bytes], bytes]
) -> None:
    """Puts each player through `revised`, and each unreadable line through `if_damaged`.

    A file in which they change nothing is left as it is.
    """
    lines = lines_of(path)
    content = b"".join(_revised(path, lines, revised, if_damaged))
    if content != _in_this_format(path, b"".join(lines)):
        write_atomically(path, content)


@dataclass
class _RaceFile:
    """What one race's file should hold, and how far the disk is from that."""

    content: bytes = b""
    path: Path | None = None
    """Where it lies now."""
    written: int | None = None
    """The file is exactly so many bytes of `content`. None is any other file."""
    is_changed: bool = False
    is_damaged: bool = False


class Journal:
    """Holds this evening's races. `flush` brings the disk up to date, however far it is behind."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self.path = home / "race.jsonl"
        self._races = [_RaceFile(path=self.path)]
        self._dropped: list[Path] = []
        self._lock: filelock.BaseFileLock | None = None

    def claim(self) -> None:
        self._lock = self._lock or lock(self._home)

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def last_race(self) -> StoredRace | None:
        """Writing then goes on with it, in the present format. Raises as `read` does."""
        self._races = [present := _RaceFile(path=self.path)]
        if not self.path.exists():
            return None
        stored = read(self.path)
        present.content = _in_this_format(self.path, stored.intact)
        present.is_damaged = stored.damage is not None
        return stored

    def add(self, header: Header | None, records: Sequence[Record]) -> None:
        """One answer's records, after the header of a new race if it began one."""
        if header:
            started = datetime.now().astimezone().isoformat(timespec="seconds")
            self._races.append(_RaceFile(_first_line(header, started), is_changed=True))
        if records:
            self._races[-1].content += msgspec.json.encode(records) + b"\n"
            self._races[-1].is_changed = True

    def reopen(self) -> None:
        """Drops the present race, which has had no move, and goes back to the one before it."""
        self._dropped += filter(None, [self._races.pop().path])

    def flush(self) -> None:
        """Raises OSError when the disk refuses, and can then be called again."""
        while self._dropped:
            self._dropped[-1].unlink(missing_ok=True)
            self._dropped.pop()
        *earlier, present = self._races
        for race in earlier:
            if race.path == self.path and not self.path.exists():
                race.path = None
            if race.path == self.path or (race.is_changed and not race.path):
                self._move(race, self._name_in_history(".jsonl"))
            self._write(race)
        if present.path != self.path:
            self._move(present, self.path)
        self._write(present)

    def _name_in_history(self, suffix: str) -> Path:
        self.claim()
        (history := self._home / "history").mkdir(exist_ok=True)
        return history / f"{_next_stamp(history):020}-{secrets.token_hex(2)}{suffix}"

    def _move(self, race: _RaceFile, target: Path) -> None:
        if race.path and race.path.exists():
            race.path.rename(target)
        race.path = target
        if target.exists():
            sync_folder(target.parent)

    def _write(self, race: _RaceFile) -> None:
        if not (race.is_changed and race.path):
            return
        self.claim()
        if race.is_damaged and race.path.exists():
            write_atomically(self._name_in_history(DAMAGED), race.path.read_bytes())
        written, race.written, race.is_damaged = race.written, None, False
        if written and race.path.exists():
            with race.path.open("ab") as file:
                file.write(race.content[written:])
                sync_file(file)
        else:
            write_atomically(race.path, race.content)
        race.written, race.is_changed = len(race.content), False
