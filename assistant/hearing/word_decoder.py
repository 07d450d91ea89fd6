"""Sound into Vosk, and its alternatives out, on the listener's clock."""

import json
from dataclasses import dataclass

import numpy as np

from ..audio import BLOCK, SAMPLE_RATE, Samples
from ..language.words import Word
from .model import Recogniser

BLOCKS_AT_ONCE = 3


@dataclass(frozen=True)
class Alternative:
    score: float
    """A log likelihood, comparable only within one segment of sound."""
    words: list[Word]


class WordDecoder:
    def __init__(self, recogniser: Recogniser, start: float) -> None:
        recogniser.FinalResult()  # In case its last decoder was left open.
        self._recogniser = recogniser
        self._shift = start - recogniser.seconds
        self._unsent: list[Samples] = []
        self.partial: tuple[str, ...] = ()
        """The best guess since the last cut."""

    def feed(self, *blocks: Samples) -> bool:
        """Returns whether the words have come to a gap, where they can be cut."""
        self._unsent += blocks
        if len(self._unsent) < BLOCKS_AT_ONCE:
            return False
        at_a_gap = self._send()
        self.partial = tuple(json.loads(self._recogniser.PartialResult())["partial"].split())
        return at_a_gap

    def _send(self) -> bool:
        samples = np.clip(np.concatenate(self._unsent) * 32768, -32768, 32767)
        self._unsent = []
        self._recogniser.seconds += len(samples) / SAMPLE_RATE
        return bool(self._recogniser.AcceptWaveform(samples.astype("<i2").tobytes()))

    def cut(self) -> list[Alternative]:
        """The words so far. The network goes on unbroken, and so remembers how loud they were."""
        return self._alternatives(self._recogniser.Result())

    def finish(self, *blocks: Samples) -> list[Alternative]:
        """The last words. Just after a cut Vosk would not finish, so it always gets some sound."""
        self._unsent = [*self._unsent, *blocks] or [np.zeros(BLOCK, np.float32)]
        self._send()
        return self._alternatives(self._recogniser.FinalResult())

    def _alternatives(self, result: str) -> list[Alternative]:
        self.partial, shift = (), self._shift
        found = [
            Alternative(
                it["confidence"],
                [
                    Word(w["word"], w["start"] + shift, w["end"] + shift)
                    for w in it.get("result", [])
                ],
            )
            for it in json.loads(result).get("alternatives", [])
        ]
        return found or [Alternative(0, [])]
