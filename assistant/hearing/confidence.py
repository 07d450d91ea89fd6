"""How likely a candidate is to be right, from plain evidence and weights that the recipe fits."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from pathlib import Path
from typing import Literal

import msgspec

from ..causes import Cause
from ..errors import UnusableError, cause_of
from ..resources import MODEL

FILE = "confidence.json"
SECOND_FILE = "confidence-parakeet.json"
# Another model's scores mean something else, so its odds are cut by this many natural-log units.
CAUTION = 1.5
MOST_LOG_ODDS = 5
NOISY_SHARE = 0.25
"""Of `Evidence.sound_before`, as under a television."""


class Kind(StrEnum):
    NUMBER = auto()
    YES_NO = auto()
    PHRASE = auto()
    RUN = auto()
    SENTENCE = auto()
    """What a second recogniser's transcript means."""
    UNKNOWN = auto()
    """Words that fit no phrase. They can be meant for us, and never right."""


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """Leads are in natural-log units, and levels in decibels."""

    # Loudness
    sound_before: float = 0
    """The share of the last few seconds that was about as loud."""
    loud_before: float = 0
    """The same for a shorter time, and only of what the same voice may have said."""
    pause_before: float = 0
    """Seconds since the last word that was."""
    voice_after: float = 0
    """Seconds for which the voice went on. Vosk ends a drawn-out word too early."""
    goes_on: float = 0
    """The same over pauses, such as may lie inside a number."""
    over_after_voice: float = 0
    under_table: float = 0
    """How much fainter than the quietest answer lately taken at this table."""
    under_loudest: float = 0
    """Its weakest word against its sentence's loudest, or a run's last against its usual."""
    # Words
    lead_in_stream: float = 0
    """Among Vosk's alternatives."""
    lead_over_rivals: float = 0
    lead_over_talk: float = 0
    fit: float = 0
    """The count decoder's score for the word, or a run's last two, against a free loop."""
    other_word: float = 0
    """Vosk's lead for the words that it heard there, if they are none of the answers."""
    letters: float = 0
    seconds: float = 0
    strays: float = 0
    doubt: float = 0
    is_invited: float = 0
    is_near: float = 0
    """A count that the task does not rule out; with no task, a usual lift."""
    # A run
    numbers: float = 0
    """How many were made out, as a logarithm."""
    usual_fit: float = 0
    ends_in_a_leap: float = 0
    off_beat: float = 0
    """How much longer than usual one of its last two steps took, as a logarithm."""
    late: float = 0
    """Seconds by which the pause before its last number outlasts the others."""
    over_after: float = 0
    """Against the loudest sound where its next number would have been."""
    # A second opinion
    first_addressed: float = 0
    first_right: float = 0
    """Those two are the log odds without it."""
    heard_twice: float = 0
    """Vosk heard the same sentence."""
    second_is_lowered: float = 0
    second_score: float = 0
    second_lead: float = 0
    second_lead_over_talk: float = 0
    second_lead_over_silence: float = 0
    joint_lead: float = 0
    """For the sum of both recognisers' scores."""
    in_transcript: float = 0
    certainty: float = 0
    """Of a transcript that means the same."""
    is_a_clear_sentence: float = 0
    means_otherwise: float = 0
    other_certainty: float = 0
    """Of a transcript that does not."""
    is_other_total: float = 0
    is_lower_total: float = 0
    """Both are against the count decoder's total of a run."""

    @property
    def close_rival(self) -> float:
        """The first few units of a lead tell the most."""
        return max(4 - self.lead_over_rivals, 0)

    @property
    def drowned(self) -> float:
        """Only a sound about as loud as the voice can hide a number."""
        return max(2 - self.over_after, 0)

    @property
    def late_and_unclear(self) -> float:
        """A child may stop to think, but then says the number as clearly as before."""
        return self.late * -self.fit

    @property
    def strays_in_quiet(self) -> float:
        """In a room with no other loud sound, they can only be the voice's own."""
        return self.strays * max(1 - self.sound_before / NOISY_SHARE, 0)

    @property
    def far_under_table(self) -> float:
        """Players differ by a few decibels. The next room is fainter than that."""
        return max(self.under_table - 5, 0)

    @property
    def unexplained(self) -> float:
        """The share of the voice's sounds that the word leaves out or gets wrong."""
        return -self.fit / max(self.lead_over_talk - self.fit, 3)

    @property
    def long_pause(self) -> float:
        """A short one may only part the pieces of a drawn-out word."""
        return max(self.pause_before - 1, 0)

    @property
    def many_strays(self) -> float:
        """A family's own wording has a stray word or two, and other talk has more."""
        return max(self.strays - math.log1p(2), 0)


class Factor(msgspec.Struct, forbid_unknown_fields=True):
    """A logistic regression."""

    bias: float
    weights: dict[str, float]

    def __post_init__(self) -> None:
        if unknown := [
            name
            for name in self.weights
            if not isinstance(getattr(Evidence(), name, None), int | float)
        ]:
            raise ValueError(Cause("unknown_evidence", name=unknown[0]))

    def log_odds(self, evidence: Evidence) -> float:
        terms = (weight * getattr(evidence, name) for name, weight in self.weights.items())
        return self.bias + math.fsum(terms)


class Weights(msgspec.Struct):
    """The contents of `confidence.json`. Kinds that are no longer weighed are passed over."""

    version: Literal[2]
    addressed: dict[str, Factor]
    """For each kind: that the sound was a player's whole answer to us."""
    right: dict[str, Factor]
    """That, if so, it was heard rightly."""


@dataclass(frozen=True)
class Confidence:
    weights: Weights
    caution: float = 0
    first: "Confidence | None" = None
    """Where this one weighs a second opinion: the one without, whose odds are evidence."""

    def log_odds(self, kind: Kind, evidence: Evidence) -> tuple[float, float]:
        if self.first:
            evidence = self.first.as_evidence(kind, evidence)
        addressed, right = self.weights.addressed.get(kind), self.weights.right.get(kind)
        return (
            addressed.log_odds(evidence) if addressed else -math.inf,
            right.log_odds(evidence) - self.caution if right else -math.inf,
        )

    def chances(self, kind: Kind, evidence: Evidence) -> tuple[float, float]:
        """That it was meant for us; and that, if so, it is right."""
        addressed, right = ((1 + math.tanh(it / 2)) / 2 for it in self.log_odds(kind, evidence))
        return addressed, right

    def as_evidence(self, kind: Kind, evidence: Evidence) -> Evidence:
        """A sentence has no odds without a second opinion, so it gets those of any words."""
        kind = Kind.UNKNOWN if kind is Kind.SENTENCE else kind
        addressed, right = (
            min(max(it, -MOST_LOG_ODDS), MOST_LOG_ODDS) for it in self.log_odds(kind, evidence)
        )
        return replace(
            evidence, first_addressed=addressed, first_right=right * (not evidence.is_other_total)
        )


def read(path: Path) -> Weights:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Weights)
    except (OSError, ValueError) as error:
        raise UnusableError("broken_model", path=path, cause=cause_of(error)) from error


def of_model(folder: Path | None) -> tuple[Confidence, Confidence]:
    """Alone, and with a second opinion. None stands for a model with no fit, which gets ours."""
    alone = Confidence(read((folder or MODEL) / FILE), caution=0 if folder else CAUTION)
    return alone, Confidence(read((folder or MODEL) / SECOND_FILE), first=alone)
