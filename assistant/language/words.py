"""Text as words, and words as tokens: a number is one token, however many words it has."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from ..messages.intents import Act
from .numbers import HIGHEST
from .phrases import NAME, SLOT, UNKNOWN, Phrases, Words

SHORTEST_STEM = 3
SHORTEST_PART = 6
LONGEST_WORD = 30
LONGEST_NUMERAL = 6
MOST_WORDS_BEFORE_A_RELATIVE = 2
"""As in "Ben's little baby sister"."""
# "-3", "2.5" and "7:30" stay whole, so they are not taken for 3, 5 and 30.
_WORD_OR_STOP = re.compile(r"[-\u2212]?\d+(?:[.,/:]\d+)?\w*|\w[\w']*|[,.;:!?\u2013\u2014\u2026]")
_LIST_OF_NUMERALS = re.compile(r"\d+(?:[,-]\d+){2,}")
_NUMERAL_WITH_ENDING = re.compile(r"\b(\d\d?)\.?-([^\W\d]+)")
_DRAWN_OUT = re.compile(r"(.)\1(\1|$)")


@dataclass(frozen=True)
class Word:
    text: str
    start: float = 0
    end: float = 0
    after_pause: bool = False
    """It opens a clause: after a comma or the like, or after a breath."""


@dataclass(frozen=True)
class Token:
    text: str
    words: range
    clause: int
    number: int | None = None
    forms: frozenset[str] = frozenset()
    """The number's grammatical forms. The empty name stands for those in which counts are said."""
    is_an_article: bool = False
    """Hungarian "egy" where it is "a", and no number."""
    is_an_owner: bool = False
    """The "Ben's" of "Ben's mum"."""
    may_be_a_name: bool = False

    def fits(self, wanted: str) -> bool:
        if wanted.startswith(SLOT):
            return wanted[1:] in self.forms
        return self.may_be_a_name if wanted == NAME else wanted == self.text

    @property
    def count(self) -> int | None:
        return self.number if self.fits(SLOT) else None


def split(text: str) -> list[Word]:
    text = unicodedata.normalize("NFC", text).lower().replace("\u2019", "'")
    text = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)
    text = _LIST_OF_NUMERALS.sub(lambda found: re.sub("[,-]", ", ", found[0]), text)
    words, after_pause = [], False
    for found in _WORD_OR_STOP.findall(text):
        is_stop = len(found) == 1 and not found.isalnum()
        if not is_stop:
            words.append(Word(found, after_pause=after_pause))
        after_pause = is_stop
    return words


def bare(word: str) -> str:
    """Without accents."""
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode().replace("'", "")


def _squeezed(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


class Lexicon:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases, numbers = phrases, phrases.numbers
        forms: dict[tuple[Words, int], set[str]] = defaultdict(set)
        for number in range(HIGHEST + 1):
            for form in numbers.forms:
                forms[tuple(numbers.spell(number, form).split()), number].add(form)
            for spelling in numbers.spellings(number):
                forms[tuple(spelling.split()), number].add("")
        shared = {names: names for names in map(frozenset, forms.values())}
        self._numbers = {words: (n, shared[frozenset(of)]) for (words, n), of in forms.items()}
        as_digits = (name for name, form in numbers.forms.items() if form.as_bare_digits)
        self._forms_of_digits = frozenset(["", *as_digits])
        self._longest = max(map(len, self._numbers))
        self._endings = ["", *sorted(phrases.endings, key=len)]
        number_words = {word for words in self._numbers for word in words}
        listed = phrases.words
        self.known = listed | number_words
        self.no_names = self.known - {it.words[0] for it in phrases.of(Act.ANIMAL)}
        """The listed words that no player is likely to be called."""
        self._bare = {bare(word): word for word in sorted(self.known - phrases.decoys)}
        self._squeezed = {_squeezed(word): word for word in sorted(self.known - phrases.decoys)}
        self._whole_numbers = {bare(words[0]) for words in self._numbers if len(words) == 1}
        self._relatives = set(map(bare, phrases.names_grammar.relatives))
        self._after_a_count = {UNKNOWN, *phrases.second_thoughts.words} | {
            word for it in phrases.all for slot, word in pairwise(it.words) if slot == SLOT
        }
        # No ending makes a number, or somebody's relative, out of another word.
        stemmed = listed - number_words - phrases.decoys - set(phrases.names_grammar.relatives)
        plain = sorted(stemmed | phrases.people.one, key=lambda it: (-len(it), it))
        self._by_stem = {stem: word for word in plain for stem in self._stems(word)}

    def _stems(self, word: str) -> Iterator[str]:
        for ending in self._endings:
            if word.endswith(ending) and len(word) - len(ending) >= SHORTEST_STEM:
                yield word.removesuffix(ending)

    def words(self, text: str) -> list[Word]:
        """Typed text or a transcript, in the listed words that it stands for."""
        words: list[Word] = []
        for word in split(_NUMERAL_WITH_ENDING.sub(self._spelled_out, text.lower())):
            if words and self._is_one_number(words[-1], word):
                words[-1] = replace(words[-1], text=words[-1].text + word.text)
            else:
                words.append(word)
        return [
            word if self.is_an_owner(words, at) else self.respelled(word)
            for at, word in enumerate(words)
        ]

    def _spelled_out(self, numeral: re.Match[str]) -> str:
        """Hungarian "14-et" is the form of fourteen that ends so."""
        numbers = self._phrases.numbers
        forms = (numbers.spell(int(numeral[1]), form) for form in numbers.forms)
        return min((it for it in forms if it.endswith(numeral[2])), key=len, default=numeral[0])

    def _is_one_number(self, first: Word, second: Word) -> bool:
        """ "Tizen négy" is fourteen, but "hat van" has two words of its own, and is not sixty."""
        are_words = first.text in self.known and second.text in self.known
        is_a_number = bare(first.text + second.text) in self._whole_numbers
        return is_a_number and not are_words and (first.text + second.text).isalpha()

    def is_an_owner(self, words: Sequence[Word], at: int) -> bool:
        """Whether this word is the "Ben's" of "Ben's mum". The "it's" of "it's mum" is not."""
        grammar, owner = self._phrases.names_grammar, words[at].text
        if not any(
            owner.endswith(it) and not (it and owner in self.known) for it in grammar.possessives
        ):
            return False
        for word in words[at + 1 : at + MOST_WORDS_BEFORE_A_RELATIVE + 2]:
            if not word.after_pause and bare(word.text) in self._relatives:
                return True
            if word.after_pause or word.text not in grammar.before_relatives:
                break
        return False

    def respelled(self, word: Word) -> Word:
        """The listed word that a typed one stands for: unaccented, drawn out or inflected."""
        if word.text in self.known or not word.text[0].isalpha():
            return word
        text = word.text[:LONGEST_WORD]
        sizes = range(len(text), SHORTEST_PART - 1, -1)
        parts = (text[at : at + size] for size in sizes for at in range(len(text) - size + 1))
        # A part of a number, as the "kettes" of "tizenkettesem", would stand for another number.
        is_a_number = any(bare(text[:size]) in self._whole_numbers for size in sizes)
        stems = self._stems(text) if len(text) > SHORTEST_STEM else ()  # "Tim" is not "times".
        related = map(self._by_stem.get, chain(stems, () if is_a_number else parts))
        drawn_out = self._squeezed.get(_squeezed(word.text)) if _DRAWN_OUT.search(text) else None
        found = chain([self._bare.get(bare(word.text)), drawn_out], related)
        return replace(word, text=next(filter(None, found), word.text))

    def in_context(self, words: Sequence[Word]) -> list[Token]:
        """The tokens, with what their neighbours make of them."""
        tokens = self.tokens(words)
        for at, (token, following) in enumerate(pairwise(tokens)):
            if self._is_an_article(token, following):
                tokens[at] = Token(token.text, token.words, token.clause, is_an_article=True)
            elif self.is_an_owner(words, token.words[-1]):
                tokens[at] = replace(token, is_an_owner=True)
        return tokens

    def _is_an_article(self, token: Token, following: Token) -> bool:
        return (
            token.text in self._phrases.articles
            and token.clause == following.clause
            and following.count is None
            and following.text not in self._after_a_count
        )

    def tokens(self, words: Sequence[Word]) -> list[Token]:
        tokens: list[Token] = []
        at = clause = 0
        while at < len(words):
            clause += words[at].after_pause
            tokens.append(token := self._token(words, at, clause))
            at = token.words.stop
        return tokens

    def _token(self, words: Sequence[Word], at: int, clause: int) -> Token:
        texts = tuple(word.text for word in words[at : at + self._longest])
        if texts[0].isdecimal() and len(texts[0]) <= LONGEST_NUMERAL:
            number = int(texts[0])
            spelled = self._phrases.numbers.spell(number)
            return Token(spelled, range(at, at + 1), clause, number, self._forms_of_digits)
        for size in range(len(texts), 0, -1):
            if found := self._numbers.get(texts[:size]):
                return Token(" ".join(texts[:size]), range(at, at + size), clause, *found)
        may_be_a_name = texts[0] not in self.no_names or texts[0] in self._phrases.people.one
        return Token(texts[0], range(at, at + 1), clause, may_be_a_name=may_be_a_name)
