"""Translates the English of libraries and the system, which comes with no key to look up."""

import re
from dataclasses import dataclass
from string import Formatter

NESTED = "t"
"""The mark of a blank, as in `{cause!t}`, whose contents are translated in their turn."""

LONGEST_TEXT = 400


@dataclass(frozen=True)
class _Template:
    pattern: re.Pattern[str]
    nested: frozenset[str]
    translation: str
    fixed_length: int


def _compiled(english: str, translation: str) -> _Template:
    parts = list(Formatter().parse(english))
    pattern = "".join(
        re.escape(fixed) + (f"(?P<{blank}>.*?)" if blank else "") for fixed, blank, _, _ in parts
    )
    return _Template(
        pattern=re.compile(pattern, re.DOTALL),
        nested=frozenset(blank for _, blank, _, mark in parts if blank and mark == NESTED),
        translation=translation,
        fixed_length=sum(len(fixed) for fixed, *_ in parts),
    )


class Translator:
    def __init__(self, table: dict[str, str]) -> None:
        templates = (_compiled(english, translation) for english, translation in table.items())
        self._templates = sorted(templates, key=lambda template: -template.fixed_length)

    def __call__(self, english: str) -> str:
        """By the most exact template that fits. What fits none stays as it is."""
        for template in self._templates if len(english) <= LONGEST_TEXT else ():
            if found := template.pattern.fullmatch(english):
                values = {
                    blank: self(value) if blank in template.nested else value
                    for blank, value in found.groupdict().items()
                }
                return template.translation.format(**values)
        return english
