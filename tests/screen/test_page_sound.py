"""Real Chromium as the microphone and the speaker, in the virtual room."""

import json
import ssl
import stat
import time
import urllib.error
import urllib.request
from functools import partial
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.session import page_sound
from tests.support.pages import PHONE, expect_spaces, on_loopback, tap
from tests.support.player import say_count
from tests.support.program import Running, assert_refused, board_file, only, said, tortoise
from tests.support.recordings import RATE
from tests.support.voices import spoken

from .looks import look

# What a phone does and Chromium does not. `calls` has what the page asked of it, in order.
LIKE_AN_IPHONE = """
window.calls = [];
navigator.audioSession = { type: "auto" };
const watched = [[navigator.wakeLock, "request"], [navigator.mediaDevices, "getUserMedia"]];
for (const [owner, name] of watched) {
  const real = owner[name];
  owner[name] = function (...given) {
    calls.push(`${name}${window.event?.type === "click" ? " in the tap" : ""}`);
    return real.apply(this, given).finally(() => name === "request" || calls.push("answered"));
  };
}
let isInACall = false;
addEventListener("click", () => (isInACall = false), true);
window.AudioContext = class extends AudioContext {
  constructor(options) {
    super(options);
    calls.push("speaker");
    window.ring = () => (isInACall = true) && this.suspend();
  }
  resume() {
    return isInACall ? new Promise(() => {}) : super.resume();
  }
};
"""
AT_192_KHZ = """
window.AudioContext = class extends AudioContext {
  constructor(options) {
    super({ ...options, sampleRate: 192000 });
  }
};
"""


@pytest.fixture
def phone(chromium, visit, room):
    """Opens a page whose microphone and speaker are in the room."""
    browser = chromium(**room.for_chromium())

    def open_page(url, *, permissions=("microphone",), script=""):
        options = {"permissions": permissions, "ignore_https_errors": True}
        page = visit(on_loopback(url), PHONE, browser, **options)
        page.evaluate(f"() => {{ {script} }}")
        return page

    return open_page


def through_the_page(tmp_path, *options, finish=30):
    board = board_file(tmp_path, finish, [14])
    return Running("--new", "--sound", "page", "--screen", 0, "--board", board, *options)


@pytest.mark.parametrize(
    ("options", "script"), [([], AT_192_KHZ), (["--network"], "")], ids=["192 kHz", "https"]
)
def test_a_whole_race_by_voice(phone, room, thirteen, tmp_path, options, script):
    with through_the_page(tmp_path, *options, finish=5) as game:
        url = game.wait("screen")["url"]
        assert url.startswith("https" if options else "http:")
        page = phone(url, script=script)
        page.tap("#start")
        game.wait("task")
        expect(page.locator("#sign")).to_have_class("listening")
        say_count(room, game, thirteen)
        game.wait("task")
        say_count(room, game, thirteen)
        assert game.wait("finish")["winner"] == "tortoise"
        expect(page.locator("#finish")).to_be_visible()
    assert [it["count"] for it in only(game.events, "tortoise")] == [13, 13]
    played = np.concatenate([sound for _, sound in room.speaker])
    assert pitch(played) == pytest.approx(pitch(spoken(said(game.events), variant="")), rel=0.2)


def pitch(samples):
    """The median of the loud frames, in hertz. Sound played at a wrong rate is far off."""
    frames = samples[: len(samples) // 640 * 640].reshape(-1, 640)
    loud = frames[frames.std(1) > frames.std(1).max() / 4]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 1280)) ** 2)
    return RATE / (32 + np.median(likeness[:, 32:400].argmax(1)))


@pytest.mark.usefixtures("fast_talker")
def test_the_tap_asks_in_a_phones_order_and_a_call_brings_the_tap_back(
    phone, room, thirteen, tmp_path
):
    with through_the_page(tmp_path) as game:
        page = phone(game.wait("screen")["url"], script=LIKE_AN_IPHONE)
        page.tap("#start")
        game.wait("said", saying="lift fourteen")
        in_order = ["request in the tap", "getUserMedia in the tap", "answered", "speaker"]
        assert page.evaluate("calls") == in_order
        assert page.evaluate("navigator.audioSession.type") == "auto"
        page.evaluate("ring()")
        expect(page.locator("#start")).to_be_visible()
        page.tap("#start")
        game.wait("said", saying="lift fourteen")
        assert page.evaluate("calls") == in_order * 2
        assert say_count(room, game, thirteen)["count"] == 13


@pytest.mark.usefixtures("fast_talker")
def test_a_refusal_is_shown_and_waits_for_a_tap(phone, tmp_path):
    with through_the_page(tmp_path, "--network") as game:
        page = phone(game.wait("screen")["url"], script=LIKE_AN_IPHONE)
        expect(page.locator("#start")).to_be_visible()
        token = page.context.cookies()
        page.context.clear_cookies()
        page.tap("#start")
        expect(page.locator("#refused")).to_contain_text("error 403")
        page.context.add_cookies(token)
        page.route("**/sound", lambda it: it.continue_(post_data='{"rate": 1, "microphone": true}'))
        page.tap("#listen")
        expect(page.locator("#refused")).to_contain_text("error 400")
        page.unroute("**/sound")
        page.tap("#listen")
        game.wait("said", saying="lift fourteen")
        expect(page.locator("#refused")).to_be_hidden()
        assert page.evaluate("calls").count("speaker") == 3


@pytest.mark.usefixtures("fast_talker")
def test_a_reload_a_take_over_and_a_break_each_bring_the_question_again(
    phone, room, thirteen, tmp_path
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
        expect(second.locator("#listen")).to_be_visible()
        expect(second.locator("#start")).to_be_hidden()
        second.tap("#listen")
        expect(first.locator("#listen")).to_be_visible()
        game.wait("said", saying="lift fourteen")
        room.wait_out_a_line()
        second.context.set_offline(True)
        expect(first.locator("#start")).to_be_visible()
        second.context.set_offline(False)
        assert "lift fourteen" in game.wait("said")["text"]
        expect(first.locator("#sign")).to_have_class("speaking")
        assert say_count(room, game, thirteen)["count"] == 13


def test_a_refused_microphone_is_explained_and_a_tap_cuts_the_speech(phone, room, tmp_path):
    with through_the_page(tmp_path, "--lang", "hu") as game:
        page = phone(game.wait("screen")["url"], permissions=(), script=LIKE_AN_IPHONE)
        page.tap("#start")
        expect(page.locator("#refused")).to_contain_text("nincs engedélyezve")
        room.wait_for_sound(game.wait("said")["at"])
        assert page.evaluate("navigator.audioSession.type") == "playback"  # Silenced or not.
        tap(page, 13)
        game.wait("said", saying="Tizenhárom")
        expect_spaces(page, 3, 1)
        expect(page.locator("#sign")).to_have_class("tapping")
        look(page)
        page.tap("#notice button")
        expect(page.locator("#asked")).to_be_visible()
        tap(page, "repeat")
        expect(page.locator("#notice")).to_be_hidden()
    assert not any("lépni a célig" in it["text"] for it in only(game.events, "said")[2:])


AN_OLD_TABLET_IN_A_CALL = """
delete AbortSignal.timeout;
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  if (!window.isFree) throw new DOMException("", "NotReadableError");
  const stream = await open(wanted);
  window.track = stream.getAudioTracks()[0];
  return stream;
};
window.mute = (value) => {
  Object.defineProperty(track, "muted", { value, configurable: true });
  track.dispatchEvent(new Event(value ? "mute" : "unmute"));
};
"""


def test_an_old_tablet_tells_a_busy_microphone_and_a_muted_one(phone, tmp_path):
    with through_the_page(tmp_path, "--mute") as game:
        page = phone(game.wait("screen")["url"], script=AN_OLD_TABLET_IN_A_CALL)
        page.tap("#start")
        expect(page.locator("#refused")).to_contain_text("Another app")
        page.evaluate("window.isFree = true")
        page.tap("#listen")
        expect(page.locator("#sign")).to_have_class("listening")
        with page.expect_response(lambda it: it.status == 204 and "release" not in it.url):
            expect(page.locator("#refused")).to_be_hidden()
        page.evaluate("mute(true)")
        expect(page.locator("#refused")).to_contain_text("muted")
        page.evaluate("mute(false)")
        expect(page.locator("#refused")).to_be_hidden()


def test_a_screen_without_a_microphone_offers_the_pages(phone, room, thirteen, tmp_path):
    tortoise("settings", "--microphone", "No Such Microphone", "--speaker", "No Such Speaker")
    with Running("--new", "--screen", 0, "--board", board_file(tmp_path, 30, [14])) as game:
        page = phone(game.wait("screen")["url"])
        tap(page, 11)
        game.wait("hare")
        page.tap("#listen")
        expect(page.locator("#sign")).to_have_class("speaking")
        assert say_count(room, game, thirteen)["count"] == 13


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
        assert post(url, f"{path}/release{token}", b"")[0] == 204
        assert post(url, path + token, bytes(320))[0] == 410
    assert stat.S_IMODE((home / "page.pem").stat().st_mode) == 0o600
    with through_the_page(tmp_path, "--network", "--mute") as game:
        game.wait("screen")
    assert (home / "page.pem").read_bytes() == certificate


@pytest.fixture
def clock(monkeypatch):
    """It stands still until a test moves it."""
    clock = SimpleNamespace(now=time.monotonic())
    monkeypatch.setattr(page_sound, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.mark.parametrize("rate", [8000, 44_100, 192_000])
def test_taking_the_sound_again_earns_nothing(clock, rate):
    sound, three_seconds = page_sound.PageSound(is_required=True), bytes(2 * 3 * rate)
    sound.receive(sound.take(rate, has_microphone=True), three_seconds, [])
    with pytest.raises(page_sound.TooFastError):
        sound.receive(sound.take(rate, has_microphone=True), three_seconds, [])
    clock.now += 3
    sound.receive(sound.holder, three_seconds, [])
    with pytest.raises(page_sound.TooFastError):
        for _ in range(20):
            sound.take(rate, has_microphone=True)


def test_the_page_cannot_be_a_second_source():
    assert_refused(tortoise("--sound", "page", "--text"), "--sound page")
