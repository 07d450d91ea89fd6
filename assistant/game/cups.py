"""The cup for which the family and the Hare play, and each child's challenge in it."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from .board import Animal
from .habits import BIG_TASK, FEWEST_LIFTS, LATEST_LIFTS
from .position import Turn
from .records import Cup
from .results import Outing

WINS_A_CUP = 5
NAMES = ("carrot", "cabbage", "pumpkin", "tomato", "flower", "sun")
"""The cups take these in turn."""
TIMES_A_CHALLENGE = 3
"""The lines that name the feats spell it out."""
FITTING_RATE = 0.2
"""A child who manages a feat this often does their challenge in about fifteen lifts."""


def name(number: int) -> str:
    return NAMES[number % len(NAMES)]


def earlier_visits(cup: Cup) -> int:
    """How many cups before it were run in the same place."""
    return cup.number // len(NAMES)


def after(cup: Cup, winner: Animal | None) -> Cup:
    """With one more race counted, if it was run to its end."""
    if winner is Animal.TORTOISE:
        won = (*cup.won, cup.number) if cup.tortoise + 1 == WINS_A_CUP else cup.won
        return replace(cup, tortoise=cup.tortoise + 1, won=won)
    return replace(cup, hare=cup.hare + 1) if winner else cup


def is_decided(cup: Cup) -> bool:
    return max(cup.tortoise, cup.hare) >= WINS_A_CUP


def still_open(cup: Cup) -> Cup:
    """That cup, or the next."""
    return Cup(cup.number + 1, won=cup.won) if is_decided(cup) else cup


def has_challenges(cup: Cup) -> bool:
    """They begin with its second race, since the cup itself is the news of the first."""
    return cup.tortoise + cup.hare > 0


class Feat(StrEnum):
    """There is one for each seat at a full table. The easiest comes last."""

    BIG = auto()
    EXACT = auto()
    CLOSE = auto()
    STRIDE = auto()
    SMALL = auto()
    LIGHT = auto()
    NEAR = auto()
    MOVE = auto()


_IS_DONE: dict[Feat, Callable[[Turn], bool]] = {
    Feat.BIG: lambda lift: lift.task >= BIG_TASK and lift.steps > 0,
    Feat.EXACT: lambda lift: lift.count == lift.task,
    Feat.CLOSE: lambda lift: abs(lift.count - lift.task) <= 1,
    Feat.STRIDE: lambda lift: lift.steps >= 2,
    Feat.SMALL: lambda lift: lift.task < BIG_TASK and lift.steps > 0,
    Feat.LIGHT: lambda lift: 0 < lift.count <= lift.task,
    Feat.NEAR: lambda lift: abs(lift.count - lift.task) <= 3,
    Feat.MOVE: lambda lift: lift.steps > 0,
}


class Challenge(NamedTuple):
    """Every child has the same number to reach, so that none is measured against another."""

    feat: Feat
    done: int
    has_begun: bool
    """The child has lifted for it."""
    has_just_counted: bool
    """The child's last lift was such a feat."""

    @property
    def to_go(self) -> int:
        return max(0, TIMES_A_CHALLENGE - self.done)


def _fitting(lifts: Sequence[Turn], cup: Cup, free: Sequence[Feat]) -> Feat:
    """From cup to cup, the two rarest feats that the child manages often enough take turns."""
    if len(lifts) < FEWEST_LIFTS:
        return free[-1]
    rates = {feat: sum(map(_IS_DONE[feat], lifts)) / len(lifts) for feat in reversed(free)}
    fitting = sorted((it for it in free if rates[it] >= FITTING_RATE), key=rates.__getitem__)[:2]
    return fitting[cup.number % len(fitting)] if fitting else max(rates, key=rates.__getitem__)


def challenge(outings: Sequence[Outing], cup: Cup, taken: Sequence[Feat] = ()) -> Challenge:
    """Of the child whose outings these are. It is chosen by the lifts before it began."""
    before: list[Turn] = []
    since: list[Turn] = []
    for outing in (it for it in outings if not it.race.practice):
        then = outing.race.cup
        counts = then is not None and then.number == cup.number and has_challenges(then)
        (since if counts else before).extend(outing.lifts)
    free = [it for it in Feat if it not in taken] or list(Feat)
    feat = _fitting(before[-LATEST_LIFTS:], cup, free)
    done = list(map(_IS_DONE[feat], since))
    return Challenge(feat, done=sum(done), has_begun=bool(done), has_just_counted=any(done[-1:]))
