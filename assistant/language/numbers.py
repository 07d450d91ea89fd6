"""Numbers from 0 to 99 as words, in each grammatical form that a language needs."""

import msgspec

HIGHEST = 99


class Form(msgspec.Struct, forbid_unknown_fields=True):
    small: list[str]
    round: list[str]


class Numbers(msgspec.Struct, forbid_unknown_fields=True):
    """The contents of `numbers.toml`."""

    tens: list[str]
    heard: list[str]
    confusable: list[tuple[int, int]]
    forms: dict[str, Form]

    def spell(self, number: int, form: str = "plain") -> str:
        words = self.forms[form]
        if number < len(words.small):
            return words.small[number]
        if number > HIGHEST:
            return str(number)
        tens, units = divmod(number, 10)
        return self.tens[tens - 1] + words.small[units] if units else words.round[tens - 2]

    def spellings(self, number: int) -> list[str]:
        """Every way in which a player may say the number."""
        return list(dict.fromkeys(self.spell(number, form) for form in self.heard))

    def are_confusable(self, one: int, other: int) -> bool:
        return (one, other) in self.confusable or (other, one) in self.confusable
