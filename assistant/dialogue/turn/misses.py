"""What is said when something was not understood, or had no place."""

from dataclasses import replace

from ...game.board import RACE_CARDS
from ...messages import Utterance
from ..decision import REPLY_SECONDS
from ..questions import Phase
from ..referee import Referee
from . import moves

MISSES_BEFORE_A_GUESS = 3


def answer(referee: Referee, heard: Utterance) -> None:
    question = referee.question
    is_next_try = not heard.spoken or heard.start - question.missed_at < REPLY_SECONDS
    guess = heard.guess if heard.guess is not None and heard.guess <= RACE_CARDS else None
    referee.question = question = replace(
        question,
        misses=question.misses + 1 if is_next_try else 1,
        missed_at=heard.end,
        missed_number=guess if heard.may_mend else None,
    )
    if question.phase is Phase.COUNT and question.misses == MISSES_BEFORE_A_GUESS and guess:
        moves.check_count(referee, heard, guess)
    elif question.phase in (Phase.PAUSED, Phase.ASLEEP):
        referee.emit(question.hint)
    else:
        referee.say("missed")
        referee.emit(question.hint)
        if question.topic is not question.first.topic or question.first.phase is not Phase.COUNT:
            referee.repeat()
