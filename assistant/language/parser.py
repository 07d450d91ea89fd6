"""Words to intents."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ..game.board import HOPS
from ..messages import Act, Intent, Topic
from . import Language
from .counting import HeardNumber, align
from .numbers import HIGHEST
from .phrases import SLOT, UNKNOWN, Phrase, Words
from .topics import ACTS

LONGEST_UTTERANCE = 2000
_CARD_FOR_HOPS = {hops: card for card, hops in HOPS.items()}


@dataclass(frozen=True)
class Word:
    text: str
    start: float | None = None
    end: float | None = None


@dataclass(frozen=True)
class Reading:
    intent: Intent
    doubt: float = 0
    """How many words must have been misheard for this reading to be right."""


_Token = HeardNumber | str


def split(text: str) -> list[Word]:
    """Typed text as words. "-3" and "2.5" stay whole, so they are not taken for 3 and 5."""
    text = unicodedata.normalize("NFC", text).lower().replace("\u2019", "'")
    text = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)
    return [Word(word) for word in re.findall(r"[-\u2212]?\d+(?:[.,/]\d+)?\w*|\w[\w']*", text)]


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
        readings = self._counted([t for t in self._tokens(words) if t not in self._phrases.fillers])
        if not readings and topic is Topic.ANYTHING:
            heard = [token for token in self._tokens(words) if isinstance(token, HeardNumber)]
            return [Reading(Intent(Act.NUMBER, number.value)) for number in heard[-1:]]
        return readings

    def numbers(self, words: Sequence[Word]) -> list[int]:
        return [token.value for token in self._tokens(words) if isinstance(token, HeardNumber)]

    def ends_in_wait(self, words: Sequence[Word]) -> bool:
        texts = tuple(word.text for word in words)
        return any(texts[-len(wait) :] == wait for wait in self._waits)

    def ends_a_count(self, words: Sequence[Word]) -> bool:
        """Whether the last word is "done" or "cards", or a number said for the second time."""
        *_, before, last = ("", "", *self._tokens(words))
        if isinstance(before, HeardNumber) and isinstance(last, HeardNumber):
            return before.value == last.value and not self.may_go_on(last.value)
        return last in self._last_words and not self.ends_in_wait(words)

    def may_go_on(self, number: int) -> bool:
        """Whether it is the first half of other numbers, as "twenty" is of "twenty one"."""
        return number >= 20 and number % 10 == 0

    def _tokens(self, words: Sequence[Word]) -> list[_Token]:
        tokens: list[_Token] = []
        index = 0
        while index < len(words):
            word, pair = words[index], tuple(w.text for w in words[index : index + 2])
            spelling = pair if pair in self._values else pair[:1]
            value = self._values.get(spelling)
            if value is None and word.text.isdecimal() and len(word.text) < 7:
                value = int(word.text)
            tokens.append(word.text if value is None else HeardNumber(value, word.start))
            index += len(spelling)
        return tokens

    def _look_up(
        self, words: Sequence[Word], table: dict[Words, Phrase], cards: bool
    ) -> Intent | None:
        tokens = self._tokens(words)
        values = [token.value for token in tokens if isinstance(token, HeardNumber)]
        literal = tuple(word.text for word in words)
        shape = tuple(token if isinstance(token, str) else SLOT for token in tokens)
        for key in (literal, shape, self._without_fillers(literal), self._without_fillers(shape)):
            if (phrase := table.get(key)) is None:
                continue
            number = values[-1] if SLOT in key else None
            if phrase.act is Act.NUMBER and number in _CARD_FOR_HOPS and cards:
                return Intent(Act.CARD, name=_CARD_FOR_HOPS[number])
            return Intent(phrase.act, number, phrase.name)
        return None

    def _counted(self, tokens: list[_Token]) -> list[Reading]:
        """Reads counting aloud, with what children say while they count."""
        heard = [token for token in tokens if isinstance(token, HeardNumber)]
        strays = [t for t in tokens if isinstance(t, str) and t not in self._count_talk]
        if len(heard) < 2 or len(strays) > (len(heard) - 1) // 2:
            return []
        if strays and heard[-1].start is None and UNKNOWN not in strays:
            return []  # Typed text is never misheard.
        found = align(heard, self._numbers)
        *_, before, last = (i for i, token in enumerate(tokens) if isinstance(token, HeardNumber))
        said = tuple(tokens[before + 1 : last])
        if said in self._declarations or set(said) & self._phrases.retractions:
            is_run = align(heard[:-1], self._numbers)[0].cost <= len(heard) / 3
            return [Reading(Intent(Act.LIFTED, heard[-1].value))] if is_run else []
        if found[0].matches < 2 and heard[0].value == heard[-1].value:
            return [Reading(Intent(Act.NUMBER, heard[0].value), found[0].cost)]
        if found[0].matches < 2 or found[0].cost > 0.4 + len(heard) / 3:
            return []
        return [
            Reading(
                Intent(Act.NUMBER, it.total, "", it.first, it.skipped), it.cost + len(strays) / 2
            )
            for it in found[:3]
        ]


@cache
def parser_for(language: Language) -> Parser:
    return Parser(language)
