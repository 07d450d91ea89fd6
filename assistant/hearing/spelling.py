"""Mends a transcript's sound-alikes with the game's words that Vosk heard in the same sound."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from ..language.words import Lexicon, Word, bare, split

LEAST_LIKENESS = 0.6


def in_the_games_words(transcript: str, heard: Iterable[Word], lexicon: Lexicon) -> str:
    """As "hare" for "hair". A lone word and a number stay: there the transcript is a check."""
    written = {word.text for word in split(transcript)}
    if len(written) < 2:
        return transcript
    missing = [it.text for it in heard if it.text not in written and it.text in lexicon.known]
    missing = [it for it in missing if lexicon.tokens([Word(it)])[0].number is None]

    def mended(found: re.Match[str]) -> str:
        word = found[0].lower()
        alike = [it for it in missing if bare(it)[:1] == bare(word)[:1]]
        closest = get_close_matches(word, alike, 1, LEAST_LIKENESS)
        return closest[0] if closest and word not in lexicon.known else found[0]

    return re.sub(r"[^\W\d][\w']*", mended, transcript)
