"""`tortoise play`."""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..audio import files
from ..audio.devices import Captured, Connection, Devices
from ..causes import Cause
from ..dialogue.conversation import Conversation
from ..errors import UnusableError
from ..hearing.listener import Listener
from ..hearing.model import Model
from ..language.host import Host
from ..messages.events import InUse
from ..parakeet.process import Worker
from ..session.ear import Ear
from ..session.inbox import Inbox, Microphone, Switch, Typed
from ..session.loop import Session
from ..session.page_sound import PageSound
from ..session.playback import LivePresenter, Presenter
from ..session.ports import FileSource, Sink, Source
from ..session.store import Store
from ..speaking.voice import Voice
from . import keyboard, second, voices, wiring
from .context import Context

_SHAPE_A_RACE = ("new", "players", "track", "young", "tasks", "hare", "board", "seed", "practice")


@dataclass(kw_only=True)
class _Ports:
    sources: list[Source]
    hears: bool
    live_sink: Sink | None = None
    page: PageSound | None = None


@dataclass
class _OfferedPage:
    """Has the sound while a page wants it. Without one, play goes on by touch."""

    page: PageSound
    with_page: Presenter
    without: Presenter

    def start(self, report: Callable[[Any], object]) -> None:
        def pass_on(message: object) -> None:
            if message == Connection(present=False):
                report(Microphone(works=False))
            if isinstance(message, Connection):
                message = Switch(self.with_page if message.present else self.without)
            report(message)

        self.page.start(pass_on)

    def relax(self, relaxed: bool) -> None:
        self.page.relax(relaxed)


def _refuse_conflicts(given: argparse.Namespace) -> None:
    for option in _SHAPE_A_RACE if given.resume else ():
        if getattr(given, option) is not None and getattr(given, option) is not False:
            raise UnusableError("resume_conflict", option=f"--{option}")
    if given.audio and given.save_audio and given.audio.resolve() == given.save_audio.resolve():
        raise UnusableError("bad_option", option="--save-audio", cause=Cause("overwrites_audio"))
    if given.sound == "page" and (given.audio or given.text):
        cause = Cause("not_with_text_or_audio")
        raise UnusableError("bad_option", option="--sound page", cause=cause)


def _devices(context: Context, stack: ExitStack, *, wants_speaker: bool) -> _Ports:
    """With a screen, neither a microphone nor a speaker is needed."""
    given, settings = context.options, context.settings
    microphone: str | None = settings.microphone
    speaker = settings.speaker if wants_speaker else None
    devices = None
    while not devices and (microphone is not None or speaker is not None):
        try:
            waits = given.standby and given.screen is None
            devices = stack.enter_context(closing(Devices(microphone, speaker, wait=waits)))
        except UnusableError as error:
            if not wiring.wants_screen(given):
                raise
            if error.key == "no_output" or microphone is None:
                speaker = None
                context.warn("silent")
            else:
                microphone = None
                context.warn("touch_only")
    return _Ports(
        sources=[devices] if devices else [],
        hears=microphone is not None,
        live_sink=None if speaker is None else devices,
        page=PageSound(is_required=False) if microphone is None else None,
    )


def _file(given: argparse.Namespace) -> _Ports | None:
    if given.audio:
        return _Ports(sources=[FileSource(map(Captured, files.read(given.audio)))], hears=True)
    typed = FileSource(map(Typed, keyboard.lines()))
    return _Ports(sources=[typed], hears=False) if given.text else None


def _live(context: Context, stack: ExitStack, *, wants_speaker: bool) -> _Ports:
    if context.options.sound != "page":
        return _devices(context, stack, wants_speaker=wants_speaker)
    page = PageSound(is_required=True)
    return _Ports(sources=[page], hears=True, live_sink=page if wants_speaker else None, page=page)


def _voice_and_listener(context: Context, stack: ExitStack) -> tuple[Voice | None, Listener | None]:
    """The speech engine starts in its own process while the model loads."""
    given, listener = context.options, None
    with ThreadPoolExecutor() as meanwhile:
        starting = None if given.mute else meanwhile.submit(voices.start, context, stack)
        is_live = not given.audio
        consultant = None if given.text else second.consultant(context, stack, is_live=is_live)
        if given.model or not given.text:
            listener = Listener(Model(context.model_folder(), context.language), consultant)
        return (starting.result() if starting else None), listener


def _reload_engines(first: Context, stack: ExitStack, session: Session) -> None:
    """--model is for the language that play began in. What cannot be had stays as it was."""
    code = session.host.language.code
    options = vars(first.options) | ({} if code == first.code else {"model": None})
    context = Context(argparse.Namespace(**options), first.home, code)
    try:
        if session.ear:
            session.ear.listener.use(Model(context.model_folder(), context.language))
        if old := session.voice:
            session.voice = voices.start(context, stack)
            old.close()
    except UnusableError as error:
        context.warn(error.key, **error.values)


def _start_parakeet(context: Context, stack: ExitStack, session: Session) -> None:
    if session.ear and not _in_use(session).parakeet:
        is_live = session.ear.is_live
        session.ear.listener.consultant = second.consultant(context, stack, is_live=is_live)


def _parakeet(session: Session) -> Worker | None:
    rescorer = session.ear.listener.consultant.rescorer if session.ear else None
    return rescorer if isinstance(rescorer, Worker) else None


def _stop_parakeet(session: Session) -> None:
    if worker := _parakeet(session):
        worker.close()


def _in_use(session: Session) -> InUse:
    worker, is_heard = _parakeet(session), session.is_connected and session.presenter.has_a_speaker
    voice = session.voice if is_heard else None
    return InUse(
        "none" if voice is None else "natural" if voice.is_natural else "system",
        microphone=session.is_connected and session.hears,
        parakeet=worker is not None and worker.is_ready,
        parakeet_fault=worker.fault if worker else None,
    )


def run(context: Context) -> None:
    given, inbox = context.options, Inbox()
    _refuse_conflicts(given)
    family = wiring.family(context, quick=given.new or given.resume, standby=given.standby)
    file = _file(given)
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store(context.home, context.warn)))
        conversation = Conversation(family, store.unfinished(required=given.resume))
        store.inform(family)
        wiring.keep_log(context.home)
        voice, listener = _voice_and_listener(context, stack)
        to_speaker = voice is not None and not given.save_audio
        ports = file or _live(context, stack, wants_speaker=to_speaker)
        is_patient = given.save_audio or (to_speaker and file)
        sink = wiring.patient_sink(context, stack) if is_patient else None
        publish = wiring.audience(context, inbox, store, family, stack, ports.page)
        presenter = (
            LivePresenter(publish, ports.live_sink) if ports.live_sink else Presenter(publish, sink)
        )
        if ports.page and not ports.page.is_required:
            with_page = LivePresenter(publish, ports.page) if to_speaker else presenter
            ports.sources.append(_OfferedPage(ports.page, with_page, without=presenter))
        taught = None if family.options.quick else store.lessons.taught
        host = Host(context.language, taught, store.lessons.uses)
        host.by_touch = not (ports.hears or given.text)
        ear = None
        if listener and not given.text:
            ear = Ear(listener, cancel_echo=family.settings.interruptions, is_live=not file)
        if listener and given.audio:
            started = time.time()
            family.clock = lambda: started + listener.now
        Session(
            conversation=conversation,
            store=store,
            host=host,
            inbox=inbox,
            publish=publish,
            presenter=presenter,
            voice=voice,
            ear=ear,
            sources=ports.sources,
            is_connected=given.sound != "page",
            hears=ports.hears,
            reload_engines=partial(_reload_engines, context, stack),
            start_parakeet=partial(_start_parakeet, context, stack),
            stop_parakeet=_stop_parakeet,
            in_use=_in_use,
        ).run(resume=given.resume)
