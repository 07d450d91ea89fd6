"""The words since the last answer: when they are over, and which candidate they were."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ..game.rules import EXACT_STEPS
from ..language.parser import parser_for
from ..language.topics import ACTS
from ..messages.intents import Act, Intent
from ..messages.utterances import SURE, Expectation, Topic
from . import clips
from .acoustics import Acoustics
from .candidates import ONE_VOICE_DECIBELS, Candidate, KeyWord, as_loud_as, best_of, loudest
from .confidence import Kind
from .proposal import Proposal
from .recount import recount
from .run_end import RunEnd
from .spotter import Spotter
from .tally import MOST_MISSED, Tally
from .transcriber import HeardWord, Transcriber, as_one_word

COUNTING_TOPICS = (Topic.COUNT, Topic.YES_NO)
CLEAR_LEAD = 3
# What is so likely is waited for, or answered in mid-count.
POSSIBLE, LIKELY = 0.4, 0.65
# Seconds without a new word, before ...
MAY_GO_ON = 0.7  # "twenty", "no" or a doubtful word is all that there is,
AFTER_A_VOICE = 0.5  # a doubtful word that was drawn out has really ended,
MAY_OPEN_A_RUN = 1.2  # a low number is no run's first,
AFTER_WAIT = 10.0  # a run that was broken off with "hang on" is over,
OVERDUE = 1.5  # and words that are still under way are waited for no longer.
WORDS_KEPT_SECONDS = 6.0
LOWEST_USUAL_COUNT = 8
"""A lower number is more often a run's first word, rightly heard or not."""


class OpenAnswer:
    def __init__(self, acoustics: Acoustics, transcriber: Transcriber, least_wait: float) -> None:
        self._acoustics, self._transcriber = acoustics, transcriber
        self._least_wait = least_wait
        self._parser = parser_for(acoustics.model.language)
        self._wanted = Expectation(Topic.COUNT)
        self.tally = Tally(self._parser)
        self._words: list[HeardWord] = []
        self._candidates: list[Candidate] = []
        self._run_waits_until = 0.0

    @property
    def best(self) -> Candidate | None:
        return best_of(self._candidates)

    @property
    def is_counting(self) -> bool:
        return self.tally.is_open and self.tally.is_a_run

    @property
    def _patience(self) -> float:
        return max(self._wanted.patience, self._least_wait)

    def expect(self, wanted: Expectation) -> None:
        if wanted.lift != self._wanted.lift:
            self.tally = self.tally.next_lift()
        self._wanted = wanted

    def forget(self) -> None:
        self._words, self._candidates, self.tally = [], [], Tally(self._parser)

    def add(self, words: list[HeardWord]) -> None:
        self._acoustics.note(words)
        if Act.NUMBER in ACTS[self._wanted.topic]:
            self.tally.add(words, self._patience)
        oldest = words[-1].end - WORDS_KEPT_SECONDS - self._least_wait
        self._spot([word for word in self._words if word.end > oldest] + words)
        best = self.best
        if best and self.is_counting and not self.tally.is_established and self._is_louder(best):
            self.tally = Tally(self._parser)  # Two numbers in the talk behind an answer.

    def _is_louder(self, candidate: Candidate) -> bool:
        return loudest(candidate.words) > self.tally.usual_decibels + ONE_VOICE_DECIBELS

    def _spot(self, words: list[HeardWord]) -> None:
        """A number that carries a run on is never an answer of its own."""
        tally = self.tally
        is_in_a_run = tally.is_open and tally.is_established
        self._words = [it for it in words if not is_in_a_run or it.end > tally.words[-1].end]
        began = tally.words[0].start if is_in_a_run else math.inf
        spotter = Spotter(self._acoustics, self._wanted, tally.heard, run_began=began)
        self._candidates = spotter.candidates(self._words)

    def settle(self, *, is_last: bool = False) -> Proposal | None:
        """`is_last` says that no more sound will come."""
        best = self.best
        if self.is_counting or self._opens_a_run(best):
            return self._aside(best) or self._settle_run(best, is_last=is_last)
        if not self._words:
            return None
        subject = _subject(self._candidates)
        since = subject.end if best or subject.meant >= POSSIBLE else self._words[-1].end
        is_over = self._has_waited(since, self._wait_after(best)) and all(
            self._has_waited(it.end, MAY_OPEN_A_RUN) and not self._transcriber.numbers
            for it in self._candidates
            if self._may_open_a_run(it) and (it.confidence >= POSSIBLE or _follows(it, subject))
        )
        if is_over and not (best and best.confidence >= SURE):
            _, voice_end = self._acoustics.voice_around(as_one_word(subject.words))
            is_over = self._has_waited(voice_end, AFTER_A_VOICE)
        if not (is_over or is_last):
            return None
        is_sure = best is not None and best.confidence >= SURE and not best.doubts
        if not is_sure and self._is_recounted():
            return self.settle(is_last=is_last)
        return self._close(self._candidates)

    def _is_recounted(self) -> bool:
        is_found = self._wanted.topic in COUNTING_TOPICS and recount(self.tally, self._acoustics)
        if is_found:
            self._spot(self._words)
        return is_found

    def _may_open_a_run(self, candidate: Candidate) -> bool:
        intent = candidate.intent
        return intent is not None and (
            intent.name == "hop2"
            or (self._wanted.topic is Topic.COUNT and 0 < (intent.number or 0) < LOWEST_USUAL_COUNT)
        )

    def _close(self, candidates: Sequence[Candidate], *, until: float = math.inf) -> Proposal:
        """A run's own sound ends at `until`."""
        subject, acoustics, key = _subject(candidates), self._acoustics, None
        if subject.kind is Kind.RUN:
            clip = clips.of_a_run(
                self.tally, until=min(until, acoustics.tape.now), acoustics=acoustics
            )
            surroundings = subject.evidence
        else:
            word = as_one_word(subject.words)
            key = subject.key or KeyWord(word, None, acoustics.look(word))
            said = clips.sentence_around(subject, self._words)
            clip = clips.of_a_sentence(said, key.word, acoustics=acoustics, wanted=self._wanted)
            surroundings = acoustics.loudness(said.start, said.end, said.decibels)
        others = [it for it in self._candidates if it not in candidates]
        self._words, self._candidates = [], []
        return Proposal(
            wanted=self._wanted,
            candidates=tuple(candidates),
            others=tuple(others),
            subject=subject,
            key=key,
            clip=clip,
            surroundings=surroundings,
            counted_until=self.tally.words[-1].end if self.tally.words else 0,
        )

    def conclude(self, proposal: Proposal, best: Candidate | None) -> None:
        """Takes in what the proposal turned out to be."""
        if best and best.confidence >= SURE and not best.doubts:
            self._acoustics.learn(best)
        is_a_count = best and best.intent and best.intent.act in (Act.NUMBER, Act.LIFTED)
        if is_a_count or proposal.ends_a_run:
            self.tally.told(proposal.counted_until)

    def _has_waited(self, since: float, seconds: float) -> bool:
        waited = self._transcriber.known_until - since - seconds
        return waited >= OVERDUE or (waited >= 0 and not self._transcriber.has_words_under_way)

    def _wait_after(self, best: Candidate | None) -> float:
        """A sure answer needs no more quiet than the transcriber has already waited for."""
        if best is None or best.intent is None or best.confidence < SURE:
            return max(MAY_GO_ON, self._least_wait)
        intent, number = best.intent, best.intent.number or 0
        is_round = number % 10 == 0 and self._parser.may_go_on(number)
        if self._least_wait:
            return self._least_wait
        return MAY_GO_ON if is_round or intent.act is Act.NO else best.start - best.end

    # Counting aloud.

    def _opens_a_run(self, best: Candidate | None) -> bool:
        if not (self.tally.is_open and best and best.intent) or best.end > self.tally.words[-1].end:
            return False
        return best.intent.act is Act.NUMBER or best.intent.name == "hop1"

    def _is_an_aside(self, best: Candidate) -> bool:
        tally = self.tally
        if not (tally.is_a_run and best.intent) or best.start < tally.words[-1].end:
            return False
        act = best.intent.act
        is_clear = act is not Act.NUMBER and (best.confidence >= LIKELY or act is Act.WAIT)
        return is_clear and not self._ending(best)

    def _aside(self, best: Candidate | None) -> Proposal | None:
        """What is said in mid-count is answered, and the run then waits for longer."""
        tally = self.tally
        if not (best and best.intent and self._is_an_aside(best)):
            return None
        if not self._has_waited(best.end, tally.longest_pause):
            return None
        self._run_waits_until = best.end + AFTER_WAIT
        if best.intent == Intent(Act.WAIT):
            return None
        if best.intent.act is Act.COUNT_HELP:
            best = replace(best, intent=Intent(Act.COUNT_HELP, tally.total))
        return self._close([_as_this_count(best)])

    def _settle_run(self, best: Candidate | None, *, is_last: bool) -> Proposal | None:
        tally, ending = self.tally, self._ending(best)
        if ending:
            may_be_a_stammer = best and best.intent and best.intent.number
            pause = tally.longest_pause if may_be_a_stammer else 0
            is_over = self._has_waited(ending.end, max(pause, self._least_wait))
        else:
            since = tally.last_sign(self._words, self._patience)
            if best and self._is_an_aside(best):
                since = max(since, best.end)
            is_over = self._has_waited(since, max(self._patience, self._run_waits_until - since))
        goes_on = any(0 < n - tally.total <= MOST_MISSED for n in self._transcriber.numbers)
        if not is_last and (goes_on or not is_over):
            return None
        if not ending and self._is_recounted():
            return self.settle(is_last=is_last)
        run_end = RunEnd(tally, self._acoustics)
        if not (ending or tally.words[-1].is_recounted) and run_end.look_for_the_next():
            self._spot(self._words)
            return self.settle(is_last=is_last)
        run = run_end.candidate(was_ended=ending is not None) if tally.is_a_run else None
        lone = [it for it in self._candidates if not run or self._rivals_the_run(it)]
        after = [it for it in lone if it.start > tally.words[-1].end and it.confidence >= SURE]
        if after and tally.total <= EXACT_STEPS:  # Those were footsteps, and this is the count.
            found = after
        else:
            found = [run] if run and ending else [*([run] if run else []), *lone]
        self._run_waits_until = 0
        if not found:
            tally.told(tally.words[-1].end)
            return None
        is_again = best is not None and best.intent is not None and best.intent.number
        until = ending.start if ending and not is_again else math.inf
        return replace(self._close([*map(_as_this_count, found)], until=until), ends_a_run=True)

    def _rivals_the_run(self, candidate: Candidate) -> bool:
        """A bare number in the counting child's own voice is a misheard piece of the run."""
        tally, intent = self.tally, candidate.intent
        if intent is None or not intent.number:
            return False
        is_under_way = tally.is_established and tally.total > EXACT_STEPS
        return intent.act is not Act.NUMBER or self._is_louder(candidate) or not is_under_way

    def _ending(self, best: Candidate | None) -> HeardWord | None:
        """The word that ends a run: "done", "cards", or its last number clearly said again."""
        if not (self._words and self.tally.is_established):
            return None
        if best and best.intent:
            is_again = (
                best.intent.act is not Act.NEXT_NUMBER
                and best.intent.number == self.tally.total >= LOWEST_USUAL_COUNT
                and best.evidence.lead_over_rivals > CLEAR_LEAD
            )
            if is_again or (best.intent.act is Act.DONE and best.confidence >= POSSIBLE):
                return best.words[-1]
        return (
            self._words[0]
            if len(self._words) == 1 and self.tally.is_ended_by(self._words[0])
            else None
        )


def _subject(candidates: Sequence[Candidate]) -> Candidate:
    """The likeliest answer, unless another sound was far more likely meant for us."""
    best, most_meant = best_of(candidates), max(candidates, key=lambda it: it.meant)
    is_same_sound = best and best.start < most_meant.end and best.end > most_meant.start
    return best if best and (is_same_sound or 2 * best.meant >= most_meant.meant) else most_meant


def _follows(candidate: Candidate, subject: Candidate) -> bool:
    """In the same voice, as "three" after a "one, two" that was heard as "twenty-two"."""
    is_as_loud = as_loud_as(loudest(subject.words), candidate.words)
    return candidate.start >= subject.end and bool(is_as_loud)


def _as_this_count(candidate: Candidate) -> Candidate:
    """In "... fourteen, no, thirteen" the child mends their own counting, and not the last turn."""
    intent = candidate.intent
    if intent and intent.act in (Act.CORRECT, Act.CORRECT_OR_DENY) and intent.number:
        return replace(candidate, intent=Intent(Act.LIFTED, intent.number))
    return candidate
