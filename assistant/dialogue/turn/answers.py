"""Counts, tasks and Hare cards: which are taken, which asked back, and which are table noise."""

from dataclasses import replace
from functools import partial

from ...game.board import HOPS, RACE_CARDS, Card
from ...game.race import Due
from ...game.rules import EXACT_STEPS
from ...messages.intents import CARD_WITH_TORTOISE, Act, Intent
from ...messages.utterances import Topic, Utterance, Verdict
from .. import etiquette
from ..host.announce import line
from ..questions import Phase, Question
from ..referee import Referee
from . import moves

# Conditions.


def counts_steps(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """A lone "one" is a step only soon after the move."""
    is_soon = referee.question.first.seconds_before(heard.start) < etiquette.ECHO_ASKED_SECONDS
    is_steps = etiquette.counts_steps(heard, intent, referee.last_move.steps)
    return is_steps and (is_soon or intent.run_from is not None)


def is_a_run(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return heard.spoken and intent.run_from is not None


def has_a_number(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return intent.number is not None


def denies_the_task(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """ "Not eleven, twelve" is this lift's count, where eleven is only its task."""
    position = referee.race.position
    last_counts = [lift.count for lift in position.turns[-1:]]
    is_dealt = referee.race.lineup.tasks == "assistant"
    return is_dealt and intent.earlier == (position.task,) and position.task not in last_counts


def denies_it(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """Hungarian "nem tizenhárom" denies thirteen, and corrects any other number."""
    return intent.act is Act.CORRECT_OR_DENY and intent.number == referee.question.value


# Handlers.


def follow_steps(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """After a long jump the same run may be the cards. It is the jump only once, and only soon."""
    number, asked = intent.number or 0, referee.question.first
    if number <= EXACT_STEPS:
        return
    if number == referee.last_move.steps:
        referee.last_move = replace(referee.last_move, steps=EXACT_STEPS)
    is_late = asked.seconds_before(heard.start) >= etiquette.ECHO_ASKED_SECONDS
    if is_late and asked.phase is Phase.COUNT:
        moves.check_count(referee, heard, number)


def is_only_a_repeat(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """Of the task just told, or of the count just taken. It gets no reply."""
    is_soon = referee.question.first.seconds_before(heard.start) < etiquette.ECHO_IGNORED_SECONDS
    is_an_echo = is_soon and _may_be_an_echo(referee, heard, intent)
    return is_an_echo or etiquette.is_a_second_voice(heard, intent, referee.last_move.count)


def _may_be_an_echo(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    since_prompt = referee.question.first.seconds_before(heard.start)
    return etiquette.may_be_an_echo(heard, intent, referee.race.position.task, since_prompt)


def count(referee: Referee, heard: Utterance, intent: Intent) -> None:
    if is_only_a_repeat(referee, heard, intent):
        return
    number, may_be_an_echo = intent.number or 0, _may_be_an_echo(referee, heard, intent)
    if not referee.is_presented:  # Nobody has lifted for a task that they were never told.
        referee.ask(referee.question.first)
    elif number > RACE_CARDS:
        refuse(referee, "too_high")
    elif intent.skipped and heard.is_taken:
        _offer_to_count_again(referee, heard, number, intent.skipped)
    elif heard.spoken and number in referee.question.denied:
        untried = (it for it in heard.rivals if it not in referee.question.denied)
        moves.check_count(referee, heard, next((it for it in untried if it <= RACE_CARDS), number))
    elif heard.is_taken and (not may_be_an_echo or referee.question.value == number):
        moves.lift(referee, heard, number)
    else:
        moves.check_count(referee, heard, number)


def check_count(referee: Referee, heard: Utterance, intent: Intent) -> None:
    count(referee, replace(heard, verdict=Verdict.ASK_BACK), intent)


def _offer_to_count_again(referee: Referee, heard: Utterance, number: int, skipped: int) -> None:
    def count_again() -> None:
        referee.say("count_again")
        referee.go_back()

    lifting = referee.question.first
    referee.question = replace(lifting, skipped=tuple({*lifting.skipped, skipped}))
    asked, lift = line("skipped", skipped=skipped), partial(moves.lift, referee, heard, number)
    referee.interrupt(
        Question(
            Phase.CHECKING_COUNT, asked, Topic.YES_NO, on_yes=count_again, on_no=lift, value=number
        )
    )


def task(referee: Referee, heard: Utterance, intent: Intent) -> None:
    number = intent.number or 0
    if not 1 <= number <= RACE_CARDS:
        refuse(referee, "number_range")
    elif heard.is_taken:
        moves.set_task(referee, number)
    else:
        asked, take = line("is_task", task=number), partial(moves.set_task, referee, number)
        referee.interrupt(
            Question(Phase.CHECKING_TASK, asked, Topic.YES_NO, on_yes=take, value=number)
        )


def card_of(intent: Intent) -> Card | None:
    if intent.name in tuple(Card):
        return Card(intent.name)
    return next((card for card, hops in HOPS.items() if hops == intent.number), None)


def hare_card(referee: Referee, heard: Utterance, intent: Intent) -> None:
    card = card_of(intent)
    is_soon = referee.question.first.seconds_before(heard.start) < etiquette.ECHO_ASKED_SECONDS
    # A Tortoise's single step is counted as "one", and that is a card too.
    may_be_a_step = heard.spoken and card is Card.HOP1 and referee.last_move.steps == 1 and is_soon
    if intent.name == CARD_WITH_TORTOISE:
        _check_card(referee, Card.JOIN, otherwise=Card.COPY)
    elif heard.early and card in (*HOPS, None):
        return
    elif card is None:
        refuse(referee, "no_such_card")
    elif heard.is_taken and (not may_be_a_step or referee.question.value is card):
        moves.draw(referee, card)
    else:
        _check_card(referee, card)


def _check_card(referee: Referee, card: Card, otherwise: Card | None = None) -> None:
    referee.interrupt(
        Question(
            Phase.CHECKING_HARE,
            line(f"is_{card}"),
            Topic.YES_NO_CARD,
            on_yes=partial(moves.draw, referee, card),
            on_no=partial(_check_card, referee, otherwise) if otherwise else None,
            value=card,
        )
    )


def refuse(referee: Referee, key: str) -> None:
    referee.say(key, lowest=1, highest=RACE_CARDS)
    question = referee.question
    asked = question if question.phase is Phase.MENDING else question.first
    referee.return_to(replace(asked, has_refused=True))


def with_number(referee: Referee, intent: Intent) -> Intent:
    """ "One short" as the count that it stands for, where there is a task to lean on."""
    if intent.act is not Act.NEAR_TASK or not referee.is_racing:
        return intent
    position = referee.race.position
    is_after_a_lift = position.due is not Due.COUNT and position.last_count is not None
    if referee.question.mends is Due.COUNT or is_after_a_lift:
        task = position.turns[-1].task
    elif position.due is Due.COUNT:
        task = position.task
    else:
        return intent
    off = (intent.number or 0) * (-1 if intent.name == "fewer" else 1)
    return Intent(Act.NEAR_TASK, max(0, task + off))
