"""Runs `worker.py`, so that an engine that hangs or crashes costs one phrase at most."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile
import soxr

from ..errors import UnusableError
from ..packages import require_windows_runtime
from ..workers import WorkerProcess
from . import VOICE_RATE, Sound

TIME_LIMIT_SECONDS = 10.0
PIPER_LOADING_SECONDS = 40.0
PAUSE_SECONDS = 0.12
ATTEMPTS = 2
TRIAL_PHRASE = "12"
SYSTEM_ENGINES = ("default", "espeak")

_WORKER = Path(__file__).with_name("worker.py")
_FAILURES = (EOFError, OSError, ValueError, RuntimeError)

log = logging.getLogger(__name__)


class Engine:
    def __init__(self, name: str, language: str) -> None:
        """`name` is a pyttsx3 driver, "default", or the path of a Piper voice."""
        self.name = name
        self.language = language
        self.voice = ""
        """The driver and its voice, such as "espeak urj/hu". Known once it has spoken."""
        self._is_ready = self._is_reusable = self._closed = False
        self._worker = self._spawn()

    @property
    def is_natural(self) -> bool:
        return self.name.endswith(".onnx")

    @property
    def is_espeak(self) -> bool:
        return self.voice.startswith("espeak ")

    def _spawn(self) -> WorkerProcess:
        return WorkerProcess(_WORKER, self.name, self.language)

    def works(self) -> bool:
        """Whether it really gives sound. One that does not is closed."""
        with suppress(*_FAILURES):
            if self._ask(TRIAL_PHRASE, 1) is not None:
                self._renew(failed=False)
                return True
        self.close()
        return False

    def render(self, text: str, speed: float) -> Sound | None:
        """None if the engine failed twice. Never a part of the phrase, and never silence."""
        # Brackets would switch an engine to markup or to phonemes.
        plain = re.sub(r"[\[\]<>{}\\\x00-\x1f]", " ", text).replace("&", "+")
        for _ in range(ATTEMPTS):
            sound = None
            with suppress(*_FAILURES):
                sound = self._ask(plain, speed)
            with suppress(OSError):
                self._renew(failed=sound is None)
            if sound is not None or self._closed:
                return sound
        log.warning("%s failed on %r", self.voice, text)
        return None

    def _ask(self, text: str, speed: float) -> Sound | None:
        worker = self._worker
        if not self._is_ready:
            with worker.within(PIPER_LOADING_SECONDS if self.is_natural else TIME_LIMIT_SECONDS):
                self.voice, self._is_reusable = worker.pipes.receive()
            self._is_ready = True
        with worker.within(TIME_LIMIT_SECONDS):
            worker.pipes.send((text, speed))
            content = worker.pipes.receive()
        return _finished(*soundfile.read(io.BytesIO(content), dtype="float32", always_2d=True))

    def _renew(self, *, failed: bool) -> None:
        """Starts the next worker ahead of need, unless this one can go on."""
        if failed or not self._is_reusable:
            self._worker.close()
            if not self._closed:
                self._worker, self._is_ready = self._spawn(), False

    def close(self) -> None:
        self._closed = True
        self._worker.close()


def _finished(channels: Sound, rate: int) -> Sound | None:
    """Mono, at full scale, with the same short pause after it whichever engine made it."""
    sound = channels.mean(1)
    loud = np.flatnonzero(np.abs(sound) > 0.004)
    if len(loud) < rate // 20:
        return None
    sound = soxr.resample(sound[max(0, loud[0] - rate // 100) : loud[-1]], rate, VOICE_RATE)
    pause = np.zeros(int(PAUSE_SECONDS * VOICE_RATE))
    return np.concatenate([sound * 0.95 / np.abs(sound).max(), pause]).astype(np.float32)


def working(language: str, natural_voice: Path | None = None) -> Iterator[Engine]:
    """The natural voice, the system's and eSpeak NG. Each is started and tried when asked for."""
    names = [str(natural_voice)] if natural_voice else []
    engines = (Engine(name, language) for name in (*names, *SYSTEM_ENGINES))
    return filter(Engine.works, engines)


def first_working(language: str, natural_voice: Path | None = None) -> Engine:
    return first_of(working(language, natural_voice), language)


def first_of(engines: Iterator[Engine], language: str) -> Engine:
    if (engine := next(engines, None)) is None:
        require_windows_runtime()
        raise UnusableError("no_voice", code=language)
    return engine
