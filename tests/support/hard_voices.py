"""Voices that are unlike an adult's, and words that are like a number: what comes of each.

The children are simulated from adults' recordings.
"""

from collections import Counter
from itertools import cycle

import numpy as np

from assistant.messages.utterances import Verdict
from models.recipe.child_players import Child
from models.recipe.folds import fold_of

from . import recordings, rooms
from .hearing import in_a_quiet_room, replies
from .recordings import RATE, joined, silence

MANNERS = {
    "slow": Child(cents=0, drawn_out=2.5, sing_song_cents=0, softened_decibels=0),
    "sung": Child(cents=400, drawn_out=1.7, sing_song_cents=250, softened_decibels=0),
    "high": Child(cents=700, drawn_out=1, sing_song_cents=0, softened_decibels=5),
}
GATE_SECONDS = 0.13


def outcome(sound, count, **details):
    """Of a count that is one short of its task."""
    found = replies(sound, task=count + 1, **details)
    if not found:
        return "silence"
    heard, verdict = found[0]
    if verdict is Verdict.TAKE and isinstance(heard.meaning, int):
        return "taken" if heard.meaning == count else "wrong move"
    return "asked rightly" if (heard.meaning, verdict) == (count, Verdict.ASK_BACK) else "reply"


def childrens_counts(manner, counts, second=None):
    rng, found = np.random.default_rng(0), Counter()
    for speaker, voice in recordings.players("en").items():
        for count in counts:
            sound = in_a_quiet_room(MANNERS[manner].says(voice[count], rng))
            found[outcome(sound, count, fold=fold_of(speaker), second=second)] += 1
    return found


def slow_counting(code, totals):
    child = Child(cents=550, drawn_out=2, sing_song_cents=150, softened_decibels=5)
    rng, found, voices = np.random.default_rng(0), Counter(), recordings.players(code).items()
    for total, (speaker, voice) in zip(totals, cycle(voices)):
        said = {number: child.says(voice[number], rng) for number in range(1, total + 1)}
        sound = in_a_quiet_room(np.append(joined(said, said, 0.4), silence(2)))
        runs = [
            (heard.meaning, verdict)
            for heard, verdict in replies(sound, task=total + 1, code=code, fold=fold_of(speaker))
            if heard.intent and heard.intent.run_from
        ]
        found["right"] += [meaning for meaning, _ in runs[-1:]] == [total]
        found["wrong move"] += any(it != total and how is Verdict.TAKE for it, how in runs)
    return found


def gated_counts(counts, second=None):
    found = Counter()
    for speaker, voice in recordings.players("en").items():
        for count in counts:
            cut = voice[count][int(GATE_SECONDS * RATE) :]
            sound = np.concatenate([silence(4), cut, silence(4)])
            found[outcome(sound, count, fold=fold_of(speaker), second=second)] += 1
    return found


def lone_words():
    return [row for row in recordings.rows("chatter", "en") if " " not in row["text"]]


def taken_for_counts(rows, second=None):
    """Each is said out of a silence, at a task of which any usual count may come."""
    return [
        row["text"]
        for row in rows
        for heard, verdict in replies(
            in_a_quiet_room(rooms.levelled(recordings.sound(row))),
            task=14,
            fold=fold_of(row["speaker"]),
            second=second,
        )
        if verdict is Verdict.TAKE and isinstance(heard.meaning, int)
    ]
