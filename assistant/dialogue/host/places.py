"""Places for a child who cannot read: from Start, a carrot, the finish or the other animal."""

from collections.abc import Iterator
from typing import NamedTuple

from ...game.board import Animal, Board
from ...game.race import Race
from ...game.rules import nearest_carrot
from ...messages.intents import Act, Intent, Landmark
from ...messages.outputs import Line
from .announce import line

CARROTS_NAMED = 8
"""`lines.toml` has an ordinal for each of these."""

_FROM_AN_ANIMAL = {
    Landmark.BEHIND_HARE: (Animal.HARE, -1),
    Landmark.AHEAD_OF_HARE: (Animal.HARE, 1),
    Landmark.BEHIND_TORTOISE: (Animal.TORTOISE, -1),
    Landmark.AHEAD_OF_TORTOISE: (Animal.TORTOISE, 1),
}
_FROM_A_CARROT = {Landmark.CARROT: 0, Landmark.BEFORE_CARROT: -1, Landmark.AFTER_CARROT: 1}


def other(animal: Animal) -> Animal:
    return Animal.HARE if animal is Animal.TORTOISE else Animal.TORTOISE


def animal_of(said: Intent) -> Animal | None:
    """Whose place it is, if the words tell."""
    if said.act is not Act.LANDMARK:
        return Animal(said.name) if said.name in tuple(Animal) else None
    if said.name in _FROM_AN_ANIMAL:
        return other(_FROM_AN_ANIMAL[Landmark(said.name)][0])
    return said.about.animal


def leans_on_the_other(said: Intent) -> bool:
    return said.act is Act.LANDMARK and said.name in (*_FROM_AN_ANIMAL, Landmark.TOGETHER)


def is_vague(said: Intent) -> bool:
    """True if it names no particular carrot."""
    return said.name in _FROM_A_CARROT and not said.about.ordinal


class Track(NamedTuple):
    board: Board
    is_counted: bool
    spaces: dict[Animal, int]

    def _from_landmarks(self, space: int, beside: Animal | None) -> Iterator[tuple[int, Line]]:
        yield space, line("place_after_start" if space else "place_start", steps=space)
        for nth, carrot in enumerate(self.board.carrots[:CARROTS_NAMED], start=1):
            steps = abs(space - carrot)
            side = "on" if not steps else "before" if space < carrot else "after"
            yield steps, line(f"place_{side}_carrot", steps=steps, nth=line(f"ordinal_{nth}"))
        if self.is_counted:
            steps = self.board.finish - space
            yield steps, line("place_before_finish" if steps else "place_finish", steps=steps)
        if beside:
            lead = space - self.spaces[beside]
            side = "with" if not lead else "behind" if lead < 0 else "ahead"
            yield abs(lead), line(f"place_{side}", steps=abs(lead), animal=line(f"the_{beside}"))

    def describe(self, space: int, *, beside: Animal | None = None) -> Line:
        """By the nearest landmark. `beside` is an animal whose place the family is sure of."""
        return min(self._from_landmarks(space, beside), key=lambda it: it[0])[1]

    def tell(self, animal: Animal, *, beside: Animal | None = None) -> Line:
        place = self.describe(self.spaces[animal], beside=beside)
        return line("stands_at", animal=line(f"the_{animal}"), place=place)

    def space_of(self, said: Intent, animal: Animal) -> int | None:
        """None if it is off the track, or leans on a landmark that we do not know."""
        space = self._counted_from(said, animal) if said.act is Act.LANDMARK else said.number
        return space if space is not None and 0 <= space <= self.board.finish else None

    def _counted_from(self, said: Intent, animal: Animal) -> int | None:
        landmark, carrots, nth = Landmark(said.name), self.board.carrots, said.about.ordinal
        steps = 1 if said.number is None else said.number
        if landmark in _FROM_AN_ANIMAL:
            neighbour, direction = _FROM_AN_ANIMAL[landmark]
            return self.spaces[neighbour] + direction * steps
        if landmark in _FROM_A_CARROT:
            if not carrots or nth > len(carrots):
                return None
            nearest = nearest_carrot(self.board, self.spaces[animal])
            carrot = carrots[nth - (nth > 0)] if nth else nearest
            return carrot + _FROM_A_CARROT[landmark] * steps
        if landmark is Landmark.BEFORE_FINISH:
            return self.board.finish - steps if self.is_counted else None
        return self.spaces[other(animal)] if landmark is Landmark.TOGETHER else 0


def track_of(race: Race) -> Track:
    return Track(race.board, not race.lineup.is_uncounted, race.position.spaces)
