"""The sounds that the network tells apart, and each word spelled in them.

English has one set, and all other languages share a second. The network rates a sound only against
the rest of its set: else it takes a Hungarian's "egy" for "eight", which far more people have said.
A sound that only synthetic voices had said would never fire for a person, so the second set is
Hungarian's, and real speakers of other languages lend it their nearest sounds.
"""

import re
from functools import cache
from itertools import groupby

from piper.phonemize_espeak import EspeakPhonemizer

ENGLISH_SOUNDS = "aæɑɔʌəɚɜɛeɪioʊupbtdkɡfvθðszʃʒhmnŋlɹɾwj"
OTHER_SOUNDS = "aɑɛeiouøypbtdkɡfvszʃʒhmnlrjɲɟc"
# The network's outputs, after the blank.
ENGLISH = slice(1, 1 + len(ENGLISH_SOUNDS))
OTHER = slice(ENGLISH.stop, ENGLISH.stop + len(OTHER_SOUNDS))
OUTPUTS = OTHER.stop
# Vosk gets two more, the best vowel and the best consonant. Unknown words are made of those.
VOWELS = "aæɑɔʌəɚɜɛeɪioʊuøy"
ANY_SOUNDS = {
    OUTPUTS + index: [
        output
        for output, sound in enumerate(ENGLISH_SOUNDS + OTHER_SOUNDS, ENGLISH.start)
        if (sound in VOWELS) == is_a_vowel
    ]
    for index, is_a_vowel in enumerate((True, False))
}

ESPEAK_VOICE = {"en": "en-us", "pt": "pt-br"}
NEAREST = str.maketrans("ɐᵻʔɬɒçʎgœɵʏʉɥʁʀχħβʋɣɕʂʑʐɨɯɫɭɤʝɳɱ", "əɪtlɑxjɡøøyyyxxxhbvɡʃʃʒʒɪʊlləjnm")
# The tap is the "t" in "thirty".
NEAREST_ENGLISH = str.maketrans("røyɲɟcx", "ɾɜundth")
NEAREST_OTHER = str.maketrans("æɔʌəɚɜɪʊθðŋɹɾwx", "ɛoɑøøøiusdnrruh")

# What the network may hear in place of a sound of a language of which it knows few speakers.
ACCENT = {
    "ɑ": "oa",
    "a": "ɑ",
    "e": "i",
    "ɛ": "e",
    "u": "o",
    "ø": "ɛe",
    "y": "u",
    "ɟ": "cjdt",
    "ɲ": "nj",
    "z": "s",
}
ACCENT_SEQUENCES = (("ɟ", "dj"), ("ɟ", "dʒ"), ("ɟ", "tʃ"), ("ɲ", "nj"), ("ts", "s"))


@cache
def _espeak() -> EspeakPhonemizer:
    return EspeakPhonemizer()


def ipa(text: str, language: str) -> str:
    """What eSpeak NG makes of the text, with stress marks and punctuation."""
    sentences = _espeak().phonemize(ESPEAK_VOICE.get(language, language), text)
    return " ".join("".join(sentence) for sentence in sentences)


@cache
def spell(word: str, language: str) -> str:
    """The word in its language's set of sounds. A long or doubled sound counts once."""
    if (word, language) == ("a", "en"):  # Alone, eSpeak NG reads it as the letter.
        return "ə"
    plain = re.sub(r"\(.*?\)", "", ipa(word, language)).replace("n̩", "ən").translate(NEAREST)
    if language == "en":
        sounds = [it for it in plain.translate(NEAREST_ENGLISH) if it in ENGLISH_SOUNDS]
    else:  # Only a long "e" is the vowel of "hét". A short one is that of "egy".
        plain = re.sub("e(?!ː)", "ɛ", plain)
        sounds = [it for it in plain.translate(NEAREST_OTHER) if it in OTHER_SOUNDS]
    return "".join(sound for sound, _ in groupby(sounds))


def output(sound: str, language: str) -> int:
    if language == "en":
        return ENGLISH.start + ENGLISH_SOUNDS.index(sound)
    return OTHER.start + OTHER_SOUNDS.index(sound)


def labels(word: str, language: str) -> list[int]:
    return [output(sound, language) for sound in spell(word, language)]
