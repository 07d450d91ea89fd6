"""Finds where each word of a recording begins, by a forced alignment with the network."""

from collections.abc import Sequence

import numpy as np

from assistant.hearing.counts.network import BLANK, HOPS_A_FRAME, Network, Weights

from .features import HOP, Floats, log_mel
from .sounds import ENGLISH, OTHER

LAG_HOPS = 6
"""The network names a sound at least this long after it begins."""
SHORTEST_SEARCH_HOPS = 8


def log_chances(scores: Floats) -> Floats:
    """Each sound is rated against its own set, as in training."""
    total = np.logaddexp.reduce
    sounding = total(scores[:, ENGLISH.start :], 1, keepdims=True)
    sets = [scores[:, it] - total(scores[:, it], 1, keepdims=True) for it in (ENGLISH, OTHER)]
    joined = np.concatenate([scores[:, : ENGLISH.start], *(it + sounding for it in sets)], 1)
    return np.asarray(joined - total(scores, 1, keepdims=True))


def _path(scores: Floats, labels: list[int]) -> Floats:
    """For each frame, its place in: blank, first sound, blank, second sound ... blank."""
    states = np.full(2 * len(labels) + 1, BLANK)
    states[1::2] = labels
    no_skip = np.where((states != BLANK) & (states != np.roll(states, 2)), 0, -np.inf)
    best = np.full(len(states) + 2, -np.inf)
    best[2] = 0
    moves = []
    for frame in scores[:, states]:
        ways = np.array([best[2:], best[1:-1], best[:-2] + no_skip])
        moves.append(ways.argmax(0))
        best[2:] = ways.max(0) + frame
    path = [len(states) - 1 - int(best[-2] > best[-1])]
    for move in moves[:0:-1]:
        path.append(path[-1] - move[path[-1]])
    return np.array(path[::-1])


def levels(samples: Floats) -> Floats:
    """Decibels for each hop, with the treble raised so that "s" and "f" are no dip."""
    emphasised = samples - 0.9 * np.roll(samples, 1)
    power = (emphasised[: len(emphasised) // HOP * HOP].reshape(-1, HOP) ** 2).mean(1)
    return np.asarray(10 * np.log10(np.convolve(power, np.ones(7) / 7, "same") + 1e-10))


def cuts(samples: Floats, words: Sequence[list[int]], weights: Weights) -> list[int]:
    """The first hop, the quietest between each two words, and the last. A word is its sounds."""
    [scores] = Network(weights, streams=1).feed([log_mel(samples)], is_last=True)
    path, level = _path(log_chances(scores), [it for word in words for it in word]), levels(samples)
    found = [0]
    for sounds in np.cumsum([len(word) for word in words[:-1]]):
        last, first = HOPS_A_FRAME * np.searchsorted(path, [2 * sounds, 2 * sounds + 1]) - LAG_HOPS
        earliest = max(0, min(last, first - SHORTEST_SEARCH_HOPS))
        found.append(earliest + int(level[earliest : max(first, 1)].argmin()))
    return [*found, len(level) - 1]


def faded(samples: Floats, start: int, end: int) -> Floats:
    """The piece between two hops, without a click at either end."""
    piece, fade = samples[start * HOP : end * HOP].copy(), np.linspace(0, 1, HOP, dtype=np.float32)
    piece[:HOP] *= fade
    piece[-HOP:] *= fade[::-1]
    return piece
