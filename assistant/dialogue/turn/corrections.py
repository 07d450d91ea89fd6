"""Corrections and undo. "No, X" mends the last thing that a player told us, if X can be one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...game.board import RACE_CARDS, Animal, Card
from ...game.race import Due
from ...game.records import Correction, Hare, Placement, Task, Undo
from ...messages.events import HareMoved, Standing
from ...messages.intents import Act, Intent
from ...messages.outputs import Output
from ...messages.utterances import Topic, Utterance
from .. import etiquette
from ..host import announce
from ..host.announce import line
from ..questions import Phase, Question
from ..referee import LastMove, Referee
from ..setup import postponed
from ..timeline import Tokens
from . import answers, moves

_ASK_AGAIN = {
    Due.TASK: ("ask_task_again", Topic.NUMBER),
    Due.COUNT: ("ask_correction", Topic.COUNT),
    Due.HARE: ("ask_card_again", Topic.HARE_CARD),
}


def _last_told(referee: Referee) -> tuple[Due, int | Card] | None:
    position = referee.race.position
    match referee.race.last_told:
        case Task(number):
            return Due.TASK, number
        case Hare(card):
            return Due.HARE, card
    return None if position.last_count is None else (Due.COUNT, position.turns[-1].count)


def _meant(referee: Referee, intent: Intent) -> tuple[Due, int | Card] | None:
    """What a correction mends, and to what."""
    told, card = _last_told(referee), answers.card_of(intent)
    last = referee.question.mends or (told and told[0])
    says_count = intent.name == "count" or intent.act in (Act.LIFTED, Act.NEAR_TASK)
    if last is Due.HARE and card and not says_count:
        return Due.HARE, card
    if last is Due.TASK and intent.number and not says_count:
        return Due.TASK, intent.number
    race = referee.race
    is_read_out = race.lineup.tasks == "table" and race.position.due is Due.COUNT
    if intent.name == "task" and intent.number and is_read_out and not race.position.winner:
        return Due.TASK, intent.number
    has_count = referee.race.position.last_count is not None
    if has_count and intent.number is not None and intent.name != "task":
        return Due.COUNT, intent.number
    return None


def what_it_mends(referee: Referee, heard: Utterance, intent: Intent) -> Due | None:
    """None for what is no correction. One of a question that asks back answers that question."""
    if intent.act is Act.NUMBER and counts_on(referee, heard, intent):
        return Due.COUNT
    is_a_correction = intent.act in (Act.CORRECT, Act.CORRECT_OR_DENY)
    if is_a_correction and is_of_the_set_up(referee, heard, intent):
        return None
    is_checking = referee.phase in (Phase.CHECKING_TASK, Phase.CHECKING_COUNT, Phase.CHECKING_HARE)
    is_checking = is_checking and not is_of_the_task(referee, heard, intent)
    if referee.question.mends or (is_a_correction and not is_checking):
        meant = _meant(referee, intent)
        return meant[0] if meant else None
    is_a_protest = heard.early and intent.act in (Act.NUMBER, Act.LIFTED)
    return Due.COUNT if is_a_protest and referee.race.position.last_count is not None else None


# Conditions.


def can_mend(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return referee.is_racing and _last_told(referee) is not None


def is_of_the_task(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return intent.name == "task" and referee.phase is not Phase.CHECKING_TASK


def is_of_the_set_up(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """The last thing told was a number for one of its questions."""
    deed = referee.last_deed
    was_a_number = deed and deed.is_an_answer and Act.AMOUNT in deed.question.takes
    return bool(was_a_number and intent.number is not None and intent.name not in ("count", "task"))


def denies_the_last(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """Hungarian "nem tizenhárom volt" denies the thirteen that was told."""
    is_ambiguous = intent.act is Act.CORRECT_OR_DENY or intent.number is None
    return (
        can_mend(referee, heard, intent)
        and is_ambiguous
        and _meant(referee, intent) == _last_told(referee)
    )


def counts_on(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    position, taken = referee.race.position, referee.last_move.count
    task = position.task if position.due is Due.COUNT else None
    return bool(
        taken and position.last_count is not None and etiquette.counts_on(heard, taken, task)
    )


def has_a_last_count(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return referee.race.position.last_count is not None


def is_said_again(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return referee.question.value in (intent.number, intent.name)


def is_early(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return heard.early and referee.is_racing


def is_early_protest(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return heard.early and heard.is_taken and can_mend(referee, heard, intent)


def follows_a_missed_mend(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    is_same = (
        intent.run_from is None and intent.number == referee.question.missed_number is not None
    )
    return is_same and can_mend(referee, heard, intent)


# Handlers.


def mend(referee: Referee, heard: Utterance, intent: Intent) -> None:
    meant = _meant(referee, intent) if referee.is_racing else None
    if meant is None:
        _nothing_to_mend(referee, heard, intent)
        return
    what, value = meant
    # After a skip, a refusal or an answer of the set-up, that lift is not the last thing told.
    deed, asked = referee.last_deed, referee.question.first
    has_answered = deed and deed.is_an_answer and intent.name != "count"
    was_more_said = what is Due.COUNT and (referee.race.skips or asked.has_refused or has_answered)
    if isinstance(value, int) and value > RACE_CARDS:
        answers.refuse(referee, "too_high")
    elif heard.is_taken and (not was_more_said or referee.question.value == value):
        _apply(referee, what, value, heard)
    else:
        _check(referee, what, value, heard)


def mend_the_count(referee: Referee, heard: Utterance, intent: Intent) -> None:
    mend(referee, heard, replace(intent, name="count"))


def _nothing_to_mend(referee: Referee, heard: Utterance, intent: Intent) -> None:
    number = intent.number
    if referee.phase is Phase.COUNT and number and number <= RACE_CARDS and intent.name != "task":
        moves.check_count(referee, heard, number)  # "It was twelve", at the first lift.
    else:
        referee.say("nothing_to_correct")


def protest(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """A number called out over the announcement is an echo of it, or a protest."""
    position, number = referee.race.position, intent.number or 0
    # A long run from the start means that its first word was mistaken for the whole count.
    is_other_run = intent.run_from is not None and intent.run_from > 2
    if position.last_count is None or is_other_run or intent.act is Act.NEAR_TASK:
        return
    lift = position.turns[-1]
    announced = (lift.count, position.tortoise, position.hare, referee.last_move.steps)
    is_plausible = number in etiquette.near_counts(lift.task)
    if is_plausible and number <= RACE_CARDS and number not in announced:
        _check(referee, Due.COUNT, number, heard)


def lean_on_the_last_task(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """ "One short", where no count is asked for, is a remark on the last one or a doubt of it."""
    position, number = referee.race.position, intent.number or 0
    if number == position.turns[-1].count:
        if not heard.spoken:
            referee.return_to(referee.question.first)
    elif number <= RACE_CARDS:
        _check(referee, Due.COUNT, number, heard)


def ask_which(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """The number may mend the last thing, or answer the turn's question."""

    def take_as_an_answer() -> None:
        referee.open(replace(referee.question.first, missed_number=None))
        if not referee.follow(heard, intent) or not referee.has_a_reply:
            referee.return_to(referee.question)

    if (intent.number or 0) > RACE_CARDS:
        answers.refuse(referee, "too_high")
    elif meant := _meant(referee, intent):
        _check(referee, *meant, heard)
        referee.question = replace(referee.question, on_no=take_as_an_answer)
    else:
        take_as_an_answer()


def deny(referee: Referee, heard: Utterance, intent: Intent) -> None:
    told = _last_told(referee)
    assert told
    key, topic = _ASK_AGAIN[told[0]]
    referee.interrupt(Question(Phase.MENDING, line(key), topic, mends=told[0]))


def hint_at_mending(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """A bare "no" just after a move is about that move."""
    referee.say("hint_correct")


def _check(referee: Referee, what: Due, value: int | Card, heard: Utterance) -> None:
    asked = {
        Due.TASK: line("is_task", task=value),
        Due.COUNT: line("did_you_correct", count=value),
        Due.HARE: line(f"is_{value}"),
    }[what]
    topic = Topic.YES_NO_CARD if what is Due.HARE else Topic.YES_NO
    apply = partial(_apply, referee, what, value, heard)
    referee.interrupt(
        Question(Phase.CHECKING_MEND, asked, topic, on_yes=apply, value=value, mends=what)
    )


def _tokens(referee: Referee) -> Tokens:
    """Where they stand on the table, which is behind the race if an announcement was cut off."""
    if referee.timeline.tokens is None:
        referee.catch_up()
    assert referee.timeline.tokens
    return referee.timeline.tokens


def _apply(referee: Referee, what: Due, value: int | Card, heard: Utterance) -> None:
    race, before = referee.race, _tokens(referee)
    while referee.last_deed:  # Undo will now take back what is mended.
        referee.deeds.pop()
    if isinstance(value, Card):
        referee.record(Undo(), Hare(value))
        referee.say("card_mended", card=line(f"card_{value}"))
    elif what is Due.TASK:
        referee.say("task_mended", task=value)
        moves.replace_task(referee, value)
        return
    else:
        if referee.last_move.count and referee.last_move.count.spoken:
            referee.trust.corrected(race.position.turns[-1].player.key)
        referee.record(Correction(value))
        if (
            moves.hare_is_due(referee)
            and not moves.is_won(referee)
            and race.lineup.hare == "assistant"
            and not postponed.track_is_due(referee)
        ):
            referee.record(*race.deal())
    referee.last_move = LastMove(count=heard if what is Due.COUNT else None)
    moves.tell_move(referee, [*_mended_turn(referee, what), *announce.token_moves(before, race)])
    referee.emit(Standing(race.position.tortoise, race.position.hare))
    moves.hold_and_go_on(referee)


def _mended_turn(referee: Referee, what: Due) -> Iterator[Output]:
    mended = referee.race.position.turns[-1]
    if what is Due.COUNT:
        yield from announce.mended_count(mended, is_lesson=referee.race.lineup.is_lesson)
    if mended.card:
        yield HareMoved(mended.card, mended.hare[1])


def undo_a_move(referee: Referee) -> None:
    race, before = referee.race, _tokens(referee)
    referee.record(Undo())
    referee.last_move = LastMove()
    moves.tell_move(referee, [line("undone"), *announce.token_moves(before, race)], is_new=False)
    referee.emit(Standing(race.position.tortoise, race.position.hare))
    referee.go_on()


def place(referee: Referee, animal: Animal, space: int) -> None:
    was_won = moves.is_won(referee)
    referee.record(Placement(animal, space))
    referee.note_token(animal, space)
    referee.announce()
    referee.say("placed")
    referee.say_standing()
    if was_won or moves.is_won(referee):
        referee.go_on()
    else:
        referee.ask(referee.question.first)
