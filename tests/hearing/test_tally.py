import pytest

from assistant.hearing.tally import Tally
from assistant.hearing.transcriber import HeardWord
from assistant.language import load
from assistant.language.parser import parser_for

PATIENCE = 3


def counted(*numbers_at, tally=None):
    tally = tally or Tally(parser_for(load("en")))
    for number, at, *decibels in numbers_at:
        text = number if isinstance(number, str) else load("en").numbers.spell(number)
        tally.add([HeardWord(text, at, at + 0.4, decibels=(*decibels, -20)[0])], PATIENCE)
    return tally


def steadily(upto):
    return [(number, number) for number in range(1, upto + 1)]


@pytest.mark.parametrize(("faint", "total"), [(16, 16), (6, 15), (3, 15)])
def test_a_faint_number_counts_only_if_it_comes_next(faint, total):
    assert counted(*steadily(15), (faint, 16, -35)).total == total


def test_a_soft_number_goes_on_after_a_few_that_were_missed():
    assert counted(*steadily(9), ("[unk]", 10.5), (12, 12, -26)).total == 12


def test_a_faint_next_number_among_faint_talk_is_that_talk():
    assert counted(*steadily(15), ("what", 15.5, -34), (16, 16, -35)).total == 15


def test_a_run_goes_on_after_any_pause_but_footsteps_do_not():
    assert counted(*steadily(9), (10, 30)).is_a_run
    assert not counted(*steadily(4), (5, 30)).is_a_run


def test_the_total_said_again_after_a_question_is_an_answer_of_its_own():
    tally = counted(*steadily(9))
    tally.told()
    assert not counted((9, 20), tally=tally).is_open
    assert counted((10, 25), tally=tally).is_open


def test_a_number_whose_words_came_apart():
    assert counted((18, 1), (19, 2), (20, 3), ("twenty", 4), ("one", 4.5)).total == 21
