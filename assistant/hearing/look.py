"""The count decoder's opinion of one word: which number, yes or no it was, and how well it fits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..messages.intents import Act, Intent
from .audio_buffer import AudioBuffer
from .counts.decoder import CountDecoder, CountModel, Span
from .counts.emissions import Levels
from .counts.graph import NO, NO_WORD, YES, Role
from .rescoring import RIVAL_LEAD, Opinion, best_first

CONTEXT_SECONDS = 0.25
AMPLIFIED_TO_DECIBELS = -32
"""For a fainter word: the network loses soft consonants under its floor."""
LONGEST_LEAD = 12


def _meaning(word: int) -> Intent:
    return {YES: Intent(Act.YES), NO: Intent(Act.NO)}.get(word) or Intent(Act.NUMBER, word)


@dataclass(frozen=True)
class Look:
    decoder: CountDecoder

    @classmethod
    def at(cls, start: float, end: float, *, audio: AudioBuffer, model: CountModel) -> "Look":
        begin, voice = max(0, start - CONTEXT_SECONDS), audio.peak(start, end)
        gain = max(0, AMPLIFIED_TO_DECIBELS - voice)
        room = audio.room_level(start)
        levels = Levels(voice + gain, room and room + gain)
        decoder = CountDecoder(model, begin, levels, focus=(start, end))
        decoder.finish(audio.sound(begin, end + CONTEXT_SECONDS) * 10 ** (gain / 20))
        return cls(decoder)

    @cached_property
    def opinion(self) -> Opinion:
        """Its scores are against a free loop of sounds, so a word that fits perfectly has none."""
        totals = self.decoder.totals()
        said, inside = totals.odds[[Role.SAID, Role.INSIDE]] + totals.background
        unseen = said.max() - LONGEST_LEAD
        scores: dict[Intent | None, float] = {None: totals.background}
        scores |= {_meaning(int(word)): float(said[word]) for word in np.flatnonzero(said > unseen)}
        longer = (int(it) for it in np.flatnonzero(inside[:YES] > said.max() - RIVAL_LEAD))
        return Opinion(
            scores=best_first(scores),
            unseen=float(unseen),
            unfinished=tuple(it for it in longer if inside[it] > said[it] + RIVAL_LEAD),
        )

    @property
    def last_word(self) -> Span | None:
        """Where the likeliest answer was said."""
        said = self.decoder.totals().odds[Role.SAID]
        spans = self.decoder.spans(Role.SAID, int(said.argmax())) if said.max() > 0 else []
        return next((it for it in reversed(spans) if it.word != NO_WORD), None)
