"""What all the routes share: reading a request, and replying in JSON."""

import secrets
from typing import TypeVar

import msgspec
from aiohttp import web

from ..errors import cause_of

T = TypeVar("T")


async def body_of(request: web.Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except ValueError as error:
        raise web.HTTPBadRequest(text=str(cause_of(error))) from error


def json_reply(value: object, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(value), status=status, content_type="application/json"
    )


def is_same(offered: str, secret: str) -> bool:
    """It takes as long for a near miss as for any other."""
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())
