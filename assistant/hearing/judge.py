"""Decides what Vosk's alternatives mean, and whether to be sure.

Vosk's own confidence is near 1 even for table talk. What tells is the lead of the best meaning
over the next best, where "nothing that we listen for" is one of the meanings.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..language import Language
from ..language.parser import parser_for
from ..language.phrases import UNKNOWN
from ..messages import Act, Intent, Topic, Utterance
from .decoder import Alternative, TimedWord

# Leads and costs are in natural-log units. docs/hearing.md says how they were chosen.
SURE_OVER_RIVAL = 3.5
SURE_OVER_LOOKALIKE = 4.5
SURE_OVER_TALK = 5.5
TALK_HANDICAP = 2.2
MISHEARD_WORD = 5.0
SHARED_DOUBT = 0.4
NO_RIVAL = 9.0
WITHOUT_BACKGROUND = 1.0
WITHOUT_CLICK = 2.5
WITHOUT_NUMBERS = 4.0
WITHOUT_TALK = 2.0
LEFT_OUT_LEAD = 6.8

BACKGROUND_DECIBELS = 8
SENTENCE_GAP_SECONDS = 0.9
CLICK_SECONDS = 0.1
LONGEST_MISS_SECONDS = 1.0


@dataclass(frozen=True)
class _Candidate:
    score: float
    intent: Intent | None
    words: list[TimedWord]


def _sentences(words: list[TimedWord]) -> list[list[TimedWord]]:
    sentences: list[list[TimedWord]] = []
    for word in words:
        if not sentences or word.start - sentences[-1][-1].end > SENTENCE_GAP_SECONDS:
            sentences.append([])
        sentences[-1].append(word)
    return sentences


class Judge:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._parser = parser_for(language)
        phrases = language.phrases
        in_phrases = {word for phrase in phrases.all for word in phrase.words}
        self.talk = (phrases.decoys - in_phrases) | {UNKNOWN}
        self._unspoken = self.talk | phrases.fillers

    def _cleanings(self, words: list[TimedWord]) -> Iterator[tuple[list[TimedWord], float]]:
        """The words without other voices, other sentences or a click, each with its risk."""
        # In a long answer, the very loudest words owe that to a clatter.
        loudest = sorted(word.decibels for word in words)[-1 - len(words) // 6]
        near = [word for word in words if word.decibels > loudest - BACKGROUND_DECIBELS]
        sentences = [s for s in _sentences(near) if not any(word.text in self.talk for word in s)]
        apart = [word for sentence in sentences for word in sentence]
        clicks = [w for w in near if w.text == UNKNOWN and w.end - w.start < CLICK_SECONDS]
        yield words, 0
        homophones = self._language.phrases.homophones
        if any(word.text in homophones for word in words):
            yield [replace(word, text=homophones.get(word.text, word.text)) for word in words], 0
        if near != words:
            yield near, WITHOUT_BACKGROUND
        if apart != near:
            loses_numbers = self._parser.numbers(apart) != self._parser.numbers(near)
            yield apart, WITHOUT_NUMBERS if loses_numbers else WITHOUT_BACKGROUND
        if len(clicks) == 1:
            yield [word for word in near if word not in clicks], WITHOUT_CLICK
        if run := self._parser.longest_run(words):
            yield run, WITHOUT_TALK

    def _candidates(self, alternative: Alternative, topic: Topic) -> list[_Candidate]:
        score, heard = alternative.score, alternative.words
        options = [
            (risk + MISHEARD_WORD * readings[0].doubt, risk, readings, words)
            for words, risk in (self._cleanings(heard) if heard else ())
            if (readings := self._parser.read(words, topic))
        ]
        if not options:
            return [_Candidate(score - TALK_HANDICAP, None, heard)]
        # Words are left out only to rescue a reading, or to get rid of another voice in a run.
        cost, risk, readings, words = min(
            options, key=lambda it: (it[1] > WITHOUT_BACKGROUND, it[0])
        )
        # The doubt that all totals of a run share says nothing about which is right.
        best = score - risk - (cost - risk) * SHARED_DOUBT
        found = [
            _Candidate(best - MISHEARD_WORD * (it.doubt - readings[0].doubt), it.intent, words)
            for it in readings
        ]
        if not risk:
            return found
        # A faint last word may be a tired child's, so the run with all its words stays a rival.
        whole_cost, whole_risk, (whole, *_), _ = options[0]
        if not whole_risk and whole_cost > cost:
            found.append(_Candidate(best - (whole_cost - cost), whole.intent, heard))
        return [*found, _Candidate(score - LEFT_OUT_LEAD, None, heard)]

    def verdict(self, alternatives: list[Alternative], topic: Topic) -> Utterance:
        candidates = [
            c for alternative in alternatives for c in self._candidates(alternative, topic)
        ]
        best, *others = sorted(candidates, key=lambda candidate: -candidate.score)
        words, intent = best.words, best.intent
        keep = {word.text for word in words} if intent and len(words) == 1 else set()
        text = " ".join(word.text for word in words if word.text not in self._unspoken - keep)
        start, end = (words[0].start, words[-1].end) if words else (0, 0)
        if intent is None:
            near = [c.intent for c in others if c.intent]
            guess = next((it.number for it in near if it.act is Act.NUMBER), None)
            chatter = not near or end - start > LONGEST_MISS_SECONDS
            reason = "table talk" if chatter else "not understood"
            return Utterance(text, None, False, True, start, end, chatter, guess, reason=reason)
        rivals = [c for c in others if _answer(c.intent) != _answer(intent)]
        spare, rival = min(
            ((best.score - c.score - self._lead_needed(intent, c.intent), c) for c in rivals),
            key=lambda pair: pair[0],
            default=(NO_RIVAL, None),
        )
        against = rival and rival.intent and rival.intent.meaning
        reason = f"lead {spare:+.1f} beyond sure, against {'talk' if against is None else against}"
        loudest = max(word.decibels for word in words)
        return Utterance(
            text, intent, spare >= 0, True, start, end, decibels=loudest, reason=reason
        )

    def _lead_needed(self, intent: Intent, rival: Intent | None) -> float:
        if rival is None:  # Talk seldom passes for a phrase as long as the wake phrase.
            return SURE_OVER_RIVAL if intent.act is Act.WAKE else SURE_OVER_TALK
        alike = self._language.numbers.are_confusable(intent.number or 0, rival.number or 0)
        return SURE_OVER_LOOKALIKE if alike else SURE_OVER_RIVAL


def _answer(intent: Intent | None) -> object:
    return intent and (intent.meaning, intent.number, intent.name)
