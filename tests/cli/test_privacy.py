"""Nothing that a game runs tries to reach another computer."""

import os
import subprocess

import numpy as np
import pytest
import soundfile

from assistant.storage import settings
from tests.support.program import NO_NETWORK, Running, board_file
from tests.support.recordings import RATE, silence
from tests.support.voices import spoken


def test_a_game_with_every_extra_tries_no_connection(home, english_voice, parakeet, tmp_path):
    if subprocess.run([*NO_NETWORK, "true"]).returncode and not os.environ.get("CI"):
        pytest.skip("this system does not let a user make a network namespace")
    settings.save(home, {"voice": "natural"})
    (home / "voices").symlink_to(english_voice / "voices")
    calls, user = tmp_path / "calls", tmp_path / "user"
    user.mkdir()
    # A family's environment: ours already has the telemetry turned off.
    env = {name: os.environ[name] for name in ("PATH", "LC_ALL", "TORTOISE_HOME")}
    traced = [*NO_NETWORK, "strace", "-f", "-s", "300", "--seccomp-bpf", "-o", calls]
    traced += ["-e", "trace=connect,sendto,sendmsg,sendmmsg,execve"]
    options = ["--new", "--audio", tmp_path / "table.wav", "--save-audio", tmp_path / "said.wav"]
    options += ["--board", board_file(tmp_path, finish=5)]
    turn = [silence(9), spoken("I have ten cards")]
    soundfile.write(tmp_path / "table.wav", np.concatenate([*turn * 3, silence(2)]), RATE)
    with Running(*options, env=env | {"HOME": str(user)}, before=traced) as game:
        game.wait("finish", seconds=120)
        assert game.process.wait() == 0
    assert "ljspeech" in calls.read_text() and "parakeet.worker" in calls.read_text()
    assert [call for call in calls.read_text().splitlines() if "AF_INET" in call] == []
    assert list(user.rglob("Microsoft")) == []
