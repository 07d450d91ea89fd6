"""Chooses the voice that speaks, and offers a better one."""

from contextlib import ExitStack, closing

from ..causes import Cause
from ..files import SPEECH_CACHE
from ..game.board import RACE_CARDS
from ..language.host import Host
from ..messages.outputs import Line
from ..speaking import natural
from ..speaking.engine import first_of, working
from ..speaking.voice import PhraseCache, Voice
from .context import Context
from .terminal import progress_bar


def start(context: Context, stack: ExitStack) -> Voice:
    wants_natural = context.settings.voice == "natural"
    wanted = natural.path(context.home, context.code)
    engines = working(context.code, wanted if wants_natural and wanted.exists() else None)
    engine = first_of(engines, context.code)
    if wants_natural and not engine.is_natural:
        cause = Cause("no_sound" if wanted.exists() else "missing", name=wanted.name)
        context.warn("no_natural_voice", cause=cause)
    cache = PhraseCache(context.home / SPEECH_CACHE)
    voice = stack.enter_context(closing(Voice(engine, cache, engines, context.warn)))
    if engine.is_natural:
        # Piper is slower than eSpeak NG, so whatever is lifted, the reply's first word lies ready.
        voice.speed = context.settings.speed
        for count in range(RACE_CARDS + 1):
            voice.stock(Host(context.language).preview(Line("count", {"count": count})))
    return voice


def install_natural(context: Context) -> None:
    """It does not write the setting."""
    with progress_bar() as progress:
        natural.install(context.home, context.code, progress)
