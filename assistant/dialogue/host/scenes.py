"""What a screen shows at one moment: child, task, count, question and tokens."""

import dataclasses

from msgspec.structs import replace

from ...game import cups
from ...game.board import RACE_CARDS, Animal, Board
from ...game.position import Due
from ...game.race import Race
from ...game.records import Cup
from ...game.results import Result
from ...messages.events import Asked, CupShown, Mendable, Scene
from ...messages.intents import Act
from ...messages.utterances import Topic
from ..family.family import Family
from ..questions import Choice, InterviewQuestion, Offer, Question, QuestionKey, TurnQuestion
from ..timeline import Moment, Tokens


def _cup(cup: Cup) -> CupShown:
    return CupShown(
        cups.name(cup.number),
        tortoise=cup.tortoise,
        hare=cup.hare,
        wins_needed=cups.WINS_A_CUP,
        won=tuple(map(cups.name, cup.won)),
    )


def of_family(family: Family) -> Scene:
    """Before a race: the track that it will be run on."""
    return Scene(family.evening.board, practice=family.evening.practice)


def _board(race: Race, drawn: Tokens) -> Board:
    """A track that nobody has counted is drawn with no carrots, and ends ahead of both tokens."""
    if not race.lineup.is_uncounted:
        return race.board
    farthest = max(*drawn.values(), *race.position.spaces.values())
    finish = min(max(race.lineup.board.finish, farthest + 1), race.board.finish)
    return dataclasses.replace(race.board, finish=finish)


def of_race(race: Race, moment: Moment, tokens: Tokens | None) -> Scene:
    """Until the next task has been presented, it shows the lift that is being talked about."""
    position, players = race.position, race.players
    drawn = tokens or position.spaces
    last = position.turns[-1] if position.turns else None
    is_home = position.winner is not None and drawn == position.spaces
    cup = None if race.lineup.practice else race.lineup.cup
    told = (it for it in race.slots if not it.is_dealt)
    slots = tuple(Mendable(it.turn, it.due, it.player.name, it.task, it.value) for it in told)
    scene = Scene(
        _board(race, drawn),
        practice=race.lineup.practice,
        players=tuple(player.name for player in players),
        faces=tuple(player.animal for player in players),
        seat=None if position.winner else race.seat,
        tortoise=min(drawn[Animal.TORTOISE], race.board.finish),
        hare=min(drawn[Animal.HARE], race.board.finish),
        card=last.card if last else None,
        last=next((it for it in reversed(slots) if it.due is Due.COUNT), None),
        slots=slots,
        winner=position.winner if is_home else None,
        is_lesson=race.lineup.is_lesson,
        cup=_cup(cups.after(cup, Result.of(race).cup_winner if is_home else None)) if cup else None,
    )
    is_at_the_hare = position.due is Due.HARE and not position.winner
    if last and (is_at_the_hare or moment.about == QuestionKey.of_last_lift(race)):
        seats = (seat for seat, it in enumerate(players) if it.key == last.player.key)
        return replace(scene, seat=next(seats, None), task=last.task, count=last.count)
    is_lifting = position.due is Due.COUNT and moment.presented == QuestionKey.of_turn(race)
    return replace(scene, task=position.task) if is_lifting and not position.winner else scene


def announcement(prompt_id: int, moment: Moment, race: Race | None) -> Asked:
    told = [it.due for it in race.slots if not it.is_dealt] if race else []
    is_of_a_count = (
        race and told[-1:] == [Due.COUNT] and moment.about == QuestionKey.of_last_lift(race)
    )
    return Asked(prompt_id=prompt_id, mends=bool(is_of_a_count))


def asked(question: Question, prompt_id: int) -> Asked:
    shown = Asked(
        question.line.key,
        topic=question.topic,
        prompt_id=prompt_id,
        values=question.line.values,
        lowest=int(question.topic is Topic.NUMBER),
        highest=RACE_CARDS,
        value=question.value,
    )
    match question:
        case TurnQuestion(offer=Offer() as offer):
            return replace(shown, offer=offer.line.key, value=offer.value)
        case Choice():
            return replace(shown, choices=question.choices)
        case InterviewQuestion():
            return replace(
                shown,
                lowest=question.numbers[0],
                highest=question.numbers[-1],
                animals=question.animals,
                takes_done=Act.DONE in question.takes and 0 not in question.numbers,
            )
    return shown
