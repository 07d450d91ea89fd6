"""The hearing trials: which clips, under which conditions, and how they are scored."""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from tests.support import recordings

CONDITIONS = ("clean", "10 dB", "room")


@dataclass(frozen=True)
class Trial:
    title: str
    language: str
    expect: str
    kinds: tuple
    scoring: str = "meaning"


TRIALS = {
    "number-en": Trial("English number", "en", "count", ("number",)),
    "children": Trial(
        "Children's digit strings, words", "en", "anything", ("child-digits",), "words"
    ),
    "adults": Trial("Adults' number strings, words", "en", "anything", ("adult-numbers",), "words"),
    "yes-no": Trial("Yes or no", "en", "yes-no", ("yes-no",)),
    "number-hu": Trial("Hungarian number", "hu", "count", ("number", "number-spliced")),
    "counting-en": Trial("Counting aloud, English", "en", "count", ("counting",)),
    "counting-hu": Trial("Counting aloud, Hungarian", "hu", "count", ("counting",)),
    "chatter-en": Trial("English chatter left alone", "en", "count", ("chatter",), "nothing"),
    "chatter-hu": Trial("Hungarian chatter left alone", "hu", "count", ("chatter",), "nothing"),
}


@cache
def _room():
    """A kitchen with 0.45 s of reverberation, and the microphone a metre from the mouth."""
    import pyroomacoustics

    size = [4.2, 3.4, 2.6]
    absorption, order = pyroomacoustics.inverse_sabine(0.45, size)
    material = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(size, recordings.RATE, materials=material, max_order=order)
    room.add_source([1.5, 1.4, 1.0]).add_microphone([2.4, 1.8, 0.85])
    room.compute_rir()
    return room.rir[0][0]


def in_room(samples):
    size = len(samples) + len(_room())
    heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(_room(), size), size)
    heard = heard[: len(samples) + recordings.RATE // 4]
    return (heard * np.abs(samples).max() / np.abs(heard).max() / 2).astype(np.float32)


def _clean(trial):
    for row in (row for kind in trial.kinds for row in recordings.rows(kind, trial.language)):
        is_number = row["kind"].startswith(("number", "counting"))
        yield (
            row["path"],
            recordings.sound(row),
            recordings.value(row) if is_number else row["text"],
        )
    for speaker, voice in recordings.counters(trial.language).items():
        for total in range(8, 21) if "counting" in trial.kinds else ():
            yield f"{speaker}-{total}", recordings.joined(voice, range(1, total + 1)), total


def clips(trial, condition):
    """Name, sound and truth. The noise for a clip is always the same."""
    if condition != "clean" and (trial.scoring == "nothing" or not recordings.rows("noise")):
        return  # A family's folder has no noise of its own.
    for name, samples, truth in _clean(trial):
        rng = np.random.default_rng(zlib.crc32(name.encode()))
        if condition == "10 dB":
            samples = recordings.with_noise(samples, 10, rng)
        elif condition == "room":
            samples = recordings.with_noise(in_room(samples), 25, rng)
        yield name, samples, truth


def speaker_of(trial, name):
    rows = (row for kind in trial.kinds for row in recordings.rows(kind, trial.language))
    return next((row["speaker"] for row in rows if row["path"] == name), name.rpartition("-")[0])


def word_errors(heard, truth):
    costs = list(range(len(truth) + 1))
    for index, word in enumerate(heard, 1):
        previous, costs = costs, [index]
        for at, true in enumerate(truth):
            costs.append(min(previous[at] + (word != true), previous[at + 1] + 1, costs[at] + 1))
    return costs[-1]


def score(trial, results):
    """Right, and out of how many, from (truth, what `tortoise hear` prints) pairs."""
    if trial.scoring == "nothing":
        return sum(not isinstance(it["meaning"], int) for _, it in results), len(results)
    if trial.scoring == "meaning":
        return sum(it["meaning"] == truth for truth, it in results), len(results)
    pairs = [(it["text"].split(), truth.replace("oh", "zero").split()) for truth, it in results]
    words = sum(len(truth) for _, truth in pairs)
    return max(0, words - sum(word_errors(*pair) for pair in pairs)), words


def calibration(results):
    """From {(trial, condition): results}: how often `sure` is given, and how often it misleads."""

    def gather(scoring, *conditions):
        return [
            pair
            for (name, condition), pairs in results.items()
            if TRIALS[name].scoring == scoring and condition in conditions
            for pair in pairs
        ]

    clean, both = gather("meaning", "clean"), gather("meaning", "clean", "10 dB")
    counts = [(isinstance(it["meaning"], int), it["sure"]) for _, it in gather("nothing", "clean")]
    return {
        "Clean answers that are sure": (sum(it["sure"] for _, it in clean), len(clean)),
        "Sure and wrong, clean and noisy": (
            sum(it["sure"] and it["meaning"] != truth for truth, it in both),
            len(both),
        ),
        "Chatter taken as a count": (sum(count and sure for count, sure in counts), len(counts)),
        "Chatter heard as a count": (sum(count for count, _ in counts), len(counts)),
    }
