"""The scripts that find out who plays. A child who may be a known one is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace as changed

from ... import register
from ...game.board import RACE_CARDS
from ...game.records import MOST_PLAYERS, SMALLEST_HIGHEST_TASK, Player
from ...language.phrases import UNLISTED
from ...messages.intents import Act, Change
from ...messages.patches import ChildChange
from ...messages.utterances import Topic
from ..family.family import Family
from ..host.announce import line
from ..questions import Changed
from .interview import Script
from .prompts import agrees, number, question, yes_no

SMALL_NUMBERS = 10
"""The highest task at a table where not everyone counts far, until each child has been asked."""
FARTHEST_COUNTED = 1000
MOST_GUESSES_AT_A_NEWCOMER = 3


@dataclass
class Choices:
    """What a family has answered so far. It is saved together, at the end."""

    settings: dict[str, Any] = field(default_factory=dict)
    players: tuple[Player, ...] = ()
    """Empty while they are as before."""


class Chosen(NamedTuple):
    """What a child wants to be called."""

    name: str
    animal: str = ""
    """It is empty for a name of their own."""


def animal(family: Family, key: str, others: Sequence[Player]) -> Script[Chosen]:
    """One who has no wish gets the first that is free. `others` begins with those at the table."""
    free = family.free_animals(others) or family.free_animals(others[:MOST_PLAYERS])
    first, *rest = free.values()
    offer = (
        line("choice_of_three", first=first, second=rest[0], third=rest[1]) if rest[1:] else first
    )
    asked = question(
        line(key, animals=offer),
        Topic.ANIMAL,
        takes=(Act.ANIMAL, Act.ANY_CHOICE),
        explanation=line("say_animal", animals=offer),
        animals=tuple(free),
    )
    while True:
        answer = yield asked
        name, kind = answer.given_name, family.animal_called(answer.given_name) or answer.name
        if kind in free:
            return Chosen(free[kind], kind)
        if kind in family.names.animals:
            yield line("animal_taken", animals=offer)
        elif register.with_name(name, others):
            yield line("name_taken", name=name)
        elif name and (yield from yes_no("is_your_name", name=name)):
            return Chosen(name)
        elif name:
            yield line("name_missed")
        elif kind == UNLISTED:
            yield line("no_such_animal", animals=offer)
        else:
            yield from [line("name_missed")] if kind == Change.NAME else []
            return Chosen(first, next(iter(free)))


def new_child(family: Family, kind: str, name: str = "") -> Script[Player]:
    """A guest who once had that name goes into the register, and so keeps their own history."""
    name = name or family.names.animals[kind]
    if namesake := register.with_name(name, family.former_guests):
        yield from register.enrolled(family.settings, namesake)
    return Player(name, id=family.new_id(), animal=kind)


def child_by_animal(family: Family, key: str, others: Sequence[Player]) -> Script[Player]:
    name, kind = yield from animal(family, key, others)
    known = (*register.everyone(family.settings), *family.former_guests)
    with_the_animal = (it for it in known if family.animal_of(it) == kind)
    child = next(with_the_animal, None) if kind else register.with_name(name, known)
    if not (child and (yield from yes_no("played_before", name=child.name))):
        child = yield from new_child(family, kind, name)
    yield line("welcome_player", name=child.name)
    yield from [] if kind else [line("name_can_be_spelt")]
    return child


def with_animals(
    family: Family, players: Sequence[Player], others: Sequence[Player] = ()
) -> Script[tuple[Player, ...]]:
    """Those who have not chosen yet get the animals that are left."""
    named: list[Player] = []
    free = chain(family.free_animals([*players, *others]), family.free_animals(players))
    for player in players:
        if family.is_unnamed(player):
            kind = next(it for it in free if it not in map(family.animal_of, named))
            child = yield from new_child(family, kind)
            player = changed(player, name=child.name, animal=child.animal, id=player.key)
        named.append(player)
    return tuple(named)


def newcomer(family: Family, seated: Sequence[Player]) -> Script[Player]:
    """A typed name cannot be heard, so the likeliest of those who are away are asked for."""
    away = [*family.options.players, *family.usual, *family.guests]
    away += filter(family.has_a_typed_name, register.everyone(family.settings))
    known = (family.children[key] for key in dict.fromkeys(register.keys(away)))
    likely = [it for it in known if register.may_join(it, seated) and not family.is_unnamed(it)]
    for child in likely[:MOST_GUESSES_AT_A_NEWCOMER]:
        if (yield from yes_no("is_joining", name=child.name)):
            return child
    others = [*seated, *family.chosen, *family.usual]
    return (yield from child_by_animal(family, "which_animal", others))


def choose(family: Family, chosen: Choices, absent: Sequence[Player] = ()) -> Script[None]:
    """Only the youngest chooses an animal now. The others do at their first turns."""
    how_many = yield from number(line("how_many_players"), 1, MOST_PLAYERS, "players_range")
    unnamed = [Player(name, id=family.new_id()) for name in family.names.numbered[:how_many]]
    named = filter(family.has_a_typed_name, register.everyone(family.settings))
    likely: list[Player] = []
    for child in (*family.usual, *named):
        if register.may_join(child, likely) and not (child in absent or family.is_unnamed(child)):
            likely.append(child)
    del likely[MOST_PLAYERS:]
    seat = 0
    while True:
        chosen.players = (*likely, *unnamed[len(likely) :])[:how_many]
        if seat == min(how_many, len(likely)):
            break
        if (yield from yes_no("are_these_playing", names=(likely[seat].name,))):
            seat += 1
        else:
            del likely[seat]
    if not likely:
        key = "youngest_animal" if how_many > 1 else "which_animal"
        chosen.players = ((yield from child_by_animal(family, key, ())), *chosen.players[1:])


def confirm_or_choose(family: Family, chosen: Choices) -> Script[None]:
    if family.options.players:
        return
    players = family.chosen
    asked = line("are_these_playing", names=tuple(player.name for player in players))
    if not (players and (yield from agrees(asked, settled_by=(Changed.PLAYERS,)))):
        yield from choose(family, chosen, absent=players if len(players) == 1 else ())


def can_all_count(family: Family, chosen: Choices) -> Script[None]:
    """Asked about new children, and on a first evening. It changes no number that was given."""
    known, players = register.keys(family.settings.players), chosen.players or family.usual
    is_first_evening = not family.settings.is_set_up
    new = [
        it
        for it in players
        if it.highest_task == RACE_CARDS and (is_first_evening or it.key not in known)
    ]
    highest = max(family.evening.board.tasks)
    is_moot = family.evening.tasks == "table" or highest <= SMALL_NUMBERS
    is_given = family.options.players and not chosen.players
    if is_moot or is_given or not new or (yield from yes_no("all_can_count", highest=highest)):
        return
    chosen.players = tuple(
        changed(it, highest_task=SMALL_NUMBERS) if it in new else it for it in chosen.players
    )
    yield from (
        ChildChange(it.key, {"highest_task": SMALL_NUMBERS}) for it in new if it.key in known
    )
    chosen.settings["to_ask"] += ("reach",)
    yield line("small_numbers", highest=SMALL_NUMBERS)


def highest_task(player: Player) -> Script[int]:
    ask = line("how_far_can_count", name=player.name)
    highest = min((yield from number(ask, SMALLEST_HIGHEST_TASK, FARTHEST_COUNTED)), RACE_CARDS)
    yield line("will_go_up_to", name=player.name, highest=highest)
    return highest
