"""What a screen shows at one moment: child, task, count, question and tokens."""

from msgspec.structs import replace

from ...game import cups
from ...game.board import Animal
from ...game.race import Due, Race
from ...game.records import Count, Cup
from ...messages.events import Asked, CupShown, Lift, Scene
from ...messages.intents import Act
from ...messages.utterances import Topic
from ..family.evening import Family
from ..questions import Matter, Phase, Question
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
    return Scene(family.board, practice=family.lineup().practice)


def of_race(race: Race, moment: Moment, tokens: Tokens | None) -> Scene:
    """Until the next task has been presented, it shows the lift that is being talked about."""
    position, players = race.position, race.players
    drawn = tokens or position.spaces
    last = position.turns[-1] if position.turns else None
    can_be_mended = last is not None and position.last_count is not None
    is_home = position.winner is not None and drawn == position.spaces
    cup = None if race.lineup.practice else race.lineup.cup
    scene = Scene(
        race.board,
        practice=race.lineup.practice,
        players=tuple(player.name for player in players),
        faces=tuple(player.animal for player in players),
        seat=None if position.winner else race.seat,
        tortoise=min(drawn[Animal.TORTOISE], race.board.finish),
        hare=min(drawn[Animal.HARE], race.board.finish),
        card=last.card if last else None,
        last=Lift(last.player.name, last.task, last.count) if last and can_be_mended else None,
        winner=position.winner if is_home else None,
        is_lesson=race.lineup.is_lesson,
        cup=_cup(cups.after(cup, position.winner if is_home else None)) if cup else None,
    )
    is_at_the_hare = position.due is Due.HARE and not position.winner
    if last and (is_at_the_hare or moment.about == Matter.of_last_lift(race)):
        seats = (seat for seat, it in enumerate(players) if it.key == last.player.key)
        return replace(scene, seat=next(seats, None), task=last.task, count=last.count)
    is_lifting = position.due is Due.COUNT and moment.presented == Matter.of_turn(race)
    return replace(scene, task=position.task) if is_lifting and not position.winner else scene


def announcement(asking: int, moment: Moment, race: Race | None) -> Asked:
    is_of_a_count = race and isinstance(race.last_told, Count) and race.position.turns
    mends = bool(race and is_of_a_count and moment.about == Matter.of_last_lift(race))
    return Asked(asking=asking, mends=mends)


def asked(question: Question, asking: int) -> Asked:
    offer = question if question.phase is Phase.OFFERING else None
    waiting = question.behind if offer and question.behind else question
    return Asked(
        waiting.line.key,
        topic=waiting.topic,
        asking=asking,
        values=waiting.line.values,
        lowest=waiting.numbers[0],
        highest=waiting.numbers[-1],
        animals=waiting.animals,
        takes_done=Act.DONE in waiting.takes and waiting.topic is Topic.NUMBER,
        offer=offer.line.key if offer else "",
        value=question.value,
        choices=waiting.choices,
    )
