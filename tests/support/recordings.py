"""Real people's recordings, from the folder that TORTOISE_SPEECH names."""

import csv
import os
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from assistant.language import load

RATE = 16000
HOP = RATE // 100
COUNTING_CUTS = Path(__file__).with_name("counting_cuts.tsv")


def folder():
    given = os.environ.get("TORTOISE_SPEECH")
    return Path(given) if given and (Path(given) / "dev.tsv").is_file() else None


@cache
def rows(kind, language=None, part="."):
    if not (folder() and (folder() / part / "dev.tsv").is_file()):
        return []
    with (folder() / part / "dev.tsv").open(encoding="utf-8-sig") as file:
        table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        found = [r for r in table if r["kind"] == kind and language in (None, r["language"])]
    return [row | {"path": Path(part, row["path"]).as_posix()} for row in found]


def everywhere(kind, language=None):
    """With those of the other folders, `more` and `numbers`."""
    return [row for part in (".", "more", "numbers") for row in rows(kind, language, part)]


def sound(row):
    return _read(row["path"])


@cache
def _read(path):
    return soundfile.read(folder() / path, dtype="float32")[0]


def value(row):
    """The number that the clip ends in."""
    numbers, text = load(row["language"]).numbers, f" {row['text']}"
    return max(n for n in range(100) if any(text.endswith(f" {it}") for it in numbers.spellings(n)))


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def trimmed(samples, decibels=30):
    """Without the quiet at each end, so that pauses and delays can be set exactly."""
    power = (samples[: len(samples) // 160 * 160].reshape(-1, 160) ** 2).mean(1)
    loud = np.flatnonzero(power > power.max() / 10 ** (decibels / 10))
    return samples[loud[0] * 160 : (loud[-1] + 1) * 160]


@cache
def counters(language, rows=rows):
    """For each speaker who has every number from 1 to 20, those numbers' sounds."""
    speakers = {}
    for row in rows("number", language) + rows("number-spliced", language):
        speakers.setdefault(row["speaker"], {})[value(row)] = row
    return {
        speaker: {number: trimmed(sound(row)) for number, row in said.items()}
        for speaker, said in speakers.items()
        if set(range(1, 21)) <= set(said)
    }


@cache
def players(language):
    """Every counter, each number equally loud. English 21 to 25 are joined from two recordings."""
    voices = {}
    for speaker, said in counters(language, everywhere).items():
        level = {number: sound * np.float32(0.05 / sound.std()) for number, sound in said.items()}
        twenties = range(1, 6) if language == "en" else ()
        voices[speaker] = {20 + n: np.concatenate([level[20], level[n]]) for n in twenties} | level
    return voices


class Take(dict):
    """Real counting from one to twenty in one breath. Like a player, it gives each number."""

    def __init__(self, samples, cuts):
        self._samples, self._cuts = samples * np.float32(0.05 / trimmed(samples).std()), cuts
        super().__init__({n: self.counted(n, first=n) for n in range(1, len(cuts))})

    def counted(self, total, first=1):
        piece = self._samples[self._cuts[first - 1] * HOP : self._cuts[total] * HOP]
        from_an_end = np.minimum(np.arange(len(piece)), np.arange(len(piece))[::-1])
        return trimmed(piece * np.minimum(from_an_end / HOP, 1).astype(np.float32))


@cache
def takes():
    """Each with its speaker."""
    lines = (line.split("\t") for line in COUNTING_CUTS.read_text().splitlines())
    cuts = {path: [*map(int, hops)] for path, *hops in lines}
    found = rows("counting", "en", "counting")
    return [(row["speaker"], Take(sound(row), cuts[row["path"]])) for row in found]


def joined(voice, numbers, pause=0.3):
    return np.concatenate([part for n in numbers for part in (voice[n], silence(pause))])


def noise(length, rng):
    """Washing-up half the time, else one of the other noises. It has unit power."""
    noises = sorted(rows("noise"), key=lambda row: -float(row["seconds"]))
    while True:
        source = sound(noises[0] if rng.random() < 0.5 else noises[rng.integers(len(noises))])
        part = np.resize(np.roll(source, -rng.integers(len(source))), length)
        if part.std() > source.std() / 4:
            return part / part.std()


def with_noise(samples, decibels, rng):
    mixed = samples + noise(len(samples), rng) * samples.std() * 10 ** (-decibels / 20)
    return (mixed / max(1, np.abs(mixed).max())).astype(np.float32)
