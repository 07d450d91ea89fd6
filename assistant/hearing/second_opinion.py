"""A proposal's candidates once a second recogniser has heard it, with that as evidence."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..language.parser import Parser
from ..language.readings import Reading
from ..language.topics import ACTS
from ..language.words import split
from ..messages.intents import Act, Intent
from ..messages.utterances import DoubtKind
from .candidates import Candidate, at_question, clipped, is_invited, near_counts_for, on_a_key_word
from .confidence import Evidence, Kind
from .proposal import Proposal
from .rescoring import Opinion
from .spelling import in_the_games_words

SHARE_BY_FIT = {-5: 0.2, -1: 0.75}
"""The second recogniser's say beside the count decoder's, by the score of its best choice. Where it
has made out none of them, their order tells little."""
TOTALS_WEIGHED = 2
FAIRLY_CERTAIN = 0.7


def gist(intent: Intent | None) -> object:
    """The same for intents that only differ in their wording."""
    is_a_count = intent is not None and intent.act in (Act.NUMBER, Act.LIFTED)
    return intent and (Act.NUMBER if is_a_count else intent.act, intent.number, intent.name)


@dataclass(frozen=True)
class SecondOpinion:
    proposal: Proposal
    opinion: Opinion
    parser: Parser

    @cached_property
    def _reading(self) -> Reading | None:
        """The transcript's, or its mended form's where the parser knows more of those words."""
        text, candidates = self.opinion.transcript, self.proposal.candidates
        heard = (word for it in candidates if it.intent for word in it.words)
        spellings = dict.fromkeys([text, in_the_games_words(text, heard, self.parser.lexicon)])
        readings = filter(None, map(self._read, spellings))
        return max(readings, key=lambda it: len(it.words), default=None)

    def _read(self, text: str) -> Reading | None:
        """As a typed line is read, but for what is out of turn."""
        wanted = self.proposal.wanted
        reading = self.parser.typed(text, wanted.topic, wanted.question)
        return reading if reading and reading.intent.act in ACTS[wanted.topic] else None

    def candidates(self) -> list[Candidate]:
        """They are not weighed yet. What lay outside the clip is left out."""
        subject = self.proposal.subject
        if self.proposal.key is None:
            return [*self._totals(), *(self._sentence() if self._ends_elsewhere else ())]
        found = [it for it in self.proposal.candidates if it.start < subject.end]
        found = [it for it in found if it.end > subject.start and it.kind is not Kind.RUN]
        found += self._new_key_words(found)
        return [*map(self._with_evidence, found), *self._sentence()]

    # Lone words and sentences.

    @cached_property
    def _both(self) -> Opinion:
        assert self.proposal.key
        share = np.interp(self.opinion.fit, list(SHARE_BY_FIT), list(SHARE_BY_FIT.values()))
        return self.proposal.key.look.mixed_with(self.opinion, share=float(share))

    def _new_key_words(self, known: list[Candidate]) -> list[Candidate]:
        """What the two recognisers together, or the second alone, make of the word in focus."""
        key, subject, wanted = self.proposal.key, self.proposal.subject, self.proposal.wanted
        assert key
        near = self._both.favouring(wanted.near_counts)
        likeliest = [self._both.best, near.best, self.opinion.best, self._said_word]
        had, found = [it.key.meaning for it in known if it.key], []
        unheard = replace(subject.evidence, lead_in_stream=-max(key.word.lead, 0))
        for meaning in dict.fromkeys(it for it in likeliest if it and it not in had):
            intent = at_question(meaning, wanted, self.parser)
            if subject.intent and len(subject.words) > 1 and meaning.number:
                is_a_number = subject.kind is Kind.NUMBER and subject.intent.number is not None
                intent = replace(subject.intent, number=meaning.number) if is_a_number else intent
            if intent and meaning.act is not Act.CARD:
                words = list(subject.words)
                if len(words) == 1 or not subject.intent:
                    words = [replace(key.word, text=self._wording(meaning))]
                new = on_a_key_word(replace(key, meaning=meaning), intent, words, unheard, wanted)
                found.append(replace(new, doubts=subject.doubts))
        return found

    def _wording(self, meaning: Intent) -> str:
        assert self.proposal.clip
        return dict(self.proposal.clip.choices)[meaning][0]

    def _with_evidence(self, candidate: Candidate) -> Candidate:
        reading, opinion = self._reading, self.opinion
        agrees = reading is not None and gist(reading.intent) == gist(candidate.intent)
        if self._is_a_count_in_digits:
            agrees = candidate.kind is Kind.PHRASE
        evidence = replace(
            self._transcribed(candidate.evidence, agrees=agrees),
            means_otherwise=reading is not None and not agrees,
        )
        if self._is_in_other_talk(candidate, agrees=agrees):
            candidate = candidate.doubted(DoubtKind.WORDING)
        heard = candidate.key.meaning if candidate.key else candidate.intent
        if candidate.kind is Kind.UNKNOWN:
            heard = self._both.best
        if heard not in opinion.scores or heard is None:
            return replace(candidate, evidence=evidence)
        both = self._both.favouring(
            near_counts_for(candidate.intent or heard, self.proposal.wanted)
        )
        evidence = replace(
            self._scored(evidence, heard),
            joint_lead=clipped(both.lead_over_rivals(heard), -6, 10),
        )
        return replace(candidate, evidence=evidence, rivals=both.rivals(heard))

    def _is_in_other_talk(self, candidate: Candidate, *, agrees: bool) -> bool:
        """Its number stands in a clear sentence that would not mean it if it were typed."""
        opinion, number = self.opinion, candidate.intent and candidate.intent.number
        is_written = number in self.parser.numbers(split(opinion.transcript))
        return is_written and opinion.is_a_clear_sentence and not agrees

    @cached_property
    def _said_word(self) -> Intent | None:
        """The lone number, yes or no that the transcript is."""
        assert self.proposal.clip
        said = " ".join(word.text for word in split(self.opinion.transcript))
        found = (meaning for meaning, wordings in self.proposal.clip.choices if said in wordings)
        return next((it for it in found if it.act is not Act.CARD), None)

    @cached_property
    def _is_a_count_in_digits(self) -> bool:
        """Both recognisers heard "one, three", which as a transcript would pass for counting."""
        digits = "".join(map(str, self.parser.numbers(split(self.opinion.transcript))))
        counts = (it.intent for it in self.proposal.candidates if it.kind is Kind.PHRASE)
        return any(it and it.act is Act.NUMBER and f"{it.number:02}" == digits for it in counts)

    def _sentence(self) -> Iterator[Candidate]:
        """What the transcript means; or else a Hare card, if one scores best."""
        subject, wanted, best = self.proposal.subject, self.proposal.wanted, self.opinion.best
        card = Reading(best, (0,)) if best and best.act is Act.CARD else None
        reading = self._reading or card
        if reading is None or self._said_word or self._is_a_count_in_digits:
            return
        evidence = replace(
            self._transcribed(self.proposal.surroundings, agrees=reading is not card),
            doubt=reading.doubt,
            strays=math.log1p(len(reading.strays)),
            letters=math.log1p(min(len(reading.words), 6)),
            is_invited=is_invited(reading.intent, wanted),
            is_a_clear_sentence=self.opinion.is_a_clear_sentence,
            heard_twice=any(
                gist(it.intent) == gist(reading.intent) for it in self.proposal.candidates
            ),
        )
        doubts: tuple[DoubtKind, ...] = (DoubtKind.WORDING,) if reading.doubt else ()
        if reading.intent.act is Act.NUMBER:  # Counting that the decoder has lost may not be over.
            doubts += (DoubtKind.MID_COUNT,) if reading.intent.run_from else subject.doubts
        yield Candidate(Kind.SENTENCE, reading.intent, subject.words, evidence, doubts=doubts)

    # Counting aloud.

    @property
    def _ends_elsewhere(self) -> bool:
        """True if the transcript's total was not scored, as when "seventeen" passed for two."""
        said = self._reading and self._reading.intent
        if not (said and said.act is Act.NUMBER and self.opinion.certainty >= FAIRLY_CERTAIN):
            return False
        return Intent(Act.NUMBER, said.number) not in self.opinion.scores

    def _is_left_open(self, total: int) -> bool:
        """The count decoder rules out lower totals, which score well wherever little is heard."""
        run = self.proposal.subject
        assert run.intent
        return total >= (run.intent.number or 0) or total in run.rivals

    def _totals(self) -> Iterator[Candidate]:
        run, opinion = self.proposal.subject, self.opinion
        assert run.intent
        said = self.parser.numbers(split(opinion.transcript))
        heard = Intent(Act.NUMBER, run.intent.number)
        likeliest = [it for it in opinion.scores if it][:TOTALS_WEIGHED]
        for total in dict.fromkeys([heard, *likeliest]):
            evidence = replace(
                self._transcribed(
                    self._scored(run.evidence, total), agrees=said[-1:] == [total.number]
                ),
                means_otherwise=bool(said) and said[-1] != total.number,
                is_other_total=total != heard,
                is_lower_total=(total.number or 0) < (heard.number or 0),
            )
            yield replace(
                run,
                intent=replace(run.intent, number=total.number),
                evidence=evidence,
                rivals=tuple(filter(self._is_left_open, opinion.rivals(total))),
            )

    # Evidence.

    def _transcribed(self, evidence: Evidence, *, agrees: bool) -> Evidence:
        opinion = self.opinion
        return replace(
            evidence,
            in_transcript=agrees,
            certainty=opinion.certainty * agrees,
            other_certainty=opinion.certainty * (not agrees),
        )

    def _scored(self, evidence: Evidence, heard: Intent) -> Evidence:
        opinion = self.opinion
        return replace(
            evidence,
            second_is_lowered=opinion.is_lowered,
            second_score=clipped(opinion.score(heard), -20, 0),
            second_lead=clipped(opinion.lead_over_rivals(heard), -6, 8),
            second_lead_over_talk=clipped(opinion.lead_over_talk(heard), -15, 0),
            second_lead_over_silence=clipped(opinion.score(heard) - opinion.silence, -12, 5),
        )
