"""Input that the program cannot use, and the cause to give for it."""

import re

import msgspec

from .causes import Cause


class UnusableError(Exception):
    """Input that the program cannot use. The key names a line of `messages.toml`."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key, values)
        self.key, self.values = key, values


def cause_of(error: BaseException) -> Cause | str:
    """Our own cause, or a library's in a few words, without the path that our message gives."""
    if error.args and isinstance(error.args[0], Cause):
        return error.args[0]
    words = getattr(error, "strerror", None) or getattr(error, "error_string", None) or error
    cause: Cause | str = str(words).rstrip(".")[:300]
    if not isinstance(error, msgspec.ValidationError):
        return cause
    located = re.fullmatch(r"(.*) - at `\$\.(.*)`", str(error), re.DOTALL)
    if error.__cause__:  # One of our own checks, which msgspec ran.
        cause = cause_of(error.__cause__)
    elif located:
        cause = located[1][:300]
    return Cause("about", name=located[2][:100], cause=cause) if located else cause
