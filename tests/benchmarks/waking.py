"""The wake phrase, through the live listener."""

import numpy as np

from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages.utterances import Expectation, Topic, Utterance
from assistant.resources import MODEL
from tests.support import recordings
from tests.support.voices import spoken

from . import trials

PHRASES = {"en": "Hey Tortoise", "hu": "Szia Teknős"}
# eSpeak NG variants that the recipe does not use. The engine itself it does use.
VARIANTS = "m4 m5 m6 m8 Alex Alicia Andrea Andy Denis Gene Jacky Lee Michael anika aunty belinda"
VARIANTS += " david edward linda steph"
QUIET_HOURS = 3


def _wakes(listener, sound):
    heard = listener.feed(np.concatenate([sound, recordings.silence(1.5)]))
    return sum(isinstance(it, Utterance) and it.meaning == "wake" and it.sure for it in heard)


def asleep(code):
    listener = Listener(Model(MODEL, load(code)))
    listener.expectation = Expectation(Topic.WAKE)
    return listener


def false_wakes(code, rows):
    listener = asleep(code)
    return sum(_wakes(listener, recordings.sound(row)) for row in rows)


def measure(folder):
    rng = np.random.default_rng(0)
    for code, phrase in PHRASES.items():
        listener = asleep(code)
        tries = [spoken(phrase, code, variant) for variant in VARIANTS.split()]
        tries += [recordings.with_noise(trials.in_room(np.pad(it, 8000)), 15, rng) for it in tries]
        woke = [min(1, _wakes(listener, sound)) for sound in tries]
        half = len(tries) // 2
        yield (
            f'"{phrase}", synthetic voices',
            f"{sum(woke[:half])} of {half} clean; {sum(woke[half:])} of {half} in a room at 15 dB",
        )
        rows = recordings.rows("chatter") + recordings.rows("noise")
        yield (
            f"False wakes in real talk and noise, {code}",
            f"{false_wakes(code, rows)} in {len(rows)} clips",
        )
    listener = asleep("en")
    for _ in range(QUIET_HOURS * 60):
        list(listener.feed(rng.normal(0, 0.0003, 60 * recordings.RATE).astype(np.float32)))
    woke = _wakes(listener, spoken(PHRASES["en"], variant="linda"))
    yield (
        f"First try after {QUIET_HOURS} hours of quiet, fed at full speed",
        "woke" if woke else "slept on",
    )
