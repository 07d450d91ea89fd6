"""The kinds of question that the referee asks, and the phases in which it asks them."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from ..game.board import RACE_CARDS, Board, Card
from ..game.position import Due, Slot
from ..game.race import Race
from ..messages.events import Wish
from ..messages.intents import Act, Intent
from ..messages.outputs import Line, Output
from ..messages.patches import Patch
from ..messages.utterances import Topic
from .family.family import Family, Stored
from .slots import Fit

Action = Callable[[], object]


class Phase(Enum):
    TASK = auto()
    COUNT = auto()
    HARE = auto()
    FINISH = auto()
    INTERVIEW = auto()
    """A row of questions: the set-up, a lesson's pile, or checking the table."""
    CHECKING = auto()
    """A task, a count or a card is read back, or asked for again."""
    ASIDE = auto()
    """Any other question that the turn waits for: "Do you want to stop playing?" """
    PAUSED = auto()
    ASLEEP = auto()
    GOODBYE = auto()


TURN = (Phase.TASK, Phase.COUNT, Phase.HARE)
AWAKE = tuple(phase for phase in Phase if phase not in (Phase.ASLEEP, Phase.GOODBYE))
TOPIC_OF = {Due.TASK: Topic.NUMBER, Due.COUNT: Topic.COUNT, Due.HARE: Topic.HARE_CARD}


@dataclass(frozen=True)
class QuestionKey:
    """What a question would settle. It stays the same however often, and however, that is asked."""

    within: object = None
    """The race, or the interview's id."""
    _: KW_ONLY
    due: Due | None = None
    lifts: int = 0
    child: str = ""
    task: int = 0
    line: Line | None = None
    """The question, if it is one of an interview."""

    @classmethod
    def of_turn(cls, race: Race) -> "QuestionKey":
        now = race.position
        due, lifts = None if now.winner else now.due, len(now.turns)
        if due in (None, Due.HARE):
            return cls(race, due=due, lifts=lifts)
        task = now.task if due is Due.COUNT else 0
        return cls(race, due=due, lifts=lifts, child=race.player.key, task=task)

    @classmethod
    def of_last_lift(cls, race: Race) -> "QuestionKey":
        lift, before = race.position.turns[-1], len(race.position.turns) - 1
        return cls(race, due=Due.COUNT, lifts=before, child=lift.player.key, task=lift.task)


QuestionId = tuple[Line, QuestionKey]


@dataclass(frozen=True)
class Question:
    phase: Phase
    line: Line
    """Its key also names the question's own words in `phrases.toml`."""
    topic: Topic
    _: KW_ONLY
    key: QuestionKey = QuestionKey()
    lead_in: tuple[Output, ...] = ()
    """What the family must have heard before it, should the announcement be cut off."""
    behind: "Question | None" = None
    """The question that this one interrupts, to which "no" and silence return."""
    told_at: float | None = None
    """When it was last said to its end."""
    ends_the_race: bool = False
    """Its answer may give a race up, and so must be heard more clearly."""

    @property
    def id(self) -> QuestionId:
        return self.line, self.first.key

    @property
    def first(self) -> "Question":
        """The question of the turn, or of an interview, that all the others interrupt."""
        return self.behind.first if self.behind else self

    @property
    def value(self) -> int | Card | None:
        """What is being read back. Saying it clearly again is as good as a yes."""
        return self.fit.value if isinstance(self, ReadBack) else None

    @property
    def focus(self) -> Fit | None:
        """The slot that is being read back or asked for again, even behind an aside."""
        checks = (it for it in self.chain() if isinstance(it, ReadBack | AskedAgain))
        return next((it.fit for it in checks), None)

    def chain(self) -> Iterator["Question"]:
        """This question, and those behind it."""
        yield self
        if self.behind:
            yield from self.behind.chain()

    def seconds_before(self, moment: float) -> float:
        """From its end to that moment. None have passed while it is still being said."""
        return 0 if self.told_at is None else moment - self.told_at


class Offer(NamedTuple):
    """It is made in one breath with a turn's question, and play does not wait for the answer."""

    line: Line
    on_yes: Action
    value: int | None = None


@dataclass(frozen=True, kw_only=True)
class TurnQuestion(Question):
    offer: Offer | None = None


@dataclass(frozen=True, kw_only=True)
class YesNo(Question):
    on_yes: Action
    on_no: Action | None = None
    confirms: Act | None = None
    """The command that it asks back. Giving that again is as good as a yes."""
    is_no_harmless: bool = False
    """A no changes nothing, and so need not be heard clearly."""


@dataclass(frozen=True, kw_only=True)
class ReadBack(YesNo):
    fit: Fit


@dataclass(frozen=True, kw_only=True)
class AskedAgain(Question):
    slot: Slot
    is_a_recount: bool = False

    @property
    def fit(self) -> Fit:
        return Fit(self.slot, None)


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    choices: tuple[Wish, ...]
    """Each is a request of its own."""


Plan = Callable[[Family], Generator["InterviewQuestion | Output", Intent, Any]]


@dataclass(frozen=True)
class Interview:
    """A row of questions, and how far it has come."""

    plan: Plan
    family: Family
    """As it was at the start."""
    then: Callable[[Any], object]
    _: KW_ONLY
    id: str
    """The ids of the children whom it adds are made from it, and so are the same in each walk."""
    purpose: object = None
    """What it asks for, if a race goes on behind it."""
    so_far: tuple[Intent | Patch | Stored, ...] = ()
    """The answers, what was changed between them, and the files as they were at each."""

    def after(self, *events: Intent | Patch | Stored) -> "Interview":
        return replace(self, so_far=(*self.so_far, *events))


class Changed(Enum):
    PLAYERS = auto()
    RULES = auto()


@dataclass(frozen=True, kw_only=True)
class InterviewQuestion(Question):
    takes: tuple[Act, ...]
    interview: Interview | None = None
    """The interviewer fills it in."""
    wishes: tuple[str, ...] = ()
    """The changes that answer it, by their names."""
    explanation: Line | None = None
    numbers: range = range(RACE_CARDS + 1)
    animals: tuple[str, ...] = ()
    board: Board | None = None
    """The track as it has been counted so far."""
    settled_by: tuple[Changed, ...] = ()
    """Changing one such thing says yes to the rest."""


def interview_of(question: Question) -> Interview | None:
    first = question.first
    return first.interview if isinstance(first, InterviewQuestion) else None
