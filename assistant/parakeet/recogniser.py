"""Parakeet as a rescorer.

Left to itself it guesses a lone word's language badly. So it first hears a lead-in in the game's
language, and then scores each choice's wordings besides making a transcript.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import soxr

from ..hearing.rescoring import Choices, Clip, Opinion, best_first
from ..messages import SAMPLE_RATE, Intent
from ..resources import LEAD_INS
from . import TOKENS
from .encoder import Encoder
from .features import HOP, HOPS_A_FRAME, MEL_BINS, mel_power
from .tokens import Vocabulary
from .transducer import Context, Tokens, Transducer, Tree

GOOD_FIT = -1.5
"""A choice's log likelihood."""
DRAWN_OUT_SECONDS = 1.3
FEW_WORDS = 3
# Times an adult's.
CHILD_PITCH, CHILD_LENGTH = 1.22, 1.8
TREES_KEPT = 12


@dataclass(frozen=True)
class _LeadIn:
    mel_power: np.ndarray
    context: Context


def _level(power: np.ndarray) -> float:
    """Of the loudest fifth."""
    return float(np.sort(power.sum(1))[-len(power) // 5 :].sum() / (len(power) // 5 + 1)) + 1e-12


def _fit(opinion: Opinion) -> float:
    return opinion.score(opinion.best)


class Parakeet:
    def __init__(self, folder: Path, *, threads: int = 1) -> None:
        self._encoder, self._transducer = Encoder(folder, threads=threads), Transducer(folder)
        self._vocabulary = Vocabulary(folder / TOKENS)
        self._lead_in = lru_cache(self._read_lead_in)
        self._tree = lru_cache(TREES_KEPT)(self._make_tree)

    def _read_lead_in(self, code: str) -> _LeadIn:
        """A language that has none is heard without."""
        if not (path := LEAD_INS / f"{code}.npz").exists():
            return _LeadIn(np.zeros((0, MEL_BINS)), self._transducer.after(()))
        with np.load(path) as stored:
            context = self._transducer.after(self._vocabulary.tokens(str(stored["text"])))
            return _LeadIn(np.exp(stored["log_mel"].astype(float)), context)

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
        """A long word that fits no choice well is heard again, as an adult would have said it."""
        if len(clip.sound) < HOP * HOPS_A_FRAME:
            return None
        opinion = self._opinion(clip, mel_power(clip.sound))
        is_long = len(clip.sound) > DRAWN_OUT_SECONDS * SAMPLE_RATE
        words = len(opinion.transcript.split())
        if _fit(opinion) > GOOD_FIT or not is_long or words > FEW_WORDS:
            return opinion
        lower = mel_power(soxr.resample(clip.sound, 1, CHILD_PITCH))
        kept = np.linspace(0, len(lower) - 1, int(len(lower) / CHILD_PITCH / CHILD_LENGTH))
        again = self._opinion(clip, lower[kept.round().astype(int)])
        if _fit(again) <= GOOD_FIT and (words == FEW_WORDS or not again.transcript):
            return opinion  # It may be a short sentence, which the lowering has spoilt.
        return max(opinion, again, key=_fit)

    def _opinion(self, clip: Clip, power: np.ndarray) -> Opinion:
        lead_in = self._lead_in(clip.code)
        before = lead_in.mel_power * _level(power) / _level(lead_in.mel_power)
        frames = self._encoder(np.concatenate([before, power]))[len(before) // HOPS_A_FRAME :]
        whole = self._scored(clip, frames)
        frames_a_second = len(frames) * SAMPLE_RATE / len(clip.sound)
        first, last = (max(0, round(seconds * frames_a_second)) for seconds in clip.focus)
        focus = frames[min(first, len(frames) - 1) : last + 1]
        if len(focus) == len(frames) or _fit(whole) > GOOD_FIT:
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
            certainty=float(np.exp(np.mean(said.chances))) if said.chances else 0,
            silence=of_text[()],
        )
