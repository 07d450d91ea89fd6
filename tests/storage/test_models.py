import hashlib
import io
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from assistant.cli.main import main
from assistant.errors import UnusableError
from assistant.resources import MODEL
from assistant.storage import downloads, models, settings
from assistant.storage.downloads import Download


def archive(extra=()):
    """Upstream's layout: one folder, with the model inside."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as zipped:
        for path in MODEL.rglob("*"):
            zipped.write(path, f"vosk-model-test/{path.relative_to(MODEL)}")
        for name in extra:
            zipped.writestr(name, "x")
    return content.getvalue()


class Shelf(BaseHTTPRequestHandler):
    def do_GET(self):
        shelf = self.server
        start = int(self.headers["Range"][6:-1]) if shelf.resumes else 0
        shelf.starts.append(start)
        if shelf.refusals:
            self.send_error(shelf.refusals.pop(0))
            return
        self.send_response(206 if shelf.resumes else 200)
        self.send_header("Content-Length", str(len(shelf.content) - start))
        self.end_headers()
        self.wfile.write(shelf.content[start : shelf.breaks_at][: shelf.most_at_once])

    def log_message(self, *_):
        pass


@pytest.fixture
def shelf(monkeypatch):
    monkeypatch.setattr(downloads, "RETRY_SECONDS", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Shelf) as server:
        server.content, server.starts, server.resumes, server.breaks_at = archive(), [], True, None
        server.refusals, server.most_at_once = [], None
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.shutdown()


def offer(shelf):
    url = f"http://127.0.0.1:{shelf.server_port}/model.zip"
    return Download(url, len(shelf.content), hashlib.sha256(shelf.content).hexdigest())


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_installs_nothing_and_goes_on(home, shelf, resumes):
    shelf.resumes, shelf.breaks_at, progress = resumes, 1_000_000, []
    with pytest.raises(UnusableError, match="download_failed"):
        models.get(home, "test", offer(shelf), progress.append)
    assert models.installed(home) == {}
    shelf.breaks_at = None
    models.get(home, "test", offer(shelf), progress.append)
    assert shelf.starts == [0, *[1_000_000 if resumes else 0] * 3]
    assert progress[-1] == len(shelf.content)
    assert (models.installed(home)["test"] / "am" / "final.mdl").is_file()


def test_a_busy_server_that_keeps_cutting_off_needs_no_second_command(home, shelf):
    shelf.refusals, shelf.most_at_once = [429, 503], len(shelf.content) // 5
    models.get(home, "test", offer(shelf), int)
    assert (list(models.installed(home)), len(shelf.starts) >= 7) == (["test"], True)


def test_a_missing_file_is_not_asked_for_again(home, shelf):
    shelf.refusals = [404]
    with pytest.raises(UnusableError, match="Not Found"):
        models.get(home, "test", offer(shelf), int)
    assert shelf.starts == [0]


def test_a_wrong_checksum_installs_nothing(home, shelf):
    download, shelf.content = offer(shelf), shelf.content[::-1]
    with pytest.raises(UnusableError, match="bad_checksum"):
        models.get(home, "test", download, int)
    assert list((home / "models").iterdir()) == []


def test_an_archive_cannot_write_outside_its_folder(home, shelf):
    shelf.content = archive(["../../escaped"])
    with pytest.raises(UnusableError, match="points outside"):
        models.get(home, "test", offer(shelf), int)
    assert list((home / "models").iterdir()) == []


def test_get_use_and_remove(home, shelf, monkeypatch, capsys):
    def command(*words):
        monkeypatch.setattr(sys, "argv", ["tortoise", "models", *words])
        return main()

    monkeypatch.setattr(models, "CATALOGUE", {"test": models.Listed("en", offer(shelf))})
    assert command("use", "test") == 2
    assert (command("get", "test"), command("use", "test")) == (0, 0)
    assert settings.read(home).models == {"en": "test"}
    assert "the default for en\n" in capsys.readouterr().out
    assert (command("remove", ".."), command("remove", "test")) == (2, 0)
    assert (models.installed(home), settings.read(home).models) == ({}, {})
