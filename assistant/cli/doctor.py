"""`tortoise doctor`: each check prints what it found, and a fault prints its cure."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from difflib import SequenceMatcher
from importlib.metadata import version
from importlib.util import find_spec

import numpy as np

from .. import packages
from ..audio import Samples, canceller, decibels, devices
from ..errors import UnusableError
from ..hearing.listener import hear_whole
from ..hearing.model import Model
from ..language.parser import parser_for
from ..language.words import split
from ..messages.outputs import Line
from ..messages.utterances import Topic
from ..parakeet import folder_in, install
from ..parakeet.process import require_free_memory
from ..resources import MODEL
from ..speaking import natural
from ..speaking.engine import first_working
from ..storage import boards, models
from .booth import Booth
from .context import Context
from .models import BUILT_IN, make_default

PACKAGES = ("vosk", "sounddevice", "pyttsx3", "transitions")
LOUD_ROOM_DECIBELS = -30
QUIET_VOICE_DECIBELS = -48
COUNT_TO = 20


class _Doctor:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.faults = 0

    def note(self, mark: str, key: str, /, **values: object) -> None:
        self.faults += mark == "!!"
        print(f"[{mark}] {self.context.text(key, **values)}", flush=True)

    @contextmanager
    def checking(self) -> Iterator[None]:
        try:
            yield
        except UnusableError as error:
            self.note("!!", error.key, **error.values)

    def software(self) -> None:
        context = self.context
        missing = [name for name in PACKAGES if not find_spec(name)]
        found = [f"{name} {version(name)}" for name in PACKAGES if name not in missing]
        self.note("ok", "doctor_packages", names=", ".join(found))
        if missing:
            self.note("!!", "doctor_missing", names=", ".join(missing))
        with self.checking():
            boards.own(context.home)
            nearest = next(
                folder
                for folder in (context.home, *context.home.absolute().parents)
                if folder.exists()
            )
            if not os.access(nearest, os.W_OK):
                raise UnusableError("doctor_read_only", path=context.home)
            self.note("ok", "doctor_home", path=context.home)
        with self.checking():
            Model(folder := context.model_folder(), context.language)
            self.note("ok", "doctor_model", path=folder)
        with self.checking():
            self._parakeet()
        with self.checking():
            self._voice()

    def _parakeet(self) -> None:
        home = self.context.home
        if not (install.is_installed(home) or packages.have_wheels()):
            self.note("ok", "extras_unbuilt")
            return
        if not install.is_installed(home):
            try:
                install.require_room(home)
                self.note("ok", "parakeet_later")
            except UnusableError as error:
                self.note("ok", error.key, **error.values)
            return
        require_free_memory()
        if fault := install.fault_of(folder_in(home)):
            raise fault
        self.note("ok", "doctor_parakeet", path=folder_in(home))

    def _voice(self) -> None:
        context = self.context
        wants_natural = context.settings.voice == "natural"
        wanted = natural.path(context.home, context.code) if wants_natural else None
        with closing(first_working(context.code, wanted)) as engine:
            self.note("ok", "doctor_voice", code=context.code, voice=engine.voice)
        if engine.is_espeak and packages.have_wheels():
            self.note("??" if wants_natural else "ok", "natural_later")

    def room(self, booth: Booth) -> None:
        quiet, guard = booth.settle(), booth.guard
        if not quiet.any() and guard.delay is None:
            self.note("!!", "doctor_zeros")
        else:
            loud = decibels(quiet) > LOUD_ROOM_DECIBELS
            self.note(
                "??" if loud else "ok",
                "doctor_loud" if loud else "doctor_level",
                level=decibels(quiet),
            )
        if guard.delay is None:
            self.note("??", "doctor_no_echo")
        elif not canceller.is_installed():
            self.note("??", "doctor_no_canceller")
        else:
            mark, key = (
                ("ok", "doctor_echo") if guard.is_deaf_to_itself else ("??", "doctor_echo_stays")
            )
            self.note(mark, key, delay=guard.delay_seconds * 1000, removed=guard.removed_decibels)

    def child(self, booth: Booth) -> None:
        booth.say(Line("please_count"))
        if (counting := booth.reply(pause=3)) is None:
            raise UnusableError("doctor_nobody")
        if np.mean(np.abs(counting) > 0.99) > 0.005:
            self.note("??", "doctor_clipping")
        elif decibels(counting) < QUIET_VOICE_DECIBELS:
            self.note("??", "doctor_faint")
        context = self.context
        current = context.settings.models.get(context.code, BUILT_IN)
        scores = dict(self._scores(counting))
        best = max(scores, key=lambda name: (scores[name], name == current))
        if best != current and context.agrees(context.text("doctor_offer", name=best)):
            make_default(context, best, context.code)
        self.note("ok", "doctor_best", name=best)

    def _scores(self, counting: Samples) -> Iterator[tuple[str, int]]:
        language = self.context.language
        for name, folder in {BUILT_IN: MODEL, **models.installed(self.context.home)}.items():
            try:
                text = hear_whole(Model(folder, language), [counting], Topic.ANYTHING).text
            except UnusableError as error:
                self.note("??", error.key, **error.values)
                continue
            heard = parser_for(language).numbers(split(text))
            blocks = SequenceMatcher(None, heard, range(1, COUNT_TO + 1)).get_matching_blocks()
            right = sum(block.size for block in blocks)
            self.note("ok", "doctor_heard", name=name, right=right, text=text)
            yield name, right


def run(context: Context) -> int:
    doctor = _Doctor(context)
    doctor.software()
    with doctor.checking(), ExitStack() as stack:
        microphones, speakers = devices.names()
        mark = "ok" if microphones and speakers else "??"
        doctor.note(mark, "doctor_devices", microphones=microphones, speakers=speakers)
        booth = Booth(context, stack)
        doctor.room(booth)
        if context.options.voice:
            doctor.child(booth)
    if doctor.faults:
        context.warn("doctor_faults", faults=doctor.faults)
    return 2 if doctor.faults else 0
