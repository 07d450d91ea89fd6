"""Input that the program cannot use, and the cause to give for it."""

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
    if isinstance(error, msgspec.ValidationError) and error.__cause__:  # It ran a check of ours.
        cause, place = cause_of(error.__cause__), str(error).partition(" - at `$.")[2]
        return Cause("about", name=place.rstrip("`")[:100], cause=cause) if place else cause
    words = getattr(error, "strerror", None) or getattr(error, "error_string", None) or error
    return str(words).rstrip(".")[:300]
