"""What the family has done beside its moves, and how each such deed is taken back."""

from dataclasses import dataclass, field

from ..game.race import Race
from ..game.records import Dealers, Handicap, Join, Leave, Record, Reseat, Survey
from ..messages.patches import Patch
from .questions import Question


@dataclass(kw_only=True)
class Deed:
    """An answer of the set-up, a change to a child or to the table, or a new race."""

    question: Question
    race: Race | None
    unfinished: Race | None
    races_begun: int
    """These four are as they were before it."""
    is_an_answer: bool = False
    """To that question, which is of the set-up."""
    reversal: list[Patch | Record] = field(default_factory=list)
    """Last first."""
    depth: int = 0
    """How much there was to undo in the race, just after it."""


def opposite(record: Record, race: Race) -> list[Record]:
    """Ask before it is pushed. Cards that were dealt stay as they are."""
    match record:
        case Handicap(seat):
            return [Handicap(seat, race.players[seat])]
        case Join() | Leave():
            return [Reseat()]
        case Survey():
            return [Survey(race.board.finish, race.board.carrots)]
        case Dealers():
            return [Dealers(race.lineup.tasks, race.lineup.hare)]
    return []
