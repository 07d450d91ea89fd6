"""What is taken, asked back or answered, beyond the plain thresholds."""

import pytest

from assistant.game.records import Player
from assistant.messages.settings import Settings
from tests.support.table import Table


def two_children():
    players = (Player("Anna", id="a"), Player("Ben", id="b"))
    return Table(finish=99, card="rest", settings=Settings(players=players))


def is_asked_back(table, confidence):
    return "did_you_lift" in table.say("13", confidence=confidence).keys


def test_a_child_whose_counts_are_confirmed_is_asked_back_less():
    table = two_children()
    for _ in range(2):
        assert is_asked_back(table, 0.6)
        table.say("yes").say("14")
    assert not is_asked_back(table, 0.7)
    assert is_asked_back(table, 0.75), "Ben has earned nothing"


@pytest.mark.parametrize(
    ("mending", "doubted"),
    [
        (lambda it: it.say("13", confidence=0.6).say("no").say("12"), 0.83),
        (lambda it: it.say("13", confidence=0.85).say("no it was 12"), 0.85),
    ],
    ids=["denied", "corrected"],
)
def test_a_child_who_was_misheard_is_asked_back_more(mending, doubted):
    table = mending(two_children())
    assert table.counts == [12]
    assert not is_asked_back(table, 0.83), "Ben was never misheard"
    assert is_asked_back(table, doubted)


@pytest.mark.parametrize(
    ("rival", "confidence", "counts"),
    [(15, 0.87, []), (15, 0.97, [17]), (7, 0.87, [17])],
    ids=["near the task", "outweighed", "ruled out by the task"],
)
def test_a_count_that_sounded_much_like_another_needs_more_confidence(rival, confidence, counts):
    assert Table(task=16).say("17", confidence=confidence, rivals=(rival,)).counts == counts


@pytest.mark.parametrize(("after", "counts"), [(1, []), (9, [17])])
def test_an_unclear_number_straight_after_the_task_may_be_its_echo(after, counts):
    assert Table(task=11).say("17", after, confidence=0.95, rivals=(14,)).counts == counts


def test_a_rival_does_not_hold_back_a_count_that_is_said_again():
    table = Table(task=16).say("17", confidence=0.87, rivals=(15,))
    assert table.keys == ["did_you_lift"]
    assert table.say("17", 2, confidence=0.87, rivals=(15,)).counts == [17]


@pytest.mark.parametrize(("pause", "is_answered"), [(0.5, False), (4, True), (15, False)])
def test_a_voice_that_tries_again_is_not_met_with_silence_twice(pause, is_answered):
    table = Table()
    assert table.say("mine", confidence=0, chance_addressed=0.6).keys == []
    assert (
        "missed" in table.say("mine", pause, confidence=0, chance_addressed=0.6).keys
    ) is is_answered


@pytest.mark.parametrize(("again", "keys"), [("13", ["did_you_lift"]), ("16", [])])
def test_an_unclear_count_that_is_repeated_is_asked_back_even_after_talk(again, keys):
    table = Table().say("mine", confidence=0, chance_addressed=0.1)
    assert table.say("13", 4, confidence=0.35, chance_addressed=0.65).keys == []
    table.say("mine", 2, confidence=0, chance_addressed=0.1)
    assert table.say(again, 2, confidence=0.35, chance_addressed=0.65).keys == keys


@pytest.mark.parametrize(("chance_addressed", "keys"), [(0.8, ["ask_recount"]), (0.6, [])])
def test_a_likely_command_is_asked_back_in_place_of_a_miss(chance_addressed, keys):
    table = Table().say("14")
    heard = table.say("he's cheating", 9, confidence=0.55, chance_addressed=chance_addressed)
    assert heard.keys == keys


@pytest.mark.parametrize(("pause", "counts"), [(15, [13]), (90, [])])
def test_a_yes_long_after_the_question_must_be_given_again(pause, counts):
    table = Table().say("13", confidence=0.6)
    assert table.say("yes", pause, confidence=0.95).counts == counts
    assert counts or "did_you_lift" in table.keys
    assert table.say("yes", confidence=0.95).counts == [13]


def test_talk_is_no_try():
    table = Table()
    assert [table.say("mine", 4, confidence=0, chance_addressed=0.1).keys for _ in range(20)] == [
        []
    ] * 20


@pytest.mark.parametrize(
    ("decibels", "pause", "is_answered"),
    [(-20, 2, False), (-35, 2, True), (-20, 60, True)],
    ids=["the table talks", "a television talks", "the talk is over"],
)
def test_an_unclear_voice_is_let_pass_in_a_conversation(decibels, pause, is_answered):
    table = Table()
    for _ in range(3):
        table.say("mine", 2, confidence=0, chance_addressed=0.1, decibels=decibels)
    keys = table.say("mine", pause, confidence=0, chance_addressed=0.85, decibels=-20).keys
    assert ("missed" in keys) is is_answered


def test_a_clear_count_is_taken_in_a_conversation():
    table = Table()
    for _ in range(5):
        table.say("mine", 2, confidence=0, chance_addressed=0.1)
    assert table.say("13", confidence=0.9, chance_addressed=0.95).counts == [13]


def test_a_game_word_with_no_place_gets_a_reply():
    """As when a slow "nine" is heard as "no", before there is anything to deny."""
    assert "missed" in Table().say("no", confidence=0.5, chance_addressed=0.72).keys


@pytest.mark.parametrize(("meant", "is_answered"), [(0.8, True), (0.3, False)])
def test_a_question_to_us_is_answered_on_our_best_guess(meant, is_answered):
    keys = Table().say("whose turn is it", confidence=0.25, chance_addressed=meant).keys
    assert keys[:1] == (["whose_turn"] if is_answered else [])


@pytest.mark.parametrize(("pause", "counts"), [(1, [9]), (9, [9, 9])])
def test_a_second_voice_that_says_the_count_again_plays_no_turn(pause, counts):
    assert two_children().say("9").say("9", pause).counts == counts


@pytest.mark.parametrize(("pause", "counts"), [(1, [9]), (9, [9, 9])])
def test_a_total_that_is_repeated_just_after_counting_was_taken_plays_no_turn(pause, counts):
    table = two_children()
    counted = table.heard("six seven eight nine")
    table.now += 5  # The wait after the last number.
    assert table.hear(counted).say("9", pause).counts == counts


def test_confirmed_counts_do_not_vouch_for_where_counting_ended():
    table = two_children()
    for _ in range(2):
        table.say("13", confidence=0.6).say("yes").say("14")
    assert "did_you_lift" in table.say("ten eleven twelve thirteen", confidence=0.7).keys
