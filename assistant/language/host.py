"""Chooses a wording: the lesson once, then the short wordings in rotation."""

from ..messages.outputs import Line
from . import Language
from .lines import Lines


class Host:
    def __init__(
        self, language: Language, taught: set[str] | None = None, uses: dict[str, int] | None = None
    ) -> None:
        """`taught` holds the lessons already given, and None gives no lessons. `uses` holds how
        often each line with several wordings was said. Both are kept up to date."""
        self.language = language
        self.taught = taught
        self.by_touch = False
        self._uses = {} if uses is None else uses

    @property
    def _lines(self) -> Lines:
        return self.language.lines.for_touch() if self.by_touch else self.language.lines

    def preview(self, line: Line) -> str:
        """What `say` would give now. Empty for a lesson that is not needed any more."""
        lines = self._lines
        wordings = lines.wordings(line.key, is_brief=line.is_brief) or [""]
        wording = wordings[self._uses.get(line.key, 0) % len(wordings)]
        if self.taught is not None and line.key not in self.taught:
            wording = lines.lesson(line.key) or wording
        return lines.fill(wording, line.values, self.language.numbers)

    def say(self, line: Line) -> str:
        text = self.preview(line)
        if len(self._lines.wordings(line.key, is_brief=line.is_brief)) > 1:
            self._uses[line.key] = self._uses.get(line.key, 0) + 1
        if self.taught is not None and self._lines.lesson(line.key):
            self.taught.add(line.key)
        return text

    def word(self, key: str) -> str:
        return self.preview(Line(key))
