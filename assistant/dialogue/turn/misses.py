"""What is said when something was not made out, or was heard and has no answer."""

from dataclasses import replace

from ...game.board import RACE_CARDS
from ...messages.utterances import Utterance
from ..decision import REPLY_SECONDS
from ..host.announce import line
from ..questions import Phase
from ..referee import Referee
from . import moves

MISSES_BEFORE_A_GUESS = 3


def _was_made_out(heard: Utterance) -> bool:
    """Then speaking up would not help. A spoken phrase with no place may be a misheard answer."""
    return not heard.spoken or (heard.intent is None and heard.is_made_out)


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
    elif _was_made_out(heard) and heard.intent is None and heard.guess is None:
        referee.say("only_the_race")
        referee.repeat()
    else:
        if _was_made_out(heard):  # It was about the race, and only needs to be put otherwise.
            referee.emit(line("not_now"), replace(question, misses=0).hint)
        else:
            referee.emit(line("missed"), question.hint)
        if question.topic is not question.first.topic or question.first.phase is not Phase.COUNT:
            referee.repeat()
