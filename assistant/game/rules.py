"""How far each animal moves."""

from .board import HOPS, Board, Card

EXACT_STEPS = 4
LESSON_STEPS = (0, 1, -1)
"""In a lesson a child lifts their pile, then one card more, and then one fewer."""


def tortoise_steps(task: int, lifted: int, *, young: bool) -> int:
    """Four for an exact lift, one fewer for each card out. Too many scores only when young."""
    if lifted > task and not young:
        return 0
    return max(0, EXACT_STEPS - abs(task - lifted))


def hare_space(card: Card, board: Board, *, hare: int, tortoise: int, steps: int) -> int:
    """Where the card takes the Hare, after the Tortoise has taken `steps` in this turn."""
    match card:
        case Card.JOIN:
            return tortoise
        case Card.REST:
            return hare
        case Card.COPY:
            return min(hare + steps, board.finish)
        case Card.CARROT:
            return nearest_carrot(board, hare)
        case _:
            return min(hare + HOPS[card], board.finish)


def nearest_carrot(board: Board, space: int) -> int:
    preferred_first = sorted(board.carrots, reverse=board.carrot_tie == "forward")
    return min(preferred_first, key=lambda carrot: abs(carrot - space), default=space)
