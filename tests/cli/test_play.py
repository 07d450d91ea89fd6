"""The outside contract of `tortoise play`, through --text."""

import numpy as np
import pytest
import soundfile

from tests.support.program import (
    MOVES,
    assert_refused,
    board_file,
    events_of,
    only,
    said,
    tortoise,
    typed,
)


def moves(events):
    """The lifts' players have a test of their own."""
    events = [
        {k: v for k, v in it.items() if (it["event"], k) != ("tortoise", "player")} for it in events
    ]
    return [tuple(event.values()) for event in only(events, *MOVES)]


def test_a_turn_a_correction_and_an_undo(tmp_path):
    lines = ["9", "no it was eight", "undo", "undo", "I have ten cards"]
    assert moves(
        typed("--new", "--players", "Anna,Ben", "--board", board_file(tmp_path), lines=lines)
    ) == [
        ("task", "Anna", 10),
        *[("tortoise", 10, 9, 3, 3), ("hare", "hop1", 1), ("task", "Ben", 10)],
        *[("tortoise", 10, 8, 2, 2), ("hare", "hop1", 1), ("position", 2, 1), ("task", "Ben", 10)],
        *[("position", 3, 1), ("task", "Ben", 10), ("position", 0, 0), ("task", "Anna", 10)],
        *[("tortoise", 10, 10, 4, 4), ("hare", "hop1", 1), ("task", "Ben", 10)],
    ]


def test_the_finish_and_coming_back_from_it(tmp_path):
    lines = ["10", "10", "no it was 3", "no it was 9", "undo"]
    events = typed("--new", "--players", "A", "--board", board_file(tmp_path, 6), lines=lines)
    assert moves(events)[4:] == [
        *[("tortoise", 10, 10, 4, 6), ("finish", "tortoise")],
        *[("tortoise", 10, 3, 0, 4), ("hare", "hop1", 2), ("position", 4, 2), ("task", "A", 10)],
        *[("tortoise", 10, 9, 3, 6), ("position", 6, 1), ("finish", "tortoise")],
        *[("position", 4, 2), ("task", "A", 10)],
    ]


def test_both_decks_on_the_table_and_the_hare_wins(tmp_path):
    options = ["--tasks", "table", "--hare", "table", "--young", "--board", board_file(tmp_path, 5)]
    lines = ["33", "15", "18", "five", "four", "12", "0", "copy", "undo", "two"]
    assert moves(typed("--new", "--players=-A", *options, lines=lines)) == [
        *[("task", "-A", 15), ("tortoise", 15, 18, 1, 1), ("hare", "hop4", 4)],
        *[("task", "-A", 12), ("tortoise", 12, 0, 0, 1), ("hare", "copy", 4), ("position", 1, 4)],
        *[("hare", "hop2", 5), ("finish", "hare")],
    ]


def test_nonsense_is_heard_as_nothing_and_asked_again():
    events = typed("--new", lines=["banana", "x" * 100_000, "99", "repeat"])
    assert [(it["meaning"], it["sure"]) for it in only(events, "heard")][:2] == [(None, False)] * 2
    assert len(only(events, *MOVES)) == 1
    assert "I only know about the race. Player one, lift" in said(events)


def test_resume_deals_the_same_cards_as_an_unbroken_race():
    whole = moves(typed("--new", "--seed", 7, "--players", 3, lines=["0"] * 6))
    first = moves(typed("--new", "--seed", 7, "--players", 3, lines=["0"] * 3))
    position, task, *rest = moves(typed("--resume", lines=["0"] * 3))
    assert (position, task) == (("position", 0, first[-2][-1]), first[-1])
    assert first + rest == whole


def test_placing_a_token_and_claiming_the_finish():
    lines = ["the tortoise is on twelve", "the hare is on 77", "we reached the finish", "yes"]
    assert moves(typed("--new", lines=lines))[1:] == [
        ("position", 12, 0),
        ("position", 30, 0),
        ("finish", "tortoise"),
    ]


def test_a_lift_names_its_player_also_when_it_is_mended():
    events = typed("--new", "--players", "Anna,Ben", lines=["9", "8", "Anna lifted 7", "yes"])
    lifts = [(it["player"], it["count"]) for it in only(events, "tortoise")]
    assert lifts == [("Anna", 9), ("Ben", 8), ("Anna", 7)]


def test_practice_has_no_hare(tmp_path):
    events = typed("--new", "--practice", "--board", board_file(tmp_path), lines=["10"] * 4)
    assert [it["event"] for it in only(events, "hare", "finish")] == ["finish"]


def test_options_are_not_saved(home):
    typed("--new", "--players", "Anna", "--young", "--track", "short", "--lang", "hu", lines=["9"])
    assert not (home / "settings.toml").exists()


def test_the_systems_language_is_the_default(monkeypatch):
    monkeypatch.setenv("LC_ALL", "hu_HU.UTF-8")
    assert "emelj" in said(typed("--new"))


def test_the_terminal_shows_the_track_and_names_stay_text(tmp_path):
    options = ["--new", "--text", "--mute", "--board", board_file(tmp_path, 6, carrots=[2])]
    shown = tortoise(*options, "--players", "[bold]Zoë {x}", lines=["10"]).stdout
    assert "[bold]Zoë {x}, lift ten cards!" in shown
    assert "| . * . T . |\n  | H * . . . |" in shown


def test_speech_can_be_saved(tmp_path):
    done = tortoise("--new", "--text", "--json", "--save-audio", tmp_path / "out.wav", lines=["9"])
    samples, rate = soundfile.read(tmp_path / "out.wav")
    assert done.stderr == ""
    assert len(samples) / rate > 10
    assert abs(samples).max() > 0.3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--resume"], "no unfinished race"),
        (["--resume", "--seed", 0], "--seed"),
        (["--players", 9], "1 to 8"),
        (["--players", 0], "1 to 8"),
        (["--players", "Anna,,Ben"], "name"),
        (["--players", "A\x1b[2J"], "control"),
        (["--lang", "de"], "de"),
        (["--board", "missing.toml"], "missing.toml"),
        (["--model", "missing"], "no model"),
        (["--resume", "--lang", "hu"], "Nincs félbehagyott"),
    ],
)
def test_unusable_options(options, cause):
    assert_refused(tortoise("--text", "--mute", *options), cause)


def test_no_microphone(monkeypatch):
    assert tortoise("settings", "--microphone", "No Such Microphone").returncode == 0
    assert_refused(tortoise("--new", "--mute"), "No Such Microphone", "--text")


def test_no_portaudio(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert_refused(tortoise("--new", "--mute"), "libportaudio2")


def test_with_audio_the_file_is_bedtimes_clock(tmp_path):
    """Nobody answers, so the evening ends where the referee would have dozed off."""
    soundfile.write(tmp_path / "quiet.wav", np.zeros(250 * 8000), 8000)
    options = ("play", "--new", "--json", "--mute", "--alone", "--audio", tmp_path / "quiet.wav")
    assert "Goodnight" not in said(events_of(tortoise(*options, "--minutes", 30)))
    words = said(events_of(tortoise(*options, "--minutes", 3)))
    assert (words.count("nearly bedtime"), words.endswith("Goodnight!")) == (1, True)
    assert only(typed("--resume"), "task")


@pytest.mark.parametrize("minutes", ["0", "-5", "nan", "soon", "301"])
def test_impossible_minutes_are_refused(minutes):
    assert_refused(tortoise("play", "--text", "--mute", f"--minutes={minutes}"), "--minutes")
