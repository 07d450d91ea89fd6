"""A lesson: each child counts out a pile and feels it, lifts as many, and then its neighbours."""

from collections.abc import Sequence
from statistics import median

from .records import Player
from .results import Outing
from .rules import LESSON_STEPS

PILES = (3, 5, 8, 10, 12, 15, 18, 21, 24)
FIRST_PILE = 10
# The middle miss of a lesson, as a share of the pile, after which the next pile grows or shrinks.
CLOSE = 0.13
FAR = 0.3


def pile(player: Player, outings: Sequence[Outing]) -> int:
    """For the child's next lesson. Its neighbours are within their reach too."""
    piles = [it for it in PILES if it < player.highest_task] or [player.highest_task - 1]
    whole = [it.lifts for it in outings if it.race.is_lesson and len(it.lifts) >= len(LESSON_STEPS)]
    last, change = FIRST_PILE, 0
    if whole:
        last = whole[-1][0].task
        miss = median(abs(it.count - it.task) for it in whole[-1]) / last
        change = 1 if miss <= CLOSE else -1 if miss > FAR else 0
    place = sum(it <= last for it in piles) - 1 + change
    return piles[max(0, min(place, len(piles) - 1))]
