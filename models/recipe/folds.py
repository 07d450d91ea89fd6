"""Two halves of the `dev` speakers. Each half is measured with a confidence fitted without it."""

import hashlib
from pathlib import Path

FOLDS = (0, 1)
# Those who say all the numbers are dealt out by hand, so that each half has both languages.
# The two GCompris Hungarian voices may be one person.
_DEALT = {
    **dict.fromkeys(("richard-en", "gcompris-en", "toddlerapp-en", "murati-hu", "klettres-hu"), 0),
    **dict.fromkeys(
        ("lynnor-en", "benham-en", "susanrich-en", "gcompris-hu", "gcompris-merenyi"), 1
    ),
}


def fold_of(speaker: str) -> int:
    """Not by CRC-32, which is odd for nearly every speaker of `dev`."""
    return _DEALT.get(speaker, hashlib.sha256(speaker.encode()).digest()[0] % len(FOLDS))


def fits_without(fold: int) -> Path:
    """The folder of its two confidence files."""
    return Path(__file__).with_name("held_out") / str(fold)
