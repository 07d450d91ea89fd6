"""The stored races, as results."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import UnusableError
from ..game.results import Result
from . import journal


def results(files: Iterable[Path]) -> tuple[list[Result], list[UnusableError]]:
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
