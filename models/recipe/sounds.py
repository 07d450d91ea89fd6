"""The sounds that the network tells apart, and each word spelled in them.

All real training speech is English. A sound that only synthetic voices had said would never
fire for a person, so other languages are spelled with their nearest English sounds.
"""

import re
from functools import cache
from itertools import groupby

from piper.phonemize_espeak import EspeakPhonemizer

SOUNDS = "aæɑɔʌəɚɜɛeɪioʊupbtdkɡfvθðszʃʒhmnŋlɹɾwj"
BLANK = 0
OUTPUTS = len(SOUNDS) + 1

ESPEAK_VOICE = {"en": "en-us"}
NEAREST = str.maketrans(
    {"ɐ": "ə", "ᵻ": "ɪ", "ʔ": "t", "x": "k", "ɬ": "l", "r": "ɾ", "ø": "ɜ", "y": "u", "ɒ": "ɑ"}
    | {"ɟ": "dj", "c": "tj", "ɲ": "nj", "ç": "h", "ʎ": "j", "g": "ɡ"}
)

# What the network may hear in place of a sound of a language that it knows only second hand.
ACCENT = {
    "ɑ": "ɔʌ",
    "a": "ɑæ",
    "e": "iɪ",
    "ɛ": "æe",
    "i": "ɪ",
    "o": "ɔʊ",
    "u": "ʊo",
    "ɜ": "ʊəʌuɛ",
    "ɾ": "ɹ",
    "j": "ʒiʃ",
    "z": "s",
}
ACCENT_SEQUENCES = (
    ("dj", "j"),
    ("dj", "tj"),
    ("nj", "j"),
    ("ts", "s"),
    ("edj", "eɪdj"),  # A vowel glides into a palatal stop.
    ("edj", "eɪt"),
)


@cache
def _espeak() -> EspeakPhonemizer:
    return EspeakPhonemizer()


def ipa(text: str, language: str) -> str:
    """What eSpeak NG makes of the text, with stress marks and punctuation."""
    sentences = _espeak().phonemize(ESPEAK_VOICE.get(language, language), text)
    return " ".join("".join(sentence) for sentence in sentences)


@cache
def spell(word: str, language: str) -> str:
    """The word as letters of SOUNDS. A long or doubled sound counts once."""
    if (word, language) == ("a", "en"):  # Alone, eSpeak NG reads it as the letter.
        return "ə"
    plain = re.sub(r"\(.*?\)", "", ipa(word, language)).replace("n̩", "ən")
    plain = re.sub(r"(.)\1", r"\1", plain).translate(NEAREST)
    return "".join(sound for sound, _ in groupby(s for s in plain if s in SOUNDS))


def labels(word: str, language: str) -> list[int]:
    return [SOUNDS.index(sound) + 1 for sound in spell(word, language)]
