"""`tortoise hear`."""

import os
from contextlib import ExitStack
from pathlib import Path

from ..audio import files
from ..dialogue.decision import LIKELIER_THAN_NOT, is_worth_a_question
from ..game.board import Card
from ..hearing.listener import hear_whole
from ..hearing.model import Model
from ..messages import Topic, UnusableError, Utterance
from . import second
from .context import Context
from .terminal import print_json

_COMMANDS = {"undo", "correct", "position", "yes", "no", "repeat", "help", "pause", "continue"}


def report(heard: Utterance, topic: Topic) -> dict[str, object]:
    meaning = heard.meaning
    is_no_card = isinstance(meaning, int) and topic is Topic.HARE_CARD
    has_counted = heard.intent is not None and heard.intent.is_a_long_run
    # The game tries a mere guess at a count only near its task, and here there is none.
    is_a_guess = isinstance(meaning, int) and heard.confidence < LIKELIER_THAN_NOT
    if (is_a_guess or not is_worth_a_question(heard)) and not has_counted:
        meaning = None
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
