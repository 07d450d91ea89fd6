"""Offers the natural voice and Parakeet, once, to a parent at a terminal."""

import sys
from contextlib import closing
from pathlib import Path

from .. import extras
from ..extras import Extra
from ..parakeet import install as parakeet
from ..speaking.engine import first_working
from ..storage import settings
from .context import Context
from .terminal import progress_bar

_NOT_TO_BE_ASKED = ("json", "new", "resume", "standby", "mute")
_MARKS = {Extra.VOICE: Path("voices", "offered"), Extra.PARAKEET: Path("parakeet-offered")}
_LATER = {Extra.VOICE: "natural_later", Extra.PARAKEET: "parakeet_later"}


def _is_first_chance(mark: Path) -> bool:
    try:
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch(exist_ok=False)
    except OSError:
        return False
    return True


def _is_due(context: Context, extra: Extra) -> bool:
    """The voice is offered only where eSpeak NG would speak."""
    home, given = context.home, context.options
    if extra is Extra.VOICE:
        is_needless = settings.read(home).voice == "natural"
    else:
        is_needless = parakeet.is_installed(home) or given.alone or given.text
    if is_needless or not extras.can_be_had(extra, home, context.code):
        return False
    if not _is_first_chance(home / _MARKS[extra]):
        return False
    if extra is Extra.PARAKEET:
        return True
    with closing(first_working(context.code)) as engine:
        return engine.is_espeak


def offer(context: Context) -> None:
    has_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    if not has_terminal or any(getattr(context.options, name) for name in _NOT_TO_BE_ASKED):
        return
    if not (wanted := [extra for extra in Extra if _is_due(context, extra)]):
        return
    if not context.agrees(context.text(extras.offer_key(wanted), **parakeet.SIZES)):
        for extra in wanted:
            context.tell(_LATER[extra])
        return
    with progress_bar() as progress:
        outcomes = extras.install(wanted, context.home, context.code, progress)
        faults = {extra: fault for extra, fault in outcomes if fault}
    for extra, error in faults.items():
        context.warn(error.key, **error.values)
        if extra is Extra.PARAKEET:
            context.warn(_LATER[extra])
    if Extra.VOICE in wanted and Extra.VOICE not in faults:
        settings.save(context.home, {"voice": "natural"})
