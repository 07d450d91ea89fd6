"""Counting aloud as the count decoder heard it, and the evidence for its total."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import mean, median

import numpy as np

from ..messages.intents import Act, Intent
from .acoustics import Acoustics
from .candidates import ONE_VOICE_DECIBELS, Candidate, clipped
from .confidence import Kind
from .counts.decoder import CountDecoder, Span
from .counts.graph import CLOSING, NO_WORD, Chances, Role
from .rescoring import RIVAL_LEAD
from .transcriber import HeardWord

LOWEST_USUAL_COUNT = 8
"""A lower number is more often a run's first word or a stammer than an answer."""
FEWEST_NUMBERS = 3
LAST_FEW = 5
CLEAR_FIT = -6
"""Of a word, against a free loop of sounds."""
A_WORDS_SOUNDS = 1.5
"""So many frames of near sound may have been a word."""
WORD_TAIL_SECONDS = 0.3
SHORTEST_PAUSE_SECONDS = 0.4
"""In one breath, a number that was swallowed cannot be told from one that was left out."""
NEXT_WORD_SECONDS = 1.0


@dataclass(frozen=True)
class Run:
    spans: list[Span]
    odds: Chances
    """The decoder's, by role and total."""

    @classmethod
    def of(cls, decoder: CountDecoder, total: int) -> "Run":
        """Whatever came before the child last started again is left out."""
        spans = decoder.spans(Role.COUNTED, total)
        numbers = [it for it in spans if it.word not in (NO_WORD, CLOSING)]
        starts = (b for a, b in pairwise(numbers) if a.is_said or b.word < a.word)
        return cls(spans[spans.index([numbers[0], *starts][-1]) :], decoder.odds())

    @cached_property
    def numbers(self) -> list[Span]:
        """Each as it was first said."""
        said = [it for it in reversed(self.spans) if it.word not in (NO_WORD, CLOSING)]
        return sorted({it.word: it for it in said}.values(), key=lambda it: it.word)

    @property
    def total(self) -> int:
        return self.numbers[-1].word

    @property
    def is_established(self) -> bool:
        """Two numbers in a row are often talk. Three clear ones seldom are."""
        clear = sum(it.fit > CLEAR_FIT for it in self.numbers)
        return clear >= FEWEST_NUMBERS or len(self.numbers) >= LAST_FEW

    @property
    def decibels(self) -> float:
        """Of its last few numbers, since a voice fades through a breath."""
        return median(it.decibels for it in self.numbers[-LAST_FEW:])

    @cached_property
    def _steps(self) -> list[tuple[Span, Span]]:
        return [*pairwise(self.numbers)]

    @property
    def stride(self) -> int:
        """Two for a child who counts in twos."""
        is_in_twos = len(self._steps) > 1 and not any(it.word % 2 for it in self.numbers[:-1])
        return 2 if is_in_twos else 1

    @property
    def beat(self) -> float:
        """The usual seconds from one number to the next."""
        return median([(b.end - a.end) / (b.word - a.word) for a, b in self._steps] or [0])

    @property
    def longest_pause(self) -> float:
        return max((b.start - a.end for a, b in self._steps[-LAST_FEW:]), default=0)

    def _strays(self, after: Span, before: Span | None = None) -> float:
        """The voice's sounds between those numbers, but for a number clearly said again."""
        until = before.start if before else math.inf
        between = (it for it in self.spans if after.end < it.start < until)
        return sum(
            it.late_sounds if it.word == NO_WORD and not before else it.near_sounds
            for it in between
            if it.word != after.word or it.fit < CLEAR_FIT
        )

    @property
    def ends_at(self) -> float:
        """When the total, said again, closes it. That may be a stammer, or half of the next."""
        last = next(it for it in reversed(self.spans) if it.word != NO_WORD)
        is_again = last is not self.numbers[-1] and LOWEST_USUAL_COUNT <= last.word == self.total
        is_clear = last.fit > CLEAR_FIT and self._strays(self.numbers[-1]) < A_WORDS_SOUNDS
        inside, counted = self.odds[[Role.INSIDE, Role.COUNTED], self.total + 1 :].max(1)
        may_go_on = counted > self._least_rival or inside > self.odds[Role.COUNTED, self.total]
        is_an_end = is_again and is_clear and not may_go_on
        return last.end + self.longest_pause if is_an_end else math.inf

    @property
    def _least_rival(self) -> float:
        return float(self.odds[Role.COUNTED, self.total] - RIVAL_LEAD)

    @property
    def _skipped(self) -> int:
        """A child is told of a number left out only if we have made out all that they said."""
        leaps = [(a, b) for a, b in self._steps if b.word - a.word > self.stride]
        if len(leaps) != 1 or self.stride > 1:
            return 0
        [(before, after)] = leaps
        quietest = min(before.decibels, after.decibels) - 2 * ONE_VOICE_DECIBELS
        gap = self.spans[self.spans.index(after) - 1]
        is_a_pause = gap.word == NO_WORD and after.start - before.end > SHORTEST_PAUSE_SECONDS
        is_silent = is_a_pause and gap.inner_decibels < quietest
        is_clear = min(before.fit, after.fit) > CLEAR_FIT and self._strays(before, after) < 1 / 2
        return before.word + 1 if after.word == before.word + 2 and is_silent and is_clear else 0

    @property
    def _ends_in_a_leap(self) -> bool:
        """One number may have been mumbled, if there was a sound in its place."""
        before, last = self._steps[-1]
        unheard = (last.word - before.word) // self.stride - 1
        return unheard > (self._strays(before, last) >= A_WORDS_SOUNDS)

    def candidate(self, acoustics: Acoustics, *, was_ended: bool) -> Candidate:
        first, last, spell = (
            self.numbers[0],
            self.numbers[-1],
            acoustics.model.language.numbers.spell,
        )
        odds = self.odds[Role.COUNTED]
        next_word = last.end + WORD_TAIL_SECONDS, last.end + self.longest_pause + NEXT_WORD_SECONDS
        loudest_next = -math.inf if was_ended else acoustics.audio.loudest_vowel(*next_word)
        evidence = replace(
            acoustics.loudness(first.start, last.end, self.decibels),
            numbers=math.log(min(len(self.numbers), 10)),
            ends_in_a_leap=len(self.numbers) > 1 and self._ends_in_a_leap,
            fit=clipped(last.fit, -20, 0),
            usual_fit=clipped(mean(it.fit for it in self.numbers), -15, 0),
            lead_over_rivals=clipped(odds[self.total] - np.delete(odds, self.total).max(), 0, 12),
            strays=0 if was_ended else math.log1p(self._strays(last)),
            over_after=clipped(self.decibels - loudest_next, -6, 10),
            under_loudest=clipped(self.decibels - last.decibels, 0, 12),
        )
        rivals = (int(it) for it in np.argsort(-odds) if odds[it] > self._least_rival)
        return Candidate(
            Kind.RUN,
            Intent(Act.NUMBER, self.total, run_from=first.word, skipped=self._skipped),
            [
                HeardWord(spell(it.word), it.start, it.end, decibels=it.decibels)
                for it in self.numbers
            ],
            evidence,
            rivals=tuple(it for it in rivals if it != self.total),
        ).weighed(acoustics.model.confidence)
