"""The microphone and the speaker. When either goes away, both are opened again by name."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import soxr

from ..causes import Cause
from ..errors import UnusableError
from ..workers import WorkerProcess
from . import SAMPLE_RATE, Samples
from . import device_process as wire
from .channels import Mixer
from .files import pcm

RETRY_SECONDS = 1.0
OPENING_SECONDS = 10.0
CLOSING_SECONDS = 0.3
FROZEN_SECONDS = 5.0
RELAXED_BLOCKS = 8


@dataclass(frozen=True)
class Captured:
    samples: Samples


@dataclass(frozen=True)
class Playback:
    """A clip began or ended, at this many seconds of microphone sound."""

    playing: bool
    at: float


@dataclass(frozen=True)
class Connection:
    present: bool


Report = Captured | Playback | Connection


class _Command(NamedTuple):
    """It is for one process: the next, after a lost device, must not play an old clip."""

    process: WorkerProcess
    frame: wire.Frame


def _open(request: dict[str, str]) -> tuple[WorkerProcess, dict[str, Any]]:
    process, frame = WorkerProcess(wire.__file__), None
    with suppress(EOFError), process.within(OPENING_SECONDS):
        process.pipes.send(request)
        frame = process.pipes.receive()
    if frame and frame[0] == wire.READY:
        return process, frame[1]
    process.close()
    kind, cause = frame[1] if frame else (next(iter(request), "input"), None)
    if cause is None:
        cause = Cause("not_connected" if frame else "no_answer")
    name = f" {request[kind]!r}" if request.get(kind) else ""
    raise UnusableError(f"no_{kind}", name=name, cause=cause)


def names() -> tuple[list[str], list[str]]:
    """The microphones and the speakers."""
    process, reply = _open({})
    process.close()
    return reply["inputs"], reply["outputs"]


class Devices:
    """No method but the constructor waits for the device process, which may be frozen."""

    def __init__(self, microphone: str | None, speaker: str | None, *, wait: bool = False) -> None:
        """An empty name is the system's default, and None leaves that device closed."""
        wanted = {"input": microphone, "output": speaker}
        self._request = {kind: name for kind, name in wanted.items() if name is not None}
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []
        self._waiting_since: float | None = None
        self._outbox: queue.SimpleQueue[_Command | None] = queue.SimpleQueue()
        if wait:
            self._reopen()
        else:
            self._process, self._format = _open(self._request)
        self._pace = (self._process, False)

    def _reopen(self) -> None:
        while not self._closed.is_set():
            with suppress(UnusableError, OSError):
                self._process, self._format = _open(self._request)
                return
            self._closed.wait(RETRY_SECONDS)

    def start(self, report: Callable[[Report], object]) -> None:
        for work in (lambda: self._relay(report), self._write, self._watch):
            self._threads.append(threading.Thread(target=work, daemon=True))
            self._threads[-1].start()

    def _relay(self, report: Callable[[Report], object]) -> None:
        while not self._closed.is_set():
            self._read(report)
            self._process.close()
            if self._closed.is_set():
                return
            report(Connection(present=False))
            self._closed.wait(RETRY_SECONDS)
            self._reopen()
            if not self._closed.is_set():
                report(Connection(present=True))
        self._process.close()

    def _receive(self) -> wire.Frame | None:
        self._waiting_since = time.monotonic()
        frame: wire.Frame | None = next(iter(self._process.pipes), None)
        self._waiting_since = None
        return frame

    def _read(self, report: Callable[[Report], object]) -> None:
        rate, channels = self._format.get("input", (SAMPLE_RATE, 1))
        mixer = Mixer(rate)
        resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1, quality="LQ")
        while frame := self._receive():
            kind, payload = frame
            if kind == wire.MICROPHONE:
                block = np.frombuffer(payload, "<i2").astype(np.float32).reshape(-1, channels)
                report(Captured(resampler.resample_chunk(mixer.mono(block / np.float32(32768)))))
            elif kind != wire.ALIVE:
                report(Playback(kind == wire.STARTED, payload))

    def _watch(self) -> None:
        while not self._closed.wait(RETRY_SECONDS):
            since = self._waiting_since
            if since and time.monotonic() - since > FROZEN_SECONDS:
                self._process.kill()

    def _write(self) -> None:
        while command := self._outbox.get():
            with suppress(EOFError):  # The relay reports the lost device.
                command.process.pipes.send(command.frame)

    def play(self, samples: Samples, rate: int) -> None:
        device_rate, channels = self._format["output"]
        self._send(wire.PLAY, pcm(soxr.resample(samples, rate, device_rate).repeat(channels)))

    def relax(self, relaxed: bool) -> None:
        """Has the microphone's sound come in larger pieces: later, but for less CPU."""
        if (self._process, relaxed) != self._pace:
            self._pace = (self._process, relaxed)
            self._send(wire.PACE, RELAXED_BLOCKS if relaxed else 1)

    def cut(self) -> None:
        self._send(wire.CUT, None)

    def _send(self, kind: str, payload: object) -> None:
        self._outbox.put(_Command(self._process, (kind, payload)))

    def close(self) -> None:
        """A thread that is still in the resampler when Python ends would abort the program."""
        self._closed.set()
        self._outbox.put(None)
        self._process.kill()
        for thread in self._threads:
            thread.join(CLOSING_SECONDS)
