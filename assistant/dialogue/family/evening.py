"""What the next race will be: the command line's options over the family's settings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec.structs import replace as changed

from ...game import results
from ...game.board import Board, Track
from ...game.records import Dealer, Lineup, Player
from ...messages import BoardLearnt, Output, Postponed, Preference, Settings
from .memory import Memory


@dataclass(frozen=True)
class Options:
    """What the command line fixes. It is never asked, and never saved."""

    players: tuple[Player, ...] = ()
    track: Track | None = None
    board: Board | None = None
    young: bool = False
    tasks: Dealer | None = None
    hare: Dealer | None = None
    practice: bool = False
    seed: int | None = None
    quick: bool = False
    standby: bool = False


class Names(NamedTuple):
    """What children are called in one language, until a parent types their names."""

    animals: dict[str, str]
    """Those that a player can choose aloud, by their key."""
    numbered: list[str]


class Stored(NamedTuple):
    settings: Settings
    boards: dict[Track, Board]


@dataclass(kw_only=True)
class Family:
    settings: Settings
    assumed: dict[Track, Board]
    language: str
    names_in: Callable[[str], Names]
    boards: dict[Track, Board] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    memory: Memory = field(default_factory=Memory)
    at_the_table: tuple[Player, ...] = ()
    """The players, once someone has joined or left. It is not saved."""
    edited: Callable[[], Stored | None] = lambda: None
    """The files, if someone else has changed them since they were last asked for."""

    @property
    def names(self) -> Names:
        return self.names_in(self.language)

    @property
    def track(self) -> Track:
        return self.options.track or self.settings.track or "long"

    @property
    def own_board(self) -> Board | None:
        return self.options.board or self.boards.get(self.track)

    @property
    def board(self) -> Board:
        return self.own_board or self.assumed[self.track]

    @property
    def players(self) -> tuple[Player, ...]:
        nameless = Player(self.names.numbered[0])
        return self.at_the_table or self.options.players or self.settings.players or (nameless,)

    def child(self, name: str) -> Player:
        return results.named(name, [*self.settings.players, *self.memory.children])

    def free_animals(self, players: Iterable[Player]) -> dict[str, str]:
        taken = {player.name.casefold() for player in players}
        return {key: it for key, it in self.names.animals.items() if it.casefold() not in taken}

    def has_to_ask(self, *matters: Postponed) -> bool:
        return not self.options.quick and any(it in self.settings.to_ask for it in matters)

    def asked(self, *matters: Postponed) -> Preference:
        return Preference({"to_ask": tuple(it for it in self.settings.to_ask if it not in matters)})

    def change_options(self, **changes: object) -> None:
        self.options = replace(self.options, **changes)  # type: ignore[arg-type]

    def revise(self, key: str, **changes: object) -> list[Preference]:
        """Changes one child wherever they are listed. Returns what is to be saved."""

        def revised(players: tuple[Player, ...]) -> tuple[Player, ...]:
            return tuple(changed(it, **changes) if it.key == key else it for it in players)

        self.at_the_table = revised(self.at_the_table)
        self.change_options(players=revised(self.options.players))
        saved = revised(self.settings.players)
        return [Preference({"players": saved})] if saved != self.settings.players else []

    def lineup(self) -> Lineup:
        options, settings = self.options, self.settings
        return Lineup(
            self.board,
            tuple(changed(it, young=it.young or options.young) for it in self.players),
            tasks=options.tasks or settings.tasks,
            hare=options.hare or settings.hare,
            practice=options.practice or settings.practice,
        )

    def _adopt(self, settings: Settings) -> None:
        if [it.key for it in settings.players] != [it.key for it in self.settings.players]:
            self.at_the_table = ()
        self.settings = settings

    def refresh(self) -> None:
        if stored := self.edited():
            self._adopt(stored.settings)
            self.boards = stored.boards

    def note(self, output: Output) -> Output:
        """Takes in what the family has just decided, and passes the output on."""
        if isinstance(output, Preference):
            self._adopt(changed(self.settings, **output.values))
        elif isinstance(output, BoardLearnt):
            self.boards = self.boards | {output.track: output.board}
        return output
