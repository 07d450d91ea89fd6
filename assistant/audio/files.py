"""Recordings of any usual format, read a little at a time."""

import os
import wave
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

import numpy as np
import soundfile
import soxr

from ..errors import UnusableError, cause_of
from . import SAMPLE_RATE, Samples
from .channels import REMEMBERED_SECONDS, Mixer


def _unreadable(path: Path, error: Exception) -> UnusableError:
    return UnusableError("bad_recording", path=path, cause=cause_of(error))


def read(path: Path) -> Iterator[Samples]:
    """Mono blocks at 16 kHz. A file that cannot be opened is refused at once."""
    try:
        path.open("rb").close()
        # soundfile takes no name that is not UTF-8, unless as bytes, which Windows would misread.
        file = soundfile.SoundFile(os.fsencode(path) if os.name == "posix" else path)
    except (OSError, RuntimeError, TypeError) as error:
        raise _unreadable(path, error) from error
    return _blocks(path, file)


def _chunks(path: Path, file: soundfile.SoundFile) -> Iterator[Samples]:
    """Half a second of every channel at a time."""
    with file:
        try:
            while len(channels := file.read(file.samplerate // 2 + 1, "float32", always_2d=True)):
                yield np.nan_to_num(channels)
        except RuntimeError as error:
            raise _unreadable(path, error) from error


def _blocks(path: Path, file: soundfile.SoundFile) -> Iterator[Samples]:
    resampler, mixer = soxr.ResampleStream(file.samplerate, SAMPLE_RATE, 1), Mixer(file.samplerate)
    has_channels, chunks = file.channels > 1, _chunks(path, file)
    # In a recording the voice's channel can be found before its first word.
    opening = list(islice(chunks, 2 * REMEMBERED_SECONDS * has_channels))
    for channels in opening:
        mixer.mono(channels)
    for channels in chain(opening, chunks):
        yield resampler.resample_chunk(mixer.mono(channels))
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


class Recorder:
    """A WAV file that is whole after every write."""

    def __init__(self, path: Path, rate: int) -> None:
        self._path = path
        try:
            self._stream = path.open("wb")
        except OSError as error:
            raise UnusableError("unwritable_file", path=path, cause=cause_of(error)) from error
        self._file = wave.open(self._stream, "wb")  # noqa: SIM115
        self._file.setparams((1, 2, rate, 0, "NONE", ""))

    def write(self, samples: Samples) -> None:
        try:
            self._file.writeframes(pcm(samples))
            self._stream.flush()
        except OSError as error:
            raise UnusableError(
                "unwritable_file", path=self._path, cause=cause_of(error)
            ) from error

    def close(self) -> None:
        with suppress(OSError), self._stream:
            self._file.close()


def pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
