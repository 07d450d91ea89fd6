"""Words to intents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TypeVar

from ..game.board import HOPS
from ..messages import Act, Intent, Topic
from . import Language
from .counting import HeardNumber, align
from .numbers import HIGHEST
from .phrases import SLOT, Phrase, Words
from .topics import ACTS

LONGEST_UTTERANCE = 2000
LONGEST_NUMBER_SECONDS = 1.0
WITHIN_A_WORD_SECONDS = 0.2
SHORTEST_PICKED_RUN = 4
# A run that ends in "no" was taken back, or its last number was misheard.
TAKEN_BACK = 0.6
_CARD_FOR_HOPS = {hops: card for card, hops in HOPS.items()}


@dataclass(frozen=True)
class Word:
    text: str
    start: float | None = None
    end: float | None = None


W = TypeVar("W", bound=Word)


@dataclass(frozen=True)
class Reading:
    intent: Intent
    doubt: float = 0
    """How many words must have been misheard for this reading to be right."""


def split(text: str) -> list[Word]:
    """Typed text as words. "-3" and "2.5" stay whole, so they are not taken for 3 and 5."""
    text = unicodedata.normalize("NFC", text).lower().replace("\u2019", "'")
    text = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)
    return [Word(word) for word in re.findall(r"[-\u2212]?\d+(?:[.,/]\d+)?\w*|\w[\w']*", text)]


def _steadiness(run: list[tuple[int, int]]) -> float:
    """The run's length, where a number after a gap counts for less."""
    return sum(1 if b == a + 1 else 0.3 for (_, a), (_, b) in pairwise(run)) + 1


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


class Parser:
    def __init__(self, language: Language) -> None:
        self._phrases = phrases = language.phrases
        self._numbers = language.numbers
        self._values = {
            tuple(self._numbers.spell(number, form).split()): number
            for form in self._numbers.forms
            for number in range(HIGHEST + 1)
        }
        self._tables = {topic: self._table(acts) for topic, acts in ACTS.items()}
        self._any_phrase = self._table(tuple(Act))
        self._waits = {phrase.words for phrase in phrases.of(Act.WAIT)}
        endings = phrases.of(Act.NUMBER, Act.LIFTED, Act.DONE)
        self._last_words = {phrase.words[-1] for phrase in endings} - {SLOT}
        talk = [*endings, *phrases.of(Act.WAIT, Act.CORRECT)]
        self._count_talk = {word for p in talk for word in p.words} | phrases.retractions
        self._declarations = {p.shape[: p.shape.index(SLOT)] for p in phrases.of(Act.LIFTED)} - {()}

    def _table(self, acts: tuple[Act, ...]) -> dict[Words, Phrase]:
        phrases = self._phrases.of(*acts)[::-1]
        bare = {self._without_fillers(phrase.shape): phrase for phrase in phrases}
        bare.pop((), None)
        return bare | {phrase.shape: phrase for phrase in phrases}

    def _without_fillers(self, shape: Words) -> Words:
        return tuple(word for word in shape if word not in self._phrases.fillers)

    def typed(self, text: str, topic: Topic) -> Intent | None:
        """Accents are optional, and a phrase that is out of turn is still understood."""
        if len(text) > LONGEST_UTTERANCE:
            return None
        known = self._phrases.vocabulary
        accented = {_unaccented(word): word for word in sorted(known - self._phrases.decoys)}
        words = [w if w.text in known else Word(accented.get(w.text, w.text)) for w in split(text)]
        readings = self.read(words, topic)
        return readings[0].intent if readings else self._look_up(words, self._any_phrase, False)

    def read(self, words: Sequence[Word], topic: Topic) -> list[Reading]:
        """What the words may mean, likeliest first."""
        if intent := self._look_up(words, self._tables[topic], Act.CARD in ACTS[topic]):
            return [Reading(intent)]
        if Act.NUMBER not in ACTS[topic]:
            return []
        if topic is Topic.ANYTHING:
            last = [Reading(Intent(Act.NUMBER, number)) for number in self.numbers(words)[-1:]]
            return self._counted(words) or last
        return self._counted(words)

    def numbers(self, words: Sequence[Word]) -> list[int]:
        return [value for _, value in self._valued(words) if value is not None]

    def longest_run(self, words: Sequence[W]) -> list[W]:
        """The words of the longest rising run, picked out of other talk. Empty if it is short."""
        runs: list[list[tuple[int, int]]] = []
        for word, value in self._valued(words):
            if value is not None:
                before = [run for run in runs if 0 < value - run[-1][1] <= 3]
                runs.append([*max(before, key=_steadiness, default=[]), (words.index(word), value)])
        best = max(runs, key=_steadiness, default=[])
        if _steadiness(best) < SHORTEST_PICKED_RUN:
            return []
        sizes = ((at, len(self._numbers.spell(value).split())) for at, value in best)
        return [word for at, size in sizes for word in words[at : at + size]]

    def ends_in_wait(self, words: Sequence[Word]) -> bool:
        texts = tuple(word.text for word in words)
        return any(texts[-len(wait) :] == wait for wait in self._waits)

    def ends_a_count(self, words: Sequence[Word]) -> bool:
        """Whether the last word is "done" or "cards", or a number said for the second time."""
        *_, before, last = (None, None, *(value for _, value in self._valued(words)))
        if last is not None:
            return before == last and not self.may_go_on(last)
        # In "one card, two cards ..." the word ends nothing.
        is_new = words[-1].text[:4] not in (word.text[:4] for word in words[:-1])
        return words[-1].text in self._last_words and is_new and not self.ends_in_wait(words)

    def may_go_on(self, number: int) -> bool:
        """Whether it is the first half of other numbers, as "twenty" is of "twenty one"."""
        return number >= 20 and number % 10 == 0

    def _valued(self, words: Sequence[W]) -> Iterator[tuple[W, int | None]]:
        """Each word with its value. A number of two words comes once, as its first."""
        index = 0
        while index < len(words):
            word, pair = words[index], tuple(w.text for w in words[index : index + 2])
            spelling = pair if pair in self._values else pair[:1]
            is_numeral = word.text.isdecimal() and len(word.text) < 7
            yield word, int(word.text) if is_numeral else self._values.get(spelling)
            index += len(spelling)

    def _look_up(
        self, words: Sequence[Word], table: dict[Words, Phrase], cards: bool
    ) -> Intent | None:
        values = self.numbers(words)
        literal = tuple(word.text for word in words)
        shape = tuple(word.text if value is None else SLOT for word, value in self._valued(words))
        for key in (literal, shape, self._without_fillers(literal), self._without_fillers(shape)):
            if (phrase := table.get(key)) is None:
                continue
            number = values[-1] if SLOT in key else None
            if phrase.act is Act.NUMBER and number in _CARD_FOR_HOPS and cards:
                return Intent(Act.CARD, name=_CARD_FOR_HOPS[number])
            return Intent(phrase.act, number, phrase.name)
        return None

    def _counted(self, words: Sequence[Word]) -> list[Reading]:
        """Reads counting aloud, with what children say while they count."""
        heard: list[HeardNumber] = []
        between: list[str] = []
        lead_in: Words = ()
        doubt, unclear_until = 0.0, -1.0
        for word, value in self._valued(words):
            if value is not None:
                heard.append(HeardNumber(value, word.start))
                lead_in, between, unclear_until = tuple(between), [], -1
            elif word.text in self._phrases.fillers:
                continue
            elif word.text in self._count_talk:
                between.append(word.text)
            elif word.start is None or word.end is None:
                return []  # Typed text is never misheard.
            else:
                if word.start > unclear_until:
                    heard.append(HeardNumber(None, word.start))
                doubt += max(0, word.end - (heard[-1].start or 0) - LONGEST_NUMBER_SECONDS)
                unclear_until = word.end + WITHIN_A_WORD_SECONDS
        values = [number.value for number in heard]
        clear = len(values) - values.count(None)
        if clear < 2 or clear <= values.count(None):  # "I went to school" holds a "one two".
            return []
        if values[-1] and (lead_in in self._declarations or {*lead_in} & self._phrases.retractions):
            is_run = values[:-1] == [values[0]] or align(heard[:-1], self._numbers)[0].is_counting
            return [Reading(Intent(Act.LIFTED, values[-1]), doubt)] if is_run else []
        if between and between[-1] in self._phrases.retractions:
            doubt += TAKEN_BACK
        if len(set(values)) == 1:
            return [Reading(Intent(Act.NUMBER, values[0]), 0.3)]
        found = align(heard, self._numbers)
        if not found[0].is_counting or doubt > found[0].matches / 4:
            return []
        return [
            Reading(Intent(Act.NUMBER, it.total, "", it.first, it.skipped), it.cost + doubt)
            for it in found[:3]
        ]


@cache
def parser_for(language: Language) -> Parser:
    return Parser(language)
