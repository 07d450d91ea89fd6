"""Whether to take what was heard, ask it back, say that it was missed, or let it pass.

A wrong move costs far more than a question, and a question more than letting talk pass. Those
thresholds are here. The listener has its own, for how long it waits and what it hears again.
"""

import math
from dataclasses import KW_ONLY, dataclass

from ..game.board import HOPS, Card
from ..game.position import Due
from ..messages.intents import CORRECTIONS, MOST_FOOTSTEPS, VALUES, Act, Change, Intent
from ..messages.utterances import SURE, Utterance, Verdict
from .etiquette import near_counts
from .questions import InterviewQuestion, Phase, Question

BEYOND_DOUBT = 0.95
"""For the yes that ends a race."""
CLEAR_YES = 0.85
"""Higher than for anything else, because it confirms what was already in doubt."""
LIKELY = 0.65
"""A command gets a reply."""
LIKELIER_THAN_NOT = 0.5
"""A count is asked back, and so is a command from a voice that was surely for us."""
POSSIBLE = 0.4
"""The same for a task, a Hare card or a question to us, which talk passes for less often."""
BEST_GUESS = 0.2
"""The same where the count is in doubt, but not that a player gave one."""
MEANT_FOR_US = 0.75
"""Of `Utterance.chance_addressed`: a voice that was not understood is told so."""
GAME_WORD_FOR_US = 0.7
"""The same for one in which a word of the game was heard, though it cannot be used."""
RIVAL_CAUTION = 1.0
"""Log odds against taking a count that sounded much like another which the task allows."""
REPLY_SECONDS = 12
"""Speech that comes later after a question of ours, or after a miss, is no longer about that."""
CONFIRMING_SECONDS = 30
"""A later yes to what we read back is asked about, since talk can keep the question open."""

ANSWERS = (*VALUES, *CORRECTIONS)
ONLY_ASKING = (
    *(Act.REPEAT, Act.HELP, Act.EXPLAIN, Act.RULE, Act.POSITION, Act.WHOSE_TURN),
    *(Act.WHY, Act.HINT, Act.CUP, Act.WINS, Act.STORY, Act.JOKE, Act.BEDTIME),
)
"""Answered needlessly, or asked back, these cost a sentence and change nothing."""


@dataclass(frozen=True)
class Situation:
    """The open question, and what an answer to it is measured against."""

    question: Question
    _: KW_ONLY
    has_passed: bool = False
    """The utterance answers an earlier question than this one."""
    due: Due | None = None
    """What a number or a card would set, or mend."""
    task: int = 0
    """Of the lift that a count would be for."""
    task_cards: tuple[int, ...] = ()
    trust: float = 0
    """Log odds for or against a count from this child, by how well we have heard them."""
    number: int | None = None
    """What the answer comes to, which for "one short" is not the number that was said."""


def decide(heard: Utterance, situation: Situation) -> Verdict:
    intent, question = heard.intent, situation.question
    if situation.has_passed:
        return Verdict.LET_PASS
    if intent is None:
        return if_unusable(heard, question)
    if isinstance(question, InterviewQuestion) and intent.act in question.takes:
        return _for_the_set_up(heard, intent, question)
    if intent.act in ANSWERS and situation.due:
        return _for_the_turn(heard, intent, situation)
    would_intrude = heard.early or question.phase is Phase.PAUSED
    if heard.confidence < (LIKELY if would_intrude else needed_for_a_reply(heard, intent)):
        return if_unusable(heard, question)
    if _is_a_late_yes(heard, intent, question):
        return Verdict.ASK_BACK
    return _take_or_ask(heard, needs=_needed_to_take(intent, question))


def _is_a_late_yes(heard: Utterance, intent: Intent, question: Question) -> bool:
    is_late = question.seconds_before(heard.start) > CONFIRMING_SECONDS
    return heard.spoken and intent.act is Act.YES and question.value is not None and is_late


def _was_for_us(heard: Utterance) -> bool:
    return heard.chance_addressed >= (GAME_WORD_FOR_US if heard.intent else MEANT_FOR_US)


def needed_for_a_reply(heard: Utterance, intent: Intent) -> float:
    """To a command or a question. A good guess, asked back, beats "I missed that"."""
    if intent.act not in ONLY_ASKING and intent.name != Change.NAME:
        return LIKELIER_THAN_NOT if _was_for_us(heard) else LIKELY
    return BEST_GUESS if _was_for_us(heard) else POSSIBLE


def if_unusable(heard: Utterance, question: Question) -> Verdict:
    """For what has no meaning, or none at this question. Only a voice that answered is told."""
    is_resting = question.phase in (Phase.PAUSED, Phase.ASLEEP)
    is_late = question.value is not None and question.seconds_before(heard.start) > REPLY_SECONDS
    is_talk = not _was_for_us(heard) or heard.early or is_resting or is_late
    return Verdict.LET_PASS if heard.spoken and is_talk else Verdict.MISSED


def _is_worth_a_question(heard: Utterance) -> bool:
    has_counted = heard.intent is not None and heard.intent.is_a_long_run
    is_an_answer = _was_for_us(heard) or has_counted
    return heard.confidence >= (BEST_GUESS if is_an_answer else LIKELIER_THAN_NOT)


def is_worth_reporting(heard: Utterance) -> bool:
    """For `hear`. The game tries a mere guess at a count only near its task, and there is none."""
    if heard.intent and heard.intent.is_a_long_run:
        return True
    is_a_guess = isinstance(heard.meaning, int) and heard.confidence < LIKELIER_THAN_NOT
    return _is_worth_a_question(heard) and not is_a_guess


def _take_or_ask(heard: Utterance, needs: float = SURE) -> Verdict:
    return Verdict.TAKE if heard.confidence >= needs and not heard.doubts else Verdict.ASK_BACK


def _needed_to_take(intent: Intent, question: Question) -> float:
    if question.ends_the_race and intent.act in (Act.YES, Act.QUIT, Act.NEW_RACE):
        return BEYOND_DOUBT
    return CLEAR_YES if intent.act is Act.YES else SURE


def _for_the_set_up(heard: Utterance, intent: Intent, question: Question) -> Verdict:
    """A choice can be undone, so a likely one is taken."""
    if intent.number is None and not question.ends_the_race and heard.confidence >= LIKELY:
        return Verdict.TAKE
    verdict = _take_or_ask(heard)
    if verdict is Verdict.TAKE or (intent.number is not None and heard.confidence >= POSSIBLE):
        return verdict
    return if_unusable(heard, question)


def _for_the_turn(heard: Utterance, intent: Intent, situation: Situation) -> Verdict:
    number = (intent.number or 0) if situation.number is None else situation.number
    if situation.due is Due.COUNT:
        return _for_a_count(heard, number, situation)
    if situation.due is Due.TASK:
        is_on_a_card = number in situation.task_cards
    else:
        is_on_a_card = (
            intent.act is Act.CARD or intent.name in tuple(Card) or number in HOPS.values()
        )
    if heard.confidence < (POSSIBLE if is_on_a_card else LIKELY):
        return if_unusable(heard, situation.question)
    is_odd_task = situation.due is Due.TASK and heard.spoken and (heard.early or not is_on_a_card)
    if is_odd_task and situation.question.value != number:
        return Verdict.ASK_BACK
    return _take_or_ask(heard)


def _for_a_count(heard: Utterance, count: int, situation: Situation) -> Verdict:
    """The task rules out the absurd, but favours no count over its neighbour."""
    near = near_counts(situation.task)
    # Talk and footsteps are full of small numbers, so one of those always needs a yes.
    is_said_again = situation.question.value == count > MOST_FOOTSTEPS
    has_a_rival = not is_said_again and any(it in near for it in heard.rivals)
    # Where a run ended is in doubt because of the room, however well that child is heard.
    trust = min(situation.trust, 0) if heard.intent and heard.intent.run_from else situation.trust
    log_odds = trust - (RIVAL_CAUTION if has_a_rival else 0)
    needs = 1 / (1 + (1 / SURE - 1) * math.exp(log_odds))
    if count in near or is_said_again or not heard.spoken:
        is_worth_asking = (
            heard.confidence >= POSSIBLE if heard.early else _is_worth_a_question(heard)
        )
        verdict = _take_or_ask(heard, needs) if is_worth_asking else None
    elif count <= MOST_FOOTSTEPS and heard.intent and heard.intent.run_from and not heard.sure:
        return Verdict.LET_PASS  # Footsteps.
    else:
        least = SURE if count <= MOST_FOOTSTEPS else LIKELIER_THAN_NOT
        verdict = Verdict.ASK_BACK if heard.confidence >= least else None
    return verdict or if_unusable(heard, situation.question)
