"""A turn's questions, and the moves that lead from one to the next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...game import ladder
from ...game.board import RACE_CARDS, Card
from ...game.race import Due
from ...game.records import Count, Hare, Player, Retask, Task
from ...messages.events import Finished, TaskSet
from ...messages.outputs import Hold, Line, Output
from ...messages.patches import ChildChange, ForTonight
from ...messages.utterances import Topic, Utterance
from .. import races
from ..host import announce, coaching, cup, story
from ..host.announce import Walk, line
from ..questions import Change, Matter, Phase, Question
from ..referee import LastMove, Referee
from ..setup import asking, levels, postponed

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
    smaller, advice = race.player.within_reach(task), None
    if race.lineup.tasks == "assistant":
        advice = _advice(referee)
    elif smaller != task and race.player.key in referee.wants_smaller:
        replace_task(referee, smaller)
        return
    elif smaller != task and referee.is_first_mention("smaller", race.player):
        offer = line("offer_smaller", smaller=smaller)
        advice = Advice(offer, on_yes=partial(_swap_big_tasks, referee, smaller), value=smaller)
    _ask(referee, question, advice, TaskSet(name, task))


def _swap_big_tasks(referee: Referee, smaller: int) -> None:
    referee.wants_smaller.add(referee.race.player.key)
    replace_task(referee, smaller)


def _advice(referee: Referee) -> Advice | None:
    race = referee.race
    if postponed.may_have_a_track(referee):
        referee.emit(referee.family.asked("box"))
        return Advice(line("offer_own_track"), partial(postponed.count_the_track, referee))
    helped = coaching.helped_by_young(race, referee.family)
    subject = f"young in race {referee.races_begun}"
    helped = [it for it in helped if referee.is_first_mention(subject, it)]
    if helped:
        key = "offer_young" if helped[1:] or helped == race.players else "offer_young_for"
        return Advice(line(key, name=helped[0].name), partial(_make_young, referee, helped))
    if challenge := cup.new_challenge(race, referee.family):
        return Advice(challenge)
    tip = coaching.tip(race, referee.family)
    return Advice(tip) if tip and referee.is_first_mention("tip", race.player) else None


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


def _make_young(referee: Referee, players: Sequence[Player]) -> None:
    """It lasts: for a whole table as a level, which can be changed again. With --new it is for
    this race, so that a seed gives the same later races."""
    family, race = referee.family, referee.race
    is_for_all = len(players) == len(race.players) and family.settings.level == ladder.RULEBOOK
    with referee.undoable():
        for player in players:
            races.revise_seat(referee, player.key, young=True)
        if family.options.quick:
            referee.say("young_on")
        elif is_for_all:
            referee.emit(*levels.move_to(family, ladder.YOUNG))
        else:
            referee.emit(*(ChildChange(it.key, {"young": True}) for it in players))
            referee.say("young_now", names=tuple(it.name for it in players))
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
    family, asked, again = referee.family, "play_again", partial(asking.later_race, referee)
    if race.lineup.is_lesson:
        referee.emit(*coaching.after_a_lesson(race, family))
        asked, again = "race_now", partial(race_again, referee)
    else:
        referee.emit(*story.ending(race, family))
    if family.options.quick and (level := levels.worth_offering(family, race)) is not None:
        referee.say(f"suggest_{levels.way_to(family, level)}")  # In place of a question.
    question = Question(Phase.FINISH, line(asked), Topic.YES_NO, on_yes=again)
    _ask(referee, replace(question, lead_in=victory), None)


def race_again(referee: Referee) -> None:
    """Against the Hare, even if this was a practice."""
    is_usual = referee.family.options.practice or referee.family.settings.practice
    with referee.undoable():
        referee.emit(ForTonight({"practice": False if is_usual else None}))
        asking.later_race(referee)


def set_task(referee: Referee, number: int) -> None:
    referee.record(Task(number))
    referee.go_on()


def lift(referee: Referee, heard: Utterance, count: int) -> None:
    referee.catch_up()
    referee.record(Count(count, referee.question.first.skipped))
    race, referee.last_move = referee.race, LastMove(count=heard)
    if race.lineup.is_lesson:
        tell_move(referee, announce.lesson_lift(race.position.turns[-1]))
    else:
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
    referee.trust.denied(referee.race.player.key)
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
