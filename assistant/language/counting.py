"""Aligns the numbers that were heard with 1, 2, 3 ... to find what a child counted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from .numbers import Numbers

# Costs, in units of one misheard word.
LOOKALIKE = 0.7
SKIP = 0.9
SKIP_OVER_GAP = 0.2
STRAY = 0.9
REPEAT = 0.15
START_OVER = 0.8
LATE_START = 0.6
BY_TWOS = 0.5
LEAP = 1.4
UNCLEAR = 0.35

# A gap of this many beats had room for another word.
MISSED_BEAT = 1.45

_Moves = list[tuple[int, float]]


@dataclass(frozen=True)
class HeardNumber:
    value: int | None
    """None for a word that could not be made out."""
    start: float | None = None


@dataclass(frozen=True, order=True)
class Alignment:
    cost: float
    total: int
    first: int
    matches: int
    skipped: int = 0
    """A number left out with no time in which it could have been said."""

    @property
    def is_counting(self) -> bool:
        return self.matches >= 2 and self.cost <= 0.6 * self.matches - 0.3


def _gaps(heard: Sequence[HeardNumber]) -> list[float | None]:
    """The time before each number, in beats of the child's own rhythm, where times are known."""
    starts = [number.start for number in heard if number.start is not None]
    if len(starts) < max(len(heard), 3):
        return [None] * len(heard)
    pauses = [later - earlier for earlier, later in pairwise(starts)]
    beats = (median(pauses[max(0, index - 3) : index + 3]) for index in range(len(pauses)))
    return [None, *(pause / max(beat, 0.1) for pause, beat in zip(pauses, beats, strict=True))]


def _mishearing(heard: int | None, true: int, numbers: Numbers) -> float:
    if heard is None:
        return UNCLEAR
    if heard == true:
        return 0
    alike = heard % 10 == true % 10 or numbers.are_confusable(heard, true)
    return LOOKALIKE if alike else 1


def _moves(at: int, heard: HeardNumber, stride: int, gap: float | None, last: bool) -> _Moves:
    """Where the true count may stand after this word, other than by mishearing the next number."""
    value, hurried = heard.value, gap is not None and gap < MISSED_BEAT
    if value is None:
        return [(at, UNCLEAR + 0.1 if hurried else REPEAT)]
    moves = [(at, REPEAT if value == at else STRAY + 0.3 * last)]
    skip = SKIP if hurried else SKIP_OVER_GAP if gap else SKIP / 2
    if value in (at + 2 * stride, at + 3 * stride):
        moves.append((value, skip + SKIP / 2 * (value > at + 2 * stride)))
    elif stride > 1 and value == at + 1:
        moves.append((value, 0 if last else SKIP))
    elif value > at + 3 * stride:
        time_for_them = gap is not None and value - at <= 1.5 * gap + 1
        steps_then_answer = last and at <= 4 and not hurried
        moves.append((value, 2 * SKIP_OVER_GAP if time_for_them or steps_then_answer else LEAP))
    elif value < at:
        moves.append((value, START_OVER if value == stride else LEAP))
    return moves


def _align(heard: Sequence[HeardNumber], stride: int, numbers: Numbers) -> list[Alignment]:
    opening = heard[0].value
    best: dict[int, Alignment] = {}
    for true in {stride, opening or 0}:
        late = 0 if true == stride else LATE_START if opening else UNCLEAR
        cost = late + BY_TWOS * (stride - 1) + (_mishearing(opening, true, numbers) if true else 0)
        best[true] = Alignment(cost, true, true or 1, int(true == opening))
    for number, gap in list(zip(heard, _gaps(heard), strict=True))[1:]:
        value, options = number.value, []
        for path in sorted(best.values())[:8]:
            at = path.total
            onward = (at + stride, _mishearing(value, at + stride, numbers))
            for true, cost in [onward, *_moves(at, number, stride, gap, number is heard[-1])]:
                missed = cost == SKIP and true == at + 2 and stride == 1 and path.cost < SKIP
                skipped = 0 if true < at else at + 1 if missed else path.skipped
                matches = path.matches + (value == true != at)
                first = true if true < at else path.first
                options.append(Alignment(path.cost + cost, true, first, matches, skipped))
        best = {option.total: option for option in sorted(options, reverse=True)}
    return list(best.values())


def align(heard: Sequence[HeardNumber], numbers: Numbers) -> list[Alignment]:
    """The best alignment for each possible total, likeliest first."""
    found = sorted(_align(heard, 1, numbers) + _align(heard, 2, numbers), reverse=True)
    return sorted({option.total: option for option in found}.values())
