"""What would help a child: a tip, Young Tortoise, or a smaller task."""

from itertools import pairwise

from ...game.race import Race, Turn
from ...game.rules import tortoise_steps
from ...messages import Line

OFFER = "offer_young"


def _cure(turn: Turn) -> str | None:
    if turn.steps:
        return None
    if tortoise_steps(turn.task, turn.count, young=True):
        return OFFER
    return "tip_lift_more" if turn.count < turn.task else "tip_lift_fewer"


def _repeated(turns: list[Turn]) -> list[str | None]:
    """For each lift, what would have helped both it and the one before."""
    cures = [None, *map(_cure, turns)]
    return [one if one == other else None for one, other in pairwise(cures)]


def advice(race: Race) -> Line | None:
    """Once in a race for the table, when it misses alike; else once for the child who is next."""
    turns, player = race.position.turns, race.player
    *earlier, latest = [None, *_repeated(turns)]
    if latest and latest not in earlier:
        return Line(latest)
    own = [index for index, turn in enumerate(turns) if turn.player.key == player.key]
    *own_earlier, own_latest = [None, *_repeated([turns[index] for index in own])]
    is_new = own_latest not in (*own_earlier, *earlier, latest)
    is_moot = own_latest == OFFER and player.young
    return Line(f"{own_latest}_for", {"name": player.name}) if is_new and not is_moot else None


def smaller_task(race: Race) -> int | None:
    """For a real task card that is above the child's highest number."""
    smaller = race.within_reach(race.position.task)
    return smaller if smaller != race.position.task else None
