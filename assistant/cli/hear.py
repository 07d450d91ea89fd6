"""`tortoise hear`."""

import os
from contextlib import ExitStack
from pathlib import Path

from ..audio import files
from ..dialogue.decision import is_worth_reporting
from ..errors import UnusableError
from ..game.board import Card
from ..hearing.listener import hear_whole
from ..hearing.model import Model
from ..messages.utterances import Topic, Utterance
from . import second
from .context import Context
from .terminal import print_json

_COMMANDS = {"undo", "correct", "position", "yes", "no", "repeat", "help", "pause", "continue"}


def report(heard: Utterance, topic: Topic) -> dict[str, object]:
    meaning = heard.meaning if is_worth_reporting(heard) else None
    is_no_card = isinstance(meaning, int) and topic is Topic.HARE_CARD
    if is_no_card or (isinstance(meaning, str) and meaning not in (*_COMMANDS, *Card)):
        meaning = None
    return {"text": heard.text, "meaning": meaning, "sure": heard.sure and meaning is not None}


def run(context: Context) -> int:
    """A file that cannot be read is reported, and the others are still heard."""
    model, status = Model(context.model_folder(), context.language), 0
    topic = Topic(context.options.expect)
    with ExitStack() as stack:
        rescorer = second.consultant(context, stack, is_live=False).rescorer
        for name in context.options.files:
            try:
                heard = hear_whole(model, files.read(Path(name)), topic, rescorer)
                shown = os.fsencode(name).decode(errors="replace")
                print_json({"file": shown, **report(heard, topic)})
            except UnusableError as error:
                context.warn(error.key, **error.values)
                status = 2
    return status
