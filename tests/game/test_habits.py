"""The children are simulated."""

from dataclasses import replace
from statistics import fmean

import pytest

from assistant.dialogue.host.coaching import summary
from assistant.game.habits import estimate
from assistant.language import load
from assistant.language.host import Host
from tests.benchmarks.coach import named
from tests.support.children import lifts


def sentence(turns, code="en"):
    return Host(load(code)).say(summary(estimate(turns)))


@pytest.mark.parametrize("spread", [0.06, 0.12, 0.16])
def test_the_direction_of_a_two_card_bias_is_named_after_twenty_lifts(spread):
    assert named(spread, 2, 200)[0] >= 0.9
    assert named(spread, -2, 200)[1] >= 0.9


def test_a_bias_is_seldom_claimed_for_a_child_who_has_none():
    assert fmean(sum(named(spread, 0, 500)) for spread in (0.12, 0.2, 0.3)) <= 0.1


@pytest.mark.parametrize("spread", [0.06, 0.2, 0.3])
def test_the_spread_is_told_apart_from_the_bias(spread):
    found = fmean(estimate(lifts(seed, 40, spread=spread, bias=2)).spread for seed in range(20))
    assert found == pytest.approx(spread, abs=0.025)


def test_a_bias_on_the_big_numbers_alone():
    turns = lifts(0, 40, spread=0.05, bias=lambda task: -4 * (task > 15))
    assert sentence(turns).startswith("With numbers over fifteen, lifts about four too few;")
    assert (estimate(turns).bias_at(10), round(estimate(turns).bias_at(20))) == (0, -4)


def test_one_dropped_pile_is_no_habit():
    dropped = replace(lifts(0, 1, spread=0)[0], task=8, count=32)
    found = [estimate([*lifts(seed, 20, spread=0.06), dropped]) for seed in range(100)]
    assert fmean(bool(it.biases) for it in found) <= 0.1
    assert max(it.spread for it in found) < 0.1


def test_the_parents_sentence():
    turns = lifts(1, 40, spread=0.05, bias=2)
    turns[:3] = [replace(it, skipped=(13,)) for it in turns[:3]]
    assert sentence(turns) == "Lifts about two too many; is very steady; often skips thirteen."
    assert sentence(turns, "hu").endswith("gyakran kimarad a tizenhárom.")
    assert "skips" not in sentence(turns[1:])
    assert sentence(turns[:5]).startswith("Too little to tell yet: five lifts")


def test_an_old_habit_is_forgotten_and_progress_is_told():
    turns = [*lifts(0, 60, spread=0.25, bias=3), *lifts(3, 40, spread=0.05)]
    assert (estimate(turns).biases, estimate(turns).is_improving) == ((), True)
    assert not estimate(turns[::-1]).is_improving
