"""Starts the second recogniser for a command that listens."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from .. import parakeet
from ..errors import UnusableError
from ..hearing.consulting import Consultant
from ..parakeet.install import is_installed
from ..parakeet.process import Worker, require_free_memory
from .context import Context


def consultant(context: Context, stack: ExitStack, *, is_live: bool) -> Consultant:
    """One with nobody to ask, if Parakeet is not installed or not wanted."""
    if context.options.alone or not is_installed(context.home):
        return Consultant(None)
    try:
        require_free_memory()
    except UnusableError as error:
        context.warn(error.key, **error.values)
        return Consultant(None)
    thread = stack.enter_context(ThreadPoolExecutor(1)) if is_live else None
    worker = Worker(parakeet.folder_in(context.home), context.warn, is_live=is_live)
    return Consultant(stack.enter_context(closing(worker)), thread)
