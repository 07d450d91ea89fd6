"""Two ways to deliver events and their sounds: all at once, or in step with a live speaker."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..messages.events import Event, Said, Scene, Step
from ..messages.outputs import Cue, Hold
from ..speaking import VOICE_RATE, Sound, cues
from ..speaking.voice import Rendering, Voice
from .ports import Sink

HOLD_SECONDS = 0.7
LISTENING_SECONDS = 0.7
SHORT_PAUSE_SECONDS = 1.2
REWIND_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 20.0

Segment = Event | Cue | Hold
Publish = Callable[[Event], object]


def _cue_sound(segment: Segment) -> Sound | None:
    if isinstance(segment, Cue):
        return cues.tune(segment)
    return cues.footstep(segment.animal) if isinstance(segment, Step) else None


class Presenter:
    """Speech takes no time on the game's clock."""

    def __init__(self, publish: Publish, sink: Sink | None) -> None:
        self.volume = 1.0
        self.playing: tuple[Sound, str] | None = None
        """The clip that is with the speaker, and its words."""
        self._publish, self._sink = publish, sink

    @property
    def has_a_speaker(self) -> bool:
        return self._sink is not None

    @property
    def is_busy(self) -> bool:
        return False

    @property
    def is_announcing(self) -> bool:
        """Whether a move is being announced, so that the next question is still to come."""
        return False

    def deliver(self, segments: Iterable[Segment], voice: Voice | None) -> None:
        for segment in segments:
            if not isinstance(segment, Cue | Hold):
                self._publish(segment)
            if voice and self._sink:
                spoken = isinstance(segment, Said) and voice.render(segment.text)
                sound = spoken.result() if spoken else _cue_sound(segment)
                if sound is not None:
                    self._sink.play(sound * self.volume, VOICE_RATE)

    def interject(self, said: Said, voice: Voice | None) -> None:
        """Says it next, in place of any earlier interjection. Nothing else is lost."""
        self.deliver([said], voice)

    def advance(
        self, *, interrupted: bool, someone_is_answering: bool, speaker_delay: float
    ) -> None:
        """Goes on with what is waiting."""

    def hush(self) -> None:
        """Drops what is still to be said and shown. Its other events are published at once."""

    def clip_ended(self) -> None:
        """The sink has played a clip out, or cut it."""

    def device_lost(self) -> None:
        """The sink has gone, and will not report the end of its clip."""


@dataclass
class _Queued:
    segment: Segment
    rendering: Rendering | None = None
    published: bool = False
    started_at: float = 0
    cut_at: float = 0
    due_since: float | None = None
    is_interjected: bool = False


class LivePresenter(Presenter):
    """A line gives way to a voice once. After a short pause it goes on, else it starts again."""

    _sink: Sink

    def __init__(self, publish: Publish, sink: Sink) -> None:
        super().__init__(publish, sink)
        self._queue: deque[_Queued] = deque()
        self._current: _Queued | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._queue or self.playing)

    @property
    def is_announcing(self) -> bool:
        return any(isinstance(item.segment, Hold) for item in self._queue)

    def deliver(self, segments: Iterable[Segment], voice: Voice | None) -> None:
        for segment in segments:
            if isinstance(segment, Scene) and not self._queue:  # Also before a speaker is there.
                self._publish(segment)
            elif isinstance(segment, Said) and voice:
                self._queue.append(_Queued(segment, voice.render(segment.text)))
            else:
                self._queue.append(_Queued(segment))

    def interject(self, said: Said, voice: Voice | None) -> None:
        if self._current and self._current.rendering:
            self._queue.appendleft(self._current)
            self._current = None
            self._sink.cut()
        self._queue = deque(it for it in self._queue if not it.is_interjected)
        rendering = voice.render(said.text) if voice else None
        self._queue.appendleft(_Queued(said, rendering, is_interjected=True))

    def hush(self) -> None:
        if self.playing:
            self._sink.cut()
        self._current = None
        while self._queue:
            item = self._queue.popleft()
            if item.rendering:
                item.rendering.cancel()
            elif not isinstance(item.segment, Cue | Hold | Scene | Step):
                self._publish(item.segment)

    def clip_ended(self) -> None:
        self.playing = self._current = None

    def device_lost(self) -> None:
        """The line that was cut off is said and shown anew, on a page that may not have seen it."""
        if self._current and self._current.rendering:
            self._queue.appendleft(self._current)
        if self._queue:
            self._queue[0] = _Queued(self._queue[0].segment, self._queue[0].rendering)
        self.clip_ended()

    def advance(
        self, *, interrupted: bool, someone_is_answering: bool, speaker_delay: float
    ) -> None:
        current, now = self._current, time.monotonic()
        if (
            current
            and current.rendering
            and not current.cut_at
            and (interrupted or someone_is_answering)
        ):
            current.cut_at, current.due_since, self._current = now, None, None
            self._queue.appendleft(current)
            self._sink.cut()
        while self._queue and not self.playing:
            item = self._queue[0]
            item.due_since = item.due_since or now
            waited, holding = now - item.due_since, isinstance(item.segment, Hold)
            if item.cut_at and waited < LISTENING_SECONDS:
                return
            if holding and waited < HOLD_SECONDS + speaker_delay:
                return
            if (
                (holding or item.rendering)
                and someone_is_answering
                and waited < LONGEST_WAIT_SECONDS
            ):
                return
            if item.rendering and not item.rendering.done():
                return
            self._play(self._queue.popleft())

    def _play(self, item: _Queued) -> None:
        segment = item.segment
        sound = item.rendering.result() if item.rendering else _cue_sound(segment)
        if sound is not None and time.monotonic() - item.cut_at < SHORT_PAUSE_SECONDS:
            sound = sound[
                int(max(0, item.cut_at - item.started_at - REWIND_SECONDS) * VOICE_RATE) :
            ]
        item.started_at = time.monotonic()
        if sound is not None:
            self.playing = (sound * self.volume, segment.text if isinstance(segment, Said) else "")
            self._current = item
            self._sink.play(self.playing[0], VOICE_RATE)
        if not item.published and not isinstance(segment, Cue | Hold):
            item.published = True
            self._publish(segment)
