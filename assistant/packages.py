"""Installs an extra's Python packages into the environment that is running."""

import ctypes
import importlib
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec

from .errors import UnusableError

USUAL_LINES = 20
LONGEST_CAUSE = 240

# In the words of pip or uv. Without a network pip also says that it found no wheel.
_NO_NETWORK = re.compile(r"connection broken|Could not fetch|Failed to (fetch|download)")
_NO_WHEEL = re.compile(r"No matching distribution|ResolutionImpossible|No solution found")


def are_installed(*modules: str) -> bool:
    importlib.invalidate_caches()
    return all(map(find_spec, modules))


def require_windows_runtime() -> None:
    """ONNX Runtime and eSpeak NG need Microsoft's C++ library, which their wheels leave out."""
    if sys.platform == "win32":
        try:
            ctypes.WinDLL("msvcp140.dll")
        except OSError as error:
            raise UnusableError("no_windows_runtime") from error


def _installer() -> list[str] | None:
    """Environments that uv made have no pip, and pipx lets uv make them where it can."""
    if are_installed("pip"):
        return [sys.executable, "-P", "-m", "pip", "install", "--no-input"]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--python", sys.executable]
    return None


def _installer_or_a_new_pip() -> list[str]:
    if not _installer():
        subprocess.run([sys.executable, "-P", "-m", "ensurepip"], capture_output=True, check=False)
    if installer := _installer():
        return installer
    raise UnusableError("no_installer")


def _failure(requirements: Sequence[str], lines: list[str]) -> UnusableError:
    """The cause begins at the first error. What follows it is mostly hints."""
    names, said = " ".join(requirements), " ".join(lines)
    if _NO_NETWORK.search(said):
        return UnusableError("packages_offline", names=names)
    first_error = re.search(r"(?i)\berror:|×", said)
    said = said[first_error.start() if first_error else -LONGEST_CAUSE :][:LONGEST_CAUSE]
    key = "packages_unbuilt" if any(map(_NO_WHEEL.search, lines)) else "no_packages"
    return UnusableError(key, names=names, said=said, path=sys.prefix)


def install(requirements: Sequence[str], progress: Callable[[float], object]) -> None:
    """Only wheels are taken, of an older release if need be: a family has no compiler."""
    lines = []
    with subprocess.Popen(
        [*_installer_or_a_new_pip(), "--only-binary=:all:", *requirements],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as installer:
        # It tells no total, so each line that it prints is a step.
        for line in installer.stdout or ():
            if line.strip() and "[notice]" not in line:
                lines.append(line.strip())
                progress(min(1, len(lines) / USUAL_LINES))
    if installer.returncode:
        raise _failure(requirements, lines)
    importlib.invalidate_caches()
