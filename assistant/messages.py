"""Intents, expectations and events: all that crosses from one package to another."""

import re
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum, auto
from typing import Literal

import msgspec

from .causes import Cause
from .game.board import Animal, Board, Card, Track
from .game.records import Dealer, Header, Player, Record
from .game.rules import EXACT_STEPS

SAMPLE_RATE = 16000


class UnusableError(Exception):
    """Input that the program cannot use. The key names a line of `messages.toml`."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key, values)
        self.key, self.values = key, values


def cause_of(error: BaseException) -> Cause | str:
    """Our own cause, or a library's in a few words, without the path that our message gives."""
    if error.args and isinstance(error.args[0], Cause):
        return error.args[0]
    words = getattr(error, "strerror", None) or getattr(error, "error_string", None) or error
    cause: Cause | str = str(words).rstrip(".")[:300]
    if not isinstance(error, msgspec.ValidationError):
        return cause
    located = re.fullmatch(r"(.*) - at `\$\.(.*)`", str(error), re.DOTALL)
    if error.__cause__:  # One of our own checks, which msgspec ran.
        cause = cause_of(error.__cause__)
    elif located:
        cause = located[1][:300]
    return Cause("about", name=located[2][:100], cause=cause) if located else cause


# What players mean.


class Act(StrEnum):
    NUMBER = auto()
    LIFTED = auto()
    """A number that can only be a count: "I have fourteen cards"."""
    AMOUNT = auto()
    """A number that cannot be a count: "three players"."""
    NEAR_TASK = auto()
    """A count that leans on the task: "one short"."""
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


CARD_WITH_TORTOISE = "with_tortoise"
"""The name of a Hare card that may be either of the two that show the Tortoise."""


@dataclass(frozen=True)
class Intent:
    act: Act
    number: int | None = None
    name: str = ""
    """Which card, animal, rule or track; or what a correction says that it mends."""
    _: KW_ONLY
    earlier: tuple[int, ...] = ()
    """The sentence's other numbers: the nine of "nine and fourteen", and of "not nine, ten"."""
    run_from: int | None = None
    """The first number, if the number was reached by counting aloud."""
    skipped: int = 0
    """A number that the child left out while counting."""
    child: str = ""
    """The name of the player whose face was tapped."""

    @property
    def is_a_long_run(self) -> bool:
        """Longer than footsteps are, and than the runs that talk is misheard as."""
        return self.run_from is not None and (self.number or 0) - self.run_from >= EXACT_STEPS

    @property
    def meaning(self) -> int | str | None:
        if self.act in (Act.NUMBER, Act.LIFTED, Act.AMOUNT) or (
            self.act is Act.NEAR_TASK and not self.name
        ):
            return self.number
        if self.act is Act.CARD:
            return self.name
        return {Act.CORRECT_OR_DENY: Act.CORRECT, Act.BACK: Act.UNDO}.get(self.act, self.act).value


SURE = 0.8
"""The confidence at which a count is taken without asking back."""


class DoubtKind(StrEnum):
    """Why an answer is asked back, however clearly it was heard."""

    WORDING = auto()
    """The sentence's other words leave its meaning open."""
    MID_COUNT = auto()
    """Perhaps a piece of a run: a number on the heels of another, or a run whose voice goes on."""
    CUT_OFF = auto()
    """A noise gate took the beginning of a number that has a close rival."""
    UNCLEAR_END = auto()
    """A run that ends in a leap, or before a sound that may hide its last number."""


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
    asking: int | None = None
    """Which asking of a question was open when it began; see `Expectation`."""
    meant: float = 1.0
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
    asking: int = 0
    """Names the question, or the announcement, that the family was last presented with."""
    lift: int = 0
    """Changes when a count is settled. Until then all counting goes to one tally."""
    near_counts: range = range(0)
    """The numbers that the question, or the task, does not rule out. None is favoured."""


# What a family has chosen.


Postponed = Literal["box", "track", "board", "decks", "reach"]
"""The set-up's questions that can wait."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    language: str = ""
    players: tuple[Player, ...] = ()
    """The register: every child who is known."""
    playing: tuple[str, ...] | None = None
    """The keys of those who play, in turn order. None is all of them."""
    track: Track | None = None
    printed: Track | None = None
    """The track that was printed before any was chosen."""
    tasks: Dealer = "assistant"
    hare: Dealer = "assistant"
    practice: bool = False
    level: int = 0
    """On the ladder of easier and harder races. 0 is the rulebook's game."""
    voice: Literal["system", "natural"] = "system"
    speed: float = 1.0
    volume: float = 0.7
    microphone: str = ""
    speaker: str = ""
    interruptions: bool = True
    models: dict[str, str] = {}
    box: bool = False
    to_ask: tuple[Postponed, ...] = ()


SPEEDS = (0.6, 1.6)
VOLUMES = (0.1, 1.0)


# Events. Those in `PublicEvent` are the documented JSON Lines.


class _Event(msgspec.Struct, frozen=True, tag_field="event"):
    pass


class Said(_Event, frozen=True, tag="said"):
    text: str


class TaskSet(_Event, frozen=True, tag="task"):
    player: str
    number: int


class Heard(_Event, frozen=True, tag="heard"):
    text: str
    meaning: int | str | None
    sure: bool


class TortoiseMoved(_Event, frozen=True, tag="tortoise"):
    task: int
    count: int
    steps: int
    space: int


class HareMoved(_Event, frozen=True, tag="hare"):
    card: Card
    space: int


class Standing(_Event, frozen=True, tag="position"):
    tortoise: int
    hare: int


class Finished(_Event, frozen=True, tag="finish"):
    winner: Animal


class ScreenOpened(_Event, frozen=True, tag="screen"):
    url: str


class Wish(msgspec.Struct, frozen=True):
    """What a player would say to get it."""

    act: Act
    name: str = ""


class Asked(msgspec.Struct, frozen=True):
    """The question that is presented, and its possible answers. An announcement has no topic."""

    key: str = ""
    topic: Topic | None = None
    asking: int = 0
    values: dict[str, object] = {}
    """For the blanks of its line."""
    lowest: int = 0
    highest: int = 0
    animals: tuple[str, ...] = ()
    takes_done: bool = False
    offer: str = ""
    """The key of an offer that a yes would take."""
    value: int | Card | None = None
    """What is being asked back, or offered."""
    choices: tuple[Wish, ...] = ()
    """What it offers in place of a yes and a no."""
    mends: bool = False
    """A count is being announced, so a number would correct it."""


class Lift(msgspec.Struct, frozen=True):
    player: str
    task: int
    count: int


class CupShown(msgspec.Struct, frozen=True):
    name: str
    tortoise: int
    hare: int
    wins_needed: int
    won: tuple[str, ...]
    """The names of the family's cups."""


class Scene(_Event, frozen=True, tag="scene"):
    """The table at one moment of what is being told."""

    board: Board
    asked: Asked = Asked()
    practice: bool = False
    players: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()
    """Each player's animal. Empty for one who has not chosen any."""
    seat: int | None = None
    task: int | None = None
    count: int | None = None
    """That seat's, for that task."""
    last: Lift | None = None
    """The one that can still be corrected."""
    card: Card | None = None
    tortoise: int = 0
    hare: int = 0
    told: dict[Animal, int] | None = None
    """Where the family has been told to put the tokens. The footsteps may be still to come."""
    winner: Animal | None = None
    is_lesson: bool = False
    cup: CupShown | None = None


class Step(_Event, frozen=True, tag="step"):
    """One footstep of a token, with its sound."""

    animal: Animal
    start: int
    space: int


class Counting(_Event, frozen=True, tag="counting"):
    number: int | None


class InUse(msgspec.Struct, frozen=True):
    """What really speaks and hears, whatever is chosen or installed."""

    voice: Literal["none", "system", "natural"] = "none"
    parakeet: bool = False
    parakeet_fault: UnusableError | None = None


class Attention(_Event, frozen=True, tag="attention"):
    speaking: bool
    hears: bool
    """There is a microphone."""
    language: str
    in_use: InUse = InUse()


class Level(_Event, frozen=True, tag="level"):
    decibels: float


PublicEvent = (
    Said | TaskSet | Heard | TortoiseMoved | HareMoved | Standing | Finished | ScreenOpened
)
Event = PublicEvent | Scene | Step | Counting | Attention | Level


# What the dialogue asks for, beside events.


@dataclass(frozen=True)
class Line:
    """A key of `lines.toml`, and the values for its blanks."""

    key: str
    values: dict[str, object] = field(default_factory=dict)


class Cue(StrEnum):
    TAKEN = auto()
    WAKE = auto()
    SUSPENSE = auto()
    VICTORY = auto()
    COMFORT = auto()


@dataclass(frozen=True)
class Hold:
    """Leave a moment for children who count the steps, before the next question."""


@dataclass(frozen=True)
class Speak:
    """Speak and hear this language from here on."""

    code: str


@dataclass(frozen=True)
class BoardLearnt:
    track: Track
    board: Board | None
    """None forgets it again."""


@dataclass(frozen=True)
class Preference:
    """Settings to change and to keep."""

    values: dict[str, object]


@dataclass(frozen=True)
class ForTonight:
    """Choices that last until the program ends, and are not saved."""

    values: dict[str, object]


@dataclass(frozen=True)
class NewChild:
    """For the register. It does not make them a player."""

    child: Player


@dataclass(frozen=True)
class ChildChange:
    key: str
    values: dict[str, object]


@dataclass(frozen=True)
class ChildErased:
    key: str


@dataclass(frozen=True)
class Reopen:
    """Drop the race that has just begun, and go back to the one before it."""


Patch = Preference | ForTonight | NewChild | ChildChange | ChildErased | BoardLearnt
"""It changes only what it names."""
Output = Event | Line | Cue | Hold | Header | Record | Reopen | Patch | Speak
