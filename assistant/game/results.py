"""What is left of a race afterwards, and whose lifts are whose across changes of name."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from statistics import fmean

from msgspec.structs import replace

from ..causes import Cause
from .board import Animal
from .position import Turn
from .race import Race
from .records import NOBODY, Cup, Player, plain_name

SHARED = "/"
"""In the id of a child who once shared one: it stands between that id and the name."""


@dataclass(frozen=True)
class Result:
    turns: Sequence[Turn]
    winner: Animal | None
    practice: bool
    started: str = ""
    is_lesson: bool = False
    level: int = 0
    cup: Cup | None = None
    """As it stood before the race."""

    @classmethod
    def of(cls, race: Race, started: str = "") -> "Result":
        lineup = race.lineup
        return cls(
            race.position.turns,
            race.position.winner,
            lineup.practice,
            started,
            is_lesson=lineup.is_lesson,
            level=lineup.level,
            cup=lineup.cup,
        )

    @property
    def cup_winner(self) -> Animal | None:
        """A win counts towards the cup only if somebody lifted."""
        return self.winner if self.turns and not self.practice else None

    @property
    def outcome(self) -> str:
        if self.practice:
            return "practice"
        return {Animal.TORTOISE: "won", Animal.HARE: "lost", None: "unfinished"}[self.winner]


@dataclass(frozen=True)
class Outing:
    """One child's part in one race."""

    race: Result
    lifts: list[Turn]

    @property
    def exact(self) -> int:
        return sum(lift.count == lift.task for lift in self.lifts)

    @property
    def mean_miss(self) -> float:
        """In cards for every ten of the task, so that small and big tasks compare fairly."""
        return fmean(10 * abs(lift.task - lift.count) / lift.task for lift in self.lifts)


def streaks(lifts: Iterable[Turn]) -> list[int]:
    """The length of each run of exact lifts, and 0 for each run of others."""
    runs = groupby(lifts, lambda lift: lift.count == lift.task)
    return [len(list(run)) if is_exact else 0 for is_exact, run in runs]


def owners(results: Iterable[Result], register: Sequence[Player]) -> Callable[[Player], Player]:
    """Finds the child whom a race's player is. Two of the register are never one.

    Anyone else was a guest, and goes by the name under which they last played.
    """
    known = {child.key: child for child in register}
    latest = {turn.player.key: turn.player for result in results for turn in result.turns}
    guests = (player for key, player in latest.items() if key not in known)
    by_name = {plain_name(it.name): it for it in (*guests, *reversed(register))}

    @cache
    def owner(player: Player) -> Player:
        key, name = player.key, plain_name(player.name)
        sharers = [child for child in register if child.key.startswith(key + SHARED)]
        if sharers and key not in known:  # An id that was made from the name says nothing.
            return sharers[0] if name == key else known.get(key + SHARED + name, sharers[0])
        return known.get(key) or by_name.get(plain_name(latest.get(key, player).name), player)

    return owner


def by_child(results: Sequence[Result], register: Sequence[Player]) -> dict[Player, list[Outing]]:
    owner, outings = owners(results, register), dict[Player, list[Outing]]()
    for result in results:
        for turn in (turn for turn in result.turns if turn.player.id != NOBODY):
            own = outings.setdefault(owner(turn.player), [])
            if not own or own[-1].race is not result:
                own.append(Outing(result, []))
            own[-1].lifts.append(turn)
    return outings


def labels(children: Iterable[Player]) -> dict[str, str]:
    """By key. A second child of one name gets a number."""
    seen, found = Counter[str](), dict[str, str]()
    for child in children:
        if child.key not in found:
            seen[name := plain_name(child.name)] += 1
            found[child.key] = child.name if seen[name] == 1 else f"{child.name} ({seen[name]})"
    return found


def telling_apart(players: Iterable[Player]) -> Callable[[Player], Player]:
    """Gives those who share an id one each: the same in the settings and in every race."""
    shared = {key for key, n in Counter(it.key for it in players).items() if n > 1} - {NOBODY}
    return lambda it: (
        replace(it, id=it.key + SHARED + plain_name(it.name)) if it.key in shared else it
    )


def nobody(player: Player) -> Player:
    """Their lifts still score as they did."""
    return Player(NOBODY, id=NOBODY, young=player.young)


def require_different_names(players: Iterable[Player]) -> None:
    seen = set()
    for player in players:
        if plain_name(player.name) in seen:
            raise ValueError(Cause("same_name", name=player.name))
        seen.add(plain_name(player.name))
