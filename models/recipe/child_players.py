"""Makes an adult's recording child-like, for the confidence and the benchmarks. It is a simulation.

The network's training varies its clips by other means, so it has not learnt these artefacts.
"""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.random import Generator

from assistant.audio import SAMPLE_RATE, Samples

RAISED_CENTS = (400, 700)
MOST_DRAWN_OUT = 2.5
MOST_SING_SONG_CENTS = 250
MOST_SOFTENED_DECIBELS = 10

HOP = SAMPLE_RATE // 100
OVERSAMPLING = 4


def _vowelness(sound: Samples) -> np.ndarray:
    """From 0 to 1, for each hop: a vowel is loud at low frequencies."""
    hops = np.pad(sound, (0, -len(sound) % HOP)).reshape(-1, HOP)
    low = np.abs(np.fft.rfft(hops * np.hanning(HOP)))[:, 1:15].sum(1)
    return np.asarray(np.convolve(np.minimum(2 * low / low.max(), 1), np.ones(3) / 3, "same"))


def _stretched(sound: Samples, times: float) -> Samples:
    """At the same pitch, mostly in the vowels, by overlapping the pieces that fit best."""
    share = _vowelness(sound) + 0.3
    reached = np.append(0, np.cumsum(1 + (times - 1) * share / share.mean()))
    sources = np.interp(np.arange(reached[-1]), reached, np.arange(len(reached)) * HOP).astype(int)
    padded, window = np.pad(sound, (2 * HOP, 5 * HOP)), np.hanning(2 * HOP + 1)[:-1]
    result, last = np.zeros((len(sources) + 1) * HOP, np.float32), 0
    for index, source in enumerate(sources):
        near, follower = padded[source : source + 4 * HOP], padded[last + HOP : last + 3 * HOP]
        energy = np.convolve(near**2, np.ones(2 * HOP), "valid") + 1e-9
        last = source + int((np.correlate(near, follower) / np.sqrt(energy)).argmax())
        result[index * HOP : (index + 2) * HOP] += padded[last : last + 2 * HOP] * window
    return result


@dataclass(frozen=True)
class Child:
    cents: float
    drawn_out: float
    sing_song_cents: float
    softened_decibels: float

    @classmethod
    def drawn(cls, rng: Generator) -> "Child":
        return cls(
            cents=rng.uniform(*RAISED_CENTS),
            drawn_out=MOST_DRAWN_OUT ** rng.random(),
            sing_song_cents=rng.uniform(0, MOST_SING_SONG_CENTS),
            softened_decibels=rng.uniform(0, MOST_SOFTENED_DECIBELS),
        )

    def says(self, sound: Samples, rng: Generator) -> Samples:
        """As loud as it was. No two words are drawn out alike."""
        gains = 10 ** (-self.softened_decibels * (1 - _vowelness(sound)) / 20)
        soft = sound * np.interp(np.arange(len(sound)) / HOP - 0.5, np.arange(len(gains)), gains)
        times = float(np.clip(self.drawn_out * rng.lognormal(0, 0.2), 1, MOST_DRAWN_OUT))
        long = _stretched(soft.astype(np.float32), times * 2 ** (self.cents / 1200))
        # Played faster, it is higher. The speed rises and falls with the tune.
        seconds = np.arange(len(long)) / SAMPLE_RATE
        tune = np.sin(2 * np.pi * (seconds * rng.uniform(0.7, 1.6) + rng.random()))
        places = np.cumsum(2 ** ((self.cents + self.sing_song_cents * tune) / 1200))
        places = np.interp(np.arange(len(long) * 2) / 2, np.arange(len(long)), places)
        fine = soxr.resample(long, 1, OVERSAMPLING)
        sung = np.interp(places[places < len(long)] * OVERSAMPLING, np.arange(len(fine)), fine)
        result = soxr.resample(sung, 2, 1)
        return np.asarray(result * sound.std() / result.std(), np.float32)
