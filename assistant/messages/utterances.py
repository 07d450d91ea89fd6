"""What the dialogue listens for, and what was heard."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from .intents import Intent

SURE = 0.8
"""The confidence at which a count is taken without asking back."""
COUNTING_ON_SECONDS = 7
"""For so long after a count, a child may go on from it."""


class DoubtKind(StrEnum):
    """Why an answer is asked back, however clearly it was heard."""

    WORDING = auto()
    """The sentence's other words leave its meaning open."""
    MID_COUNT = auto()
    """Perhaps a piece of a run: a number on the heels of another."""
    CUT_OFF = auto()
    """A noise gate took the beginning of a number that has a close rival."""


class Verdict(StrEnum):
    TAKE = auto()
    ASK_BACK = auto()
    MISSED = auto()
    """The player is told that we did not understand."""
    LET_PASS = auto()


@dataclass(frozen=True)
class Utterance:
    text: str
    intent: Intent | None
    _: KW_ONLY
    confidence: float = 1.0
    """The chance that the intent is what a player meant."""
    spoken: bool = False
    """Heard, as against typed or tapped."""
    start: float = 0
    end: float = 0
    prompt_id: int | None = None
    """Which prompt was open when it began; see `Expectation`."""
    chance_addressed: float = 1.0
    """The chance that a player was speaking to us, understood or not."""
    doubts: tuple[DoubtKind, ...] = ()
    guess: int | None = None
    """The nearest number to something that was not understood."""
    rivals: tuple[int, ...] = ()
    """Other numbers that its number may have been, likeliest first."""
    may_mend: bool = False
    """That number stood among other words, so the whole may have been a correction."""
    decibels: float = 0
    early: bool = False
    """Said while a move was being announced, before the next question."""
    reason: str = ""
    is_made_out: bool = False
    """A second recogniser is sure of its words, whether or not they mean anything to us."""
    is_provisional: bool = False
    """Vosk's verdict alone. The same words will come again, with a second opinion."""
    verdict: Verdict | None = None
    """The dialogue's, once it has decided."""

    @property
    def is_taken(self) -> bool:
        return self.verdict is Verdict.TAKE

    @property
    def is_tapped(self) -> bool:
        """A typed line belongs to no prompt."""
        return not self.spoken and self.prompt_id is not None

    @property
    def sure(self) -> bool:
        """As far as its sound and its words go. The question may need more."""
        return self.intent is not None and self.confidence >= SURE and not self.doubts

    @property
    def meaning(self) -> int | str | None:
        return self.intent.meaning if self.intent else None


class Topic(StrEnum):
    COUNT = "count"
    NUMBER = "number"
    HARE_CARD = "hare-card"
    YES_NO = "yes-no"
    YES_NO_CARD = "yes-no-card"
    ANIMAL = "animal"
    TRACK = "track"
    PAUSED = "paused"
    WAKE = "wake"
    ANYTHING = "anything"


@dataclass(frozen=True)
class Expectation:
    topic: Topic
    patience: float = 3.0
    _: KW_ONLY
    question: str = ""
    """The key of the question's line, whose own words answer it."""
    prompt_id: int = 0
    """Names the question, or the announcement, that the family was last presented with."""
    lift: int = 0
    """Changes when a count is settled. Until then all counting goes to one tally."""
    near_counts: range = range(0)
    """The numbers that the question, or the task, does not rule out. None is favoured."""
