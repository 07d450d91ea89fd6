"""The words since the last answer: when they are over, and which candidate they were."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ..language.parser import parser_for
from ..language.topics import ACTS
from ..messages.intents import CORRECTIONS, LOWEST_USUAL_COUNT, MOST_FOOTSTEPS, Act, Intent
from ..messages.utterances import SURE, DoubtKind, Expectation, Topic
from . import clips
from .acoustics import PAUSE_IN_A_NUMBER_SECONDS, Acoustics
from .candidates import ONE_VOICE_DECIBELS, Candidate, as_loud_as, best_of, loudest
from .confidence import Kind
from .follower import Follower
from .proposal import Proposal
from .spotter import Spotter
from .transcriber import LATE_SECONDS, HeardWord, Transcriber, as_one_word

# What is so likely is waited for, or answered in mid-count.
POSSIBLE, LIKELY = 0.4, 0.65
NEEDED_IN_MID_COUNT = {Act.WAIT: 0.25, Act.DONE: POSSIBLE}
"""These are expected there, and a needless wait costs only time."""
# Seconds without a new word, before ...
MAY_GO_ON = 0.7  # "no" or a doubtful word is all that there is,
AFTER_A_VOICE = 0.5  # a doubtful word that was drawn out has really ended,
AFTER_WAIT = 10.0  # a run that was broken off with "hang on" is over,
OVERDUE = 1.5  # and words that are still under way are waited for no longer.
WORDS_KEPT_SECONDS = 6.0
WORDS_BEFORE_A_CLOSING = 5


class OpenAnswer:
    def __init__(self, acoustics: Acoustics, transcriber: Transcriber, least_wait: float) -> None:
        self._acoustics, self._transcriber = acoustics, transcriber
        self._least_wait = least_wait
        self._parser = parser_for(acoustics.model.language)
        self._wanted = Expectation(Topic.COUNT)
        self.follower = Follower(acoustics.model.counts, acoustics.audio)
        self._keep([])
        self._run_waits_until = 0.0
        self._answered_until = 0.0
        """The decoder may hear a number out before Vosk has given its last word."""

    def _keep(self, words: list[HeardWord]) -> None:
        self._words = words
        self._spotted: list[Candidate] | None = None

    @property
    def _candidates(self) -> list[Candidate]:
        if self._spotted is None:
            number = self.follower.said_number if self._words else None
            found = Spotter(self._acoustics, self._wanted).candidates(self._words, number)
            answers = (it for it in found if it.confidence >= POSSIBLE and not self._is_low(it))
            last = max((it.start for it in answers), default=-math.inf)
            self._spotted = [it for it in found if it.end > last or not self._is_low(it)]
        return self._spotted

    def _is_low(self, candidate: Candidate) -> bool:
        """Such a number is more often a footstep, or the beginning of a count, than a lift."""
        number, wanted = _bare_number(candidate), self._wanted
        is_low = 0 < number < LOWEST_USUAL_COUNT and number not in wanted.near_counts
        return is_low and wanted.topic is Topic.COUNT

    @property
    def best(self) -> Candidate | None:
        return best_of(self._candidates)

    @property
    def _patience(self) -> float:
        return max(self._wanted.patience, self._least_wait)

    def expect(self, wanted: Expectation) -> None:
        if wanted.lift != self._wanted.lift:
            self.follower.next_lift()
            self._run_waits_until = 0
        self._wanted = wanted

    def forget(self) -> None:
        self._keep([])
        self.follower.rest()

    def add(self, words: list[HeardWord]) -> None:
        self._acoustics.note(words)
        oldest = words[-1].end - WORDS_KEPT_SECONDS - self._least_wait
        new = [word for word in words if word.start >= self._answered_until]
        self._keep([word for word in self._words if word.end > oldest] + new)

    def listen(self) -> None:
        """Call it for each block."""
        follower, said = self.follower, self.follower.said
        if Act.NUMBER not in ACTS[self._wanted.topic]:
            follower.rest()
            return
        is_open = any(it.key and it.chance_addressed >= POSSIBLE for it in self._spotted or ())
        follower.listen(vosk_hears_counting=self._vosk_hears_counting, stays_awake=is_open)
        if is_open and follower.said not in (said, None):
            self._keep(self._words)

    def settle(self, *, is_last: bool = False) -> Proposal | None:
        """`is_last` says that no more sound will come."""
        follower = self.follower
        if is_last:
            follower.finish()
        if follower.is_established or (follower.is_a_run and not self._is_something_else):
            return self._settle_run(is_last=is_last)
        if follower.total and follower.has_stopped(self._patience):
            follower.rest()
        if not self._words or not (is_last or self._is_over):
            return None
        if follower.is_a_run or (self.best and self.best.confidence >= POSSIBLE):
            follower.rest()
        return self._close(self._candidates)

    @property
    def _vosk_hears_counting(self) -> bool:
        under_way = self._transcriber.numbers
        numbers = under_way and [*self._parser.numbers(self._words[-2:]), *under_way]
        return any(later == earlier + 1 for earlier, later in pairwise(numbers))

    @property
    def _is_something_else(self) -> bool:
        """Vosk has made out a command or a phrase where the decoder hears a number or two."""
        best = self.best
        is_clear = best is not None and best.confidence >= LIKELY and not best.doubts
        return is_clear and not _is_a_bare_number(best)

    @property
    def _is_over(self) -> bool:
        best, subject = self.best, _subject(self._candidates)
        may_be_a_card = best and best.intent and best.intent.name and self.follower.total > 1
        if self.follower.total and not (self._is_something_else or may_be_a_card):
            return False
        since = subject.end if best or subject.chance_addressed >= POSSIBLE else self._words[-1].end
        word = as_one_word(subject.words)
        _, voice_end = self._acoustics.voice_around(word, over_pauses=True)
        goes_on = _is_a_bare_number(best) and voice_end > subject.end + AFTER_A_VOICE
        if subject.chance_addressed >= POSSIBLE and self._may_be_slow_counting(subject):
            last = as_loud_as(word.decibels, [word, *self._words])[-1]
            return self._has_waited(max(voice_end, last.end), self._patience)
        if goes_on or DoubtKind.MID_COUNT in subject.doubts or self._may_go_on(subject):
            return self._has_waited(voice_end, max(PAUSE_IN_A_NUMBER_SECONDS, self._least_wait))
        if best and best.intent and best.confidence >= SURE and not self._least_wait:
            # The transcriber has already waited for as much quiet as a sure answer needs.
            wait = MAY_GO_ON if best.intent.act is Act.NO else best.start - best.end
            return self._has_waited(since, wait)
        return self._has_waited(since, max(MAY_GO_ON, self._least_wait)) and self._has_waited(
            self._acoustics.voice_around(word)[1], AFTER_A_VOICE
        )

    def _may_be_slow_counting(self, subject: Candidate) -> bool:
        """The decoder needs a few numbers to be sure, and a slow child's come seconds apart."""
        numbers = self._acoustics.numbers_before(subject, self._patience)
        return self._is_low(subject) or _bare_number(subject) - 1 in numbers

    def _may_go_on(self, subject: Candidate) -> bool:
        """Its number may be the beginning of a longer one, or of counting."""
        key, wanted = subject.key, self._wanted
        if key is None or key.word.end < subject.end or subject.chance_addressed < POSSIBLE:
            return False
        number = (key.meaning and key.meaning.number) or 0
        first_numbers = range(1, LOWEST_USUAL_COUNT if wanted.topic is Topic.COUNT else 3)
        return number in (*first_numbers, self.follower.counts_on_from + 1) or any(
            it in (wanted.near_counts or [it]) for it in key.look.unfinished
        )

    def _has_waited(self, since: float, seconds: float) -> bool:
        waited = self._transcriber.known_until - since - seconds
        return waited >= OVERDUE or (waited >= 0 and not self._transcriber.has_words_under_way)

    def _close(self, candidates: Sequence[Candidate], *, until: float = math.inf) -> Proposal:
        """A run's own sound ends at `until`."""
        subject, acoustics, key = _subject(candidates), self._acoustics, None
        if subject.kind is Kind.RUN:
            until = min(until, acoustics.audio.now)
            clip = clips.of_a_run(self.follower.run, acoustics, until=until)
            said, surroundings = as_one_word(subject.words), subject.evidence
        else:
            word = as_one_word(subject.words)
            key = subject.key or acoustics.key_word(word, None)
            said = clips.sentence_around(subject, self._words)
            clip = clips.of_a_sentence(said, key.word, acoustics=acoustics, wanted=self._wanted)
            surroundings = acoustics.loudness(said.start, said.end, said.decibels)
        self._keep([])
        self._answered_until = subject.end
        return Proposal(
            wanted=self._wanted,
            candidates=tuple(candidates),
            subject=subject,
            key=key,
            clip=clip,
            surroundings=surroundings,
            is_near=acoustics.is_near(said),
        )

    def conclude(self, best: Candidate | None) -> None:
        """Takes in what the last proposal turned out to be."""
        if best and best.confidence >= SURE and not best.doubts:
            self._acoustics.learn(best)

    # Counting aloud.

    def _settle_run(self, *, is_last: bool) -> Proposal | None:
        follower = self.follower
        has_stopped = is_last or (
            follower.has_stopped(self._patience)
            and self._acoustics.audio.now >= self._run_waits_until
        )
        if follower.is_speaking and not has_stopped:
            return None
        since = follower.reached_at
        if follower.is_established and self._words and self._words[0].start < since:
            self._keep([word for word in self._words if word.start >= since])
        aside = self._aside
        ending = aside.words if aside and self._ends_the_run(aside) else self._closing_word
        # One word may be the next number, misheard. Then the count goes on within a beat.
        was_ended = follower.was_said_again or len(ending) > 1
        has_paused = ending and self._has_waited(ending[0].end, follower.run.longest_pause)
        is_over = was_ended or has_paused
        if aside and not (ending or is_over or has_stopped):
            return self._answer_in_mid_count(aside)
        if not (has_stopped or (is_over and not self._least_wait)):
            return None
        run = follower.run.candidate(self._acoustics, was_ended=was_ended)
        rivals = [] if is_over else [it for it in self._candidates if self._rivals(it, run)]
        after = [it for it in rivals if it.start > run.end and it.confidence >= SURE]
        were_footsteps = after and follower.total <= MOST_FOOTSTEPS
        found = after if were_footsteps else [run, *rivals]
        until = ending[0].start - LATE_SECONDS if ending and was_ended else math.inf
        proposal = self._close([*map(_as_this_count, found)], until=until)
        follower.reported()
        self._run_waits_until = 0
        return proposal

    @property
    def _closing_word(self) -> Sequence[HeardWord]:
        """Such as "cards". In "one card, two cards ..." that word closes nothing."""
        if len(self._words) != 1 or not self.follower.is_established:
            return []
        [word] = self._words
        earlier = self._acoustics.words_before(word.start)[-WORDS_BEFORE_A_CLOSING:]
        is_new = word.text not in (it.text for it in earlier)
        is_closing = word.text in self._acoustics.model.language.numbers.closing
        return [word] if is_new and is_closing else []

    @property
    def _aside(self) -> Candidate | None:
        """What the child has said since the last number, unless it is a number again."""
        best = self.best
        if best is None or best.intent is None or _is_a_bare_number(best):
            return None
        return best if best.confidence >= NEEDED_IN_MID_COUNT.get(best.intent.act, LIKELY) else None

    def _ends_the_run(self, aside: Candidate) -> bool:
        """As "that's all" does, and "I have twelve" after twelve."""
        intent = aside.intent
        assert intent
        is_the_total = intent.act is not Act.NEXT_NUMBER and intent.number == self.follower.total
        return is_the_total or intent.act is Act.DONE

    def _answer_in_mid_count(self, aside: Candidate) -> Proposal | None:
        """The run then waits for longer, unless the aside has given the count."""
        follower, intent = self.follower, aside.intent
        if not (intent and self._has_waited(aside.end, follower.run.longest_pause)):
            return None
        self._run_waits_until = aside.end + AFTER_WAIT
        if intent == Intent(Act.WAIT):
            self._keep([])
            return None
        if intent.act is Act.COUNT_HELP:
            aside = replace(aside, intent=Intent(Act.COUNT_HELP, follower.total))
        proposal = self._close([aside := _as_this_count(aside)])
        if aside.intent and aside.intent.act in (Act.NUMBER, Act.LIFTED):
            follower.reported()
            self._run_waits_until = 0
        return proposal

    def _rivals(self, candidate: Candidate, run: Candidate) -> bool:
        """A bare number in the counting child's own voice is a misheard piece of the run."""
        is_under_way = self.follower.is_established and self.follower.total > MOST_FOOTSTEPS
        is_louder = loudest(candidate.words) > self.follower.run.decibels + ONE_VOICE_DECIBELS
        if _is_a_bare_number(candidate):
            return is_louder or (not is_under_way and candidate.start > run.end)
        return candidate.intent is not None and bool(candidate.intent.number or not is_under_way)


def _is_a_bare_number(candidate: Candidate | None) -> bool:
    """Or what one means at this question, such as a Hare card."""
    if not (candidate and candidate.intent):
        return False
    if candidate.kind is Kind.NUMBER:
        return candidate.intent.act in (Act.NUMBER, Act.CARD)
    return candidate.intent.act is Act.NUMBER and len(candidate.words) == 1  # Such as "won".


def _bare_number(candidate: Candidate) -> int:
    """It is 0 for any other candidate."""
    return (_is_a_bare_number(candidate) and candidate.intent and candidate.intent.number) or 0


def _subject(candidates: Sequence[Candidate]) -> Candidate:
    """The likeliest answer, unless another sound was far more likely meant for us."""
    best, most_addressed = best_of(candidates), max(candidates, key=lambda it: it.chance_addressed)
    is_same_sound = best and best.start < most_addressed.end and best.end > most_addressed.start
    return (
        best
        if best and (is_same_sound or 2 * best.chance_addressed >= most_addressed.chance_addressed)
        else most_addressed
    )


def _as_this_count(candidate: Candidate) -> Candidate:
    """In "... fourteen, no, thirteen" the child mends their own counting, and not the last turn."""
    intent = candidate.intent
    if intent and intent.act in CORRECTIONS and intent.number and not intent.name:
        return replace(candidate, intent=Intent(Act.LIFTED, intent.number))
    return candidate
