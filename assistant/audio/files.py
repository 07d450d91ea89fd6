"""Recordings of any usual format, read a little at a time."""

import wave
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile
import soxr

from ..messages import SAMPLE_RATE, UnusableError, cause_of
from . import Samples


def _unreadable(path: Path, error: Exception) -> UnusableError:
    return UnusableError("bad_recording", path=path, cause=cause_of(error))


def read(path: Path) -> Iterator[Samples]:
    """Mono blocks at 16 kHz. A file that cannot be opened is refused at once."""
    try:
        path.open("rb").close()
        file = soundfile.SoundFile(path)
    except (OSError, RuntimeError, TypeError) as error:
        raise _unreadable(path, error) from error
    return _blocks(path, file)


def _blocks(path: Path, file: soundfile.SoundFile) -> Iterator[Samples]:
    with file:
        resampler = soxr.ResampleStream(file.samplerate, SAMPLE_RATE, 1)
        while True:
            try:
                channels = file.read(file.samplerate // 2 + 1, "float32", always_2d=True)
            except RuntimeError as error:
                raise _unreadable(path, error) from error
            yield resampler.resample_chunk(mono(np.nan_to_num(channels)), last=not len(channels))
            if not len(channels):
                return


def mono(channels: Samples) -> Samples:
    """The mean, unless the channels cancel out or most are dead: then the loudest."""
    mean: Samples = channels.mean(1)
    if channels.shape[1] == 1 or not len(channels):
        return mean
    power = (channels**2).sum(0)
    return mean if mean @ mean >= power.max() / 8 else channels[:, power.argmax()].copy()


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
