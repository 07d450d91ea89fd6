"""`parents.json`: the code that a parent types, and the key that a signed-in device keeps."""

import secrets
from pathlib import Path
from typing import Annotated

import msgspec

from . import json_files

VERSION = 1
NAME = "parents.json"
DIGITS = 6


class ParentsCode(json_files.Versioned):
    code: Annotated[str, msgspec.Meta(pattern=f"^[0-9]{{{DIGITS}}}$")]
    key: Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9_-]{22,100}$")]
    """It is too long to guess, and does not give the code away."""


def new() -> ParentsCode:
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    return ParentsCode(VERSION, code, secrets.token_urlsafe(24))


def of(home: Path) -> ParentsCode:
    """It is made when it is first needed. Raises OSError if it cannot be kept."""
    if (kept := json_files.read(home / NAME, ParentsCode, VERSION)) is None:
        json_files.write(home / NAME, kept := new())
    return kept
