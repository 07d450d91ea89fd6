"""The table's page, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, TABLET, expect_spaces, tap
from tests.support.program import Running, board_file, only, tortoise

SIZES = [(390, 664), (844, 340), (768, 954), (1024, 698)]
OUT_OF_SIGHT = """() => [...document.querySelectorAll(
    "button, a, #players li, #task b, #question, #captions, #sign, .token image, [data-stone]"
  )].filter((node) => {
    const box = node.getBoundingClientRect();
    const isTooSmall = node.matches("#answers button") && Math.min(box.width, box.height) < 36;
    const isOff = box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth;
    return box.width > 0 && (isOff || isTooSmall);
  }).map((node) => node.outerHTML.slice(0, 60))"""


def by_touch(*options):
    return Running("--text", "--mute", "--screen", 0, *options)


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
        expect(page.locator("#sign")).to_have_class("tapping")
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


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_all_of_the_table_is_in_sight(visit, tmp_path, width, height):
    names = ",".join(f"{letter * 19} Kovács-Smith" for letter in "ABCDEFGH")
    board = board_file(tmp_path, 99, [32], carrots=[4, 50])
    with by_touch("--new", "--players", names, "--hare", "table", "--board", board) as game:
        page = visit(game.wait("screen")["url"], {"width": width, "height": height})
        for line in (
            "the hare is on ninety",
            "30",
            "rest",
            "quit",
            "no",
            "set up the board",
            "yes",
            "99",
        ):
            answers = int(page.locator("body[data-answers]").get_attribute("data-answers"))
            game.type(line)
            expect(page.locator("body")).to_have_attribute("data-answers", str(answers + 1))
            if line == "rest":
                expect_spaces(page, 2, 90)
                expect(page.locator('[data-stone="2"], [data-stone="90"]')).to_have_count(2)
            assert page.evaluate(OUT_OF_SIGHT) == [], line
        expect(page.locator('[data-tap="done"]')).to_be_in_viewport(ratio=1)


def test_the_set_up_has_pictures_and_only_possible_answers(visit):
    with by_touch() as game:
        page = visit(game.wait("screen")["url"], PHONE)
        expect(page.locator("#pad button")).to_have_text([str(n) for n in range(1, 9)])
        pictures = set()
        for what in (2, "fox", "no", "yes"):
            expect(page.locator(f'[data-tap="{what}"]')).to_be_enabled()
            pictures.add(page.locator("#question:visible").inner_html())
            tap(page, what)
        assert len(pictures) == 4
        expect(page.locator('[aria-current="true"]')).to_have_attribute("data-face", "🦊")
        tap(page, 0)
        expect(page.locator("#pad .animal")).to_have_count(9)
        expect(page.locator('[data-tap="fox"]')).to_have_count(0)


def test_the_last_count_is_mended_by_tapping_it(visit, tmp_path):
    with by_touch("--new", "--board", board_file(tmp_path, 30, [14], "rest")) as game:
        page = visit(game.wait("screen")["url"])
        tap(page, 11)
        expect(page.locator("#count b")).to_have_text("11")
        page.tap("#count")
        tap(page, 13)
        expect_spaces(page, 3, 0)
        expect(page.locator("#count b")).to_have_text("13")


def test_after_an_undo_or_a_restart_at_the_hares_card_the_page_is_true(visit, tmp_path):
    def expect_annas_hare_card(page):
        expect(page.locator('[aria-current="true"]')).to_have_text("Anna")
        expect(page.locator("#task b")).to_have_text("14")
        expect(page.locator("#card svg")).to_have_count(0)
        expect_spaces(page, 3, 0)

    board = board_file(tmp_path, 30, [14])
    with by_touch("--new", "--players", "Anna,Ben", "--hare", "table", "--board", board) as game:
        page = visit(game.wait("screen")["url"])
        for what in (13, "hop4", "undo"):
            tap(page, what)
        expect_annas_hare_card(page)
    with by_touch("--resume") as game:
        expect_annas_hare_card(visit(game.wait("screen")["url"]))


def test_a_rematch_clears_the_banner_and_the_track_at_once(visit):
    with by_touch("--new") as game:
        page = visit(game.wait("screen")["url"])
        game.type("we reached the finish")
        game.type("yes")
        expect(page.locator("#finish")).to_be_visible()
        tap(page, "yes")
        expect(page.locator("#finish")).to_be_hidden()
        assert page.locator("#tortoise").get_attribute("data-space") == "0"


def test_the_set_up_draws_the_chosen_track(visit):
    with by_touch() as game:
        page = visit(game.wait("screen")["url"])
        expect(page.locator("[data-stone]")).to_have_count(31)
        game.type("the short track")
        expect(page.locator("[data-stone]")).to_have_count(21)


@pytest.mark.parametrize("options", [["--hare", "table"], ["--young"]])
def test_a_double_tap_does_not_answer_the_next_question(visit, tmp_path, options):
    """With the Hare's card next, and with the rematch."""
    board = board_file(tmp_path, 30 if "table" in options else 5, [14], "rest")
    with by_touch("--new", "--board", board, *options) as game:
        page = visit(game.wait("screen")["url"])
        game.type("the tortoise is on two")
        expect_spaces(page, 2, 0)
        page.dblclick('[data-tap="14"]', delay=80)
        tap(page, "help")
        assert [it["meaning"] for it in only(game.events, "heard")] == ["place", 14, "help"]


def test_the_page_changes_its_language_with_the_family(visit):
    with by_touch("--new") as game:
        page = visit(game.wait("screen")["url"])
        game.type("speak Hungarian")
        expect(page.locator("#task h2")).to_have_text("Emelj")
