"""Undo takes back the last thing that the family did: a move, a coming or going, or a deed."""

from functools import partial

from ...game.records import Reseat
from ...messages.events import Standing
from ...messages.intents import Act, Intent
from ...messages.outputs import Reopen
from ...messages.patches import Patch
from ...messages.utterances import Utterance
from ..deeds import Deed
from ..host.announce import line
from ..questions import Phase
from ..referee import LastMove, Referee
from ..setup import asking
from ..turn import corrections
from . import roster


def undo(referee: Referee, heard: Utterance, intent: Intent) -> None:
    is_sure = heard.is_taken and intent.act is Act.UNDO
    referee.if_sure(is_sure, line("ask_undo"), partial(_take_back, referee))


def _take_back(referee: Referee) -> None:
    if deed := referee.last_deed:
        referee.say("undone")
        _reverse(referee, deed)
        _ask_again(referee)
    elif referee.is_racing and (seat := referee.race.last_seating):
        referee.say("undone")
        referee.record(Reseat())
        roster.seat_for_tonight(referee, seat.player, plays=seat.is_taken)
        _ask_again(referee)
    elif referee.is_racing and referee.race.position.last_answer is not None:
        corrections.undo_a_move(referee)
    else:
        referee.say("nothing_to_undo")
        referee.return_to(referee.question.first)


def _reverse(referee: Referee, deed: Deed) -> None:
    referee.deeds.pop()
    if referee.latest_race is not (earlier := deed.race or deed.unfinished):
        if earlier:
            referee.family.memory.forget_the_last()
        referee.set_race(deed.race, unfinished=deed.unfinished)
        referee.races_begun, referee.last_move = deed.races_begun, LastMove()
        referee.emit(Reopen())
    for change in deed.reversal:
        if isinstance(change, Patch):
            referee.emit(change)
        else:
            referee.record(change)
    referee.question = deed.question


def _ask_again(referee: Referee) -> None:
    asked = referee.question.first
    if referee.is_racing:
        referee.catch_up()
        referee.emit(Standing(referee.race.position.tortoise, referee.race.position.hare))
    if asked.phase in (Phase.SET_UP, Phase.FINISH):
        referee.ask(asked)
    elif referee.is_racing:
        referee.go_on()
    else:
        asking.begin(referee)


def mend_the_set_up(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """ "No, three" in place of the number that was just given."""

    def take() -> None:
        if deed := referee.last_deed:
            _reverse(referee, deed)
            referee.say("count", count=intent.number)
            asking.take(referee, Intent(Act.AMOUNT, intent.number))

    referee.if_sure(heard.is_taken, line("did_you_say", number=intent.number), take)
