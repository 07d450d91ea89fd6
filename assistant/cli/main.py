"""Runs a command, and turns unusable input into a short message and exit status 2."""

import importlib
import io
import os
import signal
import sys
from contextlib import suppress

from ..files import home
from ..language import system_language
from ..messages import UnusableError, cause_of
from ..storage import settings
from . import arguments
from .context import Context


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Vosk and NumPy do small sums, on which extra threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    options = arguments.parse(sys.argv[1:])
    context = Context(options, home(), options.lang or system_language())
    try:
        with suppress(UnusableError):  # A command that needs the settings reports their faults.
            context.code = options.lang or settings.read(context.home).language or context.code
        command = importlib.import_module(f"{__package__}.{options.command}")
        return int(command.run(context) or 0)
    except UnusableError as error:
        context.warn(error.key, **error.values)
    except KeyboardInterrupt:
        return 0 if options.command in ("play", "demo") else 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        context.warn("unwritable_file", path=error.filename or context.home, cause=cause_of(error))
    return 2
