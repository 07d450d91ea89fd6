"""Finds the phrases inside a sentence, and tells what is left over around each."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from .phrases import SLOT, Cues, Phrase, Phrases
from .words import Token

MOST_WORDS_BETWEEN = 2


class Sentence:
    def __init__(self, tokens: list[Token], phrases: Phrases) -> None:
        self.tokens, self._phrases = tokens, phrases
        self.texts = [token.text for token in tokens]
        self.asides = self.find(phrases.fillers)
        self.fillers = {at for aside in self.asides for at in aside}
        self.fillers |= {at for at, token in enumerate(tokens) if token.is_an_article}
        self.other_matters = self.find(phrases.other_matters)
        self.questions = self.find(phrases.questions)
        self.question_tags = self.find(phrases.question_tags)
        self.suppositions = self.find(phrases.suppositions)
        self.second_thoughts = self.find(phrases.second_thoughts)

    def find(self, cues: Cues) -> list[range]:
        tokens = self.tokens
        return [
            range(at, at + len(words))
            for at, token in enumerate(tokens)
            for first in ([token.text] if token.number is None else [token.text, SLOT])
            for words, must_open in cues.by_first_word.get(first, ())
            if at + len(words) <= len(tokens)
            and all(map(Token.fits, tokens[at : at + len(words)], words))
            and not (must_open and at and tokens[at - 1].clause == token.clause)
        ]

    def part(self, start: int, stop: int | None) -> "Sentence":
        return Sentence(self.tokens[start:stop], self._phrases)

    def without(self, places: Container[int]) -> "Sentence":
        return Sentence(
            [it for at, it in enumerate(self.tokens) if at not in places], self._phrases
        )

    def words_of(self, places: Sequence[int]) -> tuple[int, ...]:
        """Which words these tokens are."""
        return tuple(word for at in sorted(places) for word in self.tokens[at].words)


@dataclass(frozen=True)
class Match:
    phrase: Phrase
    sentence: Sentence
    places: tuple[int, ...]
    """Which token each word of the phrase is."""

    @property
    def tokens(self) -> list[Token]:
        return [self.sentence.tokens[at] for at in self.places]

    @property
    def numbers(self) -> list[int]:
        """What fills the phrase's slots."""
        pairs = zip(self.phrase.words, self.tokens, strict=True)
        return [token.number or 0 for word, token in pairs if word.startswith(SLOT)]

    @property
    def span(self) -> range:
        return range(min(self.places), max(self.places) + 1)

    @cached_property
    def clauses(self) -> range:
        tokens = self.sentence.tokens
        return range(tokens[min(self.places)].clause, tokens[max(self.places)].clause + 1)

    @cached_property
    def strays(self) -> list[int]:
        """The tokens that are neither the phrase's, nor the same again, nor fillers."""
        own, tokens = {token.text for token in self.tokens}, self.sentence.tokens
        return [
            at
            for at, it in enumerate(tokens)
            if it.text not in own and at not in self.sentence.fillers
        ]

    @cached_property
    def own_strays(self) -> list[int]:
        """Those in the phrase's own clause."""
        return [at for at in self.strays if self.sentence.tokens[at].clause in self.clauses]

    @property
    def is_a_bare_number(self) -> bool:
        return len(self.places) == 1 and self.tokens[0].number is not None

    @property
    def strays_between(self) -> int:
        return sum(min(self.places) < at < max(self.places) for at in self.strays)

    @property
    def is_in_order(self) -> bool:
        return list(self.places) == sorted(self.places)

    @property
    def splits_an_aside(self) -> bool:
        """The "no" of "oh no" is no answer."""
        return any(
            0 < len(set(aside) & set(self.places)) < len(aside) for aside in self.sentence.asides
        )


class Matcher:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._by_word: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in (it for it in phrases.all if not it.is_read_by_cues):
            spoken = [word for word in phrase.words if not word.startswith(SLOT)]
            self._by_word[max(spoken, key=len, default=SLOT)].append(phrase)

    def matches(self, sentence: Sentence) -> Iterator[Match]:
        for word in dict.fromkeys([*(token.text for token in sentence.tokens), SLOT]):
            for phrase in self._by_word.get(word, ()):
                yield from self._placings(phrase, sentence)

    def _placings(self, phrase: Phrase, sentence: Sentence) -> Iterator[Match]:
        choices = []
        for word in phrase.words:
            # The last few are enough: what a player says last is what they mean.
            fitting = [at for at, token in enumerate(sentence.tokens) if token.fits(word)][-3:]
            if not fitting:
                return
            choices.append(fitting)
        may_be_reordered = (
            self._phrases.free_word_order
            and phrase.slots < 2
            and self._phrases.negations.isdisjoint(phrase.words)
        )
        for places in product(*choices):
            match = Match(phrase, sentence, places)
            if (
                len(set(places)) == len(places)
                and (may_be_reordered or match.is_in_order)
                and match.strays_between <= MOST_WORDS_BETWEEN
                and not (phrase.alone and match.own_strays)
                and not match.splits_an_aside
                and not all(token.is_an_article for token in match.tokens)
            ):
                yield match
