"""Fetches a file of known size and checksum, and goes on where an earlier try stopped."""

import hashlib
import http.client
import os
import ssl
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import certifi

from ..causes import Cause
from ..errors import UnusableError, cause_of

HUB = "https://huggingface.co"
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Download:
    url: str
    size: int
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


def _complete(download: Download, part: Path, progress: Callable[[int], object]) -> None:
    have = part.stat().st_size if part.exists() else 0
    if have >= download.size:
        return
    with open_url(download.url, start=have) as response:
        resumed = response.status == http.HTTPStatus.PARTIAL_CONTENT
        with part.open("ab" if resumed else "wb") as file:
            while file.tell() <= download.size and (chunk := response.read(1 << 18)):
                file.write(chunk)
                progress(file.tell())
            if file.tell() < download.size:
                raise ConnectionError(Cause("cut_off"))


def fetch(download: Download, part: Path, progress: Callable[[int], object]) -> None:
    """`progress` is told the bytes so far. A file with the wrong checksum is deleted."""
    part.parent.mkdir(parents=True, exist_ok=True)
    try:
        _complete(download, part, progress)
    except (OSError, http.client.HTTPException) as error:
        raise UnusableError("download_failed", url=download.url, cause=cause_of(error)) from error
    if sha256(part) != download.sha256:
        part.unlink()
        raise UnusableError("bad_checksum", url=download.url)
