"""The built-in rescorer: Vosk again, listening only for the counts, yes and no.

In a stream, Vosk spends its few alternatives on the talk around an answer. Here all of them are
about the answer, so its lead over each rival can be read off.
"""

from dataclasses import dataclass, replace

from ..language.parser import parser_for
from ..language.words import Word
from ..messages.intents import Act, Intent
from .decoder import Decoder
from .lowering import at_its_own_pace, lowered
from .model import Model, Purpose
from .rescoring import Clip, Opinion
from .transcriber import Stretch, overlap

ADULT_WORD_SECONDS = 0.5
TIMES_FASTER = (1.1, 2.4)
CLEAR_ENOUGH = 4
LEAST_GAIN = 1
"""The last two are in natural-log units."""


@dataclass(frozen=True)
class CloserLook:
    """Its grammar is fixed, so it scores only those of the choices."""

    model: Model

    def rescore(self, clip: Clip) -> Opinion:
        """An unclear word from near by may be a child's, and is heard again as an adult's."""
        plain = self._opinion(clip)
        if plain.clearness >= CLEAR_ENOUGH or not clip.is_near:
            return plain
        start, end = clip.focus
        pace = min(max((end - start) / ADULT_WORD_SECONDS, TIMES_FASTER[0]), TIMES_FASTER[1])
        sound = lowered(clip.sound, times_faster=pace)
        other = self._opinion(replace(clip, sound=sound, focus=(start / pace, end / pace)))
        if other.clearness < max(plain.clearness, 0) + LEAST_GAIN:
            return plain
        spans = {meaning: at_its_own_pace(it, pace) for meaning, it in other.spans.items()}
        return replace(other, spans=spans, is_lowered=True)

    def _opinion(self, clip: Clip) -> Opinion:
        alternatives = Decoder(self.model.recogniser(Purpose.CLOSER_LOOK), 0).finish(clip.sound)
        scores: dict[Intent | None, float] = {}
        spans: dict[Intent | None, Word] = {}
        for alternative in alternatives:
            found = (
                it for it in self._answers(alternative.words) if overlap(it[1], *clip.focus) > 0
            )
            nothing = (None, Word("", *clip.focus))
            meaning, span = max(found, key=lambda it: overlap(it[1], *clip.focus), default=nothing)
            scores.setdefault(meaning, alternative.score - alternatives[0].score)
            spans.setdefault(meaning, span)
        return Opinion(scores=scores, unseen=-Stretch(alternatives).unseen, spans=spans)

    def _answers(self, words: list[Word]) -> list[tuple[Intent | None, Word]]:
        acts = self.model.yes_and_no
        found: list[tuple[Intent | None, Word]] = []
        for token in parser_for(self.model.language).lexicon.tokens(words):
            span = Word(token.text, words[token.words[0]].start, words[token.words[-1]].end)
            if token.number is not None:
                found.append((Intent(Act.NUMBER, token.number), span))
            else:
                found.append((Intent(acts[token.text]) if token.text in acts else None, span))
        return found
