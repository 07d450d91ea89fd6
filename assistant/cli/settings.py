"""`tortoise settings`."""

import msgspec

from ..speaking import natural
from ..storage import settings
from .context import Context


def run(context: Context) -> None:
    given = context.options
    values = {
        "language": given.lang,
        "players": None if given.players is None else context.players(given.players.split(",")),
        "microphone": given.microphone,
        "speaker": given.speaker,
        "voice": given.voice,
    }
    if given.voice == "natural":
        natural.fetch(context.home, context.code)
    if changes := {key: value for key, value in values.items() if value is not None}:
        settings.save(context.home, changes)
    print(f"# {settings.path_in(context.home)}")
    for key, value in msgspec.structs.asdict(settings.read(context.home)).items():
        print(f"{key}: {msgspec.json.encode(value).decode()}")
