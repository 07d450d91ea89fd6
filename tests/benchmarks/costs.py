"""CPU seconds for a second of sound, and peak megabytes, each from a fresh process."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from assistant.files import home
from assistant.hearing.consulting import Consultant
from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.language import load
from assistant.parakeet import folder_in
from tests.support import recordings, rooms
from tests.support.recordings import RATE

from . import hearers, report, trials
from .trials import CONDITIONS, TRIALS

TALK_SECONDS = 120
PIECE = RATE // 10


def _cost(work, seconds):
    start = time.process_time()
    work()
    return (time.process_time() - start) / seconds, report.peak_megabytes()


def _of_clips(system, sounds, *options):
    hear = hearers.HEARERS[system]
    for trial in {trial for trial, _ in sounds}:
        hear(sounds[0][1][:RATE], trial, *options)
    seconds = sum(len(samples) for _, samples in sounds) / RATE
    return _cost(lambda: [hear(samples, trial, *options) for trial, samples in sounds], seconds)


def _ours_in_talk(pieces, folder, parakeet=None):
    """Parakeet runs in this process, so that its time and memory are counted."""
    second = None
    if parakeet:
        from assistant.parakeet.recogniser import Parakeet

        second = Parakeet(parakeet)
    listener = Listener(Model(folder, load("en")), Consultant(second))
    return _cost(lambda: [list(listener.feed(piece)) for piece in pieces], TALK_SECONDS)


def _sphinx_in_talk(pieces):
    """It is given the talk as utterances of five seconds."""
    decoder = hearers.sphinx("count")

    def listen():
        for utterance in np.array_split(pieces, TALK_SECONDS // 5):
            decoder.start_utt()
            for piece in utterance:
                decoder.process_raw((piece * 32767).astype("<i2").tobytes())
            decoder.end_utt()

    return _cost(listen, TALK_SECONDS)


def measure(systems, folder):
    """On every fortieth English clip, clean and noisy: PocketSphinx has no other language."""
    sounds = [
        (trial, samples)
        for trial in TRIALS.values()
        if trial.language == "en"
        for condition in CONDITIONS[:2]
        for _, samples, _ in list(trials.clips(trial, condition))[::40]
    ]
    jobs = {f"{system}, clips": partial(_of_clips, system, sounds) for system in systems if sounds}
    if "Tortoise" in systems and sounds:
        jobs["Tortoise, clips"] = partial(_of_clips, "Tortoise", sounds, folder)
    if recordings.everywhere("conversation"):
        room = rooms.Room("talk", np.random.default_rng(0))
        pieces = room.heard(recordings.silence(TALK_SECONDS)).reshape(-1, PIECE)
        live = {
            "Tortoise": partial(_ours_in_talk, pieces, folder),
            "PocketSphinx": partial(_sphinx_in_talk, pieces),
        }
        jobs |= {
            f"{system}, live under unbroken talk": live[system]
            for system in live
            if system in systems
        }
        if "Tortoise" in systems and folder_in(home()).is_dir():
            title = "Tortoise with Parakeet, live under unbroken talk"
            jobs[title] = partial(_ours_in_talk, pieces, folder, folder_in(home()))
    costs = {}
    for title, job in jobs.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            costs[title] = fresh.submit(job).result()
    return costs
