"""Writes where each number of the real counting in `dev` begins, by the network's alignment.

The times are kept, so that every release is measured on the same pieces.
"""

from assistant.hearing.counts.network import read_weights
from assistant.resources import MODEL
from models.recipe import alignment, sounds

from . import recordings

if __name__ == "__main__":
    weights, lines = read_weights(MODEL / "am" / "final.mdl"), []
    for row in recordings.rows("counting", "en", "counting"):
        words = [sounds.labels(word, "en") for word in row["text"].split()]
        hops = alignment.cuts(recordings.sound(row), words, weights)
        lines.append("\t".join([row["path"], *map(str, hops)]))
    recordings.COUNTING_CUTS.write_text("\n".join(lines) + "\n")
