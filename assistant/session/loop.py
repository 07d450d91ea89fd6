"""One thread reads one inbox, and owns all the state."""

import logging
import queue
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec.structs import replace as changed

from .. import language
from ..audio.devices import Captured, Connection, Playback
from ..dialogue.conversation import Conversation
from ..errors import UnusableError
from ..extras import Extra
from ..language.host import Host
from ..language.parser import parser_for
from ..messages.events import Attention, Counting, Event, Heard, InUse, Level, Said, Scene
from ..messages.outputs import Cue, Hold, Line, Output, Speak
from ..messages.patches import ForTonight
from ..messages.utterances import Utterance
from ..speaking import VOICE_RATE
from ..speaking.voice import Voice
from .ear import Ear
from .inbox import Errand, Inbox, Label, Message, Microphone, Switch, Typed
from .playback import Presenter, Segment
from .ports import EndOfInput, Source
from .store import Store

POLL_SECONDS = 0.05
METER_SECONDS = 0.15

log = logging.getLogger(__name__)


class Audience(list[Callable[[Event], object]]):
    def __call__(self, event: Event) -> None:
        for watcher in self:
            watcher(event)


@dataclass(kw_only=True)
class Session:
    conversation: Conversation
    store: Store
    host: Host
    inbox: Inbox
    publish: Audience
    presenter: Presenter
    voice: Voice | None = None
    ear: Ear | None = None
    sources: Sequence[Source] = ()
    is_connected: bool = True
    hears: bool = True
    reload_engines: Callable[["Session"], object] = lambda _: None
    """Gives it the voice and the model that its language and its settings now call for."""
    start_parakeet: Callable[["Session"], object] = lambda _: None
    stop_parakeet: Callable[["Session"], object] = lambda _: None
    in_use: Callable[["Session"], InUse] = lambda _: InUse()

    def __post_init__(self) -> None:
        self.publish.append(self.conversation.presented)
        self._is_speaking = self._has_cued = False
        self._attention: Attention | None = None
        self._level_shown_at = 0.0

    @property
    def _now(self) -> float:
        """The sound that was heard is the clock. Typed input has none."""
        return self.ear.listener.now if self.ear else 0.0

    def run(self, *, resume: bool = False) -> None:
        for source in self.sources:
            source.start(self.inbox.put)
        self._act(self.conversation.start(resume=resume))
        while not (self.conversation.view.is_over and not self.presenter.is_busy):
            with suppress(queue.Empty):
                message = self.inbox.get(timeout=POLL_SECONDS if self.presenter.is_busy else 1)
                if isinstance(message, EndOfInput):
                    self._hear(self.ear.listener.finish() if self.ear else ())
                    if message.error:
                        raise message.error
                    return
                self._take(message)
            self._settle()

    def _take(self, message: Message) -> None:
        match message:
            case Typed(text):
                wanted = self.conversation.expectation()
                self._answer(parser_for(self.host.language).utterance(text, wanted))
            case Label(text):
                self.presenter.interject(Said(text), self.voice)
            case Utterance(spoken=False):
                self._answer(replace(message, start=self._now, end=self._now))
            case Utterance():
                self._answer(message)
            case Captured(samples) if self.ear:
                self._hear(self.ear.feed(samples))
                if self.ear.has_just_died() and not self.conversation.view.is_asleep:
                    self._act([Line("microphone_silent")])
            case Playback():
                self._follow_playback(message)
            case Connection(present):
                self._reconnect(present)
            case Microphone(works):
                self.hears, self.host.by_touch = works, not works
            case Switch(presenter):
                self.presenter.hush()
                self.presenter.device_lost()
                self.presenter = presenter
                self._reconnect(present=True)
            case Errand():
                self._run(message)

    def _run(self, errand: Errand) -> None:
        try:
            changes = errand.changes()
            self.store.save(changes)
            if errand.erase_child:
                self._erase(errand.erase_child, forgets=errand.forgets)
        except (OSError, ValueError, UnusableError, ExceptionGroup) as error:
            errand.done.set_exception(error)
            return
        voice = self.conversation.view.settings.voice
        tonight = [it for it in changes if isinstance(it, ForTonight | Speak)]
        outputs = self.conversation.adopt(tonight, starts_a_race=errand.starts_a_race)
        if self.conversation.view.settings.voice != voice or Extra.VOICE in errand.installed:
            self.reload_engines(self)
        if Extra.PARAKEET in errand.installed:
            self.start_parakeet(self)
        if Extra.PARAKEET in errand.removed:
            self.stop_parakeet(self)
        self._reply(outputs)
        self.store.flush()
        self._speak()
        errand.done.set_result(None)

    def _erase(self, key: str, *, forgets: bool) -> None:
        known = self.conversation.children()
        stays = key in self.conversation.view.playing and not forgets
        if self.voice:
            self.voice.forget()
        forgotten, faults = self.store.erase_child(key, known, stays=stays)
        self._reply(self.conversation.erase(forgotten, stays=stays))
        if faults:
            raise ExceptionGroup("not_all_erased", faults)

    def _follow_playback(self, playback: Playback) -> None:
        if not playback.playing:
            self.presenter.clip_ended()
            if self.ear:
                self.ear.guard.ended(playback.at)
        elif self.ear and self.presenter.playing:
            sound, text = self.presenter.playing
            self.ear.guard.started(playback.at, sound, VOICE_RATE, text)

    def _reconnect(self, present: bool) -> None:
        log.warning("the sound is %s", "connected" if present else "gone; waiting for it")
        self.is_connected = present
        if not present:
            self.presenter.device_lost()
            return
        if self.ear:
            self.ear.reconnect()
            self.publish(Counting(None))
        if not self.presenter.is_busy:
            self._act(self.conversation.ask_again())

    def _hear(self, heard: Iterable[Utterance | Counting]) -> None:
        for item in heard:
            if isinstance(item, Counting):
                self.publish(item)
            elif item.is_provisional:
                self._cue_at_once(item)
            else:
                self._answer(replace(item, early=self.presenter.is_announcing))
                self._has_cued = False

    def _cue_at_once(self, heard: Utterance) -> None:
        """The child knows that they were heard while the second recogniser is still at work."""
        if not self.presenter.is_busy and self.conversation.would_take(heard):
            self.presenter.deliver([Cue.TAKEN], self.voice)
            self._has_cued = True

    def _answer(self, heard: Utterance) -> None:
        match self.conversation.hear(heard, self._now):
            case [Heard() as report, *outputs]:
                is_cued = self._has_cued and heard.spoken
                self._reply([it for it in outputs if not (is_cued and it is Cue.TAKEN)], report)
            case _:
                return
        if self.conversation.view.is_asleep and not outputs:
            report = changed(report, text="")  # A sleeping assistant keeps no note of the room.
        phase = self.conversation.view.phase.name.lower()
        outcome = f"answered, now at {phase}" if outputs else "ignored"
        log.info("heard %r as %r: %s (%s)", report.text, report.meaning, outcome, heard.reason)

    def _reply(self, outputs: Sequence[Output], report: Heard | None = None) -> None:
        """What was still to be said gives way to a reply."""
        if any(not isinstance(output, Scene) for output in outputs):
            self.presenter.hush()
        if report:
            self.publish(report)
        self._act(outputs)

    def _act(self, outputs: Sequence[Output]) -> None:
        if not outputs:
            return
        segments: list[Segment] = []
        for output in (*self.store.keep(outputs), *outputs):
            if isinstance(output, Speak):
                self.host.language = language.load(output.code)
                self.reload_engines(self)
            elif isinstance(output, Line):
                segments += [Said(text)] if (text := self.host.say(output)) else []
            elif isinstance(output, Event | Cue | Hold):
                segments.append(output)
        settings = self.conversation.view.settings
        self.presenter.volume = settings.volume
        if self.voice:
            self.voice.speed = settings.speed
        self._is_speaking = True
        self.presenter.deliver(segments, self.voice)
        self._speak()

    def _speak(self) -> None:
        ear, presenter = self.ear, self.presenter
        delay = ear.guard.delay_seconds if ear else 0
        if self.is_connected and presenter.is_busy:
            presenter.advance(
                interrupted=ear is not None and ear.is_interrupted,
                someone_is_answering=ear is not None and ear.listener.is_answering,
                speaker_delay=delay,
            )
        if self._is_speaking and not presenter.is_busy:
            self._is_speaking = False
            self.conversation.finished_speaking(self._now + delay)
            self.store.flush()  # The lessons that were just given.
            if self.voice and ear and ear.is_live:
                for line in self.conversation.likely_lines():
                    self.voice.prepare(self.host.preview(line))
        if ear:
            ear.listener.expectation = self.conversation.expectation(early=presenter.is_announcing)
        attention = Attention(
            speaking=presenter.is_busy and self.is_connected,
            hears=self.hears,
            language=self.host.language.code,
            in_use=self.in_use(self),
        )
        if attention != self._attention:
            self._attention = attention
            self.publish(attention)

    def _settle(self) -> None:
        self._speak()
        self.store.retry()
        ear, is_silent = self.ear, not self.presenter.is_busy
        if ear and is_silent:
            answering = ear.listener.is_answering
            self._act(self.conversation.tick(self._now, someone_is_answering=answering))
        for source in self.sources:
            source.relax(is_silent and self.conversation.view.is_asleep)
        if (
            ear
            and ear.is_live
            and self.hears
            and time.monotonic() > self._level_shown_at + METER_SECONDS
        ):
            self._level_shown_at = time.monotonic()
            self.publish(Level(ear.listener.level))
