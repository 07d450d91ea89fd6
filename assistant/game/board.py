"""The track and the two decks."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from ..causes import Cause

RACE_CARDS = 32
SHORTEST_TRACK = 5
LONGEST_TRACK = 99
LARGEST_DECK = 1000

Track = Literal["long", "short"]


class Animal(StrEnum):
    TORTOISE = "tortoise"
    HARE = "hare"


class Card(StrEnum):
    HOP1 = "hop1"
    HOP2 = "hop2"
    HOP3 = "hop3"
    HOP4 = "hop4"
    JOIN = "join"
    REST = "rest"
    COPY = "copy"
    CARROT = "carrot"


HOPS = {Card.HOP1: 1, Card.HOP2: 2, Card.HOP3: 3, Card.HOP4: 4}
CARD_FOR_HOPS = {hops: card for card, hops in HOPS.items()}


@dataclass(frozen=True)
class Board:
    """Start is space 0. A board that cannot be played raises ValueError, naming the key."""

    finish: int
    carrots: tuple[int, ...]
    tasks: tuple[int, ...]
    hare: dict[Card, int]
    carrot_tie: Literal["back", "forward"]

    def __post_init__(self) -> None:
        require_between("finish", self.finish, SHORTEST_TRACK, LONGEST_TRACK)
        for carrot in self.carrots:
            if not 0 < carrot < self.finish:
                raise ValueError(Cause("carrot_off_track", carrot=carrot, finish=self.finish))
        for task in self.tasks:
            require_between("tasks", task, 1, RACE_CARDS)
        for card, copies in self.hare.items():
            require_between(f"hare.{card}", copies, 0, LARGEST_DECK)
        for key, size in (("tasks", len(self.tasks)), ("hare", sum(self.hare.values()))):
            if not 0 < size <= LARGEST_DECK:
                raise ValueError(Cause("deck_size", key=key, most=LARGEST_DECK, size=size))

    def hare_cards(self) -> list[Card]:
        return [card for card in Card for _ in range(self.hare.get(card, 0))]


def require_between(key: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise ValueError(
            Cause("out_of_range", key=key, lowest=lowest, highest=highest, value=value)
        )
