"""Synthetic voices. Each takes a text and a language, and draws a speaker at random."""

import json
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from numpy.random import Generator

from .features import RATE, Floats
from .sounds import ipa

Voice = Callable[[str, str, Generator], Floats]

KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
PIPER = (
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en/en_US/john/medium/en_US-john-medium",
    "en/en_GB/cori/high/en_GB-cori-high",
)
PIPER_SHARES = (0.47, 0.47, 0.06)  # Cori is far slower than the others.
ESPEAK_VARIANTS = ("m1", "m2", "m3", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "Annie")

# Czech and Finnish have nearly all Hungarian sounds, and Festival builds them from people's
# recordings. These tables respell Hungarian for them; longer spellings come first.
AS_CZECH = "ggy:ď nny:ň ssz:s gy:ď ny:ň ty:ť ly:j sz:s zs:ž cs:č s:š i:y í:ý tt:t ll:l nn:n"
AS_FINNISH = "ggy:dj gy:dj ny:nj ty:tj ly:j sz:s cs:tsh s:sh z:s c:ts á:aa é:ee í:ii ó:oo ú:uu"
AS_FINNISH += " ő:öö ü:y ű:yy"
CZECH_VOICES = ("czech_dita", "czech_krb", "czech_machac", "czech_ph")


def _run(command: list[str], text: bytes) -> Floats:
    """Runs a command whose last option takes the file to write."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run([*command, file.name], input=text, capture_output=True, check=True)
        samples, rate = soundfile.read(file.name, dtype="float32")
    return np.asarray(soxr.resample(samples, rate, RATE), np.float32)


def espeak_as(text: str, voice: str, *, speed: int, pitch: int = 50) -> Floats:
    command = ["espeak-ng", "-v", voice, "-s", str(speed), "-p", str(pitch), "-w"]
    return _run(command, text.encode())


def espeak(text: str, language: str, rng: Generator) -> Floats:
    accent = rng.choice(["en-us", "en-gb", "en-gb-x-rp"]) if language == "en" else language
    speed, pitch = int(rng.integers(110, 190)), int(rng.integers(25, 99))
    return espeak_as(text, f"{accent}+{rng.choice(ESPEAK_VARIANTS)}", speed=speed, pitch=pitch)


def flite(text: str, language: str, rng: Generator) -> Floats:
    voice = str(rng.choice(["slt", "rms", "awb", "kal16"]))
    stretch = f"duration_stretch={rng.uniform(0.9, 1.4):.2f}"
    return _run(["flite", "-voice", voice, "--setf", stretch, "-t", text, "-o"], b"")


def _respelled(text: str, table: str) -> str:
    pairs = [pair.split(":") for pair in table.split()]
    for index, (old, _) in enumerate(pairs):
        text = text.replace(old, chr(0xE000 + index))
    return text.translate({0xE000 + index: new for index, (_, new) in enumerate(pairs)})


def festival_as(text: str, voice: str) -> Floats:
    """A Czech or a Finnish voice takes the text for Hungarian."""
    if voice in CZECH_VOICES:
        spelled = _respelled(text, AS_CZECH).encode("latin2")
    else:
        spelled = (_respelled(text, AS_FINNISH) if "_fi_" in voice else text).encode("latin-1")
    return _run(["text2wave", "-eval", f"(voice_{voice})", "-o"], spelled)


def festival(text: str, language: str, rng: Generator) -> Floats:
    needs_finnish = set(text) & set("öőüű") or rng.random() < 0.1
    return festival_as(
        text, "suo_fi_lj_diphone" if needs_finnish else str(rng.choice(CZECH_VOICES))
    )


@cache
def _session(repository: str, file: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(hf_hub_download(repository, file), options)


@cache
def _json(repository: str, file: str) -> dict[str, dict[str, dict[str, int]]]:
    return dict(json.loads(Path(hf_hub_download(repository, file)).read_text("utf-8")))


def _for_foreign_voice(text: str, language: str, rng: Generator) -> str:
    """IPA that a voice which never learnt the language can say."""
    sounds = ipa(text, language)
    if language == "en":
        return sounds
    swaps = {"ˌ": "ˈ", "ɑ": rng.choice(["ɑ", "ɔ", "ɒ"]), "ø": rng.choice(["ø", "œ", "ɜ"])}
    swaps |= {"ɟ": rng.choice(["ɟ", "dj", "dʲ"]), "c": "tj", "r": rng.choice(["r", "ɾ"])}
    swaps["ɛ"] = rng.choice(["ɛ", "e", "æ"], p=[0.6, 0.3, 0.1])  # As the dialects have it.
    return sounds.translate({ord(old): str(new) for old, new in swaps.items()})


def piper(text: str, language: str, rng: Generator) -> Floats:
    name = rng.choice(PIPER, p=PIPER_SHARES)
    ids = _json("rhasspy/piper-voices", f"{name}.onnx.json")["phoneme_id_map"]
    sounds = ipa(text, language) if language == "en" else _for_foreign_voice(text, language, rng)
    if language != "en":
        sounds = sounds.translate(
            str.maketrans({"ø": "ɜ", "œ": "ɜ", "y": "u", "ɟ": "dj", "ɲ": "nj"})
        )
    tokens = [*(n for sound in f"^{sounds}" for n in (*ids[sound], 0)), *ids["$"]]
    feed = {"input": np.array([tokens]), "input_lengths": np.array([len(tokens)])}
    feed["scales"] = np.array([rng.uniform(0.5, 0.9), rng.uniform(0.9, 1.4), 0.9], np.float32)
    samples = _session("rhasspy/piper-voices", f"{name}.onnx").run(None, feed)[0].ravel()
    return np.asarray(soxr.resample(samples, 22050, RATE), np.float32)


class Kokoro:
    """Kokoro's 54 voices, blended in pairs. They come from its makers' npm package."""

    def __init__(self, work: Path) -> None:
        if not list(work.glob("kokoro-js-*.tgz")):
            subprocess.run(["npm", "pack", "kokoro-js"], cwd=work, check=True, capture_output=True)
        self.styles = {}
        with tarfile.open(next(work.glob("kokoro-js-*.tgz"))) as package:
            for member in package:
                if member.name.endswith(".bin") and (file := package.extractfile(member)):
                    style = np.frombuffer(file.read(), np.float32).reshape(-1, 256)
                    self.styles[Path(member.name).stem] = style

    def __call__(self, text: str, language: str, rng: Generator) -> Floats:
        ids = _json(KOKORO, "tokenizer.json")["model"]["vocab"]
        sounds = _for_foreign_voice(text, language, rng)
        if language == "en":  # Kokoro learnt each diphthong as one letter.
            for old, new in (("eɪ", "A"), ("aɪ", "I"), ("oʊ", "O"), ("aʊ", "W"), ("ː", "")):
                sounds = sounds.replace(old, new)
        tokens = [ids[sound] for sound in sounds if sound in ids]
        accents = "ab" if (language == "en") == (rng.random() < 0.8) else "efhijpb"
        pair = rng.choice(sorted(name for name in self.styles if name[0] in accents), 2)
        share = rng.uniform(0.5, 1.15)
        first, second = (self.styles[name][len(tokens)] for name in pair)
        feed = {"input_ids": np.array([[0, *tokens, 0]])}
        feed["style"] = np.array([share * first + (1 - share) * second], np.float32)
        feed["speed"] = np.array([rng.uniform(0.85, 1.15)], np.float32)
        samples = _session(KOKORO, "onnx/model.onnx").run(None, feed)[0].ravel()
        return np.asarray(soxr.resample(samples, 24000, RATE), np.float32)
