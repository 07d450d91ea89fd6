"""The open question. It is the dialogue's state: its phase is the machine's."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from typing import Any

from ..game.board import RACE_CARDS, Board, Card
from ..game.race import Due, Race
from ..messages.events import Wish
from ..messages.intents import Act, Intent
from ..messages.outputs import Line, Output
from ..messages.patches import Patch
from ..messages.utterances import Topic
from .family.evening import Family


class Phase(Enum):
    SET_UP = auto()
    # A turn.
    TASK = auto()
    COUNT = auto()
    HARE = auto()
    FINISH = auto()
    # "Did you lift fourteen?"
    CHECKING_TASK = auto()
    CHECKING_COUNT = auto()
    CHECKING_HARE = auto()
    # "How many cards was it?", and "Was the last lift thirteen?"
    MENDING = auto()
    CHECKING_MEND = auto()
    CONFIRMING = auto()
    """ "Do you want to stop playing?" """
    OFFERING = auto()
    """Young Tortoise, or a smaller task. Play does not wait for the answer."""
    PAUSED = auto()
    ASLEEP = auto()
    GOODBYE = auto()


# What to say after a miss, each easier than the one before.
_HINTS = {
    Topic.COUNT: ("say_count", "say_count_slowly", "ask_a_grown_up"),
    Topic.NUMBER: ("say_number", "say_number_loudly", "ask_a_grown_up"),
    Topic.HARE_CARD: ("say_card", "say_card_picture", "ask_a_grown_up"),
    Topic.YES_NO: ("say_yes_no", "say_yes_no_loudly", "ask_a_grown_up"),
    Topic.YES_NO_CARD: ("say_yes_no", "say_yes_no_loudly", "ask_a_grown_up"),
    Topic.ANIMAL: ("say_animal_only", "say_you_choose", "ask_a_grown_up"),
    Topic.TRACK: ("say_track", "say_you_choose", "ask_a_grown_up"),
    Topic.PAUSED: ("say_go_on",),
    Topic.WAKE: ("asleep",),
}


@dataclass(frozen=True)
class Matter:
    """What a question would settle. It stays the same however often, and however, that is asked."""

    within: object = None
    """The race, or the interview's id."""
    _: KW_ONLY
    due: Due | None = None
    lifts: int = 0
    child: str = ""
    task: int = 0
    line: Line | None = None
    """Of a question of the set-up."""

    @classmethod
    def of_turn(cls, race: Race) -> "Matter":
        now = race.position
        due, lifts = None if now.winner else now.due, len(now.turns)
        if due in (None, Due.HARE):
            return cls(race, due=due, lifts=lifts)
        task = now.task if due is Due.COUNT else 0
        return cls(race, due=due, lifts=lifts, child=race.player.key, task=task)

    @classmethod
    def of_last_lift(cls, race: Race) -> "Matter":
        lift, before = race.position.turns[-1], len(race.position.turns) - 1
        return cls(race, due=Due.COUNT, lifts=before, child=lift.player.key, task=lift.task)


QuestionId = tuple[Line, Matter]


Plan = Callable[[Family], Generator["Question | Output", Intent, Any]]


@dataclass(frozen=True)
class Interview:
    """A row of the set-up's questions, and how far it has come."""

    plan: Plan
    family: Family
    """As it was at the start."""
    then: Callable[[Any], object]
    _: KW_ONLY
    id: str
    """The ids of the children whom it adds are made from it, and so are the same in each walk."""
    purpose: object = None
    """What it asks for, if a race goes on behind it."""
    so_far: tuple[Intent | Patch, ...] = ()
    """The answers, and what was changed between them."""

    def after(self, *events: Intent | Patch) -> "Interview":
        return replace(self, so_far=(*self.so_far, *events))


class Change(Enum):
    PLAYERS = auto()
    RULES = auto()


@dataclass(frozen=True)
class Question:
    phase: Phase
    line: Line
    """Its key also names the question's own words in `phrases.toml`."""
    topic: Topic
    _: KW_ONLY
    matter: Matter = Matter()
    lead_in: tuple[Output, ...] = ()
    """What the family must have heard before it, should the announcement be cut off."""
    behind: "Question | None" = None
    """The question that this one interrupts, to which "no" and silence return."""
    told_at: float | None = None
    """When it was last said to its end."""
    misses: int = 0
    missed_at: float = 0
    denied: tuple[int | Card | None, ...] = ()
    """The counts that were asked back, and got a no."""
    skipped: tuple[int, ...] = ()
    """The numbers that were left out in counting the cards of this lift."""
    missed_number: int | None = None
    """The number in a sentence that was not understood, and may have been a correction."""
    has_refused: bool = False
    """An answer that cannot be. A correction may then mean that, and not what was taken before."""
    # A yes-or-no question
    on_yes: Callable[[], object] | None = None
    on_no: Callable[[], object] | None = None
    confirms: Act | None = None
    """The command that it asks back. Giving that again is as good as a yes."""
    ends_the_race: bool = False
    """Its answer may give a race up, and so must be heard more clearly."""
    is_no_harmless: bool = False
    """A no only leads back to the question behind."""
    value: int | Card | None = None
    """What is being checked. Saying it clearly again is as good as a yes."""
    mends: Due | None = None
    choices: tuple[Wish, ...] = ()
    """What it offers. Each is a request of its own, and a yes takes the first."""
    # A question of the set-up
    interview: Interview | None = None
    takes: tuple[Act, ...] = ()
    wishes: tuple[str, ...] = ()
    """The changes that answer it, by their names."""
    explanation: Line | None = None
    numbers: range = range(RACE_CARDS + 1)
    animals: tuple[str, ...] = ()
    board: Board | None = None
    """The track as it has been counted so far."""
    settled_by: tuple[Change, ...] = ()
    """Changing one such thing says yes to the rest."""

    @property
    def id(self) -> QuestionId:
        return self.line, self.first.matter

    @property
    def hint(self) -> Line:
        hints = _HINTS[self.topic]
        return Line(hints[max(self.misses - 1, 0) % len(hints)])

    def chain(self) -> Iterator["Question"]:
        """This question, and those behind it."""
        yield self
        if self.behind:
            yield from self.behind.chain()

    @property
    def first(self) -> "Question":
        """The question of the turn, or of the set-up, that all the others interrupt."""
        return self.behind.first if self.behind else self

    def told(self, now: float) -> "Question":
        """An offer is said in one breath with the question behind it."""
        is_offer = self.phase is Phase.OFFERING and self.behind
        behind = self.behind.told(now) if is_offer and self.behind else self.behind
        return replace(self, told_at=now if self.told_at is None else self.told_at, behind=behind)

    def seconds_before(self, moment: float) -> float:
        """From its end to that moment. None have passed while it is still being said."""
        return 0 if self.told_at is None else moment - self.told_at
