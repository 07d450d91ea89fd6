"""Every way to say or count a total in one language, as states and arcs. The recipe writes it."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...language.numbers import HIGHEST

Indices = NDArray[np.intp]
Chances = NDArray[np.float64]

FOLDER = "counts"
NO_WORD = -1
YES, NO, CLOSING = range(HIGHEST + 1, HIGHEST + 4)
"""The words that are no number. A closing word is one like "done" or "cards"."""
WORDS = CLOSING + 1


class Emission(IntEnum):
    """What a state may emit besides a sound. The language's sounds are numbered on from these."""

    PAUSE_IN_A_WORD = 0
    BACKGROUND = 1
    BETWEEN_NUMBERS = 2
    AFTER_COUNTING = 3
    TAIL = 4
    """The rest of a word's last sound, which the network names only at its beginning."""


class Role(IntEnum):
    """What it means for the sound to end in a state."""

    UNDER_WAY = 0
    SAID = 1
    COUNTED = 2
    INSIDE = 3
    """The voice has paused inside the number."""
    NEXT = 4
    """Counting is about to go on with the number."""


@dataclass(frozen=True, eq=False)
class Graph:
    """State 0 is the start. Every state also loops on itself."""

    outputs: Indices
    """The network's outputs for the language's sounds."""
    # For each state:
    emits: Indices
    roles: Indices
    totals: Indices
    """The number, the yes or the no that its role is about."""
    words: Indices
    """The word that it is a part of."""
    # For each arc, in the order of their targets:
    sources: Indices
    targets: Indices
    weights: Chances

    @cached_property
    def _outcomes(self) -> Indices:
        return self.roles * WORDS + self.totals

    @cached_property
    def _first_arcs(self) -> Indices:
        return np.searchsorted(self.targets, np.arange(len(self.emits) + 1))

    def states(self, role: Role, total: int) -> Indices:
        return np.flatnonzero(self._outcomes == role * WORDS + total)

    def by_role_and_total(self, chances: Chances) -> Chances:
        sums = np.bincount(self._outcomes, chances, len(Role) * WORDS)
        return np.asarray(sums.reshape(len(Role), WORDS), float)

    def step(self, chances: Chances, emitted: Chances) -> Chances:
        """One frame of the forward algorithm."""
        arriving = np.bincount(
            self.targets, chances.take(self.sources) * self.weights, len(chances)
        )
        return np.asarray((chances + arriving) * emitted.take(self.emits))

    def likeliest_before(self, state: int, log_chances: NDArray[np.float16]) -> int:
        """Given the chance of each state in the frame before."""
        arcs = slice(*self._first_arcs[state : state + 2])
        sources = self.sources[arcs]
        ways = log_chances[sources] + np.log(self.weights[arcs])
        stays = not len(ways) or log_chances[state] >= ways.max()
        return state if stays else int(sources[ways.argmax()])


def path_in(model: Path, code: str) -> Path:
    return model / FOLDER / f"{code}.npz"


@cache
def read_graph(path: Path) -> Graph:
    with np.load(path) as stored:
        indices = {name: stored[name].astype(np.intp) for name in stored if name != "costs"}
        return Graph(**indices, weights=np.exp(-stored["costs"].astype(float)))
