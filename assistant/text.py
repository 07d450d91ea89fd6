"""Bytes as text, in the encodings that we promise."""

import chardet

from .causes import Cause

TYPED = ["utf-8", "utf-8-sig", "cp1250"]
SAVED = [*TYPED, "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def decoded(raw: bytes, encodings: list[str]) -> str:
    """Raises ValueError for what is no text."""
    found = chardet.detect(
        raw, include_encodings=encodings, no_match_encoding="cp1250", max_bytes=len(raw) + 1
    )
    try:
        return raw.decode(found["encoding"] or "utf-8")  # It names none for control characters.
    except UnicodeError as error:
        raise ValueError(Cause("bad_encoding")) from error
