"""Chooses a wording: the lesson once, then the short wordings in rotation."""

from collections import Counter

from ..messages import Line
from . import Language


class Host:
    def __init__(self, language: Language, taught: set[str] | None = None) -> None:
        """`taught` holds the lessons already given, and grows. None gives no lessons."""
        self.language = language
        self.taught = taught
        self._uses: Counter[str] = Counter()

    def preview(self, line: Line) -> str:
        """What `say` would give now. Empty for a lesson that is not needed any more."""
        lines = self.language.lines
        wordings = lines.wordings(line.key) or [""]
        wording = wordings[self._uses[line.key] % len(wordings)]
        if self.taught is not None and line.key not in self.taught:
            wording = lines.lesson(line.key) or wording
        return lines.fill(wording, line.values, self.language.numbers)

    def say(self, line: Line) -> str:
        text = self.preview(line)
        self._uses[line.key] += 1
        if self.taught is not None and self.language.lines.lesson(line.key):
            self.taught.add(line.key)
        return text

    def word(self, key: str) -> str:
        return self.preview(Line(key))
