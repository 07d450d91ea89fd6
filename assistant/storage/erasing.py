"""Every place in the home folder where a child's name can be, and how it is taken out.

A step that fails does not stop the others. Each function returns what it could not do.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from .. import register
from ..errors import UnusableError, cause_of
from ..files import LOG, SPEECH_CACHE, clear_drafts
from ..game.records import NOBODY, Player, plain_name
from ..game.results import nobody, owners
from ..messages.patches import ChildErased
from . import edited, history, journal, settings, tonight

Faults = list[UnusableError]


@contextmanager
def _trying(path: Path, faults: Faults) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        faults.append(UnusableError("unwritable_file", path=path, cause=cause_of(error)))
    except UnusableError as error:
        faults.append(error)


def _delete(paths: Iterable[Path], faults: Faults) -> None:
    for path in paths:
        with _trying(path, faults):
            path.unlink(missing_ok=True)


def _clear_traces(home: Path, faults: Faults) -> None:
    """Speech is stored by its checksum, and the log has words as heard, so all of both goes."""
    clear_drafts(home)
    _delete([*(home / SPEECH_CACHE).glob("*"), *home.glob(f"{LOG}.*")], faults)
    _delete(home.glob(tonight.NAME), faults)
    with _trying(home / LOG, faults):
        if (home / LOG).exists():
            (home / LOG).write_bytes(b"")  # A game that is running keeps it open.


def _spellings(children: Iterable[Player]) -> set[str]:
    """Their names and ids, as they may stand in a file."""
    words = {word for it in children for word in (it.name, plain_name(it.name), it.key)}
    escaped = {json.dumps(it, ensure_ascii=plain)[1:-1] for it in words for plain in (False, True)}
    return {word.lower() for word in words | escaped}


def _without(text: str, names: Collection[str], kept: Collection[str]) -> str:
    """The longest name is tried first, so that erasing Anna leaves Anna K whole."""
    either = "|".join(map(re.escape, sorted({*names, *kept}, key=len, reverse=True)))
    return re.sub(
        rf"(?i)(?<!\w)(?:{either})(?!\w)",
        lambda found: NOBODY if found[0].lower() in names else found[0],
        text,
    )


def _unregister(home: Path, children: Sequence[Player], others: Iterable[Player]) -> None:
    registered = register.keys(settings.read(home).players)
    settings.apply(home, [ChildErased(it.key) for it in children if it.key in registered])
    path, kept = settings.path_in(home), _spellings(others)
    names = _spellings(children) - kept
    if names and any(_without(it, names, kept) != it for it in edited.comments_in(path)):
        raise UnusableError("named_in_a_comment", path=path)


def everything(home: Path) -> tuple[int, Faults]:
    """Only the register of those who play stays. Also returns how many races went."""
    faults = Faults()
    with journal.lock(home):
        races = journal.race_files(home)
        _delete([*races, *journal.damaged_copies(home)], faults)
        _clear_traces(home, faults)
        _delete([home / LOG], faults)
        with _trying(settings.path_in(home), faults):
            saved = settings.read(home)
            playing = register.playing(saved)
            _unregister(home, [it for it in saved.players if it not in playing], playing)
    return sum(not path.exists() for path in races), faults


def one_child(
    home: Path, key: str, known: Sequence[Player], *, stays: bool
) -> tuple[Callable[[Player], Player], Faults]:
    """Their lifts stay in the races, which are the others' too, but are nobody's.

    `known` are the children outside the races. Also returns what was done to each race's players.
    """
    files, faults = [*journal.race_files(home), *journal.damaged_copies(home)], Faults()
    found = history.results(files)[0]
    owner = owners(found, known)
    everyone = {*known, *(turn.player for result in found for turn in result.turns)}
    selves = [it for it in everyone if owner(it).key == key]
    others = everyone.difference(selves)
    scrub = partial(_without, names=_spellings(selves), kept=_spellings(others))

    def forgotten(player: Player) -> Player:
        return nobody(player) if owner(player).key == key else player

    def scrubbed(line: bytes) -> bytes:
        return scrub(line.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    for path in files:
        with _trying(path, faults):
            journal.rewrite(path, forgotten, scrubbed)
    _clear_traces(home, faults)
    if not stays:
        with _trying(settings.path_in(home), faults):
            _unregister(home, selves, others)
    return forgotten, faults
