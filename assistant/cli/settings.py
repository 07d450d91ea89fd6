"""`tortoise settings`."""

from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

from .. import language, register
from ..causes import Cause
from ..dialogue.family.draft import Draft
from ..dialogue.family.family import Family
from ..dialogue.family.memory import Memory
from ..errors import UnusableError, cause_of
from ..game import results
from ..game.records import Player
from ..messages.patches import Preference, SettingsPatch
from ..messages.settings import Settings
from ..storage import history, journal, parents_code, settings
from . import voices, wiring
from .context import Context

Words = dict[str, str]


def _family(context: Context) -> Family:
    earlier = cache(lambda: history.results(journal.race_files(context.home))[0])
    return Family(
        settings=context.settings,
        assumed={},
        language=context.code,
        names_in=wiring.names_in,
        memory=Memory(earlier),
    )


def _seat(draft: Draft, typed: tuple[Player, ...]) -> None:
    """A known name is that child. A new one in the seat of an animal is that child's real name."""
    family, seated = draft.family, []
    for player, before in zip_longest(typed, family.usual[: len(typed)]):
        known = register.with_name(player.name, register.everyone(family.settings))
        if (
            before
            and not family.has_a_typed_name(before)
            and before.key not in register.keys(typed)
        ):
            known = known or before
        known = known or register.with_name(player.name, family.former_guests)
        seated.append(known or Player(player.name, id=family.new_id()))
        draft.change(seated[-1], {"name": player.name})
    draft.add(*family.seating(seated))


def _rename(draft: Draft, old: str, new: str) -> None:
    try:
        child = register.with_name(old, register.everyone(draft.family.settings))
        if child is None:
            raise ValueError(Cause("no_such_player", name=old))
        draft.change(child, {"name": Player(new.strip()).name})
        results.require_different_names(draft.family.usual)
    except ValueError as error:
        raise UnusableError("bad_option", option="--rename", cause=cause_of(error)) from error


def _bedtime(given: str) -> str:
    try:
        return settings.convert({"bedtime": given}).bedtime
    except ValueError as error:
        raise UnusableError("bad_option", option="--bedtime", cause=cause_of(error)) from error


def _player(player: Player, words: Words) -> str:
    usual = Player(player.name)
    notes = [
        words[key].format(value=getattr(player, key))
        for key in ("young", "highest_task", "patience")
        if getattr(player, key) != getattr(usual, key)
    ]
    return f"  {player.name}: {', '.join(notes)}" if notes else f"  {player.name}"


def _report(saved: Settings, code: str) -> Iterator[str]:
    words = language.read(code, "reports", Words)

    def row(key: str, value: str, **more: object) -> str:
        return words[key].format(value=value, **more)

    yield row(
        "language", words.get(f"language_{saved.language}", saved.language or words["default"])
    )
    players = register.playing(saved)
    yield words["players" if players else "no_players"]
    yield from (_player(player, words) for player in players)
    yield row("track", words[saved.track or "not_chosen"])
    yield row("tasks", words[saved.tasks])
    yield row("hare", words[saved.hare])
    yield row("level", words[f"level_{saved.level}"])
    yield row("practising", words["yes" if saved.practice else "no"])
    yield row("bedtime", saved.bedtime or words["no"])
    yield row("voice", words[saved.voice], speed=saved.speed, volume=saved.volume)
    yield row("microphone", saved.microphone or words["default"])
    yield row("speaker", saved.speaker or words["default"])
    yield row("interruptions", words["yes" if saved.interruptions else "no"])
    yield from (row("model", name, code=its) for its, name in saved.models.items())


def run(context: Context) -> None:
    given = context.options
    draft = Draft(_family(context))
    if given.players is not None:
        _seat(draft, context.players(given.players.split(",")))
    if given.rename:
        _rename(draft, *given.rename)
    values = {
        "language": given.lang,
        "microphone": given.microphone,
        "speaker": given.speaker,
        "voice": given.voice,
        "bedtime": given.bedtime and _bedtime(given.bedtime),
    }
    if given.voice == "natural":
        voices.install_natural(context)
    if changes := {key: value for key, value in values.items() if value is not None}:
        draft.add(Preference(changes))
    settings.apply(context.home, [it for it in draft.patches if isinstance(it, SettingsPatch)])
    print(*_report(settings.read(context.home), context.code), sep="\n")
    words = language.read(context.code, "reports", Words)
    print(words["settings_file"].format(path=settings.path_in(context.home)))
    try:
        context.tell("parents_code", code=parents_code.of(context.home).code)
    except OSError as error:
        context.warn("unwritable_file", path=context.home, cause=cause_of(error))
