"""sounddevice in a process of its own.

PortAudio's list of devices is frozen for the life of a process, and a sound server that goes
away can hang or abort it. So this process just ends when a device fails, and a new one is
started. It is first sent the names of the devices to open. Every other message is a kind and a
payload. It is run as a script, which spares it the import of NumPy.
"""

import ctypes
import itertools
import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from assistant.workers import Pipes, to_the_parent

Frame = tuple[str, Any]
READY, ERROR, ALIVE, MICROPHONE = "ready", "error", "alive", "microphone"
PLAY, CUT, PACE, STARTED, ENDED = "play", "cut", "pace", "started", "ended"

BLOCK_SECONDS = 0.03
LATENCY_SECONDS = 0.06
STALLED_SECONDS = 2.0
PR_SET_PDEATHSIG = 1


class NotConnectedError(LookupError):
    pass


class Streams:
    """Stamps are seconds of microphone sound, so that playback can be lined up with its echo."""

    def __init__(self, sounddevice: Any) -> None:
        self.frames: queue.Queue[Frame] = queue.Queue(500)
        self.commands: queue.SimpleQueue[Frame] = queue.SimpleQueue()
        self.last_call: dict[str, float] = {}
        self.open: dict[str, Any] = {}
        self._sounddevice = sounddevice
        self.batch_size = 1
        self._batch: list[bytes] = []
        self._clip: memoryview | None = None
        self._heard = self._played = 0.0

    def start(self, kind: str, name: str) -> tuple[int, int]:
        """Opens a device at its own rate, with the fewest channels that it accepts."""
        sounddevice, listening = self._sounddevice, kind == "input"
        matches = [
            device
            for device in _devices(sounddevice)
            if name.lower() in _stable(device["name"]).lower() and device[f"max_{kind}_channels"]
        ]
        exact = [device for device in matches if _stable(device["name"]) == name]
        if not matches:
            raise NotConnectedError
        device = (exact or matches)[0] if name else sounddevice.query_devices(kind=kind)
        rate, most = int(device["default_samplerate"]), device[f"max_{kind}_channels"]
        for channels in sorted({1, min(2, most), most}):
            try:
                stream = (sounddevice.RawInputStream if listening else sounddevice.RawOutputStream)(
                    rate,
                    round(rate * BLOCK_SECONDS),
                    device["index"],
                    channels,
                    "int16",
                    LATENCY_SECONDS,
                    callback=self._listen if listening else self._play,
                )
                break
            except sounddevice.PortAudioError:
                if channels == most:
                    raise
        self.open[kind], self.last_call[kind] = (stream, rate), time.monotonic()
        stream.start()
        return rate, channels

    def _post(self, kind: str, payload: object) -> None:
        if kind != MICROPHONE or self.frames.qsize() < self.frames.maxsize - 10:
            self.frames.put_nowait((kind, payload))

    def _listen(self, block: Any, frames: int, *_: object) -> None:
        self.last_call["input"] = time.monotonic()
        self._heard += frames / self.open["input"][1]
        self._batch.append(bytes(block))
        if len(self._batch) >= self.batch_size:
            self._post(MICROPHONE, b"".join(self._batch))
            self._batch = []

    def _play(self, block: Any, frames: int, *_: object) -> None:
        self.last_call["output"] = time.monotonic()
        while not self.commands.empty():
            kind, payload = self.commands.get()
            self._end_clip()
            if kind == PLAY:
                if abs(self._played - self._heard) > 0.25:  # The two devices' clocks drift apart.
                    self._played = self._heard
                self._clip = memoryview(payload)
                self._post(STARTED, self._played)
        part = bytes(self._clip[: len(block)]) if self._clip else b""
        block[:] = part.ljust(len(block), b"\0")
        self._played += frames / self.open["output"][1]
        if self._clip is not None:
            self._clip = self._clip[len(block) :]
            if not self._clip:
                self._end_clip()

    def _end_clip(self) -> None:
        if self._clip is not None:
            self._clip = None
            self._post(ENDED, self._played)


def _devices(sounddevice: Any) -> list[Any]:
    """Without those that sounddevice cannot describe, because their names are not UTF-8."""
    found = []
    with suppress(sounddevice.PortAudioError):
        for index in itertools.count():
            with suppress(UnicodeDecodeError):
                found.append(sounddevice.query_devices(index))
    return found


def _stable(name: str) -> str:
    """Without ALSA's card number, which changes when a device is plugged in again."""
    return name.split(" (hw:")[0]


def _obey(parent: Pipes, streams: Streams) -> None:
    for kind, payload in parent:
        if kind == PACE:
            streams.batch_size = payload
        else:
            streams.commands.put((kind, payload))
    os._exit(0)


def _end_when_devices_change() -> None:
    """A sound server moves a stream to another device unasked, and may never move it back."""
    if sys.platform != "linux" or not shutil.which("pactl"):
        return
    watcher = subprocess.Popen(
        ["pactl", "subscribe"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        env=os.environ | {"LC_ALL": "C"},
        preexec_fn=lambda: ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL),
    )

    def watch() -> None:
        if any(
            re.search(rb"'(new|remove)' on (source|sink) ", line) for line in watcher.stdout or ()
        ):
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def main(parent: Pipes) -> None:
    request: dict[str, str] = parent.receive()
    kind = "portaudio"
    _end_when_devices_change()
    try:
        import sounddevice

        streams, reply = Streams(sounddevice), dict[str, object]()
        for kind, name in request.items():
            reply[kind] = streams.start(kind, _stable(name))
    except Exception as error:  # Whatever it is, the parent words it for people.
        cause = None if isinstance(error, NotConnectedError) else str(error)
        parent.send((ERROR, (kind, cause)))
        return
    for kind in ("input", "output"):
        devices = _devices(sounddevice)
        reply[f"{kind}s"] = [_stable(it["name"]) for it in devices if it[f"max_{kind}_channels"]]
    parent.send((READY, reply))
    threading.Thread(target=_obey, args=(parent, streams), daemon=True).start()
    while request and time.monotonic() - min(streams.last_call.values()) < STALLED_SECONDS:
        try:
            parent.send(streams.frames.get(timeout=0.5))
        except queue.Empty:
            parent.send((ALIVE, None))


if __name__ == "__main__":
    try:
        main(to_the_parent())
    finally:
        os._exit(0)  # PortAudio's own clean-up hangs on a device that has gone.
