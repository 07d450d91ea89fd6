"""A race: the position that its records lead to, and the cards that the assistant deals."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace as changed

from ..causes import Cause
from . import rules
from .board import RACE_CARDS, Animal, Board, Card, require_between
from .records import (
    MOST_PLAYERS,
    Correction,
    Count,
    Dealers,
    Handicap,
    Hare,
    Header,
    Join,
    Leave,
    Lineup,
    Move,
    Placement,
    Player,
    Record,
    Reseat,
    Retask,
    Shuffle,
    Skip,
    Survey,
    Task,
    Undo,
)


class Due(Enum):
    TASK = auto()
    COUNT = auto()
    HARE = auto()


@dataclass
class Seat:
    """It stays in the turn order when its player leaves, because earlier moves were made there."""

    player: Player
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
    """The index of the last move that a player gave: what undo takes back."""
    last_count: int | None = None
    """The index of the count that can still be corrected."""
    last_seat: Seat | None = field(default=None, compare=False)
    """Whose turn was the last to be lifted or skipped."""

    @property
    def spaces(self) -> dict[Animal, int]:
        return {Animal.TORTOISE: self.tortoise, Animal.HARE: self.hare}


class _Played(NamedTuple):
    move: Move
    seat: Seat
    player: Player
    """As they were then."""
    board: Board
    lineup: Lineup


def _shuffled(tasks: tuple[int, ...], seed: int, dealt: int) -> tuple[int, ...]:
    return tuple(random.Random(f"{seed} {dealt}").sample(tasks, len(tasks)))


def shuffle_decks(lineup: Lineup, seed: int) -> Header:
    cards = lineup.board.hare_cards()
    random.Random(f"{seed} hare").shuffle(cards)
    return Header(lineup, seed, _shuffled(lineup.board.tasks, seed, 0), tuple(cards))


class Race:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.lineup = header.lineup
        self.board = header.lineup.board
        self.position = Position(*header.lineup.head_starts)
        self._task_order = list(header.task_deck)
        self._seats = [Seat(player) for player in header.lineup.players]
        self._moves: list[_Played] = []
        self._seatings: list[tuple[Seat, int]] = []
        """Each join and leave, with the number of moves before it."""

    @property
    def _taken(self) -> list[Seat]:
        return [seat for seat in self._seats if seat.is_taken]

    def _place(self, seat: Seat) -> int:
        return next(place for place, other in enumerate(self._seats) if other is seat)

    @property
    def _to_play(self) -> Seat:
        """A turn lasts until the Hare has moved."""
        last = self.position.last_seat
        first = self._place(last) + (self.position.due is not Due.HARE) if last else 0
        return next(seat for seat in self._seats[first:] + self._seats[:first] if seat.is_taken)

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self._taken]

    @property
    def seat(self) -> int:
        """Whose turn it is, among `players`."""
        return next(index for index, seat in enumerate(self._taken) if seat is self._to_play)

    @property
    def player(self) -> Player:
        return self._to_play.player

    @property
    def skips(self) -> int:
        """How many players in a row have just skipped."""
        moves = (played.move for played in reversed(self._moves))
        return next((n for n, move in enumerate(moves) if move != Skip()), len(self._moves))

    @property
    def last_told(self) -> Move | None:
        """The last move that a player gave. A task that was passed on is still the last."""
        index, skips = self.position.last_answer, self.skips
        if skips and self.lineup.tasks == "table" and self.position.due is Due.COUNT:
            index = len(self._moves) - skips - 1
        return None if index is None else self._moves[index].move

    @property
    def last_seating(self) -> Seat | None:
        """Whose join or leave came after the last move that a player gave."""
        if not self._seatings:
            return None
        seat, moves = self._seatings[-1]
        last_answer = self.position.last_answer
        return seat if last_answer is None or moves > last_answer else None

    @property
    def depth(self) -> int:
        """How many things there are to undo."""
        return self.position.answers + len(self._seatings)

    def revise_players(self, revised: Callable[[Player], Player]) -> None:
        """Everywhere, the past included."""
        players = tuple(map(revised, self.lineup.players))
        self.lineup = changed(self.lineup, players=players)
        self.header = changed(self.header, lineup=changed(self.header.lineup, players=players))
        for seat in self._seats:
            seat.player = revised(seat.player)
        self._moves = [it._replace(player=revised(it.player)) for it in self._moves]
        self._replay()

    def push(self, record: Record) -> None:
        """Raises ValueError, and changes nothing, if the record is not legal now."""
        self._check(record)
        match record:
            case Shuffle(order):
                self._task_order += order
            case Handicap(seat, player):
                self._taken[seat].player = player
            case Join(player):
                self._seats.insert(self._place(self._to_play) + 1, new := Seat(player))
                self._seatings.append((new, len(self._moves)))
            case Leave(seat):
                self._seatings.append((self._taken[seat], len(self._moves)))
                self._taken[seat].is_taken = False
            case Reseat():
                changed_seat, _ = self._seatings.pop()
                changed_seat.is_taken = not changed_seat.is_taken
            case Survey(finish, carrots):
                self.board = replace(self.board, finish=finish, carrots=carrots)
            case Dealers(tasks, hare):
                self.lineup = changed(self.lineup, tasks=tasks, hare=hare)
            case Undo():
                del self._moves[self.position.last_answer :]
                self._seatings = [(it, min(at, len(self._moves))) for it, at in self._seatings]
                self._replay()
            case Correction(number):
                index = self.position.last_count
                assert index is not None
                played = self._moves[index]
                self._moves[index] = played._replace(move=changed(played.move, number=number))
                self._replay()
            case Retask(number):
                index = max(at for at, it in enumerate(self._moves) if isinstance(it.move, Task))
                self._moves[index] = self._moves[index]._replace(move=Task(number))
                self._replay()
            case _:
                played = _Played(record, self._to_play, self.player, self.board, self.lineup)
                self._moves.append(played)
                self._play(len(self._moves) - 1)

    def deal(self) -> list[Record]:
        """The records that turn up the assistant's next card. They depend only on the turn."""
        turn, deck = len(self.position.turns), self.header.hare_deck
        if self.position.due is Due.HARE:
            return [Hare(deck[(turn - 1) % len(deck)])]
        if turn < len(self._task_order):
            return [Task(self.player.within_reach(self._task_order[turn]))]
        order = _shuffled(self.board.tasks, self.header.seed, turn)
        return [Shuffle(order), Task(self.player.within_reach(order[0]))]

    def _check(self, record: Record) -> None:
        position = self.position
        due = None if position.winner else position.due
        match record:
            case Task(number):
                require_between("task", number, 1, RACE_CARDS)
                legal = due is Due.TASK
            case Retask(number):
                require_between("task", number, 1, RACE_CARDS)
                legal = due is Due.COUNT
            case Reseat():
                legal = self.last_seating is not None
            case Count(number):
                require_between("count", number, 0, RACE_CARDS)
                legal = due is Due.COUNT
            case Correction(number):
                require_between("count", number, 0, RACE_CARDS)
                legal = position.last_count is not None
            case Hare():
                legal = due is Due.HARE
            case Placement(_, space):
                legal = 0 <= space <= self.board.finish
            case Undo():
                legal = position.last_answer is not None
            case Skip():
                legal = due in (Due.TASK, Due.COUNT)
            case Handicap(seat):
                legal = 0 <= seat < len(self.players)
            case Join():
                legal = len(self.players) < MOST_PLAYERS
            case Leave(seat):
                legal = 0 <= seat < len(self.players) and len(self.players) > 1
            case Survey(finish, carrots):
                replace(self.board, finish=finish, carrots=carrots)  # Raises for an unplayable one.
                legal = due is not None and finish > max(position.tortoise, position.hare)
            case Dealers():
                legal = due is not None
            case Shuffle(order):
                legal = sorted(order) == sorted(self.board.tasks)
        if not legal:
            raise ValueError(Cause("illegal_move", record=record))

    def _replay(self) -> None:
        self.position = Position(*self.lineup.head_starts)
        for index in range(len(self._moves)):
            self._play(index)

    def _play(self, index: int) -> None:
        (move, seat, player, board, lineup), now = self._moves[index], self.position
        # A correction can end the race early. What followed stays, in case it is corrected back.
        if now.winner and not isinstance(move, Placement):
            return
        dealt = False
        match move:
            case Task(number):
                now.task, now.due = number, Due.COUNT
                dealt = lineup.tasks == "assistant"
            case Count(number, skipped):
                steps = rules.tortoise_steps(now.task, number, young=player.young)
                steps = 0 if lineup.is_lesson else steps
                path = (now.tortoise, min(now.tortoise + steps, board.finish, self.board.finish))
                now.turns.append(Turn(player, now.task, number, steps, path, skipped=skipped))
                now.tortoise, now.last_count, now.last_seat = path[1], index, seat
                now.due = Due.TASK if self.lineup.practice else Due.HARE
            case Hare(card):
                turn = now.turns[-1]
                space = rules.hare_space(
                    card, board, hare=now.hare, tortoise=now.tortoise, steps=turn.steps
                )
                space = min(space, self.board.finish)
                now.turns[-1] = replace(turn, card=card, hare=(now.hare, space))
                now.hare, now.due = space, Due.TASK
                dealt = lineup.hare == "assistant"
            case Skip():
                now.last_seat = seat
            case Placement(Animal.TORTOISE, space):
                now.tortoise, now.last_count = space, None
            case Placement(_, space):
                now.hare, now.last_count = space, None
        if not dealt:
            now.last_answer, now.answers = index, now.answers + 1
        now.winner = next(
            (animal for animal, at in now.spaces.items() if at >= self.board.finish), None
        )
        if lineup.is_lesson and len(now.turns) == len(self.header.task_deck):
            now.winner = Animal.TORTOISE
