"""What a race is made of: one header, then records. These are also the stored format."""

import unicodedata
from functools import lru_cache
from typing import Literal

import msgspec

from ..causes import Cause
from .board import RACE_CARDS, Animal, Board, Card, require_between

MOST_PLAYERS = 8
LONGEST_NAME = 40
SMALLEST_HIGHEST_TASK = 3
NOBODY = "-"
"""The name, and the id, of a player whose history was erased."""

Dealer = Literal["assistant", "table"]


@lru_cache(maxsize=256)
def plain_name(name: str) -> str:
    """Two names are the same if this is."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Player(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    young: bool = False
    highest_task: int = RACE_CARDS
    patience: float = 3.0
    """Seconds of pause that this child may take while counting."""
    id: str = ""
    """Stays when the name changes, so that the child keeps their history."""
    animal: str = ""
    """The child's face on the screen."""

    @property
    def key(self) -> str:
        return self.id or plain_name(self.name)

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= LONGEST_NAME:
            raise ValueError(Cause("name_length", longest=LONGEST_NAME))
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in self.name):
            raise ValueError(Cause("name_characters"))
        require_between("highest_task", self.highest_task, SMALLEST_HIGHEST_TASK, RACE_CARDS)
        require_between("patience", self.patience, 1, 15)

    def within_reach(self, task: int) -> int:
        """A task above the child's highest becomes one of the six highest that they can count."""
        highest = self.highest_task
        return task if task <= highest else highest - task % min(6, highest - 1)


class Cup(msgspec.Struct, frozen=True):
    """Which cup is being played for, and how many of its races each animal has won."""

    number: int = 0
    tortoise: int = 0
    hare: int = 0
    won: tuple[int, ...] = ()
    """The numbers of the family's cups."""
    is_told: bool = False
    """Its story has been begun. That of a cup from an earlier release has not."""


class Lineup(msgspec.Struct, frozen=True):
    """What a family chooses before a race."""

    board: Board
    players: tuple[Player, ...]
    tasks: Dealer = "assistant"
    hare: Dealer = "assistant"
    practice: bool = False
    """There is no Hare."""
    is_lesson: bool = False
    """A practice in which nobody runs."""
    piles: tuple[int, ...] = ()
    """Each player's, in a lesson. A lesson of version 3 has none, and ends with its task deck."""
    is_uncounted: bool = False
    """The family has a track of its own, of which `board` is only a guess."""
    usual_players: int = 0
    """A checksum of who played by the settings. It tells whether a parent has changed that."""
    level: int = 0
    """On the ladder of easier and harder races."""
    head_starts: tuple[int, int] = (0, 0)
    """The spaces on which the Tortoise and the Hare begin."""
    cup: Cup | None = None
    """As it stood before the race."""

    @property
    def animals(self) -> tuple[Animal, ...]:
        """Those that run."""
        return () if self.is_lesson else (Animal.TORTOISE,) if self.practice else tuple(Animal)

    def __post_init__(self) -> None:
        for space in self.head_starts:
            require_between("head_starts", space, 0, self.board.finish - 1)
        for pile in self.piles:
            require_between("piles", pile, 2, RACE_CARDS - 1)
        require_between("players", len(self.players), 1, MOST_PLAYERS)


class Header(msgspec.Struct, frozen=True):
    lineup: Lineup
    seed: int
    task_deck: tuple[int, ...]
    hare_deck: tuple[Card, ...]

    def __post_init__(self) -> None:
        if not self.task_deck or not self.hare_deck:
            raise ValueError(Cause("empty_deck"))


class _Record(msgspec.Struct, frozen=True, tag_field="record", tag=str.lower):
    pass


class Task(_Record, frozen=True):
    number: int


class Shuffle(_Record, frozen=True):
    """The task deck's next order. Undo leaves it, so the same cards are dealt again."""

    order: tuple[int, ...]


class Count(_Record, frozen=True, omit_defaults=True):
    number: int
    skipped: tuple[int, ...] = ()
    """The numbers that the child left out while counting these cards, at any try."""


class Hare(_Record, frozen=True, omit_defaults=True):
    card: Card | None
    """None if the family went on without telling it."""
    space: int | None = None
    """Where the family says that he landed, on a track whose carrots are not known."""


class Placement(_Record, frozen=True):
    animal: Animal
    space: int


class Crossed(_Record, frozen=True):
    """The family says that it has crossed the finish line, on a track whose end is not known."""

    animal: Animal


class Mend(_Record, frozen=True):
    """Another task, count or Hare card for one turn. All that followed is played again."""

    turn: int
    move: Task | Count | Hare


class Correction(_Record, frozen=True):
    """Another count for the last lift. Versions 1 to 3 wrote it."""

    number: int


class Retask(_Record, frozen=True):
    """Another number in place of the task that is being lifted for."""

    number: int


class Undo(_Record, frozen=True, omit_defaults=True):
    """Takes back the last move that a player gave, and the cards that were dealt after it."""

    keep: int | None = None
    """If given, it takes back all moves but the first so many."""


class Handicap(_Record, frozen=True):
    """One player's name and variants, from the next lift on."""

    seat: int
    player: Player


class Skip(_Record, frozen=True):
    """The next player takes this turn, and its task."""


class Join(_Record, frozen=True):
    """The newcomer sits down after the player whose turn it is."""

    player: Player


class Leave(_Record, frozen=True):
    seat: int


class Reseat(_Record, frozen=True):
    """Takes back the last join or leave."""


class Survey(_Record, frozen=True):
    """The track as it was counted in mid-race. Versions 2 and 3 wrote it."""

    finish: int
    carrots: tuple[int, ...]


class Dealers(_Record, frozen=True):
    """Who deals the cards from here on."""

    tasks: Dealer
    hare: Dealer


Move = Task | Count | Hare | Placement | Crossed | Skip
Seating = Handicap | Join | Leave | Reseat
Record = Move | Seating | Shuffle | Mend | Correction | Retask | Undo | Survey | Dealers
