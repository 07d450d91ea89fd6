"""The name that a speaker gives: the Ben of "my name is Ben", or the shark of "I'm a shark"."""

import re
import unicodedata
from functools import cache

from ..game.records import LONGEST_NAME
from ..messages.intents import Act
from . import Language
from .parser import parser_for
from .phrases import NAME

_WORD = r"[^\W\d_]+(?:['-][^\W\d_]+)*"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD})?)"


@cache
def _patterns(language: Language) -> list[re.Pattern[str]]:
    """The longest come first. The last is a name by itself."""
    frames = sorted(language.phrases.introductions, key=len, reverse=True)
    parts = ([_NAME if word == NAME else re.escape(word) for word in it] for it in frames)
    found = [r"(?<![\w'])" + ",? ".join(it) + r"(?![\w'])" for it in parts]
    return [re.compile(it, re.IGNORECASE) for it in (*found, rf"^{_NAME}\W*$")]


@cache
def _everyday_words(language: Language) -> frozenset[str]:
    """Vosk knows no other words than the game's, so it can give no name by mistake."""
    phrases = language.phrases
    animals = {it.words[0] for it in phrases.of(Act.ANIMAL) if len(it.words) == 1}
    may_be_names = animals | phrases.decoys | set(phrases.names_grammar.grown_ups)
    return frozenset(parser_for(language).lexicon.known - may_be_names)


def _is_a_name(word: str, text: str, language: Language) -> bool:
    """A word of the game is one only where it is written as a name, as Will may be."""
    racers = {it for cues in language.phrases.claims.animals.values() for it in cues.words}
    is_written_so = word.istitle() and len(word) > 1 and not text.startswith(word)
    is_everyday = word.lower() in _everyday_words(language)
    return word.lower() not in racers and (is_written_so or not is_everyday)


def _base_form(name: str, language: Language) -> str:
    forms = language.phrases.names_grammar.base_forms
    ending = max((it for it in forms if name[1:].endswith(it)), key=len, default="")
    return name.removesuffix(ending) + forms.get(ending, "")


def given_name(text: str, language: Language) -> str:
    """It has one or two words, with capitals. It is empty if the text holds none."""
    text = " ".join(unicodedata.normalize("NFC", text).replace("\u2019", "'").split())
    for found in filter(None, (it.search(text) for it in _patterns(language))):
        words = found["name"].split()
        follows_its_frame = found.start("name") > found.start()
        if follows_its_frame and not _is_a_name(words[0], text, language):
            continue
        kept = (it for it in words if _is_a_name(it, text, language))
        name = " ".join(it[0].upper() + it[1:] for it in kept)
        if language.phrases.names_grammar.inflecting & set(found[0].lower().split()):
            name = _base_form(name, language)
        if 1 < len(name) <= LONGEST_NAME:
            return name
    return ""
