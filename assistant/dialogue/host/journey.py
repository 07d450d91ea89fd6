"""The story of each cup. The cup's score says how far it has come, so it keeps no state."""

from collections.abc import Iterator

from ...game import cups
from ...game.board import Animal
from ...game.race import Race
from ...game.records import Cup
from ...game.results import Result
from ...messages.outputs import Line
from ..family.family import Family
from .announce import line


def _part(cup: Cup, part: str) -> Line:
    return line(f"{cups.name(cup.number)}_{part}")


def _episode(cup: Cup, winner: Animal | None, part: str) -> Line:
    """A part of what happens if that animal wins the cup's next race."""
    step = f"loss{cup.hare + 1}" if winner is Animal.HARE else f"win{cup.tortoise + 1}"
    return _part(cup, f"{step}_{part}")


def reason(cup: Cup) -> Line:
    return _part(cup, "win1_again" if cups.earlier_visits(cup) else "win1_scene")


def _last_told(family: Family, present: Race | None) -> Result | None:
    """The latest race that moved a story on."""
    told = (it for it in family.memory.latest(present) if it.cup and it.cup.is_told)
    return next((it for it in reversed(list(told)) if it.cup_winner), None)


def last_time(family: Family, present: Race | None = None) -> Iterator[Line]:
    if (last := _last_told(family, present)) and last.cup:
        yield line("last_time", deed=_episode(last.cup, last.winner, "deed"))


def _scene(cup: Cup, last: Result | None) -> Line:
    """Where a place is visited again, the Hare's usual boasts take turns with his memories."""
    visits = cups.earlier_visits(cup)
    if cup.hare and last and last.winner is Animal.HARE:
        return line("hare_after_we_lost") if visits else _part(cup, f"loss{cup.hare}_next")
    if not cup.tortoise:
        return reason(cup)
    if visits > 1:
        return line("hare_after_we_won")
    return _episode(cup, Animal.TORTOISE, "again" if visits else "scene")


def before(family: Family, present: Race | None = None) -> Iterator[Line]:
    """What leads into the next race. A family that is in mid-cup may not know the reason yet."""
    cup = cups.still_open(family.memory.cup(present))
    scene = _scene(cup, _last_told(family, present))
    if not cup.is_told and scene != reason(cup):
        yield reason(cup)
    yield from (scene, _episode(cup, Animal.TORTOISE, "goal"))


def after(cup: Cup, winner: Animal) -> Iterator[Line]:
    """`cup` is as it stood before the race."""
    yield line("happened", deed=_episode(cup, winner, "deed"))
    is_the_end, has_won = cups.is_decided(cups.after(cup, winner)), winner is Animal.TORTOISE
    if not cups.earlier_visits(cup) or (is_the_end and not has_won):
        yield _episode(cup, winner, "then")
    elif is_the_end:
        yield _part(cup, "place_ending_again")
    else:
        yield line("hare_after_losing" if has_won else "hare_after_winning")


def so_far(family: Family, present: Race | None) -> Iterator[Line]:
    cup, next_up = cups.still_open(family.memory.cup(present)), list(before(family, present))
    if reason(cup) not in next_up:
        yield from (reason(cup), *last_time(family, present))
    yield from next_up


def goodnight(family: Family, present: Race | None) -> Line:
    return _part(family.memory.cup(present), "place_goodnight")
