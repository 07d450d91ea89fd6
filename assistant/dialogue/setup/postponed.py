"""The set-up's questions that wait until they first matter."""

from functools import partial

from ... import register
from ...game.board import Card
from ...game.race import Due
from ...game.records import Handicap, Hare, Player, Survey
from ...messages.patches import ForTonight, Preference
from .. import races
from ..referee import Referee
from . import asking, children, scripts

SAFE_SPACES = 8
"""No real track ends within two turns of this space."""


def _farthest(referee: Referee) -> int:
    return max(referee.race.position.tortoise, referee.race.position.hare)


def animal_is_due(referee: Referee) -> bool:
    family, player = referee.family, referee.race.player
    is_ours_to_ask = not family.options.quick and player.key in register.keys(
        family.settings.players
    )
    is_unnamed = family.is_unnamed(player) and player not in family.options.players
    return referee.race.position.due is Due.TASK and is_unnamed and is_ours_to_ask


def _take_typed_names(referee: Referee) -> None:
    races.refresh(referee)
    races.take_names(referee, referee.family.is_unnamed)


def _swap(referee: Referee, unnamed: Player, known: Player) -> None:
    """The one in that seat has played before."""
    family, seat = referee.family, register.keys(referee.race.players).index(unnamed.key)
    tonight = family.tonight.playing
    referee.record(Handicap(seat, family.as_a_player(known)))
    referee.emit(*family.seating(known if it.key == unnamed.key else it for it in family.usual))
    if tonight:
        keys = tuple(known.key if key == unnamed.key else key for key in tonight)
        referee.emit(ForTonight({"playing": keys}))


def ask_animal(referee: Referee) -> None:
    family, race = referee.family, referee.race
    _take_typed_names(referee)
    player = race.player

    def take(chosen: Player | None) -> None:
        _take_typed_names(referee)
        unnamed = [it for it in race.players if family.is_unnamed(it)]
        if chosen is None:
            plan = partial(children.with_animals, players=race.players, others=family.usual)
            for child in asking.at_once(referee, plan):
                if child.key in register.keys(unnamed):
                    races.revise(referee, child.key, name=child.name, animal=child.animal)
        elif player.key not in register.keys(unnamed):
            races.revise(referee, player.key, animal=family.animal_of(chosen))
        elif chosen.key in register.keys([*family.settings.players, *family.former_guests]):
            _swap(referee, player, chosen)
        else:
            races.revise(referee, player.key, name=chosen.name, animal=chosen.animal)
        referee.go_on()

    if family.is_unnamed(player):
        others = [*race.players, *family.usual]
        script = partial(children.child_by_animal, key="next_animal", others=others)
        asking.hold(referee, script, take, purpose=("animal", player.key))
    else:
        referee.go_on()


def _is_a_guess(referee: Referee) -> bool:
    return referee.family.given_board is None and not (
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
    asking.hold(referee, script, take, purpose=asking.TRACK)


def count_the_track(referee: Referee) -> None:
    """The family has said that it has one."""
    to_ask = (*referee.family.settings.to_ask, "track", "decks")
    with referee.undoable():
        referee.emit(Preference({"box": True, "to_ask": to_ask}))
        ask_track(referee, has_agreed=True)
