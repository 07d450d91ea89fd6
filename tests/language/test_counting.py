import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language import load
from assistant.language.counting import HeardNumber, align
from assistant.language.parser import parser_for
from assistant.messages.utterances import Topic

ENGLISH = load("en")


def best(numbers, starts=None):
    starts = starts or range(len(numbers))
    return align([HeardNumber(*pair) for pair in zip(numbers, starts, strict=True)])[0]


@given(st.integers(5, 32), st.data())
def test_one_misheard_word_does_not_change_the_total(total, data):
    heard = list(range(1, total + 1))
    heard[data.draw(st.integers(0, total - 2))] = data.draw(st.integers(0, 32))
    assert best(heard).total == total


@pytest.mark.parametrize(("total", "misheard"), [(13, 30), (14, 4), (16, 60), (9, 5), (12, 20)])
def test_the_last_word_is_settled_by_those_before(total, misheard):
    assert best([*range(1, total), misheard]).total == total


def test_a_skipped_number_is_told_from_one_that_was_not_heard():
    numbers = [*range(1, 13), 14, 15]
    assert (best(numbers).total, best(numbers).skipped) == (15, 13)
    assert (best(numbers, numbers).total, best(numbers, numbers).skipped) == (15, 0)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("one two three four wait one two three four five six", 6),
        ("1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8", 8),
        ("two four six eight ten twelve thirteen", 13),
        ("twelve thirteen fourteen no fifteen", 15),
        ("fourteen, no, fifteen", 15),
        ("twelve thirteen fourteen fourteen", 14),
        ("nineteen twenty twenty one twenty two done", 22),
        ("one two three four five I have five cards", 5),
        ("one and two and three and four and five cards", 5),
    ],
)
def test_ways_of_counting(text, total):
    assert parser_for(ENGLISH).typed(text, Topic.COUNT).intent.number == total


@pytest.mark.parametrize("text", ["i went one two school", "one potato two potato three potato"])
def test_numbers_among_other_words_are_no_run(text):
    assert parser_for(ENGLISH).typed(text, Topic.COUNT) is None
