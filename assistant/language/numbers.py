"""Numbers from 0 to 99 as words, in each grammatical form that a language needs."""

import msgspec

HIGHEST = 99
HIGHEST_ONE_WORD = 20
"""A higher number has two parts, which may be heard apart."""


class Form(msgspec.Struct, forbid_unknown_fields=True):
    small: list[str]
    round: list[str]
    units: list[str] = []
    """0 to 9 inside a larger number, where they differ from the words alone."""
    highest_heard: int = HIGHEST
    as_bare_digits: bool = True
    """Whether "3" may stand for this form, with no ending written after it."""


class Numbers(msgspec.Struct, forbid_unknown_fields=True):
    """The contents of `numbers.toml`."""

    tens: list[str]
    heard: list[str]
    forms: dict[str, Form]
    also: dict[str, int] = {}
    closing: list[str] = []
    """The words with which a child ends counting aloud."""

    def spell(self, number: int, form: str = "plain") -> str:
        words = self.forms[form]
        if number < len(words.small):
            return words.small[number]
        if number > HIGHEST:
            return str(number)
        tens, units = divmod(number, 10)
        if not units:
            return words.round[tens - 2]
        return self.tens[tens - 1].format((words.units or words.small)[units])

    def spellings(self, number: int) -> list[str]:
        """Every way in which a player may say the number as a count."""
        others = [word for word, value in self.also.items() if value == number]
        return list(dict.fromkeys([*(self.spell(number, form) for form in self.heard), *others]))
