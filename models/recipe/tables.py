"""Simulated tables for fitting the confidence: held-out speakers answer, and talk, in a room."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
import scipy.signal
import soundfile
import soxr
from numpy.random import Generator

from assistant.dialogue.etiquette import near_counts
from assistant.game.rules import EXACT_STEPS
from assistant.language import available, load
from assistant.language.parser import parser_for
from assistant.language.topics import ACTS
from assistant.messages import Act, Expectation, Intent, Topic

from . import noises
from .corpus import Row, trimmed
from .features import HOP, RATE, Floats
from .scenes import CLIP_LEVEL
from .strangers import ENGINES, HIGHEST_COUNT
from .synthesis import USUAL_COUNTS

T = TypeVar("T")

GREETING_SECONDS = 4
"""The listener has heard the room for so long before the first question."""
EVENTS_A_TABLE = 8
EVENTS = {
    "number": 38,
    "run": 18,
    "yes-no": 17,
    "phrase": 17,
    "correction": 4,
    "talk": 12,
    "conversation": 7,
}
BACKGROUNDS = {"quiet": 0.25, "noise": 0.3, "talk": 0.45}
ASKED = (Topic.WAKE, Topic.COUNT, Topic.HARE_CARD, Topic.ANIMAL, Topic.TRACK, Topic.NUMBER)
REAL_SHARE = 0.55
FEWEST_NUMBERS = 10
ANSWERS_IN_FAR_TALK = 0.2
AFTER_A_STRAY_WORD = 0.2
AFTER_NEAR_TALK = 0.12
CONVERSATION_TURNS = (3, 9)
WITH_A_TASK = 0.7
TASK_DEVIATION = 3
WILD_GUESSES = 0.15


@dataclass
class Speaker:
    code: str
    is_real: bool
    numbers: dict[int, Floats] = field(default_factory=dict)
    yes_no: dict[Act, Floats] = field(default_factory=dict)
    phrases: list[tuple[Topic, Intent, Floats]] = field(default_factory=list)
    talk: list[Floats] = field(default_factory=list)


@dataclass(frozen=True)
class Answer:
    intent: Intent
    start: float
    end: float


@dataclass
class Table:
    code: str
    sound: Floats
    questions: list[tuple[float, Expectation]]
    answers: list[Answer]


def _meaning(row: Row) -> tuple[Topic, Intent] | None:
    """The question at which the clip is an answer, if all of it is one."""
    if row["language"] in available():
        for topic in ASKED:
            reading = parser_for(load(row["language"])).typed(row["text"], topic)
            if reading and not reading.strays and reading.intent.act in ACTS[topic]:
                return topic, reading.intent
    return None


def _speakers(recordings: list[Row]) -> list[Speaker]:
    found: dict[str, Speaker] = {}
    for row in recordings:
        is_real = not row["speaker"].startswith(ENGINES)
        speaker = found.setdefault(row["speaker"], Speaker(row["language"], is_real))
        sound = trimmed(soundfile.read(row["path"], dtype="float32")[0])[8 * HOP : -8 * HOP]
        match _meaning(row):
            case None if row["text"].endswith("th"):
                pass  # Telephone prompts are full of ordinals, and a table's talk is not.
            case None:
                speaker.talk.append(sound)
            case _, Intent(Act.NUMBER, int(n)) if row["text"] == load(speaker.code).numbers.spell(
                n
            ):
                speaker.numbers[n] = sound
            case _, Intent(Act.YES | Act.NO as act):
                speaker.yes_no[act] = sound
            case topic, intent:
                speaker.phrases.append((topic, intent, sound))
    return list(found.values())


class Tables:
    def __init__(self, recordings: list[Row], noise: list[Row], rng: Generator) -> None:
        self.rng = rng
        speakers = _speakers(recordings)
        self._players = defaultdict(list)
        for speaker in speakers:
            if len(speaker.numbers) >= FEWEST_NUMBERS:
                self._players[speaker.code, speaker.is_real].append(speaker)
        self._phrases = defaultdict[str, list[tuple[Topic, Intent, Floats]]](list)
        for speaker in speakers:
            self._phrases[speaker.code] += speaker.phrases
        self._crowd = [it for it in speakers if it.is_real and it.yes_no and it.code == "en"]
        talk = [sound for it in speakers if it.is_real for sound in it.talk]
        self._words = [sound for sound in talk if len(sound) < RATE]
        self._sentences = [sound for sound in talk if len(sound) > 1.2 * RATE]
        self._noises = [soundfile.read(row["path"], dtype="float32")[0] for row in noise]

    @property
    def real_languages(self) -> list[str]:
        return [code for code in available() if self._players[code, True]]

    def _one_of(self, items: list[T], odds: Iterable[float] | None = None) -> T:
        weights = np.ones(len(items)) if odds is None else np.array(list(odds))
        return items[self.rng.choice(len(items), p=weights / weights.sum())]

    def _pause(self, shortest: float, longest: float) -> Floats:
        return np.zeros(int(self.rng.uniform(shortest, longest) * RATE), np.float32)

    def _count(self, player: Speaker) -> int:
        counts = [n for n in player.numbers if n <= HIGHEST_COUNT]
        return self._one_of(counts, odds=[1 if n > EXACT_STEPS else 0.25 for n in counts])

    def _run(self, player: Speaker, total: int) -> Floats:
        rng, pause = self.rng, self.rng.uniform(0.15, 0.9)
        said = list(range(1, total + 1))
        if rng.random() < 0.25:  # A stammer, or the last number said again.
            again = total if rng.random() < 0.6 else int(rng.integers(1, total + 1))
            said.insert(again, again)
        tiring = np.linspace(0, rng.uniform(-5, 1), len(said)) + rng.normal(0, 1.5, len(said))
        parts = [
            (self._pause(0.05, pause), player.numbers[n] * 10 ** (db / 20))
            for n, db in zip(said, tiring, strict=True)
        ]
        return np.concatenate([sound for part in parts for sound in part][1:])

    def _event(self, player: Speaker) -> tuple[Topic, Intent | None, Floats]:
        rng, count = self.rng, self._count(player)
        either = Topic.COUNT if rng.random() < 0.7 else Topic.YES_NO
        match self._one_of(list(EVENTS), odds=EVENTS.values()):
            case "run":
                total = max(3, min(count, self._count(player)))
                return Topic.COUNT, Intent(Act.NUMBER, total, run_from=1), self._run(player, total)
            case "yes-no":
                speaker = self._one_of(self._crowd) if player.is_real else player
                act = self._one_of(list(speaker.yes_no))
                return Topic.YES_NO, Intent(act), speaker.yes_no[act]
            case "phrase":
                topic, intent, sound = self._one_of(player.phrases or self._phrases[player.code])
                if topic is Topic.COUNT and rng.random() < AFTER_A_STRAY_WORD:
                    lead_in = [self._one_of(self._words), self._pause(0.05, 0.4)]
                    sound = np.concatenate([*lead_in, sound])
                return topic, intent, sound
            case "correction" if Act.NO in player.yes_no and player.code == "en":
                parts = [player.yes_no[Act.NO], self._pause(0.05, 0.5), player.numbers[count]]
                return either, Intent(Act.CORRECT, count), np.concatenate(parts)
            case "conversation":
                turns = [self._near_talk() for _ in range(rng.integers(*CONVERSATION_TURNS))]
                parts = [part for turn in turns for part in (self._pause(0.2, 1.5), turn)]
                return Topic.COUNT, None, np.concatenate(parts)
            case "talk":
                talk = self._one_of([self._words, self._sentences, player.talk or self._words])
                return either, None, self._one_of(talk)
        return either, Intent(Act.NUMBER, count), player.numbers[count]

    def _near_talk(self) -> Floats:
        return self._one_of(self._one_of([self._words, self._sentences]))

    def _lead_in(self) -> Floats:
        """Sometimes with a parent's "how many did you get?" in it."""
        if self.rng.random() > AFTER_NEAR_TALK:
            return self._pause(0.4, 3.5)
        return np.concatenate([self._pause(0.4, 1), self._near_talk(), self._pause(0.4, 2)])

    def _near_counts(self, answer: Intent | None) -> range:
        """For a task of which that answer, if it is a count, may have come."""
        if answer and answer.number and self.rng.random() > WILD_GUESSES:
            return near_counts(round(self.rng.normal(answer.number, TASK_DEVIATION)))
        return near_counts(int(self.rng.integers(*USUAL_COUNTS)))

    def _far_talk(self, code: str) -> Floats:
        """A television says numbers, yes and no as well."""
        if self.rng.random() > ANSWERS_IN_FAR_TALK:
            return self._one_of(self._sentences)
        speaker = self._one_of([*self._players[code, True], *self._players[code, False]])
        is_a_count = self.rng.random() < 0.7 or not speaker.yes_no
        return self._one_of([*(speaker.numbers if is_a_count else speaker.yes_no).values()])

    def _background(self, length: int, code: str) -> Floats:
        rng, kind = self.rng, self._one_of(list(BACKGROUNDS), odds=BACKGROUNDS.values())
        hiss = rng.standard_normal(length, np.float32) * 10 ** (-rng.uniform(25, 60) / 20)
        if kind == "quiet":
            return np.asarray(hiss * (rng.random() < 0.8), np.float32)
        parts: list[Floats] = []
        while sum(map(len, parts)) < length:
            if kind == "talk":
                parts += [
                    self._far_talk(code) * rng.lognormal(0, 0.25),
                    self._pause(0, 0.9),
                ]
            else:
                noise = (
                    noises.clatter(rng, 8 * RATE)
                    if rng.random() < 0.5
                    else self._one_of(self._noises)[: 8 * RATE]
                )
                parts.append(noise / (noise.std() + 1e-9))
        sound = np.concatenate(parts)[:length]
        if rng.random() < 0.5:
            sound = scipy.signal.fftconvolve(sound, noises.room(rng))[:length]
        return np.asarray(hiss + sound / sound.std() * 10 ** (-rng.uniform(8, 18) / 20), np.float32)

    def table(self) -> Table:
        rng = self.rng
        code = "en" if rng.random() < 0.62 else "hu"
        is_real = rng.random() < REAL_SHARE and bool(self._players[code, True])
        players = self._players[code, is_real]
        player = self._one_of(players, odds=[len(it.numbers) ** 2 for it in players])
        speed = rng.uniform(0.9, 1.2)  # Faster is higher too, as a child is.
        parts = [np.zeros(GREETING_SECONDS * RATE, np.float32)]
        questions, answers = [], []
        for index in range(EVENTS_A_TABLE):
            topic, intent, sound = self._event(player)
            sound = soxr.resample(sound, RATE * speed, RATE) * 10 ** (rng.normal(0, 2) / 20)
            now = sum(map(len, parts)) / RATE
            counts = self._near_counts(intent) if rng.random() < WITH_A_TASK else range(0)
            wanted = Expectation(topic, asking=index + 1, lift=index, near_counts=counts)
            questions.append((now, wanted))
            lead_in = self._lead_in()
            is_run = intent and intent.run_from
            parts += [lead_in, sound, self._pause(3.8, 4) if is_run else self._pause(1.2, 1.6)]
            start = now + len(lead_in) / RATE
            answers += [Answer(intent, start, start + len(sound) / RATE)] if intent else []
        sound = np.concatenate(parts)
        if rng.random() < 0.8:
            sound = scipy.signal.fftconvolve(sound, noises.room(rng))[: len(sound)]
        mixed = (sound + self._background(len(sound), code) * CLIP_LEVEL) * 10 ** rng.uniform(
            -0.7, 0.3
        )
        return Table(code, np.asarray(mixed, np.float32), questions, answers)
