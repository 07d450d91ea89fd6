"""Speaks a prompt and records the reply, for `record` and `doctor`."""

import queue
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice

import numpy as np

from ..audio import BLOCK, SAMPLE_RATE, Samples, decibels, is_a_voice
from ..audio.devices import Captured, Connection, Devices, Playback, Report
from ..audio.echo import EchoGuard
from ..causes import Cause
from ..errors import UnusableError
from ..language.host import Host
from ..messages.outputs import Line
from ..speaking import VOICE_RATE
from . import voices
from .context import Context

WAIT_SECONDS = 8
LONGEST_SECONDS = 60


class Booth:
    def __init__(self, context: Context, stack: ExitStack) -> None:
        settings = context.settings
        self._voice = voices.start(context, stack)
        self._volume = settings.volume
        self._host = Host(context.language)
        self._devices = stack.enter_context(closing(Devices(settings.microphone, settings.speaker)))
        self._reports: queue.SimpleQueue[Report] = queue.SimpleQueue()
        self._devices.start(self._reports.put)
        self.guard = EchoGuard(cancel=True)
        self.floor = -100.0
        self._unread: deque[Samples] = deque()

    def _next(self) -> Report:
        report = self._reports.get()
        if isinstance(report, Connection):
            raise UnusableError("no_input", name="", cause=Cause("disconnected"))
        return report

    def _blocks(self) -> Iterator[Samples]:
        while True:
            while self._unread:
                yield self._unread.popleft()
            if isinstance(report := self._next(), Captured):
                self._unread.extend(block for block, _ in self.guard.clean(report.samples))

    def say(self, line: Line) -> None:
        """Returns when the line and its echo are over."""
        text = self._host.say(line)
        print(text, flush=True)
        if (sound := self._voice.render(text).result()) is None:
            return
        self._devices.play(sound * self._volume, VOICE_RATE)
        while not isinstance(report := self._next(), Playback) or report.playing:
            if isinstance(report, Playback):
                self.guard.started(report.at, sound * self._volume, VOICE_RATE, text)
            elif isinstance(report, Captured):
                list(self.guard.clean(report.samples))
        self.listen(self.guard.delay_seconds + 0.25)

    def listen(self, seconds: float) -> Samples:
        return np.concatenate(list(islice(self._blocks(), round(seconds * SAMPLE_RATE / BLOCK))))

    def settle(self) -> Samples:
        """Learns the room's echo and its quiet level. Returns that quiet."""
        self.say(Line("sound_check"))
        quiet = self.listen(1)
        self.floor = max(decibels(quiet), -70)
        return quiet

    def reply(self, pause: float) -> Samples | None:
        """The sound up to the first pause this long, or None if nobody speaks."""
        blocks: list[Samples] = []
        loud: list[int] = []
        per_second = SAMPLE_RATE // BLOCK
        for index, block in enumerate(islice(self._blocks(), LONGEST_SECONDS * per_second)):
            blocks.append(block)
            if is_a_voice(decibels(block), self.floor):
                loud.append(index)
            spoke = len(loud) > 4
            if index > (loud[-1] + pause * per_second if spoke else WAIT_SECONDS * per_second):
                break
        return (
            np.concatenate(blocks[max(0, loud[0] - 15) : loud[-1] + 15]) if len(loud) > 4 else None
        )
