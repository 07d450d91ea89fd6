"""Renders phrases on a worker thread, needed ones first, and keeps them on disk."""

import hashlib
import io
import shutil
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import soundfile

from ..files import write_atomically
from . import VOICE_RATE, Sound
from .engine import Engine

LARGEST_CACHE = 40_000_000
LEAST_FREE_BYTES = 20_000_000
MOST_GUESSES = 40
REST_SECONDS = 60.0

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
            self._folder.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(self._folder).free < LEAST_FREE_BYTES:
                return  # The last of the room is the race's.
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


class _Job(NamedTuple):
    text: str
    speed: float
    rendering: Rendering
    erasures: int
    """How many there had been when it was asked for."""


class Voice:
    def __init__(
        self,
        engine: Engine,
        cache: PhraseCache,
        understudies: Iterable[Engine] = (),
        warn: Callable[[str], object] = lambda _: None,
    ) -> None:
        """An engine that keeps failing gives way to an understudy. `warn` gets a message's key."""
        self.speed = 1.0
        self._engine, self._understudies = engine, iter(understudies)
        self._cache = cache
        self._warn = warn
        self._needed: deque[_Job] = deque()
        self._likely: deque[_Job] = deque(maxlen=MOST_GUESSES)
        self._stock: deque[_Job] = deque()
        self._changed = threading.Condition()
        self._caching, self._erasures = threading.Lock(), 0
        self._closed = False
        self._resting_until: float | None = None
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def is_natural(self) -> bool:
        return self._engine.is_natural

    def _job(self, text: str) -> _Job:
        return _Job(text, self.speed, Rendering(), self._erasures)

    def _key(self, job: _Job) -> str:
        return f"{self._engine.voice} {job.speed} {job.text}"

    def render(self, text: str) -> Rendering:
        job = self._job(text)
        if (sound := self._cache.get(self._key(job))) is not None:
            job.rendering.set_result(sound)
        else:
            self._add(job, self._needed)
        return job.rendering

    def prepare(self, text: str) -> None:
        """Renders a likely phrase when there is nothing else to do."""
        self._add(self._job(text), self._likely)

    def stock(self, text: str) -> None:
        """Renders a phrase that will be needed some day, when even the likely ones are done."""
        self._add(self._job(text), self._stock)

    def forget(self) -> None:
        """Nothing that has been asked for so far is cached from now on: it may hold a name."""
        with self._caching:
            self._erasures += 1

    def close(self) -> None:
        """What is still awaited comes back as None."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._engine.close()

    def _add(self, job: _Job, jobs: deque[_Job]) -> None:
        with self._changed:
            if self._closed:
                job.rendering.set_result(None)
            else:
                jobs.append(job)
                self._changed.notify()

    def _next_job(self) -> _Job | None:
        with self._changed:
            while not self._closed:
                if jobs := self._needed or self._likely or self._stock:
                    return jobs.popleft()
                self._changed.wait()
            return self._needed.popleft() if self._needed else None

    def _work(self) -> None:
        while job := self._next_job():
            if not job.rendering.set_running_or_notify_cancel():
                continue
            sound = cached = self._cache.get(self._key(job))
            if cached is None and any(map(str.isalnum, job.text)):
                sound = self._speak(job)
            job.rendering.set_result(sound)
            with self._caching:
                if cached is None and sound is not None and job.erasures == self._erasures:
                    self._cache.put(self._key(job), sound)
        self._engine.close()

    def _speak(self, job: _Job) -> Sound | None:
        """When the last engine fails it is left alone for a while, so that no line waits for it."""
        if self._resting_until and time.monotonic() < self._resting_until:
            return None
        while (sound := self._engine.render(job.text, job.speed)) is None and not self._closed:
            if not self._give_way():
                if self._resting_until is None:
                    self._tell("voice_lost")
                self._resting_until = time.monotonic() + REST_SECONDS
                break
        return sound

    def _give_way(self) -> bool:
        with suppress(OSError):
            if understudy := next(self._understudies, None):
                self._engine.close()
                self._engine = understudy
                self._tell("voice_gave_way")
                return True
        return False

    def _tell(self, key: str) -> None:
        with suppress(OSError):  # A terminal that has gone must not end the thread.
            self._warn(key)
