"""Parakeet as a rescorer.

Left to itself it guesses a lone word's language badly. So it first hears a lead-in in the game's
language, and then scores each choice's wordings besides making a transcript. It often overlooks a
faint word at the very end of its sound, so the lead-in's last word is said again after the clip.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import soxr

from ..audio import SAMPLE_RATE, Samples
from ..hearing.rescoring import Choices, Clip, Opinion, best_first
from ..messages.intents import Intent
from ..resources import LEAD_INS
from . import TOKENS
from .encoder import Encoder
from .features import HOP, HOPS_A_FRAME, MEL_BINS, mel_power
from .tokens import Vocabulary
from .transducer import Context, Tokens, Transducer, Tree

GOOD_FIT = -1.5
"""A choice's log likelihood."""
FEW_WORDS = 3
ADULT_CLIP_SECONDS = 0.85
TIMES_LOWER = 1.22
TIMES_FASTER = (1.1, 1.8)
TREES_KEPT = 12
PAUSE_HOPS = 24
# At the end of each lead-in.
LAST_WORD_HOPS, QUIET_HOPS = 72, 4


@dataclass(frozen=True)
class _LeadIn:
    mel_power: np.ndarray
    lead_out: np.ndarray
    """A pause, and its last word."""
    context: Context


def _level(power: np.ndarray) -> float:
    """Of the loudest fifth."""
    return float(np.sort(power.sum(1))[-len(power) // 5 :].sum() / (len(power) // 5 + 1)) + 1e-12


def _as_an_adults(sound: Samples) -> np.ndarray:
    """Its mel power, lower and faster."""
    pace = np.clip(len(sound) / SAMPLE_RATE / ADULT_CLIP_SECONDS, *TIMES_FASTER)
    lower = mel_power(soxr.resample(sound, 1, TIMES_LOWER))
    kept = np.linspace(0, len(lower) - 1, max(int(len(sound) / HOP / pace), HOPS_A_FRAME))
    return np.asarray(lower[kept.round().astype(int)])


class Parakeet:
    def __init__(self, folder: Path, *, threads: int = 1) -> None:
        self._encoder, self._transducer = Encoder(folder, threads=threads), Transducer(folder)
        self._vocabulary = Vocabulary(folder / TOKENS)
        self._lead_in = lru_cache(self._read_lead_in)
        self._tree = lru_cache(TREES_KEPT)(self._make_tree)

    def _read_lead_in(self, code: str) -> _LeadIn:
        """A language that has none is heard without."""
        if not (path := LEAD_INS / f"{code}.npz").exists():
            nothing = np.zeros((0, MEL_BINS))
            return _LeadIn(nothing, nothing, self._transducer.after(()))
        with np.load(path) as stored:
            context = self._transducer.after(self._vocabulary.tokens(str(stored["text"])))
            power = np.exp(stored["log_mel"].astype(float))
        pause = np.resize(power[-QUIET_HOPS:], (PAUSE_HOPS, MEL_BINS))
        return _LeadIn(power, np.concatenate([pause, power[-LAST_WORD_HOPS:]]), context)

    def _make_tree(self, code: str, choices: Choices) -> tuple[dict[Intent, set[Tokens]], Tree]:
        written = {
            meaning: {
                self._vocabulary.tokens(cased + stop)
                for wording in wordings
                for cased in (wording, wording.capitalize())
                for stop in ("", ".", "?", "!")[: 2 if meaning.number else 4]
            }
            for meaning, wordings in choices
        }
        texts = set[Tokens]().union(*written.values())
        return written, self._transducer.tree(texts, self._lead_in(code).context)

    def rescore(self, clip: Clip) -> Opinion | None:
        """A near word that fits no choice well is heard again, as an adult would have said it."""
        if len(clip.sound) < HOP * HOPS_A_FRAME:
            return None
        plain = self._opinion(clip, mel_power(clip.sound))
        if plain.fit > GOOD_FIT or not clip.is_near or len(plain.transcript.split()) > FEW_WORDS:
            return plain
        lowered = replace(self._opinion(clip, _as_an_adults(clip.sound)), is_lowered=True)
        if lowered.fit <= GOOD_FIT:  # It may be a short sentence, which the lowering has spoilt.
            lowered = replace(lowered, transcript=plain.transcript, certainty=plain.certainty)
        return max(plain, lowered, key=lambda it: it.fit)

    def _opinion(self, clip: Clip, power: np.ndarray) -> Opinion:
        lead_in = self._lead_in(clip.code)
        gain, power = _level(power) / _level(lead_in.mel_power), power[len(power) % HOPS_A_FRAME :]
        before, after = lead_in.mel_power * gain, lead_in.lead_out * gain
        encoded = self._encoder(np.concatenate([before, power, after]))
        # The clip's last frame may already announce the word after it.
        frames = encoded[len(before) // HOPS_A_FRAME :][: max(len(power) // HOPS_A_FRAME - 1, 1)]
        whole = self._scored(clip, frames)
        frames_a_second = len(power) / HOPS_A_FRAME * SAMPLE_RATE / len(clip.sound)
        first, last = (max(0, round(seconds * frames_a_second)) for seconds in clip.focus)
        focus = frames[min(first, len(frames) - 1) : last + 1]
        if len(focus) == len(frames) or whole.fit > GOOD_FIT:
            return whole
        return replace(
            self._scored(clip, focus), transcript=whole.transcript, certainty=whole.certainty
        )

    def _scored(self, clip: Clip, frames: np.ndarray) -> Opinion:
        said = self._transducer.transcribe(frames, self._lead_in(clip.code).context)
        written, tree = self._tree(clip.code, clip.choices)
        of_text = self._transducer.scores(frames, tree, said)
        scores: dict[Intent | None, float] = {
            meaning: float(np.logaddexp.reduce([of_text[it] for it in texts]))
            for meaning, texts in written.items()
            if texts
        }
        least = min(scores.values())
        is_other = said.tokens and not any(said.tokens in it for it in written.values())
        scores[None] = of_text[said.tokens] if is_other else least
        return Opinion(
            scores=best_first(scores),
            unseen=least,
            transcript=self._vocabulary.text(said.tokens),
            certainty=said.certainty,
            silence=of_text[()],
        )
