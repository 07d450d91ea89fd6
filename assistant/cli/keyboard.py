"""The lines that are typed, or piped in."""

import os
import sys
from collections.abc import Iterator

LONGEST_LINE = 10_000


def lines() -> Iterator[str]:
    # Its own handle: a thread that holds sys.stdin's lock would abort the exit.
    with open(os.dup(sys.stdin.fileno()), encoding=sys.stdin.encoding, errors="replace") as typed:
        while line := typed.readline(LONGEST_LINE):
            rest = line
            while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
                rest = typed.readline(LONGEST_LINE)
            if line.strip():
                yield line.strip()
