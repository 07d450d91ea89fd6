"""What the sound itself says of some words: how loud they were, and which number they were."""

import math
from collections import deque
from collections.abc import Iterable
from statistics import median

from ..language.parser import parser_for
from ..messages.intents import Intent
from .audio_buffer import AudioBuffer
from .candidates import ONE_VOICE_DECIBELS, Candidate, KeyWord, as_loud_as, clipped, loudest
from .confidence import Evidence
from .counts.emissions import Levels
from .look import look_at
from .model import Model
from .rescoring import Opinion
from .transcriber import LATE_SECONDS, HeardWord

ANSWERS_REMEMBERED = 7
HALF_A_WORD_SECONDS = 0.25
LATELY_SECONDS = 8
LONG_PAUSE_SECONDS = 2.5
LONGEST_GOING_ON_SECONDS = 1.5
WORDS_REMEMBERED = 60

EDGE_SECONDS = 0.2
CLEAR_LEAD = 1
PAUSE_IN_A_NUMBER_SECONDS = 1.1
"""As in a child's "twenty ... two"."""
NO_OPINION = Opinion(scores={None: 0}, unseen=-25)
"""Of far talk, on which the count decoder rests."""
NEAR_OVER_FLOOR_DECIBELS = 10
NEAR_THE_TABLE_DECIBELS = 7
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

    def numbers_before(self, candidate: Candidate, seconds: float) -> list[int]:
        """Those that Vosk heard in the same voice, in so many seconds before it."""
        since = candidate.start - seconds
        before = (it for it in self.words_before(candidate.start) if it.end > since)
        return parser_for(self.model.language).numbers(as_loud_as(loudest(candidate.words), before))

    def learn(self, answer: Candidate) -> None:
        voice = as_loud_as(loudest(answer.words), answer.words)
        self._table_levels.append(median(word.decibels for word in voice))

    def look(self, word: HeardWord) -> Opinion:
        if self.is_far(word):
            return NO_OPINION
        if word not in dict(self._looks):
            start, end = self._room_for(word)
            opinion = look_at(start, end, audio=self.audio, model=self.model.counts)
            self._looks.append((word, opinion))
        return dict(self._looks)[word]

    def _room_for(self, word: HeardWord) -> tuple[float, float]:
        """Vosk may have missed either end of a word, so all of its voice is taken in.

        A word beside it limits that. One that Vosk only guessed at may hold some of its sounds.
        """
        start, end = self.voice_around(word) if self.stands_out(word) else (math.inf, 0)
        start, end = min(start, word.start - EDGE_SECONDS), max(end, word.end) + EDGE_SECONDS
        for other in self._words:
            overlap = (
                EDGE_SECONDS if other.lead < CLEAR_LEAD or other.text in self.model.talk else 0
            )
            if other.end <= word.start:
                start = max(start, min(other.end, word.start - overlap))
            elif other.start >= word.end:
                end = min(end, other.start + overlap)
        return start, end

    def key_word(self, word: HeardWord, meaning: Intent | None) -> KeyWord:
        return KeyWord(word, meaning, self.look(word), self._is_gated(word))

    def is_far(self, word: HeardWord) -> bool:
        return word.decibels <= self.audio.far_level(word.start)

    def _is_gated(self, word: HeardWord) -> bool:
        """A noise gate may have cut off its beginning."""
        since, until = word.start - HALF_A_WORD_SECONDS, word.start + LATE_SECONDS
        least = word.decibels - ONE_VOICE_DECIBELS
        return self.audio.leaps(since, until, by=GATE_DECIBELS, to=least)

    def is_near(self, word: HeardWord) -> bool:
        """It is well above the room's quiet, and about as loud as this table's players."""
        quietest = min(self._table_levels, default=word.decibels) - NEAR_THE_TABLE_DECIBELS
        return word.decibels >= max(self.audio.floor + NEAR_OVER_FLOOR_DECIBELS, quietest)

    def over_room(self, word: HeardWord) -> float:
        return word.decibels - self._room_before(word)

    def stands_out(self, word: HeardWord) -> bool:
        return self.over_room(word) > ONE_VOICE_DECIBELS

    def _room_before(self, word: HeardWord) -> float:
        return self.audio.usual_peak(word.start - LATELY_SECONDS, word.start - HALF_A_WORD_SECONDS)

    def softest_beside(self, word: HeardWord) -> float:
        """The least level of another word in the same voice. In a quiet room it is lower."""
        return Levels(word.decibels, self._room_before(word)).near

    def voice_around(self, word: HeardWord, *, over_pauses: bool = False) -> tuple[float, float]:
        """From and until when the voice that said it went on. Vosk times a long vowel badly."""
        if over_pauses:
            least = self.softest_beside(word)
            return self.audio.unbroken(word.start, word.end, least, PAUSE_IN_A_NUMBER_SECONDS)
        room = self._room_before(word)
        under_it = clipped(word.decibels - room, ONE_VOICE_DECIBELS + 2, 3 * ONE_VOICE_DECIBELS)
        return self.audio.unbroken(word.start - LATE_SECONDS, word.end, word.decibels - under_it)

    def loudness(self, start: float, end: float, decibels: float) -> Evidence:
        """Counting that has just been going on is no talk before it."""
        audio, table = self.audio, self._table_levels
        began = min(start, audio.counting_since)
        until = began - HALF_A_WORD_SECONDS
        earlier = (it for it in self._words if until - LATELY_SECONDS < it.start < it.end <= began)
        near = as_loud_as(decibels, earlier)
        said = HeardWord("", start, end, decibels=decibels, lead=0)
        _, voice_end = self.voice_around(said)
        _, last_sound = self.voice_around(said, over_pauses=True)

        def share_before(seconds: float, under_it: float) -> float:
            levels = audio.levels(until - seconds, until) or [audio.floor]
            return sum(level > decibels - under_it for level in levels) / len(levels)

        pause = began - near[-1].end if near else LONG_PAUSE_SECONDS
        return Evidence(
            sound_before=share_before(LATELY_SECONDS, 2 * ONE_VOICE_DECIBELS),
            loud_before=share_before(LONG_PAUSE_SECONDS, ONE_VOICE_DECIBELS + 1),
            pause_before=min(pause, LONG_PAUSE_SECONDS),
            voice_after=voice_end - end,
            goes_on=min(last_sound - end, LONGEST_GOING_ON_SECONDS),
            seconds=end - start,
            over_after_voice=clipped(
                decibels - audio.peak(voice_end + 0.1, voice_end + 0.7), -3, 15
            ),
            under_table=clipped(min(table) - decibels - 1, 0, 10) if table else 0,
        )
