"""Beginning a race, and keeping the one that is on in step with the register."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from msgspec.structs import replace as changed

from .. import register
from ..game import cups, lessons
from ..game.race import Race, shuffle_decks
from ..game.records import Handicap, Header, Player, plain_name
from ..messages.patches import ChildChange, ForTonight
from .host import announce, cup, story
from .referee import LastMove, Referee


def _begin(referee: Referee, race: Race) -> None:
    if (earlier := referee.latest_race) and earlier is not race:
        referee.family.memory.add(earlier)
    referee.set_race(race, unfinished=None)
    referee.last_move = LastMove()
    referee.races_begun += 1
    referee.family.meet(race.players)
    referee.question = replace(referee.question.first, interview=None, board=None)
    referee.timeline.tokens = None
    referee.announce()


def refresh(referee: Referee) -> None:
    """Takes in the files as a parent has edited them. Undo must not overwrite that."""
    stored = referee.family.edited()
    if stored and referee.family.adopt(stored, unsaved=referee.outputs):
        referee.deeds.clear()


def _header(referee: Referee, seed: int) -> Header:
    family, earlier = referee.family, referee.latest_race
    lineup = changed(family.lineup(), cup=cups.still_open(family.memory.cup(earlier)))
    header = shuffle_decks(lineup, seed)
    if not lineup.is_lesson:
        return header
    piles = [lessons.pile(it, family.outings(it, earlier)) for it in lineup.players]
    return changed(
        header, lineup=changed(lineup, tasks="assistant"), task_deck=lessons.tasks(piles)
    )


def new_race(referee: Referee, seed: int | None = None) -> None:
    """With a `seed` it is the present race that begins again, before its first lift."""
    refresh(referee)
    family, is_new = referee.family, seed is None
    if seed is None:
        given = family.options.seed
        seed = secrets.randbits(32) if given is None else given + referee.races_begun
    race = Race(_header(referee, seed))
    _begin(referee, race)
    referee.emit(race.header)
    referee.put_tokens(announce.start(race))
    if is_new:
        referee.emit(*announce.opening(race))
        referee.emit(*(cup.opening(race, family) or story.taunt(race, family)))
    referee.go_on()


def resume(referee: Referee) -> None:
    race = referee.unfinished
    assert race
    _begin(referee, race)
    if not referee.family.chosen:
        referee.emit(ForTonight({"playing": register.keys(race.players)}))
    referee.say("resumed")
    referee.say_standing()
    referee.go_on()


def revise_seat(referee: Referee, key: str, **values: object) -> None:
    for seat, player in enumerate(referee.race.players if referee.is_racing else ()):
        if player.key == key:
            referee.record(Handicap(seat, changed(player, id=key, **values)))


def revise(referee: Referee, key: str, **values: object) -> None:
    """Changes these fields of one child, in this race and in the register."""
    revise_seat(referee, key, **values)
    referee.emit(ChildChange(key, values))


def take_names(referee: Referee, is_wanted: Callable[[Player], bool]) -> None:
    """Calls these players as the register does, unless another at the table has that name."""
    children, players = referee.family.children, referee.race.players
    names = {it.key: children.get(it.key, it).name if is_wanted(it) else it.name for it in players}
    if len({*map(plain_name, names.values())}) == len(names):
        for player in (it for it in players if names[it.key] != it.name):
            revise_seat(referee, player.key, name=names[player.key])
