"""An extra's Python packages. They lie in the home folder, which no upgrade of Tortoise empties."""

import ctypes
import importlib
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from .errors import UnusableError
from .files import PACKAGES, draft_folder

USUAL_LINES = 20
LONGEST_CAUSE = 240

# In the words of pip or uv. Without a network pip also says that it found no wheel.
_NO_NETWORK = re.compile(r"connection broken|Could not fetch|Failed to (fetch|download)")
_NO_WHEEL = re.compile(r"No matching distribution|ResolutionImpossible|No solution found")


def are_installed(*modules: str) -> bool:
    importlib.invalidate_caches()
    return all(map(find_spec, modules))


def have_wheels() -> bool:
    """True where ONNX Runtime is built, which both extras need. docs/platforms.md has the table."""
    python = sys.version_info[:2]
    if sys.platform == "darwin" and python == (3, 14):
        return platform.machine() == "arm64" and int(platform.mac_ver()[0].split(".")[0]) >= 14
    return python <= (3, 14)


def _folder(home: Path) -> Path:
    """Wheels fit only one version of Python."""
    return home.absolute() / PACKAGES / sys.implementation.cache_tag


def use(home: Path) -> None:
    """Lets them be imported. Tortoise's own packages come first."""
    folders = map(str, sorted(_folder(home).glob("*")))
    sys.path += [folder for folder in folders if folder not in sys.path]
    importlib.invalidate_caches()


def remove(home: Path, extra: str) -> None:
    for folder in (home / PACKAGES).glob(f"*/{extra}"):
        shutil.rmtree(folder, ignore_errors=True)  # Windows keeps a library that is loaded.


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


def _failure(requirements: Sequence[str], lines: list[str], home: Path) -> UnusableError:
    """The cause begins at the first error. What follows it is mostly hints."""
    names, said = " ".join(requirements), " ".join(lines)
    if _NO_NETWORK.search(said):
        return UnusableError("packages_offline", names=names)
    first_error = re.search(r"(?i)\berror:|×", said)
    said = said[first_error.start() if first_error else -LONGEST_CAUSE :][:LONGEST_CAUSE]
    key = "packages_unbuilt" if any(map(_NO_WHEEL.search, lines)) else "no_packages"
    return UnusableError(key, names=names, said=said, path=home)


def _run(command: Sequence[str], progress: Callable[[float], object]) -> tuple[int, list[str]]:
    """Returns the installer's status and its lines. It tells no total, so each line is a step."""
    lines = []
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as installer:
        try:
            for line in installer.stdout or ():
                if line.strip() and "[notice]" not in line:
                    lines.append(line.strip())
                    progress(min(1, len(lines) / USUAL_LINES))
            return installer.wait(), lines
        finally:
            installer.kill()


def install(
    home: Path, extra: str, requirements: Sequence[str], progress: Callable[[float], object]
) -> None:
    """Only wheels are taken, of an older release if need be: a family has no compiler."""
    (home / PACKAGES).mkdir(parents=True, exist_ok=True)
    with draft_folder(home / PACKAGES) as scratch:
        draft = Path(scratch, "new")
        options = ["--only-binary=:all:", "--target", str(draft)]
        status, lines = _run([*_installer_or_a_new_pip(), *options, *requirements], progress)
        if status:
            raise _failure(requirements, lines, home)
        remove(home, extra)
        _folder(home).mkdir(exist_ok=True)
        draft.rename(_folder(home) / extra)
    use(home)
