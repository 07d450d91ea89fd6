"""A possible answer, and the evidence for it that the sound and the table give."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from ..messages import DOUBTFUL, Intent
from . import closer_look
from .closer_look import Look
from .confidence import Evidence, Kind
from .model import Model
from .tape import Tape
from .transcriber import LATE_SECONDS, HeardWord

WORTH_REPORTING = 0.1
ONE_VOICE_DECIBELS = 5
"""Words this near in loudness are taken for the same voice."""
ANSWERS_REMEMBERED = 7
HALF_A_WORD_SECONDS = 0.25
LATELY_SECONDS = 8
LONG_PAUSE_SECONDS = 2.5
WORDS_REMEMBERED = 60


@dataclass(frozen=True)
class Candidate:
    kind: Kind
    intent: Intent | None
    words: Sequence[HeardWord]
    evidence: Evidence
    confidence: float
    """That it is right."""
    meant: float
    """That its sound was a player's answer to us, rightly heard or not."""
    rivals: tuple[int, ...] = ()

    @property
    def start(self) -> float:
        return self.words[0].start

    @property
    def end(self) -> float:
        return self.words[-1].end


def best_of(candidates: Iterable[Candidate]) -> Candidate | None:
    answers = (it for it in candidates if it.intent and it.confidence >= WORTH_REPORTING)
    return max(answers, key=lambda it: it.confidence, default=None)


def doubted(candidate: Candidate) -> Candidate:
    return replace(candidate, confidence=min(candidate.confidence, DOUBTFUL))


def clipped(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def loudest(words: Iterable[HeardWord]) -> float:
    return max(word.decibels for word in words)


def as_loud_as(decibels: float, words: Iterable[HeardWord]) -> list[HeardWord]:
    return [word for word in words if word.decibels > decibels - ONE_VOICE_DECIBELS]


class Scales:
    """Weighs candidates against the room's sound, and against this table's own players."""

    def __init__(self, model: Model, tape: Tape) -> None:
        self._model, self._tape = model, tape
        self._table_levels: deque[float] = deque(maxlen=ANSWERS_REMEMBERED)
        self._words: deque[HeardWord] = deque(maxlen=WORDS_REMEMBERED)
        self._looks: deque[tuple[HeardWord, Look]] = deque(maxlen=8)

    def note(self, words: Iterable[HeardWord]) -> None:
        self._words += words

    def learn(self, answer: Candidate) -> None:
        voice = as_loud_as(loudest(answer.words), answer.words)
        self._table_levels.append(median(word.decibels for word in voice))

    def look(self, word: HeardWord) -> Look:
        if word not in dict(self._looks):
            self._looks.append(
                (word, closer_look.look(self._model, self._tape, word.start, word.end))
            )
        return dict(self._looks)[word]

    def loudest_sound(self, start: float, end: float) -> HeardWord:
        """Where a word would be, if one was said in that time."""
        at = self._tape.loudest_moment(start, end) + LATE_SECONDS
        begins, ends = max(start, at - HALF_A_WORD_SECONDS), at + HALF_A_WORD_SECONDS
        return HeardWord("", begins, ends, decibels=self._tape.peak(start, end), lead=0)

    def loudness(
        self, start: float, end: float, decibels: float, *, voice_began: float = math.inf
    ) -> Evidence:
        """What the same voice has said since it began is no talk before it."""
        tape, table, before = self._tape, self._table_levels, start - HALF_A_WORD_SECONDS
        began = min(start, voice_began)
        until = began - HALF_A_WORD_SECONDS
        since = until - LATELY_SECONDS
        lately = tape.levels(since, until) or [tape.floor]
        as_loud = sum(level > decibels - 2 * ONE_VOICE_DECIBELS for level in lately)
        near = as_loud_as(
            decibels, (it for it in self._words if since < it.start < it.end <= began)
        )
        return Evidence(
            sound_before=as_loud / len(lately),
            talk_before=math.log1p(len(near)),
            pause_before=min(began - near[-1].end, LONG_PAUSE_SECONDS)
            if near
            else LONG_PAUSE_SECONDS,
            over_before=clipped(decibels - tape.peak(before - 1, before), -3, 15),
            over_after=clipped(decibels - tape.peak(end + 0.1, end + 0.7), -3, 15),
            over_room=clipped(decibels - tape.usual_peak(since, until), -3, 15),
            over_floor=clipped(decibels - tape.floor, 0, 25),
            under_table=clipped(min(table) - decibels - 1, 0, 10) if table else 0,
            knows_table=bool(table),
        )

    def weigh(
        self, kind: Kind, intent: Intent | None, words: Sequence[HeardWord], evidence: Evidence
    ) -> Candidate:
        fitted = self._model.confidence
        right, meant = fitted.right(kind, evidence), fitted.meant(kind, evidence)
        return Candidate(kind, intent, words, evidence, confidence=right, meant=meant)
