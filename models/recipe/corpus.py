"""Reads the recordings and sorts them into groups, each with its share of the training time."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from tqdm import tqdm

from assistant import language

from .features import HOP, Floats
from .sounds import labels

NUMBER_WORDS = {
    "oh",
    *(w for n in range(100) for w in language.load("en").numbers.spell(n).split()),
}


@dataclass(frozen=True)
class Clip:
    samples: Floats
    words: list[tuple[str, list[int]]]
    """Each word with its sounds."""

    @property
    def labels(self) -> list[int]:
        return [label for _, sounds in self.words for label in sounds]


def rows(table: Path) -> list[dict[str, str]]:
    """The lines of a table of recordings, with each path made absolute."""
    with table.open(encoding="utf-8-sig", newline="") as file:
        found = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [row | {"path": str(table.parent / row["path"])} for row in found]


def group_of(row: dict[str, str]) -> str:
    source = row["speaker"].split("-")[0]
    words = row["text"].split()
    numbers = sum(word in NUMBER_WORDS for word in words) > 0.6 * len(words)
    if row["kind"] == "noise":
        return "noise"
    if row["kind"] == "synthetic":
        return f"{'neural' if source in ('kokoro', 'piper') else 'plain'}-{row['language']}"
    if source == "speechocean":
        return "child-digits" if numbers else "children" if int(row["age"]) < 13 else "learners"
    if source in ("an4", "callie"):
        return "adult-numbers" if numbers else "adult-words"
    return source if source in ("librispeech", "commands") else "family"


def trimmed(samples: Floats) -> Floats:
    """Without the silence at each end, at a fixed loudness."""
    power = (samples[: len(samples) // HOP * HOP].reshape(-1, HOP) ** 2).mean(1)
    threshold = max(power.max() / 3000, min(np.percentile(power, 10) * 6, power.max() / 100))
    loud = np.flatnonzero(power >= threshold)
    kept = samples[max(0, loud[0] - 10) * HOP : (loud[-1] + 12) * HOP]
    return np.asarray(kept * (0.05 / np.sqrt(power[loud].mean() + 1e-12)), np.float32)


def load(tables: list[Path]) -> dict[str, list[Clip]]:
    groups = defaultdict(list)
    for row in tqdm([row for table in tables for row in rows(table)], "reading", mininterval=5):
        samples = soundfile.read(row["path"], dtype="float32")[0]
        if row["kind"] == "noise":
            groups["noise"].append(Clip(samples, []))
        else:
            # A spelled "a" is the letter, which sounds like "eh".
            text = re.sub(r"\ba\b", "eh", row["text"]) if row["kind"] == "spelled" else row["text"]
            words = [(word, labels(word, row["language"])) for word in text.split()]
            groups[group_of(row)].append(Clip(trimmed(samples), words))
    return groups
