"""The table's page, in real Chromium."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    PHONE,
    TABLET,
    expect_moment,
    expect_spaces,
    press,
    tap,
    time_stopped,
)
from tests.support.program import Running, board_file, tortoise

from .looks import look

NOTE_WHAT_IS_SHOWN = """() => {
  window.shown = new Set();
  const note = () => {
    const $ = (selector) => document.querySelector(selector);
    shown.add(`counted ${$("#count b").textContent}`);
    shown.add(`tokens ${$("#tortoise").dataset.space} ${$("#hare").dataset.space}`);
    shown.add($("#sign").className);
  };
  new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
}"""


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
        page, other = visit(url, size, has_clock=True), visit(url, reduced_motion="reduce")
        expect(page.locator('[aria-current="true"]')).to_have_text(name)
        expect(page.locator("#asked")).to_contain_text(f"{name}, ")
        expect(page.locator("#task .dots i")).to_have_count(14)
        expect(page.locator("#sign")).to_have_class("tapping")
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        for what in (11, "undo", "yes", 13, "carrot"):
            tap(page, what)
        expect_spaces(other, 3, 2)
        page.reload()
        expect_spaces(page, 3, 2)
        expect(page.locator('[aria-current="true"]')).to_have_text("Ben")
        expect(other.locator('[data-tap="14"]')).to_be_enabled()
        other.press('[data-tap="14"]', "Enter")
        expect(page.locator("#finish h1")).to_contain_text(
            "Tortoise wins" if code == "en" else "nyert"
        )
        tap(page, "yes")
        expect_spaces(other, 0, 0)
    expect(page.locator("#sign")).to_have_class("offline")


@pytest.mark.usefixtures("fast_talker")
def test_the_page_follows_a_race_by_voice(visit, room, speech, tmp_path):
    voice = speech.counters("en")["richard-en"]
    with Running(
        "--new", "--screen", 0, "--board", board_file(tmp_path, 6, [12]), env=room.env
    ) as game:
        page = visit(game.wait("screen")["url"])
        expect_spaces(page, 0, 0)
        page.evaluate(NOTE_WHAT_IS_SHOWN)
        game.wait("task")
        expect(page.locator("#sign")).to_have_class("listening")
        room.say(speech.joined(voice, range(1, 13)))
        expect_spaces(page, 4, 1)
        expect(page.locator("#card svg")).to_have_attribute("aria-label", "one")
        game.wait("task")
        expect(page.locator("#sign")).to_have_class("listening")
        shown = set(page.evaluate("[...shown]"))
        assert {"speaking", "tokens 2 0"} <= shown
        assert shown & {f"counted {number}" for number in range(2, 9)}
        room.say(voice[11])
        expect(page.locator("#finish")).to_be_visible()


@pytest.mark.parametrize("code", ["en", "hu"])
def test_all_is_readable_on_each_screen_as_it_is_turned(speaking, tmp_path, code):
    names = [f"{letter}nnamária-Szilvia Kovács-Widdowson Maxim" for letter in "ABCDEFGH"]
    options = ["--players", ",".join(names), "--board", board_file(tmp_path, 99, [32], "rest", [4])]
    table, page = speaking("--new", "--hare", "table", *options, code=code)

    def check(child=None):
        if child:
            expect(page.locator('#players [aria-current="true"]')).to_have_text(child)
        expect(page.locator("#asked")).not_to_be_empty()
        look(page)

    far, board = {
        "en": ("the hare is on ninety", "set up the board"),
        "hu": ("a nyúl a kilencvenesen áll", "állítsuk be a pályát"),
    }[code]
    table.type(far, "30")
    check(names[0])
    table.touch("rest").listen()
    expect(page.locator('[data-stone="2"], [data-stone="90"]')).to_have_count(2)
    for key in ("mend", "which_to_mend", "menu", "leave"):
        table.open(key)
        check()
    table.touch("seat-7").listen()
    check(names[1])
    table.touch("yes").listen().agree("menu", "join").listen().touch("no").listen()
    check()
    table.type(board).touch("yes").type("99")
    check()
    expect(page.locator('[data-tap="done"]')).to_be_in_viewport(ratio=1)
    table.type(*map(str, range(10, 80, 9))).touch("done").listen()
    check()
    table, page = speaking(*options[:2], code=code)
    table.touch("no").listen()
    check()


def test_the_set_up_has_pictures_and_only_possible_answers(visit):
    with by_touch() as game:
        page = visit(game.wait("screen")["url"], PHONE, has_clock=True)
        expect(page.locator("#pad button")).to_have_text([str(n) for n in range(1, 9)])
        pictures, question = set(), ""
        for what in (2, "fox", "no", "yes"):
            expect(page.locator("#asked")).not_to_have_text(question)
            expect(page.locator(f'[data-tap="{what}"]')).to_be_visible()
            question = page.text_content("#asked")
            pictures.add(page.locator("#question:visible").inner_html())
            tap(page, what)
        assert len(pictures) == 4
        expect(page.locator('[aria-current="true"] .face')).to_have_attribute("data-face", "🦊")
        expect(page.locator("#task b")).not_to_be_empty()
        tap(page, page.text_content("#task b"))
        expect(page.locator("#pad .animal")).to_have_count(9)
        expect(page.locator('[data-tap="fox"]')).to_have_count(0)


def test_a_muted_set_up_shows_whom_and_what_it_asks_about(visit):
    with by_touch() as game:
        page = visit(game.wait("screen")["url"], PHONE, has_clock=True)
        for what in (1, "owl", "no"):
            tap(page, what)
        expect(page.locator("#question")).to_contain_text("25")
        tap(page, "no")
        game.type("we reached the finish")
        game.wait("said", saying="reached the finish?")
        game.type("yes")
        expect(page.locator("#asked")).to_contain_text("again?")
        expect(page.locator("#question img")).to_have_count(3)
        tap(page, "yes")
        expect(page.locator("#asked")).to_have_text("How far can Owl count?")
        expect(page.locator("#question .face")).to_have_attribute("data-face", "🦉")


def test_a_lift_is_corrected_on_a_page_that_goes_back_to_it(visit, tmp_path):
    board = board_file(tmp_path, 30, [14], "rest")
    with by_touch("--new", "--players", "Anna,Ben", "--board", board) as game:
        page = visit(game.wait("screen")["url"], has_clock=True)
        tap(page, 11)
        expect_moment(page, "Ben", 14, "")
        press(page, "mend")
        expect_moment(page, "Anna", 14, 11)
        tap(page, 13)
        expect_moment(page, "Ben", 14, "")
        expect_spaces(page, 3, 0)
        expect(page.locator('[data-tap="mend"]')).to_contain_text("13")


def test_after_an_undo_or_a_restart_at_the_hares_card_the_page_is_true(visit, tmp_path):
    def expect_annas_hare_card(page):
        expect(page.locator('[aria-current="true"]')).to_have_text("Anna")
        expect(page.locator("#task b")).to_have_text("14")
        expect(page.locator("#card svg")).to_have_count(0)
        expect_spaces(page, 3, 0)

    board = board_file(tmp_path, 30, [14])
    with by_touch("--new", "--players", "Anna,Ben", "--hare", "table", "--board", board) as game:
        page = visit(game.wait("screen")["url"], has_clock=True)
        for what in (13, "hop4", "undo", "yes"):
            tap(page, what)
        expect_annas_hare_card(page)
    with by_touch("--resume") as game:
        expect_annas_hare_card(visit(game.wait("screen")["url"]))


def test_a_rematch_clears_the_banner_and_the_track_at_once(visit):
    with by_touch("--new") as game:
        page = visit(game.wait("screen")["url"], has_clock=True)
        game.type("we reached the finish")
        game.type("yes")
        expect(page.locator("#finish")).to_be_visible()
        tap(page, "yes")
        expect(page.locator("#finish")).to_be_hidden()
        assert page.locator("#tortoise").get_attribute("data-space") == "0"


def test_the_set_up_draws_the_chosen_track(visit):
    with by_touch() as game:
        page = visit(game.wait("screen")["url"], has_clock=True)
        expect(page.locator("[data-stone]")).to_have_count(31)
        game.type("the short track")
        expect(page.locator("[data-stone]")).to_have_count(21)


def test_a_lost_server_is_plain_to_see_and_is_found_again(visit, tmp_path):
    with by_touch("--new", "--board", board_file(tmp_path)) as game:
        page = visit(game.wait("screen")["url"], has_clock=True)
        with time_stopped(page):
            game.process.send_signal(signal.SIGSTOP)  # As with no Wi-Fi, no connection breaks.
            page.clock.run_for(25_000)
            expect(page.locator("#lost")).to_contain_text("Not connected")
            expect(page.locator("#lost")).to_be_visible()
            game.process.send_signal(signal.SIGCONT)
        tap(page, 9)
    expect(page.locator("#lost")).to_be_visible()
    expect(page.locator("#answers button:enabled")).to_have_count(0)


def test_enter_keeps_the_focus(visit, tmp_path):
    with by_touch("--new", "--board", board_file(tmp_path)) as game:
        page = visit(game.wait("screen")["url"], has_clock=True)
        for answers, key in enumerate(["9", "help", "repeat"], start=1):
            expect(button := page.locator(f'[data-tap="{key}"]')).to_be_enabled()
            button.press("Enter")
            expect(page.locator("body")).to_have_attribute("data-answers", str(answers))
            expect(button).to_be_enabled()
            expect(button).to_be_focused()


def test_the_page_changes_its_language_with_the_family(visit):
    with by_touch("--new") as game:
        page = visit(game.wait("screen")["url"], has_clock=True)
        game.type("speak Hungarian")
        expect(page.locator("#task h2")).to_have_text("Emelj")
