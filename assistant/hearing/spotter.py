"""Finds the answers among heard words, and the evidence for each."""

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
from ..language.topics import ACTS, COMMON
from ..language.words import Word
from ..messages.intents import Act, Intent
from ..messages.utterances import DoubtKind, Expectation, Topic
from .acoustics import Acoustics
from .candidates import (
    ONE_VOICE_DECIBELS,
    Candidate,
    KeyWord,
    as_loud_as,
    at_question,
    clipped,
    is_invited,
    loudest,
    on_a_key_word,
)
from .confidence import Evidence, Kind
from .model import Model
from .transcriber import LONGEST_WORD_SECONDS, HeardWord, as_one_word

# The gaps between words that end ...
SENTENCE_GAP_SECONDS = 0.75
CLAUSE_GAP_SECONDS = 0.3
BEAT_SECONDS = 2.0
POSSIBLE_CORRECTION = 0.25
OTHER_VOICE_DECIBELS = 7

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


def _letters(words: Words) -> float:
    return math.log1p(min(sum(len(word.text) for word in words), 20))


@dataclass(frozen=True)
class Spotter:
    """For the words that come at one question."""

    acoustics: Acoustics
    wanted: Expectation
    numbers: Sequence[tuple[int, HeardWord]]
    """Those lately heard: these words may go on from them."""
    run_began: float = math.inf
    """Where these words break into a run."""

    @property
    def model(self) -> Model:
        return self.acoustics.model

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
        return [
            it.doubted(DoubtKind.MID_COUNT) if self._may_be_mid_count(it) else it
            for it in found.values()
        ]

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
        found = [it.weighed(self.model.confidence) for it in found]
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
        sound = self._loudest_sound(sentence)
        known = [word for word in sound if word.text != UNKNOWN]
        others = [Candidate(Kind.UNKNOWN, None, sound, self._evidence(sound, known, sentence))]
        looked_at = [it.key.word for it in found if it.key]
        if not any(it.start <= sound[0].start and sound[-1].end <= it.end for it in looked_at):
            # The closer look cannot hear commands, and "pause" is likelier than a lift of four.
            is_a_phrase = any(it.kind is Kind.PHRASE and sound[0] in it.words for it in found)
            words = self._as_one_word(sound, sentence)
            others += (it for it in words if not (is_a_phrase and self._is_a_tiny_lift(it)))
        yield from (it.weighed(self.model.confidence) for it in others)

    def _is_a_tiny_lift(self, candidate: Candidate) -> bool:
        number = candidate.intent and candidate.intent.number
        return self.wanted.topic is Topic.COUNT and 0 < (number or 0) <= EXACT_STEPS

    def _loudest_sound(self, sentence: Words) -> Words:
        """The loudest word, and those that the voice runs on into."""
        start, end = self.acoustics.voice_around(max(sentence, key=lambda it: it.decibels))
        return [word for word in sentence if word.start < end and word.end > start]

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
        if intent.act is Act.WAKE:  # People go straight on: "Hey Tortoise, are you there?"
            sentence = [word for word in sentence if word.start < cue[-1].end]
        voice = as_loud_as(loudest(cue), sentence)
        said = [
            it
            for at, it in enumerate(view)
            if it in cue or (it in voice and at not in reading.strays)
        ]
        evidence = replace(
            self._evidence(said, cue, sentence, is_a_phrase=intent.act is not Act.NUMBER),
            doubt=reading.doubt,
            is_invited=is_invited(intent, self.wanted),
            is_common=intent.act in COMMON,
        )
        if intent.act is Act.WAKE:
            evidence = replace(evidence, over_after=evidence.over_before)
        key, heard = self._key_word(intent, cue)
        if heard is None:
            if reading.doubt < Doubt.TALK:
                evidence = replace(evidence, lead_over_rivals=self._lead_of_meaning(intent, said))
                yield Candidate(Kind.PHRASE, intent, said, evidence)
            return
        if key == cue and evidence.under_loudest > 2 * ONE_VOICE_DECIBELS:
            return  # Far fainter than the words beside it, so not worth a look.
        word = as_one_word(key)
        look = self.acoustics.look(word)
        evidence = replace(evidence, lead_in_stream=word.lead, is_worded=len(cue) > len(key) + 1)
        twice = replace(evidence, heard_twice=look.best == heard)
        found = [on_a_key_word(KeyWord(word, heard, look), intent, said, twice, self.wanted)]
        if look.best and look.best != heard:
            is_a_number = look.best.act is heard.act is Act.NUMBER
            rival = replace(intent, number=look.best.number) if is_a_number else None
            rival = self._at_question(look.best) if key == cue else rival
            unheard = replace(evidence, lead_in_stream=-max(word.lead, 0))
            other = KeyWord(word, look.best, look)
            found += [on_a_key_word(other, rival, said, unheard, self.wanted)] if rival else []
        is_other_matter = reading.doubt is Doubt.OTHER_MATTER
        yield from (it.doubted(DoubtKind.WORDING) if is_other_matter else it for it in found)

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

    def _as_one_word(self, sound: Words, sentence: Words) -> Iterator[Candidate]:
        """A "nine" that the stream took for "none", or a slow "fourteen" for two little words."""
        whole, evidence = as_one_word(sound), self._evidence(sound, sound, sentence)
        stands_out = evidence.over_room > 0 or not evidence.strays
        is_short = whole.end - whole.start < LONGEST_WORD_SECONDS
        if not (is_short and stands_out and Act.NO in ACTS[self.wanted.topic]):
            return
        look = self.acoustics.look(whole)
        if look.best and (intent := self._at_question(look.best)):
            words = [replace(whole, text=look.spans[look.best].text)]
            against = median(0 if word.text == UNKNOWN else word.lead for word in sound)
            unheard = replace(evidence, lead_in_stream=-max(against, 0), letters=_letters(words))
            yield on_a_key_word(
                KeyWord(whole, look.best, look), intent, words, unheard, self.wanted
            )

    def _at_question(self, answer: Intent) -> Intent | None:
        return at_question(answer, self.wanted, self._parser)

    def _evidence(
        self, said: Words, cue: Words, sentence: Words, *, is_a_phrase: bool = False
    ) -> Evidence:
        """`cue` is the phrase's own words, and `said` has its fillers too."""
        start, end, decibels = said[0].start, said[-1].end, loudest(cue or said)
        strays = [
            it for it in as_loud_as(decibels, sentence) if it not in said or it.text == UNKNOWN
        ]
        return replace(
            self.acoustics.loudness(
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
