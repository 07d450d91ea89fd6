"""The stored races, as results."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..errors import UnusableError
from ..game.results import Result
from . import journal

MOST_REMEMBERED = 10_000

Results = tuple[list[Result], list[UnusableError]]


def results(files: Iterable[Path]) -> Results:
    """Also what could not be read. A damaged race counts as far as it could."""
    found, faults = [], list[UnusableError]()
    for path in files:
        try:
            stored = journal.read(path)
            found.append(Result.of(stored.race, stored.started))
            faults += filter(None, [stored.damage])
        except UnusableError as error:
            faults.append(error)
    return found, faults


@lru_cache(maxsize=MOST_REMEMBERED)
def _unless_changed(path: Path, *stamp: int) -> Results:
    return results([path])


def watched(home: Path) -> Results:
    """All the races, for a page that keeps asking. Of the earlier ones only changes are read."""
    parts = []
    for path in journal.earlier_files(home):
        with suppress(FileNotFoundError):
            status = path.stat()
            parts.append(_unless_changed(path, status.st_ino, status.st_mtime_ns, status.st_size))
    parts.append(results(home.glob("race.jsonl")))
    return [it for found, _ in parts for it in found], [it for _, faults in parts for it in faults]
