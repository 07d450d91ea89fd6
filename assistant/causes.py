"""Why something cannot be used, as a key that each language has words for."""

import tomllib
from functools import cache

from .resources import GRAMMARS


class Cause:
    """A line of `causes.toml` and its values. As a string it is English, so that an ordinary
    exception can carry it: `ValueError(Cause("too_large", megabytes=1))`."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def __str__(self) -> str:
        return _english()[self.key].format(**self.values)

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cause) and vars(self) == vars(other)


@cache
def _english() -> dict[str, str]:
    return tomllib.loads((GRAMMARS / "en" / "causes.toml").read_text("utf-8-sig"))
