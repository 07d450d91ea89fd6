"""A virtual room: a private PulseAudio server, with what the microphone hears under our control.

A thread copies the speaker's sound to the microphone through `echo`, and adds the player's voice.
"""

import os
import subprocess
import tempfile
import threading
import time
from collections import deque

import numpy as np

from .recordings import RATE

BLOCK = 160
SHORT_BUFFER_MS = 60
GIVE_UP_SECONDS = 40
LOUD = 0.01
PAUSE_BLOCKS = 11
RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


class Room:
    def __init__(self, buffer_ms=None):
        """`buffer_ms` is for the room and each program in it, in place of their own short buffers.

        A virtual machine can stall for 100 ms, and a buffer that runs dry moves the echo.
        """
        self._buffer = f"--latency-msec={buffer_ms or SHORT_BUFFER_MS}"
        self._for_programs = {"PULSE_LATENCY_MSEC": str(buffer_ms)} if buffer_ms else {}
        self._folder = tempfile.TemporaryDirectory()
        self._socket = f"{self._folder.name}/socket"
        self._private = {
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": "speaker",
            "PULSE_RUNTIME_PATH": self._folder.name,
            "PULSE_STATE_PATH": self._folder.name,
        }
        self._helpers = []
        self.speaker = []
        """When each block came from the speaker, and its samples."""
        self.microphone = []
        self.echo = None
        """The impulse response from the speaker to the microphone."""
        self.echo_delay = 0.0
        self._voice = deque()

    @property
    def env(self):
        return os.environ | self._private | self._for_programs

    def pactl(self, *arguments):
        done = subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, text=True)
        return done.stdout if done.returncode == 0 else None

    def _spawn(self, *command, **pipes):
        env = os.environ | self._private
        process = subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL, **pipes)
        self._helpers.append(process)
        return process

    def start(self):
        socket = f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        self._spawn("pulseaudio", *options, "-L", self._sink("speaker"), "-L", socket)
        deadline = time.monotonic() + 15
        while self.pactl("info") is None:
            assert time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.1)
        self.plug_in()

    @staticmethod
    def _sink(name):
        return f"module-null-sink sink_name={name} rate=48000 norewinds=1"

    def plug_in(self):
        self._microphone = self.pactl("load-module", *self._sink("room").split()).strip()
        self.pactl("set-default-source", "room.monitor")
        out, into = {"stdout": subprocess.PIPE}, {"stdin": subprocess.PIPE}
        self._from = self._spawn("parec", "-d", "speaker.monitor", *RAW, "--latency-msec=10", **out)
        self._to = self._spawn("pacat", "-d", "room", *RAW, self._buffer, **into)
        self._ear = self._spawn("parec", "-d", "room.monitor", *RAW, "--latency-msec=10", **out)
        self._witness = threading.Thread(target=self._overhear, daemon=True)
        self._witness.start()
        self._air = threading.Thread(target=self._carry, daemon=True)
        self._air.start()

    def for_chromium(self):
        """Its launch options. It takes no sink's monitor for a microphone, so it gets a copy."""
        self.pactl("load-module", "module-remap-source", "master=room.monitor", "source_name=phone")
        self.pactl("set-default-source", "phone")
        return {
            "env": self.env | {"PULSE_SOURCE": "phone"},
            "ignore_default_args": ["--mute-audio"],
        }

    def unplug(self):
        self._from.kill()
        self._to.kill()
        self._ear.kill()
        self._air.join()
        self.pactl("unload-module", self._microphone)

    def stop(self):
        for process in reversed(self._helpers):
            process.kill()
        self._air.join()
        self._witness.join()
        while self._helpers:
            self._helpers.pop().communicate()

    def _overhear(self):
        while len(raw := self._ear.stdout.read(BLOCK * 4)) == BLOCK * 4:
            self.microphone.append((time.monotonic(), np.frombuffer(raw, np.float32)))

    def arrival(self, samples):
        """When the first of these samples, said a moment ago, reached the microphone."""
        times, blocks = zip(*self.microphone[-600:], strict=True)
        heard, size = np.concatenate(blocks), 1 << 18
        match = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(samples, size).conj())
        return times[match[: len(heard)].argmax() // BLOCK]

    def _carry(self):
        coming, rng = np.zeros(3 * RATE, np.float32), np.random.default_rng(0)
        while len(raw := self._from.stdout.read(BLOCK * 4)) == BLOCK * 4:
            played = np.frombuffer(raw, np.float32)
            self.speaker.append((time.monotonic(), played))
            if self.echo is not None and played.any():
                echo, start = np.convolve(played, self.echo), int(self.echo_delay * RATE)
                coming[start : start + len(echo)] += echo
            heard = coming[:BLOCK] + rng.normal(0, 0.0003, BLOCK)
            coming = np.concatenate([coming[BLOCK:], np.zeros(BLOCK, np.float32)])
            if self._voice:
                heard += self._voice.popleft()
            try:
                os.write(self._to.stdin.fileno(), heard.astype(np.float32).tobytes())
            except OSError:
                return

    def say(self, samples):
        """Returns when the last sample has been handed to the room."""
        self._voice.extend(np.pad(samples, (-len(samples) % BLOCK, 0)).reshape(-1, BLOCK))
        while self._voice and self._air.is_alive():
            time.sleep(0.01)

    def loud_times(self, since):
        return [
            at for at, block in self.speaker[-6000:] if at > since and np.abs(block).max() > LOUD
        ]

    def phrases(self, since):
        """The speaker's sound, cut at its pauses. It lags behind the events by no fixed time."""
        blocks = np.array([block for at, block in self.speaker if at > since])
        loud = np.flatnonzero(np.abs(blocks).max(1) > LOUD)
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > PAUSE_BLOCKS) + 1)
        return [blocks[run[0] : run[-1] + 1].ravel() for run in runs]

    def wait_for_quiet(self, seconds=0.6):
        time.sleep(seconds)
        while self.loud_times(time.monotonic() - seconds - self.echo_delay):
            time.sleep(0.05)

    def wait_for_sound(self, since):
        """A line is printed before it is rendered, which on a busy machine takes seconds."""
        while not self.loud_times(since):
            assert time.monotonic() < since + GIVE_UP_SECONDS, "the speaker stayed silent"
            time.sleep(0.05)

    def wait_out_a_line(self):
        self.wait_for_sound(time.monotonic())
        self.wait_for_quiet(1)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._folder.cleanup()
