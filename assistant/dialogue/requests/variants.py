"""An easier or a harder race, and who deals. Both can be changed at any time."""

from functools import partial

from msgspec.structs import replace as changed

from ...game import ladder
from ...game.records import Dealers
from ...messages.intents import Intent
from ...messages.utterances import Utterance
from .. import races
from ..host.announce import line
from ..questions import Change, Phase
from ..referee import Referee
from ..setup import asking, levels, scripts
from ..turn import moves
from . import queries

_ASKED_BACK = {"we_deal_tasks": "tasks_on_table", "we_deal_hare": "hare_on_table"}


def _is_under_way(referee: Referee) -> bool:
    return referee.is_racing and not (moves.is_won(referee) or referee.race.lineup.practice)


def _move_to(referee: Referee, level: int) -> None:
    """Young Tortoise counts at once. Anything else needs a new race, for which they are asked."""
    family, asked = referee.family, referee.question.first
    with referee.undoable():
        referee.emit(*levels.move_to(family, level))
        if not _is_under_way(referee):
            asking.go_on_after_a_change(referee, asked, Change.RULES)
        elif not referee.race.position.turns:
            races.new_race(referee, referee.race.header.seed)
        elif helped := [it for it in referee.players if family.as_a_player(it) != it]:
            for player in helped:
                races.revise_seat(referee, player.key, young=True)
            referee.ask(asked)
        else:
            referee.question = asked
            referee.confirm(
                line("ask_to_restart"),
                partial(_restart, referee),
                on_no=partial(_keep_racing, referee),
                ends_the_race=True,
            )


def _restart(referee: Referee) -> None:
    with referee.undoable():
        races.new_race(referee)


def _keep_racing(referee: Referee) -> None:
    referee.say("from_next_race")
    referee.ask(referee.question.first)


def change_level(referee: Referee, heard: Utterance, intent: Intent) -> None:
    races.refresh(referee)
    family, now = referee.family, referee.family.settings.level
    if intent.name == "rulebook":
        level = None if now == ladder.RULEBOOK else ladder.RULEBOOK
    else:
        level = ladder.next_level(levels.lineups(family), now, easier=intent.name == "easier")
    if level is None:
        queries.reply(referee, heard, line(f"already_{intent.name}"))
    else:
        asked = line(f"ask_{intent.name}")
        referee.if_sure(heard.is_taken, asked, partial(_move_to, referee, level))


def change_dealer(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """A card that has been dealt already is still played."""
    family, asked, dealers = referee.family, referee.question.first, scripts.DEALERS[intent.name]

    def take() -> None:
        with referee.undoable():
            referee.emit(*family.choosing(**dealers), family.asked("decks"))
            referee.say(f"now_{intent.name}")
            if not referee.is_racing or moves.is_won(referee) or referee.race.lineup.is_lesson:
                asking.go_on_after_a_change(referee, asked, Change.RULES)
                return
            lineup = changed(referee.race.lineup, **dealers)
            referee.record(Dealers(lineup.tasks, lineup.hare))
            if asked.phase in (Phase.TASK, Phase.HARE):
                referee.go_on()
            else:
                referee.return_to(asked)

    is_ours = "table" in dealers.values()
    key = _ASKED_BACK.get(intent.name, "own_cards") if is_ours else "ask_you_deal"
    referee.if_sure(heard.is_taken, line(key), take)
