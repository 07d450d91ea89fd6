"""The page in a second browser, whose tabs are really hidden."""

import pytest

from tests.support.firefox import PROGRAM, firefox
from tests.support.pages import on_loopback
from tests.support.player import say_count
from tests.support.program import Running, board_file

CONNECTIONS_TO_A_HOST = 6


@pytest.mark.skipif(not PROGRAM, reason="firefox-esr is not installed")
@pytest.mark.usefixtures("fast_talker")
def test_a_race_by_voice_and_touch_over_https_among_many_tabs(room, thirteen, tmp_path):
    options = ["--new", "--sound", "page", "--network", "--screen", 0]
    with (
        Running(*options, "--board", board_file(tmp_path, 5, [14])) as game,
        firefox(tmp_path / "profile", room.for_chromium()["env"]) as browser,
    ):
        screen = game.wait("screen")
        url, first = on_loopback(screen["url"]), browser.tab
        for _ in range(CONNECTIONS_TO_A_HOST + 1):
            browser.goto(url)
            browser.wait_for("#start")
            browser.new_tab()
        browser.return_to(first)
        browser.click("#start")
        game.wait("said", saying="lift fourteen")
        assert say_count(room, game, thirteen)["count"] == 13
        game.wait("task")
        browser.wait_for("#sign.listening")
        browser.click('[data-tap="14"]')
        assert game.wait("finish")["winner"] == "tortoise"
        browser.wait_for("#finish")
        browser.goto(on_loopback(screen["parents_url"]))
        browser.wait_for("#save")
