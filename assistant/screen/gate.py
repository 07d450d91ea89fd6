"""Who may reach the screen: this computer, or on the home network a token or a parent."""

import secrets
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from ..language import message
from .addresses import LOOPBACK
from .replies import is_same
from .sign_in import SignIn

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Gate:
    def __init__(
        self, port: int, language: Callable[[], str], sign_in: SignIn, *, network: bool
    ) -> None:
        self._port, self._language, self._sign_in = port, language, sign_in
        self._scheme, self._usual_port = ("https", 443) if network else ("http", 80)
        self._token = secrets.token_urlsafe(16) if network else ""
        self._cookie = f"tortoise-{port}"

    def url(self, address: str) -> str:
        query = f"?token={self._token}" if self._token else ""
        return f"{self._scheme}://{address}:{self._port}/{query}"

    def parents_url(self, address: str) -> str:
        return f"{self._scheme}://{address}:{self._port}/parents?key={self._sign_in.secret.key}"

    def _is_own(self, host: str, request: web.Request) -> bool:
        """By the address that the request came in at, which may be newer than the server."""
        names = ("localhost", LOOPBACK, request.get_extra_info("sockname", [LOOPBACK])[0])
        name, _, port = host.partition(":")
        return name in names and (port or str(self._usual_port)) == str(self._port)

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if not self._is_own(host, request):
            raise web.HTTPForbidden(text="This is not the screen's own address.")
        origin = f"{self._scheme}://{host}"
        if request.headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden(text="Other sites may not use the screen.")
        has_cookie = is_same(request.cookies.get(self._cookie, ""), self._token)
        has_token = has_cookie or is_same(request.query.get("token", ""), self._token)
        if self._token and not (has_token or self._sign_in.is_parent(request)):
            raise web.HTTPForbidden(text=message(self._language(), "scan_the_code"))
        response = await handler(request)
        if self._token and not has_cookie and not response.prepared:
            response.set_cookie(
                self._cookie, self._token, httponly=True, secure=request.secure, samesite="Strict"
            )
        return response

    async def add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)
