"""What the sound itself says of some words: how loud they were, and which number they were."""

import math
from collections import deque
from collections.abc import Iterable
from statistics import median

from .audio_buffer import AudioBuffer
from .candidates import ONE_VOICE_DECIBELS, Candidate, as_loud_as, clipped, loudest
from .confidence import Evidence
from .look import Look
from .model import Model
from .rescoring import Opinion
from .transcriber import LATE_SECONDS, HeardWord

ANSWERS_REMEMBERED = 7
HALF_A_WORD_SECONDS = 0.25
LATELY_SECONDS = 8
LONG_PAUSE_SECONDS = 2.5
WORDS_REMEMBERED = 60

AROUND_A_WORD_SECONDS = 0.2
PAUSE_IN_A_NUMBER_SECONDS = 1.0
"""As in a child's "twenty ... two"."""
NO_OPINION = Opinion(scores={None: 0}, unseen=-25)
"""Of far talk, on which the count decoder rests."""
GATE_DECIBELS = 50
"""A word that leaps by so much, straight to its full loudness, was cut by a noise gate."""


class Acoustics:
    """It compares with the room's sound, and with this table's own players."""

    def __init__(self, model: Model, audio: AudioBuffer) -> None:
        self.model, self.audio = model, audio
        self._table_levels: deque[float] = deque(maxlen=ANSWERS_REMEMBERED)
        self._words: deque[HeardWord] = deque(maxlen=WORDS_REMEMBERED)
        self._looks: deque[tuple[HeardWord, Opinion]] = deque(maxlen=8)

    def note(self, words: Iterable[HeardWord]) -> None:
        self._words += words

    def words_before(self, moment: float) -> list[HeardWord]:
        return [word for word in self._words if word.end <= moment]

    def learn(self, answer: Candidate) -> None:
        voice = as_loud_as(loudest(answer.words), answer.words)
        self._table_levels.append(median(word.decibels for word in voice))

    def look(self, word: HeardWord) -> Opinion:
        """Vosk may have missed either end of a word, so the look takes in all of its voice."""
        if self.is_far(word):
            return NO_OPINION
        if word not in dict(self._looks):
            start, end = self.voice_around(word) if self.stands_out(word) else (math.inf, 0)
            start = max([start, *(it.end for it in self._words if it.end <= word.start)])
            end = min([end, *(it.start for it in self._words if it.start >= word.end)])
            start = min(start + LATE_SECONDS, word.start - AROUND_A_WORD_SECONDS / 2)
            end = max(end, word.end) + AROUND_A_WORD_SECONDS / 2
            self._looks.append((word, self.look_between(start, end).opinion))
        return dict(self._looks)[word]

    def look_between(self, start: float, end: float) -> Look:
        margin = AROUND_A_WORD_SECONDS / 2
        return Look.at(start - margin, end + margin, audio=self.audio, model=self.model.counts)

    def is_far(self, word: HeardWord) -> bool:
        return word.decibels <= self.audio.far_level(word.start)

    def stands_out(self, word: HeardWord) -> bool:
        return word.decibels > self._room_before(word) + ONE_VOICE_DECIBELS

    def _room_before(self, word: HeardWord) -> float:
        return self.audio.usual_peak(word.start - LATELY_SECONDS, word.start - HALF_A_WORD_SECONDS)

    def voice_around(self, word: HeardWord, *, over_pauses: bool = False) -> tuple[float, float]:
        """From and until when the voice that said it went on. Vosk times a long vowel badly."""
        if over_pauses:
            least, gap = word.decibels - ONE_VOICE_DECIBELS, PAUSE_IN_A_NUMBER_SECONDS
            return self.audio.unbroken(word.start, word.end, least, gap)
        room = self._room_before(word)
        under_it = clipped(word.decibels - room, ONE_VOICE_DECIBELS + 2, 3 * ONE_VOICE_DECIBELS)
        return self.audio.unbroken(word.start - LATE_SECONDS, word.end, word.decibels - under_it)

    def loudness(self, start: float, end: float, decibels: float) -> Evidence:
        """Counting that has just been going on is no talk before it."""
        audio, table, before = self.audio, self._table_levels, start - HALF_A_WORD_SECONDS
        began = min(start, audio.counting_since)
        until = began - HALF_A_WORD_SECONDS
        since = until - LATELY_SECONDS
        lately = audio.levels(since, until) or [audio.floor]
        as_loud = sum(level > decibels - 2 * ONE_VOICE_DECIBELS for level in lately)
        near = as_loud_as(
            decibels, (it for it in self._words if since < it.start < it.end <= began)
        )
        _, voice_end = self.voice_around(HeardWord("", start, end, decibels=decibels, lead=0))
        return Evidence(
            sound_before=as_loud / len(lately),
            talk_before=math.log1p(len(near)),
            pause_before=min(began - near[-1].end, LONG_PAUSE_SECONDS)
            if near
            else LONG_PAUSE_SECONDS,
            over_before=clipped(decibels - audio.peak(before - 1, before), -3, 15),
            over_after=clipped(decibels - audio.peak(end + 0.1, end + 0.7), -3, 15),
            over_after_voice=clipped(
                decibels - audio.peak(voice_end + 0.1, voice_end + 0.7), -3, 15
            ),
            voice_after=voice_end - end,
            over_room=clipped(decibels - audio.usual_peak(since, until), -3, 15),
            over_floor=clipped(decibels - audio.floor, 0, 25),
            under_table=clipped(min(table) - decibels - 1, 0, 10) if table else 0,
            knows_table=bool(table),
            is_english=self.model.language.code == "en",
            is_gated=audio.leaps(
                before, start + LATE_SECONDS, by=GATE_DECIBELS, to=decibels - ONE_VOICE_DECIBELS
            ),
        )
