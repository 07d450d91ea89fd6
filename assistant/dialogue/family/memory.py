"""What the referee remembers of the family's races."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ...game import cups
from ...game.board import Animal
from ...game.race import Race
from ...game.records import Cup, Player
from ...game.results import Outing, Result, by_child, owners, streaks


@dataclass(frozen=True)
class Feats:
    """One child's, this race included."""

    exact_lifts: int
    streak: int
    """Of exact lifts, up to their last. It goes on from one race to the next."""
    longest_earlier_streak: int
    exact_today: int
    """In this race."""
    best_earlier_race: int


class Memory:
    def __init__(
        self, recall: Callable[[], Sequence[Result]] = list, latest: Sequence[Result] = ()
    ) -> None:
        """`recall` gives the races before the latest, and may wait for them to be read."""
        self._recall = recall
        self._since = list(latest)

    def add(self, race: Race) -> None:
        self._since.append(Result.of(race))

    def results(self, present: Race | None = None) -> list[Result]:
        return [*self._recall(), *self.latest(present)]

    def wins(self, present: Race | None) -> int:
        return sum(result.cup_winner is Animal.TORTOISE for result in self.results(present))

    @property
    def last_outcome(self) -> str | None:
        """Of the last recent race that was run to its end against the Hare."""
        outcomes = (result.outcome for result in reversed(self._since))
        return next((it for it in outcomes if it in ("won", "lost")), None)

    def latest(self, present: Race | None) -> list[Result]:
        """The last few, for which nobody has to wait."""
        return [*self._since, *([Result.of(present)] if present else [])]

    def cup(self, present: Race | None) -> Cup:
        """Each race holds how the cup stood before it, so the last one is enough."""
        for result in reversed(self.latest(present)):
            if result.cup:
                return cups.after(result.cup, result.cup_winner)
        return Cup()

    def children(self, register: Sequence[Player]) -> list[Player]:
        """All who have lifted."""
        return list(by_child(self.results(), register))

    def forget_the_last(self) -> None:
        self._since.pop()

    def revise_players(self, revised: Callable[[Player], Player]) -> None:
        self._recall, self._since = (
            list,
            [
                replace(it, turns=[replace(turn, player=revised(turn.player)) for turn in it.turns])
                for it in self.results()
            ],
        )

    def outings(
        self, player: Player, present: Race | None, register: Sequence[Player]
    ) -> list[Outing]:
        results = self.results(present)
        return by_child(results, register).get(owners(results, register)(player), [])

    def challenge(
        self, player: Player, cup: Cup, present: Race | None, register: Sequence[Player]
    ) -> cups.Challenge:
        """No two children have the same. Whoever lifted first in the cup chooses first."""
        results = self.results(present)
        owner, outings = owners(results, register), by_child(results, register)
        races = (it for it in results if it.cup and it.cup.number == cup.number and not it.practice)
        lifters = [turn.player for race in races for turn in race.turns]
        order = list(dict.fromkeys(map(owner, [*lifters, *(present.players if present else ())])))
        taken: list[cups.Feat] = []
        for child in takewhile(lambda it: it != owner(player), order):
            taken.append(cups.challenge(outings.get(child, []), cup, taken).feat)
        return cups.challenge(outings.get(owner(player), []), cup, taken)

    def feats(self, player: Player, present: Race | None, register: Sequence[Player]) -> Feats:
        """Lessons are left out, since their piles have just been felt."""
        outings = [it for it in self.outings(player, present, register) if not it.race.is_lesson]
        has_lifted = present and outings and outings[-1].race.turns is present.position.turns
        today = outings.pop() if has_lifted else Outing(Result((), None, False), [])
        runs = [0, 0, *streaks(lift for it in (*outings, today) for lift in it.lifts)]
        return Feats(
            exact_lifts=sum(it.exact for it in (*outings, today)),
            streak=runs[-1],
            longest_earlier_streak=max(runs[:-1]),
            exact_today=today.exact,
            best_earlier_race=max((it.exact for it in outings), default=0),
        )
