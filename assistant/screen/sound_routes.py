"""The routes by which a page takes the sound, keeps it up and gives it back."""

import asyncio
import math
from collections.abc import Callable

import msgspec
from aiohttp import web

from ..audio.devices import Playback
from ..session import page_sound
from ..session.page_sound import Holder, PageSound, TooFastError
from .replies import body_of

WATCH_SECONDS = 0.5


class _Request(msgspec.Struct, forbid_unknown_fields=True):
    rate: int
    microphone: bool


def _playback(request: web.Request) -> list[Playback]:
    moments = {
        key: float(request.query[key]) for key in ("started", "ended") if key in request.query
    }
    if not all(math.isfinite(at) and at >= 0 for at in moments.values()):
        raise web.HTTPBadRequest(text="A moment must be a time.")
    return [Playback(playing=key == "started", at=at) for key, at in moments.items()]


class SoundRoutes:
    def __init__(self, sound: PageSound, on_change: Callable[[], object]) -> None:
        self._sound, self._on_change = sound, on_change

    def add_to(self, app: web.Application) -> None:
        app.router.add_post("/sound", self._take)
        app.router.add_post("/sound/{holder}", self._exchange)
        app.router.add_post("/sound/{holder}/release", self._release)
        self._watching = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            self._sound.release_if_gone()
            self._on_change()

    def _holder(self, request: web.Request) -> Holder:
        holder = self._sound.holder
        if holder is None:
            raise web.HTTPGone(text="No page has the sound.")
        if holder.name != request.match_info["holder"]:
            raise web.HTTPConflict(text="Another page has the sound.")
        return holder

    async def _take(self, request: web.Request) -> web.Response:
        wanted = await body_of(request, _Request)
        if wanted.rate not in page_sound.RATES:
            raise web.HTTPBadRequest(text="The rate must be from 3 to 768 kHz.")
        if not self._sound.is_started:
            raise web.HTTPServiceUnavailable(text="Tortoise is still starting.")
        # After a short break in the Wi-Fi, the page that is in the way may be this one.
        former = request.query.get("if_free")
        if former is not None and self._sound.holder and self._sound.holder.name != former:
            raise web.HTTPConflict(text="Another page has the sound.")
        try:
            holder = self._sound.take(wanted.rate, has_microphone=wanted.microphone)
        except TooFastError as error:
            raise web.HTTPTooManyRequests(text="The sound was taken too often.") from error
        self._on_change()
        return web.Response(text=holder.name)

    async def _exchange(self, request: web.Request) -> web.Response:
        """The reply is a clip, or 205 for a cut, or 204 for nothing."""
        self._holder(request)
        piece = await request.clone(client_max_size=page_sound.LARGEST_PIECE).read()
        try:
            order = self._sound.receive(self._holder(request), piece, _playback(request))
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        except TooFastError as error:
            raise web.HTTPTooManyRequests(text="That is faster than sound.") from error
        if order:
            return web.Response(body=order)
        return web.Response(status=204 if order is None else 205)

    async def _release(self, request: web.Request) -> web.Response:
        self._holder(request)
        self._sound.release()
        self._on_change()
        return web.Response(status=204)
