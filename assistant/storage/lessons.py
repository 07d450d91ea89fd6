"""`lessons.json`: the rules that were explained, and how far each line's wordings have turned."""

from pathlib import Path

import msgspec

from . import json_files

VERSION = 2
NAME = "lessons.json"


class Lessons(json_files.Versioned):
    version: int = VERSION
    taught: set[str] = msgspec.field(default_factory=set)
    uses: dict[str, int] = msgspec.field(default_factory=dict)
    """Since version 2."""


def read(home: Path) -> Lessons:
    return json_files.read(home / NAME, Lessons, VERSION) or Lessons()


def save(home: Path, lessons: Lessons) -> None:
    json_files.write(home / NAME, lessons)
