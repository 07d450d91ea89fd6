"""One answer's sound in, Vosk's alternatives out, with the loudness of each word."""

import json
import math
from dataclasses import dataclass
from statistics import median

import numpy as np
from numpy.typing import NDArray

from ..language.parser import Word
from ..messages import SAMPLE_RATE, Topic
from .model import Model

Samples = NDArray[np.float32]

BLOCK = SAMPLE_RATE // 50
BLOCK_SECONDS = BLOCK / SAMPLE_RATE
# A lattice grows faster than its sound, so a long answer is settled in stretches.
STRETCH_SECONDS = 12
LONGEST_STRETCH_SECONDS = 25
MOST_WORDS = 150


@dataclass(frozen=True)
class TimedWord(Word):
    start: float = 0
    end: float = 0
    decibels: float = 0


@dataclass(frozen=True)
class Alternative:
    score: float
    """A log likelihood, comparable only within one answer."""
    words: list[TimedWord]


def decibels(samples: Samples) -> float:
    centred = samples - samples.sum() / len(samples)  # Several times as quick as `var`.
    return 10 * math.log10(centred @ centred / len(samples) + 1e-10)


class Decoder:
    def __init__(self, model: Model, topic: Topic, start: float = 0) -> None:
        self._recogniser = model.recogniser(topic)
        self._start = start
        self._blocks_at_once = 3 if model.is_live else 15
        self._settled: list[TimedWord] = []
        self._levels: list[float] = []
        self._unsent: list[Samples] = []
        self._partial: list[str] = []
        self._unchanged = 0.0

    @property
    def words(self) -> list[str]:
        """The best guess so far."""
        return [word.text for word in self._settled] + self._partial

    def feed(self, block: Samples, level: float) -> None:
        """Takes BLOCK samples and their level."""
        self._levels.append(level)
        self._unsent.append(block)
        if len(self._unsent) < self._blocks_at_once:
            return
        self._send()
        partial = json.loads(self._recogniser.PartialResult())["partial"].split()
        passed = self._blocks_at_once * BLOCK_SECONDS
        self._unchanged = self._unchanged + passed if partial == self._partial else 0
        self._partial = partial
        seconds = len(self._levels) * BLOCK_SECONDS
        if seconds > LONGEST_STRETCH_SECONDS or (seconds > STRETCH_SECONDS and self._in_a_pause()):
            self._settled = self.finish()[0].words[-MOST_WORDS:]
            self._start += seconds
            self._levels, self._partial = [], []

    def _in_a_pause(self) -> bool:
        return self._unchanged > 0.5 and max(self._levels[-12:]) < median(self._levels) + 3

    def _send(self) -> None:
        samples = np.clip(np.concatenate(self._unsent) * 32768, -32768, 32767)
        self._recogniser.AcceptWaveform(samples.astype("<i2").tobytes())
        self._unsent = []

    def finish(self) -> list[Alternative]:
        if self._unsent:
            self._send()
        found = json.loads(self._recogniser.FinalResult()).get("alternatives", [])
        origin = self._recogniser.seconds
        self._recogniser.seconds += len(self._levels) * BLOCK_SECONDS
        alternatives = [
            Alternative(
                it["confidence"],
                self._settled + [self._timed(word, origin) for word in it.get("result", [])],
            )
            for it in found
        ]
        return alternatives or [Alternative(0, self._settled)]

    def _timed(self, word: dict[str, float], origin: float) -> TimedWord:
        start, end = word["start"] - origin, word["end"] - origin
        first, last = round(start / BLOCK_SECONDS), round(end / BLOCK_SECONDS)
        levels = sorted(self._levels[max(0, first - 4) : last + 4]) or [-100.0]
        peak = levels[-min(3, len(levels))]
        return TimedWord(str(word["word"]), self._start + start, self._start + end, peak)
