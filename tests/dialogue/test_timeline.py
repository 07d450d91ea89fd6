"""The game runs ahead of its voice, and the family knows only what it has been told."""

import pytest

from assistant.messages.events import Step
from assistant.messages.intents import Act, Intent
from tests.support.program import board_file
from tests.support.table import Table

YES, UNDO = Intent(Act.YES), Intent(Act.UNDO)


def number(value):
    return Intent(Act.NUMBER, value)


@pytest.fixture
def race(play, tmp_path):
    def start(finish=30):
        board = board_file(tmp_path, finish, [14], "hop2")
        return play("--new", "--players", "Cat,Bear", "--board", board)

    return start


def shown(table):
    scene = table.scene
    return scene.players[scene.seat], scene.task, scene.count, scene.tortoise


def test_the_page_stays_with_a_lift_until_the_next_is_presented(race):
    table = race().tap(number(13))
    assert shown(table) == ("Cat", 14, 13, 0)
    assert shown(table.listen(until="The Hare")) == ("Cat", 14, 13, 3)
    assert shown(table.listen(until="Bear, lift")) == ("Bear", 14, None, 3)


def test_a_second_tap_mends_the_first_from_where_the_tokens_are(race):
    table = race().tap(number(13)).listen(until="short").tap(number(14)).listen()
    assert table.lifts == [("Cat", 14)]
    assert "The Tortoise goes four steps forward, to space four." in table.sentences


def test_the_same_tap_twice_is_one_lift(race):
    table = race()
    prompt_id = table.scene.asked.prompt_id
    assert table.tap(number(13), prompt_id).listen().tap(number(13), prompt_id).lifts == [
        ("Cat", 13)
    ]


@pytest.mark.parametrize(
    ("until", "told"),
    [
        ("short", "The Tortoise stays on Start."),
        ("The Hare", "The Tortoise goes three steps back, to Start."),
    ],
)
def test_undo_moves_only_the_tokens_that_were_moved(race, until, told):
    table = race().tap(number(13)).listen(until=until)
    before = len(table.events)
    assert table.tap(UNDO).listen().sentences[-3:-1] == [told, "The Hare stays on Start."]
    assert all(it.space < it.start for it in table.events[before:] if isinstance(it, Step))


@pytest.mark.parametrize("words", ["help", "whose turn is it", "louder", "go on", "say that again"])
def test_a_move_that_is_cut_off_is_told_before_the_next_task(race, words):
    table = race().say("thirteen").listen(until="short").say(words).listen()
    assert table.sentences[-3:] == [
        "The Tortoise goes three steps forward, to space three.",
        "The Hare goes two steps forward, to space two.",
        "Bear, lift fourteen cards!",
    ]


def test_a_move_starts_from_where_a_cut_off_undo_was_to_put_the_token(race):
    table = race().say("the tortoise is on six").listen()
    prompt_id = table.scene.asked.prompt_id
    assert table.tap(UNDO).say("thirteen", prompt_id).listen().sentences[-6:-4] == [
        "The Tortoise goes six steps back, to Start.",
        "Thirteen!",
    ]


def test_nobody_lifts_for_a_task_that_was_never_told(race):
    table = race().say("thirteen").listen(until="short").say("quit").listen().say("twelve")
    assert (table.lifts, table.listen().sentences[-1]) == (
        [("Cat", 13)],
        "Bear, lift fourteen cards!",
    )


@pytest.mark.parametrize("words", ["yes", "no thanks", "play again", "go on"])
def test_a_win_is_announced_whatever_is_said_over_it(race, words):
    table = race(finish=7).type("fourteen").say("fourteen")
    assert (table.scene.asked.topic, table.scene.winner) == (None, None)
    if table.say(words).listen().phase == "CHECKING":
        table.say("no").listen()
    assert any("Tortoise wins" in sentence for sentence in table.sentences)
    assert (table.phase, table.scene.winner) == ("FINISH", "tortoise")


def test_a_late_number_is_never_the_next_lift():
    table = Table()
    prompt_id = table.conversation.expectation().prompt_id
    assert table.say("13", prompt_id=prompt_id).say("13", 1, prompt_id=prompt_id).keys == []
    assert table.say("12", 1, prompt_id=prompt_id).keys == ["did_you_correct"]
    assert table.counts == [13]


def test_a_late_no_does_not_answer_the_rematch():
    table = Table(finish=5).say("14")
    prompt_id = table.conversation.expectation().prompt_id
    assert table.say("14").say("no", prompt_id=prompt_id).phase == "FINISH"


def test_a_late_number_does_not_answer_the_set_up():
    table = Table(quick=False).say("one").say("fox").say("no").say("yes").say("let's play")
    table.say("bigger numbers")
    prompt_id = table.conversation.expectation().prompt_id
    assert table.say("twenty").say("twenty", prompt_id=prompt_id).counts == []


@pytest.mark.parametrize("between", ["repeat", "help", "mumble", "23", "quit", "I'm done"])
def test_counting_goes_on_across_our_questions_about_the_same_lift(between):
    table = Table()
    prompt_id = table.conversation.expectation().prompt_id
    run = " ".join(map(str, range(1, 14)))
    assert table.say(between).say(run, prompt_id=prompt_id).counts == [13]


def test_a_run_that_began_with_the_last_moves_footsteps_is_asked_back_as_this_lift():
    table = Table()
    prompt_id = table.conversation.expectation().prompt_id
    table.say("15").say(" ".join(map(str, range(1, 14))), prompt_id=prompt_id)
    assert table.keys == ["did_you_lift"]


def test_a_command_given_twice_at_once_does_not_confirm_itself():
    table = Table().say("14")
    prompt_id = table.conversation.expectation().prompt_id
    assert table.say("new race").say("new race", prompt_id=prompt_id).counts == [14]
