"""The small JSON files that Tortoise keeps for itself. Each carries its format's version."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from ..causes import Cause
from ..files import write_atomically
from ..text import require_shallow
from . import edited

LARGEST_FILE = 100_000


class Versioned(msgspec.Struct):
    version: int


T = TypeVar("T", bound=Versioned)


def read(path: Path, shape: type[T], newest: int) -> T | None:
    """Returns None if it is missing. Raises UnusableError for one that must be left as it is."""
    with edited.blaming(path, "bad_own_file"):
        if not path.exists():
            return None
        raw = edited.content(path, LARGEST_FILE)
        require_shallow(raw.decode(errors="replace"))
        values = json.loads(raw)
        if (version := msgspec.convert(values, Versioned).version) > newest:
            raise ValueError(Cause("later_file", newest=newest, version=version))
        return msgspec.convert(values | {"version": newest}, shape)


def write(path: Path, value: Versioned) -> None:
    write_atomically(path, msgspec.json.encode(value, order="deterministic"))
