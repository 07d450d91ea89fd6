"""Where things are kept, and how a file is replaced without ever being half written."""

import errno
import os
import shutil
import stat
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

LOG = "tortoise.log"
PACKAGES = "packages"
SPEECH_CACHE = "cache/speech"
_OWN_NAMES = (
    *("settings.toml", "boards", "race.jsonl", "history", "lessons.json", "tonight.json"),
    *(LOG, f"{LOG}.1", "parents.json", "page.pem", "playing.lock"),
    *("cache", "models", "voices", PACKAGES, "parakeet-offered"),
)
_NOT_ON_THIS_DRIVE = (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL)
_FOLDERS_WITH_DRAFTS = (
    ".",
    "boards",
    "history",
    "models",
    "voices",
    "cache/models",
    SPEECH_CACHE,
    PACKAGES,
)
_LONGEST_DOWNLOAD_SECONDS = 3600


def home() -> Path:
    chosen = os.environ.get("TORTOISE_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("tortoise", False)


def own_paths(home: Path) -> list[Path]:
    """All that Tortoise may keep in the home folder."""
    return [home / name for name in _OWN_NAMES]


def make_private(path: Path) -> None:
    """Leaves it to its owner alone, unless it is a device or a folder for all, such as /tmp."""
    with suppress(OSError):  # It may be missing, or on a drive that knows no owners.
        mode = path.stat().st_mode
        is_ordinary = stat.S_ISREG(mode) or (stat.S_ISDIR(mode) and not mode & stat.S_ISVTX)
        if is_ordinary and mode & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(mode & stat.S_IRWXU)


def keep_private(home: Path) -> None:
    """Closes an older home to other users, and so all that this process makes from now on."""
    os.umask(stat.S_IRWXG | stat.S_IRWXO)
    for path in (home, *(it for it in own_paths(home) if not os.path.islink(it))):
        make_private(path)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There fsync stops at the drive's own cache.
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in _NOT_ON_THIS_DRIVE:
                raise


def sync_file(file: BinaryIO) -> None:
    file.flush()
    _sync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Makes a new or renamed file's name survive a power cut. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def write_atomically(path: Path, content: bytes) -> None:
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".part")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            sync_file(file)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    sync_folder(path.parent)


def draft_folder(parent: Path) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=".tmp", suffix=".part", dir=parent)


def clear_drafts(home: Path) -> None:
    """Removes what a kill left of `write_atomically` and `draft_folder`.

    A recent folder may be another terminal's download. Downloads that can resume have other names.
    """
    for folder in _FOLDERS_WITH_DRAFTS:
        with suppress(OSError):
            for file in (home / folder).glob("tmp????????.part"):
                file.unlink()
            for draft in (home / folder).glob(".tmp????????.part"):
                if time.time() - draft.stat().st_mtime > _LONGEST_DOWNLOAD_SECONDS:
                    shutil.rmtree(draft)
