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


def test_a_faint_next_number_among_faint_talk_is_that_talk():
    assert counted(*steadily(15), ("what", 15.5, -34), (16, 16, -35)).total == 15


def test_a_run_goes_on_after_any_pause_but_footsteps_do_not():
    assert counted(*steadily(9), (10, 30)).is_a_run
    assert not counted(*steadily(4), (5, 30)).is_a_run


def test_the_total_said_again_after_a_question_is_an_answer_of_its_own():
    tally = counted(*steadily(9))
    tally.told(tally.words[-1].end)
    assert not counted((9, 20), tally=tally).is_open
    assert counted((10, 25), tally=tally).is_open


def test_a_number_whose_words_came_apart():
    assert counted((18, 1), (19, 2), (20, 3), ("twenty", 4), ("one", 4.5)).total == 21


@pytest.mark.parametrize(("decibels", "goes_on"), [(-20, True), (-35, False)])
def test_words_in_the_childs_voice_may_be_the_numbers_of_a_long_pause(decibels, goes_on):
    misheard = [(word, at, decibels) for word, at in (("say", 13), ("what", 14), ("begin", 15))]
    assert counted(*steadily(12), *misheard, (17, 19.5)).is_a_run is goes_on


def test_a_second_hearing_replaces_only_what_was_made_of_that_sound():
    tally = counted(*steadily(9), ("game", 10), (7, 11), ("done", 12))
    tally.put(10, HeardWord("ten", 10, 10.4, decibels=-20))
    tally.put(11, HeardWord("eleven", 11, 11.4, decibels=-20))
    assert [number for number, _ in tally.heard] == list(range(1, 12))
    assert [word.text for word in tally.other_words] == ["done"]


def test_a_run_is_found_again_after_several_numbers_went_unheard():
    misheard = [(word, at) for word, at in (("say", 11), ("what", 12), ("it", 13), ("begin", 14))]
    tally = counted(*steadily(10), *misheard, (15, 15), (16, 17.5), (17, 19))
    assert (tally.total, tally.is_established) == (17, True)
