"""What the next race will be: tonight's changes, over the command line, over the settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from msgspec.structs import replace as changed

from ...game.board import Board, Track
from ...game.ladder import LEVELS, RULEBOOK
from ...game.records import Dealer, Lineup, Player
from ...messages.patches import Preference
from ...messages.settings import Settings

VARIANTS = ("track", "tasks", "hare", "practice")
"""Each of the three layers can give these."""


@dataclass(frozen=True)
class Options:
    """What the command line gives. It is never asked, and never saved."""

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
    has_screen: bool = False
    minutes: float | None = None


@dataclass(frozen=True)
class Tonight:
    """What the family has changed until the program ends. None leaves it to the layers below."""

    playing: tuple[str, ...] | None = None
    track: Track | None = None
    tasks: Dealer | None = None
    hare: Dealer | None = None
    practice: bool | None = None
    drops_the_board: bool = False
    """The one given with --board."""
    grown: tuple[str, ...] = ()
    """The children to whom neither --young nor the level's Young Tortoise applies."""
    smaller_tasks: tuple[str, ...] = ()
    """The children whose real task cards are swapped when they are too big."""
    has_a_starter: bool = False
    """The family has said who begins the next race."""
    bedtime: float | None = None
    """The one that was asked for at the table, in seconds since the epoch."""
    limit: float | None = None
    """The one that --minutes gave."""
    has_ended: bool = False
    """Goodnight or goodbye was said, so the limit does not outlast the program."""


@dataclass(frozen=True, kw_only=True)
class Evening:
    """The race, the parents' page and the printed set all read this, and no layer below it."""

    players: tuple[Player, ...]
    """In turn order, and as the register has them."""
    track: Track
    board: Board
    source: Literal["given", "own", "guessed"]
    """The board was given with --board, or is the family's own for the track, or is ours."""
    has_box: bool
    tasks: Dealer
    hare: Dealer
    practice: bool
    level: int
    are_all_young: bool
    """By --young, whatever the level."""
    grown: tuple[str, ...]

    @classmethod
    def merged(
        cls,
        settings: Settings,
        options: Options,
        tonight: Tonight,
        *,
        own: Mapping[Track, Board],
        assumed: Mapping[Track, Board],
        players: tuple[Player, ...] = (),
    ) -> Self:
        track = tonight.track or options.track or settings.track or settings.printed or "long"
        given = None if tonight.drops_the_board else options.board
        usually_practises = options.practice or settings.practice
        return cls(
            players=players,
            track=track,
            board=given or own.get(track) or assumed[track],
            source="given" if given else "own" if track in own else "guessed",
            has_box=settings.box,
            tasks=tonight.tasks or options.tasks or settings.tasks,
            hare=tonight.hare or options.hare or settings.hare,
            practice=usually_practises if tonight.practice is None else tonight.practice,
            level=settings.level,
            are_all_young=options.young,
            grown=tonight.grown,
        )

    @property
    def is_guessed(self) -> bool:
        return self.source == "guessed"

    def as_a_player(self, child: Player) -> Player:
        all_are = self.are_all_young or LEVELS[self.level].young
        return changed(child, young=child.young or (all_are and child.key not in self.grown))

    def race_on(self, level: int) -> Lineup:
        """The race against the Hare, as it would be on that level."""
        return Lineup(
            self.board,
            tuple(map(replace(self, level=level).as_a_player, self.players)),
            tasks=self.tasks,
            hare=self.hare,
            is_uncounted=self.has_box and self.is_guessed,
            level=level,
            head_starts=LEVELS[level].head_starts(self.board),
        )

    def lineup(self) -> Lineup:
        if self.practice:
            return changed(self.race_on(RULEBOOK), practice=True, is_lesson=True)
        return self.race_on(self.level)

    def once_printed(self, settings: Settings) -> list[Preference]:
        """Makes later races fit the paper, unless the family plays on the track of its box."""
        if settings.box and settings.track:
            return []
        return [Preference({"printed": self.track, "track": settings.track and self.track})]
