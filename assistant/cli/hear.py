"""`tortoise hear`."""

import os
from contextlib import ExitStack
from pathlib import Path

from ..audio import files
from ..dialogue.decision import is_worth_reporting
from ..errors import UnusableError
from ..hearing.listener import hear_whole
from ..hearing.model import Model
from ..messages.utterances import Topic, Utterance
from . import second
from .context import Context
from .terminal import print_json


def report(heard: Utterance, topic: Topic) -> dict[str, object]:
    meaning = heard.meaning if is_worth_reporting(heard) else None
    if isinstance(meaning, int) and topic is Topic.HARE_CARD:  # No card has that number.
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
