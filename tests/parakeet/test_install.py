"""`tortoise models get parakeet`, from a local server. CI also runs it against the real hub."""

import hashlib
import shutil
import sys
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import safetensors.numpy
from filelock import FileLock

from assistant.cli.main import main
from assistant.errors import UnusableError
from assistant.parakeet import FILES, TOKENS, convert, folder_in, install
from assistant.storage import downloads
from tests.support.program import assert_refused, tortoise


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        name, start = self.path.rpartition("/")[2], int(self.headers["Range"][6:-1])
        self.server.asked.append((name, start))
        content = self.server.files[name][start:]
        self.send_response(206)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(self.server.files[name][start : self.server.breaks_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    """Its files have the right checksums, but the weights are of some other network."""
    files = {TOKENS: b"{}", install.WEIGHTS: safetensors.numpy.save({"x": np.zeros(200_000, "f4")})}
    sources = {name: (len(it), hashlib.sha256(it).hexdigest()) for name, it in files.items()}
    monkeypatch.setattr(install, "SOURCES", sources)
    monkeypatch.setattr(downloads, "RETRY_SECONDS", (0,))
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.asked, server.breaks_at = files, [], None
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def converted_already(hub, installed_parakeet, monkeypatch):
    """In place of 2.5 GB for each test, the conversion gives what CI's real one made."""

    def link(source, folder, progress):
        for name in FILES:
            (folder / name).unlink(missing_ok=True)
            (folder / name).hardlink_to(installed_parakeet / name)

    def copy(source, folder, progress):
        try:
            link(source, folder, progress)
        except OSError:
            shutil.copytree(installed_parakeet, folder, dirs_exist_ok=True)

    monkeypatch.setattr(convert, "convert", copy)


def visible(home):
    return sorted(path.name for path in (home / "models").glob("[!.]*"))


@pytest.mark.slow
def test_it_goes_on_after_a_break_and_mends_itself(home, hub, converted_already):
    hub.breaks_at, progress = 300_000, []
    with pytest.raises(UnusableError, match="closed early"):
        install.install(home, progress.append)
    assert visible(home) == []
    hub.breaks_at, progress = None, []
    install.install(home, progress.append)
    assert hub.asked[-1] == (install.WEIGHTS, 300_000)
    assert (progress[0], progress[-1], sorted(progress)) == (0, 1, progress)
    assert not list((home / "models").glob("*.part"))
    (folder_in(home) / TOKENS).unlink()
    (folder_in(home) / TOKENS).write_text("damaged")
    install.install(home, progress.append)
    assert install.fault_of(folder_in(home)) is None


def test_a_wrong_checksum_installs_nothing(home, hub):
    hub.files[install.WEIGHTS] = hub.files[install.WEIGHTS][::-1]
    with pytest.raises(UnusableError, match="bad_checksum"):
        install.install(home, lambda _: None)
    assert visible(home) == []


def test_a_conversion_that_fails_installs_nothing_and_keeps_the_download(home, hub):
    with pytest.raises(UnusableError, match="parakeet_broken"):
        install.install(home, lambda _: None)
    assert visible(home) == []
    assert len(list((home / "models").glob(".*.part"))) == 2


@pytest.mark.parametrize("left", [".parakeet.model.safetensors.part", "parakeet/encoder.onnx"])
def test_half_of_it_is_not_called_installed_and_can_be_removed(home, monkeypatch, capsys, left):
    (home / "models" / left).parent.mkdir(parents=True)
    (home / "models" / left).touch()
    for action, state in (("list", "only partly"), ("remove", "not installed")):
        monkeypatch.setattr(sys, "argv", ["tortoise", "models", action, "parakeet"])
        assert main() == 0
        assert state in capsys.readouterr().out.splitlines()[-1]
    assert list((home / "models").iterdir()) == []


def test_a_mac_with_little_memory_available_still_has_room(monkeypatch):
    memory = SimpleNamespace(total=8e9, available=7e8, wired=2e9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    with pytest.raises(UnusableError, match="parakeet_no_memory"):
        install.require_free_memory()
    monkeypatch.setattr(psutil, "MACOS", True)
    install.require_free_memory()


def test_two_at_once_do_not_write_one_file(home, hub):
    (home / "models").mkdir(parents=True)
    with FileLock(home / "models" / ".parakeet.lock"), pytest.raises(UnusableError, match="way"):
        install.install(home, lambda _: None)
    assert hub.asked == []


@pytest.mark.parametrize(
    ("memory", "disk", "told"), [(2e9, 9e9, "has 2.0 GB"), (8e9, 1e9, "3.4 GB free")]
)
def test_a_small_computer_is_told_before_anything_is_fetched(
    hub, monkeypatch, capsys, memory, disk, told
):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=memory))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=disk))
    monkeypatch.setattr(sys, "argv", ["tortoise", "models", "get", "parakeet"])
    assert (main(), hub.asked) == (2, [])
    shown = capsys.readouterr().err
    assert all(it in shown for it in (told, "downloads 2.5 GB", "NVIDIA"))


@pytest.mark.slow
def test_it_is_listed_checked_and_removed(parakeet, installed_parakeet):
    assert "second opinion" in tortoise("models").stdout
    assert "[ok] Parakeet, the second recogniser, loads" in tortoise("doctor").stdout
    assert "tortoise models get parakeet" in tortoise("models", "remove", "parakeet").stdout
    assert (parakeet.exists(), installed_parakeet.exists()) == (False, True)
    assert_refused(tortoise("models", "remove", "parakeet"), "parakeet")


def test_the_doctor_names_the_cure_for_a_damaged_one(home):
    folder_in(home).mkdir(parents=True)
    [line] = [it for it in tortoise("doctor").stdout.splitlines() if "Parakeet" in it]
    assert line.startswith("[!!]") and line.endswith("tortoise models get parakeet")


def test_it_installs_the_packages_that_the_extra_names():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["parakeet"] == list(install.PACKAGES)
