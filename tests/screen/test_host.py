"""Why, comfort, lessons, levels, the cup, bedtime and names, by touch and on the parents' page."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from assistant.storage import settings
from tests.support.pages import PHONE

from .looks import look

NEW = ("--new", "--seed", 1, "--players", "Anna,Ben")


def last_told(table, how_many):
    return [table.lines[it].key for it in table.listen().sentences[-how_many:]]


def saved(table, page):
    page.click("#save")
    table.take()
    expect(page.locator("output")).to_contain_text("Saved")


def test_why_comfort_and_an_easier_race(speaking):
    table, page = speaking(*NEW, size=PHONE, code="hu")
    table.touch(20).listen()
    assert last_told(table.touch("menu", "why"), 4)[:2] == ["why_lift", "why_over"]
    table.touch("menu", "upset").listen()
    expect(page.locator("#pad button")).to_have_text(["Tipp", "Szünet", "Könnyebb", "Tovább"])
    look(page)
    assert (last_told(table.touch("hint"), 2)[0], table.asked) == ("tip_too_early", "lift")
    table.touch("menu", "upset").listen().agree("easier").listen().touch("yes").listen()
    expect(page.locator("#tortoise")).to_have_attribute("data-space", "12")
    table.open("menu", "game")
    look(page)


def test_a_lesson(speaking):
    table, page = speaking("--new", "--players", "Anna")
    table.touch("menu", "game", "practice").listen().touch("yes").listen()
    expect(page.locator("#question")).to_contain_text("10")
    expect(page.locator("#question .pile path")).to_have_count(10)
    expect(page.locator("#question .dots i")).to_have_count(10)
    look(page)
    table.touch(10).listen().touch(10).listen()
    expect(page.locator("#pile:visible path")).to_have_count(table.scene.task)
    look(page)
    for count in (11, 9):
        table.touch(count).listen()
    expect(page.locator("#finish h1")).to_have_text("Well practised!")
    expect(page.locator("#cup")).to_be_hidden()


def test_the_cup_is_drawn_and_kept_on_a_shelf(speaking):
    table, page = speaking(*NEW)
    table.type("0", "the hare won", "yes", *["yes", "0", "we won", "yes"] * 4)
    expect(page.locator('#cup [data-animal="tortoise"] .won')).to_have_count(4)
    expect(page.locator('#cup [data-animal="hare"] .won')).to_have_count(1)
    table.type("yes", "0", "we won", "yes")
    expect(page.locator("#finish h1")).to_have_text("The cup is yours!")
    expect(page.locator("#field")).to_have_css("background-image", re.compile("farm.svg"))
    look(page)
    table.touch("yes").listen()
    expect(page.locator("#cup .won")).to_have_count(0)
    expect(page.locator("#cup .shelf .cup")).to_have_count(1)
    expect(page.locator("#field")).to_have_css("background-image", re.compile("river.svg"))


def test_the_parents_get_a_sentence_for_each_child_and_choose_the_level(speaking, home):
    table, page = speaking("--new", "--players", "Anna", "--hare", "table", as_a_parent=True)
    for _ in range(8):
        table.type(str(table.race.position.task + 2), "rest")
    page.reload()
    expect(page.locator(".habit")).to_have_text("Lifts about two too many; is very steady.")
    page.select_option("#level", "1")
    saved(table, page)
    assert settings.read(home).level == 1


def test_a_parent_sets_and_clears_a_bedtime(speaking, home):
    table, page = speaking(*NEW, as_a_parent=True, size=PHONE)
    soon = f"{datetime.now() + timedelta(hours=1):%H:%M}"
    page.fill("#bedtime", soon)
    saved(table, page)
    assert (settings.read(home).bedtime, table.listen().scene.bedtime_is_fixed) == (soon, True)
    page.reload()
    expect(page.locator("#bedtime")).to_have_value(soon)
    page.press("#bedtime", "Backspace")  # Half a time must not pass for none.
    page.click("#save")
    expect(page.locator("output")).to_contain_text("both the hour and the minute")
    page.click("#no-bedtime")
    saved(table, page)
    assert (settings.read(home).bedtime, table.listen().scene.bedtime_is_fixed) == ("", False)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ((), ("one", "my name is Zoe", "yes", "let's play")),
        (("--new", "--players", "Fox"), ("my name is Zoe", "yes")),
    ],
    ids=["in the set-up", "in a race"],
)
def test_a_parent_corrects_a_name_that_a_child_gave(speaking, options, said):
    table, page = speaking(*options, as_a_parent=True)
    assert table.type(*said, "9").lifts == [("Zoe", 9)]
    page.reload()
    expect(page.locator("#name-0")).to_have_value("Zoe")
    page.fill("#name-0", "Zoë")
    saved(table, page)
    assert table.names[0] == "Zoë"
    expect(page.locator("figcaption")).to_have_text(["Zoë"])
