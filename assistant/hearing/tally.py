"""One lift's counting, kept across pauses, missed words and our own questions."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ..game.rules import EXACT_STEPS
from ..language.counting import HICCUP, Alignment, HeardNumber, align
from ..language.parser import Parser
from ..language.phrases import UNKNOWN
from ..language.words import split
from ..messages import Act, Intent, Topic
from .candidates import ONE_VOICE_DECIBELS, Candidate, Scales, as_loud_as, clipped, doubted
from .closer_look import Look
from .confidence import Kind
from .tape import SECONDS_KEPT
from .transcriber import LATE_SECONDS, LONGEST_LEAD, HeardWord, as_one_word, overlap

MOST_NUMBERS = 100
# Two numbers in a row are often talk, or a lone count and its mending. Three are a run.
ESTABLISHED = 3
NEXT_WORD_SECONDS = 1.1
WITHIN_A_NUMBER_SECONDS = 0.45
COUNTING_ON_SECONDS = 7
LONGEST_STREAK = 5
MOST_MISSED = 3
FAINT_END_DECIBELS = 8
BENEFIT = 5
"""In natural-log units, as a look's scores are."""


class Tally:
    def __init__(self, parser: Parser, before: tuple[int, float] = (0, 0)) -> None:
        """`before` is the last lift's total and when it ended, because a child may count on."""
        self._parser = parser
        self._before = before
        self._heard: list[tuple[int, HeardWord]] = []
        self._other_words: list[HeardWord] = []
        self._runs = [Alignment()]
        self._told_until = 0.0
        self.words: list[HeardWord] = []
        """The numbers that carried the count on."""

    @property
    def heard(self) -> Sequence[tuple[int, HeardWord]]:
        """All the numbers, whether or not they carried the count on."""
        return self._heard

    @property
    def _run(self) -> Alignment:
        return self._runs[0]

    @property
    def total(self) -> int:
        return self._heard[self._run.matched[-1]][0] if self.words else 0

    @property
    def is_a_run(self) -> bool:
        return len(self.words) >= 2

    @property
    def is_established(self) -> bool:
        return len(self.words) >= ESTABLISHED

    @property
    def is_open(self) -> bool:
        """Whether counting has begun or gone on since it was last reported."""
        if not self.words or self.words[-1].end <= self._told_until:
            return False
        total, ended_at = self._before
        counts_on = self.total == total + 1 and self.words[0].start - ended_at < COUNTING_ON_SECONDS
        return self.is_a_run or self.total in (1, 2) or counts_on

    @property
    def longest_pause(self) -> float:
        """Between two of its last few numbers, where none went unheard."""
        steps = pairwise(self._heard[index] for index in self._run.matched[-8:])
        return max((b.start - a.end for (m, a), (n, b) in steps if n == m + 1), default=0)

    def next_lift(self) -> "Tally":
        return Tally(self._parser, (self.total, self.words[-1].end) if self.is_a_run else (0, 0))

    def told(self) -> None:
        self._told_until = self.words[-1].end if self.words else 0

    def is_ended_by(self, word: HeardWord) -> bool:
        """As by "cards"; but in "one card, two cards ..." that word ends nothing."""
        said = split(f"{self.total} {word.text}")
        reading = self._parser.read(said, Topic.COUNT)
        is_tail = (
            reading is not None
            and len(reading.words) == len(said)
            and reading.intent.act in (Act.NUMBER, Act.LIFTED)
            and reading.intent.number == self.total
        )
        earlier = [it.text for it in self._other_words if it.end <= word.start]
        return is_tail and word.text not in earlier and not self._parser.numbers([word])

    def add(self, words: Sequence[HeardWord], patience: float) -> None:
        tokens = self._parser.lexicon.tokens
        if self._heard and words[0].start - self._heard[-1][1].end < WITHIN_A_NUMBER_SECONDS:
            joined = [self._heard[-1][1], *words]
            if len(tokens(joined)[0].words) > 1:  # "Twenty" and "one" came apart.
                self._keep(self._heard[:-1])
                words = joined
        for token in tokens(words):
            word = as_one_word([words[at] for at in token.words])
            sounds_like = self._parser.read([word], Topic.ANYTHING) if self.words else None
            is_next = sounds_like and sounds_like.intent.number == self.total + 1  # As "for" is.
            number = self.total + 1 if is_next else token.count
            if number and not self._is_the_talk_behind(word):
                self._add(number, word, patience)
            else:
                self._other_words = [*self._other_words[-ESTABLISHED:], word]

    def _is_the_talk_behind(self, word: HeardWord) -> bool:
        """The stream expects the next number, and will hear it in a television too."""
        if not self.is_established:
            return False
        faint = self.usual_decibels - FAINT_END_DECIBELS
        talk = (it for it in self._other_words if it.text != UNKNOWN)
        return word.decibels < faint and any(it.decibels < faint for it in talk)

    def _add(self, number: int, word: HeardWord, patience: float) -> None:
        is_faint = self.is_established and word.decibels < self.usual_decibels - ONE_VOICE_DECIBELS
        if is_faint and number != self.total + 1:
            return
        earlier = self._heard[1 - MOST_NUMBERS :]
        since = sorted([*self._other_words, *(it for _, it in earlier)], key=lambda it: it.start)
        if self.words and word.start - self.last_sign(since, patience) > patience:
            # After a long pause only the next few numbers go on, and not from footsteps.
            has_begun = self.is_established and self.total > EXACT_STEPS
            if has_begun and number == self.total:
                return
            unheard = [it for it in self._as_loud(since) if it.start > self.words[-1].end]
            goes_on = has_begun and 0 < number - self.total <= 2 + len(unheard)
            earlier = [self._heard[index] for index in self._run.matched] if goes_on else []
        self._keep([*earlier, (number, word)])

    def _keep(self, heard: list[tuple[int, HeardWord]]) -> None:
        usual = median([word.decibels for _, word in heard] or [0])
        numbers = [
            HeardNumber(
                n, it.start, clipped(2 - (usual - it.decibels) / ONE_VOICE_DECIBELS, HICCUP, 1)
            )
            for n, it in heard
        ]
        self._heard, self._runs = heard, align(numbers)
        self.words = [heard[index][1] for index in self._run.matched]

    @property
    def usual_decibels(self) -> float:
        return median(word.decibels for word in self.words)

    def _sound_after(self, end: float, scales: Scales) -> tuple[HeardWord, Look | None]:
        """The loudest sound of the next beat, and what it was, unless it was faint."""
        sound = scales.loudest_sound(
            end + LATE_SECONDS * 2, end + self.longest_pause + NEXT_WORD_SECONDS
        )
        is_faint = sound.decibels < self.usual_decibels - 3 * ONE_VOICE_DECIBELS
        return sound, None if is_faint else scales.look(sound)

    def _as_loud(self, words: Sequence[HeardWord]) -> list[HeardWord]:
        least = self.usual_decibels - ONE_VOICE_DECIBELS / 2
        return [word for word in words if word.decibels > least]

    def last_sign(self, words: Sequence[HeardWord], patience: float) -> float:
        """When the child was last heard. A few words as loud as the run may be missed numbers."""
        end = self.words[-1].end
        near = [it for it in self._as_loud(words) if it.end > end and it.text != UNKNOWN]
        for word in near if len(near) <= MOST_MISSED else ():
            end = word.end if word.start < end + patience else end
        return end

    def look_for_the_next(self, scales: Scales) -> bool:
        """Hears the next few beats again, and takes a number from them that the stream missed."""
        end, before = self.words[-1].end, self.total
        for beats in range(1, MOST_MISSED + 1 if self.is_established else 2):
            sound, look = self._sound_after(end, scales)
            if look is None:
                break
            if number := self._next_in(look, sound, beats):
                span = look.spans[Intent(Act.NUMBER, number)]
                self._put(number, replace(sound, text=span.text, start=span.start, end=span.end))
            if self.total > before:
                return True
            end = sound.end
        return False

    def _next_in(self, look: Look, sound: HeardWord, beats: int) -> int | None:
        """In the child's own voice, a number that goes on has the benefit of the doubt."""
        is_the_child = self.is_established and as_loud_as(self.usual_decibels, [sound])
        benefit = BENEFIT if is_the_child and look.best != Intent(Act.NUMBER, self.total) else 0
        coming = range(self.total + 1, self.total + (beats + 2 if is_the_child else 2))
        found = next((it for it in look.scores if it and it.number in coming), None)
        return found.number if found and look.score(found) >= -benefit else None

    def _put(self, number: int, word: HeardWord) -> None:
        """In place of whatever the stream made of that sound."""
        last = self.words[-1]
        kept = [
            it for it in self._heard if it[1] is last or overlap(it[1], word.start, word.end) <= 0
        ]
        self._keep(sorted([*kept, (number, word)], key=lambda it: it[1].start))
        self._other_words = [
            it for it in self._other_words if overlap(it, word.start, word.end) <= 0
        ]

    def _is_silent_at(self, number: int, scales: Scales) -> bool:
        """A child is told of a number left out only if we have made out all that they said."""
        words, said = self.words, dict(self._heard[index] for index in self._run.matched)
        before, after = said.get(number - 1), said.get(number + 1)
        if not (before and after) or words[-1].end - before.end > SECONDS_KEPT / 2:
            return False
        between = scales.loudest_sound(before.end + LATE_SECONDS, after.start - 2 * LATE_SECONDS)
        strays = self._as_loud([between, *self._other_words])
        return not any(words[0].end < it.end and it.start < words[-1].start for it in strays)

    def _words_after(self) -> int:
        others = [*self._other_words, *(it for n, it in self._heard if n != self.total)]
        later = [it for it in self._as_loud(others) if it.end > self.words[-1].end]
        return min(len(later), MOST_MISSED)

    def _ends_in_step(self, last_first: list[int]) -> bool:
        """A leap at the end may be a misheard number, unless a word bridges it in a steady run."""
        if not self.is_established:
            return False
        steps = [later - earlier for later, earlier in pairwise(last_first)]
        *_, before, last = self.words
        others = self._as_loud([*self._other_words, *(it for _, it in self._heard)])
        is_bridged = any(before.start < it.start < last.start for it in others)
        return steps[0] == 1 or set(steps) == {2} or (steps[:3] == [2, 1, 1] and is_bridged)

    def candidates(self, scales: Scales, *, was_ended: bool) -> list[Candidate]:
        """The total as it was heard, and one more. Two numbers among other words are only talk."""
        first = self.words[0].start - NEXT_WORD_SECONDS
        strays = [it for it in as_loud_as(self.usual_decibels, self._other_words) if it.end > first]
        if strays and not self.is_established:
            return []
        run, words, total, usual = self._run, self.words, self.total, self.usual_decibels
        heard, following = Intent(Act.NUMBER, total), Intent(Act.NUMBER, total + 1)
        look, (sound, after) = scales.look(words[-1]), self._sound_after(words[-1].end, scales)
        values = [self._heard[index][0] for index in reversed(run.matched)][:LONGEST_STREAK]
        own = min(it.cost for it in self._runs if it.total == total or it is run)
        other = min((it.cost for it in self._runs if it.total != total), default=math.inf)
        evidence = replace(
            scales.loudness(words[0].start, words[-1].end, usual),
            over_after=clipped(usual - sound.decibels, -3, 15),
            under_loudest=clipped(usual - words[-1].decibels, 0, 12),
            lead_in_stream=words[-1].lead,
            lead_over_rivals=look.lead_over_rivals(heard),
            lead_over_talk=look.lead_over_talk(heard),
            heard_twice=look.best == heard,
            matches=math.log(min(len(words), 10)),
            streak=sum(value == total - back for back, value in enumerate(values)),
            slips=clipped(run.cost / len(words), 0, 1),
            lead_over_other_totals=clipped(other - own, -1, 2),
            next_number=after.scores.get(following, -LONGEST_LEAD) if after else -LONGEST_LEAD,
            words_after=0 if was_ended else self._words_after(),
            said_again=after is not None and after.best == heard,
            was_ended=was_ended,
        )
        skipped = run.skipped if self._is_silent_at(run.skipped, scales) else 0
        intent = replace(heard, run_from=run.first, skipped=skipped)
        found = [
            scales.weigh(Kind.RUN, intent, words, evidence),
            scales.weigh(Kind.RUN_PLUS_ONE, replace(intent, number=total + 1), words, evidence),
        ]
        is_plain = self._ends_in_step(values) and evidence.under_loudest < FAINT_END_DECIBELS
        return found if is_plain else list(map(doubted, found))
