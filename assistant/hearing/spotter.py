"""Finds the answers among heard words, and the evidence for each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import sub
from statistics import median

from ..language.doubting import Doubt
from ..language.parser import Parser, parser_for
from ..language.phrases import UNKNOWN
from ..language.readings import Reading
from ..language.topics import ACTS
from ..language.words import Word
from ..messages.intents import CORRECTIONS, MOST_FOOTSTEPS, Act, Change, Intent
from ..messages.utterances import DoubtKind, Expectation, Topic
from . import choices
from .acoustics import Acoustics
from .candidates import (
    ONE_VOICE_DECIBELS,
    WORTH_REPORTING,
    Candidate,
    as_loud_as,
    at_question,
    clipped,
    is_invited,
    loudest,
    near_counts_for,
    on_a_key_word,
)
from .confidence import Evidence, Kind
from .counts.decoder import Span
from .model import Model
from .transcriber import LATE_SECONDS, LONGEST_WORD_SECONDS, HeardWord, as_one_word, overlap

# The gaps between words that end ...
SENTENCE_GAP_SECONDS = 0.75
AFTER_NO_SECONDS = 1.1
CLAUSE_GAP_SECONDS = 0.3
BEAT_SECONDS = 2.0
FIT_OVER_OTHER_WORDS = -12
"""A number that fits worse does not take in a word that Vosk knows, such as "cards"."""
POSSIBLE_CORRECTION = 0.25
OTHER_VOICE_DECIBELS = 7
NEGATION_REACH_WORDS = 3

Words = list[HeardWord]
_ABOUT_ANOTHER_COUNT = (*CORRECTIONS, Act.DENY, Act.DISPUTE)


def _in_clauses(words: Words) -> Words:
    pauses = [False, *(b.start - a.end > CLAUSE_GAP_SECONDS for a, b in pairwise(words))]
    return [replace(word, after_pause=pause) for word, pause in zip(words, pauses, strict=True)]


def _is_about_another_count(candidate: Candidate) -> bool:
    return candidate.intent is not None and candidate.intent.act in _ABOUT_ANOTHER_COUNT


def _without_names_as_numbers(in_sentence: list[Candidate]) -> list[Candidate]:
    """Vosk knows no names, so the one after "my name is" often comes out as a number."""
    likely = (it for it in in_sentence if it.confidence >= WORTH_REPORTING)
    ends = (it.end for it in likely if it.intent and it.intent.name == Change.NAME)
    name_begins = min(ends, default=math.inf)
    return [it for it in in_sentence if it.kind is not Kind.NUMBER or it.end <= name_begins]


def _letters(words: Words) -> float:
    return math.log1p(min(sum(len(word.text) for word in words), 20))


@dataclass(frozen=True)
class Spotter:
    """For the words that come at one question."""

    acoustics: Acoustics
    wanted: Expectation

    @property
    def model(self) -> Model:
        return self.acoustics.model

    @property
    def _parser(self) -> Parser:
        return parser_for(self.model.language)

    def _read(self, words: Sequence[Word]) -> Reading | None:
        return self._parser.read(words, self.wanted.topic, self.wanted.question)

    def candidates(self, words: Sequence[HeardWord], number: Span | None = None) -> list[Candidate]:
        """`number` is the last that the count decoder has heard said."""
        found: dict[object, Candidate] = {}
        words = self._with_the_whole(number, words) if number else words
        for sentence in self._sentences(words):
            for candidate in _without_names_as_numbers([*self._in_sentence(sentence)]):
                first = found.setdefault(same := (candidate.intent, candidate.end), candidate)
                if first.kind is candidate.kind is Kind.PHRASE:
                    found[same] = max(first, candidate, key=lambda it: it.confidence)
        return [
            it.doubted(DoubtKind.MID_COUNT) if self._may_be_mid_count(it) else it
            for it in found.values()
        ]

    def _sentences(self, words: Sequence[HeardWord]) -> list[Words]:
        """A child may pause for longer after the "no" of a correction."""
        sentences: list[Words] = []
        ends_at = -math.inf
        for word in words:
            if word.start > ends_at:
                sentences.append([])
            sentences[-1].append(word)
            ends_at = word.end + (AFTER_NO_SECONDS if self._is_a_no(word) else SENTENCE_GAP_SECONDS)
        return sentences

    def _with_the_whole(self, number: Span, words: Sequence[HeardWord]) -> Sequence[HeardWord]:
        """Vosk hears a number in pieces, or only its beginning, if it is slow or has a pause."""
        pieces = [it for it in words if overlap(it, number.start, number.end) > 0]
        vague = [it.text in self.model.talk or bool(self._parser.numbers([it])) for it in pieces]
        if not (pieces and vague[0] and (all(vague) or number.fit > FIT_OVER_OTHER_WORDS)):
            return words
        strongest = max(pieces, key=lambda it: it.decibels)
        since, until = self.acoustics.voice_around(strongest, over_pauses=True)
        if number.start < since - LATE_SECONDS or number.end > until + CLAUSE_GAP_SECONDS:
            return words  # It was made up with another voice's sounds.
        start, end = min(pieces[0].start, number.start), max(pieces[-1].end, number.end)
        edges = [start, *(at for it in pieces for at in (it.start, it.end)), end]
        has_a_gap = max(map(sub, edges[1::2], edges[::2])) > CLAUSE_GAP_SECONDS
        if not has_a_gap and (len(pieces) == 1 or self._is_one_number(pieces)):
            return words
        whole = replace(as_one_word(pieces), start=start, end=end, lead=pieces[0].lead)
        spelled = self.model.language.numbers.spell(number.word).split()
        said = [replace(whole, text=text) for text in spelled]
        return sorted([*(it for it in words if it not in pieces), *said], key=lambda it: it.start)

    def _is_one_number(self, words: Words) -> bool:
        [first, *_] = self._parser.lexicon.tokens(words)
        return first.count is not None and len(first.words) == len(words)

    def _may_be_mid_count(self, candidate: Candidate) -> bool:
        """A bare number on the heels of another, in the same voice."""
        intent = candidate.intent
        if intent is None or intent.act is not Act.NUMBER:
            return False
        numbers = self.acoustics.numbers_before(candidate, BEAT_SECONDS)
        return any(MOST_FOOTSTEPS < number != intent.number for number in numbers)

    def _in_the_voice_of(self, words: Words, sentence: Words) -> Words:
        """In a quiet room the unstressed words are that voice's too, but a breath is no word."""
        loud = as_loud_as(loudest(words), sentence)
        least = self.acoustics.softest_beside(as_one_word(words))
        soft = [it for it in sentence if it.decibels > least and it.text not in self.model.talk]
        return [it for it in sentence if it in loud or it in soft]

    def _in_sentence(self, sentence: Words) -> Iterator[Candidate]:
        near = self._in_the_voice_of(sentence, sentence)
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
            if _is_about_another_count(it)
            and it.confidence > POSSIBLE_CORRECTION
            and it.evidence.under_loudest
            < (OTHER_VOICE_DECIBELS if self._is_a_no(it.words[0]) else ONE_VOICE_DECIBELS)
        ]
        sound = self._loudest_sound(sentence)
        known = [word for word in sound if word.text != UNKNOWN]
        others = [Candidate(Kind.UNKNOWN, None, sound, self._evidence(sound, known, sentence))]
        looked_at = [it.key.word for it in found if it.key]
        if not any(it.start <= sound[0].start and sound[-1].end <= it.end for it in looked_at):
            # The count decoder cannot hear commands, and "pause" is likelier than a lift of four.
            is_a_phrase = any(it.kind is Kind.PHRASE and sound[0] in it.words for it in found)
            words = self._as_one_word(sound, sentence)
            others += (it for it in words if not (is_a_phrase and self._is_a_tiny_lift(it)))
        others += self._as_digits(near, sentence)
        for it in (*found, *(it.weighed(self.model.confidence) for it in others)):
            if it.end not in corrected or it.intent is None or _is_about_another_count(it):
                yield it

    def _as_digits(self, near: Words, sentence: Words) -> Iterator[Candidate]:
        """A child who cannot name thirteen may say "one, three". It is always asked back."""
        match self._parser.numbers(near):
            case [tens, units] if len(near) == 2 and units < 10 and units != tens + 1:
                if (number := 10 * tens + units) in self.wanted.near_counts:
                    evidence = self._evidence(near, near, sentence)
                    evidence = replace(evidence, lead_over_rivals=evidence.lead_in_stream)
                    intent, doubts = Intent(Act.NUMBER, number), (DoubtKind.WORDING,)
                    yield Candidate(Kind.PHRASE, intent, near, evidence, doubts=doubts)

    def _is_a_tiny_lift(self, candidate: Candidate) -> bool:
        number = candidate.intent and candidate.intent.number
        return self.wanted.topic is Topic.COUNT and 0 < (number or 0) <= MOST_FOOTSTEPS

    def _loudest_sound(self, sentence: Words) -> Words:
        """The loudest word, and those that the voice runs on into."""
        start, end = self.acoustics.voice_around(max(sentence, key=lambda it: it.decibels))
        return [word for word in sentence if word.start < end and word.end > start]

    def _is_a_no(self, word: HeardWord) -> bool:
        phrases = self.model.language.phrases
        return word.text in phrases.negations or word.text in phrases.retractions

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
        voice = self._in_the_voice_of(cue, sentence)
        said = [
            it
            for at, it in enumerate(view)
            if it in cue or (it in voice and at not in reading.strays)
        ]
        evidence = replace(
            self._evidence(said, cue, sentence),
            doubt=reading.doubt,
            is_invited=is_invited(intent, self.wanted),
        )
        if intent.act is Act.WAKE:
            evidence = replace(evidence, voice_after=0)
        key, heard = self._key_word(intent, cue)
        if heard is None or heard not in dict(choices.for_a_word(self.model.language)):
            if reading.doubt < Doubt.TALK:
                evidence = replace(evidence, lead_over_rivals=self._lead_of_meaning(intent, said))
                yield Candidate(Kind.PHRASE, intent, said, evidence)
            return
        if loudest(sentence) - min(loudest(key), cue[0].decibels) > 2 * ONE_VOICE_DECIBELS and (
            key == cue or self._is_a_no(cue[0])
        ):
            return  # The number, or the "no" before it, is far fainter than the words beside it.
        word = as_one_word(key)
        look = self.acoustics.look(word)
        best = look.favouring(near_counts_for(intent, self.wanted)).best
        evidence, key_word = replace(evidence, lead_in_stream=word.lead), self.acoustics.key_word
        found = [on_a_key_word(key_word(word, heard), intent, said, evidence, self.wanted)]
        if best and best != heard:
            is_a_number = best.act is heard.act is Act.NUMBER
            rival = replace(intent, number=best.number) if is_a_number else None
            rival = self._at_question(best) if key == cue else rival
            unheard = replace(evidence, lead_in_stream=self._lead_of_word(best, key))
            other = key_word(word, best)
            found += [on_a_key_word(other, rival, said, unheard, self.wanted)] if rival else []
        is_doubted = reading.doubt is Doubt.OTHER_MATTER or (
            intent.act in (Act.NUMBER, Act.LIFTED) and self._is_negated(word, sentence)
        )
        yield from (it.doubted(DoubtKind.WORDING) if is_doubted else it for it in found)

    def _is_negated(self, number: HeardWord, sentence: Words) -> bool:
        """As in "she didn't have fourteen", where the softer words may be misheard."""
        voice, phrases = self._in_the_voice_of([number], sentence), self.model.language.phrases
        before = [it.text for it in voice if it.end <= number.start]
        return any(it in phrases.negations for it in before[-NEGATION_REACH_WORDS:])

    def _lead_of_meaning(self, intent: Intent, said: Words) -> float:
        """Alternatives that only word it differently are no rivals."""
        segment = said[-1].segment
        earlier = [word for word in said if word.segment is not segment]

        def means_it(words: list[Word]) -> bool:
            reading = self._read([*earlier, *words])
            return reading is not None and reading.intent == intent

        return segment.lead(said[0].start, said[-1].end, means_it) if segment else 0

    def _lead_of_word(self, meaning: Intent, said: Words) -> float:
        """Of a number, a yes or a no that Vosk's best alternative may lack."""
        acts, segment = self.model.yes_and_no, said[-1].segment

        def has_it(words: list[Word]) -> bool:
            has_the_act = any(acts.get(word.text) is meaning.act for word in words)
            return has_the_act or meaning.number in self._parser.numbers(words)

        return segment.lead(said[0].start, said[-1].end, has_it) if segment else 0

    def _key_word(self, intent: Intent, cue: Words) -> tuple[Words, Intent | None]:
        """The number, the yes or the no on which a phrase turns, and what that means alone."""
        numbers = [it for it in self._parser.lexicon.tokens(cue) if it.count is not None]
        if numbers and (intent.number == numbers[-1].count or len(cue) == 1):
            return [cue[at] for at in numbers[-1].words], Intent(Act.NUMBER, numbers[-1].count)
        return cue, intent if len(cue) == 1 and cue[0].text in self.model.yes_and_no else None

    def _as_one_word(self, sound: Words, sentence: Words) -> Iterator[Candidate]:
        """A "nine" that the stream took for "none", or a slow "fourteen" for two little words."""
        whole, evidence = as_one_word(sound), self._evidence(sound, sound, sentence)
        stands_out = self.acoustics.over_room(whole) > 0 or not evidence.strays
        is_short = whole.end - whole.start < LONGEST_WORD_SECONDS
        if not (is_short and stands_out and Act.NO in ACTS[self.wanted.topic]):
            return
        look = self.acoustics.look(whole)
        best = look.favouring(self.wanted.near_counts).best
        if best and (intent := self._at_question(best)):
            words = [replace(whole, text=dict(choices.for_a_word(self.model.language))[best][0])]
            others = [it for it in sound if it.text != UNKNOWN and not self._parser.numbers([it])]
            unheard = replace(
                evidence,
                lead_in_stream=self._lead_of_word(best, sound),
                other_word=max([0, *(it.lead for it in others)]),
                letters=_letters(words),
            )
            yield on_a_key_word(
                self.acoustics.key_word(whole, best), intent, words, unheard, self.wanted
            )

    def _at_question(self, answer: Intent) -> Intent | None:
        return at_question(answer, self.wanted, self._parser)

    def _evidence(self, said: Words, cue: Words, sentence: Words) -> Evidence:
        """`cue` is the phrase's own words, and `said` has its fillers too."""
        start, end, decibels = said[0].start, said[-1].end, loudest(cue or said)
        voice = self._in_the_voice_of(cue or said, sentence)
        strays = [it for it in voice if it not in said or it.text == UNKNOWN]
        return replace(
            self.acoustics.loudness(start, end, decibels),
            under_loudest=clipped(
                loudest(sentence) - min(it.decibels for it in cue or said), 0, 15
            ),
            lead_in_stream=median(word.lead for word in cue) if cue else 0,
            letters=_letters(cue),
            strays=math.log1p(sum(1 + word.end - word.start for word in strays)),
        )
