"""Vosk models besides the built-in one: fetched, unpacked and removed, never half installed."""

import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..causes import Cause
from ..errors import UnusableError, cause_of
from ..files import draft_folder
from .downloads import Download, fetch, sha256

LARGEST_UNPACKED = 8_000_000_000
MOST_FILES = 2000


class Listed(NamedTuple):
    language: str
    download: Download


CATALOGUE = {
    "vosk-model-small-en-us-0.15": Listed(
        "en",
        Download(
            "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
            size=41_205_931,
            sha256="30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
        ),
    )
}
SECOND_RECOGNISER = "parakeet"
"""It lies beside them, and is no Vosk model."""


def installed(home: Path) -> dict[str, Path]:
    folders = sorted((home / "models").glob("[!.]*"))
    return {it.name: it for it in folders if it.is_dir() and it.name != SECOND_RECOGNISER}


def _model_root(folder: Path) -> Path:
    """Upstream's archives hold one folder with the model inside."""
    inner = [*folder.glob("*/am/final.mdl"), *folder.glob("*/final.mdl")]
    if (folder / "am").is_dir() or len(inner) != 1:
        return folder
    return folder / inner[0].relative_to(folder).parts[0]


def _unpack(archive: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with (
            zipfile.ZipFile(archive) as zipped,
            draft_folder(target.parent) as scratch,
        ):
            members, draft = zipped.infolist(), Path(scratch).resolve() / "model"
            if len(members) > MOST_FILES or sum(m.file_size for m in members) > LARGEST_UNPACKED:
                raise ValueError(Cause("huge_model", most=MOST_FILES))
            for member in members:
                inside = (draft / member.filename).resolve().is_relative_to(draft)
                if not inside or stat.S_ISLNK(member.external_attr >> 16):
                    raise ValueError(Cause("outside_model", name=member.filename[:200]))
            zipped.extractall(draft)
            if not any(draft.rglob("final.mdl")):
                raise ValueError(Cause("not_a_model"))
            _model_root(draft).rename(target)
    except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError) as error:
        raise UnusableError("broken_model", path=archive, cause=cause_of(error)) from error


def folder_of(path: Path, home: Path) -> Path:
    """The model's own folder. A zip is unpacked once, into the cache."""
    if path.is_dir():
        return _model_root(path)
    if not path.is_file():
        raise UnusableError("no_model", path=path)
    target = home / "cache" / "models" / sha256(path)[:16]
    if not target.is_dir():
        shutil.rmtree(target.parent, ignore_errors=True)  # Only the latest is kept.
        _unpack(path, target)
    return target


def get(home: Path, name: str, download: Download, progress: Callable[[int], object]) -> None:
    part = home / "models" / f".{name}.zip.part"
    fetch(download, part, progress)
    try:
        _unpack(part, home / "models" / name)
    finally:
        part.unlink()


def remove(folder: Path) -> None:
    doomed = folder.with_name(f".{folder.name}.removed")
    shutil.rmtree(doomed, ignore_errors=True)
    if folder.is_symlink():
        folder.unlink()
    else:
        shutil.rmtree(folder.rename(doomed))
