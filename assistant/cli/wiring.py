"""Builds the parts of a session from the options, for `play` and `demo`."""

import argparse
import logging
import sys
from contextlib import ExitStack, closing, suppress
from functools import cache
from logging.handlers import RotatingFileHandler
from pathlib import Path

from ..audio.devices import Devices
from ..audio.files import Recorder
from ..dialogue.family.evening import Options
from ..dialogue.family.family import Family, Names
from ..files import LOG
from ..game.records import MOST_PLAYERS, Player
from ..language import load
from ..language.host import Host
from ..messages.events import ScreenOpened
from ..messages.intents import Act
from ..messages.outputs import Line
from ..session.inbox import Inbox
from ..session.loop import Audience
from ..session.page_sound import PageSound
from ..session.ports import FileSink, PatientSpeaker, Sink
from ..session.store import Store
from ..speaking import VOICE_RATE
from ..storage import boards
from .arguments import DEFAULT_PORT
from .context import Context
from .terminal import Terminal, json_lines

LOG_BYTES = 500_000


def keep_log(home: Path) -> None:
    logging.raiseExceptions = False  # A full disk must not print tracebacks.
    logger = logging.getLogger("assistant")
    logger.setLevel(logging.INFO)
    logger.addHandler(logging.NullHandler())
    with suppress(OSError):
        handler = RotatingFileHandler(home / LOG, "a", LOG_BYTES, 1, "utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logger.addHandler(handler)


@cache
def names_in(code: str) -> Names:
    host = Host(load(code))
    animals = host.language.phrases.names(Act.ANIMAL)
    return Names(
        animals={name: host.word(f"animal_{name}") for name in animals},
        numbered=[host.preview(Line("player", {"number": n + 1})) for n in range(MOST_PLAYERS + 1)],
    )


def _given_players(context: Context) -> tuple[Player, ...]:
    if context.options.players is None:
        return ()
    amount = context.options.players.strip()
    is_amount = amount.removeprefix("-").isdecimal() and len(amount) < 10
    numbered = names_in(context.code).numbered
    return context.players(numbered[: max(0, int(amount))] if is_amount else amount.split(","))


def family(context: Context, *, quick: bool, standby: bool = False) -> Family:
    given = context.options
    options = Options(
        players=_given_players(context),
        track=given.track,
        board=context.given_board(),
        young=given.young,
        tasks=given.tasks,
        hare=given.hare,
        practice=given.practice,
        seed=given.seed,
        quick=quick,
        standby=standby,
        has_screen=wants_screen(given),
        minutes=getattr(given, "minutes", None),
    )
    return Family(
        settings=context.settings,
        assumed=boards.assumed(),
        boards=boards.own(context.home),
        language=context.code,
        names_in=names_in,
        options=options,
    )


def patient_sink(context: Context, stack: ExitStack) -> Sink:
    """Writes each sound to --save-audio, or plays it to its end."""
    if path := context.options.save_audio:
        context.refuse_own_file(path)
        return FileSink(stack.enter_context(closing(Recorder(path, VOICE_RATE))))
    return PatientSpeaker(stack.enter_context(closing(Devices(None, context.settings.speaker))))


def wants_screen(given: argparse.Namespace) -> bool:
    return given.screen is not None or given.network or getattr(given, "sound", None) == "page"


def audience(
    context: Context,
    inbox: Inbox,
    store: Store,
    family: Family,
    stack: ExitStack,
    sound: PageSound | None = None,
) -> Audience:
    given = context.options
    watchers = Audience([json_lines if given.json else Terminal(context)])
    if wants_screen(given):
        from ..screen.server import Screen, qr_code

        port = DEFAULT_PORT if given.screen is None else given.screen
        screen = Screen(store, inbox.put_nowait, family, sound, port=port, network=given.network)
        watchers.append(stack.enter_context(closing(screen)))
        watchers(ScreenOpened(screen.urls[0], screen.parents_url))

        def show_the_address() -> None:
            likeliest, *others = screen.urls
            context.warn("screen_at", url=likeliest)
            if given.network:
                print(qr_code(likeliest), file=sys.stderr)
            for url in others:
                context.warn("screen_also_at", url=url)
            if given.network:
                context.warn("certificate_warning")

        show_the_address()
        context.warn("parents_code", code=screen.parents_code)
        if given.network:
            screen.watch_the_address(show_the_address)
    return watchers
