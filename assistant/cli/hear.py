"""`tortoise hear`."""

import os
from pathlib import Path

from ..audio import files
from ..hearing.listener import hear_whole
from ..hearing.model import Model
from ..messages import Act, Topic, UnusableError, Utterance
from .context import Context
from .terminal import print_json

_COMMANDS = {"undo", "correct", "position", "yes", "no", "repeat", "help", "pause", "continue"}


def report(heard: Utterance) -> dict[str, object]:
    intent = heard.intent
    meaning = intent and intent.meaning
    if (
        intent
        and isinstance(meaning, str)
        and intent.act is not Act.CARD
        and meaning not in _COMMANDS
    ):
        meaning = None
    return {"text": heard.text, "meaning": meaning, "sure": heard.sure and meaning is not None}


def run(context: Context) -> int:
    """A file that cannot be read is reported, and the others are still heard."""
    model, status = Model(context.model_folder(), context.language), 0
    for name in context.options.files:
        try:
            heard = hear_whole(model, files.read(Path(name)), Topic(context.options.expect))
            print_json({"file": os.fsencode(name).decode(errors="replace"), **report(heard)})
        except UnusableError as error:
            context.warn(error.key, **error.values)
            status = 2
    return status
