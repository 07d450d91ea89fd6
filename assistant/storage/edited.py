"""TOML files that people edit: read as they were really saved, and updated in place."""

import difflib
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, MutableMapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from ..causes import Cause
from ..errors import UnusableError, cause_of
from ..files import write_atomically
from ..text import comments, decoded, require_shallow

LARGEST_FILE = 1_000_000

Table = MutableMapping[str, Any]

_TYPOGRAPHY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u201e": '"', "\xa0": " "})
_BARE_TIME = re.compile(r"(?im)^([\w \t-]+=[ \t]*)(\d\d?:\d\d(?: ?[ap]m)?)(?=[ \t]*(?:#|$))")


def content(path: Path, largest: int) -> bytes:
    with path.open("rb") as file:
        raw = file.read(largest + 1)
    if len(raw) > largest:
        raise ValueError(Cause("too_large", size=f"{largest / 1e6:g}"))
    return raw


def _text(path: Path) -> str:
    text = re.sub(r"\r\n?", "\n", decoded(content(path, LARGEST_FILE))).rstrip("\x1a")
    try:
        _parsed(text)
    except ValueError:  # Word processors curl the quotes; people capitalise True, and write 19:30.
        text = _BARE_TIME.sub(r'\1"\2"', text.translate(_TYPOGRAPHY))
        return re.sub(r"(?im)=\s*(true|false)\s*(?=#|$)", lambda found: found[0].lower(), text)
    return text


def _parsed(text: str) -> dict[str, Any]:
    """A mistake is given with its line, which holds its key."""
    require_shallow(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))  # It is an attribute only from Python 3.14.
        number = min(int(place[1]), len(lines)) if place else len(lines)
        shown = repr(lines[number - 1].strip()[:50])
        cause = Cause("bad_line", line=number, text=shown, cause=cause_of(error))
        raise ValueError(cause) from error


def _plain_key(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_plain_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    plain = {}
    for key, item in value.items():
        if _plain_key(key) in plain:
            raise ValueError(Cause("given_twice", key=key[:50]))
        plain[_plain_key(key)] = _with_plain_keys(item)
    return plain


@contextmanager
def blaming(source: object, key: str = "bad_file") -> Iterator[None]:
    """Turns what is wrong with a file into a message that names it."""
    try:
        yield
    except OSError as error:
        raise UnusableError("unreadable_file", path=source, cause=cause_of(error)) from error
    except ValueError as error:
        raise UnusableError(key, path=source, cause=cause_of(error)) from error


def read(path: Path, newest: int) -> tuple[int, dict[str, Any]]:
    """The file's format version, and its other keys. A file that names none is of the first."""
    values: dict[str, Any] = _with_plain_keys(_parsed(_text(path)))
    version = str(values.pop("version", 1)).strip()
    if version not in map(str, range(1, newest + 1)):
        raise ValueError(Cause("later_file", newest=newest, version=version[:50]))
    return int(version), values


def salvage(path: Path, key: str) -> object:
    """One key's value, from a file that may have mistakes on its other lines. None if missing."""
    with suppress(OSError, ValueError):
        for line in _text(path).splitlines():
            if _plain_key(line.partition("=")[0]) == key:
                return _with_plain_keys(_parsed(line))[key]
    return None


def comments_in(path: Path) -> list[str]:
    with blaming(path):
        return comments(_text(path)) if path.exists() else []


def require_known(keys: Collection[str], known: Collection[str], within: str = "") -> None:
    for key in keys:
        if key not in known:
            close = difflib.get_close_matches(key[:50], known, 1)
            name = within + key[:50]
            if close:
                raise ValueError(Cause("misspelt_key", key=name, close=close[0]))
            raise ValueError(Cause("unknown_key", key=name, keys=", ".join(known)))


def _choices(hint: object) -> list[str]:
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [choice for inner in get_args(hint) for choice in _choices(inner)]


def require_choices(values: Mapping[str, Any], shape: type) -> None:
    """Where a field of `shape` is one of a few words, a wrong word is answered with those."""
    for key, hint in get_type_hints(shape).items():
        given, choices = values.get(key, []), _choices(hint)
        for word in given if isinstance(given, list) else [given]:
            if choices and word not in choices:
                value, listed = repr(word)[:50], ", ".join(choices)
                raise ValueError(Cause("not_a_choice", key=key, value=value, choices=listed))


def tidy(value: Any) -> Any:
    """Text that names a choice or a number, whatever its case and padding."""
    if isinstance(value, list):
        return [tidy(item) for item in value]
    if isinstance(value, dict):
        return {key: tidy(item) for key, item in value.items()}
    return value.strip().lower() if isinstance(value, str) else value


@contextmanager
def editing(path: Path) -> Iterator[Table]:
    """What is not changed in the document keeps its place and its comments."""
    import tomlkit

    document = tomlkit.parse(_text(path) if path.exists() else "")
    yield document
    write_atomically(path, tomlkit.dumps(document).encode())


def spelling(table: Table, key: str) -> str:
    return next((it for it in table if _plain_key(it) == key), key)


def put(table: Table, values: Mapping[str, object]) -> None:
    """None removes a key. A list changes item by item, so that the comments inside it stay."""
    for plain, value in values.items():
        key = spelling(table, plain)
        if value is None:
            table.pop(key, None)
        elif isinstance(value, list) and isinstance(table.get(key), list) and table[key]:
            _put_items(table[key], value)
        elif key not in table or table[key] != value:
            table[key] = value


def _put_items(items: list[Any], wanted: list[Any]) -> None:
    steps = difflib.SequenceMatcher(None, list(items), wanted, autojunk=False).get_opcodes()
    for kind, start, end, first, last in reversed(steps):
        if kind != "equal":
            for at in reversed(range(start, end)):
                del items[at]
            for item in reversed(wanted[first:last]):
                items.insert(start, item)


def update(path: Path, values: Mapping[str, object]) -> None:
    with editing(path) as document:
        put(document, values)
