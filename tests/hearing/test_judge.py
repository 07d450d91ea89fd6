from dataclasses import replace

import pytest

from assistant.hearing.decoder import Alternative, TimedWord
from assistant.hearing.judge import Judge
from assistant.language import load
from assistant.messages import Topic

JUDGE = Judge(load("en"))


def counted(upto, last, decibels=-20, score=0):
    """A steady run with one more word on the beat."""
    texts = [load("en").numbers.spell(n) for n in range(1, upto + 1)]
    words = [TimedWord(text, at, at + 0.4, -20) for at, text in enumerate(texts)]
    return Alternative(score, [*words, TimedWord(last, upto, upto + 0.4, decibels)])


@pytest.mark.parametrize(
    ("faint", "total", "sure"), [("sixteen", 16, True), ("six", 15, False), ("three", 15, False)]
)
def test_a_faint_last_number_is_counted_or_asked_back(faint, total, sure):
    heard = JUDGE.verdict([counted(15, faint, -35)], Topic.COUNT)
    assert (heard.intent.number, heard.sure) == (total, sure)


def test_a_faint_number_that_cannot_come_next_is_another_voice():
    heard = JUDGE.verdict([counted(12, "five", -35)], Topic.COUNT)
    assert (heard.intent.number, heard.sure) == (12, True)


def test_a_last_no_gives_way_to_the_number_that_it_may_have_been():
    heard = JUDGE.verdict([counted(8, "no"), counted(8, "nine", score=-1)], Topic.COUNT)
    assert heard.intent.number == 9


def test_a_clatter_on_one_word_makes_no_other_word_faint():
    first, *rest = counted(15, "six", -24).words
    heard = JUDGE.verdict([Alternative(0, [replace(first, decibels=-13), *rest])], Topic.COUNT)
    assert heard.intent.number == 16
