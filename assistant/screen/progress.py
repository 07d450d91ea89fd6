"""How each child is getting on, in sentences for their parents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from ..dialogue.host import coaching
from ..game import habits
from ..game.results import Outing
from ..language import load, read
from ..language.host import Host

RACES_PLOTTED = 40


def _sentences(outings: Sequence[Outing], races: Sequence[Outing], code: str) -> Iterator[str]:
    """Only `races` were run to their end against the Hare. The others are told of apart."""
    words, outcomes = (
        read(code, "screen", dict[str, str]),
        Counter(it.race.outcome for it in outings),
    )

    def counted(key: str, count: int, **values: object) -> str:
        """A line has a wording of its own for none or for one, where that reads differently."""
        wording = words.get(f"{key}_{count}", words[key])
        return wording.format(count=count, **values)

    yield counted("races_run", len(races))
    if races:
        last = races[-1]
        yield counted("races_won", outcomes["won"])
        yield counted("last_exact", last.exact)
        if misses := [abs(it.task - it.count) for it in last.lifts if it.task != it.count]:
            yield counted("last_misses", round(median(misses)))
    for key, outcome in (("lessons_had", "practice"), ("races_left", "unfinished")):
        if outcomes[outcome]:
            yield counted(key, outcomes[outcome])


def of_child(outings: Sequence[Outing], code: str) -> dict[str, object]:
    races = [it for it in outings if it.race.outcome in ("won", "lost")]
    lifts = [lift for outing in outings for lift in outing.lifts]
    return {
        "habit": Host(load(code)).preview(coaching.summary(habits.estimate(lifts))),
        "sentences": list(_sentences(outings, races, code)),
        "lifts": len(lifts),
        "misses": [(it.race.started[:10], it.mean_miss) for it in races[-RACES_PLOTTED:]],
    }
