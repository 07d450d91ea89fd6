"""The count decoder's opinion of one word: which number, yes or no it was, and how well it fits."""

import numpy as np

from ..messages.intents import Act, Intent
from .audio_buffer import AudioBuffer
from .counts.decoder import CountDecoder, CountModel, Fits
from .counts.emissions import Levels
from .counts.graph import NO, YES, Role
from .rescoring import RIVAL_LEAD, Opinion, best_first

CONTEXT_SECONDS = 0.25
AMPLIFIED_TO_DECIBELS = -32
"""For a fainter word: the network loses soft consonants under its floor."""
LONGEST_LEAD = 12


def _meaning(word: int) -> Intent:
    return {YES: Intent(Act.YES), NO: Intent(Act.NO)}.get(word) or Intent(Act.NUMBER, word)


def look_at(start: float, end: float, *, audio: AudioBuffer, model: CountModel) -> Opinion:
    """Its scores are against a free loop of sounds, so a word that fits perfectly has none."""
    begin, voice = max(0, start - CONTEXT_SECONDS), audio.peak(start, end)
    gain = max(0, AMPLIFIED_TO_DECIBELS - voice)
    room = audio.room_level(start)
    levels = Levels(voice + gain, room and room + gain)
    decoder = CountDecoder(model, begin, levels, focus=(start, end))
    decoder.finish(audio.sound(begin, end + CONTEXT_SECONDS) * 10 ** (gain / 20))
    return _opinion(decoder.fits())


def _opinion(fits: Fits) -> Opinion:
    said, inside = fits.answers[[Role.SAID, Role.INSIDE]]
    unseen = said.max() - LONGEST_LEAD
    scores: dict[Intent | None, float] = {None: fits.no_answer}
    scores |= {_meaning(int(word)): float(said[word]) for word in np.flatnonzero(said > unseen)}
    longer = (int(it) for it in np.flatnonzero(inside[:YES] > said.max() - RIVAL_LEAD))
    return Opinion(
        scores=best_first(scores),
        unseen=float(unseen),
        unfinished=tuple(it for it in longer if inside[it] > said[it] + RIVAL_LEAD),
    )
