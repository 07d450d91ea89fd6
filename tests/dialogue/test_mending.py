""" "No, X" mends the last thing that a player told us, and says what it mended."""

import pytest

from assistant.game.board import Card
from tests.support.program import only, said, typed
from tests.support.table import Table


def play(options, lines):
    common = ["--new", "--seed", 1, "--players", "Anna,Ben"]
    return typed(*common, *options.split(), lines=lines.split(" / "))


def counts(events):
    return [event["count"] for event in only(events, "tortoise")]


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("en", "12 / 12 / carrot / 15 / no, sixteen"),
        ("hu", "12 / 12 / répa / 15 / nem tizenöt hanem tizenhat / igen"),
    ],
)
def test_a_misread_task(code, lines):
    events = play(f"--tasks table --hare table --lang {code}", lines)
    assert only(events, "task")[-1] == {"event": "task", "player": "Ben", "number": 16}
    assert counts(events) == [12]


@pytest.mark.parametrize(
    ("code", "lines", "card"),
    [
        ("en", "10 / two / no, three", "hop3"),
        ("en", "10 / two / no carrot", "carrot"),
        ("hu", "10 / kettő / nem, répa", "carrot"),
    ],
)
@pytest.mark.slow
def test_a_misread_hare_card(code, lines, card):
    events = play(f"--hare table --lang {code}", lines)
    assert [event["card"] for event in only(events, "hare")] == ["hop2", card]
    assert counts(events) == [10]
    assert counts(typed("--resume", lines=["no I lifted 11"])) == [11]


@pytest.mark.parametrize(("text", "count"), [("no, I lifted three", 3), ("no, twelve", 12)])
def test_the_count_behind_a_hare_card(text, count):
    table = Table(hare="table").type("14").type("two").type(text)
    assert (table.counts, table.position.turns[0].card) == ([count], Card.HOP2)


def test_actually_it_was_twelve():
    events = play("", "10 / actually it was twelve")
    assert counts(events) == [10, 12]
    assert "Anna lifted twelve" in said(events)
    assert only(events, "task")[-1]["player"] == "Ben"


@pytest.mark.parametrize(("answers", "expected"), [(["yes"], [12]), (["no", "yes"], [14, 12])])
def test_a_correction_that_was_not_understood_is_not_the_next_count(answers, expected):
    table = Table().type("14").type("her pile, by Jove, turns out twelve bananas")
    assert table.keys[0] == "not_now"
    assert (table.type("twelve").keys, table.counts) == (["did_you_correct"], [14])
    for line in answers:
        table.type(line)
    assert table.counts == expected


def test_not_the_task_but_another_number_is_this_lift():
    table = Table(task=11).type("10").type("not eleven, twelve")
    assert table.type("yes").counts == [10, 12]


@pytest.mark.parametrize(
    ("deck", "told", "mended"), [("tasks", "15", "16"), ("hare", "two", "rest")]
)
def test_thats_wrong_asks_for_the_last_thing_told(deck, told, mended):
    table = Table(**{deck: "table"})
    if deck == "hare":
        table.type("14")
    assert table.type(told).type("that's wrong").phase == "CHECKING"
    assert table.type(mended).lines[0].values["what"].key == f"slot_{deck.removesuffix('s')}"


def test_every_move_is_told_with_direction_and_distance():
    table = Table(card="copy").type("14")
    assert table.type("no, twelve").sentences[2:4] == [
        "The Tortoise goes two steps back, to space one.",
        "The Hare goes two steps back, to space one.",
    ]
    mended = table.type("no, fifteen").sentences
    assert "The Tortoise goes three steps forward, to space four." in mended
    assert "The Hare goes three steps back, to space one." in table.type("undo").sentences


@pytest.mark.parametrize("lines", ["10 / quit / keep going", "10 / new race / go on"])
def test_going_on_is_no_to_leaving(lines):
    events = play("", f"{lines} / 11")
    assert counts(events) == [10, 11]
    assert [event["player"] for event in only(events, "task")] == ["Anna", "Ben", "Anna"]


@pytest.mark.parametrize("command", ["quit", "new race"])
def test_leaving_needs_a_clearer_yes_than_a_count(command):
    table = Table().say("14").say(command).say("yes", confidence=0.92)
    assert (table.phase, table.counts) == ("ASIDE", [14])


def test_a_yes_from_before_the_question_is_not_its_answer():
    table = Table()
    before = table.conversation.expectation().prompt_id
    assert table.say("23").say("yes", prompt_id=before).counts == []


@pytest.mark.parametrize(("count", "key"), [("5", "last_two_thin"), ("25", "last_two_thick")])
def test_young_tortoise_is_offered_only_where_it_would_help(count, key):
    assert Table(card="rest").type(count).type(count).keys[-2:] == [key, "lift"]


def test_a_task_read_as_two_digits():
    assert only(play("--tasks table", "a one and a five"), "task")[0]["number"] == 15


def test_a_correction_after_a_refused_number_does_not_rewrite_the_count_unasked():
    table = Table(hare="table").say("12").say("15").say("no, fourteen")
    assert (table.phase, table.counts) == ("CHECKING", [12])
