"""Has the synthetic voices say the game's words, and lists the clips in a table."""

import re
import zlib
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from tqdm import tqdm

from assistant.game.board import RACE_CARDS
from assistant.language import Language, load
from assistant.messages.intents import Act

from . import voices
from .features import RATE

Plan = tuple[tuple[str, str, str, int], ...]

# Voice, language, what it says, how many clips.
PLAN: Plan = (
    ("kokoro", "en", "numbers", 50),
    ("kokoro", "hu", "numbers", 70),
    ("espeak", "hu", "numbers", 300),
    ("espeak", "en", "numbers", 100),
    ("flite", "en", "numbers", 300),
    ("festival", "hu", "numbers", 400),
    ("piper", "en", "numbers", 250),
    ("piper", "hu", "numbers", 120),
    ("kokoro", "en", "counting", 10),
    ("kokoro", "hu", "counting", 40),
    ("piper", "en", "counting", 60),
    ("piper", "hu", "counting", 80),
    ("flite", "en", "counting", 80),
    ("festival", "hu", "counting", 120),
    ("espeak", "hu", "counting", 100),
    ("espeak", "hu", "phrases", 500),
    ("flite", "en", "phrases", 300),
    ("festival", "hu", "phrases", 300),
    ("piper", "en", "phrases", 200),
    ("piper", "hu", "phrases", 100),
    ("kokoro", "hu", "phrases", 30),
    ("kokoro", "en", "phrases", 40),
    ("espeak", "hu", "nonsense", 200),
    ("festival", "hu", "nonsense", 120),
    ("piper", "en", "nonsense", 60),
    ("espeak", "en", "wake", 40),
    ("espeak", "hu", "wake", 30),
    ("flite", "en", "wake", 30),
    ("festival", "hu", "wake", 30),
    ("piper", "en", "wake", 30),
    ("kokoro", "en", "wake", 10),
)
USUAL_COUNTS = (8, 25)
NUMBERS_IN_A_BREATH = (4, 8)
SING_SONG_SHARE = 0.4
SEED = 2
"""Change it before tuning a model, so that the clips are new to it."""


def nonsense(language: Language, rng: Generator) -> str:
    """The start of one word and the end of another, one of them a small number.

    Without such near misses the network learns the game's words whole, and hears them everywhere.
    """
    words = {word for phrase in language.phrases.all for word in phrase.words}
    others = sorted(word for word in words if word.isalpha() and len(word) < 8)
    pair = [language.numbers.spell(int(rng.integers(13))), str(rng.choice(others))]
    first, second = (re.split("(?=[aeiouáéíóöőúüű])", str(word)) for word in rng.permutation(pair))
    if rng.random() < 0.5 and first[1:] and second[1:]:  # Keep the first word's vowel as well.
        return first[0] + first[1][0] + "".join(second[1:])[1:]
    return first[0] + ("".join(second[1:]) or "a")


def _counting(language: Language, rng: Generator) -> str:
    """A piece of a count: in one breath, or sing-song, with the tune rising and falling in turn."""
    length = int(rng.integers(*NUMBERS_IN_A_BREATH))
    first = int(rng.integers(1, USUAL_COUNTS[1]))
    numbers = range(first, min(first + length, RACE_CARDS + 1))
    if rng.random() < SING_SONG_SHARE:
        return " ".join(language.numbers.spell(n) + "?!"[n % 2] for n in numbers[:-1])
    return " ".join(map(language.numbers.spell, numbers)) + str(rng.choice(list(".,!")))


def _text(language: Language, what: str, rng: Generator) -> str:
    """A few numbers or phrases with pauses between them: about four seconds."""
    if what == "counting":
        return _counting(language, rng)
    if what == "phrases":
        phrases = language.phrases
        short_answers = [phrases.example(it, 1) for it in phrases.of(Act.YES, Act.NO)]
        groups = [*phrases.examples(), *[phrases.loose_words, short_answers] * 8]
        said = [str(rng.choice(groups[index])) for index in rng.integers(len(groups), size=3)]
    elif what == "wake":  # Beside it, another word before the name, which must not wake.
        wakes = language.phrases.of(Act.WAKE)
        wake = wakes[int(rng.integers(len(wakes)))].words
        other = rng.choice(language.phrases.loose_words)
        said = [" ".join(wake), f"{other} {wake[-1]}"]
    elif what == "nonsense":
        said = [nonsense(language, rng) for _ in range(4)]
    else:
        lowest, highest = USUAL_COUNTS if rng.random() < 0.55 else (0, RACE_CARDS)
        if language.code != "en" and rng.random() < 0.3:  # English has real digits in plenty.
            lowest, highest = 0, 10
        numbers = rng.integers(lowest, highest + 1, 4)
        if rng.random() < 0.15:
            numbers = numbers[0] + np.arange(4)
        forms = [*["plain"] * 10, *language.numbers.heard]
        said = [language.numbers.spell(int(n), str(rng.choice(forms))) for n in numbers]
    return " ".join(part + str(rng.choice(list("..,,!?"))) for part in said)


def synthesise(work: Path, plan: Plan = PLAN) -> list[Path]:
    """Makes the clips that are still missing, and returns the tables."""
    folder = work / "synthetic"
    folder.mkdir(parents=True, exist_ok=True)
    tables = []
    for engine, code, what, count in plan:
        voice: voices.Voice = voices.Kokoro(work) if engine == "kokoro" else getattr(voices, engine)
        name = f"{engine}-{code}-{what}"
        tables.append(table := folder / f"{name}.tsv")
        if not table.exists():
            table.write_text("path\tkind\tlanguage\tspeaker\ttext\n", "utf-8")
        done = len(table.read_text("utf-8").splitlines()) - 1
        for index in tqdm(range(done, count), name, count, initial=done, mininterval=20):
            rng = np.random.default_rng([SEED, zlib.crc32(name.encode()), index])
            text = _text(load(code), what, rng)
            samples = voice(text, code, rng)
            soundfile.write(folder / f"{name}-{index}.flac", samples / abs(samples).max() / 2, RATE)
            said = re.sub(r"[.,!?]", "", text)
            with table.open("a", encoding="utf-8") as file:
                file.write(f"{name}-{index}.flac\tsynthetic\t{code}\t{engine}\t{said}\n")
    return tables
