"""Renders phrases on a worker thread, needed ones first, and keeps them on disk."""

import hashlib
import io
import itertools
import queue
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import soundfile

from ..files import write_atomically
from . import VOICE_RATE, Sound
from .engine import Engine

LARGEST_CACHE = 40_000_000
MOST_GUESSES = 40

Rendering = Future[Sound | None]


class PhraseCache:
    def __init__(self, folder: Path, limit: int = LARGEST_CACHE) -> None:
        self._folder = folder
        self._limit = limit
        self._size: int | None = None

    def _path(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.flac"

    def get(self, key: str) -> Sound | None:
        try:
            sound: Sound = soundfile.read(
                io.BytesIO(self._path(key).read_bytes()), dtype="float32"
            )[0]
        except (OSError, RuntimeError):
            return None
        with suppress(OSError):
            self._path(key).touch()
        return sound

    def put(self, key: str, sound: Sound) -> None:
        content = io.BytesIO()
        soundfile.write(content, sound, VOICE_RATE, format="FLAC")
        with suppress(OSError):  # A full disk only makes speech slower.
            write_atomically(self._path(key), content.getvalue())
            if self._size is None or self._size + len(content.getvalue()) > self._limit:
                self._evict()
            else:
                self._size += len(content.getvalue())

    def _evict(self) -> None:
        """Keeps the phrases used last, up to four fifths of the limit."""
        self._size = 0
        files = [(path.stat(), path) for path in self._folder.iterdir()]
        for stat, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            if self._size + stat.st_size > 0.8 * self._limit:
                path.unlink()
            else:
                self._size += stat.st_size


class Voice:
    def __init__(self, engine: Engine, cache: PhraseCache) -> None:
        self.speed = 1.0
        self._engine = engine
        self._cache = cache
        self._order = itertools.count()
        self._jobs: queue.PriorityQueue[tuple[bool, int, str, float, Rendering]] = (
            queue.PriorityQueue()
        )
        threading.Thread(target=self._work, daemon=True).start()

    def _key(self, text: str, speed: float) -> str:
        return f"{self._engine.name} {self._engine.language} {speed} {text}"

    def render(self, text: str) -> Rendering:
        rendering = Rendering()
        if (sound := self._cache.get(self._key(text, self.speed))) is not None:
            rendering.set_result(sound)
        else:
            self._jobs.put((False, next(self._order), text, self.speed, rendering))
        return rendering

    def prepare(self, text: str) -> None:
        """Renders a likely phrase when there is nothing else to do."""
        if self._jobs.qsize() < MOST_GUESSES:
            self._jobs.put((True, next(self._order), text, self.speed, Rendering()))

    def close(self) -> None:
        self._engine.close()

    def _work(self) -> None:
        while True:
            *_, text, speed, rendering = self._jobs.get()
            if not rendering.set_running_or_notify_cancel():
                continue
            sound = cached = self._cache.get(self._key(text, speed))
            if cached is None:
                sound = self._engine.render(text, speed)
            rendering.set_result(sound)
            if cached is None and sound is not None:
                self._cache.put(self._key(text, speed), sound)
