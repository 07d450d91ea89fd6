"""The real parts together: sounddevice, Vosk, the machine and pyttsx3, in a PulseAudio room."""

import os
import signal
import subprocess
import time

import numpy as np
import psutil
import pytest

from assistant.hearing.listener import hear_whole
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages.utterances import SURE, Topic
from assistant.resources import MODEL
from tests.support.player import answer, say_count
from tests.support.program import NO_NETWORK, Running, board_file, only, typed
from tests.support.room import GIVE_UP_SECONDS
from tests.support.voices import spoken

CUE_SECONDS = 0.3


def child(game, script):
    """Both kinds of child live for as long as they work, so there is always exactly one."""
    children = psutil.Process(game.process.pid).children()
    [pid] = [it.pid for it in children if script in " ".join(it.cmdline())]
    return pid


@pytest.mark.parametrize("code", ["en", "hu"])
def test_a_whole_race_with_no_network(room, speech, tmp_path, code):
    if subprocess.run([*NO_NETWORK, "true"]).returncode and not os.environ.get("CI"):
        pytest.skip("this system does not let a user make a network namespace")
    voice = speech.counters(code)["richard-en" if code == "en" else "murati-hu"]
    options = ["--new", "--lang", code, "--board", board_file(tmp_path, 5, [14])]
    with Running(*options, env=room.env, before=NO_NETWORK) as game:
        game.wait("task")
        moved = say_count(room, game, voice[13])
        game.wait("task")
        say_count(room, game, speech.joined(voice, range(1, 14)))
        assert game.wait("finish")["winner"] == "tortoise"
    assert [it["count"] for it in only(game.events, "tortoise")] == [13, 13]
    model = Model(MODEL, load(code))
    said_back = (hear_whole(model, [it], Topic.COUNT) for it in room.phrases(since=moved["at"]))
    assert any(it.meaning == 13 and it.confidence >= SURE for it in said_back)


@pytest.mark.parametrize(("delay", "interruptions"), [(0, "true"), (1, "true"), (1, "false")])
def test_it_never_obeys_its_own_voice(room, speech, tmp_path, home, delay, interruptions):
    home.mkdir()
    (home / "settings.toml").write_text(f"interruptions = {interruptions}")
    room.echo, room.echo_delay = np.array([0.7]), delay
    with Running("--new", "--board", board_file(tmp_path, 30, [15]), env=room.env) as game:
        game.wait("task")
        say_count(room, game, speech.counters("en")["lynnor-en"][14])
        game.wait("task")
        answer(room, game, spoken("stop listening"))
        game.wait("said", saying="hey Tortoise")
        room.wait_for_quiet(1.5)
        assert only(game.events, "said")[-1]["text"].endswith("hey Tortoise.")
        room.say(spoken("hey tortoise"))
        game.wait("said", saying="lift fifteen")
    assert [it["count"] for it in only(game.events, "tortoise")] == [14]
    assert len(only(game.events, "hare")) == 1


def test_a_player_can_interrupt(room, speech, tmp_path):
    room.echo = np.array([0.5])
    with Running("--new", "--board", board_file(tmp_path, 30, [15]), env=room.env) as game:
        game.wait("task")
        say_count(room, game, speech.counters("en")["lynnor-en"][14])  # The echo is known now.
        game.wait("said", saying="three steps")
        room.say(spoken("stop listening"))
        assert game.wait("said")["text"].endswith("hey Tortoise.")  # Before the Hare's line.


def unplug(room, game):
    room.unplug()
    time.sleep(3)
    room.plug_in()


def restart_the_sound_server(room, game):
    room.stop()
    time.sleep(1)
    room.start()


def freeze_the_devices(room, game):
    os.kill(child(game, "device_process"), signal.SIGSTOP)


@pytest.mark.parametrize("mishap", [unplug, restart_the_sound_server, freeze_the_devices])
def test_the_race_goes_on_after_a_device_is_lost(room, speech, tmp_path, mishap):
    with Running("--new", "--board", board_file(tmp_path, 30, [15]), env=room.env) as game:
        game.wait("task")
        game.wait("said")
        room.wait_for_quiet()
        mishap(room, game)
        game.wait("said", saying="lift fifteen")
        os.kill(child(game, "worker"), signal.SIGKILL)
        assert say_count(room, game, speech.counters("en")["lynnor-en"][14])["count"] == 14
        began = game.wait("said", saying="three steps")["at"]
        room.wait_for_sound(began + CUE_SECONDS)


def test_sigterm_in_mid_sentence(room, speech, tmp_path):
    with Running("--new", "--board", board_file(tmp_path, 30, [15]), env=room.env) as game:
        game.wait("task")
        say_count(room, game, speech.counters("en")["lynnor-en"][14])
        game.wait("said", saying="three steps")
        helpers = psutil.Process(game.process.pid).children(recursive=True)
        game.process.terminate()
        assert game.process.wait(GIVE_UP_SECONDS) == 0
        assert psutil.wait_procs(helpers, GIVE_UP_SECONDS)[1] == []
    assert only(typed("--resume"), "position") == [{"event": "position", "tortoise": 3, "hare": 1}]


def test_a_microphone_of_zeros_is_reported_aloud(room):
    room.pactl("set-source-mute", "room.monitor", "1")
    with Running("--new", "--mute", env=room.env) as game:
        assert game.wait("said", saying="microphone")
