"""Getting a Piper voice from a local server, with the real Piper and real weights."""

import hashlib
import json
import os
import pty
import subprocess
import threading
import tomllib
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from assistant import packages
from assistant.cli import voices
from assistant.cli.context import Context
from assistant.errors import UnusableError
from assistant.language import load
from assistant.language.host import Host
from assistant.messages.outputs import Line
from assistant.speaking import VOICE_RATE, natural
from assistant.storage import downloads, settings
from tests.support.program import COMMAND, tortoise

OFFER = "Get a natural one?"


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content = self.server.files.get(
            self.path.removeprefix("/rhasspy/piper-voices/resolve/main/")
        )
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: self.server.breaks_at])

    def log_message(self, *_):
        pass


def expect_as_it_is(monkeypatch, hub, name):
    content = hub.files[name]
    monkeypatch.setitem(natural.FILES, name, (len(content), hashlib.sha256(content).hexdigest()))


@pytest.fixture
def hub(english_voice, monkeypatch):
    """Its Hungarian voice has the English one's weights, and Hungarian spelling."""
    english = natural.path(english_voice, "en")
    weights, config = english.read_bytes(), Path(f"{english}.json").read_bytes()
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.asked, server.breaks_at = {}, [], None
        hungarian = json.dumps(json.loads(config) | {"espeak": {"voice": "hu"}}).encode()
        for name, its_config in (
            ("en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", config),
            ("hu/hu_HU/anna/medium/hu_HU-anna-medium.onnx", hungarian),
        ):
            server.files |= {name: weights, f"{name}.json": its_config}
        for name in (natural.VOICES["hu"], natural.VOICES["hu"] + ".json"):
            expect_as_it_is(monkeypatch, server, name)
        monkeypatch.setattr(downloads, "RETRY_SECONDS", (0,))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.shutdown()


def test_the_hungarian_voice_installs_with_progress_and_mends_itself(home, hub):
    progress = []
    natural.install(home, "hu", progress.append)
    assert (natural.is_installed(home, "hu"), natural.is_installed(home, "en")) == (True, False)
    assert (progress[0], progress[-1], sorted(progress)) == (0, 1, progress)
    assert len(set(progress)) > 20
    assert not settings.path_in(home).exists()
    natural.install(home, "hu", progress.append)
    assert len(hub.asked) == 2
    natural.path(home, "hu").write_bytes(b"damaged")
    natural.install(home, "hu", progress.append)
    assert natural.path(home, "hu").read_bytes() == hub.files[natural.VOICES["hu"]]


@pytest.mark.parametrize(
    ("code", "mishap", "cause"),
    [
        ("en", lambda hub: hub.files.clear(), "404"),
        ("en", lambda hub: setattr(hub, "breaks_at", 1_000_000), "closed early"),
        ("en", lambda hub: hub.files.update({natural.VOICES["en"]: b"<html>"}), "bad_checksum"),
        ("hu", lambda hub: hub.files.update({natural.VOICES["hu"]: b"<html>"}), "bad_checksum"),
    ],
)
def test_a_failure_leaves_nothing_behind(home, hub, code, mishap, cause):
    mishap(hub)
    with pytest.raises(UnusableError, match=cause):
        natural.install(home, code, lambda _: None)
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_voice_that_gives_no_sound_is_not_kept(home, hub, monkeypatch):
    hub.files[natural.VOICES["hu"]] = b"<html>"
    expect_as_it_is(monkeypatch, hub, natural.VOICES["hu"])
    with pytest.raises(UnusableError, match="gives no sound"):
        natural.install(home, "hu", lambda _: None)
    assert not natural.is_installed(home, "hu")


def test_a_package_that_pip_cannot_get(home, hub, monkeypatch):
    monkeypatch.setattr(packages, "are_installed", lambda module: module == "pip")
    monkeypatch.setattr(natural, "PACKAGE", "piper-tts>=9999")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(UnusableError, match="No matching distribution"):
        natural.install(home, "en", lambda _: None)
    assert hub.asked == []


def test_it_installs_the_package_that_the_extra_names():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["voice"] == [natural.PACKAGE]


def test_with_piper_the_reply_to_any_count_lies_ready(home, hub):
    natural.install(home, "en", lambda _: None)
    settings.save(home, {"voice": "natural"})
    with ExitStack() as stack:
        voice = voices.start(Context(None, home, "en"), stack)
        assert voice._engine.is_natural
        voice.stock("Done.")
        voice._stock[-1].rendering.result(200)
        for count in range(33):
            reply = voice.render(Host(load("en")).preview(Line("count", {"count": count})))
            assert len(reply.result(timeout=0)) > VOICE_RATE / 5


def at_a_terminal(tmp_path, *options, answer):
    """What a parent sees, who answers the offer if it comes, and ends the input with Ctrl-D."""
    ours, theirs = pty.openpty()
    speech = [] if "--mute" in options else ["--save-audio", tmp_path / "said.wav"]
    with subprocess.Popen(
        [*COMMAND, "--text", *speech, *options], stdin=theirs, stdout=theirs, stderr=theirs
    ) as game:
        os.close(theirs)
        os.write(ours, f"{answer}\n\x04".encode())
        shown = b""
        with suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    assert game.returncode == 0, shown
    return shown.decode()


def test_one_yes_brings_the_natural_voice(home, hub, tmp_path):
    shown = at_a_terminal(tmp_path, answer="y")
    assert (OFFER in shown, "not ready" in shown) == (True, False)
    assert settings.read(home).voice == "natural"
    assert "piper en_US-ljspeech" in tortoise("doctor").stdout


def test_it_is_offered_once_and_only_to_a_parent_at_a_terminal(home, hub, tmp_path):
    assert OFFER not in tortoise("--text", "--save-audio", tmp_path / "a.wav", lines=["y"]).stdout
    for option in ("--json", "--new", "--resume", "--standby", "--mute"):
        assert OFFER not in at_a_terminal(tmp_path, option, answer="y")
    assert [OFFER in at_a_terminal(tmp_path, answer="n") for _ in range(2)] == [True, False]
    assert (hub.asked, settings.read(home).voice) == ([], "system")


def test_after_a_failed_download_pyttsx3_speaks(home, hub, tmp_path):
    hub.files.clear()
    assert "not ready (HTTP Error 404" in at_a_terminal(tmp_path, answer="y")
    assert settings.read(home).voice == "system"
    assert (tmp_path / "said.wav").stat().st_size > 4 * VOICE_RATE
