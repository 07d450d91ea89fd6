"""What players mean."""

from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum, auto

from ..game.board import Animal, Card
from ..game.position import Due

MOST_FOOTSTEPS = 4
"""Children count aloud this far while they move a token in an ordinary turn."""
LOWEST_USUAL_COUNT = 8
"""A lower number is more often talk, a stammer or the beginning of counting than a lift."""


class Act(StrEnum):
    NUMBER = auto()
    LIFTED = auto()
    """A number that can only be a count: "I have fourteen cards"."""
    AMOUNT = auto()
    """A number that cannot be a count: "three players"."""
    NEAR_TASK = auto()
    """A count that is given by comparison: "one short". Its name is a `Relation`."""
    CARD = auto()
    YES = auto()
    NO = auto()
    CORRECT = auto()
    CORRECT_OR_DENY = auto()
    """Hungarian "nem tizenhárom volt": a denial if thirteen was just said, else a correction."""
    DENY = auto()
    UNDO = auto()
    BACK = auto()
    """May be undo, or only talk about the cards or the Hare."""
    PLACE = auto()
    LANDMARK = auto()
    """A place that is given without its number. Its name is a `Landmark`."""
    HOPPED = auto()
    """How far the Hare went to his carrot. Its name is the direction."""
    FINISHED = auto()
    REPEAT = auto()
    HELP = auto()
    POSITION = auto()
    WHOSE_TURN = auto()
    RULE = auto()
    WAIT = auto()
    DONE = auto()
    PAUSE = auto()
    CONTINUE = auto()
    QUIT = auto()
    SLEEP = auto()
    WAKE = auto()
    VOICE = auto()
    NEW_RACE = auto()
    CHANGE = auto()
    ANIMAL = auto()
    TRACK = auto()
    ANY_CHOICE = auto()
    EXPLAIN = auto()
    SKIP = auto()
    NEXT_NUMBER = auto()
    COUNT_HELP = auto()
    WINS = auto()
    THANKS = auto()
    WHY = auto()
    """About the last move. Its name is the animal, if one was meant."""
    UPSET = auto()
    HINT = auto()
    CUP = auto()
    CHECK_TABLE = auto()
    DISPUTE = auto()
    BEDTIME = auto()
    """Its number is the minutes that are left. With none, this round is the last."""
    STORY = auto()
    JOKE = auto()


class Relation(StrEnum):
    """What a count is compared with."""

    # The task.
    EXACT = auto()
    FEWER = auto()
    MORE = auto()
    # What was said, or else the task: "one less".
    LESS = auto()
    EXTRA = auto()
    FOUND = auto()
    """The "one more" of "there's one more", which is often no count at all."""
    # Another child's lift.
    SAME_AS = auto()
    LESS_THAN = auto()
    MORE_THAN = auto()


class Landmark(StrEnum):
    START = auto()
    CARROT = auto()
    BEFORE_CARROT = auto()
    AFTER_CARROT = auto()
    BEFORE_FINISH = auto()
    TOGETHER = auto()
    BEHIND_HARE = auto()
    AHEAD_OF_HARE = auto()
    BEHIND_TORTOISE = auto()
    AHEAD_OF_TORTOISE = auto()


class Change(StrEnum):
    """The names of `Act.CHANGE`."""

    JOIN = auto()
    LEAVE = auto()
    FIRST = auto()
    PLAYERS = auto()
    ANIMAL = auto()
    NAME = auto()
    NUMBERS = auto()
    PATIENCE = auto()
    YOUNG = auto()
    YOUNG_ALL = auto()
    GROWN = auto()
    TOO_HARD = auto()
    TOO_EASY = auto()
    EASIER = auto()
    HARDER = auto()
    RULEBOOK = auto()
    PRACTICE = auto()
    SHORT = auto()
    LONG = auto()
    BOARD = auto()
    WE_DEAL = auto()
    WE_DEAL_TASKS = auto()
    WE_DEAL_HARE = auto()
    YOU_DEAL = auto()
    YOU_DEAL_TASKS = auto()
    YOU_DEAL_HARE = auto()
    LANGUAGE = auto()
    """A language that we do not speak."""
    SPEAK = "speak_"
    """A language's code follows it in the name."""

    @classmethod
    def named(cls, name: str) -> "Change":
        return cls.SPEAK if name.startswith(cls.SPEAK) else cls(name)


VALUES = (Act.NUMBER, Act.LIFTED, Act.AMOUNT, Act.NEAR_TASK, Act.CARD)
CORRECTIONS = (Act.CORRECT, Act.CORRECT_OR_DENY)


CARD_WITH_TORTOISE = "with_tortoise"
"""The name of a Hare card that may be either of the two that show the Tortoise."""


@dataclass(frozen=True, kw_only=True)
class Reference:
    """What a sentence's other words say about which number, card or place is meant."""

    subjects: frozenset[Due] = frozenset()
    """What it may be. If none is given, it may be any."""
    old: int | Card | None = None
    """The value that is denied: the nine of "not nine, ten"."""
    turns_back: int = 0
    """One for "the last lift", and two for "the one before that"."""
    turn: int | None = None
    """The very turn, where that is known from a tap or from the moment of speaking."""
    is_speakers: bool = False
    """It is said in the first person, so a name in it is not whose it is."""
    may_be_new: bool = False
    """It is worded as a correction, but may answer the open question: "it was twelve"."""
    animal: Animal | None = None
    ordinal: int = 0
    """Which carrot, from one. The last is -1."""


@dataclass(frozen=True)
class Intent:
    act: Act
    number: int | None = None
    name: str = ""
    """Which card, relation, animal, rule or track."""
    _: KW_ONLY
    earlier: tuple[int, ...] = ()
    """The sentence's other numbers: the nine of "nine and fourteen"."""
    about: Reference = field(default=Reference(), compare=False)
    run_from: int | None = None
    """The first number, if the number was reached by counting aloud."""
    skipped: int = 0
    """A number that the child left out while counting."""
    child: str = ""
    """The name of the player whose face was tapped."""
    given_name: str = ""
    """The Ben of "my name is Ben", if it could be made out."""

    @property
    def is_a_long_run(self) -> bool:
        """Longer than footsteps are, and than the runs that talk is misheard as."""
        return self.run_from is not None and (self.number or 0) - self.run_from >= MOST_FOOTSTEPS

    @property
    def meaning(self) -> int | str | None:
        if self.act in (Act.NUMBER, Act.LIFTED, Act.AMOUNT):
            return self.number
        if self.act is Act.CARD:
            return self.name
        return _REPORTED_AS.get(self.act, self.act).value


_REPORTED_AS = {Act.CORRECT_OR_DENY: Act.CORRECT, Act.BACK: Act.UNDO, Act.LANDMARK: Act.PLACE}
