"""The optional Piper voices, and getting one."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from .. import packages
from ..causes import Cause
from ..errors import UnusableError, cause_of
from ..files import draft_folder, sync_folder
from ..storage.downloads import Download, fetch, on_the_hub
from .engine import Engine

NAME = "voice"
PACKAGE, MODULE = "piper-tts>=1.5", "piper"
REPOSITORY = "rhasspy/piper-voices"
VOICES = {
    "en": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "hu": "hu/hu_HU/anna/medium/hu_HU-anna-medium.onnx",
}
LARGEST_SETTINGS = 100_000
FILES = {
    VOICES["en"]: (63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
    VOICES["hu"]: (63_201_294, "968c0c3a66cb667811242cc88653bff9247395fc7a0517fbeef7d8c08cdae62a"),
    f"{VOICES['en']}.json": (
        LARGEST_SETTINGS,
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    f"{VOICES['hu']}.json": (
        LARGEST_SETTINGS,
        "ccf967d8db8018c9d8ffdb0edc8814ffcb6b75273bb0d84337317240f710283a",
    ),
}
"""Each one's size and SHA-256. The Hungarian ones are those that other projects pin."""

# How far the progress has come when each step is over.
PACKAGE_DONE = 0.3
DOWNLOAD_DONE = 0.95

Progress = Callable[[float], object]


def path(home: Path, language: str) -> Path:
    return home / "voices" / VOICES.get(language, f"{language}.onnx")


def _settings_of(voice: Path) -> Path:
    return voice.with_name(f"{voice.name}.json")


def is_installed(home: Path, language: str) -> bool:
    voice = path(home, language)
    return voice.is_file() and _settings_of(voice).is_file() and packages.are_installed(MODULE)


def is_on_the_disk(home: Path) -> bool:
    return any(path(home, language).exists() for language in VOICES)


def remove(home: Path) -> None:
    """The voices of all languages go."""
    for name in FILES:
        (home / "voices" / name).unlink(missing_ok=True)
    packages.remove(home, NAME)


def _download(name: str, target: Path, progress: Progress) -> None:
    download = Download(on_the_hub(REPOSITORY, name), *FILES[name])
    try:
        fetch(download, target, lambda have: progress(min(1, have / download.size)))
    except UnusableError as error:
        if "cause" in error.values:
            raise UnusableError("no_natural_voice", cause=error.values["cause"]) from error
        raise


def _speaks(voice: Path, language: str) -> bool:
    with closing(Engine(str(voice), language)) as engine:
        return engine.works()


def _install_voice(home: Path, language: str, progress: Progress) -> None:
    """It takes its place only when it has spoken."""
    voice = path(home, language)
    voice.parent.mkdir(parents=True, exist_ok=True)
    with draft_folder(home / "voices") as scratch:
        draft = Path(scratch) / voice.name
        _download(f"{VOICES[language]}.json", _settings_of(draft), lambda _: None)
        _download(
            VOICES[language],
            draft,
            lambda part: progress(PACKAGE_DONE + part * (DOWNLOAD_DONE - PACKAGE_DONE)),
        )
        if not _speaks(draft, language):
            raise ValueError(Cause("no_sound", name=voice.name))
        _settings_of(draft).replace(_settings_of(voice))
        draft.replace(voice)
    sync_folder(voice.parent)


def install(home: Path, language: str, progress: Progress) -> None:
    """Gets what is missing or broken, and proves that it speaks. It does not choose the voice."""
    voice = path(home, language)
    progress(0)
    packages.require_windows_runtime()
    try:
        if language not in VOICES:
            raise ValueError(Cause("no_voice_for", code=repr(language)))
        if not packages.are_installed(MODULE):
            packages.install(home, NAME, [PACKAGE], lambda done: progress(PACKAGE_DONE * done))
        if not (is_installed(home, language) and _speaks(voice, language)):
            _install_voice(home, language, progress)
    except (OSError, ValueError) as error:
        raise UnusableError("no_natural_voice", cause=cause_of(error)) from error
    progress(1)
