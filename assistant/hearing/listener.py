"""Finds where each answer ends, in a stream of sound."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ..language.parser import Word, parser_for
from ..language.topics import ACTS
from ..messages import Act, Counting, Expectation, Topic, Utterance
from .decoder import BLOCK, BLOCK_SECONDS, Decoder, Samples, decibels
from .judge import Judge
from .model import Model

# Seconds of quiet that close ...
COMPLETE = 0.23
MAY_GO_ON = 0.9  # "twenty", which may become "twenty one"
AFTER_NO = 0.7  # "no", which may become "no, thirteen", and the Hare card "two"
INCOMPLETE = 0.8
# Seconds without a new word that close, however loud the room is ...
IN_NOISE = 0.45  # on top of the above
AFTER_WAIT = 10.0
TALK = 8.0

COUNTING_ON = 4.0
BURST = (0.1, 0.9)

PRE_ROLL_BLOCKS = 25
MARGIN_BLOCKS = 13  # The model loses a word at the very start or end of its sound.
ONSET_DECIBELS = 5
SILENCE_DECIBELS = -75
VOICE_DECIBELS = 12
QUIETEST_VOICE_DECIBELS = -45


class _Blocks:
    """Cuts a stream into equal blocks."""

    def __init__(self) -> None:
        self._rest: Samples = np.zeros(0, np.float32)

    def of(self, samples: Samples) -> Iterator[Samples]:
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) // BLOCK * BLOCK
        self._rest = samples[whole:]
        return iter(samples[:whole].reshape(-1, BLOCK))


def hear_whole(model: Model, sound: Iterable[Samples], topic: Topic) -> Utterance:
    """Takes all the sound as one answer."""
    decoder, blocks = Decoder(model, topic), _Blocks()
    margin = np.zeros(MARGIN_BLOCKS * BLOCK, np.float32)
    for samples in chain([margin], sound, [margin]):
        for block in blocks.of(samples):
            decoder.feed(block, decibels(block))
    return Judge(model.language).verdict(decoder.finish(), topic)


class Listener:
    """Its clock, `now`, is the length of the sound that it was fed."""

    def __init__(self, model: Model) -> None:
        self.expectation = Expectation(Topic.COUNT)
        self.level = self._floor = -100.0
        self._model = model
        self._judge = Judge(model.language)
        self._parser = parser_for(model.language)
        self._blocks = _Blocks()
        self._block_count = 0
        self._recent: deque[tuple[Samples, float]] = deque(maxlen=PRE_ROLL_BLOCKS)
        self._levels: deque[float] = deque(maxlen=100)
        self._decoder: Decoder | None = None
        self._topic = Topic.COUNT
        self._heard: list[str] = []
        self._words: list[Word] = []
        self._run: int | None = None
        self._peak = self._loud_at = self._word_at = self._run_at = self._opened_at = 0.0
        self._most_steps = 0
        self._burst = 0.0
        self._last_answer = (0, 0.0)
        self._quiet_needed = INCOMPLETE

    @property
    def now(self) -> float:
        return self._block_count * BLOCK_SECONDS

    @property
    def is_counting(self) -> bool:
        return self._run is not None

    @property
    def is_answering(self) -> bool:
        """Whether someone is saying the game's words just now, and not only talking."""
        return (self.is_counting and self._most_steps > 1) or 0 < len(self._words) == len(
            self._heard
        )

    @property
    def holds_only_talk(self) -> bool:
        """Whether what was heard so far has ended, and is neither an answer nor a run."""
        means_nothing = not self._parser.read([*map(Word, self._heard)], self._topic)
        is_over = self.now - self._loud_at > 0.12
        return bool(self._heard) and means_nothing and is_over and self._most_steps < 2

    @property
    def hears_a_voice(self) -> bool:
        """Known before any word is: a sound well above the room's, and too long for a clink."""
        threshold = max(self._floor + VOICE_DECIBELS, QUIETEST_VOICE_DECIBELS)
        return sum(level > threshold for _, level in list(self._recent)[-8:]) >= 7

    def feed(self, samples: Samples) -> Iterator[Utterance | Counting]:
        for block in self._blocks.of(samples):
            yield from self._take(block)

    def skip(self, block: Samples) -> Iterator[Utterance | Counting]:
        """Lets a block's time pass unheard."""
        self._block_count += len(block) // BLOCK
        self._recent.clear()
        return self.close()

    def finish(self) -> Iterator[Utterance | Counting]:
        """For the end of a recording."""
        yield from self.feed(np.zeros(MARGIN_BLOCKS * BLOCK, np.float32))
        yield from self.close()

    def abandon(self) -> None:
        """Forgets the open answer, whose end will never come."""
        list(self.close())

    def close(self) -> Iterator[Utterance | Counting]:
        """Ends the open answer now."""
        decoder, counting = self._decoder, self.is_counting
        self._decoder, self._heard, self._words, self._run = None, [], [], None
        if counting:
            yield Counting(None)
        if decoder and (alternatives := decoder.finish())[0].words:
            heard = self._judge.verdict(alternatives, self._topic)
            if heard.intent and heard.intent.number and (counting or not heard.sure):
                self._last_answer = (heard.intent.number, self.now)
            yield heard

    def _take(self, block: Samples) -> Iterator[Utterance | Counting]:
        self._block_count += 1
        self.level = level = decibels(block)
        self._levels.append(level)
        self._recent.append((block, level))
        self._floor = floor = sorted(self._levels)[len(self._levels) // 6]
        if self._topic is not self.expectation.topic and not self._words:
            yield from self.close()
            self._topic = self.expectation.topic
        if self._decoder:
            self._decoder.feed(block, level)
        elif level > max(floor + ONSET_DECIBELS, SILENCE_DECIBELS) or self._block_count == 1:
            self._decoder = self._open()
        else:
            return  # A quiet room costs no decoding.
        self._peak = max(self._peak, level)
        if level > max(floor + ONSET_DECIBELS + 1, self._peak - 24):
            self._loud_at = self.now
        if level > self._peak - 12 and self.now - self._run_at > 0.5:
            self._burst += BLOCK_SECONDS
        if self._decoder.words != self._heard:
            yield from self._notice(self._decoder.words)
        if self._has_ended():
            if self.now - self._word_at < IN_NOISE + COMPLETE:
                self._recent.clear()  # Else the answer's tail would be heard twice.
            yield from self.close()

    def _open(self) -> Decoder:
        decoder = Decoder(self._model, self._topic, self.now - len(self._recent) * BLOCK_SECONDS)
        for block, level in self._recent:
            decoder.feed(block, level)
        self._peak, self._loud_at, self._word_at = self.level, self.now, self.now
        self._quiet_needed, self._most_steps, self._opened_at = INCOMPLETE, 0, self.now
        return decoder

    def _notice(self, heard: list[str]) -> Iterator[Counting]:
        """Works out how long to wait after these words."""
        words = [Word(text) for text in heard if text not in self._judge.talk]
        if words != self._words:
            self._word_at = self.now
            if self._parser.ends_in_wait(self._words):  # The patience begins anew after "hang on".
                self._run_at, self._burst = self.now, 0.0
        self._heard, self._words = heard, words
        numbers = self._parser.numbers(words) if Act.NUMBER in ACTS[self._topic] else []
        readings = self._parser.read([Word(text) for text in heard], self._topic)
        intent = readings[0].intent if readings else None
        steps = self._steps(numbers)
        is_a_phrase = intent and intent.act not in (Act.NUMBER, Act.CARD) and len(numbers) < 3
        talk_went_on = len(steps) == 1 and not self._parser.numbers([*map(Word, heard[-3:])])
        if is_a_phrase or talk_went_on:
            steps = []
        if len(steps) > self._most_steps:
            self._most_steps, self._run_at, self._burst = len(steps), self.now, 0.0
        if (run := steps[-1] if steps else None) != self._run:
            self._run = run
            yield Counting(run)
        if intent is None:
            self._quiet_needed = INCOMPLETE
        elif len(numbers) == 1 and self._model.language.numbers.are_confusable(numbers[0], 1):
            self._quiet_needed = MAY_GO_ON  # It may be the "one" of a run, misheard.
        elif numbers and self._parser.may_go_on(numbers[-1]) and self._parser.numbers(words[-1:]):
            self._quiet_needed = MAY_GO_ON
        else:
            may_go_on = intent.act is Act.NO or numbers == [2]
            self._quiet_needed = AFTER_NO if may_go_on else COMPLETE

    def _steps(self, numbers: list[int]) -> list[int]:
        """The numbers that began the counting or carried it on. A television's seldom do."""
        before, closed_at = self._last_answer
        may_go_on = before and self._opened_at - closed_at < COUNTING_ON
        by_twos = numbers[:1] == [2] and Act.CARD not in ACTS[self._topic]
        if numbers[:1] == [1] or by_twos:
            opening = numbers[:1]
        elif may_go_on and before + 1 in numbers[:2]:
            opening = [before + 1]
        else:
            opening = []
        return opening + [
            later
            for index, later in enumerate(numbers)
            if any(0 < later - earlier <= 2 for earlier in numbers[max(0, index - 3) : index])
        ]

    def _has_ended(self) -> bool:
        quiet, wordless = self.now - self._loud_at, self.now - self._word_at
        if not self._words:
            return quiet >= INCOMPLETE or wordless >= TALK
        if not self.is_counting:
            settled = quiet >= self._quiet_needed and wordless >= 0.06
            return settled or wordless >= self._quiet_needed + IN_NOISE
        if self._parser.ends_in_wait(self._words):
            return wordless >= AFTER_WAIT
        if self._parser.ends_a_count(self._words):
            return quiet >= COMPLETE or wordless >= COMPLETE + IN_NOISE
        waited, patience = self.now - self._run_at, self.expectation.patience
        if waited < patience or (wordless < 0.4 and waited < patience + 0.6):
            return False
        # One short burst, as loud as the counting, was probably a number that we missed.
        missed_one = BURST[0] < self._burst < BURST[1] and waited < 2.5 * patience
        return not (missed_one and quiet < patience)
