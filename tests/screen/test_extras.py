"""The natural voice and Parakeet on the parents' page."""

import hashlib
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from assistant.parakeet import folder_in
from assistant.speaking import natural
from assistant.storage import downloads, settings
from tests.support.program import Running


class StallingHub(BaseHTTPRequestHandler):
    """It has half a voice, and no Parakeet."""

    def do_GET(self):
        if natural.REPOSITORY not in self.path:
            self.send_error(404)
            return
        is_voice = self.path.endswith(".onnx")
        self.send_response(200)
        self.send_header("Content-Length", str(2 << 20 if is_voice else 2))
        self.end_headers()
        self.wfile.write(bytes(1 << 20) if is_voice else b"{}")
        if is_voice:
            self.server.may_hang_up.wait()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    config = f"{natural.VOICES['en']}.json"
    monkeypatch.setitem(natural.FILES, config, (2, hashlib.sha256(b"{}").hexdigest()))
    monkeypatch.setitem(natural.FILES, natural.VOICES["en"], (2 << 20, ""))
    monkeypatch.setattr(downloads, "RETRY_SECONDS", ())
    with HTTPServer(("127.0.0.1", 0), StallingHub) as server:
        server.may_hang_up = threading.Event()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.may_hang_up.set()
        server.shutdown()


def computer_with(monkeypatch, memory):
    installed = SimpleNamespace(total=memory, available=memory)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: installed)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=9e9))


def test_one_question_gets_both_with_progress_and_a_failure_in_plain_words(
    speaking, hub, monkeypatch, home
):
    computer_with(monkeypatch, memory=8e9)
    table, page = speaking("--new", as_a_parent=True)
    for size in ("120 MB", "2.5 GB"):
        expect(page.locator("#offer")).to_contain_text(size)
    page.tap("#get-extras")
    expect(page.locator("#getting")).to_contain_text("6%")
    hub.may_hang_up.set()
    expect(page.locator("#extras-fault")).to_have_text(re.compile(r"The download did not [^/:]*$"))
    expect(page.locator("#offer")).to_be_visible()  # The first fault shows before the work is over.
    assert table.warnings == ["no_natural_voice", "download_failed"]
    assert settings.read(home).voice == "system"


def test_a_small_computer_is_offered_the_voice_alone(speaking, monkeypatch):
    computer_with(monkeypatch, memory=2e9)
    _, page = speaking("--new", as_a_parent=True)
    expect(page.locator("#in-use")).to_contain_text("too little memory")
    expect(page.locator("#offer")).to_contain_text("120 MB")
    expect(page.locator("#offer")).not_to_contain_text("hearing")


def test_a_download_is_stopped_and_what_lies_on_the_disk_is_removed(
    speaking, hub, monkeypatch, home
):
    computer_with(monkeypatch, memory=8e9)
    monkeypatch.setattr(downloads, "RETRY_SECONDS", (600,))
    (left := home / "models" / ".parakeet.model.safetensors.part").parent.mkdir(parents=True)
    left.touch()
    table, page = speaking("--new", as_a_parent=True)
    page.tap("#get-extras")
    expect(page.locator("#getting")).to_contain_text("6%")
    hub.may_hang_up.set()
    page.tap("#cancel-extras")
    page.tap("#remove-parakeet")
    page.locator("dialog").get_by_role("button", name="Remove").tap()
    table.take()
    expect(page.locator("#getting, #remove-parakeet").filter(visible=True)).to_have_count(0)
    expect(page.locator("#offer")).to_be_visible()
    assert (left.exists(), table.warnings, [*home.rglob("*.onnx")]) == (False, [], [])


def test_what_does_not_work_is_not_said_to_be_in_use_until_it_is_mended(
    visit, room, home, english_voice, installed_parakeet
):
    voice = natural.path(home, "en")
    shutil.copytree(english_voice / "voices", home / "voices")
    voice.write_bytes(b"damaged")
    folder_in(home).mkdir(parents=True)
    settings.save(home, {"voice": "natural"})
    with Running("--standby", "--screen", 0, env=room.env) as game:
        page = visit(game.wait("screen")["parents_url"])
        expect(page.locator("#extras-fault")).to_contain_text("Better hearing is damaged")
        expect(page.locator("#in-use")).to_contain_text("own voice. It listens with its basic")
        # In place of the downloads.
        shutil.copy(natural.path(english_voice, "en"), voice)
        folder_in(home).rmdir()
        folder_in(home).symlink_to(installed_parakeet)
        page.tap("#get-extras")
        in_use = "natural voice. It listens with better"
        expect(page.locator("#in-use")).to_contain_text(in_use, timeout=120_000)
        expect(page.locator("#offer, #extras-fault").filter(visible=True)).to_have_count(0)
