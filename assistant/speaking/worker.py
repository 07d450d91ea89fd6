"""A speech engine in a process of its own: `worker.py DRIVER-OR-PIPER-FILE LANGUAGE`.

It answers "ready", then "done" for each JSON request. pyttsx3 goes silent when an engine is
used twice, so it serves one request and exits. It imports nothing of ours, to start quickly.
"""

import json
import os
import sys
import threading
import wave
from collections.abc import Callable
from typing import Any

WORDS_A_MINUTE = 172

Render = Callable[[str, float, str], None]


def _tags(voice: Any) -> list[str]:
    tags = [t.decode(errors="ignore") if isinstance(t, bytes) else str(t) for t in voice.languages]
    return [tag.strip("\x00\x02\x05").lower().replace("_", "-") for tag in tags]


def _system(driver: str, language: str) -> Render:
    import pyttsx3

    engine = pyttsx3.init(None if driver == "default" else driver)
    voices = [
        voice
        for voice in engine.getProperty("voices")
        if any(tag.split("-")[0] == language for tag in _tags(voice))
    ]
    if not voices:
        raise LookupError("no voice for the language")
    voice = max(voices, key=lambda it: (it.id.endswith("en-us"), "en-us" in _tags(it)))
    engine.setProperty("voice", voice.id)

    def render(text: str, speed: float, path: str) -> None:
        engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
        finished = threading.Event()
        engine.connect("finished-utterance", lambda **_: finished.set())
        engine.save_to_file(text, path)
        engine.runAndWait()
        finished.wait()  # With eSpeak NG, runAndWait can return before the file is written.

    return render


def _piper(model: str) -> Render:
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)

    def render(text: str, speed: float, path: str) -> None:
        with wave.open(path, "wb") as file:
            voice.synthesize_wav(text, file, SynthesisConfig(length_scale=1 / speed))

    return render


def main(engine: str, language: str) -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # The eSpeak driver chats on stdout.
    natural = engine.endswith(".onnx")
    render = _piper(engine) if natural else _system(engine, language)
    replies.write("ready\n")
    for request in sys.stdin:
        render(*json.loads(request))
        replies.write("done\n")
        if not natural:
            os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
