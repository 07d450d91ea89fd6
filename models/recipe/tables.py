"""Simulated tables for fitting the confidence: people answer, and talk, in a room."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import scipy.signal
import soxr

from assistant.dialogue.etiquette import near_counts
from assistant.language.numbers import HIGHEST_ONE_WORD
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Expectation, Topic

from . import noises
from .child_players import Child
from .corpus import trimmed
from .features import HOP, RATE, Floats
from .folds import FOLDS
from .scenes import CLIP_LEVEL
from .speakers import Speaker
from .strangers import HIGHEST_COUNT
from .synthesis import USUAL_COUNTS

T = TypeVar("T")

GREETING_SECONDS = 4
"""The listener has heard the room for so long before the first question."""
EVENTS_A_TABLE = 8
EVENTS = {
    "number": 38,
    "run": 26,
    "yes-no": 12,
    "phrase": 14,
    "saying": 12,
    "correction": 3,
    "word": 16,
    "noise": 4,
    "next room": 6,
    "sentence": 6,
    "conversation": 4,
}
BACKGROUNDS = {"quiet": 0.35, "noise": 0.3, "talk": 0.35}
ENGLISH_SHARE = 0.55
REAL_SHARE = 0.75
CHILD_SHARE = 0.28
CHILDREN_IN_NOISE = 0.4
"""So much less often: both at once is mostly hopeless, and teaches the fit little."""
GATED_SHARE = 0.05
LONGEST_GATE_SECONDS = 0.15
STRANGERS_DIGITS = 0.12
FEWEST_NUMBERS = 10
ANSWERS_IN_FAR_TALK = 0.2
AFTER_A_STRAY_WORD = 0.2
AFTER_NEAR_TALK = 0.12
TALK_AFTER_A_RUN = 0.12
IN_ONE_BREATH = 0.5
SLOW_COUNTERS = 0.15
SLOWEST_PAUSE_SECONDS = 2.0
SLIPS = {
    "none": 50,
    "again": 12,
    "stammer": 6,
    "stops to think": 12,
    "wrong": 7,
    "wrong last": 5,
    "drowned last": 8,
}
"""What goes wrong in a run, and how often."""
MIXED_TABLES = 270
"""At those after them there is only counting, since a run that ends wrongly is rare."""
MUMBLED_LAST = 0.15
"""The share of their runs whose last number cannot be made out."""
PAUSE_IN_A_NUMBER = 0.25
CONVERSATION_TURNS = (3, 9)
WITH_A_TASK = 0.8
TASK_DEVIATION = 3
WILD_GUESSES = 0.15


@dataclass(frozen=True)
class Answer:
    intent: Intent
    start: float
    end: float


@dataclass
class Table:
    code: str
    fold: int
    """No speaker of the other fold is in it."""
    setting: str
    """Its players and its room, in words."""
    sound: Floats
    questions: list[tuple[float, Expectation]]
    answers: list[Answer]


def _gated(sound: Floats, seconds: float) -> Floats:
    """As by a noise gate that opens so late."""
    hops = sound[: len(sound) // HOP * HOP].reshape(-1, HOP)
    is_loud = hops.std(1) > np.percentile(hops.std(1), 99) / 12
    is_held = np.convolve(is_loud, np.ones(25))[: len(hops)] > 0
    is_open = is_held & np.roll(is_held, round(seconds * RATE / HOP))
    return np.asarray((hops * is_open[:, None]).ravel(), np.float32)


def _mumbled(sound: Floats, length: int) -> Floats:
    """With so many of its last samples played backwards, which is the same voice and no word."""
    return np.concatenate([sound[:-length], sound[-length:][::-1]])


class TableMaker:
    """For one table. The same number gives the same table."""

    def __init__(self, number: int, speakers: list[Speaker], noise: list[Floats]) -> None:
        self.rng, self._noises = np.random.default_rng(number), noise
        self._only_counts = number >= MIXED_TABLES
        self._fold = FOLDS[number % len(FOLDS)]
        self._code = "en" if self.rng.random() < ENGLISH_SHARE else "hu"
        present = [it for it in speakers if it.fold in (None, self._fold)]
        self._speakers = [it for it in present if it.code == self._code]
        self._players = [it for it in self._speakers if len(it.numbers) >= FEWEST_NUMBERS]
        talkers = [it for it in present if it.is_real and it.talk]
        self._sentences = [sound for it in talkers for sound in it.talk if len(sound) > 1.2 * RATE]
        words = ([sound for sound in it.talk if len(sound) < RATE] for it in self._speakers)
        self._words_by_speaker = list(filter(None, words))

    def _word(self) -> Floats:
        odds = (len(it) ** 0.5 for it in self._words_by_speaker)
        return self._one_of(self._one_of(self._words_by_speaker, odds))

    def _one_of(self, items: Sequence[T], odds: Iterable[float] | None = None) -> T:
        weights = np.ones(len(items)) if odds is None else np.array(list(odds))
        return items[self.rng.choice(len(items), p=weights / weights.sum())]

    def _pause(self, shortest: float, longest: float) -> Floats:
        return np.zeros(int(self.rng.uniform(shortest, longest) * RATE), np.float32)

    def _count(self, player: Speaker) -> int:
        counts = [n for n in player.numbers if n <= HIGHEST_COUNT]
        return self._one_of(counts, odds=[1 if n >= USUAL_COUNTS[0] else 0.25 for n in counts])

    def _run(self, say: Callable[[int], Floats], total: int, highest: int) -> Floats:
        """The player can say no number above `highest`."""
        rng = self.rng
        pause = rng.uniform(0.15, SLOWEST_PAUSE_SECONDS if rng.random() < SLOW_COUNTERS else 0.9)
        said, at = [*map(say, range(1, total + 1))], int(rng.integers(total - 1))
        match self._one_of(list(SLIPS), odds=SLIPS.values()):
            case "again":
                said.append(say(total))
            case "stammer":
                said.insert(at, say(at + 1))
            case "stops to think":
                late = -int(rng.integers(1, 3))
                said[late] = np.concatenate([self._pause(0.3, 2.3 - pause), said[late]])
            case "wrong":
                said[at] = (
                    self._word() if rng.random() < 0.5 else say(int(rng.integers(highest)) + 1)
                )
            case "wrong last":
                said[-1] = say(min(highest, total + int(rng.integers(1, 5))))
            case "drowned last":
                clatter = noises.coloured(rng, rng.standard_normal(len(said[-1]), np.float32), 4)
                said[-1] = said[-1] + clatter / clatter.std() * CLIP_LEVEL * rng.uniform(1.5, 5)
        tiring = np.linspace(0, rng.uniform(-5, 1), len(said)) + rng.normal(0, 1.5, len(said))
        parts = [
            (self._pause(0.05, pause), sound * 10 ** (db / 20))
            for sound, db in zip(said, tiring, strict=True)
        ]
        return np.concatenate([sound for part in parts for sound in part][1:])

    def _event(
        self, player: Speaker, child: Child | None, *, has_answered: bool
    ) -> tuple[Topic, Intent | None, Floats]:
        def voiced(sound: Floats) -> Floats:
            return child.says(sound, rng) if child else sound

        def briskly(sound: Floats) -> Floats:
            brisk = child and replace(child, drawn_out=child.drawn_out**0.4)
            return brisk.says(sound, rng) if brisk else sound

        rng, count = self.rng, self._count(player)
        either = Topic.COUNT if rng.random() < 0.8 else Topic.YES_NO
        match "run" if self._only_counts else self._one_of(list(EVENTS), odds=EVENTS.values()):
            case "run":
                is_mumbled = self._only_counts and rng.random() < MUMBLED_LAST
                takes = [piece for it in self._speakers for piece in it.counting if piece[0] > 2]
                if takes and rng.random() < IN_ONE_BREATH:
                    total, sound = self._one_of(takes)
                    sound = briskly(_mumbled(sound, len(sound) // total) if is_mumbled else sound)
                else:
                    total = max(3, min(count, self._count(player)))
                    last = player.numbers[total]
                    said = player.numbers | {
                        total: _mumbled(last, len(last)) if is_mumbled else last
                    }
                    highest = min(max(said), HIGHEST_COUNT)
                    sound = self._run(lambda n: voiced(said[n]), total, highest)
                if rng.random() < TALK_AFTER_A_RUN:
                    sound = np.concatenate([sound, self._pause(0.3, 1.5), self._near_talk()])
                return Topic.COUNT, Intent(Act.NUMBER, total, run_from=1), sound
            case "yes-no":
                crowd = [it for it in self._speakers if it.yes_no]
                speaker = player if player.yes_no and not player.is_real else self._one_of(crowd)
                act = self._one_of(list(speaker.yes_no))
                return Topic.YES_NO, Intent(act), voiced(speaker.yes_no[act])
            case "phrase":
                phrases = [phrase for it in self._speakers for phrase in it.phrases]
                topic, intent, sound = self._one_of(phrases)
                if topic is Topic.COUNT and rng.random() < AFTER_A_STRAY_WORD:
                    sound = np.concatenate([self._word(), self._pause(0.05, 0.4), sound])
                return topic, intent, briskly(sound)
            case "saying":
                sayings = [saying for it in self._speakers for saying in it.sayings]
                meaning, sound = self._one_of(sayings)
                return Topic.COUNT, meaning, briskly(sound)
            case "correction" if Act.NO in player.yes_no and player.code == "en":
                parts = [player.yes_no[Act.NO], self._pause(0.05, 0.5), player.numbers[count]]
                return either, Intent(Act.CORRECT, count), np.concatenate(parts)
            case "conversation":
                turns = [self._near_talk() for _ in range(rng.integers(*CONVERSATION_TURNS))]
                parts = [part for turn in turns for part in (self._pause(0.2, 1.5), turn)]
                return Topic.COUNT, None, np.concatenate(parts)
            case "noise":
                return either, None, self._noise(rng.uniform(0.5, 4))
            case "next room" if has_answered:  # Until then it might be a player who speaks softly.
                return either, None, player.numbers[count] * 10 ** (-rng.uniform(12, 20) / 20)
            case "word":
                return either, None, voiced(self._word())
            case "sentence":
                return (
                    either,
                    None,
                    self._one_of(self._one_of([self._sentences, player.talk or self._sentences])),
                )
        if rng.random() < STRANGERS_DIGITS:
            player = self._one_of([it for it in self._speakers if it.numbers and it.is_real])
            count = self._count(player)
        sound = voiced(player.numbers[count])
        if count > HIGHEST_ONE_WORD and player.code == "en" and rng.random() < PAUSE_IN_A_NUMBER:
            tens, units = (voiced(player.numbers[n]) for n in (20, count - 20))
            sound = np.concatenate([tens, self._pause(0.3, 0.9), units])
        return either, Intent(Act.NUMBER, count), sound

    def _noise(self, seconds: float) -> Floats:
        """The loudest part of a recorded noise, as loud as a player."""
        noise, length = self._one_of(self._noises)[: 8 * RATE], int(seconds * RATE)
        start = max(0, int(abs(noise).argmax()) - length // 3)
        return trimmed(noise[start : start + length])

    def _near_talk(self) -> Floats:
        return (
            self._word() if self.rng.random() < 0.4 else self._one_of(self._sentences)[: 5 * RATE]
        )

    def _lead_in(self) -> Floats:
        """Sometimes with a parent's "how many did you get?" in it."""
        if self.rng.random() > AFTER_NEAR_TALK:
            return self._pause(1, 4)
        return np.concatenate([self._pause(0.4, 1), self._near_talk(), self._pause(0.4, 2)])

    def _near_counts(self, answer: Intent | None) -> range:
        """For a task of which that answer, if it is a count, may have come."""
        if answer and answer.number and self.rng.random() > WILD_GUESSES:
            return near_counts(round(self.rng.normal(answer.number, TASK_DEVIATION)))
        return near_counts(int(self.rng.integers(*USUAL_COUNTS)))

    def _far_talk(self) -> Floats:
        """A television says numbers, yes and no as well."""
        if self.rng.random() > ANSWERS_IN_FAR_TALK:
            return self._one_of(self._sentences)
        speaker = self._one_of(self._players)
        is_a_count = self.rng.random() < 0.7 or not speaker.yes_no
        words = [*speaker.numbers.values()] if is_a_count else [*speaker.yes_no.values()]
        return self._one_of(words)

    def _background(self, length: int, kind: str) -> Floats:
        rng = self.rng
        hiss = rng.standard_normal(length, np.float32) * 10 ** (-rng.uniform(25, 60) / 20)
        if kind == "quiet":
            return np.asarray(hiss * (rng.random() < 0.8), np.float32)
        parts: list[Floats] = []
        while sum(map(len, parts)) < length:
            if kind == "talk":
                parts += [
                    self._far_talk() * rng.lognormal(0, 0.25),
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
        is_real = rng.random() < REAL_SHARE
        players = [it for it in self._players if it.is_real == is_real]
        player = self._one_of(players, odds=[len(it.numbers) ** 2 for it in players])
        child = Child.drawn(rng) if rng.random() < CHILD_SHARE else None
        speed = 1 if child else rng.uniform(0.9, 1.2)
        parts = [np.zeros(GREETING_SECONDS * RATE, np.float32)]
        answers: list[Answer] = []
        questions, is_run = [], False
        for index in range(EVENTS_A_TABLE):
            topic, intent, sound = self._event(player, child, has_answered=len(answers) > 1)
            sound = soxr.resample(sound, RATE * speed, RATE) * 10 ** (rng.normal(0, 2) / 20)
            now = sum(map(len, parts)) / RATE
            counts = self._near_counts(intent) if rng.random() < WITH_A_TASK else range(0)
            wanted = Expectation(topic, prompt_id=index + 1, lift=index, near_counts=counts)
            lead_in = self._lead_in()
            # A game asks nothing new until a run is closed, which under talk takes longer.
            questions.append((now + (max(0, len(lead_in) / RATE - 0.5) if is_run else 0), wanted))
            is_run = bool(intent and intent.run_from)
            parts += [lead_in, sound, self._pause(3.8, 4) if is_run else self._pause(1.2, 1.6)]
            start = now + len(lead_in) / RATE
            answers += [Answer(intent, start, start + len(sound) / RATE)] if intent else []
        sound = np.concatenate(parts)
        if rng.random() < 0.8:
            sound = scipy.signal.fftconvolve(sound, noises.room(rng))[: len(sound)]
        odds = [
            share * (CHILDREN_IN_NOISE if child and room != "quiet" else 1)
            for room, share in BACKGROUNDS.items()
        ]
        room = self._one_of(list(BACKGROUNDS), odds)
        room = "gate" if rng.random() < GATED_SHARE else room
        if room == "gate":
            sound = _gated(sound, rng.uniform(0, LONGEST_GATE_SECONDS))
        else:
            sound = sound + self._background(len(sound), room) * CLIP_LEVEL
        voices = "child-like" if child else "real" if is_real else "synthetic"
        return Table(
            code=self._code,
            fold=self._fold,
            setting=f"{voices}, {room}",
            sound=np.asarray(sound * 10 ** rng.uniform(-0.7, 0.3), np.float32),
            questions=questions,
            answers=answers,
        )
