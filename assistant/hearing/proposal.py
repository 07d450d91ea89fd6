"""An answer that is over, as Vosk heard it; and the utterance that comes of its candidates."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from ..messages.utterances import Expectation, Utterance
from .candidates import Candidate, KeyWord, best_of, loudest
from .confidence import Evidence
from .rescoring import Clip, Opinion

WORTH_QUOTING = 0.4
"""A less likely transcript is the family's own talk, and stays out of events and the log."""


@dataclass(frozen=True, kw_only=True)
class Proposal:
    wanted: Expectation
    candidates: Sequence[Candidate]
    """Those that it may be. Words that fit no phrase are one too."""
    subject: Candidate
    """The one that a second recogniser would be asked about."""
    key: KeyWord | None
    """The word in the clip's focus, unless it is a run."""
    clip: Clip | None
    surroundings: Evidence
    """The loudness of all that is in the clip."""
    is_near: bool = True
    """The voice is loud enough to be a player's."""


def utterance(
    candidates: Sequence[Candidate], *, talk: Container[str], opinion: Opinion | None = None
) -> Utterance:
    """`talk` is Vosk's words for what is none of the game's."""
    best = best_of(candidates)
    chosen = best or max(candidates, key=lambda it: it.chance_addressed)
    same_sound = (it for it in candidates if it.start < chosen.end and it.end > chosen.start)
    by_confidence = sorted(candidates, key=lambda it: -it.confidence)
    numbers = (it.intent.number for it in by_confidence if it.intent and it.intent.number)
    transcript = opinion.transcript if opinion else ""
    is_made_out = opinion is not None and opinion.is_a_clear_sentence
    is_quoted = chosen.evidence.in_transcript and chosen.confidence >= WORTH_QUOTING
    words = " ".join(word.text for word in chosen.words if word.text not in talk)
    return Utterance(
        transcript if is_quoted and not (best and best.intent and best.intent.run_from) else words,
        best.intent if best else None,
        confidence=best.confidence if best else 0,
        chance_addressed=max(
            (it.chance_addressed for it in same_sound), default=chosen.chance_addressed
        ),
        doubts=chosen.doubts,
        spoken=True,
        start=chosen.start,
        end=chosen.end,
        guess=next(numbers, None),
        is_made_out=is_made_out,
        rivals=chosen.rivals,
        may_mend=len(chosen.words) > 1,
        decibels=loudest(chosen.words),
        reason=" ".join([f"{chosen.kind} at {chosen.confidence:.2f}", *chosen.doubts]),
    )
