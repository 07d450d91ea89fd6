"""Runs a command, and turns unusable input into a short message and exit status 2."""

import importlib
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .. import packages
from ..errors import UnusableError, cause_of
from ..files import home, keep_private
from ..language import code_for, message, system_language
from ..storage import edited, settings
from . import arguments
from .context import Context

UNUSABLE = 2
INTERRUPTED = 128 + signal.SIGINT


def _ready_the_streams() -> None:
    """A closed stream reads and writes nothing. A pipe is UTF-8, whatever the code page."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream, piped in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else piped, errors="replace")


def _language(words: list[str]) -> str:
    """Found before anything else is checked, so that every complaint can be made in it."""
    for name in (
        arguments.language_in(words),
        edited.salvage(settings.path_in(home()), "language"),
    ):
        with suppress(ValueError):
            return code_for(str(name))
    return system_language()


@contextmanager
def _interruptible() -> Iterator[None]:
    """While a command runs, Ctrl-C lets it clean up. A second one ends it at once."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, before)
        sys.unraisablehook = lambda _: None  # What was half built complains as it is dropped.
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _run(words: list[str], code: str) -> int:
    options = arguments.parse(words, code)
    context = Context(options, home(), code)
    command = importlib.import_module(f"{__package__}.{options.command}")
    try:
        with _interruptible():
            if options.command == "play":
                from .offer import offer

                offer(context)
            return int(command.run(context) or 0)
    except KeyboardInterrupt:
        return 0 if options.command in ("play", "demo") else INTERRUPTED
    except UnusableError as error:
        context.warn(error.key, **error.values)
        return UNUSABLE


def _give_up_a_failed_stdout() -> None:
    """Or Python would try it again on the way out, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> int:
    _ready_the_streams()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    keep_private(home())
    with suppress(OSError):
        packages.use(home())
    words = sys.argv[1:]
    code = _language(words)
    try:
        try:
            return _run(words, code)
        finally:
            sys.stdout.flush()
    except OSError as error:
        _give_up_a_failed_stdout()
        if isinstance(error, BrokenPipeError):
            return 0
        key = "unwritable_file" if error.filename else "unwritable"
        print(message(code, key, path=error.filename, cause=cause_of(error)), file=sys.stderr)
        return UNUSABLE
