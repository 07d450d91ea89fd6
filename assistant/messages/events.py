"""What the dialogue publishes. The events in `PublicEvent` are the documented JSON Lines."""

from typing import Literal

import msgspec

from ..errors import UnusableError
from ..game.board import Animal, Board, Card
from ..game.position import Due
from .intents import Act
from .utterances import Topic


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
    player: str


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
    parents_url: str


class Wish(msgspec.Struct, frozen=True):
    """What a player would say to get it."""

    act: Act
    name: str = ""


class Asked(msgspec.Struct, frozen=True):
    """The question that is presented, and its possible answers. An announcement has no topic."""

    key: str = ""
    topic: Topic | None = None
    prompt_id: int = 0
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


class Mendable(msgspec.Struct, frozen=True):
    """A task, a count or a Hare card that the family told, and can still mend."""

    turn: int
    due: Due
    player: str
    task: int
    value: int | Card | None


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
    last: Mendable | None = None
    """The last count, while it can be mended."""
    slots: tuple[Mendable, ...] = ()
    card: Card | None = None
    tortoise: int = 0
    hare: int = 0
    told: dict[Animal, int] | None = None
    """Where the family has been told to put the tokens. The footsteps may be still to come."""
    winner: Animal | None = None
    is_lesson: bool = False
    cup: CupShown | None = None
    bedtime_is_fixed: bool = False
    """A parent has set it, so nobody at the table can put it off."""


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
    microphone: bool = False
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
