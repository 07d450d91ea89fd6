"""The coach and the ladder, simulated: `python -m tests.benchmarks.coach [--write]`."""

import sys
from statistics import fmean, mode

from assistant.game import habits
from tests.support import children

from . import report

SPREADS = (0.06, 0.12, 0.16, 0.2, 0.25, 0.3)
CHILDREN, LIFTS = 2000, 20
FAMILIES, RACES, SETTLING_RACES = 6, 40, 10


def named(spread, bias, how_many=CHILDREN, lifts=LIFTS):
    """The share of children of whom it says "too many", and of whom "too few"."""
    samples = (
        children.lifts(f"{spread} {bias} {seed}", lifts, spread=spread, bias=bias)
        for seed in range(how_many)
    )
    claims = [it.biases[0].cards if it.biases else 0 for it in map(habits.estimate, samples)]
    return fmean(it > 0 for it in claims), fmean(it < 0 for it in claims)


def _coach():
    rows = {
        f"A bias of two cards is named rightly, after {LIFTS} lifts": lambda it: fmean(
            [named(it, 2)[0], named(it, -2)[1]]
        ),
        f"The same after {2 * LIFTS} lifts": lambda it: fmean(
            [named(it, 2, lifts=2 * LIFTS)[0], named(it, -2, lifts=2 * LIFTS)[1]]
        ),
        f"A bias is claimed where there is none, after {LIFTS} lifts": lambda it: sum(named(it, 0)),
    }
    return [[title, *(f"{share(it):.1%}" for it in SPREADS)] for title, share in rows.items()]


def _ladder(track):
    cells = []
    for spread in SPREADS:
        families = [
            children.races(seed, RACES, spread=spread, track=track)[SETTLING_RACES:]
            for seed in range(FAMILIES)
        ]
        shares = [fmean(winner == "tortoise" for _, winner in it) for it in families]
        level = mode(level for family in families for level, _ in family)
        cells.append(f"{fmean(shares):.0%} ({min(shares):.0%} to {max(shares):.0%}), level {level}")
    return [track, *cells]


def main():
    head, write = [f"Spread {spread:.0%}" for spread in SPREADS], "--write" in sys.argv
    report.publish("coach.md", "bias", report.table(["", *head], _coach()), write)
    rows = [_ladder(track) for track in ("short", "long")]
    report.publish("coach.md", "ladder", report.table(["Track", *head], rows), write)


if __name__ == "__main__":
    main()
