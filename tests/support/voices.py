"""A synthetic player, in a voice other than the assistant's."""

import io
import subprocess
from functools import cache

import soundfile
import soxr

from .recordings import RATE, trimmed


@cache
def spoken(text, language="en", variant="f3"):
    voice = {"en": "en-us"}.get(language, language)
    command = ["espeak-ng", "--stdout", "-s", "140", "-v", f"{voice}+{variant}"]
    wave = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wave), dtype="float32")
    return trimmed(soxr.resample(samples, rate, RATE)) * 0.6
