"""What the assistant says: a `Line` and its values, as a sentence."""

from string import Formatter

import msgspec

from ..messages.outputs import Line
from .numbers import Numbers

COMMAS_ONLY = "commas"


class Lesson(msgspec.Struct, forbid_unknown_fields=True):
    """A line with a fuller wording for the first time that a family hears it."""

    first: str
    then: list[str] = []


class Articles(msgspec.Struct, forbid_unknown_fields=True):
    mark: str
    before_consonant: str
    before_vowel: str
    vowels: str


class Lines(msgspec.Struct, forbid_unknown_fields=True):
    """The contents of `lines.toml`."""

    conjunction: str
    lines: dict[str, str | list[str] | Lesson]
    articles: Articles | None = None
    by_touch: dict[str, str | list[str] | Lesson] = {}
    """In place of the lines that ask for speech, where there is no microphone."""
    brief: dict[str, str | list[str]] = {}
    """The shorter wordings of an ordinary turn with the box."""

    def for_touch(self) -> "Lines":
        return msgspec.structs.replace(self, lines=self.lines | self.by_touch)

    def wordings(self, key: str, *, is_brief: bool = False) -> list[str]:
        entry = self.brief.get(key, self.lines[key]) if is_brief else self.lines[key]
        if isinstance(entry, Lesson):
            return entry.then
        return [entry] if isinstance(entry, str) else entry

    def lesson(self, key: str) -> str | None:
        entry = self.lines[key]
        return entry.first if isinstance(entry, Lesson) else None

    def fill(self, wording: str, values: dict[str, object], numbers: Numbers) -> str:
        """`{n}` is a value, `{N}` capitalises it, `{n:form}` inflects it, `{n:a/b}` picks by it."""
        text = ""
        for literal, key, form, _ in Formatter().parse(wording):
            given = values[key.lower()] if key else ""
            if isinstance(given, tuple) and self._ends_in_an_article(literal):
                given = self._each_with_its_article(given, form or "", numbers)
            value = self._value(given, form or "", numbers)
            if key and key[0].isupper():
                value = value[:1].upper() + value[1:]
            text += self._with_article(literal, value) + value
        return text

    def _ends_in_an_article(self, literal: str) -> bool:
        return self.articles is not None and literal.lower().endswith(f"{self.articles.mark} ")

    def _each_with_its_article(
        self, items: tuple[object, ...], form: str, numbers: Numbers
    ) -> tuple[str, ...]:
        """The first has the wording's own."""
        assert self.articles
        words = [self._value(item, form, numbers) for item in items]
        mark = f"{self.articles.mark} "
        return (*words[:1], *(self._with_article(mark, it) + it for it in words[1:]))

    def _with_article(self, literal: str, following: str) -> str:
        if not self.articles:
            return literal
        vowel = following[:1].lower() in self.articles.vowels
        article = self.articles.before_vowel if vowel else self.articles.before_consonant
        mark = self.articles.mark
        return literal.replace(mark, article).replace(mark.capitalize(), article.capitalize())

    def _value(self, value: object, form: str, numbers: Numbers) -> str:
        if "/" in form:
            singular, plural = form.split("/")
            amount = len(value) if isinstance(value, tuple) else value
            return singular if amount == 1 else plural
        match value:
            case int():
                return numbers.spell(value, "plain" if form in ("", COMMAS_ONLY) else form)
            case Line(key, inner):
                return self.fill(self.wordings(key)[0], inner, numbers)
            case tuple() if form == COMMAS_ONLY:
                return ", ".join(self._value(item, "", numbers) for item in value)
            case tuple():
                *others, last = (self._value(item, form, numbers) for item in value)
                return f"{', '.join(others)} {self.conjunction} {last}" if others else last
            case _:
                return str(value)
