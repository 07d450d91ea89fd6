"""Training batches. Each row is a scene: a few clips in one room, with one noise behind them."""

from typing import NamedTuple

import numpy as np
import scipy.signal
import soxr
from numpy.random import Generator
from numpy.typing import NDArray

from . import noises
from .corpus import Clip
from .features import BINS, HOP, RATE, WINDOW, Floats, log_mel

BATCH_FRAMES = 9600
SHORT_ROW = 600
LONG_ROW = 1800
LONG_BATCHES = 0.05
CHILD_WARP = (0.88, 1.14)
ADULT_WARP = (0.88, 1.36)
USUAL_TEMPO = (0.7, 1.2)
# A word out of a sentence is much shorter than one said alone, and must not be known by that.
TEMPOS = {
    "adult-cut": (0.52, 1.05),
    "abroad-cut": (0.52, 1.05),
    "counting-cut": (0.52, 1.05),
    "child": (0.85, 1.35),
    "learners": (0.85, 1.35),
}
SENTENCES = ("children", "learners", "librispeech", "abroad")

SHARES = {
    "children": 8,
    "learners": 3,
    "child-digits": 2,
    "adult-numbers": 3,
    "teens": 6,
    "counting": 24,
    "counting-cut": 4,
    "adult-words": 5,
    "commands": 8,
    "librispeech": 1,
    "abroad": 11,
    "hungarian": 5,
    "hungarian-words": 3,
    "hungarian-numbers": 2,
    "child-cut-numbers": 1.5,
    "adult-cut-numbers": 4,
    "adult-cut-teens": 2.5,
    "child-cut-words": 4,
    "adult-cut-words": 8,
    "abroad-cut-words": 6,
    "neural-en-numbers": 4,
    "neural-en-numbers-cut": 5,
    "neural-hu-numbers": 3,
    "neural-hu-numbers-cut": 5,
    "plain-en-numbers": 0.7,
    "plain-en-numbers-cut": 0.8,
    "plain-hu-numbers": 2,
    "plain-hu-numbers-cut": 2,
    "neural-en-phrases": 5,
    "neural-hu-phrases": 3,
    "plain-en-phrases": 2,
    "plain-hu-phrases": 3,
    "family": 9,
    "noise": 3,
}
CLIP_LEVEL = 0.05
LATE_GATE_CHANCE = 0.1
MUFFLED_CHANCE = 0.08
MUFFLED_RATES = (6500, 11000)
IN_A_ROOM = 0.75
# A second talker is left out of the labels. Short answers meet one more often than sentences do.
TALKER_CHANCE = 0.42
TALKER_CHANCE_IN_SENTENCES = 0.2
TALKER_DECIBELS_BELOW = (6, 16)
# It can be told from the player only beside the player's louder voice, or so soon after it.
REMEMBERED_SECONDS = 0.8


class Scene(NamedTuple):
    mel: Floats
    labels: list[int]
    unjudged: NDArray[np.bool_]
    """The frames with only a second talker. A network that had to ignore that voice would go by
    its tone, and be deaf to some players too."""


class Scenes:
    def __init__(self, groups: dict[str, list[Clip]], rng: Generator) -> None:
        self.groups = groups
        self.rng = rng
        self.names = [name for name in SHARES if groups.get(name)]
        shares = np.array([SHARES[name] for name in self.names])
        self.shares = shares / shares.sum()
        self.rooms = [noises.room(rng) for _ in range(600)]
        self.noises = [self._noise_source() for _ in range(1200)]
        self.talkers = [self._talker() for _ in range(1500)]

    def batch(self) -> list[Scene]:
        if self.rng.random() < LONG_BATCHES:  # Most of LibriSpeech does not fit a short row.
            names = ["librispeech"] * (BATCH_FRAMES // LONG_ROW)
            return [self._scene(name, LONG_ROW) for name in names]
        names = list(self.rng.choice(self.names, BATCH_FRAMES // SHORT_ROW, p=self.shares))
        return [self._scene(name, SHORT_ROW) for name in names]

    def _pick(self, group: str) -> Clip:
        return self.groups[group][int(self.rng.integers(len(self.groups[group])))]

    def _noise_source(self) -> Floats:
        rng, length, kind = self.rng, RATE * 8, self.rng.random()
        level = 1.0
        if kind < 0.3:
            sound = noises.clatter(rng, length)
        elif kind < 0.4:  # Babble from the next room.
            voices = [self._pick("librispeech").samples for _ in range(rng.integers(3, 7))]
            sound = np.sum([np.resize(voice, length) for voice in voices], 0)
        elif kind < 0.48:
            sound = rng.standard_normal(length, np.float32)
        elif kind < 0.53:
            sound, level = noises.chimes(rng, length), 2.0
        else:
            recorded = self._pick("noise").samples
            recorded = np.roll(recorded, rng.integers(len(recorded)))[:length]
            sound = np.resize(soxr.resample(recorded, RATE, RATE * rng.uniform(0.7, 1.4)), length)
        sound = self._reverberant(noises.coloured(rng, sound, 6))
        return np.asarray(sound * level / (sound.std() + 1e-9), np.float32)

    def _talker(self) -> Floats:
        """Eight seconds of somebody else's talk: a television, or a parent at the sink."""
        group = str(self.rng.choice([*SENTENCES, "librispeech", "abroad"]))
        talk = np.concatenate([self._pick(group).samples for _ in range(4)])
        talk = noises.coloured(self.rng, np.resize(talk, RATE * 8), 3)
        talk = self._reverberant(talk) if self.rng.random() < IN_A_ROOM else talk
        return np.asarray(talk / (talk.std() + 1e-9), np.float32)

    def _behind(self, sounds: list[Floats], length: int, decibels: tuple[int, int]) -> Floats:
        """One of the sounds, from anywhere in it, so far below the speech."""
        rng = self.rng
        sound = sounds[int(rng.integers(len(sounds)))]
        sound = np.resize(np.roll(sound, rng.integers(len(sound))), length)
        if rng.random() < 0.15:  # It starts and stops.
            start = int(rng.integers(length))
            sound[start : start + RATE] = 0
        return sound * np.float32(CLIP_LEVEL * 10 ** (-rng.uniform(*decibels) / 20))

    def _reverberant(self, samples: Floats) -> Floats:
        room = self.rooms[int(self.rng.integers(len(self.rooms)))]
        return np.asarray(scipy.signal.fftconvolve(samples, room)[: len(samples)], np.float32)

    def _speech(self, group: str, length: int, lead_in: int) -> tuple[Floats, list[int], list[int]]:
        """The sound, its labels, and the sample where each pause begins and ends."""
        samples = np.zeros(length, np.float32)
        said: list[int] = []
        pauses = [0]
        at = lead_in
        for _ in range(0 if group == "noise" else 24):
            clip = self._pick(group)
            end = at + len(clip.samples)
            if end <= length:
                samples[at:end] = clip.samples * 10 ** self.rng.uniform(-0.15, 0.15)
                if self.rng.random() < LATE_GATE_CHANCE:
                    self._mute_the_onset(samples[at:end])
                said += clip.labels
                pauses += [at, end]
                # At the table most answers follow a silence.
                alone = self.rng.random() < (0.25 if clip.words[1:] else 0.4)
                pause = self.rng.uniform(0.4, 1.0) if alone else self.rng.exponential(0.08)
                at = end + int(pause * RATE)
        return samples, said, [*pauses, length]

    def _mute_the_onset(self, samples: Floats) -> None:
        """As a noise gate does that opens late."""
        opens_at = abs(samples).max() * self.rng.uniform(0.05, 0.25)
        samples[: np.argmax(abs(samples) >= opens_at)] = 0

    def _wobble(self, length: int, knots: int, deviation: float) -> Floats:
        """A random curve around zero."""
        heights = self.rng.normal(0, deviation * self.rng.random() ** 0.5, knots)
        curve = np.interp(np.linspace(0, knots - 1, length), np.arange(knots), heights)
        return np.asarray(curve, np.float32)

    def _scene(self, group: str, frames: int) -> Scene:
        rng = self.rng
        tempo = next((TEMPOS[kind] for kind in TEMPOS if group.startswith(kind)), USUAL_TEMPO)
        hop = HOP * rng.uniform(*tempo)
        # An uneven tempo and moved formants keep a much-used clip from being learnt by heart.
        unevenness = 0.5 if group in SENTENCES else 1.0
        hops = hop * np.exp(self._wobble(frames, frames // 12, 0.3 * unevenness))
        starts = np.cumsum(hops).astype(int)
        length = int(starts[-1]) + WINDOW
        chance = TALKER_CHANCE_IN_SENTENCES if group in SENTENCES else TALKER_CHANCE
        has_talker = group != "noise" and rng.random() < chance
        lead_in = int(rng.uniform(0, 1.2 if has_talker else 0.5) * RATE)
        samples, said, pauses = self._speech(group, length, lead_in)
        if rng.random() < MUFFLED_CHANCE:  # Unlike a poor microphone, this leaves the noise bright.
            rate = rng.uniform(*MUFFLED_RATES)
            muffled = soxr.resample(soxr.resample(samples, RATE, rate), rate, RATE)
            samples = np.resize(muffled, length)
        if rng.random() < IN_A_ROOM:
            samples = self._reverberant(samples)
        unjudged = np.zeros(frames, bool)
        if has_talker and said:
            samples += self._behind(self.talkers, length, TALKER_DECIBELS_BELOW)
            for start, end in zip(pauses[::2], pauses[1::2], strict=True):
                forgotten_at = start + REMEMBERED_SECONDS * RATE if start else 0
                unjudged |= (forgotten_at <= starts) & (starts < end)
        for chance, below in (
            (0.2 if has_talker else 0.65, (3, 22)),
            (0.15, (8, 25)),
            (0.7, (28, 60)),
        ):
            if rng.random() < chance:
                samples += self._behind(self.noises, length, below)
        if rng.random() < 0.18:  # A noise gate or an echo canceller mutes the pauses.
            for start, end in zip(pauses[::2], pauses[1::2], strict=True):
                late, early = rng.integers(RATE // 3, size=2)
                samples[start + late : max(0, end - early)] = 0
        gain = rng.uniform(19, 34) if rng.random() < 0.04 else rng.uniform(-24, 19)  # Some clip.
        samples = np.clip(samples * np.float32(10 ** (gain / 20)), -1, 1)
        warp = rng.uniform(*(CHILD_WARP if group.startswith("child") else ADULT_WARP))
        mel = log_mel(samples, warp if rng.random() < 0.75 else 1.0, starts)
        bins = np.clip(np.arange(BINS) + self._wobble(BINS, 7, 0.6 * unevenness), 0, BINS - 1)
        mel = mel @ np.maximum(0, 1 - abs(np.arange(BINS)[:, None] - bins)).astype(np.float32)
        mel = self._masked(mel + 2 * np.log(noises.tone_curve(rng, BINS, 4)))
        return Scene(mel, said, unjudged)

    def _masked(self, mel: Floats) -> Floats:
        rng = self.rng
        if rng.random() < 0.12:  # A headset or a cheap microphone with no treble.
            edge = int(rng.integers(29, 38))
            mel[:, edge:] -= np.minimum(np.arange(1, BINS - edge + 1) * rng.uniform(1, 4), 12)
        if rng.random() < 0.12:  # A laptop or a telephone, with no bass.
            edge = int(rng.integers(2, 7))
            mel[:, :edge] -= np.minimum(np.arange(edge, 0, -1) * rng.uniform(0.5, 2), 8)
        mean = mel.mean(0)
        for start in range(0, len(mel), 150):
            low = int(rng.integers(BINS))
            band = slice(low, low + int(rng.integers(7)))
            mel[start : start + 150, band] = mean[band]
            gap = start + int(rng.integers(150))
            mel[gap : gap + int(rng.integers(8))] = mean
        return mel
