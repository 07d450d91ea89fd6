"""The pages, in real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from assistant.storage import boards, settings
from tests.support.program import Running, board_file, only, tortoise, typed

TABLET, PHONE = {"width": 1180, "height": 820}, {"width": 360, "height": 740}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens pages, and fails the test if one breaks or reaches for another address."""
    contexts, faults = [], []

    def open_page(url, size=TABLET, **options):
        contexts.append(browser.new_context(viewport=size, has_touch=True, **options))
        page, origin = contexts[-1].new_page(), "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda it: it.url.startswith(origin) or faults.append(it.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def tap(page, what):
    answers = int(page.locator("body[data-answers]").get_attribute("data-answers"))
    page.tap(f'[data-tap="{what}"]')
    expect(page.locator("body")).to_have_attribute("data-answers", str(answers + 1))


def expect_spaces(page, tortoise, hare):
    expect(page.locator("#tortoise")).to_have_attribute("data-space", str(tortoise))
    expect(page.locator("#hare")).to_have_attribute("data-space", str(hare))


@pytest.mark.parametrize(("size", "code"), [(TABLET, "en"), (PHONE, "hu")])
def test_a_race_by_touch_with_no_microphone(visit, tmp_path, size, code):
    tortoise("settings", "--microphone", "No Such Microphone")
    name = "<script>alert(1)</script>"
    options = ["--new", "--mute", "--lang", code, "--hare", "table", "--players", f"{name},Ben"]
    with Running(
        *options, "--screen", 0, "--board", board_file(tmp_path, 7, [14], carrots=[2])
    ) as game:
        url = game.wait("screen")["url"]
        page, other = visit(url, size), visit(url, reduced_motion="reduce")
        expect(page.locator('[aria-current="true"]')).to_have_text(name)
        expect(page.locator("#captions")).to_contain_text(f"{name}, ")
        expect(page.locator(".dots i")).to_have_count(14)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        for what in (11, "undo", 13, "carrot"):
            tap(page, what)
        expect_spaces(other, 3, 2)
        page.reload()
        expect_spaces(page, 3, 2)
        expect(page.locator('[aria-current="true"]')).to_have_text("Ben")
        other.focus('[data-tap="14"]')
        other.keyboard.press("Enter")
        expect(page.locator("#finish h1")).to_contain_text(
            "Tortoise wins" if code == "en" else "nyert"
        )
        tap(page, "yes")
        expect_spaces(other, 0, 0)
    expect(page.locator("#sign")).to_have_class("offline")


def test_a_double_tap_is_one_answer(visit):
    with Running("--new", "--text", "--mute", "--screen", 0) as game:
        page = visit(game.wait("screen")["url"])
        page.dblclick('[data-tap="9"]', delay=40)
        game.wait("tortoise")
        expect(page.locator("body")).to_have_attribute("data-answers", "1")
        tap(page, "help")
        assert len(only(game.events, "tortoise")) == 1


def test_the_page_follows_a_race_by_voice(visit, room, speech, tmp_path):
    voice = speech.counters("en")["richard-en"]
    with Running(
        "--new", "--screen", 0, "--board", board_file(tmp_path, 6, [9]), env=room.env
    ) as game:
        page = visit(game.wait("screen")["url"])
        expect(page.locator("#sign")).to_have_class("speaking")
        expect(page.locator("#sign")).to_have_class("listening")
        room.say(speech.joined(voice, range(1, 7)))
        expect(page.locator("#count b")).to_have_text("6")
        room.say(speech.joined(voice, range(7, 10)))
        expect_spaces(page, 2, 0)
        expect_spaces(page, 4, 1)
        expect(page.locator("#card svg")).to_have_attribute("aria-label", "one")
        expect(page.locator("#sign")).to_have_class("listening")
        room.say(voice[8])
        expect(page.locator("#finish")).to_be_visible()


def test_the_parents_page(visit, home):
    for _ in range(3):
        typed("--new", "--players", "<b>Bo", lines=["9"])
    with Running("--new", "--text", "--mute", "--screen", 0) as game:
        page = visit(game.wait("screen")["url"] + "parents", PHONE)
        expect(page.locator("figcaption")).to_have_text("<b>Bo")
        expect(page.locator("figure circle")).to_have_count(3)
        page.get_by_text("Add a player").tap()
        page.get_by_label("Name").fill("Zoë")
        page.get_by_label("Young Tortoise").check()
        page.get_by_label("Steps to the finish").fill("12")
        for space in (4, 6):
            page.get_by_label(f"Space {space}", exact=True).tap()
        page.get_by_text("Start a new race").tap()
        tap(page, "yes")
        expect(page.locator('[aria-current="true"]')).to_have_text("Zoë")
    assert settings.read(home).players[0].young
    assert (boards.own(home)["long"].finish, boards.own(home)["long"].carrots) == (12, (6, 9))
