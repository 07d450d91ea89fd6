"""The installed wheel on another system. Only `scripts/check-platforms` runs this."""

import os
import urllib.request

import pytest
import soundfile
from pypdf import PdfReader

from assistant.hearing.listener import hear_whole
from assistant.hearing.model import Model
from assistant.language import available, load
from assistant.messages.utterances import Topic
from assistant.resources import MODEL
from tests.support import program
from tests.support.player import say_count
from tests.support.program import Running, board_file, events_of, only, tortoise, typed
from tests.support.recordings import RATE
from tests.support.room import Room
from tests.support.voices import spoken

PYTHON = os.environ["FOREIGN_PYTHON"]
PATIENCE = 90

only_windows = pytest.mark.skipif("windows" not in PYTHON, reason="QEMU has no PortAudio")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Outside the checkout, and with letters that the Western code page lacks."""
    accented = tmp_path / "Szűcs Győző"
    accented.mkdir()
    monkeypatch.chdir(accented)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("TORTOISE_HOME", str(accented / "Teknős"))
    monkeypatch.setattr(program, "COMMAND", [PYTHON, "-m", "assistant"])
    return accented


@pytest.fixture
def room():
    """Wine's microphone is not heard through the long buffers that the other tests use."""
    with Room() as opened:
        yield opened


def test_demo(folder):
    board = board_file(folder, 5, [14])
    events = events_of(tortoise("demo", "--json", "--mute", "--seed", 1, "--board", board))
    assert len(only(events, "finish")) == 1
    assert len(only(events, "heard")) >= len(only(events, "tortoise")) >= 2


def test_hear_gives_what_it_gives_here(folder):
    sound = spoken("tizenhárom", "hu")
    soundfile.write(folder / "szám ő.wav", sound, RATE)
    [heard] = events_of(tortoise("hear", "--lang", "hu", "--expect", "count", "szám ő.wav"))
    assert (heard["file"], heard["meaning"]) == ("szám ő.wav", 13)
    assert heard["text"] == hear_whole(Model(MODEL, load("hu")), [sound], Topic.COUNT).text


@pytest.mark.parametrize("code", available())
def test_a_typed_race_with_saved_speech(folder, code):
    options = ["--new", "--text", "--lang", code, "--players", "Győző", "--save-audio", "ő.wav"]
    fifteen = load(code).numbers.spell(15)
    done = tortoise(*options, "--board", board_file(folder, 8, [15]), lines=[fifteen] * 2)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Győző, " in done.stdout
    assert done.stdout.count(f"{fifteen} = 15") == 2
    words = sum(len(line.split()) for line in done.stdout.splitlines() if line[:1].isalpha())
    assert soundfile.info(folder / "ő.wav").duration > words / 3


def test_the_screen_then_a_kill_and_resume(folder):
    options = ["--new", "--text", "--mute", "--screen", 0, "--board", board_file(folder)]
    with Running(*options) as game:
        url = game.wait("screen", seconds=PATIENCE)["url"]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(url) as page, direct.open(f"{url}static/table.js") as script:
            assert b"table.js" in page.read()
            assert "javascript" in script.headers["Content-Type"]
        game.wait("task")
        game.type("9")
        game.wait("hare")
    assert only(typed("--resume"), "position") == [{"event": "position", "tortoise": 3, "hare": 1}]


def test_print(folder):
    done = tortoise("print", "--lang", "hu", "készlet ő.pdf")
    assert done.returncode == 0, done.stderr
    assert "Teknős" in "".join(page.extract_text() for page in PdfReader("készlet ő.pdf").pages)


@only_windows
def test_a_live_turn_in_the_virtual_room(folder, room, speech):
    """A person answers: eSpeak NG's "fourteen" can pass for the echo of its own "fifteen"."""
    with Running("--new", "--board", board_file(folder, 30, [15]), env=room.env) as game:
        game.wait("task", seconds=PATIENCE)
        assert say_count(room, game, speech.counters("en")["richard-en"][14])["count"] == 14
        game.wait("said", saying="three steps")
        room.wait_out_a_line()
