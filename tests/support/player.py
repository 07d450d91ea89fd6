"""A player in the virtual room, who waits for their turn to speak."""

import time

from .program import only
from .voices import spoken

YES = {"en": "yes", "hu": "igen"}


def answer(room, game, sound):
    """A task is printed before its line is rendered, which on a busy machine takes seconds."""
    deadline = time.monotonic() + 40
    room.wait_for_quiet()
    while not room.loud_times(only(game.events, "task", "said")[-1]["at"]):
        assert time.monotonic() < deadline, "the last line was never spoken"
        room.wait_for_quiet()
    room.wait_for_quiet(0.8)
    room.say(sound)


def next_move(room, game, code="en"):
    """A child says yes if their count is asked back."""
    since = time.monotonic()
    while (event := game.wait("tortoise", "said"))["event"] == "said":
        if event["at"] > since and event["text"].endswith("?"):
            answer(room, game, spoken(YES[code], code))
    return event


def say_count(room, game, sound, code="en"):
    answer(room, game, sound)
    return next_move(room, game, code)
