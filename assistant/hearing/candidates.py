"""A possible answer, the evidence for it, and how likely that makes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..game.board import RACE_CARDS
from ..language.parser import Parser
from ..language.topics import INVITED
from ..messages.intents import MOST_FOOTSTEPS, Act, Intent
from ..messages.utterances import SURE, DoubtKind, Expectation
from .confidence import Confidence, Evidence, Kind
from .rescoring import Opinion
from .transcriber import HeardWord

WORTH_REPORTING = 0.1
USUAL_LIFTS = range(MOST_FOOTSTEPS + 1, 26)
"""The near counts where there is no task."""
ONE_VOICE_DECIBELS = 5
"""Words this near in loudness are taken for the same voice."""


@dataclass(frozen=True)
class KeyWord:
    """The number, the yes or the no on which an answer turns."""

    word: HeardWord
    meaning: Intent | None
    """What it means alone."""
    look: Opinion
    is_gated: bool


@dataclass(frozen=True)
class Candidate:
    kind: Kind
    intent: Intent | None
    words: Sequence[HeardWord]
    evidence: Evidence
    key: KeyWord | None = None
    doubts: tuple[DoubtKind, ...] = ()
    rivals: tuple[int, ...] = ()
    confidence: float = 0
    """That it is right."""
    chance_addressed: float = 0
    """That its sound was a player's answer to us, rightly heard or not."""

    @property
    def start(self) -> float:
        return self.words[0].start

    @property
    def end(self) -> float:
        return self.words[-1].end

    def doubted(self, doubt: DoubtKind) -> "Candidate":
        return replace(self, doubts=(*self.doubts, doubt))

    def weighed(self, fitted: Confidence) -> "Candidate":
        addressed, right = fitted.chances(self.kind, self.evidence)
        return replace(self, confidence=addressed * right, chance_addressed=addressed)


def best_of(candidates: Iterable[Candidate]) -> Candidate | None:
    """Counting is reported however doubtful its total is, so that it is not taken for talk."""

    def is_worth_reporting(it: Candidate) -> bool:
        is_counting = it.kind is Kind.RUN and it.chance_addressed >= SURE
        return it.intent is not None and (is_counting or it.confidence >= WORTH_REPORTING)

    answers = filter(is_worth_reporting, candidates)
    return max(answers, key=lambda it: it.confidence, default=None)


def clipped(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def loudest(words: Iterable[HeardWord]) -> float:
    return max(word.decibels for word in words)


def as_loud_as(decibels: float, words: Iterable[HeardWord]) -> list[HeardWord]:
    return [word for word in words if word.decibels > decibels - ONE_VOICE_DECIBELS]


def is_invited(intent: Intent, wanted: Expectation) -> bool:
    return intent.act in INVITED.get(wanted.topic, ())


def at_question(answer: Intent, wanted: Expectation, parser: Parser) -> Intent | None:
    """What a lone number, yes, no or card would mean there."""
    if answer.number is None:
        return answer if is_invited(answer, wanted) else None
    reading = parser.typed(str(answer.number), wanted.topic)
    return reading.intent if reading else None


def near_counts_for(intent: Intent, wanted: Expectation) -> range:
    """A correction or a question is about another number, so any in the deck will do."""
    if intent.act is Act.CARD:
        return wanted.near_counts
    is_a_count = intent.act in (Act.NUMBER, Act.LIFTED)
    return (wanted.near_counts or USUAL_LIFTS) if is_a_count else range(RACE_CARDS + 1)


def on_a_key_word(
    key: KeyWord,
    intent: Intent,
    words: Sequence[HeardWord],
    evidence: Evidence,
    wanted: Expectation,
) -> Candidate:
    """With what the count decoder and the question add to its evidence."""
    heard, counts = key.meaning, near_counts_for(intent, wanted)
    assert heard
    look = key.look.favouring(counts)
    evidence = replace(
        evidence,
        is_near=heard.number in counts,
        fit=clipped(key.look.score(heard), -25, 0),
        lead_over_rivals=clipped(look.lead_over_rivals(heard), -8, 10),
        lead_over_talk=clipped(key.look.lead_over_talk(heard), -5, 30),
        is_invited=is_invited(intent, wanted),
    )
    kind = Kind.YES_NO if heard.number is None else Kind.NUMBER
    found = Candidate(kind, intent, words, evidence, key=key, rivals=look.rivals(heard))
    return found.doubted(DoubtKind.CUT_OFF) if key.is_gated and found.rivals else found
