"""The set-up's questions that wait until they first matter."""

from functools import partial

from msgspec.structs import replace as changed

from ...game.board import Card
from ...game.race import Due
from ...game.records import Handicap, Hare, Survey
from ...messages import Preference
from ..referee import Referee
from . import asking, scripts

SAFE_SPACES = 8
"""No real track ends within two turns of this space."""


def _farthest(referee: Referee) -> int:
    return max(referee.race.position.tortoise, referee.race.position.hare)


def animal_is_due(referee: Referee) -> bool:
    family, race = referee.family, referee.race
    is_unnamed = race.player.name in family.names.numbered
    is_ours_to_ask = not (family.options.quick or family.options.players)
    is_saved = any(player.key == race.player.key for player in family.settings.players)
    return race.position.due is Due.TASK and is_unnamed and is_ours_to_ask and is_saved


def ask_animal(referee: Referee) -> None:
    family, race, seat = referee.family, referee.race, referee.race.seat

    def take(name: str | None) -> None:
        players = tuple(race.players)
        if name:
            child = changed(family.child(name), highest_task=players[seat].highest_task)
            named = (*players[:seat], child, *players[seat + 1 :])
        else:
            named = scripts.with_animals(family, players)
        for place, (old, new) in enumerate(zip(players, named, strict=True)):
            if new != old:
                referee.record(Handicap(place, changed(new, young=old.young or new.young)))
                referee.emit(*family.revise(old.key, name=new.name, id=new.id, young=new.young))
        referee.go_on()

    script = partial(scripts.animal, key="next_animal", others=race.players)
    asking.hold(referee, script, take, is_in_a_race=True)


def _is_a_guess(referee: Referee) -> bool:
    return referee.family.options.board is None and not (
        referee.family.own_board and not referee.family.has_to_ask("track")
    )


def track_is_due(referee: Referee) -> bool:
    """Before the first carrot, and long before the finish."""
    race = referee.race
    if not (referee.family.has_to_ask("track", "board") and _is_a_guess(referee)):
        return False
    if race.position.due is Due.HARE:
        return race.lineup.hare == "table" or race.deal() == [Hare(Card.CARROT)]
    return race.position.due is Due.TASK and _farthest(referee) >= SAFE_SPACES


def may_have_a_track(referee: Referee) -> bool:
    """Of a family that skipped the question about the box."""
    is_time = _farthest(referee) >= SAFE_SPACES
    return referee.family.has_to_ask("box") and _is_a_guess(referee) and is_time


def ask_track(referee: Referee, *, has_agreed: bool = False) -> None:
    family, farthest = referee.family, _farthest(referee)

    def take(_: None) -> None:
        if family.board.finish > _farthest(referee):
            referee.record(Survey(family.board.finish, family.board.carrots))
        referee.go_on()

    script = partial(scripts.survey, farthest=farthest, has_agreed=has_agreed)
    asking.hold(referee, script, take, is_in_a_race=True)


def count_the_track(referee: Referee) -> None:
    """The family has said that it has one."""
    to_ask = (*referee.family.settings.to_ask, "track", "decks")
    referee.emit(Preference({"box": True, "to_ask": to_ask}))
    ask_track(referee, has_agreed=True)
