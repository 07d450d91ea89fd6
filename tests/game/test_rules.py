from dataclasses import replace

import pytest

from assistant.game.board import Card
from assistant.game.rules import hare_space, tortoise_steps
from assistant.storage.boards import assumed

LONG = assumed()["long"]

# The rulebook's table, by lifted minus task. Anything else scores nothing.
STANDARD = {0: 4, -1: 3, -2: 2, -3: 1}
YOUNG = STANDARD | {1: 3, 2: 2, 3: 1}


def test_the_rulebooks_examples():
    assert tortoise_steps(15, 14, young=False) == 3
    assert tortoise_steps(15, 18, young=True) == 1


@pytest.mark.parametrize(("young", "table"), [(False, STANDARD), (True, YOUNG)])
def test_every_task_and_count(young, table):
    for task in range(1, 33):
        for lifted in range(33):
            assert tortoise_steps(task, lifted, young=young) == table.get(lifted - task, 0)


@pytest.mark.parametrize(
    ("card", "hare", "tortoise", "steps", "space"),
    [
        ("hop1", 5, 0, 0, 6),
        ("hop2", 5, 0, 0, 7),
        ("hop3", 5, 0, 0, 8),
        ("hop4", 5, 0, 0, 9),
        ("hop4", 28, 0, 0, 30),
        ("join", 5, 12, 0, 12),
        ("join", 12, 5, 0, 5),
        ("rest", 5, 9, 4, 5),
        ("copy", 5, 9, 3, 8),
        ("copy", 5, 9, 0, 5),
        ("carrot", 6, 0, 0, 4),
        ("carrot", 7, 0, 0, 9),
        ("carrot", 9, 0, 0, 9),
        ("carrot", 29, 0, 0, 24),
    ],
)
def test_hare_cards(card, hare, tortoise, steps, space):
    assert hare_space(Card(card), LONG, hare=hare, tortoise=tortoise, steps=steps) == space


@pytest.mark.parametrize(
    ("carrots", "tie", "space"), [((4, 8), "back", 4), ((4, 8), "forward", 8), ((), "back", 6)]
)
def test_carrot_ties_and_no_carrots(carrots, tie, space):
    board = replace(LONG, carrots=carrots, carrot_tie=tie)
    assert hare_space(Card.CARROT, board, hare=6, tortoise=0, steps=0) == space
