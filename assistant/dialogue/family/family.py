"""The children and their choices, and the patches by which those change."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import NamedTuple

from msgspec.structs import replace as changed

from ... import register
from ...game import cups, habits
from ...game.board import Board, Track
from ...game.habits import Habit
from ...game.race import Race
from ...game.records import MOST_PLAYERS, Cup, Player, plain_name
from ...game.results import Outing
from ...language import available
from ...messages.outputs import Output, Speak
from ...messages.patches import (
    BoardLearnt,
    ChildChange,
    ChildErased,
    ForTonight,
    NewChild,
    Patch,
    Preference,
)
from ...messages.settings import Postponed, Settings
from . import night
from .evening import VARIANTS, Evening, Options, Tonight
from .memory import Feats, Memory

ASKED_BEDTIME_SECONDS = 3600
"""How long a bedtime that was asked for holds, if the table dozed through it."""


class Names(NamedTuple):
    """What children are called in one language, until a parent types their names."""

    animals: dict[str, str]
    """Those that a player can choose aloud, by their key."""
    numbered: list[str]


class Stored(NamedTuple):
    """None stands for a file that cannot be read."""

    settings: Settings | None
    boards: dict[Track, Board | None]


@dataclass(kw_only=True)
class Family:
    settings: Settings
    assumed: dict[Track, Board]
    language: str
    names_in: Callable[[str], Names]
    boards: dict[Track, Board] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    tonight: Tonight = field(default_factory=Tonight)
    guests: tuple[Player, ...] = ()
    """Those who play, or have played tonight, without being in the register."""
    memory: Memory = field(default_factory=Memory)
    new_id: Callable[[], str] = register.new_id
    stored: Callable[[], Stored | None] = lambda: None
    """Reads the files as they are now."""
    clock: Callable[[], float] = field(default_factory=lambda: time.time)

    # The children.

    @property
    def names(self) -> Names:
        return self.names_in(self.language)

    @property
    def children(self) -> dict[str, Player]:
        """By their keys."""
        given = {it.key: it for it in self.options.players}
        known = given | {it.key: it for it in (*self.guests, *self.settings.players)}
        for key, spelt in given.items():
            if plain_name(spelt.name) == plain_name(known[key].name):
                known[key] = changed(known[key], name=spelt.name)
        return known

    @property
    def chosen(self) -> tuple[Player, ...]:
        """Who plays the next race, in turn order, if anyone has said so."""
        children = self.children
        keys = self.tonight.playing or register.keys(self.options.players)
        return tuple(children[it] for it in keys if it in children) or self.usual

    @property
    def usual(self) -> tuple[Player, ...]:
        return register.playing(self.settings)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.chosen or (register.named(self.names.numbered[0], [*self.children.values()]),)

    @property
    def unusual_players(self) -> tuple[str, ...]:
        """The keys of all who play, if a child of the register has come or gone for tonight."""
        keys, usual = register.keys(self.chosen), set(register.keys(self.usual))
        are_known = usual and set(keys) <= set(register.keys(self.settings.players))
        return keys if are_known and set(keys) != usual and not self.options.players else ()

    @property
    def former_guests(self) -> list[Player]:
        """Those who have played, tonight or before, and are not in the register."""
        registered = register.keys(self.settings.players)
        known = self.memory.children(register.everyone(self.settings))
        return [child for child in (*self.children.values(), *known) if child.key not in registered]

    def feats(self, player: Player, present: Race | None) -> Feats:
        return self.memory.feats(player, present, register.everyone(self.settings))

    def outings(self, player: Player, present: Race | None) -> list[Outing]:
        return self.memory.outings(player, present, register.everyone(self.settings))

    def challenge(self, player: Player, cup: Cup, present: Race | None) -> cups.Challenge:
        return self.memory.challenge(player, cup, present, register.everyone(self.settings))

    def habit(self, player: Player, present: Race | None) -> Habit:
        return habits.estimate([lift for it in self.outings(player, present) for lift in it.lifts])

    def meet(self, players: Iterable[Player]) -> None:
        self.guests += tuple(it for it in players if it.key not in self.children)

    def forget(self, is_gone: Callable[[Player], bool]) -> None:
        """Takes them out of all that no file holds."""
        self.guests = tuple(filterfalse(is_gone, self.guests))
        given = tuple(filterfalse(is_gone, self.options.players))
        self.options = replace(self.options, players=given)

    def is_unnamed(self, child: Player) -> bool:
        return any(child.name in self.names_in(code).numbered for code in available())

    def animal_called(self, name: str) -> str:
        for names in map(self.names_in, available()):
            for key, its_name in names.animals.items():
                if plain_name(its_name) == plain_name(name):
                    return key
        return ""

    def animal_of(self, child: Player) -> str:
        return self.animal_called(child.name) or child.animal

    def has_a_typed_name(self, child: Player) -> bool:
        return not (self.is_unnamed(child) or self.animal_called(child.name))

    def free_animals(self, players: Iterable[Player]) -> dict[str, str]:
        """Those that no known child has had come first."""
        taken, used = ({*map(self.animal_of, it)} for it in (players, self.children.values()))
        free = [key for key in self.names.animals if key not in taken]
        return {key: self.names.animals[key] for key in sorted(free, key=used.__contains__)}

    def seating(self, players: Iterable[Player]) -> list[Patch]:
        """Makes these the players, from now on. A seat that nobody ever named is not kept."""
        players = tuple(players)
        keys = register.keys(players)
        unused = (it for it in self.settings.players if it.key not in keys and self.is_unnamed(it))
        return [
            *register.enrolled(self.settings, *players),
            Preference({"playing": keys}),
            *(ChildErased(it.key) for it in unused),
            ForTonight({"playing": keys if self.options.players else None}),
        ]

    def seating_tonight(
        self, child: Player, seated: Sequence[Player], *, plays: bool
    ) -> list[Patch]:
        """For the races to come. One who is back gets their usual place."""
        self.meet([child])
        others = [it for it in self.players if it.key != child.key]
        if plays and not (register.may_join(child, others) and len(others) < MOST_PLAYERS):
            return []
        keys, now = register.keys([*others, child] if plays else others), register.keys(seated)
        if plays and child.key in now and tuple(it for it in now if it != child.key) == keys[:-1]:
            keys = now
        is_as_usual = plays and set(keys) == set(register.keys(self.options.players or self.usual))
        return [ForTonight({"playing": None if is_as_usual else keys})] if keys else []

    def passing_the_start_on(self, starter: Player) -> list[Patch]:
        """The child after the last starter begins, unless anyone has chosen otherwise."""
        first, *others = register.keys(self.players)
        is_due = others and first == starter.key and not self.tonight.has_a_starter
        return [ForTonight({"playing": (*others, first)})] if is_due else []

    # The race.

    @property
    def evening(self) -> Evening:
        layers = self.settings, self.options, self.tonight
        return Evening.merged(*layers, own=self.boards, assumed=self.assumed, players=self.players)

    def choosing(self, **variants: object) -> list[Patch]:
        """Saves them, and puts them before the command line's."""
        tonight = {key: it if getattr(self.options, key) else None for key, it in variants.items()}
        drops = {"drops_the_board": True} if "track" in variants else {}
        return [Preference(variants), ForTonight(tonight | drops)]

    def has_to_ask(self, *matters: Postponed) -> bool:
        return not self.options.quick and any(it in self.settings.to_ask for it in matters)

    def asked(self, *matters: Postponed) -> Preference:
        return Preference({"to_ask": tuple(it for it in self.settings.to_ask if it not in matters)})

    # Bedtime.

    @property
    def fixed_bedtime(self) -> float | None:
        """The one that a parent has set. For one night, --minutes goes before the settings."""
        now, limit = self.clock(), self.tonight.limit
        if limit is not None and now < night.morning_after(limit):
            return limit
        return night.daily(self.settings.bedtime, now) if self.settings.bedtime else None

    @property
    def bedtime(self) -> float | None:
        asked = self.tonight.bedtime
        holds = asked is not None and self.clock() < asked + ASKED_BEDTIME_SECONDS
        return min(filter(None, [self.fixed_bedtime, asked if holds else None]), default=None)

    # Changes.

    def note(self, patch: Patch | Speak) -> None:
        match patch:
            case Speak(code):
                self.language = code
            case ForTonight(values):
                self.tonight = replace(self.tonight, **values)  # type: ignore[arg-type]
            case BoardLearnt(track, board):
                boards = {**self.boards, track: board}
                self.boards = {key: it for key, it in boards.items() if it}
            case ChildChange(key, values) if key not in register.keys(self.settings.players):
                if guest := self.children.get(key):
                    others = (it for it in self.guests if it.key != key)
                    self.guests = (*others, changed(guest, id=key, **values))
            case _:
                self.settings = register.patched(self.settings, patch)

    def opposite(self, patch: Patch | Speak) -> list[Patch | Speak]:
        """What would take it back. Ask before it is noted."""
        match patch:
            case Speak():
                return [Speak(self.language)]
            case Preference(values):
                before = changed(self.settings, playing=register.keys(self.usual))
                return [Preference({key: getattr(before, key) for key in values})]
            case ForTonight(values):
                return [ForTonight({key: getattr(self.tonight, key) for key in values})]
            case BoardLearnt(track):
                return [BoardLearnt(track, self.boards.get(track))]
            case NewChild(child):
                return [ChildErased(child.key)]
            case ChildChange(key, values) if known := self.children.get(key):
                return [ChildChange(key, {name: getattr(known, name) for name in values})]
            case ChildErased(key) if known := self.children.get(key):
                return [NewChild(known)]
        return []

    def adopt(self, stored: Stored, unsaved: Iterable[Output] = ()) -> bool:
        """Takes in the files, and returns whether anyone else has changed them.

        What they changed goes before what was chosen for tonight.
        """
        before = replace(self)
        self.settings = stored.settings or self.settings
        boards = {track: it or self.boards.get(track) for track, it in stored.boards.items()}
        self.boards = {track: it for track, it in boards.items() if it}
        for patch in unsaved:
            if isinstance(patch, Patch):
                self.note(patch)
        old, new = before.settings, self.settings
        stale = [key for key in VARIANTS if getattr(old, key) != getattr(new, key)]
        stale += ["playing"] if register.keys(before.usual) != register.keys(self.usual) else []
        stale += ["bedtime", "limit"] if old.bedtime != new.bedtime else []
        self.note(ForTonight(dict.fromkeys(stale)))
        old, new = (changed(it, playing=register.keys(register.playing(it))) for it in (old, new))
        return (old, before.boards) != (new, self.boards)
