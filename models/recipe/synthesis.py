"""Has the synthetic voices say the game's words, and lists the clips in a table."""

import re
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from tqdm import tqdm

from assistant.language import Language, load
from assistant.messages import Act

from . import voices
from .corpus import rows
from .features import RATE

# Voice, language, what it says, how many clips.
PLAN = (
    ("espeak", "hu", "numbers", 300),
    ("espeak", "en", "numbers", 150),
    ("flite", "en", "numbers", 300),
    ("festival", "hu", "numbers", 300),
    ("piper", "en", "numbers", 250),
    ("piper", "hu", "numbers", 200),
    ("kokoro", "hu", "numbers", 182),
    ("kokoro", "en", "numbers", 182),
    ("espeak", "hu", "phrases", 400),
    ("espeak", "en", "phrases", 150),
    ("flite", "en", "phrases", 200),
    ("festival", "hu", "phrases", 150),
    ("piper", "en", "phrases", 200),
    ("piper", "hu", "phrases", 150),
    ("kokoro", "hu", "phrases", 105),
    ("kokoro", "en", "phrases", 49),
    ("espeak", "hu", "nonsense", 300),
    ("festival", "hu", "nonsense", 250),
    ("piper", "en", "nonsense", 150),
    ("kokoro", "hu", "nonsense", 98),
    ("kokoro", "en", "nonsense", 84),
    ("flite", "en", "words", 200),
    ("piper", "en", "words", 400),
    ("kokoro", "en", "words", 112),
    ("flite", "en", "decoys", 80),
    ("festival", "hu", "decoys", 60),
    ("piper", "en", "decoys", 200),
    ("piper", "hu", "decoys", 60),
    ("kokoro", "en", "decoys", 110),
    ("espeak", "en", "wake", 40),
    ("espeak", "hu", "wake", 30),
    ("flite", "en", "wake", 30),
    ("festival", "hu", "wake", 30),
    ("piper", "en", "wake", 30),
    ("kokoro", "en", "wake", 14),
)


def _nonsense(language: Language, rng: Generator) -> str:
    """The start of one word and the end of another, one of them a small number.

    Without such near misses the network learns the game's words whole, and hears them everywhere.
    """
    others = sorted(
        word for word in language.phrases.vocabulary if word.isalpha() and len(word) < 8
    )
    pair = [language.numbers.spell(int(rng.integers(13))), str(rng.choice(others))]
    first, second = (re.split("(?=[aeiouáéíóöőúüű])", str(word)) for word in rng.permutation(pair))
    if rng.random() < 0.5 and first[1:] and second[1:]:  # Keep the first word's vowel as well.
        return first[0] + first[1][0] + "".join(second[1:])[1:]
    return first[0] + ("".join(second[1:]) or "a")


def _text(language: Language, what: str, words: list[str], rng: Generator) -> str:
    """A few numbers or phrases with pauses between them: about four seconds."""
    if what == "phrases":
        groups = language.phrases.examples()
        said = [str(rng.choice(groups[index])) for index in rng.integers(len(groups), size=2)]
    elif what == "wake":  # Beside it, another word before the name, which must not wake.
        phrases = language.phrases.of(Act.WAKE)
        wake = phrases[int(rng.integers(len(phrases)))].words
        other = rng.choice(sorted(language.phrases.fillers | language.phrases.decoys))
        said = [" ".join(wake), f"{other} {wake[-1]}"]
    elif what == "words":
        said = list(map(str, rng.choice(words, 5)))
    elif what == "decoys":
        said = list(map(str, rng.choice(sorted(language.phrases.decoys), 5)))
    elif what == "nonsense":
        said = [_nonsense(language, rng) for _ in range(4)]
    else:
        numbers = rng.integers(0, 33, 3 if rng.random() < 0.6 else 4)
        if language.code != "en" and rng.random() < 0.5:  # English has real digits in plenty.
            numbers = rng.integers(0, 11, 4)
        elif rng.random() < 0.3:
            numbers = rng.integers(10, 21, 4)
        forms = [*["plain"] * 6, *language.numbers.heard]
        said = [language.numbers.spell(int(n), str(rng.choice(forms))) for n in numbers]
    return " ".join(part + str(rng.choice(list("..,,!?"))) for part in said)


def everyday_words(table: Path) -> list[str]:
    """The short words that the English recordings hold at least three times."""
    said = Counter(w for row in rows(table) if row["language"] == "en" for w in row["text"].split())
    return sorted(w for w, times in said.items() if times >= 3 and w.isalpha() and 2 < len(w) < 7)


def synthesise(
    work: Path, words: list[str], plan: tuple[tuple[str, str, str, int], ...] = PLAN
) -> list[Path]:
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
            rng = np.random.default_rng([zlib.crc32(name.encode()), index])
            text = _text(load(code), what, words, rng)
            samples = voice(text, code, rng)
            soundfile.write(folder / f"{name}-{index}.flac", samples / abs(samples).max() / 2, RATE)
            said = re.sub(r"[.,!?]", "", text)
            with table.open("a", encoding="utf-8") as file:
                file.write(f"{name}-{index}.flac\tsynthetic\t{code}\t{engine}\t{said}\n")
    return tables
