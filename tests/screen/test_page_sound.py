"""Real Chromium as the microphone and the speaker, in the virtual room."""

import json
import ssl
import stat
import time
import urllib.error
import urllib.request
from functools import partial
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.hearing.listener import hear_whole
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages import Topic
from assistant.resources import MODEL
from tests.support.pages import PHONE, expect_spaces, tap
from tests.support.player import answer, say_count
from tests.support.program import Running, assert_refused, board_file, only, tortoise


@pytest.fixture
def phone(chromium, visit, room):
    """Opens a page whose microphone and speaker are in the room."""
    browser = chromium(**room.for_chromium())

    def open_page(url, permissions=("microphone",)):
        local = urlsplit(url)._replace(netloc=f"127.0.0.1:{urlsplit(url).port}").geturl()
        return visit(local, PHONE, browser, permissions=permissions, ignore_https_errors=True)

    return open_page


def through_the_page(tmp_path, *options, finish=30):
    board = board_file(tmp_path, finish, [14])
    return Running("--new", "--sound", "page", "--screen", 0, "--board", board, *options)


@pytest.mark.parametrize("options", [[], ["--network"]], ids=["loopback", "https"])
def test_a_whole_race_by_voice(phone, room, speech, tmp_path, options):
    voice = speech.counters("en")["richard-en"]
    with through_the_page(tmp_path, *options, finish=5) as game:
        url = game.wait("screen")["url"]
        assert url.startswith("https" if options else "http:")
        page = phone(url)
        page.tap("#start")
        game.wait("task")
        expect(page.locator("#sign")).to_have_class("listening", timeout=30_000)
        moved = say_count(room, game, voice[13])
        reason = game.wait("said") and game.wait("said")
        game.wait("task")
        answer(room, game, speech.joined(voice, range(1, 15)))
        assert game.wait("finish")["winner"] == "tortoise"
        expect(page.locator("#finish")).to_be_visible()
    assert [it["count"] for it in only(game.events, "tortoise")] == [13, 14]
    said_back = [sound for at, sound in room.speaker if moved["at"] < at < reason["at"] + 0.1]
    heard = hear_whole(Model(MODEL, load("en")), [np.concatenate(said_back)], Topic.COUNT)
    assert heard.intent.number == 13


def test_a_reload_a_take_over_and_a_break_each_bring_the_question_again(
    phone, room, speech, tmp_path
):
    with through_the_page(tmp_path) as game:
        url = game.wait("screen")["url"]
        first = phone(url)
        for wait_before_the_reload in (room.wait_out_a_line, lambda: None):
            first.tap("#start")
            game.wait("said", saying="lift fourteen")
            wait_before_the_reload()
            first.reload()
        first.tap("#start")
        game.wait("said", saying="lift fourteen")
        second = phone(url)
        second.tap("#start")
        expect(first.locator("#listen")).to_be_visible()
        game.wait("said", saying="lift fourteen")
        room.wait_out_a_line()
        second.context.set_offline(True)
        expect(first.locator("#start")).to_be_visible()
        second.context.set_offline(False)
        assert "lift fourteen" in game.wait("said")["text"]
        expect(first.locator("#sign")).to_have_class("speaking")
        assert say_count(room, game, speech.counters("en")["richard-en"][12])["count"] == 12


def test_a_refused_microphone_is_explained_and_a_tap_cuts_the_speech(phone, room, tmp_path):
    with through_the_page(tmp_path, "--lang", "hu") as game:
        page = phone(game.wait("screen")["url"], permissions=())
        page.tap("#start")
        expect(page.locator("#refused")).to_contain_text("nincs engedélyezve")
        began = game.wait("said")["at"]
        tap(page, 13)
        game.wait("said", saying="Tizenhárom")
        expect_spaces(page, 3, 1)
        expect(page.locator("#sign")).to_have_class("tapping")
    assert room.loud_times(began)
    assert not any("lépni a célig" in it["text"] for it in only(game.events, "said")[2:])


def test_a_screen_without_a_microphone_offers_the_pages(phone, room, speech, tmp_path):
    tortoise("settings", "--microphone", "No Such Microphone", "--speaker", "No Such Speaker")
    with Running("--new", "--screen", 0, "--board", board_file(tmp_path, 30, [14])) as game:
        page = phone(game.wait("screen")["url"])
        tap(page, 11)
        game.wait("hare")
        page.tap("#listen")
        expect(page.locator("#sign")).to_have_class("speaking")
        assert say_count(room, game, speech.counters("en")["lynnor-en"][13])["count"] == 13


def posted(home, url, path, body):
    """Returns the status and the reply. It trusts only the game's own certificate."""
    address, trusted = urlsplit(url), ssl.create_default_context(cafile=home / "page.pem")
    request = urllib.request.Request(f"https://127.0.0.1:{address.port}{path}", body)
    try:
        with urllib.request.urlopen(request, context=trusted, timeout=10) as reply:
            return reply.status, reply.read()
    except urllib.error.HTTPError as error:
        return error.code, b""


def test_sound_needs_the_token_and_is_bounded(tmp_path, home):
    take = json.dumps({"rate": 16000, "microphone": True}).encode()
    with through_the_page(tmp_path, "--network", "--mute") as game:
        url = game.wait("screen")["url"]
        game.wait("task")
        token, certificate = f"?{urlsplit(url).query}", (home / "page.pem").read_bytes()
        post = partial(posted, home)
        assert post(url, "/sound", take)[0] == 403
        assert post(url, f"/sound{token}", take.replace(b"16000", b"1"))[0] == 400
        path = f"/sound/{post(url, f'/sound{token}', take)[1].decode()}"
        assert post(url, path, bytes(320))[0] == 403
        assert post(url, f"/sound/guess{token}", bytes(320))[0] == 409
        assert post(url, path + token, bytes(321))[0] == 400
        assert post(url, f"{path}{token}&ended=nan", b"")[0] == 400
        assert post(url, path + token, bytes(400_002))[0] == 413
        assert post(url, path + token, bytes(32_000))[0] == 204
        assert post(url, path + token, bytes(32_000 * 5))[0] == 429
        time.sleep(3.5)
        assert post(url, path + token, bytes(320))[0] == 410
    assert stat.S_IMODE((home / "page.pem").stat().st_mode) == 0o600
    with through_the_page(tmp_path, "--network", "--mute") as game:
        game.wait("screen")
    assert (home / "page.pem").read_bytes() == certificate


def test_the_page_cannot_be_a_second_source():
    assert_refused(tortoise("--sound", "page", "--text"), "--sound page")
