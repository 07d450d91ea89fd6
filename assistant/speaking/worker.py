"""A speech engine in a process of its own: `worker.py DRIVER-OR-PIPER-FILE LANGUAGE`.

It first sends the name of its voice, and whether it can be used twice. It then answers each text
and speed with a sound file. It is run as a script, which spares it the import of NumPy.
"""

import ctypes
import io
import os
import sys
import wave
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from assistant.workers import to_the_parent

WORDS_A_MINUTE = 172
ESPEAK_RATE = 22050

# The last parts of macOS's identifiers for voices that sing, bleat or whisper.
NOVELTIES = {
    "albert", "badnews", "bahh", "bells", "boing", "bubbles", "cellos", "deranged", "goodnews",
    "hysterical", "jester", "organ", "superstar", "princess", "trinoids", "whisper", "wobble",
    "zarvox",
}  # fmt: skip
ROBOTIC_FAMILIES = ("com.apple.eloquence.", "com.apple.speech.synthesis.voice.")


class Speaker(NamedTuple):
    voice: str
    render: Callable[[str, float], bytes]
    is_reusable: bool


def _tags(voice: Any) -> list[str]:
    return [str(tag).lower().replace("_", "-") for tag in voice.languages]


def _choose(voices: list[Any], language: str, own: str | None) -> str:
    """The user's own voice if it speaks the language, else the plainest that does."""
    fitting = [
        voice
        for voice in voices
        if any(tag.split("-")[0] == language for tag in _tags(voice))
        and voice.id.rpartition(".")[2].lower() not in NOVELTIES
    ]

    def merit(voice: Any) -> tuple[bool, bool, bool]:
        return voice.id == own, not voice.id.startswith(ROBOTIC_FAMILIES), "en-us" in _tags(voice)

    return str(max(fitting, key=merit).id)


def _use_espeak_from_its_wheel() -> None:
    """pyttsx3 looks for the library only where a system's installer puts it."""
    import espeakng_loader

    library = ctypes.CDLL(espeakng_loader.get_library_path())
    # eSpeak NG cannot open a long path, nor on Windows one with accents.
    os.chdir(Path(espeakng_loader.get_data_path()).parent)
    os.environ["ESPEAK_DATA_PATH"] = "."
    vars(ctypes.cdll)["LoadLibrary"] = lambda _: library
    import pyttsx3.drivers._espeak  # noqa: F401

    del vars(ctypes.cdll)["LoadLibrary"]


def _espeak(language: str) -> Speaker:
    """The samples come from eSpeak NG's callback.

    `save_to_file` needs room on the disk, and an event that the Windows build never sends.
    """
    import pyttsx3
    from pyttsx3.drivers import _espeak as library

    # With eSpeak NG on a thread of its own, pyttsx3 now and then cancels the rate that was set.
    library.AUDIO_OUTPUT_RETRIEVAL = library.AUDIO_OUTPUT_SYNCHRONOUS
    voice = _choose(pyttsx3.Engine("espeak").getProperty("voices"), language, own=None)

    def render(text: str, speed: float) -> bytes:
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            file.setparams((1, 2, ESPEAK_RATE, 0, "NONE", ""))

            def collect(samples: Any, amount: int, _: object) -> int:
                if amount > 0:
                    file.writeframesraw(ctypes.string_at(samples, 2 * amount))
                return 0

            engine = pyttsx3.Engine("espeak")  # One that has spoken never speaks again.
            library.SetSynthCallback(collect)
            engine.setProperty("voice", voice)
            engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
            engine.say(text)
            engine.runAndWait()
        return content.getvalue()

    return Speaker(f"espeak {voice}", render, is_reusable=True)


def _system(driver: str, language: str) -> Speaker:
    """Windows' and macOS's drivers have written the file by the time that `runAndWait` returns."""
    import tempfile

    import pyttsx3

    engine = pyttsx3.Engine(driver)
    voice = _choose(engine.getProperty("voices"), language, own=engine.getProperty("voice"))

    def render(text: str, speed: float) -> bytes:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder) / "phrase.wav"
            engine.setProperty("voice", voice)
            engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
            engine.save_to_file(text, str(path))
            engine.runAndWait()
            return path.read_bytes()

    return Speaker(f"{driver} {voice}", render, is_reusable=False)


def _piper(model: Path) -> Speaker:
    import piper

    os.chdir(Path(piper.__file__).parent)  # Piper spells with its own eSpeak NG.
    voice = piper.PiperVoice.load(model, espeak_data_dir="espeak-ng-data")

    def render(text: str, speed: float) -> bytes:
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            voice.synthesize_wav(text, file, piper.SynthesisConfig(length_scale=1 / speed))
        return content.getvalue()

    return Speaker(f"piper {model.stem}", render, is_reusable=True)


def _speaker(name: str, language: str) -> Speaker:
    if name.endswith(".onnx"):
        return _piper(Path(name).absolute())
    if name == "espeak" and find_spec("espeakng_loader"):
        _use_espeak_from_its_wheel()
    from pyttsx3.engine import default_engine_by_sys_platform

    driver = default_engine_by_sys_platform() if name == "default" else name
    return _espeak(language) if driver == "espeak" else _system(driver, language)


def main(name: str, language: str) -> None:
    parent, speaker = to_the_parent(), _speaker(name, language)
    parent.send((speaker.voice, speaker.is_reusable))
    for text, speed in parent:
        parent.send(speaker.render(text, speed))
    os._exit(0)  # eSpeak NG's own clean-up can hang.


if __name__ == "__main__":
    main(*sys.argv[1:])
