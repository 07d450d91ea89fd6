"""Runs `worker.py`, so that an engine that hangs or crashes costs one phrase at most."""

import json
import logging
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile
import soxr

from ..messages import UnusableError
from . import VOICE_RATE, Sound

TIME_LIMIT_SECONDS = 10.0
PAUSE_SECONDS = 0.12

log = logging.getLogger(__name__)


class Engine:
    def __init__(self, name: str, language: str) -> None:
        """`name` is a pyttsx3 driver, "default", or the path of a Piper voice."""
        self.name = name
        self.language = language
        self._worker = self._spawn()
        self._is_ready = False
        self._closed = False

    def _spawn(self) -> subprocess.Popen[str]:
        worker = str(Path(__file__).with_name("worker.py"))
        return subprocess.Popen(
            [sys.executable, "-P", worker, self.name, self.language],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def _reply(self) -> str:
        assert self._worker.stdout
        limit = threading.Timer(TIME_LIMIT_SECONDS, self._worker.kill)
        limit.daemon = True
        limit.start()
        try:
            return str(self._worker.stdout.readline()).strip()
        finally:
            limit.cancel()

    def works(self) -> bool:
        self._is_ready = self._is_ready or self._reply() == "ready"
        return self._is_ready

    def render(self, text: str, speed: float) -> Sound | None:
        """None if the engine failed twice. Never a part of the phrase, and never silence."""
        # Brackets would switch an engine to markup or to phonemes.
        plain = re.sub(r"[\[\]<>{}\\\x00-\x1f]", " ", text).replace("&", "+")
        for _ in range(2):
            if not self._closed and (sound := self._attempt(plain, speed)) is not None:
                return sound
        log.warning("the speech engine failed on %r", text)
        return None

    def _attempt(self, text: str, speed: float) -> Sound | None:
        assert self._worker.stdin
        sound = None
        with suppress(OSError, ValueError, RuntimeError), tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder) / "phrase.wav")
            if self.works():
                print(json.dumps([text, speed, path]), file=self._worker.stdin, flush=True)
                if self._reply() == "done":
                    sound = _finished(*soundfile.read(path, dtype="float32", always_2d=True))
        if sound is None or not self.name.endswith(".onnx"):
            self._stop()
            if not self._closed:
                self._worker, self._is_ready = self._spawn(), False
        return sound

    def _stop(self) -> None:
        self._worker.kill()
        with suppress(OSError), self._worker:
            pass

    def close(self) -> None:
        self._closed = True
        self._worker.kill()


def _finished(channels: Sound, rate: int) -> Sound | None:
    """Mono, at full scale, with the same short pause after it whichever engine made it."""
    sound = channels.mean(1)
    loud = np.flatnonzero(np.abs(sound) > 0.004)
    if len(loud) < rate // 20:
        return None
    sound = soxr.resample(sound[max(0, loud[0] - rate // 100) : loud[-1]], rate, VOICE_RATE)
    pause = np.zeros(int(PAUSE_SECONDS * VOICE_RATE))
    return np.concatenate([sound * 0.95 / np.abs(sound).max(), pause]).astype(np.float32)


def first_working(language: str, natural_voice: Path | None = None) -> Engine:
    """The natural voice, else the system's, else eSpeak NG."""
    names = [str(natural_voice)] if natural_voice else []
    for name in (*names, "default", "espeak"):
        engine = Engine(name, language)
        if engine.works():
            return engine
        engine.close()
    raise UnusableError("no_voice", code=language)
