"""The port through which an answer's sound is heard again, and the opinion that comes of it."""

from dataclasses import dataclass, replace
from typing import Protocol

from ..audio import Samples
from ..messages.intents import Intent

RIVAL_LEAD = 5
"""A meaning that trails by less, in natural-log units, is worth asking about."""
FAR_COST = 3
"""For a count that the task makes unlikely, in the same units."""
CERTAIN = 0.9
FEWEST_WORDS = 3

Choices = tuple[tuple[Intent, tuple[str, ...]], ...]
"""Meanings, each with the ways to say it."""


@dataclass(frozen=True, kw_only=True)
class Clip:
    sound: Samples
    code: str
    """Of its language."""
    choices: Choices
    focus: tuple[float, float]
    """Where in the sound one of the choices may have been said, in seconds."""
    is_near: bool = True
    """The voice stands out from the room, and so is worth more work."""


@dataclass(frozen=True, kw_only=True)
class Opinion:
    scores: dict[Intent | None, float]
    """Log likelihoods, the best first. None stands for any other words."""
    unseen: float
    """The most that a meaning which is not among them can have scored."""
    unfinished: tuple[int, ...] = ()
    """The numbers of which it may be only the beginning."""
    transcript: str = ""
    """Of the whole clip, if the recogniser makes one."""
    certainty: float = 0
    """Of the transcript, from 0 to 1."""
    silence: float = 0
    """The score of no words at all."""
    is_lowered: bool = False
    """It is of the sound made lower and faster, as for a child."""

    @property
    def best(self) -> Intent | None:
        """The likeliest answer, even where other words are likelier still."""
        return next(filter(None, self.scores), None)

    @property
    def fit(self) -> float:
        """The likeliest answer's score."""
        return self.score(self.best)

    def score(self, meaning: Intent | None) -> float:
        return self.scores.get(meaning, self.unseen)

    def lead_over_rivals(self, answer: Intent) -> float:
        rivals = (score for other, score in self.scores.items() if other not in (answer, None))
        return self.score(answer) - max(rivals, default=self.unseen)

    def lead_over_talk(self, answer: Intent) -> float:
        return self.score(answer) - self.score(None)

    @property
    def is_a_clear_sentence(self) -> bool:
        """A misheard number comes out as a word or two, and often with great certainty."""
        return self.certainty >= CERTAIN and len(self.transcript.split()) >= FEWEST_WORDS

    def favouring(self, counts: range) -> "Opinion":
        """All those counts gain alike, so that none is pulled to its neighbour."""

        def cost(meaning: Intent | None) -> float:
            is_far = meaning and meaning.number is not None and meaning.number not in counts
            return FAR_COST if counts and is_far else 0

        scores = {it: score - cost(it) for it, score in self.scores.items()}
        return replace(self, scores=best_first(scores))

    def rivals(self, answer: Intent) -> tuple[int, ...]:
        """The other numbers that it may well have been, likeliest first."""
        least = self.score(answer) - RIVAL_LEAD
        near = (it for it, score in self.scores.items() if it and it != answer and score > least)
        return tuple(it.number for it in near if it.number is not None)

    def mixed_with(self, other: "Opinion", *, share: float) -> "Opinion":
        """Two recognisers' opinions as one, in which the other has that share."""

        def mixed(own: float, others: float) -> float:
            return (1 - share) * own + share * others

        meanings = filter(None, [*self.scores, *other.scores])
        scores = {it: mixed(self.score(it), other.score(it)) for it in meanings}
        return Opinion(scores=best_first(scores), unseen=mixed(self.unseen, other.unseen))


def best_first(
    scores: dict[Intent, float] | dict[Intent | None, float],
) -> dict[Intent | None, float]:
    return dict(sorted(scores.items(), key=lambda it: -it[1]))


class Rescorer(Protocol):
    def rescore(self, clip: Clip) -> Opinion | None:
        """None if it cannot tell just now."""
