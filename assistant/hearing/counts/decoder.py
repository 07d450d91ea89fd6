"""Sound in; a chance for each total out, by the forward algorithm in three views."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...audio import SAMPLE_RATE, Samples
from . import emissions
from .emissions import Frames, Levels
from .features import BINS, HOP, WINDOW, Floats, log_mel
from .graph import NO_WORD, Chances, Emission, Graph, Role
from .network import HOPS_A_FRAME, Network, Weights


class View(NamedTuple):
    warp: float
    pace: float
    cost: float


VIEWS = (View(1.0, 1.0, 0), View(0.82, 1.25, 1), View(0.77, 2.0, 2))
"""The sound as it is, and twice lower and faster, so that a child sounds more like an adult."""
VIEWS_TEMPERATURE = 5
"""At 1 the surest view would decide alone. Higher, the others have a say as well."""
PIECE = SAMPLE_RATE // 5
LEVEL_HOPS = np.array([-4, 8])
"""From and until when a frame's level is taken."""
SYLLABLE_FRAMES = np.arange(-5, 4)
EDGE_FRAMES = 9
LOUDEST_SOUNDS = 2.5
"""The voice is as loud as the third loudest sound that the network has lately named.

It is a sum of chances, each a little under one.
"""
LATELY_SECONDS = 9
"""It outlasts the wait after a count, or else a television would become the voice."""
FIRST_GUESS_SECONDS = 1.5
"""For so long the level that the caller gave counts as well."""
TINY = 1e-300


class CountModel(NamedTuple):
    weights: Weights
    graph: Graph


class Fits(NamedTuple):
    """How well each thing explains the sound, against a free loop of sounds."""

    answers: Chances
    """By `Role` and total."""
    no_answer: float


@dataclass(frozen=True, eq=False)
class Span:
    """A word on the likeliest path, or what lies between two."""

    word: int
    is_said: bool
    """It is an answer of its own, and no part of counting."""
    start: float
    end: float
    decibels: float
    inner_decibels: float
    """Without the ends, where the words beside it are heard."""
    fit: float
    """Against a free loop of sounds, in natural-log units."""
    frames: Frames

    def sounds(self, since: float = -math.inf, until: float = math.inf) -> float:
        """How many of its frames in that time had a sound as loud as the voice."""
        times = self.frames.times
        return float(self.frames.near_sounds[(since < times) & (times < until)].sum())


def _pooled(views: Chances) -> Chances:
    """The views' scores as one. The best stays what it was in its own view."""
    pooled = np.logaddexp.reduce(views / VIEWS_TEMPERATURE) * VIEWS_TEMPERATURE
    answers = [Role.SAID, Role.COUNTED]
    return np.asarray(pooled - pooled[answers].max() + views[:, answers].max())


class _Pass:
    """The forward algorithm in one view."""

    def __init__(
        self, view: View, graph: Graph, initial: Chances, *, start: float, levels: Levels
    ) -> None:
        self.view, self._graph = view, graph
        self.hops_taken = self.frames_made = 0
        self.pieces: list[Frames] = []
        self._initial = self.chances = initial
        self._log_scale = self.background = 0.0
        self.odds = self._odds()
        self.levels = levels
        self._named = np.array(
            [[start + FIRST_GUESS_SECONDS - LATELY_SECONDS, levels.voice, LOUDEST_SOUNDS]]
        )
        """The time, the level and the chance of each sound of the last seconds."""

    def follow_the_voice(self, times: Chances, levels: Chances, sounding: Chances) -> None:
        named = np.concatenate(
            [self._named, np.column_stack([times, levels, sounding])[sounding > 1 / 2]]
        )
        self._named = named = named[named[:, 0] > times[-1] - LATELY_SECONDS]
        _, levels, sounding = named[np.argsort(-named[:, 1])].T
        loudest = levels[np.cumsum(sounding) >= LOUDEST_SOUNDS]
        if len(loudest):
            self.levels = self.levels._replace(voice=float(loudest[0]))

    def _forward(self, chances: Chances, frames: Frames) -> Iterator[tuple[Chances, float]]:
        """Yields each frame's chances, and what they were divided by."""
        for emitted in frames.emitted:
            chances = self._graph.step(chances, emitted)
            chances /= (scale := chances.max())
            yield chances, scale

    def add(self, frames: Frames) -> None:
        self.pieces.append(frames)
        self.background += np.log(frames.emitted[:, Emission.BACKGROUND]).sum()
        for chances, scale in self._forward(self.chances, frames):
            self.chances, self._log_scale = chances, self._log_scale + math.log(scale)
        self.odds = self._odds()

    def _odds(self) -> Chances:
        logs = np.log(self._graph.by_role_and_total(self.chances) + TINY)
        return np.asarray(logs + self._log_scale - self.background - self.view.cost)

    def spans(self, role: Role, total: int) -> Iterator[Span]:
        """The chances are worked out again, because keeping them would take much memory."""
        graph = self._graph
        frames = Frames(*map(np.concatenate, zip(*self.pieces, strict=True)))
        history = [np.log(it + TINY).astype("f2") for it, _ in self._forward(self._initial, frames)]
        ends = graph.states(role, total)
        path = [int(ends[history[-1][ends].argmax()])]
        for log_chances in reversed(history[:-1]):
            path.append(graph.likeliest_before(path[-1], log_chances))
        emits, words, roles = (it[path[::-1]] for it in (graph.emits, graph.words, graph.roles))
        fits = np.log(frames.emitted[np.arange(len(path)), emits])
        for word, group in groupby(range(len(path)), key=words.__getitem__):
            all_of_it = np.array([*group])
            own = all_of_it if word == NO_WORD else all_of_it[emits[all_of_it] >= len(Emission)]
            yield Span(
                int(word),
                is_said=Role.SAID in roles[all_of_it],
                start=frames.times[own[0]],
                end=frames.times[own[-1]],
                decibels=frames.levels[own].max(),
                inner_decibels=max(frames.levels[own[EDGE_FRAMES:-EDGE_FRAMES]], default=-math.inf),
                fit=fits[all_of_it].sum(),
                frames=Frames(*(it[all_of_it[0] : all_of_it[-1] + 1] for it in frames)),
            )


class CountDecoder:
    """It gives the same totals however its sound is cut into pieces."""

    def __init__(
        self,
        model: CountModel,
        start: float,
        levels: Levels,
        *,
        counted: int = 0,
        focus: tuple[float, float] | None = None,
    ) -> None:
        """The sound begins at `start`, and `levels` has a first guess at its voice.

        It may count on from `counted`. A focus says that one answer lies between those times,
        and the rest of the sound is only the network's context.
        """
        self._graph, self._start, self._focus = model.graph, start, focus
        self._network = Network(model.weights, len(VIEWS))
        initial = np.zeros(len(model.graph.emits))
        initial[0] = initial[model.graph.states(Role.NEXT, counted + 1)] = 1
        self._passes = [
            _Pass(view, model.graph, initial, start=start, levels=levels) for view in VIEWS
        ]
        self._waiting = self._sound = np.zeros(0, np.float32)
        self._energy = np.zeros(1)
        """Of all the sound until each hop."""

    def feed(self, samples: Samples) -> None:
        self._waiting = np.concatenate([self._waiting, samples])
        while len(self._waiting) >= PIECE:
            self._take(self._waiting[:PIECE], is_last=False)
            self._waiting = self._waiting[PIECE:]

    def finish(self, samples: Samples) -> None:
        """Takes the last of the sound, or a whole clip, in one piece."""
        rest = np.concatenate([self._waiting, samples])
        self._take(np.pad(rest, (0, -len(rest) % HOP)), is_last=True)

    def _take(self, piece: Samples, *, is_last: bool) -> None:
        energies = np.square(piece.reshape(-1, HOP), dtype=float).mean(1)
        self._energy = np.append(self._energy, self._energy[-1] + np.cumsum(energies))
        self._sound = np.concatenate([self._sound[-WINDOW:], piece])
        scores = self._network.feed([*map(self._mel, self._passes)], is_last=is_last)
        for one_pass, new in zip(self._passes, scores, strict=True):
            self._weigh(one_pass, new)

    def _mel(self, one_pass: _Pass) -> Floats:
        """Of the windows that the new sound completes."""
        length, stride = (len(self._energy) - 1) * HOP, HOP * one_pass.view.pace
        hops = np.arange(one_pass.hops_taken, (length - WINDOW) // stride + 1)
        one_pass.hops_taken += len(hops)
        starts = (hops * stride).astype(int) - (length - len(self._sound))
        if not len(starts):
            return np.zeros((0, BINS), np.float32)
        return log_mel(self._sound, one_pass.view.warp, starts)

    def _weigh(self, one_pass: _Pass, scores: Floats) -> None:
        stride = HOPS_A_FRAME * one_pass.view.pace
        numbers = one_pass.frames_made + np.arange(len(scores))
        one_pass.frames_made += len(scores)
        times = self._start + numbers * stride * HOP / SAMPLE_RATE
        since, until = self._focus or (-math.inf, math.inf)
        in_focus = (since <= times) & (times <= until)
        if not in_focus.any():
            return
        scores, numbers, times = scores[in_focus], numbers[in_focus], times[in_focus]
        around = self._levels((numbers[:, None] + SYLLABLE_FRAMES) * stride, one_pass.view.pace)
        levels, sounding = around.max(1), emissions.sounding(scores)
        one_pass.follow_the_voice(times, levels, sounding)
        near = emissions.chance_above(levels, one_pass.levels.near)
        loud = emissions.chance_above(around[:, -SYLLABLE_FRAMES[0]], one_pass.levels.loud)
        emitted = emissions.emitted(
            scores,
            self._graph.outputs,
            near=near,
            loud=loud,
            pace=one_pass.view.pace,
            is_an_answer=bool(self._focus),
        )
        one_pass.add(Frames(times, levels, near * sounding, emitted))

    def _levels(self, hops: Chances, pace: float) -> Chances:
        edges = (hops[..., None] + LEVEL_HOPS * pace).astype(int)
        energy = np.diff(self._energy.take(edges, mode="clip"))[..., 0]
        return np.asarray(10 * np.log10(energy / (np.ptp(LEVEL_HOPS) * pace) + 1e-12))

    @property
    def near_level(self) -> float:
        """The least of a sound in the voice that it follows, in decibels."""
        return min(it.levels.near for it in self._passes)

    def odds(self) -> Chances:
        """By `Role` and total: log odds against there having been no answer at all."""
        return _pooled(np.array([it.odds for it in self._passes]))

    def fits(self) -> Fits:
        """For one word. Here the view counts most in which it fits best, not the most sounding."""
        fits = np.array([it.odds + it.background for it in self._passes])
        best = self._passes[fits[:, Role.SAID].max(1).argmax()]
        return Fits(_pooled(fits), no_answer=best.background)

    def _likeliest_pass(self, role: Role, total: int) -> _Pass:
        return max(self._passes, key=lambda it: it.odds[role, total])

    def spans(self, role: Role, total: int) -> list[Span]:
        """The likeliest way in which the sound so far came to that total."""
        return [*self._likeliest_pass(role, total).spans(role, total)]

    def latest_frames(self, role: Role, total: int) -> Frames | None:
        """Those of the last piece, in the view that is surest of that total."""
        return next(reversed(self._likeliest_pass(role, total).pieces), None)
