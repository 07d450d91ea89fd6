"""Loads `grammars/`: words to intents, and lines to sentences."""

import locale
import os
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import msgspec

from ..messages import UnusableError, cause_of
from ..resources import GRAMMARS
from .lines import Lines
from .numbers import Numbers
from .phrases import Phrases, PhrasesFile

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    numbers: Numbers
    phrases: Phrases
    lines: Lines


def available() -> list[str]:
    return sorted(path.parent.name for path in GRAMMARS.glob("*/phrases.toml"))


def system_language() -> str:
    """The system's language if we speak it, else English."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next((name for name in names if name), None) or locale.getlocale()[0] or ""
    code = locale.normalize(name.split("_")[0].lower())[:2]  # Windows says Hungarian_Hungary.
    return code if code in available() else "en"


def read(code: str, name: str, shape: type[T]) -> T:
    """One of a language's data files, checked against its shape."""
    path = GRAMMARS / code / f"{name}.toml"
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=shape)
    except (OSError, ValueError) as error:
        raise UnusableError("bad_file", path=path, cause=cause_of(error)) from error


def message(code: str, key: str, /, **values: object) -> str:
    """A line for the terminal."""
    known = code if code in available() else "en"
    return _messages(known)[key].format(**values)


@cache
def _messages(code: str) -> dict[str, str]:
    return read(code, "messages", dict[str, str])


@cache
def load(code: str) -> Language:
    if code not in available():
        raise UnusableError("no_language", code=code, available=", ".join(available()))
    numbers = read(code, "numbers", Numbers)
    phrases = Phrases(read(code, "phrases", PhrasesFile), numbers)
    return Language(code, numbers, phrases, read(code, "lines", Lines))
