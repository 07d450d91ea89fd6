"""Counting aloud as the count decoder heard it, and the evidence for its total."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import mean, median

import numpy as np

from ..messages.intents import LOWEST_USUAL_COUNT, Act, Intent
from .acoustics import Acoustics
from .candidates import ONE_VOICE_DECIBELS, Candidate, clipped
from .confidence import Evidence, Kind
from .counts.decoder import CountDecoder, Span
from .counts.graph import CLOSING, NO_WORD, Chances, Role
from .rescoring import RIVAL_LEAD
from .transcriber import HeardWord

FEWEST_NUMBERS = 3
LAST_FEW = 5
CLEAR_FIT = -6
"""Of a word, against a free loop of sounds."""
RUN_RIVAL_LEAD = 3.5
"""It is less than a lone number's `RIVAL_LEAD`, since the numbers before a total vouch for it."""
A_WORDS_SOUNDS = 1.5
"""So many frames of near sound may have been a word."""
WORD_TAIL_SECONDS = 0.3
SHORTEST_PAUSE_SECONDS = 0.4
"""In one breath, a number that was swallowed cannot be told from one that was left out."""
NEXT_BEAT_SECONDS = 0.5
NEXT_WORD_SECONDS = 1.0
"""After the usual pause, the next number would have begun, and ended, by these times."""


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

    def _strays(self, since: float, until: float = math.inf) -> float:
        """The voice's sounds in that time, but for those of clear words."""
        unclear = (it for it in self.spans if it.word == NO_WORD or it.fit <= CLEAR_FIT)
        return sum(it.sounds(since, until) for it in unclear)

    @property
    def _usual_pause(self) -> float:
        """The longest of those before the last."""
        pauses = [b.start - a.end for a, b in self._steps[:-1]]
        return max(pauses[-LAST_FEW:], default=SHORTEST_PAUSE_SECONDS)

    def _with_its_rhythm(self, evidence: Evidence, *, was_ended: bool) -> Evidence:
        """A number that was not made out fills a beat, and one from other talk comes off it."""
        last = self.numbers[-1]
        next_beat = last.end, last.end + self._usual_pause + NEXT_BEAT_SECONDS
        sounds = 0 if was_ended else self._strays(*next_beat)
        beats = [b.end - a.end for a, b in self._steps] or [1]
        pause = last.start - self._steps[-1][0].end if self._steps else 0
        return replace(
            evidence,
            strays=math.log1p(sounds),
            off_beat=math.log(max(max(beats[-2:]) / median(beats), 1)),
            late=clipped(pause - self._usual_pause, 0, 2),
        )

    @property
    def ends_at(self) -> float:
        """When the total, said again, closes it. That may be a stammer, or half of the next."""
        last = next(it for it in reversed(self.spans) if it.word != NO_WORD)
        is_again = last is not self.numbers[-1] and LOWEST_USUAL_COUNT <= last.word == self.total
        strays = self._strays(self.numbers[-1].end + WORD_TAIL_SECONDS)
        is_clear = last.fit > CLEAR_FIT and strays < A_WORDS_SOUNDS
        inside, counted = self.odds[[Role.INSIDE, Role.COUNTED], self.total + 1 :].max(1)
        may_go_on = max(counted + RIVAL_LEAD, inside) > self.odds[Role.COUNTED, self.total]
        is_an_end = is_again and is_clear and not may_go_on
        return last.end + self.longest_pause if is_an_end else math.inf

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
        has_strays = self._strays(before.end, after.start) >= 1 / 2
        is_clear = min(before.fit, after.fit) > CLEAR_FIT and not has_strays
        return before.word + 1 if after.word == before.word + 2 and is_silent and is_clear else 0

    @property
    def _ends_in_a_leap(self) -> bool:
        """One number may have been mumbled, if there was a sound in its place."""
        before, last = self._steps[-1]
        unheard = (last.word - before.word) // self.stride - 1
        return unheard > (self._strays(before.end, last.start) >= A_WORDS_SOUNDS)

    def candidate(self, acoustics: Acoustics, *, was_ended: bool) -> Candidate:
        first, last, odds = self.numbers[0], self.numbers[-1], self.odds[Role.COUNTED]
        spell = acoustics.model.language.numbers.spell
        next_word = last.end + WORD_TAIL_SECONDS, last.end + self.longest_pause + NEXT_WORD_SECONDS
        loudest_next = -math.inf if was_ended else acoustics.audio.loudest_vowel(*next_word)
        evidence = replace(
            acoustics.loudness(first.start, last.end, self.decibels),
            numbers=math.log(min(len(self.numbers), 10)),
            ends_in_a_leap=len(self.numbers) > 1 and self._ends_in_a_leap,
            fit=clipped(mean(it.fit for it in self.numbers[-2:]), -25, 0),
            usual_fit=clipped(mean(it.fit for it in self.numbers), -15, 0),
            lead_over_rivals=clipped(odds[self.total] - np.delete(odds, self.total).max(), 0, 8),
            over_after=clipped(self.decibels - loudest_next, -6, 10),
            under_loudest=clipped(self.decibels - last.decibels, 0, 12),
        )
        least_rival = odds[self.total] - RUN_RIVAL_LEAD
        rivals = (int(it) for it in np.argsort(-odds) if odds[it] > least_rival)
        return Candidate(
            Kind.RUN,
            Intent(Act.NUMBER, self.total, run_from=first.word, skipped=self._skipped),
            [
                HeardWord(spell(it.word), it.start, it.end, decibels=it.decibels)
                for it in self.numbers
            ],
            self._with_its_rhythm(evidence, was_ended=was_ended),
            rivals=tuple(it for it in rivals if it != self.total),
        ).weighed(acoustics.model.confidence)
