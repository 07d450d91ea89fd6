"""Bytes as text, in the encodings that we promise, and the limit on a text's nesting."""

import re
from itertools import accumulate

import chardet

from .causes import Cause

ENCODINGS = ["utf-8", "utf-8-sig", "cp1250", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
DEEPEST = 16

# In TOML and in JSON. One that is never closed runs to the end, so that nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*",
    re.DOTALL,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{DEEPEST}}}")


def decoded(raw: bytes) -> str:
    """Raises ValueError for what is no text."""
    found = chardet.detect(
        raw, include_encodings=ENCODINGS, no_match_encoding="cp1250", max_bytes=len(raw) + 1
    )
    try:
        return raw.decode(found["encoding"] or "utf-8")  # It names none for control characters.
    except UnicodeError as error:
        raise ValueError(Cause("bad_encoding")) from error


def require_shallow(text: str) -> None:
    """Raises ValueError for TOML or JSON whose nesting would exhaust a parser."""
    bare = _STRING_OR_COMMENT.sub("", text)
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", bare))
    if any(depth > DEEPEST for depth in depths) or _LONG_DOTTED_KEY.search(bare):
        raise ValueError(Cause("too_deep", deepest=DEEPEST))


def comments(toml: str) -> list[str]:
    return [it for it in _STRING_OR_COMMENT.findall(toml) if it.startswith("#")]
