"""All that the page shows, kept up to date from the events, so that any page can catch up."""

import msgspec

from ..game.board import Animal, Card
from ..messages import (
    Attention,
    Counting,
    Event,
    Finished,
    HareMoved,
    Heard,
    RaceShown,
    Said,
    Standing,
    Step,
    TaskSet,
    Topic,
    TortoiseMoved,
    TurnBegan,
)
from .pictures import Garden, garden

MOST_CAPTIONS = 12


class View(msgspec.Struct):
    garden: Garden
    players: tuple[str, ...] = ()
    practice: bool = False
    seat: int = 0
    spaces: dict[Animal, int] = msgspec.field(default_factory=lambda: dict.fromkeys(Animal, 0))
    task: int | None = None
    count: int | None = None
    card: Card | None = None
    winner: Animal | None = None
    topic: Topic = Topic.WAKE
    speaking: bool = False
    offers_young: bool = False
    captions: list[str] = []
    answers: int = 0
    """A tap names this, so that a second tap is not taken for the next child's answer."""
    captions_are_old: bool = False

    def follow(self, event: Event) -> bool:
        """Returns whether the event changed anything."""
        match event:
            case RaceShown(board, players, practice):
                self.garden, self.players, self.practice = garden(board), players, practice
                self.spaces = dict.fromkeys(Animal, 0)
                self.task = self.count = self.card = self.winner = None
            case Said(text):
                earlier = [] if self.captions_are_old else self.captions[1 - MOST_CAPTIONS :]
                self.captions, self.captions_are_old = [*earlier, text], False
            case Heard(meaning=meaning) if meaning is not None:
                self.answers += 1
                self.captions_are_old = True
            case TurnBegan(seat):
                self.seat, self.task, self.count = seat, None, None
            case TaskSet(number=number):
                self.task = number
            case Counting(number):
                self.count = number
            case TortoiseMoved(task, count):
                self.task, self.count, self.card, self.winner = task, count, None, None
            case HareMoved(card):
                self.card = card
            case Step(animal, space):
                self.spaces[animal] = space
            case Standing(tortoise, hare):
                self.spaces = {Animal.TORTOISE: tortoise, Animal.HARE: hare}
                if max(tortoise, hare) < len(self.garden.stones) - 1:
                    self.winner = None
            case Finished(winner):
                self.winner = winner
            case Attention(topic, speaking, offers_young):
                self.topic, self.speaking, self.offers_young = topic, speaking, offers_young
            case _:
                return False
        return True
