"""Child processes for what can hang or crash. Both of a worker's pipes carry pickles.

Workers must start quickly, so this needs nothing but the standard library.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any


class Pipes:
    """Both methods raise EOFError once the other process has gone."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        try:
            self._outgoing.write(pickle.dumps(message))
            self._outgoing.flush()
        except (OSError, ValueError) as error:
            raise EOFError from error

    def receive(self) -> Any:
        try:
            return pickle.load(self._incoming)
        except (OSError, ValueError, pickle.UnpicklingError) as error:
            raise EOFError from error

    def __iter__(self) -> Iterator[Any]:
        """Each message, until the other process has gone."""
        with suppress(EOFError):
            while True:
                yield self.receive()


def to_the_parent() -> Pipes:
    """For a worker. From here on, what a library prints goes nowhere."""
    pipes = Pipes(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)
    return pipes


class WorkerProcess(subprocess.Popen[bytes]):
    """It can import what this process can, and Ctrl-C does not reach it."""

    def __init__(self, *arguments: str | os.PathLike[str]) -> None:
        paths = [os.environ.get("PYTHONPATH"), *map(os.path.abspath, sys.path)]
        super().__init__(
            [sys.executable, "-P", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.stdout and self.stdin
        self.pipes = Pipes(self.stdout, self.stdin)

    @contextmanager
    def within(self, seconds: float, then: Callable[[], object] | None = None) -> Iterator[None]:
        """If the block takes longer, the worker is killed, or `then` is called in its place."""
        limit = threading.Timer(seconds, then or self.kill)
        limit.daemon = True
        limit.start()
        try:
            yield
        finally:
            limit.cancel()

    def close(self) -> None:
        self.kill()
        with suppress(OSError, ValueError), self:
            pass
