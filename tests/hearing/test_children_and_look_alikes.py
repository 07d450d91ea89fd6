"""Voices that are unlike an adult's, and words that are like a number, in both set-ups.

The children are simulated from adults' recordings. Each floor is over many clips.
"""

from collections import Counter
from itertools import cycle

import numpy as np
import pytest

from assistant.messages.utterances import Verdict
from models.recipe.child_players import Child
from models.recipe.folds import fold_of
from tests.support import rooms
from tests.support.hearing import in_a_quiet_room, replies
from tests.support.recordings import RATE, joined, silence

COUNTS = (9, 12, 14, 17)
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


@pytest.mark.parametrize("manner", MANNERS)
def test_a_childs_count_gets_an_answer(speech, second, manner):
    rng, found = np.random.default_rng(0), Counter()
    for speaker, voice in speech.players("en").items():
        for count in COUNTS:
            sound = in_a_quiet_room(MANNERS[manner].says(voice[count], rng))
            found[outcome(sound, count, fold=fold_of(speaker), second=second)] += 1
    assert found["wrong move"] == 0
    assert found["silence"] <= 3
    assert found["taken"] + found["asked rightly"] >= (17 if second else 13)  # Of 24.


@pytest.mark.parametrize("code", ["en", "hu"])
def test_a_childs_slow_counting_is_followed_to_its_end(speech, code):
    """Without hearing it again as counting, the stream follows fewer than half of these."""
    child = Child(cents=550, drawn_out=2, sing_song_cents=150, softened_decibels=5)
    rng, found, voices = np.random.default_rng(0), Counter(), speech.players(code).items()
    for total, (speaker, voice) in zip([9, 12, 14, 10, 13, 11] * 2, cycle(voices)):
        said = {number: child.says(voice[number], rng) for number in range(1, total + 1)}
        sound = in_a_quiet_room(np.append(joined(said, said, 0.4), silence(2)))
        totals = [
            (heard.meaning, verdict)
            for heard, verdict in replies(sound, task=total + 1, code=code, fold=fold_of(speaker))
            if heard.intent and heard.intent.run_from
        ]
        found["right"] += [meaning for meaning, _ in totals[-1:]] == [total]
        found["wrong move"] += any(it != total and how is Verdict.TAKE for it, how in totals)
    assert found["right"] >= 9
    assert found["wrong move"] == 0


def test_a_count_that_a_noise_gate_has_cut_is_seldom_taken_for_another(speech, second):
    found = Counter()
    for speaker, voice in speech.players("en").items():
        for count in (13, 14, 15, 16):
            sound = np.concatenate(
                [silence(4), voice[count][int(GATE_SECONDS * RATE) :], silence(4)]
            )
            found[outcome(sound, count, fold=fold_of(speaker), second=second)] += 1
    assert found["wrong move"] <= 1  # Of 24.
    assert found["silence"] <= 2


def test_a_lone_word_is_seldom_taken_for_a_count(speech, second):
    """Each is said out of a silence, at a task of which any usual count may come."""
    words = [row for row in speech.rows("chatter", "en") if " " not in row["text"]]
    taken = [
        row["text"]
        for row in words
        for heard, verdict in replies(
            in_a_quiet_room(rooms.levelled(speech.sound(row))),
            task=14,
            fold=fold_of(row["speaker"]),
            second=second,
        )
        if verdict is Verdict.TAKE and isinstance(heard.meaning, int)
    ]
    assert len(words) > 70
    assert len(taken) <= (1 if second else 3), taken
