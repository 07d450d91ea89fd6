"""Invented rooms and kitchen sounds, because 17 minutes of recorded noise are soon learnt."""

import numpy as np
import scipy.fft
import soxr
from numpy.random import Generator

from assistant.game.board import Animal
from assistant.messages.outputs import Cue
from assistant.speaking import VOICE_RATE, cues

from .features import RATE, Floats


def tone_curve(rng: Generator, points: int, decibels: float) -> Floats:
    """A smooth random frequency response."""
    knots = rng.normal(0, decibels, 7)
    where = np.sqrt(np.linspace(0, 1, points))
    return np.asarray(10 ** (np.interp(where, np.linspace(0, 1, 7), knots) / 20), np.float32)


def coloured(rng: Generator, samples: Floats, decibels: float) -> Floats:
    size = scipy.fft.next_fast_len(len(samples), real=True)
    spectrum = scipy.fft.rfft(samples, size)
    spectrum *= tone_curve(rng, len(spectrum), decibels)
    return np.asarray(scipy.fft.irfft(spectrum, size)[: len(samples)], np.float32)


def room(rng: Generator) -> Floats:
    """An impulse response: the direct sound, a few early echoes and a decaying tail."""
    decay = rng.uniform(0.15, 0.7)
    time = np.arange(int(decay * RATE * 0.7)) / RATE
    tail = coloured(rng, rng.standard_normal(len(time), np.float32), 3) * np.minimum(time * 60, 1)
    tail[rng.integers(30, 500, 8)] += rng.normal(0, 7, 8)
    tail *= 10 ** (-3 * time / decay)
    tail *= 10 ** (rng.uniform(-14, 5) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return np.asarray(tail / np.linalg.norm(tail), np.float32)


def chimes(rng: Generator, length: int) -> Floats:
    """The referee's own tunes and footsteps, which reach its microphone in every turn."""
    sounds = [*map(cues.tune, Cue), *map(cues.footstep, [*Animal] * 4)]
    played = np.concatenate([sounds[index] for index in rng.integers(len(sounds), size=20)])
    return np.resize(soxr.resample(played, VOICE_RATE, RATE * rng.uniform(0.9, 1.1)), length)


def clatter(rng: Generator, length: int) -> Floats:
    """Plates, cutlery and knocks, over running water."""
    swell = np.interp(np.arange(length), np.linspace(0, length, 60), rng.lognormal(0, 0.6, 60))
    out = coloured(rng, rng.standard_normal(length, np.float32), 7) * swell
    out *= 10 ** rng.uniform(-2, -0.6) / out.std()
    time = np.arange(RATE // 2, dtype=np.float32) / RATE
    for _ in range(int(length / RATE * rng.uniform(1, 6))):
        pitches = np.exp(rng.uniform(np.log(rng.choice([100, 900])), np.log(7500), (5, 1)))
        fading = np.exp(-time * rng.uniform(12, 120, (5, 1)))
        hit = (np.sin(2 * np.pi * pitches * time) * fading * rng.random((5, 1))).sum(0)
        hit += rng.standard_normal(len(time)) * np.exp(-time * rng.uniform(30, 400)) * rng.random()
        start = rng.integers(length - len(time))
        out[start : start + len(time)] += hit * rng.lognormal(-0.7, 0.8)
    return np.asarray(out, np.float32)
