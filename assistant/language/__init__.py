"""Loads `grammars/`: words to intents, and lines to sentences."""

import locale
import os
import re
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import msgspec

from ..causes import Cause
from ..errors import UnusableError, cause_of
from ..resources import GRAMMARS
from .lines import Lines
from .numbers import Numbers
from .phrases import Phrases, PhrasesFile

T = TypeVar("T")

SOURCE_LANGUAGE = "en"


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    numbers: Numbers
    phrases: Phrases
    lines: Lines


def available() -> list[str]:
    return sorted(path.parent.name for path in GRAMMARS.glob("*/phrases.toml"))


def code_for(name: str) -> str:
    """The code of "hu", "hu-HU", "Magyar" and the like. Raises ValueError for any other."""
    first_word = re.split(r"[-_.@\s]", name.strip().casefold())[0]
    for code in available():
        if first_word in (code, *_texts(code, "messages")["language_names"].casefold().split()):
            return code
    raise ValueError(Cause("no_language", name=repr(name[:50]), codes=", ".join(available())))


def system_language() -> str:
    """The system's language if we speak it, else English. Windows says Hungarian_Hungary."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    try:
        return code_for(next(filter(None, names), None) or locale.getlocale()[0] or "")
    except ValueError:
        return SOURCE_LANGUAGE


def read(code: str, name: str, shape: type[T]) -> T:
    """One of a language's data files, checked against its shape."""
    path = GRAMMARS / code / f"{name}.toml"
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=shape)
    except (OSError, ValueError) as error:
        raise UnusableError("bad_file", path=path, cause=cause_of(error)) from error


def message(code: str, key: str, /, **values: object) -> str:
    """A line for the terminal."""
    return _filled(code, "messages", key, values)


def explain(code: str, cause: object) -> str:
    """A `Cause` of ours by its key. Anything else is a library's text, and stays as it is."""
    if isinstance(cause, Cause):
        return _filled(code, "causes", cause.key, cause.values)
    return str(cause)


def _filled(code: str, name: str, key: str, values: dict[str, object]) -> str:
    known = code if code in available() else SOURCE_LANGUAGE
    if "cause" in values:
        values = values | {"cause": explain(known, values["cause"])}
    return _texts(known, name)[key].format(**values)


@cache
def _texts(code: str, name: str) -> dict[str, str]:
    return read(code, name, dict[str, str])


@cache
def load(code: str) -> Language:
    if code not in available():
        raise UnusableError("no_language", code=code, available=", ".join(available()))
    numbers = read(code, "numbers", Numbers)
    phrases = Phrases(read(code, "phrases", PhrasesFile), numbers)
    lines = read(code, "lines", Lines)
    for place, episodes in read(code, "stories", dict[str, dict[str, dict[str, str]]]).items():
        for episode, parts in episodes.items():
            lines.lines |= {f"{place}_{episode}_{part}": text for part, text in parts.items()}
    return Language(code, numbers, phrases, lines)
