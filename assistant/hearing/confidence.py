"""How likely a candidate is to be right, from plain evidence and weights that the recipe fits."""

from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from ..messages import DOUBTFUL, UnusableError, cause_of
from ..resources import MODEL

FILE = "confidence.json"
# Another model's scores mean something else, so its odds are cut by this many natural-log units.
CAUTION = 1.5
# Synthetic voices say numbers more clearly than people, so a fit on those alone is too bold.
SYNTHETIC_CAUTION = 1.2


class Kind(StrEnum):
    NUMBER = auto()
    YES_NO = auto()
    PHRASE = auto()
    RUN = auto()
    RUN_PLUS_ONE = auto()
    """A run whose last number was not made out."""
    UNKNOWN = auto()
    """Words that fit no phrase. They can be meant for us, and never right."""


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """Leads are in natural-log units, and levels in decibels."""

    # Loudness
    over_before: float = 0
    over_after: float = 0
    over_room: float = 0
    over_floor: float = 0
    sound_before: float = 0
    """The share of the last few seconds that was about as loud."""
    talk_before: float = 0
    """How many words in them were, as a logarithm."""
    pause_before: float = 0
    """Seconds since the last of those."""
    under_table: float = 0
    """How much fainter than the quietest answer lately taken at this table."""
    knows_table: float = 0
    under_loudest: float = 0
    """Its weakest word against its sentence's loudest, or a run's last against its usual."""
    # Words
    lead_in_stream: float = 0
    lead_over_rivals: float = 0
    lead_over_talk: float = 0
    heard_twice: float = 0
    """The stream and the closer look agree."""
    letters: float = 0
    is_worded: float = 0
    """A number in a phrase of several words: "I got twelve"."""
    seconds: float = 0
    strays: float = 0
    doubt: float = 0
    is_small: float = 0
    """Up to two, where there is a task: talk is full of those, and nobody lifts so few."""
    is_invited: float = 0
    is_near: float = 0
    """A count that the task does not rule out."""
    lead_over_near_rivals: float = 0
    """For such a count, among those alone. For any other it is the lead over all rivals."""
    is_far: float = 0
    """From the task, where there is one. Small numbers have rules of their own."""
    # A run
    matches: float = 0
    streak: float = 0
    """Of numbers in a row at its end."""
    slips: float = 0
    lead_over_other_totals: float = 0
    next_number: float = 0
    """The score of the number after its last, in what followed."""
    words_after: float = 0
    """Those as loud as the run, which may be more numbers that were not made out."""
    said_again: float = 0
    was_ended: float = 0

    @property
    def least_lead(self) -> float:
        return min(self.lead_in_stream, self.lead_over_rivals, self.lead_over_talk)

    @property
    def least_over(self) -> float:
        return min(self.over_before, self.over_after)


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
            raise ValueError(f"there is no evidence named {unknown[0]}")

    def chance(self, evidence: Evidence, caution: float) -> float:
        values = [getattr(evidence, name) for name in self.weights]
        log_odds = self.bias - caution + np.dot([*self.weights.values()], values)
        return float(1 / (1 + np.exp(-log_odds)))


class Weights(msgspec.Struct, forbid_unknown_fields=True):
    """The contents of `confidence.json`."""

    version: Literal[1]
    meant: dict[Kind, Factor]
    """That the sound was a player's whole answer to us."""
    right: dict[Kind, Factor]
    """That, if so, it was heard rightly."""
    real_languages: list[str] = []
    """Those in which some of the players were people."""


@dataclass(frozen=True)
class Confidence:
    weights: Weights
    caution: float = 0
    caution_of_numbers: float = 0
    """More, before a lone number is taken without asking back."""

    def meant(self, kind: Kind, evidence: Evidence) -> float:
        factor = self.weights.meant.get(kind)
        return factor.chance(evidence, 0) if factor else 0

    def right(self, kind: Kind, evidence: Evidence) -> float:
        factor = self.weights.right.get(kind)
        if factor is None:
            return 0
        meant = self.meant(kind, evidence)
        chance = meant * factor.chance(evidence, self.caution)
        if kind is Kind.NUMBER and chance > DOUBTFUL:
            caution = self.caution + self.caution_of_numbers
            return max(meant * factor.chance(evidence, caution), DOUBTFUL)
        return chance


def of_model(folder: Path, code: str) -> Confidence:
    is_fitted = (folder / FILE).is_file()
    path = (folder if is_fitted else MODEL) / FILE
    try:
        weights = msgspec.json.decode(path.read_bytes(), type=Weights)
    except (OSError, ValueError) as error:
        raise UnusableError("broken_model", path=path, cause=cause_of(error)) from error
    return Confidence(
        weights,
        caution=0 if is_fitted else CAUTION,
        caution_of_numbers=0 if code in weights.real_languages else SYNTHETIC_CAUTION,
    )
