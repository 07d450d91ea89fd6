"""Hears one word's sound again, listening only for the counts, yes and no.

In a stream, Vosk spends its few alternatives on the talk around an answer. Here all of them are
about the answer, so its lead over each rival can be read off.
"""

from dataclasses import dataclass, replace

from ..language.parser import parser_for
from ..language.words import Word
from ..messages import Act, Intent
from .decoder import Decoder
from .model import Model
from .tape import Tape
from .transcriber import Stretch, overlap

BEFORE_SECONDS = 0.4
AFTER_SECONDS = 0.3
RIVAL_LEAD = 5
CLEAR_LEAD = 3
FAINTEST_DECIBELS = -32
"""A fainter word is amplified to this: the network loses soft consonants under its floor."""


@dataclass(frozen=True)
class Look:
    scores: dict[Intent | None, float]
    """Log likelihoods, the best at zero. None stands for any other sound."""
    unseen: float
    """The most that a meaning which is not among them can have scored."""
    spans: dict[Intent | None, Word]

    @property
    def best(self) -> Intent | None:
        """The likeliest answer, even where other sound is likelier still."""
        return next(filter(None, self.scores), None)

    def score(self, meaning: Intent | None) -> float:
        return self.scores.get(meaning, self.unseen)

    def lead_over_rivals(self, answer: Intent) -> float:
        rivals = (score for other, score in self.scores.items() if other not in (answer, None))
        return self.score(answer) - max(rivals, default=self.unseen)

    def among(self, counts: range) -> "Look":
        kept = {it: score for it, score in self.scores.items() if not it or it.number in counts}
        return replace(self, scores=kept)

    def rivals(self, answer: Intent) -> tuple[int, ...]:
        """The other numbers that it may well have been, likeliest first."""
        least = self.score(answer) - RIVAL_LEAD
        near = (it for it, score in self.scores.items() if it and it != answer and score > least)
        return tuple(it.number for it in near if it.number is not None)

    def lead_over_talk(self, answer: Intent) -> float:
        return self.score(answer) - self.score(None)


def look(model: Model, tape: Tape, start: float, end: float) -> Look:
    begin = max(0, start - BEFORE_SECONDS)
    decoder = Decoder(model.recogniser(None), begin)
    gain = 10 ** (max(0, FAINTEST_DECIBELS - tape.peak(begin, end)) / 20)
    alternatives = decoder.finish(*(it * gain for it in tape.blocks(begin, end + AFTER_SECONDS)))
    scores: dict[Intent | None, float] = {}
    spans: dict[Intent | None, Word] = {}
    for alternative in alternatives:
        found = _answers(model, alternative.words)
        meaning, span = max(found, key=lambda it: overlap(it[1], start, end), default=(None, None))
        if span is None or overlap(span, start, end) <= 0:
            meaning, span = None, Word("", start, end)
        scores.setdefault(meaning, alternative.score - alternatives[0].score)
        spans.setdefault(meaning, span)
    return Look(scores, -Stretch(alternatives).unseen, spans)


def _answers(model: Model, words: list[Word]) -> list[tuple[Intent | None, Word]]:
    acts = model.yes_and_no
    found: list[tuple[Intent | None, Word]] = []
    for token in parser_for(model.language).lexicon.tokens(words):
        span = Word(token.text, words[token.words[0]].start, words[token.words[-1]].end)
        if token.number is not None:
            found.append((Intent(Act.NUMBER, token.number), span))
        else:
            found.append((Intent(acts[token.text]) if token.text in acts else None, span))
    return found
