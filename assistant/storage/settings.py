"""`settings.toml`."""

import datetime
import re
from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from .. import register
from ..causes import Cause
from ..errors import cause_of
from ..game.board import require_between
from ..game.ladder import LEVELS
from ..game.records import LONGEST_NAME, MOST_PLAYERS, Player, plain_name
from ..game.results import require_different_names, telling_apart
from ..language import code_for
from ..messages.patches import Patch, Preference
from ..messages.settings import SPEEDS, VOLUMES, Settings
from . import edited

VERSION = 4
_FORMER_ANIMALS = {"kutya": "dog", "majom": "monkey"}
"""The names that the first releases gave to these animals in Hungarian."""
_TIME_OF_DAY = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9])(?::[0-5][0-9])?)? ?(?:([ap])\.?m\.?)?")
_FREE_TEXT = ("name", "id", "microphone", "speaker", "models", "players", "playing")


def path_in(home: Path) -> Path:
    return home / "settings.toml"


def _tidied(values: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value if key in _FREE_TEXT else edited.tidy(value) for key, value in values.items()
    }


def _player(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return {"name": entry}
    edited.require_known(entry, Player.__struct_fields__, "players.")
    return _tidied(entry)


def _time_of_day(given: object) -> str:
    """Takes "19:30", "7:30 pm" or a TOML time. "7:30" could be either half of a day."""
    if isinstance(given, datetime.time):
        return given.isoformat("minutes")
    if given == "":
        return ""
    found = _TIME_OF_DAY.fullmatch(given) if isinstance(given, str) else None
    hour, minute, half = found.groups() if found else ("", "", "")
    is_clear = half or (minute and len(hour) == 2)
    if not is_clear or int(hour) not in (range(1, 13) if half else range(24)):
        raise ValueError(Cause("bad_time", value=repr(str(given)[:50])))
    hour = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    return f"{hour:02}:{minute or '00'}"


def convert(values: dict[str, Any]) -> Settings:
    """Raises ValueError, naming the key."""
    edited.require_known(values, Settings.__struct_fields__)
    values = _tidied(values)
    if isinstance(values.get("players"), list):
        values["players"] = [_player(entry) for entry in values["players"]]
    values["bedtime"] = _time_of_day(values.get("bedtime", ""))
    edited.require_choices(values, Settings)
    settings = msgspec.convert(values, Settings, strict=False)
    require_between("speed", settings.speed, *SPEEDS)
    require_between("volume", settings.volume, *VOLUMES)
    require_between("level", settings.level, min(LEVELS), max(LEVELS))
    try:
        return replace(settings, language=settings.language and code_for(settings.language))
    except ValueError as error:
        raise ValueError(Cause("bad_language", cause=cause_of(error))) from error


def _from_version_1(settings: Settings) -> Settings:
    """It let two children share a name, and knew of the box only by who dealt."""
    players: list[Player] = []
    for player in settings.players:
        stem, taken = player.name[: LONGEST_NAME - 2], {plain_name(it.name) for it in players}
        names = (
            player.name,
            *(f"{stem} {number}" for number in range(2, len(settings.players) + 2)),
        )
        players.append(replace(player, name=next(n for n in names if plain_name(n) not in taken)))
    has_box = settings.box or "table" in (settings.tasks, settings.hare)
    return replace(settings, players=tuple(players), box=has_box)


def _from_version_3(settings: Settings) -> Settings:
    """A child who is called by an animal's former name keeps that name, and gets its face."""
    players = (
        replace(it, animal=_FORMER_ANIMALS.get(plain_name(it.name), it.animal))
        for it in settings.players
    )
    return replace(settings, players=tuple(players))


def _with_ids(settings: Settings) -> Settings:
    """A child who was written in by hand gets an id, and plays. So does a copy of an entry."""
    children = list(settings.players)
    for at, child in enumerate(children):
        if not child.id:
            taken = [
                it for it in children if it.id and plain_name(it.name) != plain_name(child.name)
            ]
            children[at] = replace(child, id=register.named(child.name, taken).key)
    children = list(map(telling_apart(children), children))
    if len(set(register.keys(children))) < len(children):
        require_different_names(children)
    playing = settings.playing
    if playing is not None:
        by_name = {plain_name(child.name): child.key for child in children}
        ids = {old.id for old in settings.players}
        listed = [key if key in ids else by_name.get(plain_name(key), key) for key in playing]
        if strangers := [key for key in listed if key not in {*ids, *register.keys(children)}]:
            names = ", ".join(child.name for child in children)[:200]
            raise ValueError(Cause("not_a_player", name=repr(strangers[0][:50]), names=names))
        pairs = list(zip(settings.players, children, strict=True))
        keys = [new.key for key in listed for old, new in pairs if key in (old.id, new.key)]
        playing = tuple(dict.fromkeys([*keys, *(new.key for old, new in pairs if not old.id)]))
    return replace(settings, players=tuple(children), playing=playing)


def _check_the_players(settings: Settings) -> None:
    require_between("players", len(register.playing(settings)), 0, MOST_PLAYERS)
    require_different_names(register.playing(settings))


def _read(home: Path) -> tuple[int, Settings]:
    path = path_in(home)
    with edited.blaming(path):
        version, values = edited.read(path, VERSION) if path.exists() else (VERSION, {})
        settings = _from_version_1(convert(values)) if version == 1 else convert(values)
        settings = _with_ids(settings if version == VERSION else _from_version_3(settings))
        _check_the_players(settings)
        return version, settings


def read(home: Path) -> Settings:
    return _read(home)[1]


def _entry(child: Player) -> dict[str, Any]:
    return {key: it for key, it in msgspec.structs.asdict(child).items() if it != ""}


def _put_children(
    document: edited.Table, before: Sequence[Player], after: Sequence[Player]
) -> None:
    """Each entry keeps its other fields and its comments."""
    key, now = edited.spelling(document, "players"), {child.key: child for child in after}
    entries = document.get(key)
    if not (entries and all(isinstance(entry, dict) for entry in entries)):
        are_plain_names = list(entries or ()) == [child.name for child in after]
        if (
            before != after
            or any(child.animal for child in after)
            or not are_plain_names
            or edited.spelling(document, "playing") in document
        ):
            document.pop(key, None)
            edited.put(document, {key: list(map(_entry, after))})
        return
    for at, child in reversed(list(enumerate(before))):
        if child.key not in now:
            del entries[at]
            continue
        old, new = msgspec.structs.asdict(child), msgspec.structs.asdict(now.pop(child.key))
        changes = {field: it for field, it in new.items() if it != old[field]}
        # With its id in the file, a name can be changed there too.
        kept = {field: new[field] for field in ("name", "animal") if new[field]}
        edited.put(entries[at], changes | kept | {"id": child.key})
    entries.extend(map(_entry, now.values()))


def apply(home: Path, patches: Sequence[Patch]) -> None:
    """Writes what they name, and nothing else."""
    if not patches:
        return
    version, before = _read(home)  # A file with a mistake in it is never overwritten.
    after = reduce(register.patched, patches, before)
    named = [key for it in patches if isinstance(it, Preference) for key in it.values]
    if after == before and not named:  # They were about guests.
        return
    with edited.blaming(path_in(home)):
        _check_the_players(after)
    values = {key: getattr(after, key) for key in (*named, *(["box"] if version == 1 else []))}
    playing = register.keys(register.playing(after))
    values["playing"] = None if playing == register.keys(after.players) else playing
    with edited.editing(path_in(home)) as document:
        edited.put(
            document, msgspec.json.decode(msgspec.json.encode({"version": VERSION, **values}))
        )
        _put_children(document, before.players, after.players)


def save(home: Path, values: Mapping[str, Any]) -> None:
    apply(home, [Preference({key: value for key, value in values.items() if value is not None})])
