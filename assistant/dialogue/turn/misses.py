"""What is said when something was not made out, or was understood and fits nothing."""

from dataclasses import dataclass
from functools import partial

from ...game.board import RACE_CARDS, Card
from ...game.position import Due
from ...messages.intents import CORRECTIONS, Act, Intent
from ...messages.outputs import Line
from ...messages.utterances import Topic, Utterance
from ..decision import REPLY_SECONDS
from ..host import announce
from ..host.announce import line
from ..prompter import Prompter
from ..questions import TURN, Phase, YesNo
from ..slots import Fit
from ..state import GameState
from .answers import Answers
from .table_check import TableCheck

MISSES_BEFORE_A_GUESS = 3
MISSES_BEFORE_HELP_WITH_THE_CARD = 2
MISFITS_BEFORE_A_CHECK = 3
_PICTURES = (Card.CARROT, Card.REST, Card.JOIN, Card.COPY)


def _was_made_out(heard: Utterance) -> bool:
    """Then speaking up would not help. A spoken phrase with no place may be a misheard answer."""
    return not heard.spoken or (heard.intent is None and heard.is_made_out)


@dataclass(frozen=True)
class Misses:
    state: GameState
    prompter: Prompter
    answers: Answers
    table_check: TableCheck

    def answer(self, heard: Utterance) -> None:
        prompter, question, attempts = self.prompter, self.prompter.question, self.prompter.attempts
        is_soon = not heard.spoken or heard.start - attempts.missed_at < REPLY_SECONDS
        guess = heard.guess if heard.guess is not None and heard.guess <= RACE_CARDS else None
        misses = attempts.misses + 1 if is_soon and attempts.missed == question.id else 1
        attempts.misses, attempts.missed, attempts.missed_at = misses, question.id, heard.end
        attempts.missed_number = guess if heard.may_mend and not question.behind else None
        slot = self.state.race.open_slot if prompter.phase in TURN else None
        if slot and slot.due is Due.COUNT and misses == MISSES_BEFORE_A_GUESS and guess:
            self.answers.read_back([Fit(slot, guess)], heard)
        elif prompter.phase is Phase.HARE and misses == MISSES_BEFORE_HELP_WITH_THE_CARD:
            self.help_with_the_card(heard)
        elif not prompter.is_at_play:
            self.state.emit(prompter.hint())
        elif _was_made_out(heard) and heard.intent is None and heard.guess is None:
            prompter.reply_at_length(line("only_the_race"))
        else:
            if _was_made_out(heard):  # It was about the race, and only needs to be put otherwise.
                self.state.emit(line("not_now"), prompter.hint())
            else:
                self.state.emit(line("missed"), prompter.hint(misses))
            if prompter.phase is not Phase.COUNT:
                prompter.repeat()

    def help_with_the_card(self, heard: Utterance) -> None:
        """A child who does not know the Hare's card is asked what is on it."""
        slot = self.state.race.open_slot
        assert slot

        def ask_which_number() -> None:
            self.prompter.open(self.prompter.question.first)
            self.state.say("which_number")

        pictures = partial(self.answers.read_back, [Fit(slot, it) for it in _PICTURES], heard)
        self.prompter.interrupt(
            YesNo(
                Phase.CHECKING,
                line("is_there_a_number"),
                Topic.YES_NO_CARD,
                on_yes=ask_which_number,
                on_no=pictures,
                is_no_harmless=True,
            )
        )

    def misfit(self, heard: Utterance, intent: Intent) -> bool:
        """For a claim that fits no slot. Returns False if there is nothing better to say of it."""
        question, attempts = self.prompter.question, self.prompter.attempts
        if question.first.phase in TURN and (heard.sure or not heard.spoken):
            attempts.misfits += 1
            if attempts.misfits % MISFITS_BEFORE_A_CHECK == 0:
                self.table_check.offer()
                return True
        if refusal := self._refusal(heard, intent):
            self.state.emit(refusal)
            self.prompter.return_to(question.first if isinstance(question, YesNo) else question)
        return refusal is not None

    def _refusal(self, heard: Utterance, intent: Intent) -> Line | None:
        race, focus, number = self.state.race, self.prompter.question.focus, intent.number or 0
        if intent.act in CORRECTIONS and number <= RACE_CARDS:
            if heard.spoken and intent.about.may_be_new:
                return None
            subjects = intent.about.subjects or ({Due.HARE} if intent.name in tuple(Card) else ())
            dealt = [it for it in race.slots if it.is_dealt and it.due in subjects]
            if dealt and dealt[-1].value:
                return line("i_dealt_that", what=announce.slot_holding(dealt[-1], dealt[-1].value))
            return line("nothing_to_correct")
        is_asked = focus or self.prompter.question.first.phase in TURN
        if intent.number is None or intent.act is Act.DENY or not is_asked:
            return None
        due = focus.slot.due if focus else race.position.due
        if due is Due.TASK and not 0 < number <= RACE_CARDS:
            return line("number_range", lowest=1, highest=RACE_CARDS)
        if due is Due.HARE and intent.act is Act.NUMBER:
            return line("no_such_card")
        return line("too_high", highest=RACE_CARDS) if number > RACE_CARDS else None
