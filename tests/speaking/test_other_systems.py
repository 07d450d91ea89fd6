"""pyttsx3's real SAPI5 and macOS drivers, over stand-ins for the systems."""

import errno
import fcntl
import json
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from assistant import files, workers
from assistant.speaking import VOICE_RATE, engine

WINDOWS = {"David": "409", "Zira": "409", "Hazel": "809", "Hedda": "407"}
OLD, NEW = "com.apple.speech.synthesis.voice.", "com.apple.voice.compact."
ALBERT, BUBBLES, FRED = OLD + "Albert", OLD + "Bubbles", OLD + "Fred"
GRANDMA = "com.apple.eloquence.en-US.Grandma"
DANIEL, SAMANTHA, TUNDE = NEW + "en-GB.Daniel", NEW + "en-US.Samantha", NEW + "hu-HU.Mariska"
MAC = dict.fromkeys([ALBERT, BUBBLES, GRANDMA, FRED], "en_US") | {
    DANIEL: "en_GB",
    SAMANTHA: "en_US",
    TUNDE: "hu_HU",
}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives the engine that is chosen, and a function for what the system's voices have said."""

    def on(platform, code, **system):
        python, notes = tmp_path / "python", tmp_path / "notes"
        stand_ins = Path(__file__).with_name("stand_ins.py")
        python.write_text(
            f'#!/bin/sh\nshift\nexec "{sys.executable}" "{stand_ins}" {platform} "$@"'
        )
        python.chmod(0o755)
        notes.touch()
        monkeypatch.setattr(workers, "sys", SimpleNamespace(executable=python, path=sys.path))
        monkeypatch.setenv("VOICES", json.dumps(system))
        monkeypatch.setenv("NOTES", str(notes))
        return engine.first_working(code), lambda: [
            *map(json.loads, notes.read_text().splitlines())
        ]

    return on


@pytest.mark.parametrize(
    ("platform", "voices", "own", "code", "chosen"),
    [
        ("win32", WINDOWS, "Hazel", "en", "Hazel"),
        ("win32", WINDOWS, "Hedda", "en", "David"),
        ("win32", WINDOWS | {"Szabolcs": "40E"}, "Zira", "hu", "Szabolcs"),
        ("darwin", MAC, DANIEL, "en", DANIEL),
        ("darwin", MAC, TUNDE, "en", SAMANTHA),
        ("darwin", MAC, BUBBLES, "en", SAMANTHA),
        ("darwin", MAC, None, "en", SAMANTHA),
        ("darwin", MAC, SAMANTHA, "hu", TUNDE),
    ],
)
def test_the_systems_voice_speaks_every_phrase_once(start, platform, voices, own, code, chosen):
    running, said = start(platform, code, all=voices, own=own)
    with closing(running):
        sounds = [running.render("Győző, 15!", 1), running.render("Anna!", 0.6)]
    assert [round(len(sound) / VOICE_RATE, 1) for sound in sounds] == [1.1, 1.1]
    _, usual, slow = said()
    assert (usual["text"], slow["text"]) == ("Győző, 15!", "Anna!")
    assert usual["voice"] == slow["voice"] == chosen
    assert slow["rate"] < usual["rate"]


@pytest.mark.parametrize(
    ("platform", "code", "system"),
    [
        ("win32", "hu", {"all": WINDOWS, "own": "Zira"}),
        ("win32", "en", {"all": WINDOWS, "own": "Zira", "mute": True}),
        ("darwin", "en", {"all": {ALBERT: "en_US", TUNDE: "hu_HU"}, "own": TUNDE}),
    ],
)
def test_without_a_fitting_voice_espeak_speaks(start, platform, code, system):
    running, _ = start(platform, code, **system)
    with closing(running):
        assert running.is_espeak
        assert len(running.render("Anna, 15!", 1)) > VOICE_RATE


@pytest.mark.parametrize("refusal", [None, errno.ENOTSUP, errno.EIO])
def test_on_macos_a_sync_asks_the_drive_itself(tmp_path, monkeypatch, refusal):
    def full_sync(descriptor, command):
        asked.append((Path(f"/proc/self/fd/{descriptor}").resolve().is_dir(), command))
        if refusal:
            raise OSError(refusal, "refused")

    asked, path = [], tmp_path / "race.jsonl"
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full_sync)
    if refusal == errno.EIO:
        with pytest.raises(OSError, match="refused"):
            files.write_atomically(path, b"kept")
    else:
        files.write_atomically(path, b"kept")
        assert (path.read_bytes(), asked) == (b"kept", [(False, 51), (True, 51)])
