"""A stream of sound as a stream of words, each with its time, its loudness and its lead."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ..audio import SILENCE_DECIBELS, Samples
from ..language import Language
from ..language.parser import Parser, parser_for
from ..language.phrases import UNKNOWN
from ..language.readings import Reading
from ..language.words import Word
from ..messages.utterances import Expectation, Topic
from .audio_buffer import AudioBuffer
from .model import ALTERNATIVES, Model
from .word_decoder import Alternative, WordDecoder

# Decoding starts this far above the room's level, and stops this far below the voice's.
ONSET_DECIBELS = 5
FADED_DECIBELS = 22
SILENT_DECIBELS = -75
PRE_ROLL_SECONDS = 0.5
# Seconds of quiet that end a segment. "Six...teen" has a gap that must not.
AFTER_AN_ANSWER = 0.17
AFTER_OTHER_WORDS = 0.45
AFTER_THE_NEAR_VOICE = 0.8
"""While far talk goes on."""
ONSET_SECONDS = 0.1
# While sound goes on, a word shows this long after it began.
LAG_SECONDS = 0.5
# The network names a sound about this long after it begins.
LATE_SECONDS = 0.1
# A lattice grows faster than its sound, and Vosk keeps all features until it is finished.
LONGEST_SEGMENT_SECONDS = 9
LONGEST_OPEN_SECONDS = 60
SHORTEST_WORD_SECONDS = 0.15
LONGEST_WORD_SECONDS = 2.8
LONGEST_LEAD = 7.0
MOST_WORDS_READ_UNDER_WAY = 6


@dataclass(frozen=True)
class HeardWord(Word):
    decibels: float = 0
    lead: float = LONGEST_LEAD
    """How much likelier the alternatives with it are than those without, in natural-log units."""
    segment: "Segment | None" = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Segment:
    """All that Vosk made of the sound between two cuts."""

    alternatives: list[Alternative]

    @property
    def unseen(self) -> float:
        """The least by which the best leads any alternative that is not listed."""
        best, last = self.alternatives[0].score, self.alternatives[-1].score
        return (
            min(best - last, LONGEST_LEAD)
            if len(self.alternatives) == ALTERNATIVES
            else LONGEST_LEAD
        )

    def lead(self, start: float, end: float, agrees: Callable[[list[Word]], bool]) -> float:
        """The log odds of the alternatives whose words in that time agree, against the rest."""
        best = self.alternatives[0].score
        odds = {True: math.exp(-LONGEST_LEAD), False: math.exp(-self.unseen)}
        verdicts: dict[tuple[str, ...], bool] = {}  # Most alternatives differ only at other times.
        for other in self.alternatives:
            words = [word for word in other.words if overlap(word, start, end) > 0]
            if (texts := tuple(word.text for word in words)) not in verdicts:
                verdicts[texts] = agrees(words)
            odds[verdicts[texts]] += math.exp(other.score - best)
        return min(math.log(odds[True] / odds[False]), LONGEST_LEAD)


def overlap(word: Word, start: float, end: float) -> float:
    return min(word.end, end) - max(word.start, start)


def as_one_word(words: Sequence[HeardWord]) -> HeardWord:
    text, decibels = " ".join(word.text for word in words), max(word.decibels for word in words)
    return HeardWord(text, words[0].start, words[-1].end, decibels=decibels, lead=words[-1].lead)


def _heard_words(
    alternatives: list[Alternative], audio: AudioBuffer, language: Language
) -> list[HeardWord]:
    """Those of the best alternative."""
    segment, words = Segment(alternatives), alternatives[0].words
    homophones = language.phrases.homophones

    def heard(word: Word, next_onset: float) -> HeardWord:
        sound = homophones.get(word.text, word.text)

        def has_it(others: list[Word]) -> bool:
            return any(homophones.get(it.text, it.text) == sound for it in others)

        return HeardWord(
            word.text,
            word.start,
            word.end,
            decibels=audio.peak(word.start - LATE_SECONDS, min(word.end, next_onset)),
            lead=segment.lead(word.start, word.end, has_it),
            segment=segment,
        )

    onsets = [word.start - LATE_SECONDS for word in words[1:]] + [math.inf]
    return list(map(heard, words, onsets))


# The words under way are asked about at every block, and change far more seldom.
@lru_cache(maxsize=4)
def _reading(parser: Parser, texts: tuple[str, ...], wanted: Expectation) -> Reading | None:
    is_short = 0 < len(texts) <= MOST_WORDS_READ_UNDER_WAY
    return parser.read([*map(Word, texts)], wanted.topic, wanted.question) if is_short else None


@lru_cache(maxsize=4)
def _numbers(parser: Parser, texts: tuple[str, ...]) -> list[int]:
    return parser.numbers([*map(Word, texts)])


class Transcriber:
    """A quiet room costs no decoding, and nor does far talk."""

    def __init__(self, model: Model, audio: AudioBuffer, *, ends_early: bool) -> None:
        """With `ends_early`, a segment ends sooner when its words make a whole answer."""
        self._model, self._audio, self._ends_early = model, audio, ends_early
        self._parser = parser_for(model.language)
        self._wanted = Expectation(Topic.COUNT)
        self._decoder: WordDecoder | None = None
        self._opened_at = self._cut_at = self._loud_at = self._near_at = 0.0
        self._peak = self._far_level = SILENCE_DECIBELS

    @property
    def _partial(self) -> tuple[str, ...]:
        """The words under way, which have no times yet."""
        return self._decoder.partial if self._decoder else ()

    @property
    def has_words_under_way(self) -> bool:
        return not self._model.talk.issuperset(self._partial)

    @property
    def reading(self) -> Reading | None:
        """Of the words under way."""
        return _reading(self._parser, self._partial, self._wanted)

    @property
    def numbers(self) -> list[int]:
        """Among the words under way."""
        return _numbers(self._parser, self._partial)

    @property
    def _is_a_whole_answer(self) -> bool:
        reading = self.reading
        if reading is None or reading.strays or reading.words[-1] < len(self._partial) - 1:
            return False
        return not any(map(self._parser.may_go_on, self.numbers[-1:]))

    def listen_for(self, wanted: Expectation) -> list[HeardWord]:
        """Another topic needs another grammar, but an answer that is under way is heard out."""
        is_new_topic = wanted.topic is not self._wanted.topic
        if is_new_topic and self.reading:
            return []
        self._wanted = wanted
        return self.close() if is_new_topic else []

    @property
    def known_until(self) -> float:
        return (
            max(self._cut_at, self._audio.now - LAG_SECONDS) if self._decoder else self._audio.now
        )

    def take(self, block: Samples) -> list[HeardWord]:
        """Call it when the audio has the block. Returns the words of a segment that has ended."""
        audio, decoder = self._audio, self._decoder
        if decoder is None:
            if audio.level > max(audio.floor + ONSET_DECIBELS, SILENT_DECIBELS):
                self._far_level = audio.far_level(audio.now)
                if self._is_near:
                    self._open()
            return []
        at_a_gap = decoder.feed(block)
        self._peak = max(self._peak, audio.level)
        if audio.level > max(audio.floor + ONSET_DECIBELS, self._peak - FADED_DECIBELS):
            self._loud_at = audio.now
        if self._is_near:
            self._near_at = audio.now
        quiet = audio.now - self._loud_at
        is_answered = self._ends_early and quiet >= AFTER_AN_ANSWER and self._is_a_whole_answer
        if (
            is_answered
            or quiet >= AFTER_OTHER_WORDS
            or audio.now - self._near_at >= AFTER_THE_NEAR_VOICE
        ):
            return self.close()
        if at_a_gap and audio.now - self._opened_at > LONGEST_OPEN_SECONDS:
            return self.close()
        if at_a_gap or audio.now - self._cut_at > LONGEST_SEGMENT_SECONDS:
            self._cut_at = self.known_until
            self._peak = audio.peak(self._cut_at, audio.now)
            self._far_level = audio.far_level(audio.now)
            return self._words(decoder.cut())
        return []

    @property
    def _is_near(self) -> bool:
        audio = self._audio
        return audio.peak(audio.now - ONSET_SECONDS, audio.now) > self._far_level

    def _open(self) -> None:
        audio = self._audio
        start = max(0, audio.now - PRE_ROLL_SECONDS, self._cut_at)
        self._decoder = WordDecoder(self._model.recogniser(self._wanted.topic), start)
        self._decoder.feed(*audio.blocks(start, audio.now))
        self._opened_at = self._cut_at = start
        self._peak, self._loud_at, self._near_at = audio.level, audio.now, audio.now

    def close(self) -> list[HeardWord]:
        decoder, self._decoder = self._decoder, None
        if decoder is None:
            return []
        audio, start, self._cut_at = self._audio, self._cut_at, self._loud_at
        words = self._words(decoder.finish())
        is_short = (
            SHORTEST_WORD_SECONDS < self._loud_at - start - PRE_ROLL_SECONDS < LONGEST_WORD_SECONDS
        )
        if not words and is_short and self._peak > audio.floor + FADED_DECIBELS:
            # A lone sound in which Vosk found no word may still be one, for the count decoder.
            return [
                HeardWord(
                    UNKNOWN, start + PRE_ROLL_SECONDS, self._loud_at, decibels=self._peak, lead=0
                )
            ]
        return words

    def _words(self, alternatives: list[Alternative]) -> list[HeardWord]:
        return _heard_words(alternatives, self._audio, self._model.language)
