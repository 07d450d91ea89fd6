"""Taps in real Chromium while the referee is speaking."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import expect_moment, expect_spaces, finger_on, tap, time_stopped
from tests.support.program import Running, board_file, only


@pytest.fixture
def race(speaking, tmp_path):
    def start(*options, finish=30, players="Cat,Bear"):
        board = board_file(tmp_path, finish, [24], "hop2")
        return speaking("--new", "--players", players, "--board", board, *options)

    return start


def test_with_the_real_voice_a_second_tap_is_for_the_same_lift(visit, room, tmp_path):
    options = ["--players", "Cat,Bear", "--board", board_file(tmp_path, 30, [24], "hop2")]
    with Running("--new", "--screen", 0, *options, env=room.env) as game:
        page = visit(game.wait("screen")["url"])
        game.wait("task")
        expect_moment(page, "Cat", 24, "")
        tap(page, 21)
        page.tap('#pad.mending [data-tap="24"]')
        expect_moment(page, "Bear", 24, "")
        expect_spaces(page, 4, 2)
    assert [it["meaning"] for it in only(game.events, "heard") if it["meaning"]] == [21, "correct"]


def test_the_page_shows_one_moment_and_a_second_tap_mends(race):
    table, page = race()
    table.touch(25).listen(until="Tortoise")
    expect_moment(page, "Cat", 24, 25)
    expect_spaces(page, 0, 0)
    table.touch(24).listen()
    expect_moment(page, "Bear", 24, "")
    expect_spaces(page, 4, 2)
    expect(page.locator("#asked")).to_have_text("Bear, lift twenty four cards!")
    assert table.lifts == [("Cat", 24)]


def test_a_finger_on_its_way_does_not_answer_a_question_that_has_just_come(race):
    table, page = race()
    table.touch(25)
    with time_stopped(page):
        late = finger_on(page, '[data-tap="24"]')
        table.listen()
        late()
    assert table.touch(9).lifts == [("Cat", 25), ("Bear", 9)]


def test_yes_comes_after_the_winner_and_can_be_undone(race):
    table, page = race(finish=7)
    table.touch(24).listen().touch(24).listen(until="Tortoise")
    expect(page.locator('[data-tap="yes"]')).to_have_count(0)
    table.listen(until="again")
    expect(page.locator("#finish")).to_be_visible()
    table.touch("yes").listen().agree("undo").listen()
    expect(page.locator("#finish")).to_be_visible()
    table.agree("undo").listen()
    expect_moment(page, "Bear", 24, "")


def test_undo_before_the_move_is_told_moves_nothing(race):
    table, page = race()
    table.touch(24).listen(1)
    for key in ("undo", "yes"):
        table.touch(key)
        while table.is_speaking:
            table.listen(1)
            expect_spaces(page, 0, 0)
    assert not any("back to" in sentence for sentence in table.sentences)
    expect_moment(page, "Cat", 24, "")


@pytest.mark.parametrize(
    ("options", "finish"), [((), 30), (("--hare", "table"), 30), (("--young",), 5)]
)
def test_a_double_tap_is_one_answer(race, options, finish):
    """With the next lift to come, with the Hare's card, and with the rematch."""
    table, page = race(*options, finish=finish)
    table.type("the tortoise is on two")
    with time_stopped(page):
        finger = finger_on(page, '[data-tap="24"]')
        finger()
        table.take().listen()
        finger()
    asked = table.asked
    assert (table.touch("repeat").listen().asked, table.lifts) == (asked, [("Cat", 24)])


@pytest.mark.parametrize("seconds_between", [0, 1])
def test_tapping_twice_for_a_correction_is_still_for_that_lift(race, seconds_between):
    table, page = race()
    table.touch(21).listen()
    with time_stopped(page):
        finger = finger_on(page, '[data-tap="mend"]')
        finger()
        page.clock.run_for(1000 * seconds_between)
        finger()
    assert table.touch(23).lifts == [("Cat", 23)]


def test_counting_a_track_turns_one_page_at_a_time_and_draws_it(speaking):
    table, page = speaking("--new")
    table.type("set up the board", "yes")
    with time_stopped(page):
        finger = finger_on(page, '[data-tap="more"]')
        finger()
        finger()
    expect(page.locator("#pad button").first).to_have_text("16")
    table.touch(24).listen()
    for key in (5, 11, 17, "done"):
        table.touch(key).listen()
    expect(page.locator("#asked")).to_contain_text("Is that right?")
    expect(page.locator("[data-stone]")).to_have_count(25)
    expect(page.locator('#garden [href$="carrot.svg"]')).to_have_count(3)


def test_a_wrong_animal_is_undone_and_the_lift_before_it_stays(speaking):
    table, page = speaking()
    for key in (2, "fox", "no", *["yes"] * 5, 10, "owl", "undo", "yes", "bear"):
        table.touch(key).listen()
    expect(page.locator("#players li")).to_have_text(["Fox", "Bear"])
    assert table.lifts == [("Fox", 10)]


def test_a_race_that_is_offered_again_is_shown_as_it_stands(race, speaking):
    race()[0].touch(24)
    table, page = speaking()
    assert table.asked == "offer_resume"
    expect_spaces(page, 4, 2)


def test_repeat_says_only_the_question(race):
    table, _ = race()
    told = len(table.touch(24).listen().sentences)
    assert table.touch("repeat").listen().sentences[told:] == ["Bear, lift twenty four cards!"]


def test_skip_join_leave_and_a_new_race_by_touch(race):
    table, page = race(players="Ann,Ann Lee")
    table.agree("menu", "skip").listen()
    expect_moment(page, "Ann Lee", 24, "")
    table.agree("menu", "join").listen().touch("owl").listen()
    expect(page.locator("#players li")).to_have_count(3)
    table.touch(24).listen(1)
    table.open("menu")
    expect(page.locator('[data-tap="skip"]')).to_have_count(0)  # Nobody has the turn yet.
    table.touch("leave", f"seat-{table.names.index('Ann')}").listen()
    expect(page.locator("#asked")).to_have_text("Is Ann leaving the race?")
    assert sorted(table.touch("yes").listen().names) == ["Ann Lee", "Owl"]
    expect_spaces(page, 4, 2)
    table.touch("menu", "new_race").listen().touch("no").listen()
    expect_spaces(page, 4, 2)
    table.touch("menu", "new_race").listen().touch("yes").listen()
    expect_spaces(page, 0, 0)


def test_any_slot_is_mended_and_a_race_is_ended_by_touch(race):
    table, _ = race("--tasks", "table", "--hare", "table")
    table.type("15", "14", "two", "12", "12", "rest")
    table.touch("mend", "which_to_mend", "task-0", 14).listen()
    table.touch("mend", "which_to_mend", "hare-0", "hop4").listen()
    first = table.race.position.turns[0]
    assert (first.task, first.card, table.race.position.tortoise) == (14, "hop4", 8)
    assert table.agree("undo").listen().race.position.hare == 2
    assert table.agree("mend", "which_to_mend", "check_table").listen().asked == "is_turn_of"
    table.touch("mend", "which_to_mend", "finish_line", "hare").listen().touch("yes").listen()
    assert table.scene.winner == "hare"
