"""Reads the recordings and sorts them into groups, each with its share of the training time."""

import csv
import pickle
import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

import numpy as np
import soundfile
from tqdm import tqdm

from assistant import language

from .features import HOP, Floats
from .sounds import labels

Row = dict[str, str]

NUMBER_WORDS = {"oh"} | {
    word
    for code in language.available()
    for number in range(100)
    for spelling in language.load(code).numbers.spellings(number)
    for word in spelling.split()
}
DIGIT_WORDS = {"oh", *map(language.load("en").numbers.spell, range(10))}

COUNTING = "counting"
"""The folder, the kind and the group of real counting in one breath."""

# The confidence is fitted on speakers whom the network has never heard: these, and one in so many
# of the crowds in the second table.
HELD_OUT_SOURCES = ("asterisk", "kenney")
CROWDS = ("commonvoice", "commands")
HELD_OUT_ONE_IN = 8


@dataclass(frozen=True)
class Clip:
    samples: Floats
    words: list[tuple[str, list[int]]]
    """Each word with its sounds."""

    @property
    def labels(self) -> list[int]:
        return [label for _, sounds in self.words for label in sounds]


Groups = dict[str, list[Clip]]


def rows(table: Path) -> list[Row]:
    """The lines of a table of recordings, with each path made absolute."""
    with table.open(encoding="utf-8-sig", newline="") as file:
        found = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [row | {"path": str(table.parent / row["path"])} for row in found]


def divided(speech: Path) -> tuple[list[Row], list[Row]]:
    """The training recordings of `speech`: those for the network, and those for the confidence."""
    first = rows(speech / "train.tsv") + rows(speech / COUNTING / "train.tsv")
    second = rows(speech / "more" / "train.tsv")
    known = {row["speaker"] for row in first}

    def is_held_out(row: Row) -> bool:
        speaker = row["speaker"]
        is_drawn = zlib.crc32(speaker.encode()) % HELD_OUT_ONE_IN == 0 and speaker not in known
        return speaker.startswith(HELD_OUT_SOURCES) or (speaker.startswith(CROWDS) and is_drawn)

    return first + list(filterfalse(is_held_out, second)), list(filter(is_held_out, second))


def group_of(row: Row) -> str:
    source = row["speaker"].split("-")[0]
    words = row["text"].split()
    numbers = sum(word in NUMBER_WORDS for word in words) > 0.6 * len(words)
    if row["kind"] in ("noise", COUNTING):
        return row["kind"]
    if row["kind"] == "synthetic":
        voice = "neural" if source in ("kokoro", "piper") else "plain"
        return f"{voice}-{row['language']}-{'numbers' if numbers else 'phrases'}"
    if source == "speechocean":
        return "child-digits" if numbers else "children" if int(row["age"]) < 13 else "learners"
    if source in ("an4", "callie", "robotutor"):
        if numbers:
            return "adult-numbers" if set(words) <= DIGIT_WORDS else "teens"
        return "adult-words"
    if source in ("antura", "commonvoice") and row["language"] == "hu":
        return "hungarian-numbers" if numbers else "hungarian" if words[1:] else "hungarian-words"
    if source == "commonvoice":
        return "abroad"
    return source if source in ("librispeech", "commands") else "family"


def trimmed(samples: Floats) -> Floats:
    """Without the silence at each end, at a fixed loudness."""
    power = (samples[: len(samples) // HOP * HOP].reshape(-1, HOP) ** 2).mean(1)
    threshold = max(power.max() / 3000, min(np.percentile(power, 10) * 6, power.max() / 100))
    loud = np.flatnonzero(power >= threshold)
    kept = samples[max(0, loud[0] - 10) * HOP : (loud[-1] + 12) * HOP]
    return np.asarray(kept * (0.05 / np.sqrt(power[loud].mean() + 1e-12)), np.float32)


def kept(store: Path, make: Callable[[], Groups]) -> Groups:
    """Makes the clips once, because that takes minutes."""
    if not store.exists():
        with store.with_suffix(".new").open("wb") as file:
            pickle.dump(make(), file)
        store.with_suffix(".new").replace(store)
    with store.open("rb") as file:
        return dict(pickle.load(file))


def load(recordings: list[Row], work: Path) -> Groups:
    checksum = zlib.crc32(repr(recordings).encode())
    return kept(work / f"clips-{checksum:08x}.pickle", lambda: _read(recordings))


def _read(recordings: list[Row]) -> Groups:
    groups = defaultdict(list)
    for row in tqdm(recordings, "reading", mininterval=5):
        samples = soundfile.read(row["path"], dtype="float32")[0]
        if row["kind"] == "noise":
            groups["noise"].append(Clip(samples, []))
        else:
            # A spelled "a" is the letter, which sounds like "eh".
            text = re.sub(r"\ba\b", "eh", row["text"]) if row["kind"] == "spelled" else row["text"]
            words = [(word, labels(word, row["language"])) for word in text.split()]
            groups[group_of(row)].append(Clip(trimmed(samples), words))
    return groups
