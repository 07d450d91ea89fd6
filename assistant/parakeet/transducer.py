"""The token-and-duration transducer on top of the encoder: transcribes, and scores given texts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from . import DECODER

BLANK = 8192
DURATIONS = 5
"""A token, or a blank, also says how many frames to go on by: 0 to 4."""
LSTM_LAYERS = 2
MOST_TOKENS_A_FRAME = 3
RIVALS_A_STEP = 6
NODES_AT_ONCE = 64
# For a second try, where the first found no word.
BLANK_WEIGHT = 0.05
LEAST_CERTAINTY = 0.6

Tokens = tuple[int, ...]


class Context(NamedTuple):
    """The prediction network after some tokens. Each array has a row for each text."""

    output: np.ndarray
    memory: np.ndarray
    """By layer, then hidden state and cell."""

    def rows(self, which: Sequence[int]) -> "Context":
        return Context(self.output[list(which)], self.memory[:, :, list(which)])


class Transcript(NamedTuple):
    tokens: Tokens
    outputs: np.ndarray
    """The prediction network's, before each token and after the last."""
    rivals: set[int]
    """The tokens that came near to being chosen."""
    chances: list[float]
    """Each token's log probability."""

    @property
    def certainty(self) -> float:
        return float(np.exp(np.mean(self.chances))) if self.chances else 0


@dataclass(frozen=True)
class Tree:
    """All the beginnings of some texts, shortest first, with the prediction network's outputs."""

    nodes: list[Tokens]
    outputs: np.ndarray


def _sigmoid(x: np.ndarray) -> np.ndarray:
    return np.asarray((np.tanh(x / 2) + 1) / 2)


def _softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


class Transducer:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / DECODER) as stored:
            self._weights = {name.removeprefix("decoder."): stored[name] for name in stored}
        self._head, self._bias = (self._weights[f"joint.head.{it}"] for it in ("weight", "bias"))

    def _step(self, memory: np.ndarray, tokens: Sequence[int]) -> Context:
        weights, layers = self._weights, []
        x = weights["embedding.weight"][list(tokens)]
        for layer, (hidden, cell) in enumerate(memory):
            gates = sum(
                given @ weights[f"lstm.weight_{it}_l{layer}"].T
                + weights[f"lstm.bias_{it}_l{layer}"]
                for given, it in ((x, "ih"), (hidden, "hh"))
            )
            admit, keep, new, show = np.split(gates, 4, axis=1)
            cell = _sigmoid(keep) * cell + _sigmoid(admit) * np.tanh(new)
            x = _sigmoid(show) * np.tanh(cell)
            layers.append((x, cell))
        output = x @ weights["decoder_projector.weight"].T + weights["decoder_projector.bias"]
        return Context(output, np.array(layers))

    def after(self, tokens: Tokens) -> Context:
        context = self._step(np.zeros((LSTM_LAYERS, 2, 1, self._head.shape[1]), "f4"), [BLANK])
        for token in tokens:
            context = self._step(context.memory, [token])
        return context

    def transcribe(self, frames: np.ndarray, context: Context) -> Transcript:
        """Greedily. It may pass over a whole sentence, and then tries again with blanks dearer."""
        said = self._greedily(frames, context, blank_weight=1)
        if said.tokens:
            return said
        again = self._greedily(frames, context, blank_weight=BLANK_WEIGHT)
        return again if again.certainty >= LEAST_CERTAINTY else said

    def _greedily(self, frames: np.ndarray, context: Context, *, blank_weight: float) -> Transcript:
        """The weight holds until the first token."""
        tokens, chances, rivals = list[int](), list[float](), set[int]()
        outputs, at = [context.output[0]], 0
        while at < len(frames) and len(tokens) < MOST_TOKENS_A_FRAME * len(frames):
            logits = self._head @ np.maximum(frames[at] + outputs[-1], 0) + self._bias
            odds, duration = _softmax(logits[:-DURATIONS]), int(logits[-DURATIONS:].argmax())
            rivals |= set(np.argpartition(-odds, RIVALS_A_STEP)[:RIVALS_A_STEP].tolist())
            token, is_searching = int(odds[:BLANK].argmax()), blank_weight < 1 and not tokens
            if odds[BLANK] * (blank_weight if is_searching else 1) > odds[token]:
                at += 1 if is_searching else max(duration, 1)
                continue
            context, at = self._step(context.memory, [token]), at + duration
            tokens.append(token)
            outputs.append(context.output[0])
            chances.append(float(np.log(odds[token])))
        return Transcript(tuple(tokens), np.array(outputs), rivals, chances)

    def tree(self, texts: Iterable[Tokens], context: Context) -> Tree:
        beginnings = {text[:length] for text in texts for length in range(len(text) + 1)}
        level: list[Tokens] = [()]
        nodes, outputs = [*level], [context.output]
        while children := sorted(it for it in beginnings if len(it) == len(level[0]) + 1):
            parents = context.rows([level.index(it[:-1]) for it in children])
            context, level = self._step(parents.memory, [it[-1] for it in children]), children
            nodes += level
            outputs.append(context.output)
        return Tree(nodes, np.concatenate(outputs))

    def scores(self, frames: np.ndarray, tree: Tree, said: Transcript) -> dict[Tokens, float]:
        """The log likelihood of each node, and of the transcript, as all that was said.

        The softmax is over only their tokens and the transcript's rivals, which is far quicker.
        """
        outputs = dict(zip(tree.nodes, tree.outputs, strict=True))
        outputs |= {said.tokens[:length]: it for length, it in enumerate(said.outputs)}
        nodes = sorted(outputs, key=len)
        index = {node: at for at, node in enumerate(nodes)}
        tokens = sorted({BLANK, *said.rivals, *(node[-1] for node in nodes[1:])})
        parents = np.array([index[node[:-1]] for node in nodes])
        columns = np.searchsorted(tokens, [node[-1] if node else BLANK for node in nodes])
        odds, durations = self._joint(frames, np.array([outputs[it] for it in nodes]), tokens)
        ends = _forward(
            depths=np.array([len(node) for node in nodes]),
            parents=parents,
            emit=odds[parents, :, columns, None].astype(float) * durations[parents],
            wait=odds[:, :, -1, None].astype(float) * durations,
        )
        return dict(zip(nodes, np.log(ends + 1e-300).tolist(), strict=True))

    def _joint(
        self, frames: np.ndarray, outputs: np.ndarray, tokens: list[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The chances of those tokens and of each duration, by node and frame."""
        rows = [*tokens, *range(BLANK + 1, BLANK + 1 + DURATIONS)]
        head, logits = self._head[rows].T.copy(), []
        for first in range(0, len(outputs), NODES_AT_ONCE):
            hidden = np.maximum(outputs[first : first + NODES_AT_ONCE, None] + frames, 0)
            logits.append(hidden.reshape(-1, len(head)) @ head + self._bias[rows])
        joined = np.concatenate(logits).reshape(len(outputs), len(frames), -1)
        return _softmax(joined[..., :-DURATIONS]), _softmax(joined[..., -DURATIONS:])


def _forward(
    *, depths: np.ndarray, parents: np.ndarray, emit: np.ndarray, wait: np.ndarray
) -> np.ndarray:
    """The forward algorithm on a tree: each node's chance of being where the frames run out.

    `emit` and `wait` are the chances of a node's last token and of a blank after it, by node, frame
    and duration.
    """
    frames = emit.shape[1]
    reached = np.zeros((len(depths), frames + DURATIONS))
    reached[0, 0] = 1
    for depth in range(depths.max() + 1):
        level = np.flatnonzero(depths == depth)
        here, blanks = reached[level], wait[level]
        for step in range(DURATIONS) if depth else ():
            here[:, step : step + frames] += reached[parents[level], :frames] * emit[level, :, step]
        for at in range(frames):
            here[:, at + 1 : at + DURATIONS] += here[:, at, None] * blanks[:, at, 1:]
        reached[level] = here
    return np.asarray(reached[:, frames:].sum(1))
