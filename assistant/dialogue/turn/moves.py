"""A turn's questions, and the moves that lead from one to the next."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace as changed

from ...game.board import RACE_CARDS, Card
from ...game.race import Due
from ...game.records import Count, Handicap, Hare, Player, Retask, Task
from ...messages import Finished, Hold, Line, Output, TaskSet, Topic, Utterance
from ..host import announce, coaching, story
from ..host.announce import Walk, line
from ..questions import Change, Matter, Phase, Question
from ..referee import LastMove, Referee
from ..setup import asking, postponed

TURN_OF_THE_MENDING_LESSON = 2


class Advice(NamedTuple):
    """A tip before a turn's question; or an offer, if a yes does something."""

    line: Line
    on_yes: Callable[[], object] | None = None
    value: int | None = None


def is_won(referee: Referee) -> bool:
    return referee.race.position.winner is not None


def hare_is_due(referee: Referee) -> bool:
    return referee.race.position.due is Due.HARE


def count_is_due(referee: Referee) -> bool:
    return referee.race.position.due is Due.COUNT


def ask_task(referee: Referee) -> None:
    race = referee.race
    if race.lineup.tasks == "assistant":
        referee.record(*race.deal())
        referee.go_on()
    else:
        asked, numbers = line("read_task", name=race.player.name), range(1, RACE_CARDS + 1)
        _ask(referee, Question(Phase.TASK, asked, Topic.NUMBER, numbers=numbers), _advice(referee))


def ask_count(referee: Referee) -> None:
    race = referee.race
    name, task = race.player.name, race.position.task
    question = Question(Phase.COUNT, line("lift", name=name, task=task), Topic.COUNT)
    if race.lineup.tasks == "assistant":
        advice = _advice(referee)
    elif smaller := coaching.smaller_task(race):
        offer = line("offer_smaller", task=task, smaller=smaller)
        advice = Advice(offer, on_yes=partial(replace_task, referee, smaller), value=smaller)
    else:
        advice = None
    _ask(referee, question, advice, TaskSet(name, task))


def _advice(referee: Referee) -> Advice | None:
    race = referee.race
    if postponed.may_have_a_track(referee):
        referee.emit(referee.family.asked("box"))
        return Advice(line("offer_own_track"), partial(postponed.count_the_track, referee))
    tip = coaching.advice(race)
    if tip and tip.key.startswith(coaching.OFFER):
        seats = range(len(race.players)) if tip.key == coaching.OFFER else [race.seat]
        return Advice(tip, partial(_make_young, referee, seats))
    return Advice(tip) if tip else None


def _ask(referee: Referee, question: Question, advice: Advice | None, *events: Output) -> None:
    question = replace(question, matter=Matter.of_turn(referee.race))
    if advice and advice.on_yes:
        said, on_yes, value = advice
        offer = Question(
            Phase.OFFERING, said, question.topic, behind=question, on_yes=on_yes, value=value
        )
        referee.ask(offer, said, *events)
    else:
        referee.catch_up()
        referee.emit(*([advice.line] if advice else []))
        referee.ask(question, *events)


def _make_young(referee: Referee, seats: Iterable[int]) -> None:
    with referee.undoable():
        for seat in seats:
            referee.record(Handicap(seat, changed(referee.race.players[seat], young=True)))
        referee.say("young_on")
        referee.ask(referee.question.first)


def replace_task(referee: Referee, number: int) -> None:
    referee.record(Retask(number))
    referee.go_on()


def ask_anew(referee: Referee, asked: Question, player: Player) -> None:
    """`asked` was open, at the turn of `player`, whose name may have changed since."""
    if referee.race.player.name == player.name or is_won(referee) or asked.interview:
        asking.go_on_after_a_change(referee, asked, Change.PLAYERS)
    else:
        referee.go_on()


def ask_hare(referee: Referee) -> None:
    if referee.race.lineup.hare == "assistant":
        referee.catch_up()
        referee.record(*referee.race.deal())
        _move_hare(referee)
    else:
        _ask(referee, Question(Phase.HARE, line("read_hare"), Topic.HARE_CARD), None)


def ask_rematch(referee: Referee) -> None:
    race = referee.race
    assert race.position.winner
    referee.catch_up()
    referee.announce(referee.timeline.moment.about)
    victory = announce.victory(race)
    referee.emit(Finished(race.position.winner), *victory)
    referee.emit(*story.ending(race, referee.family))
    again = partial(asking.later_race, referee)
    question = Question(Phase.FINISH, line("play_again"), Topic.YES_NO, on_yes=again)
    _ask(referee, replace(question, lead_in=victory), None)


def set_task(referee: Referee, number: int) -> None:
    referee.record(Task(number))
    referee.go_on()


def lift(referee: Referee, heard: Utterance, count: int) -> None:
    referee.catch_up()
    referee.record(Count(count))
    race, referee.last_move = referee.race, LastMove(count=heard)
    tell_move(referee, announce.tortoise_move(race.position.turns[-1], race.board))
    referee.emit(*story.news(race, referee.family))
    if not race.position.winner:
        referee.say("cards_under")
    hold_and_go_on(referee)


def check_count(referee: Referee, heard: Utterance, number: int) -> None:
    if not referee.is_presented:
        referee.ask(referee.question.first)
        return

    def take() -> None:
        referee.trust.confirmed(referee.race.player.key)
        lift(referee, heard, number)

    asked = line("did_you_lift", count=number)
    referee.interrupt(
        Question(
            Phase.CHECKING_COUNT,
            asked,
            Topic.YES_NO,
            on_yes=take,
            on_no=partial(_count_is_denied, referee),
            is_no_harmless=True,
            value=number,
        )
    )


def _count_is_denied(referee: Referee) -> None:
    """A number that we mishear twice we will mishear again, whereas a run has no such number."""
    number, asked = referee.question.value, referee.question.behind or referee.question
    referee.trust.misheard(referee.race.player.key)
    if number in asked.denied:
        referee.open(asked)
        referee.say("say_count_slowly")
    else:
        referee.return_to(replace(asked, denied=(*asked.denied, number)))


def draw(referee: Referee, card: Card) -> None:
    referee.catch_up()
    referee.record(Hare(card))
    referee.last_move = LastMove()
    _move_hare(referee)


def _move_hare(referee: Referee) -> None:
    race = referee.race
    tell_move(referee, announce.hare_move(race.position.turns[-1], race.board))
    referee.emit(*story.remark(race))
    if len(race.position.turns) == TURN_OF_THE_MENDING_LESSON:
        referee.say("how_to_correct")
    hold_and_go_on(referee)


def tell_move(referee: Referee, outputs: Iterable[Output | Walk], *, is_new: bool = True) -> None:
    """Announces a move, and remembers it for "say that again" and for those who count its steps."""
    told, before = list(outputs), referee.last_move
    referee.announce(Matter.of_last_lift(referee.race) if is_new else None)
    referee.tell(told)
    lines = (*before.lines, *(output for output in told if isinstance(output, Line)))
    referee.last_move = replace(
        before, lines=lines, steps=max(before.steps, announce.steps_to_count(told))
    )


def hold_and_go_on(referee: Referee) -> None:
    """A move is followed by time to count its steps, unless the next thing is ours to tell."""
    we_draw = hare_is_due(referee) and referee.race.lineup.hare == "assistant"
    if not ((we_draw and not postponed.track_is_due(referee)) or is_won(referee)):
        referee.emit(Hold())
    asked = referee.question.first
    if asked.interview and not is_won(referee):  # A mended count keeps its answers.
        referee.ask(asked)
    else:
        referee.go_on()
