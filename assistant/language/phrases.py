"""The phrase templates, expanded once. Both the parser and Vosk's grammars are made from them."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec
from hassil import parse_sentence
from hassil.sample import sample_expression

from ..game.board import RACE_CARDS
from ..messages import Act
from .numbers import Numbers

UNKNOWN = "[unk]"
ANY_WORD = "[any]"
"""The built-in model's cheaper `[unk]`, against which a near miss such as a rhyme loses."""
SLOT = "#"
ALONE = "="
READ_ONLY = "~"
"""Marks what is understood in typed text and in transcripts, but which Vosk does not listen for."""
NO_NAME = "plain"
UNLISTED = "other"
"""The name for a choice that we do not offer."""

Words = tuple[str, ...]


class NameGrammar(msgspec.Struct, forbid_unknown_fields=True):
    """How a player's name stands in a sentence."""

    endings: list[str] = []
    doubling_endings: list[str] = []
    stems: dict[str, str] = {}
    possessives: list[str] = []
    relatives: list[str] = []
    before_relatives: list[str] = []


class PhrasesFile(msgspec.Struct, forbid_unknown_fields=True):
    """The contents of `phrases.toml`."""

    free_word_order: bool
    fillers: list[str]
    other_matters: list[str]
    negations: list[str]
    retractions: list[str]
    decoys: list[str]
    endings: list[str]
    homophones: dict[str, str]
    say: dict[Act, list[str] | dict[str, list[str]]]
    echo: dict[str, dict[Act, list[str]]] = {}
    names: NameGrammar = msgspec.field(default_factory=NameGrammar)


@dataclass(frozen=True, slots=True)
class Phrase:
    act: Act
    name: str
    template: str
    words: Words
    """A number's place is `#`, or `#form`."""
    question: str = ""
    """The only question that it answers, if it is made of that question's own words."""

    @property
    def alone(self) -> bool:
        """It must be all that was said, fillers aside."""
        return self.template.removeprefix(READ_ONLY).startswith(ALONE)

    @property
    def is_listened_for(self) -> bool:
        return not self.template.startswith(READ_ONLY)

    @property
    def slots(self) -> int:
        return sum(word.startswith(SLOT) for word in self.words)


def _expand(templates: Iterable[str]) -> Iterator[tuple[str, Words]]:
    for template in templates:
        with_slots = re.sub(r"\{n:?(\w*)\}", SLOT + r"\1", template.lstrip(READ_ONLY + ALONE))
        for text in sample_expression(parse_sentence(with_slots).expression):
            yield template, tuple(map(sys.intern, text.split()))


class Phrases:
    def __init__(self, source: PhrasesFile, numbers: Numbers) -> None:
        self.numbers = numbers
        self.free_word_order = source.free_word_order
        self.fillers = frozenset(words for _, words in _expand(source.fillers))
        self.other_matters = frozenset(words for _, words in _expand(source.other_matters))
        self.negations = frozenset(source.negations)
        self.retractions = frozenset(source.retractions)
        self.decoys = frozenset(source.decoys)
        self.endings = source.endings
        self.homophones = source.homophones
        self.names_grammar = source.names
        self.all = [
            Phrase(act, "" if name == NO_NAME else name, template, words)
            for act, entry in source.say.items()
            for name, templates in (entry if isinstance(entry, dict) else {"": entry}).items()
            for template, words in _expand(templates)
        ]
        self.all += [
            Phrase(act, "", template, words, question)
            for question, answers in source.echo.items()
            for act, templates in answers.items()
            for template, words in _expand(templates)
        ]

    def of(self, *acts: Act) -> list[Phrase]:
        return [phrase for act in acts for phrase in self.all if phrase.act is act]

    def names(self, act: Act) -> list[str]:
        return list(dict.fromkeys(it.name for it in self.of(act) if it.name != UNLISTED))

    @property
    def loose_words(self) -> list[str]:
        """What is listened for besides the phrases."""
        several = map(" ".join, self.fillers | self.other_matters)
        return sorted({*several, *self.negations, *self.retractions, *self.decoys})

    def example(self, phrase: Phrase, number: int) -> str:
        """The phrase with `number` in its last slot, and a neighbour in any slot before that."""
        numbers = [number + earlier for earlier in range(phrase.slots)]
        return " ".join(
            self.numbers.spell(numbers.pop(), word[1:] or "plain") if word[0] == SLOT else word
            for word in phrase.words
        )

    def samples(self, act: Act, name: str, number: int) -> list[str]:
        """One saying from each of a meaning's templates, to show to people."""
        listed = [it for it in self.of(act) if it.name == name and not it.question]
        firsts = {phrase.template: phrase for phrase in reversed(listed)}
        return [self.example(phrase, number) for phrase in listed if phrase in firsts.values()]

    def examples(self) -> list[list[str]]:
        """For each meaning, every way to say it."""
        groups: dict[tuple[Act, str], list[str]] = {}
        for index, phrase in enumerate(self.all):
            said = self.example(phrase, index % RACE_CARDS + 1)
            groups.setdefault((phrase.act, phrase.name), []).append(said)
        return list(groups.values())
