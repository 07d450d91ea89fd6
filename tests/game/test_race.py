import copy
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.game.board import Animal, Card
from assistant.game.position import Due
from assistant.game.race import Race, shuffle_decks
from assistant.game.records import Correction, Count, Lineup, Mend, Placement, Player, Undo
from assistant.storage.boards import assumed

LONG = assumed()["long"]
RESTFUL = replace(LONG, hare={Card.REST: 1})
misses = st.lists(st.integers(-5, 5), min_size=1, max_size=40)


def new_race(seed=0, board=LONG, players=None):
    race = Race(shuffle_decks(Lineup(board, players or (Player("Anna"),)), seed))
    deal(race)
    return race


def deal(race):
    while not race.position.winner and race.position.due is not Due.COUNT:
        for record in race.deal():
            race.push(record)


def lift(race, miss):
    race.push(Count(min(32, max(0, race.position.task + miss))))
    deal(race)


def played(race, misses):
    for miss in misses:
        if not race.position.winner:
            lift(race, miss)
    return race


@given(st.integers(), misses, st.integers(1, 8))
def test_a_whole_race_stays_legal(seed, misses, seats):
    players = tuple(Player(f"P{n}", young=n % 2 == 1) for n in range(seats))
    now = played(new_race(seed, players=players), misses).position
    assert [turn.player for turn in now.turns] == [
        players[n % seats] for n in range(len(now.turns))
    ]
    assert now.tortoise == min(30, sum(turn.steps for turn in now.turns))
    assert 0 <= now.hare <= 30
    assert (now.winner is Animal.TORTOISE) == (now.tortoise == 30) == (now.turns[-1].card is None)
    assert (now.winner is Animal.HARE) == (now.hare == 30)


@given(st.integers(), misses, misses)
def test_the_seed_fixes_the_cards_whatever_is_lifted(seed, one, other):
    turns = [played(new_race(seed), misses).position.turns for misses in (one, other)]
    for first, second in zip(*turns, strict=False):
        assert first.task == second.task
        assert first.card == second.card or None in (first.card, second.card)


@given(st.integers(), misses)
def test_undo_goes_all_the_way_back(seed, misses):
    race, before = new_race(seed), []
    for miss in misses:
        if not race.position.winner:
            before.append(copy.deepcopy(race.position))
            lift(race, miss)
    while before:
        race.push(Undo())
        assert race.position == before.pop()
    with pytest.raises(ValueError, match="not legal"):
        race.push(Undo())


@given(st.integers(), misses, st.integers(0, 32))
def test_a_correction_equals_having_said_it_right(seed, misses, count):
    corrected = played(new_race(seed), misses)
    right = played(new_race(seed), misses[: len(corrected.position.turns) - 1])
    corrected.push(Correction(count))
    right.push(Count(count))
    deal(corrected)
    deal(right)
    assert corrected.position == right.position


def test_each_pass_through_the_task_deck_has_every_card_once():
    tasks = [turn.task for turn in played(new_race(board=RESTFUL), [5] * 54).position.turns]
    passes = [tasks[start : start + 18] for start in (0, 18, 36)]
    assert all(sorted(one) == list(range(8, 26)) for one in passes)
    assert passes[0] != passes[1] != passes[2]


def test_the_hare_deck_is_shuffled_once():
    board = replace(LONG, hare={Card.REST: 3, Card.COPY: 2, Card.JOIN: 1})
    cards = [turn.card for turn in played(new_race(3, board), [5] * 12).position.turns]
    assert cards[:6] == cards[6:]
    assert Counter(cards[:6]) == board.hare


@pytest.mark.parametrize("highest", [3, 5, 10, 20])
def test_tasks_stay_within_a_childs_reach(highest):
    race = new_race(board=RESTFUL, players=(Player("Bo", highest_task=highest),))
    tasks = {turn.task for turn in played(race, [5] * 18).position.turns}
    assert min(tasks) >= 1
    assert max(tasks) == highest


def test_a_placement_can_reopen_a_finished_race():
    race = played(new_race(board=RESTFUL), [0] * 8)
    race.push(Placement(Animal.TORTOISE, 28))
    assert (race.position.winner, race.position.due) == (None, Due.HARE)


@given(st.integers(), misses, st.integers(0, 32), st.integers(0, 2))
def test_a_mend_equals_having_said_it_right_and_its_opposite_restores(seed, misses, count, back):
    def start():
        return new_race(seed, replace(LONG, finish=99), tuple(map(Player, "ABC")))

    mended, right = played(start(), misses[:12]), start()
    before, turn = copy.deepcopy(mended.position), max(len(mended.position.turns) - 1 - back, 0)
    for number, lifted in enumerate(before.turns):
        right.push(Count(count if number == turn else lifted.count))
        deal(right)
    opposite = mended.opposite(mend := Mend(turn, Count(count)))
    mended.push(mend)
    assert (mended.position, mended.last_done.record) == (right.position, mend)
    mended.push(opposite)
    assert (mended.position, type(mended.last_done.record)) == (before, Count)
