"""Where a race stands, and what one more move makes of that."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

from . import rules
from .board import Animal, Board, Card
from .records import Count, Crossed, Hare, Lineup, Move, Placement, Player, Skip, Task


class Due(StrEnum):
    """The three parts of a turn."""

    TASK = auto()
    COUNT = auto()
    HARE = auto()


@dataclass(eq=False)
class Seat:
    """It stays in the turn order when its player leaves, because earlier moves were made there."""

    player: Player
    pile: int = 0
    """In a lesson, the number of cards that this child practises."""
    is_taken: bool = True


@dataclass(slots=True)
class Turn:
    player: Player
    task: int
    count: int
    steps: int
    tortoise: tuple[int, int]
    """From and to."""
    card: Card | None = None
    hare: tuple[int, int] = (0, 0)
    skipped: tuple[int, ...] = ()


class Slot(NamedTuple):
    """One turn's task, count or Hare card."""

    turn: int
    """How many lifts came before that turn."""
    due: Due
    player: Player
    task: int = 0
    value: int | Card | None = None
    """None while it is open, and for a Hare card that nobody told."""
    is_dealt: bool = False


class Played(NamedTuple):
    """A move, with the player and the rules as they were when it was made."""

    move: Move
    seat: Seat
    player: Player
    board: Board
    lineup: Lineup

    @property
    def is_dealt(self) -> bool:
        if isinstance(self.move, Hare):
            return self.lineup.hare == "assistant"
        return isinstance(self.move, Task) and self.lineup.tasks == "assistant"


@dataclass
class Position:
    tortoise: int = 0
    hare: int = 0
    due: Due = Due.TASK
    task: int = 0
    winner: Animal | None = None
    turns: list[Turn] = field(default_factory=list)
    answers: int = 0
    """How many of the moves a player gave."""
    last_answer: int | None = None
    """The index of the last move that a player gave."""
    filled: dict[tuple[int, Due], int] = field(default_factory=dict)
    """The index of the move in each slot. A token that is placed by hand settles earlier lifts."""
    unmeasured: list[int] = field(default_factory=list)
    """The turns in which the Hare went to a carrot, and nobody has yet said how far that was."""
    seats: list[Seat] = field(default_factory=list, compare=False)
    """Whose each turn was, lifted or skipped."""

    @property
    def spaces(self) -> dict[Animal, int]:
        return {Animal.TORTOISE: self.tortoise, Animal.HARE: self.hare}

    @property
    def can_mend_the_last_lift(self) -> bool:
        return (len(self.turns) - 1, Due.COUNT) in self.filled

    def play(self, index: int, played: Played, finish: int) -> None:
        move = played.move
        # A mend can end the race early. What followed stays, in case it is mended back.
        if self.winner and not isinstance(move, Placement):
            return
        match move:
            case Task(number):
                self.task, self.due = number, Due.COUNT
                self.filled[len(self.turns), Due.TASK] = index
            case Count():
                self.filled[len(self.turns), Due.COUNT] = index
                self._lift(move, played, finish)
            case Hare():
                self.filled[len(self.turns) - 1, Due.HARE] = index
                self._draw(move, played, finish)
            case Skip():
                self.seats.append(played.seat)
                self.due = Due.TASK if played.lineup.piles else self.due
            case Placement(Animal.TORTOISE, space):
                self.tortoise = space
            case Placement(_, space):
                self.hare = space
        if isinstance(move, Placement | Crossed):
            self.filled = {key: at for key, at in self.filled.items() if key[0] == len(self.turns)}
            self.unmeasured = []
        if not played.is_dealt:
            self.last_answer, self.answers = index, self.answers + 1
        at_the_finish = (animal for animal, at in self.spaces.items() if at >= finish)
        self.winner = move.animal if isinstance(move, Crossed) else next(at_the_finish, None)

    def _lift(self, count: Count, played: Played, finish: int) -> None:
        player, lineup = played.player, played.lineup
        steps = rules.tortoise_steps(self.task, count.number, young=player.young)
        steps = 0 if lineup.is_lesson else steps
        path = (self.tortoise, min(self.tortoise + steps, played.board.finish, finish))
        self.turns.append(Turn(player, self.task, count.number, steps, path, skipped=count.skipped))
        self.seats.append(played.seat)
        self.tortoise, self.due = path[1], Due.TASK if lineup.practice else Due.HARE

    def _draw(self, drawn: Hare, played: Played, finish: int) -> None:
        turn, space = self.turns[-1], drawn.space
        if space is None:
            card = drawn.card or Card.REST
            space = rules.hare_space(
                card, played.board, hare=self.hare, tortoise=self.tortoise, steps=turn.steps
            )
            if card is Card.CARROT and played.lineup.is_uncounted:
                self.unmeasured.append(len(self.turns) - 1)
        self.turns[-1] = replace(turn, card=drawn.card, hare=(self.hare, min(space, finish)))
        self.hare, self.due = min(space, finish), Due.TASK
