"""What a screen shows, computed from the race and the open question."""

from collections.abc import Sequence
from dataclasses import replace

from ...game.board import Animal
from ...game.race import Due, Race
from ...messages import Act, Asked, Line, Output, Scene, Step
from ..family.evening import Family
from ..questions import Phase, Question


def of_family(family: Family, asked: Line | None = None) -> Scene:
    """Before a race: the track that it will be run on, or the one that is being counted."""
    board = family.board
    match asked:
        case Line(values={"finish": int(finish), "carrots": tuple(carrots)}):
            board = replace(board, finish=finish, carrots=carrots)
    return Scene(board, practice=family.lineup().practice)


def of_race(race: Race, told: Sequence[Output] = ()) -> Scene:
    """The tokens stand where they are before the footsteps in `told`."""
    position = race.position
    spaces = {Animal.TORTOISE: position.tortoise, Animal.HARE: position.hare}
    steps = [output for output in told if isinstance(output, Step)]
    spaces |= {step.animal: step.start for step in reversed(steps)}
    last = position.turns[-1] if position.turns else None
    return Scene(
        race.board,
        practice=race.lineup.practice,
        players=tuple(player.name for player in race.players),
        seat=None if position.winner else race.seat,
        tortoise=spaces[Animal.TORTOISE],
        hare=spaces[Animal.HARE],
        task=None if position.due is Due.TASK or position.winner else position.task,
        count=last.count if last and position.last_count is not None else None,
        card=last.card if last else None,
        winner=None if steps else position.winner,
    )


def asked(question: Question, asking: int) -> Asked:
    offer = question if question.phase is Phase.OFFERING else None
    waiting = question.behind if offer and question.behind else question
    return Asked(
        waiting.line.key,
        topic=waiting.topic,
        asking=asking,
        lowest=waiting.numbers[0],
        highest=waiting.numbers[-1],
        animals=waiting.animals,
        takes_done=Act.DONE in waiting.takes,
        offer=offer.line.key if offer else "",
        value=question.value,
    )
