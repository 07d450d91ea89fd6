"""The stored races, as results."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from .. import register
from ..errors import UnusableError
from ..files import clear_drafts
from ..game.records import Player
from ..game.results import Result, nobody, owners
from ..messages.patches import ChildErased
from . import journal, settings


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


def erase(home: Path) -> int:
    with journal.lock(home):
        clear_drafts(home)  # They may hold races too.
        files = journal.race_files(home)
        for path in (*files, *home.glob("tortoise.log*")):
            path.unlink()
        with suppress(UnusableError):  # The races go, whatever state the settings are in.
            saved = settings.read(home)
            away = set(saved.players) - set(register.playing(saved))
            settings.apply(home, [ChildErased(child.key) for child in away])
    return len(files)


def erase_child(home: Path, key: str, *, plays_tonight: bool) -> Callable[[Player], Player]:
    """Their lifts stay in the races, which are the others' too, but are nobody's.

    One who no longer plays leaves the register. Returns what was done to each race's players.
    """
    files, saved = journal.race_files(home), settings.read(home)
    found, faults = results(files)
    owner = owners(found, register.everyone(saved))

    def forgotten(player: Player) -> Player:
        return nobody(player) if owner(player).key == key else player

    for path in set(files) - {fault.values["path"] for fault in faults}:
        journal.rewrite(path, forgotten)
    if not plays_tonight and key not in register.keys(register.playing(saved)):
        settings.apply(home, [ChildErased(key)])
    return forgotten
