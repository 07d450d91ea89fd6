"""Simulated children, cut-off numbers and look-alikes, in both set-ups and over many clips."""

import pytest

from tests.support import hard_voices


@pytest.mark.parametrize("manner", hard_voices.MANNERS)
def test_a_childs_count_gets_an_answer(speech, second, manner):
    found = hard_voices.childrens_counts(manner, (9, 12, 14, 17), second)
    assert found["wrong move"] == 0
    assert found["silence"] <= 3
    assert found["taken"] + found["asked rightly"] >= (17 if second else 13)  # Of 24.


@pytest.mark.parametrize("code", ["en", "hu"])
def test_a_childs_slow_counting_is_followed_to_its_end(speech, code):
    found = hard_voices.slow_counting(code, [9, 12, 14, 10, 13, 11] * 2)
    assert found["right"] >= 9
    assert found["wrong move"] == 0


def test_a_count_that_a_noise_gate_has_cut_is_seldom_taken_for_another(speech, second):
    found = hard_voices.gated_counts((13, 14, 15, 16), second)
    assert found["wrong move"] <= 1  # Of 24.
    assert found["silence"] <= 2


def test_a_lone_word_is_seldom_taken_for_a_count(speech, second):
    words = hard_voices.lone_words()
    taken = hard_voices.taken_for_counts(words, second)
    assert len(words) > 70
    assert len(taken) <= (1 if second else 3), taken
