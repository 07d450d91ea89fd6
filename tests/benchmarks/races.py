"""The chance of winning, and a race's length: `python -m tests.benchmarks.races [--write]`."""

import random
import sys
from statistics import fmean

from assistant.game.position import Due
from assistant.game.race import Race, shuffle_decks
from assistant.game.records import Count, Lineup, Player
from assistant.storage.boards import assumed

from . import report

RACES = 4000
SPREADS = (0.06, 0.12, 0.2, 0.3)


def simulate(board, young, spread, seed):
    """A guess is the task plus a normal error, whose deviation is a share of the task."""
    race, rng = Race(shuffle_decks(Lineup(board, (Player("A", young),)), seed)), random.Random(seed)
    while not (now := race.position).winner:
        guess = min(32, max(0, round(rng.gauss(now.task, now.task * spread))))
        for record in [Count(guess)] if now.due is Due.COUNT else race.deal():
            race.push(record)
    return now.winner == "tortoise", len(now.turns)


def main():
    rows = []
    for track, board in assumed().items():
        for young in (False, True):
            rows.append([track, "Young Tortoise" if young else "standard"])
            for spread in SPREADS:
                wins, turns = zip(
                    *(simulate(board, young, spread, n) for n in range(RACES)), strict=True
                )
                rows[-1].append(f"{fmean(wins):.0%} in {fmean(turns):.0f} turns")
    head = ["Track", "Rules", *(f"Spread {spread:.0%}" for spread in SPREADS)]
    report.publish("rules.md", "races", report.table(head, rows), "--write" in sys.argv)


if __name__ == "__main__":
    main()
