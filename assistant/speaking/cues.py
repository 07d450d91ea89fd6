"""The game's sounds, made from sine waves."""

from functools import cache

import numpy as np

from ..game.board import Animal
from ..messages.outputs import Cue
from . import VOICE_RATE, Sound

# Semitones above the C over middle C, and seconds.
_TUNES: dict[Cue, list[tuple[int, float]]] = {
    Cue.TAKEN: [(12, 0.06), (19, 0.1)],
    Cue.WAKE: [(0, 0.1), (7, 0.1), (12, 0.25)],
    Cue.SUSPENSE: [(-5, 0.14), (-4, 0.14), (-5, 0.12), (-4, 0.12), (-3, 0.1), (-2, 0.3)],
    Cue.VICTORY: [(0, 0.14), (4, 0.14), (7, 0.14), (12, 0.3), (9, 0.14), (11, 0.14), (12, 0.7)],
    Cue.COMFORT: [(7, 0.28), (4, 0.28), (2, 0.28), (4, 0.28), (0, 0.6)],
}


def _tone(start_hertz: float, end_hertz: float, seconds: float, decay: float) -> Sound:
    time = np.arange(int(seconds * VOICE_RATE)) / VOICE_RATE
    phase = 2 * np.pi * np.cumsum(np.geomspace(start_hertz, end_hertz, len(time))) / VOICE_RATE
    shape = np.minimum(time * 300, 1) * np.minimum(time[::-1] * 100, 1) * np.exp(-time * decay)
    wave = np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.15 * np.sin(4 * phase)
    return np.asarray(0.35 * wave * shape, np.float32)


@cache
def tune(cue: Cue) -> Sound:
    pitches = [(523.25 * 2 ** (semitones / 12), seconds) for semitones, seconds in _TUNES[cue]]
    return np.concatenate([_tone(hertz, hertz, seconds, 5) for hertz, seconds in pitches])


@cache
def footstep(animal: Animal) -> Sound:
    """A slow, low plod, or a quick boing. Each is long enough to move a token one space."""
    return _tone(330, 110, 0.5, 22) if animal is Animal.TORTOISE else _tone(500, 2400, 0.33, 16)
