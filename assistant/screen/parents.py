"""What the parents' page reads, and its changes. It sends only what a parent has changed."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from .. import register
from ..dialogue.family.draft import Draft
from ..dialogue.family.evening import VARIANTS
from ..dialogue.family.family import Family
from ..errors import UnusableError
from ..game import results
from ..game.board import LONGEST_TRACK, SHORTEST_TRACK, Board, Track, require_between
from ..game.ladder import LEVELS, RULEBOOK
from ..game.records import MOST_PLAYERS, Dealer, Player, plain_name
from ..language import available, code_for, message
from ..messages.outputs import Speak
from ..messages.patches import BoardLearnt, ForTonight, Patch, Preference
from ..messages.settings import SPEEDS, VOLUMES, Settings
from ..session.store import Store
from ..storage import boards, history
from . import progress

RANGES = {"level": (min(LEVELS), max(LEVELS)), "speed": SPEEDS, "volume": VOLUMES}
FIELDS = ("name", "young", "highest_task", "patience")
TIME_OF_DAY = re.compile(r"([01][0-9]|2[0-3]):[0-5][0-9]")

Outings = dict[Player, list[results.Outing]]


class FieldError(ValueError):
    """`key` names a line of `screen.toml`."""

    def __init__(self, field: str, key: str, **values: object) -> None:
        self.field, self.key, self.values = field, key, values


class PlayerChange(msgspec.Struct, forbid_unknown_fields=True):
    key: str = ""
    """Empty for a name that was just typed."""
    name: str | None = None
    young: bool | None = None
    highest_task: int | None = None
    patience: float | None = None
    joins: bool = False
    """A known child, who is to play again."""
    is_new: bool | None = None
    """The parent's answer, where a known child has that name."""


class BoardChange(msgspec.Struct, forbid_unknown_fields=True):
    track: Track
    finish: int | None = None
    add: set[int] = set()
    remove: set[int] = set()


class Change(msgspec.Struct, forbid_unknown_fields=True):
    players: list[PlayerChange] = []
    """All that the page lists, if any of them has changed."""
    reordered: bool = False
    removed: list[str] = []
    """They stay in the register."""
    track: Track | None = None
    tasks: Dealer | None = None
    hare: Dealer | None = None
    practice: bool | None = None
    level: int | None = None
    language: str | None = None
    speed: float | None = None
    volume: float | None = None
    bedtime: str | None = None
    """It is empty if there is to be none."""
    board: BoardChange | None = None
    starts_a_race: bool = False


def _given(change: msgspec.Struct, *keys: str) -> dict[str, Any]:
    return {key: getattr(change, key) for key in keys if getattr(change, key) is not None}


def _checked(entry: PlayerChange, row: int) -> dict[str, Any]:
    values = _given(entry, *FIELDS)
    if "name" in values or not entry.key:
        values["name"] = values.get("name", "").strip()
    for key, value in values.items():
        try:
            msgspec.convert({"name": "?", key: value}, Player)
        except ValueError as error:
            raise FieldError(f"{key}-{row}", f"bad_{key}") from error
    return values


def _child_for(draft: Draft, name: str, row: int, is_new: bool | None) -> Player:
    family = draft.family
    known = (*register.everyone(family.settings), *family.children.values(), *family.former_guests)
    namesake = register.with_name(name, known)
    if namesake and is_new is None:
        raise FieldError(f"name-{row}", "is_namesake", name=namesake.name)
    draft.enrol(*filter(None, [namesake]))
    return namesake if namesake and not is_new else Player(name, id=family.new_id())


def _change_players(draft: Draft, change: Change) -> None:
    """Whoever has been added or removed elsewhere meanwhile stays so."""
    family, before = draft.family, register.keys(draft.family.chosen)
    staying, rows = [key for key in before if key not in change.removed], dict[str, int]()
    for row, entry in sorted(enumerate(change.players), key=lambda it: not it[1].key):
        values, child = _checked(entry, row), family.children.get(entry.key)
        if not entry.key:
            if register.with_name(values["name"], map(family.children.__getitem__, staying)):
                raise FieldError(f"name-{row}", "same_name")
            child = _child_for(draft, values["name"], row, entry.is_new)
        elif not (child and (entry.joins or entry.key in staying)):
            if values or entry.joins:
                raise FieldError(f"name-{row}", "removed_elsewhere")
            continue
        if values:
            draft.change(child, values)
        staying += [] if child.key in staying else [child.key]
        rows[child.key] = row
    if len(staying) > MOST_PLAYERS:
        raise FieldError("add", "too_many_players", highest=MOST_PLAYERS)
    if change.reordered:
        staying.sort(key=lambda key: rows.get(key, len(change.players)))
    if tuple(staying) != before:
        if family.options.players and not staying:
            raise FieldError("add", "no_players")
        draft.add(*family.seating(family.children[key] for key in staying))
    for players in (family.chosen, family.usual):
        names = Counter(plain_name(player.name) for player in players)
        if twins := [rows.get(it.key, 0) for it in players if names[plain_name(it.name)] > 1]:
            raise FieldError(f"name-{max(twins)}", "same_name")


def _boards(family: Family) -> dict[Track, Board]:
    """Each track as it would be played on."""
    evening = family.evening
    return family.assumed | family.boards | {evening.track: evening.board}


def _change_board(draft: Draft, home: Path, change: BoardChange) -> None:
    """The track that a parent has just counted is the one that they mean to play on."""
    family, track = draft.family, change.track
    shown = _boards(family)[track]
    finish = shown.finish if change.finish is None else change.finish
    carrots = tuple(sorted({*shown.carrots, *change.add} - change.remove))
    if not SHORTEST_TRACK <= finish <= LONGEST_TRACK:
        raise FieldError("finish", "bad_finish")
    if beyond := [str(carrot) for carrot in carrots if not 0 < carrot < finish]:
        raise FieldError("finish", "carrots_beyond", carrots=", ".join(beyond))
    if track != family.evening.track:
        draft.add(*family.choosing(track=track))
    board = replace(boards.of_track(home, track), finish=finish, carrots=carrots)
    draft.add(BoardLearnt(track, board), ForTonight({"drops_the_board": True}))


def as_saved(store: Store, family: Family) -> tuple[Family, list[UnusableError]]:
    """A copy of the family with the files as they are now, and their mistakes."""
    (stored, faults), copy = store.read(), replace(family)
    copy.adopt(stored)
    return copy, faults


def patches(store: Store, family: Family, change: Change) -> list[Patch | Speak]:
    """Checks the whole change, and writes nothing."""
    home, has_players = store.home, change.players or change.removed
    draft = Draft(as_saved(store, family)[0])
    if has_players:
        _change_players(draft, change)
    if variants := _given(change, *VARIANTS):
        draft.add(*family.choosing(**variants))
    for key, value in _given(change, *RANGES).items():
        require_between(key, value, *RANGES[key])
        draft.add(Preference({key: value}))
    if change.bedtime and not TIME_OF_DAY.fullmatch(change.bedtime):
        raise FieldError("bedtime", "bad_bedtime")
    if change.bedtime is not None:
        draft.add(Preference({"bedtime": change.bedtime}))
    spoken = [Speak(code_for(change.language))] if change.language else []
    draft.add(*(Preference({"language": it.code}) for it in spoken))
    if change.track:
        boards.of_track(home, change.track)  # The next race cannot have a track that is unreadable.
    if change.board:
        _change_board(draft, home, change.board)
    saved = draft.family.settings
    if saved.track and not (family.settings.track or saved.players or family.options.quick):
        draft.add(Preference({"to_ask": ("set_up",)}))  # Nobody knows yet who plays.
    return [*draft.patches, *spoken]


def overriding(family: Family) -> list[str]:
    """The options that the next race has in place of a setting."""
    options, tonight = family.options, family.tonight
    in_force = {
        "players": options.players and not tonight.playing,
        "young": options.young,
        "board": family.evening.source == "given",
        **{key: getattr(options, key) and getattr(tonight, key) is None for key in VARIANTS},
    }
    return [f"--{name}" for name, holds in in_force.items() if holds]


def _for_tonight(family: Family) -> list[str]:
    """What the next race has, and tomorrow's will not."""
    has_guests = family.tonight.playing not in (None, register.keys(family.usual))
    practises = family.tonight.practice not in (None, family.settings.practice)
    return [*(["players"] if has_guests else []), *(["practice"] if practises else [])]


def _histories(home: Path, saved: Settings) -> tuple[Outings, dict[str, str], list[UnusableError]]:
    """Also each child's name, told apart from any namesake's, and what could not be read."""
    known, (found, faults) = register.everyone(saved), history.watched(home)
    outings = results.by_child(found, known)
    return outings, results.labels([*known, *outings]), faults


def overview(store: Store, family: Family) -> tuple[dict[str, object], list[UnusableError]]:
    """As the next race will be. Also the files that could not be read: the rest works without."""
    family, faults = as_saved(store, family)
    evening = family.evening
    outings, labels, damage = _histories(store.home, family.settings)
    faults += [*damage, *store.faults, *filter(None, [store.refusal])]
    variants = {key: getattr(evening, key) for key in VARIANTS}
    playing = register.keys(family.chosen)
    others = (it for key, it in family.children.items() if key not in playing)

    def row(child: Player) -> dict[str, object]:
        """The tick for Young Tortoise leaves the level out, since a save cannot undo that part."""
        player = replace(evening, level=RULEBOOK).as_a_player(child)
        more = {"key": child.key, "label": labels.get(child.key, child.name)}
        return msgspec.structs.asdict(player) | more | {"is_grown": child.key in evening.grown}

    return {
        "settings": msgspec.structs.replace(family.settings, **variants, language=family.language),
        "languages": {it: message(it, "language_names").split()[0].title() for it in available()},
        "players": list(map(row, family.chosen)),
        "others": [row(it) for it in others if it.key in labels or it in family.options.players],
        "boards": _boards(family),
        "guessed": [it for it in family.assumed if _boards(family)[it] is family.assumed[it]],
        "young_levels": [number for number, level in LEVELS.items() if level.young],
        "progress": [
            {"key": child.key, "name": labels[child.key], **progress.of_child(own, family.language)}
            for child, own in outings.items()
        ],
        "overriding": overriding(family),
        "for_tonight": _for_tonight(family),
    }, faults
