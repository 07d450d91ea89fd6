"""Who is a parent: a device that has given the code once, or was opened with the key."""

import time
from collections.abc import Callable, Iterable

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from ..language import read
from ..storage.parents_code import ParentsCode
from .replies import body_of, is_same

GUESSES = 5
SECONDS_A_GUESS = 60
"""Once the guesses are used up, one comes back in this time. They are shared by all devices."""
COOKIE_SECONDS = 400 * 86_400
"""No browser keeps one longer."""


class _Attempt(msgspec.Struct, forbid_unknown_fields=True):
    code: str


class SignIn:
    def __init__(self, secret: ParentsCode, language: Callable[[], str]) -> None:
        self.secret, self._language = secret, language
        self._guesses, self._counted_at = float(GUESSES), time.monotonic()

    def add_to(self, app: web.Application, guarded: Iterable[web.RouteDef]) -> None:
        """Only a parent reaches the `guarded` routes."""
        app.add_routes(web.route(it.method, it.path, self._guard(it.handler)) for it in guarded)
        app.router.add_post("/sign-in", self._sign_in)
        app.router.add_post("/sign-out", self._sign_out)

    def is_parent(self, request: web.Request) -> bool:
        offered = request.query.get("key", ""), request.cookies.get(_cookie(request), "")
        return any(is_same(it, self.secret.key) for it in offered)

    def remember(self, request: web.Request, response: web.StreamResponse) -> None:
        response.set_cookie(
            _cookie(request),
            self.secret.key,
            max_age=COOKIE_SECONDS,
            httponly=True,
            secure=request.secure,
            samesite="Strict",
        )

    def require_code(self, typed: str) -> None:
        """While no guess is left, the right code is refused as well."""
        now = time.monotonic()
        self._guesses = min(self._guesses + (now - self._counted_at) / SECONDS_A_GUESS, GUESSES)
        self._counted_at = now
        if self._guesses < 1:
            raise self._refusal(web.HTTPTooManyRequests, "too_many_guesses")
        if not is_same("".join(typed.split()), self.secret.code):
            self._guesses -= 1
            raise self._refusal(web.HTTPForbidden, "wrong_code")

    def _refusal(self, kind: type[web.HTTPError], key: str) -> web.HTTPError:
        fault = {"fault": read(self._language(), "screen", dict[str, str])[key]}
        return kind(text=msgspec.json.encode(fault).decode(), content_type="application/json")

    def _guard(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            if not self.is_parent(request):
                raise self._refusal(web.HTTPForbidden, "ask_code")
            return await handler(request)

        return guarded

    async def _sign_in(self, request: web.Request) -> web.Response:
        self.require_code((await body_of(request, _Attempt)).code)
        self.remember(request, response := web.Response(status=204))
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        response = web.Response(status=204)
        response.del_cookie(_cookie(request))
        return response


def _cookie(request: web.Request) -> str:
    """Over HTTP a browser lets nobody replace a secure cookie, so each scheme has its own."""
    return f"tortoise-parent-{request.scheme}"
