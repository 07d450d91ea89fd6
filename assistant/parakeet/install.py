"""Gets Parakeet: its packages, the makers' own files, and our conversion of them."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from .. import packages
from ..errors import UnusableError, cause_of
from ..files import sync_folder
from ..storage import models
from ..storage.downloads import Download, fetch, on_the_hub
from . import FILES, NAME, TOKENS, folder_in
from .process import Worker, require_free_memory

PACKAGES = ("onnx>=1.16", "onnxruntime>=1.19", "safetensors>=0.4")
MODULES = ("onnx", "onnxruntime", "safetensors")
REPOSITORY, REVISION = "nvidia/parakeet-tdt-0.6b-v3", "541d1f99c6b0c3cd0b11a95167540bb8edefd82b"
WEIGHTS = "model.safetensors"
SOURCES = {
    TOKENS: (1_159_960, "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91"),
    WEIGHTS: (2_508_311_120, "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11"),
}

GIGABYTE = 1e9
DOWNLOAD_BYTES = sum(size for size, _ in SOURCES.values())
KEPT_BYTES = 700_000_000
PACKAGE_BYTES = 200_000_000
LEAST_MEMORY = 3_000_000_000
"""In all: the system and a browser need theirs too."""
SIZES = {
    "download": DOWNLOAD_BYTES / GIGABYTE,
    "kept": KEPT_BYTES / GIGABYTE,
    "disk": (DOWNLOAD_BYTES + KEPT_BYTES + PACKAGE_BYTES) / GIGABYTE,
}
"""For the messages that say them."""

# How far the progress has come when each step is over.
PACKAGES_DONE, DOWNLOAD_DONE, CONVERSION_DONE = 0.05, 0.88, 0.98


def is_installed(home: Path) -> bool:
    return folder_in(home).is_dir()


def _has_files(home: Path) -> bool:
    return all((folder_in(home) / name).is_file() for name in FILES)


def is_whole(home: Path) -> bool:
    return _has_files(home) and packages.are_installed(*MODULES)


def is_on_the_disk(home: Path) -> bool:
    """True also for a download that was left off."""
    return is_installed(home) or any(_part(home, name).exists() for name in SOURCES)


def remove(home: Path) -> None:
    if is_installed(home):
        models.remove(folder_in(home))
    for name in SOURCES:
        _part(home, name).unlink(missing_ok=True)
    packages.remove(home, NAME)


def fault_of(folder: Path) -> UnusableError | None:
    """Loads it, to find out."""
    faults: list[UnusableError] = []

    def note(key: str, **values: object) -> None:
        faults.append(UnusableError(key, **values))

    with closing(Worker(folder, note, is_live=False)) as worker:
        return None if worker.works else faults[0]


def _part(home: Path, name: str) -> Path:
    return folder_in(home).with_name(f".{NAME}.{name}.part")


def require_room(home: Path) -> None:
    if (memory := psutil.virtual_memory().total) < LEAST_MEMORY:
        raise UnusableError(
            "parakeet_small_computer", needed=LEAST_MEMORY / GIGABYTE, memory=memory / GIGABYTE
        )
    part = _part(home, WEIGHTS)
    needed = SIZES["disk"] - (part.stat().st_size if part.exists() else 0) / GIGABYTE
    place = next(folder for folder in part.absolute().parents if folder.exists())
    if (free := shutil.disk_usage(place).free / GIGABYTE) < needed:
        raise UnusableError("parakeet_no_disk", needed=needed, free=free, path=place)


def _fetch_and_convert(home: Path, progress: Callable[[float], object]) -> None:
    """It takes its place only when it has loaded."""
    from safetensors import SafetensorError

    from .convert import convert

    def between(start: float, end: float, whole: float = 1) -> Callable[[float], object]:
        return lambda done: progress(start + (end - start) * done / whole)

    for name, (size, sha256) in SOURCES.items():
        download = Download(on_the_hub(REPOSITORY, name, revision=REVISION), size, sha256)
        fetch(download, _part(home, name), between(PACKAGES_DONE, DOWNLOAD_DONE, DOWNLOAD_BYTES))
    folder = folder_in(home)
    draft = folder.with_name(f".{NAME}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir()
        shutil.copyfile(_part(home, TOKENS), draft / TOKENS)
        try:
            convert(_part(home, WEIGHTS), draft, between(DOWNLOAD_DONE, CONVERSION_DONE))
        except (OSError, SafetensorError) as error:
            raise UnusableError("parakeet_broken", cause=cause_of(error)) from error
        if fault := fault_of(draft):
            raise fault
        if folder.exists():
            models.remove(folder)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    sync_folder(folder.parent)
    for name in SOURCES:
        _part(home, name).unlink()


def install(home: Path, progress: Callable[[float], object]) -> None:
    """Gets what is missing or broken. `progress` goes from 0 to 1."""
    folder = folder_in(home)
    has_files = _has_files(home)
    progress(0)
    packages.require_windows_runtime()
    if not has_files:
        require_room(home)
    require_free_memory()
    if not packages.are_installed(*MODULES):
        packages.install(home, NAME, PACKAGES, lambda done: progress(PACKAGES_DONE * done))
    if not has_files or fault_of(folder):
        require_room(home)
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(folder.with_name(f".{NAME}.lock"), blocking=False):
                _fetch_and_convert(home, progress)
        except Timeout as error:
            raise UnusableError("parakeet_under_way") from error
    progress(1)
