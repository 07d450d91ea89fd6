"""CPU seconds for a second of sound, and peak megabytes, each from a fresh process."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, repeat

import numpy as np

from assistant.hearing.listener import hear_whole
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages import Topic
from tests.support.recordings import RATE

from . import hearers, report, trials
from .trials import CONDITIONS, TRIALS


def _of_clips(system, sounds, *options):
    hear = hearers.HEARERS[system]
    for trial in {trial for trial, _ in sounds}:
        hear(sounds[0][1][:RATE], trial, *options)
    start = time.process_time()
    for trial, samples in sounds:
        hear(samples, trial, *options)
    seconds = sum(len(samples) for _, samples in sounds) / RATE
    return (time.process_time() - start) / seconds, report.peak_megabytes()


def _of_one_recording(sound, times, folder):
    model = Model(folder, load("en"), is_live=False)
    start = time.process_time()
    pieces = np.array_split(sound, len(sound) // RATE + 1)
    hear_whole(model, chain.from_iterable(repeat(pieces, times)), Topic.COUNT)
    return (time.process_time() - start) / (times * len(sound) / RATE), report.peak_megabytes()


def measure(systems, folder):
    """On every fortieth English clip, clean and noisy: PocketSphinx has no other language."""
    sounds = [
        (trial, samples)
        for trial in TRIALS.values()
        if trial.language == "en"
        for condition in CONDITIONS[:2]
        for _, samples, _ in list(trials.clips(trial, condition))[::40]
    ]
    if not sounds:
        return {}
    jobs = {system: partial(_of_clips, system, sounds) for system in systems}
    if "Tortoise" in jobs:
        joined = np.concatenate([samples for _, samples in sounds])
        jobs["Tortoise"] = partial(_of_clips, "Tortoise", sounds, folder)
        jobs["Tortoise, in a game's short chunks"] = partial(jobs["Tortoise"], True)
        for title, times in (("once", 1), ("ten times", 10)):
            job = partial(_of_one_recording, joined, times, folder)
            jobs[f"Tortoise, the clips as one recording, {title}"] = job
    costs = {}
    for title, job in jobs.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            costs[title] = fresh.submit(job).result()
    return costs
