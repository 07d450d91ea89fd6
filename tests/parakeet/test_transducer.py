"""The forward algorithm on a tree, against a sum over every path."""

import numpy as np
import pytest

from assistant.parakeet.transducer import DURATIONS, _forward

FRAMES = 6
NODES = [(), (1,), (2,), (1, 3), (1, 4), (1, 3, 5)]


def test_each_node_gets_the_sum_of_its_paths():
    emit, wait = np.random.default_rng(0).random((2, len(NODES), FRAMES, DURATIONS)) / DURATIONS

    def paths(text, done, at):
        if at >= FRAMES:
            return float(done == len(text))
        here = NODES.index(text[:done])
        total = sum(wait[here, at, d] * paths(text, done, at + d) for d in range(1, DURATIONS))
        if done < len(text):
            child = NODES.index(text[: done + 1])
            total += sum(
                emit[child, at, d] * paths(text, done + 1, at + d) for d in range(DURATIONS)
            )
        return total

    found = _forward(
        depths=np.array([len(node) for node in NODES]),
        parents=np.array([NODES.index(node[:-1]) for node in NODES]),
        emit=emit,
        wait=wait,
    )
    assert found == pytest.approx([paths(node, 0, 0) for node in NODES])
