"""Synthetic speakers whom the network was not trained on, for fitting the confidence.

Few real people say the teens in the recordings, and only one says Hungarian numbers.
"""

import csv
import zlib
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from tqdm import tqdm

from assistant.language import Language, load
from assistant.messages.intents import Act
from assistant.resources import GRAMMARS

from . import voices
from .features import RATE, Floats
from .synthesis import nonsense

HIGHEST_COUNT = 25
PHRASES_EACH = 14
NEAR_MISSES_EACH = 5
NUMBERS_IN_TALK_EACH = 3
SAYINGS_EACH = {"en": 16, "hu": 8}
SAYINGS = GRAMMARS.parent / "tests" / "benchmarks" / "sayings"
PLAINEST = (Act.UNDO, Act.REPEAT, Act.HELP, Act.PAUSE, Act.CONTINUE, Act.WHY)
"""A family says these far more often than other phrases."""
# Engine, language and voice. Kokoro's are blends that no training clip has.
SPEAKERS = (
    *(("espeak", code, voice) for code in ("en", "hu") for voice in ("Gene", "anika", "steph")),
    ("festival", "en", "ked_diphone"),
    ("festival", "hu", "hy_fi_mv_diphone"),
    *(("kokoro", code, str(blend)) for blend in range(2) for code in ("en", "hu")),
)
ENGINES = tuple({engine for engine, _, _ in SPEAKERS})


def _sayings(code: str) -> list[str]:
    """A family's own wording during a lift, and its talk. No figure is taken from this list."""
    with (SAYINGS / f"first-{code}.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [it["saying"] for it in rows if it["situation"] in ("count", "after", "talk")]


def _script(language: Language, rng: Generator) -> list[tuple[str, str]]:
    """The kind of each clip, and its words."""
    phrases, groups = language.phrases, language.phrases.examples()
    script = [("number", language.numbers.spell(n + 1)) for n in range(HIGHEST_COUNT)]
    script += [("word", phrases.of(act)[0].words[0]) for act in (Act.YES, Act.NO)]
    for index in rng.integers(len(groups), size=PHRASES_EACH):
        script.append(("phrase", str(rng.choice(groups[index]))))
    for act in (Act.LIFTED, Act.LIFTED, Act.LIFTED, Act.CORRECT, Act.WAKE):
        phrase = phrases.of(act)[int(rng.integers(len(phrases.of(act))))]
        script.append(("phrase", phrases.example(phrase, int(rng.integers(8, HIGHEST_COUNT)))))
    for _ in range(NUMBERS_IN_TALK_EACH):
        before = rng.choice(phrases.loose_words, 2)
        after = sorted(phrases.other_matters)[int(rng.integers(len(phrases.other_matters)))]
        number = language.numbers.spell(int(rng.integers(1, HIGHEST_COUNT)))
        script.append(("talk", " ".join([*before, number, *after])))
    script += [("talk", nonsense(language, rng)) for _ in range(NEAR_MISSES_EACH)]
    plainest = (min((it.words for it in phrases.of(act)), key=len) for act in PLAINEST)
    script += [("phrase", " ".join(words)) for words in plainest]
    sayings = rng.choice(_sayings(language.code), SAYINGS_EACH[language.code], replace=False)
    return script + [("saying", str(text).rstrip(".")) for text in sayings]


def _say(text: str, speaker: tuple[str, str, str], kokoro: voices.Kokoro) -> Floats:
    engine, code, voice = speaker
    if engine == "espeak":
        return voices.espeak_as(text, f"{'en-us' if code == 'en' else code}+{voice}", speed=150)
    if engine == "festival":
        return voices.festival_as(text, voice)
    # The same draws give the same blend for every clip.
    return kokoro(f"{text}.", code, np.random.default_rng(zlib.crc32(f"{code}{voice}".encode())))


def synthesise(work: Path) -> list[Path]:
    """Makes the clips that are still missing, and returns each speaker's table."""
    folder = work / "strangers"
    folder.mkdir(parents=True, exist_ok=True)
    kokoro, tables = voices.Kokoro(work), []
    for speaker in tqdm(SPEAKERS, "strangers", mininterval=20):
        name, code = "-".join(speaker), speaker[1]
        tables.append(table := folder / f"{name}.tsv")
        lines = ["path\tkind\tlanguage\tspeaker\ttext"]
        script = _script(load(code), np.random.default_rng(zlib.crc32(name.encode())))
        for kind, text in script:
            if not (clip := folder / f"{name}-{zlib.crc32(text.encode()):08x}.flac").exists():
                samples = _say(text, speaker, kokoro)
                soundfile.write(clip, samples / abs(samples).max() / 2, RATE)
            lines.append(f"{clip.name}\t{kind}\t{code}\t{name}\t{text}")
        table.write_text("\n".join(lines) + "\n", "utf-8")
    return tables
