"""Ctrl-C, closed streams, code pages and names that are not UTF-8 never show a traceback."""

import json
import os
import shutil
import signal
import subprocess
import sys
import urllib.request

import pytest
import soundfile

from assistant.resources import MODEL
from assistant.storage import settings
from tests.support.program import COMMAND, assert_refused, events_of, only, tortoise
from tests.support.recordings import RATE
from tests.support.voices import spoken

LATIN_1 = os.fsdecode("Réka".encode("latin-1"))
TYPED_PLAY = ["--new", "--text", "--mute"]


@pytest.mark.parametrize("importing", ["msgspec", "hassil", "numpy", "vosk", "transitions"])
def test_ctrl_c_during_start_up(importing):
    """Python's own report of its imports tells how far the start has come."""
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *TYPED_PLAY], env=env, text=True, **pipes) as game:
        assert any(importing in line for line in game.stderr)
        game.send_signal(signal.SIGINT)
        assert "Traceback" not in game.stderr.read()
    assert game.returncode in (0, 130)


INTERRUPTED_IN_VOSK = """
import signal, sys, vosk
from assistant.__main__ import main
vosk.Model.__init__ = lambda *_, **__: signal.raise_signal(signal.SIGINT)
sys.exit(main())
"""


def test_ctrl_c_while_the_model_loads():
    command = [sys.executable, "-c", INTERRUPTED_IN_VOSK, "--new", "--mute"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_ctrl_c_with_a_page_open():
    command = [*COMMAND, "--new", "--mute", "--json", "--sound", "page", "--screen", "0"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        with direct.open(json.loads(game.stdout.readline())["url"] + "view") as page:
            page.readline()
            game.send_signal(signal.SIGINT)
            told = game.communicate()[1].decode().splitlines()
        assert (game.returncode, [it.split()[0] for it in told]) == (0, ["The", "The"])


def in_a_shell(redirection, *arguments):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments]
    return subprocess.run(command, input="10\n", capture_output=True, text=True, timeout=200)


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_race_is_kept_whole_with_a_closed_stream(closed):
    done = in_a_shell(closed, *TYPED_PLAY, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert only(events_of(tortoise("--resume", "--text", "--mute", "--json")), "task")


def test_a_question_with_stdin_closed_needs_yes():
    assert_refused(in_a_shell("<&-", "record", "nowhere"), "--yes")


@pytest.mark.parametrize("arguments", [["settings"], ["--help"], [*TYPED_PLAY, "--json"]])
def test_a_reader_that_has_gone_or_a_full_stdout(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as gone:
        done = subprocess.run(
            [*COMMAND, *arguments], input=b"", stdout=gone, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (0, b"")
    assert_refused(in_a_shell(">/dev/full", *arguments), "No space left")


def test_a_pipe_keeps_hungarian_letters_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "Győző" in tortoise(*TYPED_PLAY, "--players", "Győző").stdout
    assert_refused(tortoise("hear", "--expect", "count", "ő.wav"), "ő.wav")


@pytest.mark.parametrize("option", ["--players", "--microphone"])
def test_a_name_that_is_no_text_in_the_systems_encoding_is_refused(home, option):
    assert_refused(tortoise("settings", option, LATIN_1), option, "encoding")
    assert not settings.path_in(home).exists()


def test_files_with_latin_1_names(tmp_path, monkeypatch):
    folder = tmp_path / LATIN_1
    folder.mkdir()
    monkeypatch.setenv("TORTOISE_HOME", str(folder / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    with (folder / "yes.wav").open("wb") as file:
        soundfile.write(file, spoken("yes"), RATE, format="WAV")
    [heard] = events_of(tortoise("hear", "--expect", "yes-no", folder / "yes.wav"))
    assert heard["file"].endswith("ka/yes.wav")
    for *arguments, name in (
        ["--new", "--audio", folder / "yes.wav", "--save-audio", "said.wav"],
        ["print", "set.pdf"],
    ):
        done = tortoise(*arguments, folder / name)
        assert (done.returncode, done.stderr) == (0, "")
        assert (folder / name).stat().st_size > 10_000
    shutil.copytree(MODEL, folder / "model")
    done = tortoise("hear", "--expect", "yes-no", "--model", folder / "model", folder / "yes.wav")
    assert done.returncode == 0, done.stderr
    assert_refused(tortoise("hear", "--expect", "count", folder / "none.wav"), "none.wav")
    assert_refused(tortoise("service", "install"), "UTF-8")


def test_piped_lines_are_utf_8_and_one_that_is_no_text_is_a_miss():
    command = [*COMMAND, *TYPED_PLAY, "--json", "--lang", "hu"]
    lines = "öt\r\n".encode("utf-8-sig") + b"\x81\x83\n" + "tíz\n".encode()
    done = subprocess.run(command, input=lines, capture_output=True, check=True)
    heard = only([*map(json.loads, done.stdout.splitlines())], "heard")
    assert [it["meaning"] for it in heard] == [5, None, 10]
