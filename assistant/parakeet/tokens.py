"""Parakeet's byte-pair vocabulary."""

import json
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

SPACE = "▁"


class Vocabulary:
    def __init__(self, path: Path) -> None:
        model = json.loads(path.read_bytes())["model"]
        self._ids: dict[str, int] = model["vocab"]
        self._pieces = {number: piece for piece, number in self._ids.items()}
        self._ranks = {tuple(pair): rank for rank, pair in enumerate(model["merges"])}

    def tokens(self, text: str) -> tuple[int, ...]:
        pieces = (piece for word in text.split() for piece in self._merged([SPACE, *word]))
        return tuple(self._ids.get(piece, self._ids["<unk>"]) for piece in pieces)

    def _merged(self, pieces: list[str]) -> list[str]:
        pairs = enumerate(pairwise(pieces))
        known = [(self._ranks[pair], at) for at, pair in pairs if pair in self._ranks]
        if not known:
            return pieces
        _, at = min(known)
        return self._merged([*pieces[:at], pieces[at] + pieces[at + 1], *pieces[at + 2 :]])

    def text(self, tokens: Iterable[int]) -> str:
        pieces = (self._pieces[token] for token in tokens)
        return "".join(it for it in pieces if it[0] != "<").replace(SPACE, " ").strip()
