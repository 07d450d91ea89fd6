"""Shows events: as JSON Lines for programs, or as a track and a conversation for people."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from ..game.board import Board
from ..messages.events import (
    Event,
    Finished,
    Heard,
    Level,
    PublicEvent,
    Said,
    Scene,
    Standing,
    TaskSet,
)
from .context import Context

METER_WIDTH = 20


@contextmanager
def progress_bar() -> Iterator[Callable[[float], object]]:
    """From 0 to 1. It is shown only at a terminal."""
    from tqdm import tqdm

    with tqdm(
        total=1, bar_format="{percentage:3.0f}% |{bar}| {elapsed}<{remaining}", disable=None
    ) as bar:
        yield lambda done: bar.update(done - bar.n)


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value), indent=0) + b"\n")
    sys.stdout.buffer.flush()


def json_lines(event: Event) -> None:
    if isinstance(event, PublicEvent):
        print_json(event)


class Terminal:
    def __init__(self, context: Context) -> None:
        self._text = context.text
        self._board: Board | None = None
        self._spaces = {"tortoise": 0, "hare": 0}
        self._drawn: dict[str, int] = {}
        self._has_meter = False

    def __call__(self, event: Event) -> None:
        match event:
            case Said(text):
                self._print(text)
            case Heard(text, meaning, sure) if text:
                verdict = self._text("not_understood") if meaning is None else meaning
                doubt = "" if sure or meaning is None else "?"
                shown = "".join(letter for letter in text if letter.isprintable())
                self._print(f"  > {self._text('heard')}: {shown} = {verdict}{doubt}")
            case Scene(players=()):
                self._board = None
            case Scene():
                self._board = event.board
                self._spaces = {"tortoise": event.tortoise, "hare": event.hare}
            case Level(decibels) if sys.stdout.isatty():
                lit = min(METER_WIDTH, max(0, round((decibels + 70) / 3)))
                meter = f"\r{self._text('microphone')} [{'#' * lit:<{METER_WIDTH}}] "
                print(meter, end="", flush=True)
                self._has_meter = True
        is_a_pause = isinstance(event, TaskSet | Standing | Finished)
        if is_a_pause and self._board and self._spaces != self._drawn:
            self._draw(self._board)

    def _draw(self, board: Board) -> None:
        self._drawn = dict(self._spaces)
        ground = ["|", *("*" if n in board.carrots else "." for n in range(1, board.finish)), "|"]
        gap = " " if board.finish < 38 else ""
        lanes = [
            "  " + gap.join([*ground[:at], self._text(f"{animal}_letter"), *ground[at + 1 :]])
            for animal, at in self._spaces.items()
        ]
        legend = self._text("legend", finish=board.finish, **self._spaces)
        self._print("\n".join(["", *lanes, f"  {legend}", ""]))

    def _print(self, text: str) -> None:
        print(f"\r{'':<{METER_WIDTH + 20}}\r{text}" if self._has_meter else text, flush=True)
        self._has_meter = False
