"""How a child lifts, estimated from their latest lifts. A miss grows with the task, so it is
measured as a share of the task."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance
from typing import Literal, NamedTuple

from .position import Turn

FEWEST_LIFTS = 8
LATEST_LIFTS = 40
BIG_TASK = 16
WILDEST_MISS = 0.75
"""One that is further off counts as only this far."""
MISHAP = 5
"""A miss of so many times the child's usual one was dropped cards, or a misheard count."""
USUAL_SPREAD = 0.18
"""Of a child who has not lifted yet."""
SMALLEST_BIAS = 0.5
"""In cards."""
OFTEN = 3
"""Times that a number was skipped."""
# In standard deviations. Together they find a bias in fewer than one in ten who have none.
CLEAR_BIAS = 1.75
CLEAR_DIFFERENCE = 2.6

Tasks = Literal["all", "small", "big"]


class Bias(NamedTuple):
    cards: float
    """Too many. Too few is negative."""
    tasks: Tasks = "all"

    def applies_to(self, task: int) -> bool:
        return self.tasks in ("all", "big" if task >= BIG_TASK else "small")


@dataclass(frozen=True, kw_only=True)
class Habit:
    lifts: int = 0
    """How many it is estimated from."""
    biases: tuple[Bias, ...] = ()
    """Only those that chance hardly explains, the largest first."""
    spread: float = USUAL_SPREAD
    """The deviation of what they leave unexplained, as a share of the task."""
    skips: tuple[int, ...] = ()
    """The numbers that are often left out in counting."""
    is_improving: bool = False

    @property
    def is_known(self) -> bool:
        return self.lifts >= FEWEST_LIFTS

    def bias_at(self, task: int) -> float:
        return sum(bias.cards for bias in self.biases if bias.applies_to(task))

    def guess(self, task: int, rng: random.Random) -> float:
        return rng.gauss(task + self.bias_at(task), task * self.spread)


class _Mean(NamedTuple):
    value: float
    error: float
    degrees_of_freedom: int

    def is_beyond(self, deviations: float) -> bool:
        """A t-test, with the first two terms of the series for Student's quantile."""
        quantile = deviations + (deviations**3 + deviations) / (4 * self.degrees_of_freedom)
        return abs(self.value) > quantile * self.error

    def minus(self, other: "_Mean") -> "_Mean":
        freedom = self.degrees_of_freedom + other.degrees_of_freedom
        return _Mean(self.value - other.value, math.hypot(self.error, other.error), freedom)


def _miss(lift: Turn) -> float:
    return max(-WILDEST_MISS, min((lift.count - lift.task) / lift.task, WILDEST_MISS))


def _cards_off(lifts: Sequence[Turn]) -> _Mean:
    """By weighted least squares: a small task tells more, since it is missed by less."""
    weight = sum(it.task**-2 for it in lifts)
    cards = sum(_miss(it) / it.task for it in lifts) / weight
    left_over = sum((_miss(it) - cards / it.task) ** 2 for it in lifts)
    return _Mean(cards, math.sqrt(left_over / (len(lifts) - 1) / weight), len(lifts) - 1)


def _biases(lifts: Sequence[Turn]) -> tuple[Bias, ...]:
    small, big = (
        [it for it in lifts if (it.task >= BIG_TASK) is is_big] for is_big in (False, True)
    )
    means: dict[Tasks, _Mean] = {"all": _cards_off(lifts)}
    if min(len(small), len(big)) >= FEWEST_LIFTS:
        apart: dict[Tasks, _Mean] = {"small": _cards_off(small), "big": _cards_off(big)}
        if apart["big"].minus(apart["small"]).is_beyond(CLEAR_DIFFERENCE):
            means = apart
    found = (
        Bias(mean.value, tasks)
        for tasks, mean in means.items()
        if mean.is_beyond(CLEAR_BIAS) and abs(mean.value) > SMALLEST_BIAS
    )
    return tuple(sorted(found, key=lambda it: -abs(it.cards)))


def _distance(lifts: Sequence[Turn]) -> _Mean:
    misses = [abs(_miss(it)) for it in lifts]
    return _Mean(fmean(misses), math.sqrt(variance(misses) / len(misses)), len(misses) - 1)


def _is_improving(earlier: Sequence[Turn], latest: Sequence[Turn]) -> bool:
    if len(earlier) < FEWEST_LIFTS:
        return False
    gain = _distance(earlier).minus(_distance(latest))
    return gain.value > 0 and gain.is_beyond(CLEAR_BIAS)


def _without_a_mishap(lifts: Sequence[Turn]) -> Sequence[Turn]:
    *others, worst = sorted(lifts, key=lambda it: abs(_miss(it)))
    usual = math.sqrt(fmean(_miss(it) ** 2 for it in others))
    return others if abs(_miss(worst)) > MISHAP * usual else lifts


def estimate(lifts: Sequence[Turn]) -> Habit:
    """From all of one child's lifts, oldest first."""
    earlier, latest = lifts[-3 * LATEST_LIFTS : -LATEST_LIFTS], lifts[-LATEST_LIFTS:]
    if len(latest) < FEWEST_LIFTS:
        return Habit(lifts=len(latest))
    how_many, skipped = len(latest), Counter(number for it in latest for number in it.skipped)
    latest = _without_a_mishap(latest)
    biased = Habit(biases=_biases(latest))
    return Habit(
        lifts=how_many,
        biases=biased.biases,
        spread=math.sqrt(
            fmean((_miss(it) - biased.bias_at(it.task) / it.task) ** 2 for it in latest)
        ),
        skips=tuple(number for number, times in skipped.most_common() if times >= OFTEN),
        is_improving=_is_improving(earlier, latest),
    )
