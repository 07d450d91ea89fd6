"""The two downloads that one yes brings: the natural voice, and Parakeet."""

from collections.abc import Callable, Collection, Iterator
from enum import StrEnum, auto
from pathlib import Path

from . import packages
from .errors import UnusableError
from .parakeet import install as parakeet
from .speaking import natural

VOICE_SHARE = 0.1
"""Of the progress, when both are got."""


class Extra(StrEnum):
    VOICE = auto()
    PARAKEET = auto()


def can_be_had(extra: Extra, home: Path, code: str) -> bool:
    if not packages.have_wheels():
        return False
    if extra is Extra.VOICE:
        return code in natural.VOICES
    try:
        parakeet.require_room(home)
    except UnusableError:
        return False
    return True


def is_on_the_disk(extra: Extra, home: Path) -> bool:
    return (natural.is_on_the_disk if extra is Extra.VOICE else parakeet.is_on_the_disk)(home)


def remove(extra: Extra, home: Path) -> None:
    (natural.remove if extra is Extra.VOICE else parakeet.remove)(home)


def offer_key(wanted: Collection[Extra]) -> str:
    """Of the line that offers them, in `messages.toml`. Its blanks are `parakeet.SIZES`."""
    return "_".join(["offer", *(extra for extra in Extra if extra in wanted)])


def install(
    wanted: Collection[Extra], home: Path, code: str, progress: Callable[[float], object]
) -> Iterator[tuple[Extra, UnusableError | None]]:
    """Yields each with its fault: one does not stop the other. It does not choose the voice."""
    share = VOICE_SHARE if len(wanted) > 1 else float(Extra.VOICE in wanted)
    steps = {
        Extra.VOICE: lambda: natural.install(home, code, lambda done: progress(share * done)),
        Extra.PARAKEET: lambda: parakeet.install(
            home, lambda done: progress(share + (1 - share) * done)
        ),
    }
    for extra in filter(wanted.__contains__, Extra):
        try:
            steps[extra]()
        except UnusableError as error:
            yield extra, error
        else:
            yield extra, None
