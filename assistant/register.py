"""The register of children, and the patches by which it and the other settings change."""

import secrets
import zlib
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from .game.records import Player, plain_name
from .messages.patches import ChildChange, ChildErased, NewChild, Patch, Preference
from .messages.settings import Settings


def new_id() -> str:
    return secrets.token_hex(6)


def playing(settings: Settings) -> tuple[Player, ...]:
    """In turn order."""
    children = {child.key: child for child in settings.players}
    keys = children if settings.playing is None else settings.playing
    return tuple(children[key] for key in keys if key in children)


def everyone(settings: Settings) -> list[Player]:
    """Those who play come first, and then the newest."""
    return list(dict.fromkeys([*playing(settings), *reversed(settings.players)]))


def keys(players: Iterable[Player]) -> tuple[str, ...]:
    return tuple(player.key for player in players)


def with_name(name: str, children: Iterable[Player]) -> Player | None:
    return next((it for it in children if plain_name(it.name) == plain_name(name)), None)


def may_join(child: Player, seated: Sequence[Player]) -> bool:
    return child.key not in keys(seated) and not with_name(child.name, seated)


def checksum(players: Iterable[Player]) -> int:
    """It stands for these children in a stored race, and holds none of their names."""
    return zlib.crc32(repr(keys(players)).encode())


def named(name: str, known: Sequence[Player]) -> Player:
    """The known child of that name. Else a guest, whom only the name links to other evenings."""
    if child := with_name(name, known):
        return replace(child, name=name, id=child.key)
    key, taken = plain_name(name), {player.key for player in known}
    while key in taken:
        key += "+"
    return Player(name, id="" if key == plain_name(name) else key)


def enrolled(settings: Settings, *children: Player) -> list[Patch]:
    """A guest keeps their key, and so their history."""
    known = keys(settings.players)
    return [NewChild(replace(it, id=it.key)) for it in children if it.key not in known]


def patched(settings: Settings, patch: Patch) -> Settings:
    children, now = settings.players, keys(playing(settings))
    match patch:
        case Preference(values):
            return replace(settings, **values)
        case NewChild(child) if child.key not in keys(children):
            return replace(settings, players=(*children, child), playing=now)
        case ChildChange(key, values):
            changed = (replace(it, id=key, **values) if it.key == key else it for it in children)
            return replace(settings, players=tuple(changed))
        case ChildErased(key):
            return replace(
                settings,
                players=tuple(it for it in children if it.key != key),
                playing=tuple(it for it in now if it != key),
            )
    return settings
