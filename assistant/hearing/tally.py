"""One lift's counting, kept across pauses, missed words and our own questions."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from ..game.rules import EXACT_STEPS
from ..language.counting import HICCUP, Alignment, HeardNumber, align
from ..language.parser import Parser
from ..language.phrases import UNKNOWN
from ..language.words import split
from ..messages.intents import Act
from ..messages.utterances import Topic
from .candidates import ONE_VOICE_DECIBELS, as_loud_as, clipped
from .transcriber import HeardWord, as_one_word, overlap

MOST_NUMBERS = 100
# Two numbers in a row are often talk, or a lone count and its mending. Three are a run.
ESTABLISHED = 3
WITHIN_A_NUMBER_SECONDS = 0.45
COUNTING_ON_SECONDS = 7
MOST_MISSED = 3
FAINT_END_DECIBELS = 8


class Tally:
    def __init__(self, parser: Parser, before: tuple[int, float] = (0, 0)) -> None:
        """`before` is the last lift's total and when it ended, because a child may count on."""
        self.parser = parser
        self._before = before
        self.told_until = 0.0
        self.recounted_until = 0.0
        self.heard: list[tuple[int, HeardWord]] = []
        """All the numbers, whether or not they carried the count on."""
        self.words: list[HeardWord] = []
        """Of those that did."""
        self.other_words: list[HeardWord] = []
        self.alignments = [Alignment()]
        """The likeliest first."""

    @property
    def counted(self) -> list[tuple[int, HeardWord]]:
        """The numbers that carried the count on."""
        return [self.heard[index] for index in self.alignments[0].matched]

    @property
    def total(self) -> int:
        return self.counted[-1][0] if self.words else 0

    @property
    def is_a_run(self) -> bool:
        return len(self.words) >= 2

    @property
    def is_established(self) -> bool:
        return len(self.words) >= ESTABLISHED

    @property
    def is_open(self) -> bool:
        """Whether counting has begun or gone on since it was last reported."""
        if not self.words or self.words[-1].end <= self.told_until:
            return False
        total, ended_at = self._before
        counts_on = self.total == total + 1 and self.words[0].start - ended_at < COUNTING_ON_SECONDS
        return self.is_a_run or self.total in (1, 2) or counts_on

    @property
    def longest_pause(self) -> float:
        """Between two of its last few numbers, where none went unheard."""
        steps = pairwise(self.counted[-8:])
        return max((b.start - a.end for (m, a), (n, b) in steps if n == m + 1), default=0)

    def next_lift(self) -> "Tally":
        tally = Tally(self.parser, (self.total, self.words[-1].end) if self.is_a_run else (0, 0))
        tally.told(self.told_until)
        return tally

    def told(self, until: float) -> None:
        self.told_until = until

    def is_ended_by(self, word: HeardWord) -> bool:
        """As by "cards"; but in "one card, two cards ..." that word ends nothing."""
        said = split(f"{self.total} {word.text}")
        reading = self.parser.read(said, Topic.COUNT)
        is_tail = (
            reading is not None
            and len(reading.words) == len(said)
            and reading.intent.act in (Act.NUMBER, Act.LIFTED)
            and reading.intent.number == self.total
        )
        earlier = [it.text for it in self.other_words if it.end <= word.start]
        return is_tail and word.text not in earlier and not self.parser.numbers([word])

    def add(self, words: Sequence[HeardWord], patience: float) -> None:
        tokens = self.parser.lexicon.tokens
        if self.heard and words[0].start - self.heard[-1][1].end < WITHIN_A_NUMBER_SECONDS:
            joined = [self.heard[-1][1], *words]
            if len(tokens(joined)[0].words) > 1:  # "Twenty" and "one" came apart.
                self._keep(self.heard[:-1])
                words = joined
        for token in tokens(words):
            word = as_one_word([words[at] for at in token.words])
            sounds_like = self.parser.read([word], Topic.ANYTHING) if self.words else None
            is_next = sounds_like and sounds_like.intent.number == self.total + 1  # As "for" is.
            number = self.total + 1 if is_next else token.count
            if number and not self._is_the_talk_behind(word):
                self._add(number, word, patience)
            else:
                self.other_words = [*self.other_words[-ESTABLISHED:], word]

    def _is_the_talk_behind(self, word: HeardWord) -> bool:
        """The stream expects the next number, and will hear it in a television too."""
        if not self.is_established:
            return False
        faint = self.usual_decibels - FAINT_END_DECIBELS
        talk = (it for it in self.other_words if it.text != UNKNOWN)
        return word.decibels < faint and any(it.decibels < faint for it in talk)

    def _add(self, number: int, word: HeardWord, patience: float) -> None:
        is_faint = self.is_established and word.decibels < self.usual_decibels - ONE_VOICE_DECIBELS
        if is_faint and number != self.total + 1:
            return
        earlier = self.heard[1 - MOST_NUMBERS :]
        since = sorted([*self.other_words, *(it for _, it in earlier)], key=lambda it: it.start)
        if self.words and word.start - self._last_number_or_sign(since, patience) > patience:
            # After a long pause only the next few numbers go on, and not from footsteps.
            has_begun = self.is_established and self.total > EXACT_STEPS
            if has_begun and number == self.total:
                return
            unheard = [it for it in self.in_its_voice(since) if it.start > self.words[-1].end]
            goes_on = has_begun and 0 < number - self.total <= 2 + len(unheard)
            earlier = self.counted if goes_on else []
        self._keep([*earlier, (number, word)])

    def _last_number_or_sign(self, words: Sequence[HeardWord], patience: float) -> float:
        """A number that did not fit the run may be the first after a stretch that went unheard."""
        numbers = as_loud_as(self.usual_decibels, (word for _, word in self.heard))
        last_number = numbers[-1].end if numbers and self.is_established else 0
        return max(last_number, self.last_sign(words, patience))

    def _keep(self, heard: list[tuple[int, HeardWord]]) -> None:
        usual = median([word.decibels for _, word in heard] or [0])
        numbers = [
            HeardNumber(
                n, it.start, clipped(2 - (usual - it.decibels) / ONE_VOICE_DECIBELS, HICCUP, 1)
            )
            for n, it in heard
        ]
        self.heard, self.alignments = heard, align(numbers)
        self.words = [word for _, word in self.counted]

    @property
    def usual_decibels(self) -> float:
        return median(word.decibels for word in self.words)

    def in_its_voice(self, words: Sequence[HeardWord]) -> list[HeardWord]:
        least = self.usual_decibels - ONE_VOICE_DECIBELS / 2
        return [word for word in words if word.decibels > least]

    def last_sign(self, words: Sequence[HeardWord], patience: float) -> float:
        """When the child was last heard. A few words as loud as the run may be missed numbers."""
        end = self.words[-1].end
        near = [it for it in self.in_its_voice(words) if it.end > end and it.text != UNKNOWN]
        for word in near if len(near) <= MOST_MISSED else ():
            end = word.end if word.start < end + patience else end
        return end

    def replace_since(self, since: float, numbers: list[tuple[int, HeardWord]]) -> None:
        """In place of whatever the stream made of all the sound from then to their end."""
        end = numbers[-1][1].end
        self.other_words = [it for it in self.other_words if not since <= it.start < end]
        earlier = self.counted if self.is_established else []
        self._keep(
            [*((n, it) for n, it in earlier if it.end < since and n < numbers[0][0]), *numbers]
        )

    def put(self, number: int, word: HeardWord) -> None:
        """In place of whatever the stream made of that sound."""

        def is_elsewhere(other: HeardWord) -> bool:
            return other is self.words[-1] or overlap(other, word.start, word.end) <= 0

        self.other_words = [it for it in self.other_words if is_elsewhere(it)]
        kept = [(n, it) for n, it in self.heard if is_elsewhere(it)]
        self._keep(sorted([*kept, (number, word)], key=lambda it: it[1].start))
