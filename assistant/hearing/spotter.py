"""Finds the answers among heard words. What surrounds one is evidence, and never a veto."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from ..game.rules import EXACT_STEPS
from ..language.doubting import Doubt
from ..language.parser import Parser, parser_for
from ..language.phrases import UNKNOWN
from ..language.readings import Reading
from ..language.topics import ACTS, INVITED
from ..language.words import Word
from ..messages import Act, Expectation, Intent
from .candidates import ONE_VOICE_DECIBELS, Candidate, Scales, as_loud_as, clipped, doubted, loudest
from .closer_look import CLEAR_LEAD, Look
from .confidence import Evidence, Kind
from .model import Model
from .transcriber import LONGEST_WORD_SECONDS, HeardWord, as_one_word

# The gaps between words that end ...
SENTENCE_GAP_SECONDS = 0.75
CLAUSE_GAP_SECONDS = 0.3
BURST_GAP_SECONDS = 0.2
BEAT_SECONDS = 2.0
POSSIBLE_CORRECTION = 0.25
OTHER_VOICE_DECIBELS = 7
INVITED_HANDICAP = 2.5

Words = list[HeardWord]


def _runs(words: Sequence[HeardWord], gap: float) -> list[Words]:
    runs: list[Words] = []
    for word in words:
        if not runs or word.start - runs[-1][-1].end > gap:
            runs.append([])
        runs[-1].append(word)
    return runs


def _in_clauses(words: Words) -> Words:
    pauses = [False, *(b.start - a.end > CLAUSE_GAP_SECONDS for a, b in pairwise(words))]
    return [replace(word, after_pause=pause) for word, pause in zip(words, pauses, strict=True)]


def _is_a_correction(candidate: Candidate) -> bool:
    return candidate.intent is not None and candidate.intent.act in (
        Act.CORRECT,
        Act.CORRECT_OR_DENY,
    )


def _is_a_tiny_count(candidate: Candidate) -> bool:
    intent = candidate.intent
    return intent is not None and intent.act is Act.NUMBER and (intent.number or 0) <= EXACT_STEPS


def _letters(words: Words) -> float:
    return math.log1p(min(sum(len(word.text) for word in words), 20))


@dataclass(frozen=True)
class Spotter:
    """For the words that come at one question."""

    model: Model
    scales: Scales
    wanted: Expectation
    numbers: Sequence[tuple[int, HeardWord]]
    """Those lately heard: these words may go on from them."""
    run_began: float = math.inf
    """Where these words break into a run."""

    @property
    def _parser(self) -> Parser:
        return parser_for(self.model.language)

    def _read(self, words: Sequence[Word]) -> Reading | None:
        return self._parser.read(words, self.wanted.topic, self.wanted.question)

    def candidates(self, words: Sequence[HeardWord]) -> list[Candidate]:
        found: dict[object, Candidate] = {}
        for sentence in _runs(words, SENTENCE_GAP_SECONDS):
            for candidate in self._in_sentence(sentence):
                found.setdefault((candidate.intent, candidate.end), candidate)
        return [doubted(it) if self._may_be_mid_count(it) else it for it in found.values()]

    def _may_be_mid_count(self, candidate: Candidate) -> bool:
        """A bare number on the heels of another, in the same voice."""
        intent, start = candidate.intent, candidate.start
        if intent is None or intent.act is not Act.NUMBER:
            return False
        before = [
            word
            for number, word in self.numbers
            if EXACT_STEPS < number != intent.number and 0 <= start - word.end < BEAT_SECONDS
        ]
        return bool(as_loud_as(loudest(candidate.words), before))

    def _in_sentence(self, sentence: Words) -> Iterator[Candidate]:
        near = as_loud_as(loudest(sentence), sentence)
        found = [
            candidate
            for view in self._views(sentence, near)
            if (reading := self._read(_in_clauses(view)))
            for candidate in self._from_reading(reading, view, sentence)
        ]
        # A faint "no" must not turn a correction into the next child's count.
        corrected = [
            it.end
            for it in found
            if _is_a_correction(it)
            and it.confidence > POSSIBLE_CORRECTION
            and it.evidence.under_loudest
            < (OTHER_VOICE_DECIBELS if self._says_no(it) else ONE_VOICE_DECIBELS)
        ]
        yield from (it for it in found if it.end not in corrected or _is_a_correction(it))
        burst = max(_runs(near, BURST_GAP_SECONDS), key=loudest)
        kinds = {it.kind for it in found if burst[-1] in it.words}
        if kinds <= {Kind.PHRASE}:
            # The closer look knows no commands, and takes "pause" for a four that nobody lifts.
            misheard = self._misheard(burst, sentence)
            yield from (it for it in misheard if not (kinds and _is_a_tiny_count(it)))
        known = [word for word in near if word.text != UNKNOWN]
        yield self.scales.weigh(Kind.UNKNOWN, None, near, self._evidence(near, known, sentence))

    def _says_no(self, candidate: Candidate) -> bool:
        phrases, opening = self.model.language.phrases, candidate.words[0].text
        return opening in phrases.negations or opening in phrases.retractions

    def _views(self, sentence: Words, near: Words) -> list[Words]:
        """The sentence as each voice may have said it: the loudest, all, and each loud number's."""
        views = [near, sentence]
        tokens = [it for it in self._parser.lexicon.tokens(sentence) if it.count is not None]
        numbers = sorted(([sentence[at] for at in it.words] for it in tokens), key=loudest)
        for number in numbers[-2:]:
            others = [word for other in numbers if other != number for word in other]
            views.append(
                [
                    it
                    for it in as_loud_as(loudest(number), sentence)
                    if it in number or it not in others
                ]
            )
        return [view for index, view in enumerate(views) if view not in views[:index]]

    def _from_reading(self, reading: Reading, view: Words, sentence: Words) -> Iterator[Candidate]:
        intent, cue = reading.intent, [view[at] for at in reading.words]
        voice = as_loud_as(loudest(cue), sentence)
        said = [
            it
            for at, it in enumerate(view)
            if it in cue or (it in voice and at not in reading.strays)
        ]
        evidence = replace(
            self._evidence(said, cue, sentence, is_a_phrase=intent.act is not Act.NUMBER),
            doubt=reading.doubt,
            is_invited=self._invites(intent),
        )
        key, heard = self._key_word(intent, cue)
        if heard is None:
            if reading.doubt < Doubt.TALK:
                evidence = replace(evidence, lead_over_rivals=self._lead_of_meaning(intent, said))
                yield self.scales.weigh(Kind.PHRASE, intent, said, evidence)
            return
        if key == cue and evidence.under_loudest > 2 * ONE_VOICE_DECIBELS:
            return  # Far fainter than the words beside it, so not worth a look.
        word = as_one_word(key)
        look = self.scales.look(word)
        evidence = replace(evidence, lead_in_stream=word.lead, is_worded=len(cue) > len(key) + 1)
        found = [
            self._looked_at(
                look, heard, intent, said, replace(evidence, heard_twice=look.best == heard)
            )
        ]
        if look.best and look.best != heard and look.best.act is heard.act is Act.NUMBER:
            rival = (
                self._in_topic(look.best)
                if key == cue
                else replace(intent, number=look.best.number)
            )
            unheard = replace(evidence, lead_in_stream=-max(word.lead, 0))
            found += [self._looked_at(look, look.best, rival, said, unheard)] if rival else []
        found += self._invited_instead(look, said, evidence) if key == cue else []
        yield from map(doubted, found) if reading.doubt is Doubt.OTHER_MATTER else found

    def _lead_of_meaning(self, intent: Intent, said: Words) -> float:
        """Alternatives that only word it differently are no rivals."""
        stretch = said[-1].stretch
        earlier = [word for word in said if word.stretch is not stretch]

        def means_it(words: list[Word]) -> bool:
            reading = self._read([*earlier, *words])
            return reading is not None and reading.intent == intent

        return stretch.lead(said[0].start, said[-1].end, means_it) if stretch else 0

    def _key_word(self, intent: Intent, cue: Words) -> tuple[Words, Intent | None]:
        """The number, the yes or the no on which a phrase turns, and what that means alone."""
        numbers = [it for it in self._parser.lexicon.tokens(cue) if it.count is not None]
        if numbers and (intent.number == numbers[-1].count or len(cue) == 1):
            return [cue[at] for at in numbers[-1].words], Intent(Act.NUMBER, numbers[-1].count)
        return cue, intent if len(cue) == 1 and cue[0].text in self.model.yes_and_no else None

    def _misheard(self, burst: Words, sentence: Words) -> Iterator[Candidate]:
        """A "nine" that the stream took for "none", or for two little words."""
        whole, evidence = as_one_word(burst), self._evidence(burst, burst, sentence)
        stands_out = evidence.over_room > 0 or not evidence.strays
        if (
            whole.end - whole.start < LONGEST_WORD_SECONDS
            and stands_out
            and Act.NO in ACTS[self.wanted.topic]
        ):
            look = self.scales.look(whole)
            if look.best and (intent := self._in_topic(look.best)):
                words = [replace(whole, text=look.spans[look.best].text)]
                against = median(0 if word.text == UNKNOWN else word.lead for word in burst)
                unheard = replace(
                    evidence, lead_in_stream=-max(against, 0), letters=_letters(words)
                )
                yield self._looked_at(look, look.best, intent, words, unheard)
            yield from self._invited_instead(look, [whole], evidence)

    def _invited_instead(self, look: Look, words: Words, evidence: Evidence) -> list[Candidate]:
        """At a yes-or-no question, what is nearly as much "no" as "nine" is a doubtful no."""
        if look.best is None or self._invites(look.best):
            return []
        answer = next((it for it in look.scores if it and self._invites(it)), None)
        if answer is None or look.lead_over_rivals(answer) < -INVITED_HANDICAP:
            return []
        return [doubted(self._looked_at(look, answer, answer, words, evidence))]

    def _invites(self, intent: Intent) -> bool:
        return intent.act in INVITED.get(self.wanted.topic, ())

    def _in_topic(self, answer: Intent) -> Intent | None:
        """What a lone number, yes or no would mean at this question."""
        if answer.number is None:
            return answer if self._invites(answer) else None
        reading = self._parser.typed(str(answer.number), self.wanted.topic)
        return reading.intent if reading else None

    def _looked_at(
        self, look: Look, heard: Intent, intent: Intent, words: Words, evidence: Evidence
    ) -> Candidate:
        counts = self.wanted.near_counts if intent.act in (Act.NUMBER, Act.LIFTED) else range(0)
        is_near = heard.number in counts
        evidence = replace(
            evidence,
            is_near=is_near,
            is_far=bool(counts) and not is_near and (heard.number or 0) > EXACT_STEPS,
            lead_over_near_rivals=(look.among(counts) if is_near else look).lead_over_rivals(heard),
            lead_over_rivals=look.lead_over_rivals(heard),
            lead_over_talk=look.lead_over_talk(heard),
            is_small=bool(self.wanted.near_counts) and heard.number in (0, 1, 2),
            is_invited=self._invites(intent),
        )
        kind = Kind.YES_NO if heard.number is None else Kind.NUMBER
        found = replace(self.scales.weigh(kind, intent, words, evidence), rivals=look.rivals(heard))
        has_a_rival = kind is Kind.NUMBER and evidence.lead_over_rivals < CLEAR_LEAD
        return doubted(found) if has_a_rival else found

    def _evidence(
        self, said: Words, cue: Words, sentence: Words, *, is_a_phrase: bool = False
    ) -> Evidence:
        """`cue` is the phrase's own words, and `said` has its fillers too."""
        start, end, decibels = said[0].start, said[-1].end, loudest(cue or said)
        strays = [
            it for it in as_loud_as(decibels, sentence) if it not in said or it.text == UNKNOWN
        ]
        return replace(
            self.scales.loudness(
                start, end, decibels, voice_began=self.run_began if is_a_phrase else start
            ),
            under_loudest=clipped(
                loudest(sentence) - min(it.decibels for it in cue or said), 0, 15
            ),
            lead_in_stream=median(word.lead for word in cue) if cue else 0,
            letters=_letters(cue),
            seconds=clipped(end - start, 0, 3),
            strays=math.log1p(sum(1 + word.end - word.start for word in strays)),
        )
