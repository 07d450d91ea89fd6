"""Easier and harder races, made of open changes, and the chance of winning on each level."""

import random
from collections.abc import Mapping, Sequence
from itertools import cycle, takewhile
from typing import NamedTuple

from .board import RACE_CARDS, Board
from .habits import Habit
from .records import Lineup
from .results import Result
from .rules import hare_space, tortoise_steps


class Level(NamedTuple):
    young: bool = False
    """Young Tortoise for everyone."""
    tortoise: float = 0
    hare: float = 0
    """Their head starts, as shares of the track."""

    def head_starts(self, board: Board) -> tuple[int, int]:
        return round(self.tortoise * board.finish), round(self.hare * board.finish)


RULEBOOK = 0
YOUNG = -2
LEVELS = {
    -3: Level(young=True, tortoise=0.5),
    YOUNG: Level(young=True),
    -1: Level(tortoise=0.4),
    RULEBOOK: Level(),
    1: Level(hare=0.25),
    2: Level(hare=0.5),
}

FAIR_CHANCE = 2 / 3
WORTH_A_CHANGE = 0.05
"""How much nearer to a fair chance another level must be."""
RUNS = {"lost": (2, 4, 7, 10, 15, 20), "won": (3, 6, 12, 24, 48)}
"""So many races in a row bring an offer, which thus comes ever more rarely if it is declined."""
LONG_RUN = {"lost": 4, "won": 6}
"""From here on the races are believed before the estimates, and the next level is offered."""
SIMULATED_RACES = 400
LONGEST_SIMULATED_RACE = 100
"""In turns. A family's own Hare deck may never take him to the finish."""


def _is_won(lineup: Lineup, habits: Sequence[Habit], rng: random.Random) -> bool:
    """It is `Race` without its records, which would take ten times as long."""
    board, (tortoise, hare) = lineup.board, lineup.head_starts
    cards = board.hare_cards()
    rng.shuffle(cards)
    seats = cycle(zip(lineup.players, habits, strict=True))
    turns = zip(range(LONGEST_SIMULATED_RACE), seats, cycle(cards), strict=False)
    for _, (player, habit), card in turns:
        task = player.within_reach(rng.choice(board.tasks))
        count = min(max(round(habit.guess(task, rng)), 0), RACE_CARDS)
        steps = tortoise_steps(task, count, young=player.young)
        if (tortoise := tortoise + steps) >= board.finish:
            return True
        hare = hare_space(card, board, hare=hare, tortoise=tortoise, steps=steps)
        if hare >= board.finish:
            return False
    return False


def chance(lineup: Lineup, habits: Sequence[Habit]) -> float:
    """That these children win. It is the same each time it is asked for."""
    rng = random.Random(0)
    return sum(_is_won(lineup, habits, rng) for _ in range(SIMULATED_RACES)) / SIMULATED_RACES


def is_easier(one: Lineup, than: Lineup) -> bool:
    """By the rules alone: more children are young, or as many and the Tortoise starts better."""

    def ease(lineup: Lineup) -> tuple[int, int]:
        tortoise, hare = lineup.head_starts
        return sum(player.young for player in lineup.players), tortoise - hare

    return ease(one) > ease(than)


def next_level(lineups: Mapping[int, Lineup], level: int, *, easier: bool) -> int | None:
    """It passes over those that add nothing for children who are young anyway."""
    now = lineups[level]
    if easier:
        return max(
            (n for n, it in lineups.items() if n < level and is_easier(it, now)), default=None
        )
    return min((n for n, it in lineups.items() if n > level and is_easier(now, it)), default=None)


def run(results: Sequence[Result], level: int) -> list[str]:
    """The outcomes of the last races on this level, as long as they are the same."""
    ended = [it for it in reversed(results) if it.outcome in RUNS]
    alike = takewhile(lambda it: (it.outcome, it.level) == (ended[0].outcome, level), ended)
    return [it.outcome for it in alike]


def fairest(
    lineups: Mapping[int, Lineup], level: int, habits: Sequence[Habit], *, easier: bool
) -> int | None:
    """The level in that direction on which they would win about two races in three."""
    distances = {
        n: abs(chance(it, habits) - FAIR_CHANCE) - WORTH_A_CHANGE * (n == level)
        for n, it in lineups.items()
        if n == level
        or (is_easier(it, lineups[level]) if easier else is_easier(lineups[level], it))
    }
    best = min(distances, key=distances.__getitem__)
    return None if best == level else best
