"""The offer of an easier or a harder race, and the words for what a level changes."""

from collections.abc import Iterator

from ...game import ladder
from ...game.board import Animal
from ...game.ladder import LEVELS, RULEBOOK
from ...game.race import Race
from ...game.records import Lineup
from ...messages.intents import Act
from ...messages.outputs import Line, Output
from ...messages.patches import Preference
from ...messages.utterances import Topic
from ..family.family import Family
from ..host.announce import line
from .interview import Script
from .prompts import question


def lineups(family: Family) -> dict[int, Lineup]:
    return {level: family.evening.race_on(level) for level in LEVELS}


def _differences(before: Lineup, after: Lineup) -> Iterator[Line]:
    was_young, is_young = ([it.young for it in lineup.players] for lineup in (before, after))
    if was_young != is_young:
        yield line("level_young" if sum(is_young) > sum(was_young) else "level_not_young")
    for animal, old, new in zip(Animal, before.head_starts, after.head_starts, strict=True):
        if old != new:
            is_a_swap = (
                animal is Animal.TORTOISE and (sum(is_young) - sum(was_young)) * (new - old) < 0
            )
            key = "level_head_start" if new else "level_no_head_start"
            yield line(key + "_instead" * is_a_swap, animal=line(f"the_{animal}"), steps=new)


def move_to(family: Family, level: int) -> list[Output]:
    """Saves it, and says all that it changes."""
    differences = _differences(
        family.evening.race_on(family.settings.level), family.evening.race_on(level)
    )
    name = [line("level_rulebook")] if level == RULEBOOK else []
    return [Preference({"level": level}), *name, *differences]


def worth_offering(family: Family, last: Race | None) -> int | None:
    """Just after a run of losses or wins, the level on which they would win two races in three."""
    level, latest = family.settings.level, family.memory.latest(last)
    recent = ladder.run(latest, level)
    if family.evening.practice or not recent or latest[-1].outcome != recent[0]:
        return None
    outcome = recent[0]
    if len(recent) < min(ladder.RUNS[outcome]):  # Then the history is not waited for.
        return None
    length = len(ladder.run(family.memory.results(last), level))
    if length not in ladder.RUNS[outcome]:
        return None
    habits = [family.habit(player, last) for player in family.players]
    fairest = ladder.fairest(lineups(family), level, habits, easier=outcome == "lost")
    if fairest is None and length >= ladder.LONG_RUN[outcome]:
        return ladder.next_level(lineups(family), level, easier=outcome == "lost")
    return fairest


def way_to(family: Family, level: int) -> str:
    return "easier" if level < family.settings.level else "harder"


def offer(family: Family, last: Race | None) -> Script[None]:
    if family.options.quick or (level := worth_offering(family, last)) is None:
        return
    way = way_to(family, level)
    answer = yield question(
        line(f"offer_{way}"),
        Topic.YES_NO,
        takes=(Act.YES, Act.NO, Act.DENY),
        wishes=(way,),
        explanation=line("explain_levels"),
    )
    if answer.act not in (Act.NO, Act.DENY):
        yield from move_to(family, level)
