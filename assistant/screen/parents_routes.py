"""The routes of the parents' page. Each reply tells what really happened."""

import asyncio
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path

import msgspec
from aiohttp import web

from ..dialogue.family.family import Family
from ..errors import UnusableError, cause_of
from ..game.board import Board
from ..language import load, message, read
from ..messages.events import Event, Scene
from ..session.inbox import Errand
from ..session.store import Store
from . import parents
from .parents import Change, FieldError
from .replies import body_of, json_reply
from .sign_in import SignIn


class _Erasure(msgspec.Struct, forbid_unknown_fields=True):
    key: str
    code: str
    """It is asked for again, since a child may have picked up a device that is signed in."""
    forgets: bool = False


def _in_words(error: Exception, home: Path, code: str) -> str:
    if isinstance(error, ExceptionGroup):
        causes = (_in_words(it, home, code) for it in error.exceptions)
        return " ".join([*causes, message(code, error.message)])
    if isinstance(error, FieldError):
        return read(code, "screen", dict[str, str])[error.key].format(**error.values)
    if isinstance(error, UnusableError):
        return message(code, error.key, **error.values)
    return message(code, "unwritable_file", path=home, cause=cause_of(error))


def _document(board: Board, code: str, paper: str) -> bytes:
    from .printing import document  # Its import would delay every start.

    return document(board, load(code), paper)


class ParentsRoutes:
    def __init__(
        self, store: Store, family: Family, sign_in: SignIn, submit: Callable[[Errand], None]
    ) -> None:
        self._sign_in = sign_in
        self._store, self._family, self._submit = store, family, submit
        self._is_under_way = False

    def follow(self, event: Event) -> None:
        if isinstance(event, Scene):
            has_begun = event.last is not None or event.tortoise + event.hare > 0
            self._is_under_way = has_begun and not event.winner

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/family", self._overview),
            web.post("/family", self._save),
            web.post("/family/erase", self._erase),
            web.get("/set.pdf", self._print),
        ]

    def _worded(self, error: Exception) -> str:
        return _in_words(error, self._store.home, self._family.language)

    async def _run(self, errand: Errand) -> web.Response:
        self._submit(errand)
        try:
            await asyncio.shield(asyncio.wrap_future(errand.done))
        except (OSError, ValueError, UnusableError, ExceptionGroup) as error:
            field = error.field if isinstance(error, FieldError) else ""
            reply = {"fault": self._worded(error), "field": field}
            kind = {"kind": error.key} if isinstance(error, FieldError) else {}
            return json_reply(reply | kind, 400 if field else 409)
        return json_reply({})

    async def _overview(self, _: web.Request) -> web.Response:
        overview, faults = await asyncio.to_thread(parents.overview, self._store, self._family)
        told = list(map(self._worded, faults))
        return json_reply(overview | {"faults": told, "is_under_way": self._is_under_way})

    async def _save(self, request: web.Request) -> web.Response:
        change = await body_of(request, Change)
        save = partial(parents.patches, self._store, self._family, change)
        return await self._run(Errand(save, starts_a_race=change.starts_a_race))

    async def _erase(self, request: web.Request) -> web.Response:
        wanted = await body_of(request, _Erasure)
        self._sign_in.require_code(wanted.code)
        return await self._run(Errand(erase_child=wanted.key, forgets=wanted.forgets))

    async def _print(self, request: web.Request) -> web.Response:
        """A board that was given with --board is for this start, so it changes no setting."""
        family = (await asyncio.to_thread(parents.as_saved, self._store, self._family))[0]
        evening = family.evening
        patches = [] if evening.source == "given" else evening.once_printed(family.settings)
        if (outcome := await self._run(Errand(patches.copy))).status != HTTPStatus.OK:
            return outcome
        paper = "letter" if request.query.get("paper") == "letter" else "a4"
        return web.Response(
            body=await asyncio.to_thread(_document, evening.board, family.language, paper),
            content_type="application/pdf",
            headers={"Content-Disposition": "attachment; filename=tortoise.pdf"},
        )
