"""A race: the position that its records lead to, and the cards that the assistant deals."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from msgspec.structs import replace as changed

from ..causes import Cause
from . import records as rec
from .board import LONGEST_TRACK, RACE_CARDS, Animal, require_between
from .position import Due, Played, Position, Seat, Slot
from .records import MOST_PLAYERS, Header, Lineup, Move, Player, Record
from .rules import LESSON_STEPS

_DUE_OF = {rec.Task: Due.TASK, rec.Count: Due.COUNT, rec.Hare: Due.HARE}


class _Edit(NamedTuple):
    """Something that the family did, and that is no move."""

    record: rec.Join | rec.Leave | rec.Mend
    opposite: rec.Reseat | rec.Mend
    seat: Seat
    moves: int
    """How many moves came before it."""


class Done(NamedTuple):
    record: Record
    player: Player
    opposite: Record


def _shuffled(tasks: tuple[int, ...], seed: int, dealt: int) -> tuple[int, ...]:
    return tuple(random.Random(f"{seed} {dealt}").sample(tasks, len(tasks)))


def shuffle_decks(lineup: Lineup, seed: int) -> Header:
    cards = lineup.board.hare_cards()
    random.Random(f"{seed} hare").shuffle(cards)
    return Header(lineup, seed, _shuffled(lineup.board.tasks, seed, 0), tuple(cards))


class Race:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.lineup = lineup = header.lineup
        self.board = lineup.board
        if lineup.is_uncounted:  # No carrot and no finish is known, so none may move or end a race.
            self.board = replace(lineup.board, finish=LONGEST_TRACK, carrots=())
        self.position = Position(*lineup.head_starts)
        self._task_order = list(header.task_deck)
        self._seats = [Seat(player) for player in lineup.players]
        for seat, pile in zip(self._seats, lineup.piles, strict=False):
            seat.pile = pile
        self._moves: list[Played] = []
        self._edits: list[_Edit] = []

    @property
    def _taken(self) -> list[Seat]:
        return [seat for seat in self._seats if seat.is_taken]

    @property
    def _to_play(self) -> Seat:
        """A turn lasts until the Hare has moved."""
        now = self.position
        first = self._seats.index(now.seats[-1]) + (now.due is not Due.HARE) if now.seats else 0
        return next(seat for seat in self._seats[first:] + self._seats[:first] if seat.is_taken)

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self._taken]

    @property
    def seat(self) -> int:
        """Whose turn it is, among `players`."""
        return self._taken.index(self._to_play)

    @property
    def player(self) -> Player:
        return self._to_play.player

    @property
    def is_in_mid_round(self) -> bool:
        """True from the first child's lift, or skip, until the last child's turn is over."""
        now, order = self.position, self._seats.index
        is_later = bool(now.seats) and order(self._to_play) > order(now.seats[-1])
        return is_later or now.due is Due.HARE

    @property
    def is_deserted(self) -> bool:
        """True if all its players have been erased."""
        return all(player.id == rec.NOBODY for player in self.players)

    @property
    def open_slot(self) -> Slot | None:
        now = self.position
        turn = len(now.turns) - (now.due is Due.HARE)
        return None if now.winner else Slot(turn, now.due, self.player, now.task)

    @property
    def slots(self) -> list[Slot]:
        """Those that were filled since each child's last turn began, oldest first."""
        now, seated = self.position, {player.key: player for player in self.players}
        last_turns = {lift.player.key: turn for turn, lift in enumerate(now.turns)}
        first = min((at for key, at in last_turns.items() if key in seated), default=0)
        slots = []
        for (turn, due), index in now.filled.items():
            if turn >= first:
                played, lift = self._moves[index], now.turns[turn : turn + 1]
                player, task = (lift[0].player, lift[0].task) if lift else (self.player, now.task)
                assert isinstance(played.move, rec.Task | rec.Count | rec.Hare)
                value = (
                    played.move.card if isinstance(played.move, rec.Hare) else played.move.number
                )
                player = seated.get(player.key, player)
                slots.append(Slot(turn, due, player, task, value, played.is_dealt))
        return slots

    @property
    def _last_edit(self) -> _Edit | None:
        """Unless a player has given a move since."""
        last_answer = self.position.last_answer
        is_last = self._edits and (last_answer is None or self._edits[-1].moves > last_answer)
        return self._edits[-1] if is_last else None

    @property
    def last_done(self) -> Done | None:
        """The family's last move, mend, join or leave that has not been taken back."""
        if edit := self._last_edit:
            return Done(edit.record, edit.seat.player, edit.opposite)
        if self.position.last_answer is None:
            return None
        played = self._moves[self.position.last_answer]
        return Done(played.move, played.player, rec.Undo())

    def opposite(self, record: Record) -> Record | None:
        """The record that would take this one back. Ask before it is pushed."""
        match record:
            case rec.Handicap(seat):
                return rec.Handicap(seat, self.players[seat])
            case rec.Join() | rec.Leave():
                return rec.Reseat()
            case rec.Dealers():
                return rec.Dealers(self.lineup.tasks, self.lineup.hare)
            case rec.Retask():
                return rec.Retask(self.position.task)
            case rec.Mend(turn, move):
                old = self._moves[self.position.filled[turn, _DUE_OF[type(move)]]].move
                return changed(record, move=old)
        return rec.Undo(keep=len(self._moves)) if isinstance(record, Move) else None

    def leaving(self, seat: int) -> list[Record]:
        """The records by which that player leaves. A lesson's task is not passed on."""
        is_lifting = self.open_slot and self.position.due is Due.COUNT and seat == self.seat
        return [*([rec.Skip()] if self.lineup.piles and is_lifting else []), rec.Leave(seat)]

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
        if not self._is_legal(record):
            raise ValueError(Cause("illegal_move", record=record))
        lifts = len(self.position.turns)
        match record:
            case rec.Shuffle(order):
                self._task_order += order
            case rec.Handicap(seat, player):
                self._taken[seat].player = player
            case rec.Join(player):
                new = Seat(player, min([*self.lineup.piles, player.highest_task - 1]))
                self._seats.insert(self._seats.index(self._to_play) + 1, new)
                self._edits.append(_Edit(record, rec.Reseat(), new, len(self._moves)))
            case rec.Leave(seat):
                self._edits.append(_Edit(record, rec.Reseat(), self._taken[seat], len(self._moves)))
                self._taken[seat].is_taken = False
            case rec.Reseat():
                changed_seat = self._edits.pop().seat
                changed_seat.is_taken = not changed_seat.is_taken
            case rec.Survey(finish, carrots):
                self.board = replace(self.board, finish=finish, carrots=carrots)
            case rec.Dealers(tasks, hare):
                self.lineup = changed(self.lineup, tasks=tasks, hare=hare)
            case rec.Undo(keep):
                del self._moves[self.position.last_answer if keep is None else keep :]
                left = len(self._moves)
                self._edits = [it._replace(moves=min(it.moves, left)) for it in self._edits]
                self._replay()
            case rec.Mend():
                self._mend(record)
            case rec.Correction(number):
                index = self.position.filled[lifts - 1, Due.COUNT]
                self._replace(index, changed(self._moves[index].move, number=number))
            case rec.Retask(number):
                self._replace(self.position.filled[lifts, Due.TASK], rec.Task(number))
            case _:
                played = Played(record, self._to_play, self.player, self.board, self.lineup)
                self._moves.append(played)
                self.position.play(len(self._moves) - 1, played, self.board.finish)
        self._end_a_lesson()

    def _mend(self, mend: rec.Mend) -> None:
        """A mend that restores what the last one replaced takes that one back."""
        index = self.position.filled[mend.turn, _DUE_OF[type(mend.move)]]
        played = self._moves[index]
        if self._last_edit and self._last_edit.opposite == mend:
            self._edits.pop()
        else:
            opposite = changed(mend, move=played.move)
            self._edits.append(_Edit(mend, opposite, played.seat, len(self._moves)))
        self._replace(index, mend.move)

    def _replace(self, index: int, move: Move) -> None:
        self._moves[index] = self._moves[index]._replace(move=move)
        self._replay()

    def _replay(self) -> None:
        self.position = Position(*self.lineup.head_starts)
        for index, played in enumerate(self._moves):
            self.position.play(index, played, self.board.finish)
        self._end_a_lesson()

    def _end_a_lesson(self) -> None:
        now = self.position
        if self.lineup.piles:
            has_ended = now.due is Due.TASK and now.seats.count(self._to_play) >= len(LESSON_STEPS)
            now.winner = Animal.TORTOISE if has_ended else None
        elif self.lineup.is_lesson and len(now.turns) == len(self.header.task_deck):
            now.winner = Animal.TORTOISE

    def deal(self) -> list[Record]:
        """The records that turn up the assistant's next card. They depend only on the turn."""
        turns, deck = self.position.turns, self.header.hare_deck
        if self.position.due is Due.HARE:
            return [rec.Hare(deck[(len(turns) - 1) % len(deck)])]
        if self.lineup.piles:
            lifts = sum(turn.player.key == self.player.key for turn in turns)
            return [rec.Task(self._to_play.pile + LESSON_STEPS[lifts % len(LESSON_STEPS)])]
        if len(turns) < len(self._task_order):
            return [rec.Task(self.player.within_reach(self._task_order[len(turns)]))]
        order = _shuffled(self.board.tasks, self.header.seed, len(turns))
        return [rec.Shuffle(order), rec.Task(self.player.within_reach(order[0]))]

    def _is_legal(self, record: Record) -> bool:
        position = self.position
        due = None if position.winner else position.due
        match value := record.move if isinstance(record, rec.Mend) else record:
            case rec.Task() | rec.Retask():
                require_between("task", value.number, 1, RACE_CARDS)
            case rec.Count() | rec.Correction():
                require_between("count", value.number, 0, RACE_CARDS)
            case rec.Hare(space=int(space)) | rec.Placement(space=space):
                require_between("space", space, 0, self.board.finish)
        match record:
            case rec.Task() | rec.Count() | rec.Hare():
                return due is _DUE_OF[type(record)]
            case rec.Mend(turn, move):
                return (turn, _DUE_OF[type(move)]) in position.filled
            case rec.Retask():
                return due is Due.COUNT
            case rec.Correction():
                return position.can_mend_the_last_lift
            case rec.Reseat():
                return self._last_edit is not None and self._last_edit.opposite == record
            case rec.Undo(keep=int(keep)):
                return 0 <= keep <= len(self._moves)
            case rec.Undo():
                return position.last_answer is not None
            case rec.Skip():
                return due in (Due.TASK, Due.COUNT)
            case rec.Handicap(seat):
                return 0 <= seat < len(self.players)
            case rec.Join():
                return len(self.players) < MOST_PLAYERS
            case rec.Leave(seat):
                return 0 <= seat < len(self.players) and len(self.players) > 1
            case rec.Survey(finish, carrots):
                replace(self.board, finish=finish, carrots=carrots)  # Raises for an unplayable one.
                return due is not None and finish > max(position.tortoise, position.hare)
            case rec.Dealers() | rec.Crossed():
                return due is not None
            case rec.Shuffle(order):
                return sorted(order) == sorted(self.board.tasks)
        return True
