"""Why an animal moved as it did, with that turn's own numbers."""

from collections.abc import Iterator

from ...game.board import HOPS, Animal, Card
from ...game.position import Turn
from ...game.race import Race
from ...messages.outputs import Line
from .announce import line, space


def _tortoise(turn: Turn) -> Line:
    off = turn.count - turn.task
    if off == 0:
        key = "why_exact"
    elif off > 0 and not turn.player.young:
        key = "why_over"
    elif off > 0:
        key = "why_over_young" if turn.steps else "why_far_over"
    else:
        key = "why_short" if turn.steps else "why_far_short"
    return line(key, off=abs(off), steps=turn.steps)


def _hare(turn: Turn, race: Race) -> Line:
    (start, end), board = turn.hare, race.board
    if turn.card in HOPS:
        key = "why_hop"
    elif turn.card is Card.CARROT and not (board.carrots or race.lineup.is_uncounted):
        key = "why_no_carrots"
    elif start == end:
        key = f"why_{turn.card}_stays"
    else:
        key = f"why_{turn.card}_back" if end < start else f"why_{turn.card}"
    return line(
        key,
        hops=HOPS.get(turn.card or Card.REST, turn.steps),
        on=space(end, board, "on"),
        to=space(end, board, "to"),
    )


def last_move(race: Race, animal: Animal | None) -> Iterator[Line]:
    """With no animal named it is the last turn, in which both may have moved."""
    turns = race.position.turns
    if animal is Animal.HARE:
        drawn = [turn for turn in turns if turn.card]
        yield _hare(drawn[-1], race) if drawn else line("why_hare_has_not_moved")
    elif not turns:
        yield line("why_nobody_has_moved")
    else:
        turn = turns[-1]
        yield line("why_lift", name=turn.player.name, task=turn.task, count=turn.count)
        yield from [] if race.lineup.is_lesson else [_tortoise(turn)]
        yield from [_hare(turn, race)] if turn.card and not animal else []
