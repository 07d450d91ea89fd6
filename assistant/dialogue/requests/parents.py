"""What a parent has done on the page, as it reaches the table."""

from collections.abc import Callable, Sequence

from ...game.records import Handicap, Player
from ...messages.patches import Patch
from .. import races
from ..referee import Referee
from ..setup import asking, scripts
from ..turn import moves


def adopt(referee: Referee, tonight: Sequence[Patch], *, starts_a_race: bool) -> None:
    """A new name is used at once, the rest from the next race. An open set-up begins again."""
    family, asked = referee.family, referee.question.first
    before, children = (family.lineup(), family.settings.track), family.children
    races.refresh(referee)
    for patch in tonight:
        family.note(patch)
    if tonight:
        referee.deeds.clear()
    if starts_a_race:
        with referee.undoable():
            referee.emit(*([] if family.settings.track else [scripts.first_settings(family)]))
            races.new_race(referee)
    elif referee.is_racing:
        player, players = referee.race.player, referee.race.players
        names = {key: child.name for key, child in family.children.items()}
        races.take_names(referee, lambda it: children.get(it.key, it).name != names.get(it.key))
        if referee.race.players != players and referee.is_at_play:
            moves.ask_anew(referee, asked, player)
    elif asked.interview and (family.lineup(), family.settings.track) != before:
        asking.begin(referee)


def erase(referee: Referee, forgotten: Callable[[Player], Player]) -> None:
    """A child in a race that is not over plays on, as if for the first time."""
    referee.family.memory.revise_players(forgotten)
    referee.deeds.clear()
    if race := referee.latest_race:
        players = race.players
        race.revise_players(forgotten)
        for seat, player in enumerate([] if race.position.winner else players):
            if forgotten(player) != player:
                race.push(back := Handicap(seat, player))
                referee.emit(back)
