"""`tortoise play`."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

from ..audio import files
from ..audio.devices import Captured, Devices
from ..dialogue.conversation import Conversation
from ..hearing.listener import Listener
from ..hearing.model import Model
from ..language.host import Host
from ..messages import UnusableError
from ..session.ear import Ear
from ..session.keeper import Keeper
from ..session.loop import EndOfInput, Inbox, Message, Session, Typed
from ..session.mouths import InstantMouth, LiveMouth, Mouth
from . import wiring
from .context import Context

LONGEST_LINE = 10_000
_SHAPE_A_RACE = ("new", "players", "track", "young", "tasks", "hare", "board", "seed", "practice")


def _typed() -> Iterator[Message]:
    # Its own handle: a thread that holds sys.stdin's lock would abort the exit.
    with open(os.dup(sys.stdin.fileno()), "rb") as lines:
        while raw := lines.readline(LONGEST_LINE):
            rest = raw
            while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
                rest = lines.readline(LONGEST_LINE)
            try:
                text = raw.decode("utf-8-sig")
            except UnicodeDecodeError:
                text = raw.decode("cp1250", "replace")
            if text.strip():
                yield Typed(text.strip())


def _pour(messages: Iterable[Message], inbox: Inbox) -> None:
    error = None
    try:
        for message in messages:
            inbox.put(message)
    except Exception as failure:  # It is raised again on the main thread.
        error = failure
    inbox.put(EndOfInput(error))


def _live_devices(context: Context, wants_speaker: bool) -> tuple[Devices | None, bool, bool]:
    """The devices, and whether they can hear and speak. With a screen, neither is needed."""
    given, settings = context.options, context.settings
    microphone: str | None = settings.microphone
    speaker = settings.speaker if wants_speaker else None
    while microphone is not None or speaker is not None:
        try:
            devices = Devices(microphone, speaker, wait=given.standby and given.screen is None)
            return devices, microphone is not None, speaker is not None
        except UnusableError as error:
            if given.screen is None and not given.network:
                raise
            if error.key == "no_output" or microphone is None:
                speaker = None
                context.warn("silent")
            else:
                microphone = None
                context.warn("touch_only")
    return None, False, False


def run(context: Context) -> None:
    given = context.options
    for option in _SHAPE_A_RACE if given.resume else ():
        if getattr(given, option) is not None and getattr(given, option) is not False:
            raise UnusableError("resume_conflict", option=f"--{option}")
    family = wiring.family(context, quick=given.new, standby=given.standby)
    source = (
        map(Captured, files.read(given.audio)) if given.audio else _typed() if given.text else None
    )
    with ExitStack() as stack, ThreadPoolExecutor() as meanwhile:
        keeper = stack.enter_context(closing(Keeper(context.home, context.warn)))
        unfinished = keeper.unfinished(required=given.resume)
        wiring.keep_log(context.home)
        # The voice and the devices start in other processes while the model loads.
        starting = None if given.mute else meanwhile.submit(wiring.voice, context, stack)
        to_speaker = not (given.mute or given.save_audio)
        opening = meanwhile.submit(_live_devices, context, to_speaker) if source is None else None
        listener = None
        if given.model or not given.text:
            listener = Listener(Model(context.model_folder(), context.language))
        devices, hears, speaks = opening.result() if opening else (None, bool(given.audio), False)
        if devices:
            stack.callback(devices.close)
        voice = starting.result() if starting else None
        needs_sink = given.save_audio or (to_speaker and source is not None)
        sink = wiring.sink(context, stack) if needs_sink else None

        inbox = Inbox()
        publish = wiring.audience(context, inbox, stack)
        mouth: Mouth = InstantMouth(publish, voice, sink)
        if voice and devices and speaks:
            mouth = LiveMouth(publish, voice, devices)
        listener = listener if hears else None
        ear = (
            Ear(listener, cancel_echo=family.settings.interruptions)
            if listener and devices
            else None
        )
        if devices:
            devices.start(inbox.put)
        if source is not None:
            threading.Thread(target=partial(_pour, source, inbox), daemon=True).start()
        host = Host(context.language, None if given.new or given.resume else keeper.taught)
        conversation = Conversation(family, unfinished)
        session = Session(
            conversation, keeper, host, inbox, publish, mouth, voice, listener, ear, devices
        )
        session.run(resume=given.resume)
