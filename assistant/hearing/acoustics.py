"""What the sound itself says of some words: how loud they were, and a closer look at them."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from statistics import median

from . import choices
from .candidates import ONE_VOICE_DECIBELS, Candidate, as_loud_as, clipped, loudest
from .closer_look import CloserLook
from .confidence import Evidence
from .model import Model
from .rescoring import Clip, Opinion
from .tape import Tape
from .transcriber import LATE_SECONDS, HeardWord

ANSWERS_REMEMBERED = 7
HALF_A_WORD_SECONDS = 0.25
LATELY_SECONDS = 8
LONG_PAUSE_SECONDS = 2.5
WORDS_REMEMBERED = 60

BEFORE_A_LOOK_SECONDS = 0.4
AFTER_A_LOOK_SECONDS = 0.3
AMPLIFIED_TO_DECIBELS = -32
"""For a fainter word: the network loses soft consonants under its floor."""
GATE_DECIBELS = 50
"""A word that leaps by so much, straight to its full loudness, was cut by a noise gate."""


class Acoustics:
    """It compares with the room's sound, and with this table's own players."""

    def __init__(self, model: Model, tape: Tape) -> None:
        self.model, self.tape = model, tape
        self._table_levels: deque[float] = deque(maxlen=ANSWERS_REMEMBERED)
        self._words: deque[HeardWord] = deque(maxlen=WORDS_REMEMBERED)
        self._looks: deque[tuple[HeardWord, Opinion]] = deque(maxlen=8)

    def note(self, words: Iterable[HeardWord]) -> None:
        self._words += words

    def words_since(self, since: float) -> list[HeardWord]:
        return [word for word in self._words if word.start >= since]

    def learn(self, answer: Candidate) -> None:
        voice = as_loud_as(loudest(answer.words), answer.words)
        self._table_levels.append(median(word.decibels for word in voice))

    def look(self, word: HeardWord, *, is_in_a_run: bool = False) -> Opinion:
        if word not in dict(self._looks):
            stands_out, end = self.stands_out(word), word.end
            if stands_out and not is_in_a_run:
                end = max(end, self.voice_around(word)[1] - LATE_SECONDS)
            look = self._look(word.start, end, is_near=stands_out or is_in_a_run)
            self._looks.append((word, look))
        return dict(self._looks)[word]

    def stands_out(self, word: HeardWord) -> bool:
        return word.decibels > self._room_before(word) + ONE_VOICE_DECIBELS

    def _room_before(self, word: HeardWord) -> float:
        return self.tape.usual_peak(word.start - LATELY_SECONDS, word.start - HALF_A_WORD_SECONDS)

    def _look(self, start: float, end: float, *, is_near: bool) -> Opinion:
        tape, language = self.tape, self.model.language
        begin = max(0, start - BEFORE_A_LOOK_SECONDS)
        gain = 10 ** (max(0, AMPLIFIED_TO_DECIBELS - tape.peak(begin, end)) / 20)
        clip = Clip(
            sound=tape.sound(begin, end + AFTER_A_LOOK_SECONDS) * gain,
            code=language.code,
            choices=choices.for_a_word(language),
            focus=(start - begin, end - begin),
            is_near=is_near,
        )
        found = CloserLook(self.model).rescore(clip)
        spans = {
            meaning: replace(it, start=it.start + begin, end=it.end + begin)
            for meaning, it in found.spans.items()
        }
        return replace(found, spans=spans)

    def loudest_sound(self, start: float, end: float) -> HeardWord:
        """Where a word would be, if one was said in that time."""
        at = self.tape.loudest_moment(start, end) + LATE_SECONDS
        begins, ends = max(start, at - HALF_A_WORD_SECONDS), at + HALF_A_WORD_SECONDS
        return HeardWord("", begins, ends, decibels=self.tape.peak(start, end), lead=0)

    def voice_around(self, word: HeardWord) -> tuple[float, float]:
        """From and until when the voice that said it went on. Vosk times a long vowel badly."""
        room = self._room_before(word)
        under_it = clipped(word.decibels - room, ONE_VOICE_DECIBELS + 2, 3 * ONE_VOICE_DECIBELS)
        return self.tape.unbroken(word.start - LATE_SECONDS, word.end, word.decibels - under_it)

    def loudness(
        self, start: float, end: float, decibels: float, *, voice_began: float = math.inf
    ) -> Evidence:
        """What the same voice has said since it began is no talk before it."""
        tape, table, before = self.tape, self._table_levels, start - HALF_A_WORD_SECONDS
        began = min(start, voice_began)
        until = began - HALF_A_WORD_SECONDS
        since = until - LATELY_SECONDS
        lately = tape.levels(since, until) or [tape.floor]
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
            over_before=clipped(decibels - tape.peak(before - 1, before), -3, 15),
            over_after=clipped(decibels - tape.peak(end + 0.1, end + 0.7), -3, 15),
            over_after_voice=clipped(
                decibels - tape.peak(voice_end + 0.1, voice_end + 0.7), -3, 15
            ),
            voice_after=voice_end - end,
            over_room=clipped(decibels - tape.usual_peak(since, until), -3, 15),
            over_floor=clipped(decibels - tape.floor, 0, 25),
            under_table=clipped(min(table) - decibels - 1, 0, 10) if table else 0,
            knows_table=bool(table),
            is_english=self.model.language.code == "en",
            is_gated=tape.leaps(
                before, start + LATE_SECONDS, by=GATE_DECIBELS, to=decibels - ONE_VOICE_DECIBELS
            ),
        )
