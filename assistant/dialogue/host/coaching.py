"""What would help a child, and what their parents are told. All of it comes from their lifts."""

from collections.abc import Iterator

from ...game import lessons
from ...game.habits import BIG_TASK, FEWEST_LIFTS, Bias, Habit
from ...game.position import Turn
from ...game.race import Race
from ...game.records import Player
from ...game.rules import tortoise_steps
from ...messages.outputs import Line
from ..family.family import Family
from .announce import line

STEADY = 0.09
UNEVEN = 0.17
"""Spreads."""
MOST_SKIPS_NAMED = 2
RACES_WITH_AN_OFFER = 2
"""Young Tortoise is offered in a family's first races. After those the ladder has it."""


def _bias(kind: str, bias: Bias, **values: object) -> Line:
    way = "over" if bias.cards > 0 else "short"
    tasks = line(f"tasks_{bias.tasks}", small=BIG_TASK - 1)
    return line(f"{kind}_{way}", cards=round(abs(bias.cards)), tasks=tasks, **values)


def summary(habit: Habit) -> Line:
    """One sentence for the parents."""
    if not habit.is_known:
        return line("habit_unknown", lifts=habit.lifts, needed=FEWEST_LIFTS)
    parts = [_bias("habit", bias) for bias in habit.biases] or [line("habit_no_bias")]
    spread = "steady" if habit.spread < STEADY else "fair" if habit.spread < UNEVEN else "uneven"
    parts.append(line(f"habit_{spread}"))
    parts += [line("habit_improving")] if habit.is_improving else []
    parts += [line("habit_skips", skips=habit.skips[:MOST_SKIPS_NAMED])] if habit.skips else []
    sentence = parts.pop()
    while parts:
        sentence = line("habit_and", first=parts.pop(), rest=sentence)
    return line("habit", parts=sentence)


def _counting_tip(player: Player, number: int) -> Line:
    return line("tip_skips", name=player.name, before=number - 1, number=number, next=number + 1)


def hints(player: Player, habit: Habit, task: int | None) -> Iterator[Line]:
    """For a child who asks. `task` is the one that they are about to lift."""
    fitting = [it for it in habit.biases if task and it.applies_to(task)] or habit.biases
    if not habit.is_known:
        yield line("tip_too_early", name=player.name)
    elif fitting:
        yield _bias("tip", fitting[0], name=player.name)
    else:
        yield line("tip_uneven" if habit.spread >= UNEVEN else "tip_no_bias", name=player.name)
    if habit.skips:
        yield _counting_tip(player, habit.skips[0])


def _own(race: Race) -> list[Turn]:
    return [turn for turn in race.position.turns if turn.player.key == race.player.key]


def tip(race: Race, family: Family) -> Line | None:
    """For the child who is next, if their last lift scored nothing in their usual way.

    A family that has just won is left in peace.
    """
    own, player = _own(race), race.player
    if not own or own[-1].steps or race.lineup.is_lesson or family.memory.last_outcome == "won":
        return None
    habit, is_over = family.habit(player, race), own[-1].count > own[-1].task
    if not habit.is_known:
        is_alike = own[1:] and not own[-2].steps and (own[-2].count > own[-2].task) is is_over
        key = "last_two_thick" if is_over else "last_two_thin"
        return line(key, name=player.name) if is_alike else None
    usual = (it for it in habit.biases if it.applies_to(own[-1].task) and (it.cards > 0) is is_over)
    return next((_bias("tip", it, name=player.name) for it in usual), None)


def _would_score_if_young(lifts: list[Turn]) -> bool:
    """The last two."""
    missed = [it for it in lifts[-2:] if not it.steps]
    return sum(tortoise_steps(it.task, it.count, young=True) > 0 for it in missed) == 2


def helped_by_young(race: Race, family: Family) -> list[Player]:
    """Everyone, if it would have helped the table's last two lifts; or the child who is next."""
    is_new = len(family.memory.latest(None)) < RACES_WITH_AN_OFFER
    if race.lineup.is_lesson or not is_new:
        return []
    if _would_score_if_young(race.position.turns):
        return [it for it in race.players if not it.young]
    return [race.player] if _would_score_if_young(_own(race)) and not race.player.young else []


def after_a_lesson(race: Race, family: Family) -> Iterator[Line]:
    """It names nobody, so that no child is left out."""
    felt = {turn.player: turn.task for turn in reversed(race.position.turns)}
    if any(lessons.pile(it, family.outings(it, race)) > pile for it, pile in felt.items()):
        yield line("lesson_grows")
