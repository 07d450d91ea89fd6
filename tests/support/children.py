"""Simulated children, whose lift is the task, plus their bias, plus a normal error."""

import random

from assistant.game.position import Turn
from assistant.game.records import Player
from assistant.messages.settings import Settings
from assistant.storage.boards import assumed

from .table import Table

TASKS = assumed()["long"].tasks


def guess(rng, task, *, spread, bias=0):
    """`spread` is the error's deviation, as a share of the task."""
    return min(32, max(0, round(rng.gauss(task + bias, task * spread))))


def lifts(seed, how_many, *, spread, bias=0):
    """`bias` may be a function of the task."""
    rng, turns = random.Random(seed), []
    for task in rng.choices(TASKS, k=how_many):
        count = guess(rng, task, spread=spread, bias=bias(task) if callable(bias) else bias)
        turns.append(Turn(Player("Anna"), task, count, 0, (0, 0)))
    return turns


def races(seed, how_many, *, spread, track="short", takes_offers=True):
    """Two such children play the whole dialogue. Returns each race's level, and who won it."""
    players = (Player("Anna"), Player("Ben"))
    table = Table(quick=False, settings=Settings(players=players, track=track), seed=1000 * seed)
    rng, results = random.Random(seed), []
    while len(results) < how_many:
        asked = table.conversation.view.asked
        if asked.key == "lift" and not (asked.offer and takes_offers):
            table.type(str(guess(rng, table.position.task, spread=spread)))
            if table.position.winner:
                results.append((table.race.lineup.level, table.position.winner))
        else:
            table.type("no" if asked.key.startswith("offer") and not takes_offers else "yes")
    return results
