"""A player in the virtual room, who waits for their turn to speak."""

import time

from .program import only


def answer(room, game, sound):
    """A task is printed before its line is rendered, which on a busy machine takes seconds."""
    deadline = time.monotonic() + 40
    room.wait_for_quiet()
    while not room.loud_times(only(game.events, "task", "said")[-1]["at"]):
        assert time.monotonic() < deadline, "the last line was never spoken"
        room.wait_for_quiet()
    room.wait_for_quiet(0.8)
    room.say(sound)


def next_move(game):
    """The count that was just said must be taken, with no question."""
    since = time.monotonic()
    while (event := game.wait("tortoise", "said"))["event"] == "said":
        assert not (event["at"] > since and event["text"].endswith("?")), event["text"]
    return event


def say_count(room, game, sound):
    answer(room, game, sound)
    return next_move(game)
