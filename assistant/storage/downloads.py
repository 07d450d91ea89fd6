"""Fetches a file of known size and checksum, and goes on by itself where a try stopped."""

import hashlib
import http.client
import os
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import certifi

from ..causes import Cause
from ..errors import UnusableError, cause_of
from ..files import sync_file

HUB = "https://huggingface.co"
PATIENCE_SECONDS = 60
RETRY_SECONDS = (1, 3, 10)
"""The waits after tries in a row that brought nothing new."""
LONGEST_WAIT_SECONDS = 300
"""For a server that says how long to wait."""
_BUSY = (http.HTTPStatus.REQUEST_TIMEOUT, http.HTTPStatus.TOO_MANY_REQUESTS)


@dataclass(frozen=True)
class Download:
    url: str
    size: int
    """Or a bound on it."""
    sha256: str


def on_the_hub(repository: str, name: str, *, revision: str = "main") -> str:
    return (
        f"{os.environ.get('HF_ENDPOINT', HUB).rstrip('/')}/{repository}/resolve/{revision}/{name}"
    )


def open_url(url: str, *, start: int = 0) -> http.client.HTTPResponse:
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())  # python.org's macOS build comes with none.
    request = urllib.request.Request(url, headers={"Range": f"bytes={start}-"})
    response: http.client.HTTPResponse = urllib.request.urlopen(
        request, timeout=PATIENCE_SECONDS, context=trust
    )
    return response


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _size(part: Path) -> int:
    return part.stat().st_size if part.exists() else 0


def _try_once(download: Download, part: Path, progress: Callable[[int], object]) -> None:
    if (have := _size(part)) >= download.size:
        return
    with open_url(download.url, start=have) as response:
        resumed = response.status == http.HTTPStatus.PARTIAL_CONTENT
        with part.open("ab" if resumed else "wb") as file:
            while file.tell() <= download.size and (chunk := response.read(1 << 18)):
                file.write(chunk)
                progress(file.tell())
            if response.length and file.tell() < download.size:
                raise ConnectionError(Cause("cut_off"))
            sync_file(file)


def _may_pass(error: object) -> bool:
    """A missing file, a false certificate and a full disk do not."""
    if isinstance(error, urllib.error.HTTPError):
        return error.code in _BUSY or error.code >= http.HTTPStatus.INTERNAL_SERVER_ERROR
    if isinstance(error, urllib.error.URLError):
        return not isinstance(error.reason, ssl.SSLCertVerificationError)
    return isinstance(
        error, ConnectionError | TimeoutError | ssl.SSLError | http.client.HTTPException
    )


def _asked_to_wait(error: object) -> int:
    asked = (
        error.headers.get("Retry-After", "") if isinstance(error, urllib.error.HTTPError) else ""
    )
    return min(int(asked), LONGEST_WAIT_SECONDS) if asked.isdecimal() else 0


def _complete(download: Download, part: Path, progress: Callable[[int], object]) -> None:
    waits, furthest = iter(RETRY_SECONDS), _size(part)
    while True:
        try:
            return _try_once(download, part, progress)
        except (OSError, http.client.HTTPException) as error:
            if _size(part) > furthest:
                waits, furthest = iter(RETRY_SECONDS), _size(part)
            if not _may_pass(error) or (wait := next(waits, None)) is None:
                raise
            for _ in range(max(wait, _asked_to_wait(error))):
                progress(_size(part))
                time.sleep(1)


def fetch(download: Download, part: Path, progress: Callable[[int], object]) -> None:
    """`progress` is told the bytes so far, and may raise to stop. A false file is deleted."""
    part.parent.mkdir(parents=True, exist_ok=True)
    try:
        _complete(download, part, progress)
    except (OSError, http.client.HTTPException) as error:
        raise UnusableError("download_failed", url=download.url, cause=cause_of(error)) from error
    if sha256(part) != download.sha256:
        part.unlink()
        raise UnusableError("bad_checksum", url=download.url)
