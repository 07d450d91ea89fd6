"""Installs an extra's Python packages into the environment that is running."""

import importlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec

from .messages import UnusableError

USUAL_LINES = 20


def are_installed(*modules: str) -> bool:
    importlib.invalidate_caches()
    return all(map(find_spec, modules))


def _installer() -> list[str]:
    """Environments that uv made have no pip."""
    if not find_spec("pip") and (uv := shutil.which("uv")):
        return [uv, "pip", "install", "--python", sys.executable]
    return [sys.executable, "-P", "-m", "pip", "install", "--no-input"]


def install(requirements: Sequence[str], progress: Callable[[float], object]) -> None:
    lines = [""]
    with subprocess.Popen(
        [*_installer(), "--only-binary=:all:", *requirements],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as installer:
        # It tells no total, so each line that it prints is a step.
        for line in installer.stdout or ():
            lines += [line.strip()] if line.strip() and "[notice]" not in line else []
            progress(min(1, len(lines) / USUAL_LINES))
    if installer.returncode:
        raise UnusableError("no_packages", names=" ".join(requirements), said=lines[-1][:200])
    importlib.invalidate_caches()
