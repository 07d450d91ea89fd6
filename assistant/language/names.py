"""Which of the players a sentence is about."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product

from . import Language
from .parser import parser_for
from .phrases import NameGrammar
from .words import Word, split


def named_in(text: str, names: Sequence[str], language: Language) -> list[str]:
    """In the order in which they were said.

    A name counts as whole words, with the language's endings. "Ben's mum" is not Ben, and neither
    is the Ben of "Anna, not Ben" or of "Ben, no, Anna". A name that is also an everyday word, as
    Will is, counts only where it is written as a name.
    """
    words, phrases = split(text), language.phrases
    lexicon = parser_for(language).lexicon
    spelt = {
        name: [word.text for word in split(name)]
        for name in names
        if name.lower() not in lexicon.no_names or name.capitalize() in text
    }
    asserted: list[str] = []
    denied: list[str] = []
    at = 0
    while at < len(words):
        fits = {
            name: (len(parts), closeness)
            for name, parts in spelt.items()
            if (closeness := _closeness(parts, words[at : at + len(parts)], phrases.names_grammar))
        }
        best = max(fits.values(), default=(1, 0))
        found, end = [name for name, fit in fits.items() if fit == best], at + best[0]
        if found and not lexicon.is_an_owner(words, end - 1):
            before = words[at - 1].text if at else ""
            if before in phrases.negations and not words[at].after_pause:
                denied += found
            else:
                asserted = found if before in phrases.retractions else [*asserted, *found]
        at = end
    return list(dict.fromkeys(asserted or denied))


def _closeness(name: list[str], words: Sequence[Word], grammar: NameGrammar) -> int:
    """0 for another word. Bent's own name is closer to "Bent" than Ben's is with an ending."""
    if not name or len(name) != len(words):
        return 0
    *first_names, last = name
    said = " ".join(word.text for word in words)
    whole = " ".join(name)
    inflected = [" ".join([*first_names, form]) for form in _inflected(last, grammar)]
    tests = (
        _unaccented(said) in map(_unaccented, inflected),
        _unaccented(said) == _unaccented(whole),
        said == whole,
    )
    return max((rank for rank, holds in enumerate(tests, start=1) if holds), default=0)


def _inflected(name: str, grammar: NameGrammar) -> Iterator[str]:
    changed = (
        name.removesuffix(old) + new for old, new in grammar.stems.items() if name.endswith(old)
    )
    yield from map("".join, product([name, *changed], grammar.endings))
    # The last sound may be written with two letters, of which only the first is doubled.
    doubled = (name[:-size] + name[-size] + name[-size:] for size in (1, 2) if len(name) >= size)
    yield from map("".join, product(doubled, grammar.doubling_endings))


def _unaccented(text: str) -> str:
    return "".join(it for it in unicodedata.normalize("NFD", text) if not unicodedata.combining(it))
