"""Serves the table screen from a thread of its own, so that no page can delay the voice."""

import asyncio
import io
import logging
import queue
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
import segno
from aiohttp import web

from ..dialogue.family.family import Family
from ..dialogue.host import scenes
from ..errors import UnusableError, cause_of
from ..game.board import Card
from ..game.position import Due
from ..language import load, read
from ..language.host import Host
from ..language.numbers import HIGHEST
from ..messages.events import Event
from ..messages.intents import Act, Intent, Reference
from ..messages.utterances import DoubtKind, Utterance
from ..session.inbox import Errand, Label
from ..session.page_sound import PageSound
from ..session.store import Store
from ..storage import parents_code
from ..storage.parents_code import ParentsCode
from . import addresses, pictures
from .extras_routes import ExtrasRoutes
from .gate import Gate
from .parents_routes import ParentsRoutes
from .replies import body_of, json_reply
from .sign_in import SignIn
from .sound_routes import SoundRoutes
from .view import View

MOST_CONNECTIONS = 64
LARGEST_BODY = 16_384
HEARTBEAT_SECONDS = 10
ADDRESS_CHECK_SECONDS = 3
LAST_VIEW_SECONDS = 0.05
CLOSING_SECONDS = 2
ASKED_BACK = (
    *(Act.UNDO, Act.SKIP, Act.CHANGE, Act.NEW_RACE, Act.BEDTIME),
    *(Act.FINISHED, Act.CHECK_TABLE, Act.DISPUTE),
)
"""A child who cannot read may tap these only to find out what the picture means."""


class _Tap(msgspec.Struct, forbid_unknown_fields=True):
    act: Act
    prompt_id: int | None = None
    """The question that it was shown for."""
    number: int | None = None
    name: str = ""
    child: str = ""
    mends: tuple[int, Due] | None = None
    """The turn and the slot that its number or card is for."""


class _Opened(msgspec.Struct, forbid_unknown_fields=True):
    panel: str


def qr_code(url: str) -> str:
    text = io.StringIO()
    segno.make(url, micro=False).terminal(text, border=2, compact=True)
    return text.getvalue()


def _code_of(home: Path) -> ParentsCode:
    """Where the disk refuses it, it holds for this start only."""
    try:
        return parents_code.of(home)
    except OSError:
        return parents_code.new()


class Screen:
    def __init__(
        self,
        store: Store,
        submit: Callable[[Utterance | Label | Errand], None],
        family: Family,
        sound: PageSound | None,
        *,
        port: int,
        network: bool,
    ) -> None:
        """`store` and `family` are only read."""
        self._store, self._submit, self._family, self._sound = store, submit, family, sound
        self._view = View(
            scene=scenes.of_family(family),
            language=family.language,
            sound="devices" if sound is None else "wanted" if sound.is_required else "offered",
        )
        self._sign_in = SignIn(_code_of(store.home), lambda: self._view.language)
        self._parents = ParentsRoutes(store, family, self._sign_in, self._send)
        self._extras = ExtrasRoutes(store, family, self._send)
        self._changed = asyncio.Event()
        try:
            listening = socket.create_server(("" if network else addresses.LOOPBACK, port))
        except OSError as error:
            raise UnusableError("port_taken", port=port, cause=cause_of(error)) from error
        port = listening.getsockname()[1]
        self._gate = Gate(port, lambda: self._view.language, self._sign_in, network=network)
        self._addresses = addresses.on_the_network() if network else [addresses.LOOPBACK]
        secure = None
        if network:
            from . import certificate

            secure = certificate.context(store.home, [*self._addresses, addresses.LOOPBACK])
        self._loop = asyncio.SelectorEventLoop()  # Windows' own stops listening after a reset.
        self._loop.run_until_complete(self._start(listening, secure))
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    @property
    def urls(self) -> list[str]:
        """The likeliest to work comes first."""
        return [self._gate.url(address) for address in self._addresses]

    @property
    def parents_url(self) -> str:
        """It opens the parents' page signed in."""
        return self._gate.parents_url(self._addresses[0])

    @property
    def parents_code(self) -> str:
        return self._sign_in.secret.code

    def watch_the_address(self, on_change: Callable[[], object]) -> None:
        """The Wi-Fi may come up after the game. `on_change` runs in the server's thread."""

        def check() -> None:
            self._loop.call_later(ADDRESS_CHECK_SECONDS, check)
            found = addresses.on_the_network()
            if found[0] not in (self._addresses[0], addresses.LOOPBACK):
                self._addresses = found
                on_change()

        self._loop.call_soon_threadsafe(check)

    def __call__(self, event: Event) -> None:
        self._loop.call_soon_threadsafe(self._follow, event)

    def close(self) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result(CLOSING_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _stop(self) -> None:
        """A task that is still pending at the exit would be complained of."""
        self._server.close()
        await asyncio.sleep(LAST_VIEW_SECONDS)
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _follow(self, event: Event) -> None:
        self._parents.follow(event)
        self._extras.follow(event)
        if self._view.follow(event):
            self._tell_pages()

    def _follow_the_sound(self) -> None:
        is_taken = self._sound is not None and self._sound.holder is not None
        if is_taken != self._view.sound_is_taken:
            self._view.sound_is_taken = is_taken
            self._tell_pages()

    def _tell_pages(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _start(self, listening: socket.socket, secure: ssl.SSLContext | None) -> None:
        app = web.Application(middlewares=[self._gate.check], client_max_size=LARGEST_BODY)
        app.on_response_prepare.append(self._gate.add_headers)
        app.router.add_get("/", self._table_page)
        app.router.add_get("/parents", self._parents_page)
        app.router.add_static("/static", pictures.STATIC)
        app.router.add_get("/words", self._words)
        app.router.add_get("/view", self._stream)
        app.router.add_post("/tap", self._tap)
        app.router.add_post("/opened", self._name_the_panel)
        self._sign_in.add_to(app, [*self._parents.routes(), *self._extras.routes()])
        if self._sound:
            SoundRoutes(self._sound, self._follow_the_sound).add_to(app)
        log = logging.getLogger(__name__)
        runner = web.AppRunner(app, access_log=None, logger=log, keepalive_timeout=15)
        await runner.setup()

        def connect() -> asyncio.Protocol:
            # The oldest gives way, so that idle connections cannot lock the family out.
            assert runner.server
            still_open = [it.transport for it in runner.server.connections if it.transport]
            for transport in still_open[: 1 - MOST_CONNECTIONS]:
                transport.abort()
            return runner.server()

        self._server = await self._loop.create_server(
            connect, sock=listening, backlog=16, ssl=secure
        )

    async def _table_page(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(pictures.STATIC / "table.html")

    async def _parents_page(self, request: web.Request) -> web.FileResponse:
        """The file holds nothing of the family. Without a sign-in it can only ask for the code."""
        response = web.FileResponse(pictures.STATIC / "parents.html")
        if self._sign_in.is_parent(request):
            self._sign_in.remember(request, response)
        return response

    async def _words(self, _: web.Request) -> web.Response:
        language = load(self._view.language)
        host = Host(language)
        cards = {
            card: {"label": host.word(f"card_{card}"), "sprites": pictures.card_face(card)}
            for card in Card
        }
        return json_reply(
            {
                "language": language.code,
                "text": read(language.code, "screen", dict[str, str]),
                "animals": self._family.names_in(language.code).animals,
                "cards": cards,
            }
        )

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        """Sends the whole view after each change. A slow page skips some, and queues none."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        with suppress(ConnectionError):
            await response.prepare(request)
            while True:
                changed = self._changed
                await response.write(b"retry: 1000\ndata: %s\n\n" % msgspec.json.encode(self._view))
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
        return response

    async def _tap(self, request: web.Request) -> web.Response:
        tap = await body_of(request, _Tap)
        phrases, numbered = load(self._view.language).phrases, tap.number is not None
        fitting = [p for p in phrases.of(tap.act) if (p.name, p.slots > 0) == (tap.name, numbered)]
        if not fitting or not 0 <= (tap.number or 0) <= HIGHEST:
            raise web.HTTPBadRequest(text="No player could say that.")
        if tap.prompt_id not in (None, self._view.asked.prompt_id):  # The dialogue checks it again.
            raise web.HTTPConflict(text="That question has been answered.")
        text = phrases.example(min(fitting, key=lambda phrase: len(phrase.words)), tap.number or 0)
        intent = Intent(tap.act, tap.number, tap.name, child=tap.child)
        if tap.mends:
            turn, due = tap.mends
            about = Reference(subjects=frozenset([due]), turn=turn)
            intent = Intent(Act.CORRECT, tap.number, tap.name, about=about)
        doubts = (DoubtKind.WORDING,) if tap.act in ASKED_BACK else ()
        self._send(Utterance(text, intent, prompt_id=tap.prompt_id, doubts=doubts, reason="tapped"))
        return web.Response(status=204)

    async def _name_the_panel(self, request: web.Request) -> web.Response:
        opened = await body_of(request, _Opened)
        name = read(self._view.language, "screen", dict[str, str]).get(f"panel_{opened.panel}")
        if name is None:
            raise web.HTTPBadRequest(text="The page has no such panel.")
        self._send(Label(name))
        return web.Response(status=204)

    def _send(self, item: Utterance | Label | Errand) -> None:
        try:
            self._submit(item)
        except queue.Full as error:
            raise web.HTTPServiceUnavailable(text="Tortoise is busy. Try again.") from error
