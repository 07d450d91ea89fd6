"""Runs `worker.py`. If it fails, Vosk plays on alone, and the parent is told once."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

from ..errors import UnusableError
from ..hearing.consulting import DEADLINE_SECONDS
from ..hearing.rescoring import Clip, Opinion
from ..workers import WorkerProcess
from . import MEMORY_NEEDED

MOST_THREADS = 4
HUNG_SECONDS = 60
MOST_LATE_IN_A_ROW = 3

log = logging.getLogger(__name__)


def require_free_memory() -> None:
    memory = psutil.virtual_memory()
    # macOS compresses all but wired memory on demand, so its "available" is far too little.
    free = memory.total - getattr(memory, "wired", 0) if psutil.MACOS else memory.available
    if free < MEMORY_NEEDED:
        raise UnusableError("parakeet_no_memory", needed=MEMORY_NEEDED / 1e9, free=free / 1e9)


class Worker:
    """A rescorer. In a live game it gives no opinion while it loads, and must keep the deadline."""

    def __init__(self, folder: Path, warn: Callable[..., object], *, is_live: bool) -> None:
        self._warn, self._is_live = warn, is_live
        self._late = 0
        self.fault: UnusableError | None = None
        """Why it was given up."""
        self._is_over, self._has_started = threading.Event(), threading.Event()
        threads = min(psutil.cpu_count(logical=False) or 1, MOST_THREADS)
        self._process = WorkerProcess("-m", f"{__package__}.worker", folder, str(threads))
        threading.Thread(target=self._wait_until_loaded, daemon=True).start()

    @property
    def works(self) -> bool:
        """Waits for it to load."""
        return self._has_started.wait() and not self._is_over.is_set()

    @property
    def is_ready(self) -> bool:
        return self._has_started.is_set() and not self._is_over.is_set()

    def _wait_until_loaded(self) -> None:
        if cause := self._exchange(None):
            self._give_up("parakeet_broken", cause=cause)
        self._has_started.set()

    def rescore(self, clip: Clip) -> Opinion | None:
        if (self._is_live and not self._has_started.is_set()) or not self.works:
            return None
        began = time.monotonic()
        opinion: Opinion | None = self._exchange(clip)
        is_late = self._is_live and time.monotonic() - began > DEADLINE_SECONDS
        self._late = self._late + 1 if is_late else 0
        if self._late == MOST_LATE_IN_A_ROW:
            self._give_up("parakeet_slow")
        return opinion

    def _exchange(self, clip: Clip | None) -> Any:
        try:
            with self._process.within(HUNG_SECONDS, lambda: self._give_up("parakeet_slow")):
                if clip:
                    self._process.pipes.send(clip)
                return self._process.pipes.receive()
        except EOFError:
            self._give_up("parakeet_stopped")
            return None

    def _give_up(self, key: str, **values: object) -> None:
        if not self._is_over.is_set():
            self._is_over.set()
            self.fault = UnusableError(key, **values)
            self._process.kill()
            log.warning("the second recogniser is given up: %s %s", key, values)
            self._warn(key, **values)

    def close(self) -> None:
        self._is_over.set()
        self._process.close()
