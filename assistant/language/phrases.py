"""The phrase templates, expanded once. Both the parser and Vosk's grammars are made from them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import msgspec
from hassil import parse_sentence
from hassil.sample import sample_expression

from ..game.board import RACE_CARDS
from ..messages import Act, Topic
from .numbers import HIGHEST, Numbers
from .topics import ACTS, COMMON, INVITED, NUMBER_TOPICS

UNKNOWN = "[unk]"
SLOT = "#"

Words = tuple[str, ...]


class PhrasesFile(msgspec.Struct, forbid_unknown_fields=True):
    """The contents of `phrases.toml`."""

    fillers: list[str]
    retractions: list[str]
    decoys: list[str]
    homophones: dict[str, str]
    say: dict[Act, list[str] | dict[str, list[str]]]


@dataclass(frozen=True)
class Phrase:
    act: Act
    name: str
    template: str
    words: Words
    """A number's place is `#`, or `#form`."""

    @property
    def shape(self) -> Words:
        return tuple(SLOT if word.startswith(SLOT) else word for word in self.words)


def _expand(template: str) -> list[Words]:
    with_slots = re.sub(r"\{n:?(\w*)\}", SLOT + r"\1", template)
    expression = parse_sentence(with_slots).expression
    return [tuple(text.split()) for text in sample_expression(expression)]


class Phrases:
    def __init__(self, source: PhrasesFile, numbers: Numbers) -> None:
        self.numbers = numbers
        self.fillers = frozenset(source.fillers)
        self.retractions = frozenset(source.retractions)
        self.decoys = frozenset(source.decoys)
        self.homophones = source.homophones
        self.all = [
            Phrase(act, name, template, words)
            for act, entry in source.say.items()
            for name, templates in (entry if isinstance(entry, dict) else {"": entry}).items()
            for template in templates
            for words in _expand(template)
        ]

    def of(self, *acts: Act) -> list[Phrase]:
        return [phrase for act in acts for phrase in self.all if phrase.act is act]

    def example(self, phrase: Phrase, number: int) -> str:
        """The phrase with `number` in its last slot, and a neighbour in any slot before that."""
        numbers = [number + earlier for earlier in range(phrase.shape.count(SLOT))]
        return " ".join(
            self.numbers.spell(numbers.pop(), word[1:] or "plain") if word[0] == SLOT else word
            for word in phrase.words
        )

    def examples(self) -> list[list[str]]:
        """For each meaning, every way to say it. The fillers and the decoys come last."""
        groups: dict[tuple[Act, str], list[str]] = {}
        for index, phrase in enumerate(self.all):
            said = self.example(phrase, index % RACE_CARDS + 1)
            groups.setdefault((phrase.act, phrase.name), []).append(said)
        return [*groups.values(), sorted(self.fillers), sorted(self.decoys)]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        sentences = {sentence for topic in Topic for sentence in self.grammar(topic)}
        return frozenset(word for sentence in sentences for word in sentence.split()) - {UNKNOWN}

    def grammar(self, topic: Topic) -> list[str]:
        """Sentences for Vosk, which counts their word pairs: a repeated sentence is likelier.

        Every count is exactly as likely as every other, so that none is pulled to its neighbour.
        """
        spell = self.numbers.spell
        if topic is Topic.ANYTHING:
            words = {word for n in range(HIGHEST + 1) for word in spell(n).split()}
            return sorted(words)
        phrases = self.of(*ACTS[topic])
        sentences = [UNKNOWN] * 100 + sorted(self.fillers | self.decoys | self.retractions)
        seen: set[tuple[str, str]] = set()
        for phrase in sorted(phrases, key=lambda it: len(it.words)):
            # A phrase with no new pair would only make short words such as "I" too likely.
            spoken = [word for word in phrase.shape if word != SLOT]
            if spoken and phrase.shape[0] == SLOT:  # "Cards" never opens a sentence.
                spoken.insert(0, UNKNOWN)
            pairs = set(pairwise(["", *spoken, ""]))
            weight = int(not pairs <= seen) * (3 if len(phrase.words) == 1 else 1)
            if phrase.act in INVITED.get(topic, ()):
                weight *= 10
            elif phrase.act in COMMON and len(phrase.words) <= 2:
                weight *= 4
            sentences += [" ".join(spoken)] * weight
            seen |= pairs
        if any(SLOT in phrase.shape for phrase in phrases):
            weight = 12 if topic in NUMBER_TOPICS else 2
            for n in range(RACE_CARDS + 1):
                sentences += [spell(n)] * weight + self.numbers.spellings(n) * (weight // 6)
            sentences += [" ".join(spell(n) for n in range(1, RACE_CARDS + 2))] * weight
            forms = {word[1:] or "plain" for p in phrases for word in p.words if word[0] == SLOT}
            for form in sorted(forms):
                spellings = (spell(n, form).split() for n in range(HIGHEST + 1))
                sentences += sorted({word for spelling in spellings for word in spelling})
        return [sentence for sentence in sentences if sentence]
