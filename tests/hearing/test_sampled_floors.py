"""A sample of each kind of floor in `tests/floors`, in pieces that can run side by side.

A small sample hangs on a clip or two, so these levels catch a breakage and not a slow loss.
"""

import pytest

from tests.benchmarks import family, hearers, trials, waking
from tests.benchmarks.trials import TRIALS
from tests.support import hard_voices

# For each trial: every how many clips are heard, clean and at 10 dB, and the least share right.
CLIPS = {
    "number-en": (12, 0.8),
    "yes-no": (14, 0.85),
    "counting-en": (13, 0.8),
    "number-hu": (4, 0.7),
    "counting-hu": (7, 0.75),
    "children": (8, 0.8),
    "adults": (5, 0.8),
    "chatter-en": (14, 0.85),
    "chatter-hu": (3, 0.75),
}
LIFTS = 8


@pytest.mark.parametrize("name", TRIALS)
def test_single_clips(speech, name):
    trial, (every, floor) = TRIALS[name], CLIPS[name]
    clips = [it for how in trials.CONDITIONS[:2] for it in [*trials.clips(trial, how)][::every]]
    results = [(truth, hearers.tortoise(sound, trial)) for _, sound, truth in clips]
    right, of = trials.score(trial, results)
    assert right >= floor * of
    if trial.scoring == "meaning":
        assert sum(it["sure"] and it["meaning"] != truth for truth, it in results) == 0
        assert sum(it["sure"] for _, it in results) >= len(results) / (
            2 if trial.language == "en" else 5
        )


@pytest.mark.parametrize(
    ("voices", "setting", "first_tries"),
    [("en", "talk", 5), ("hu", "kitchen", 2), (family.REAL_COUNTING, "quiet", 4)],
)
def test_half_a_race(speech, voices, setting, first_tries):
    played = family.race(voices, setting, lifts=LIFTS)
    assert played["wrong moves"] == 0
    assert played["first try"] >= first_tries


@pytest.mark.parametrize("code", ["en", "hu"])
def test_half_a_race_with_parakeet(speech, installed_parakeet, code):
    played = family.race(code, "quiet", family.PARAKEET, lifts=LIFTS)
    assert played["wrong moves"] == 0
    assert played["first try"] >= LIFTS - 2


@pytest.mark.parametrize("code", ["en", "hu"])
def test_talk_moves_nothing_and_wakes_nothing(speech, code):
    heard = family.talk_alone(code, every=20)
    assert heard["moves"] == 0
    assert heard["questions"] <= 1
    assert waking.false_wakes(code, speech.rows("chatter")[::30]) == 0


def test_noises_move_nothing(speech):
    heard = family.noises("en", every=3)
    assert heard["moves"] == 0
    assert heard["questions"] <= 1


@pytest.mark.parametrize("manner", hard_voices.MANNERS)
def test_a_childs_count_gets_an_answer(speech, manner):
    found = hard_voices.childrens_counts(manner, [14])
    assert found["wrong move"] == 0
    assert found["taken"] + found["asked rightly"] >= 4  # Of 6.


@pytest.mark.parametrize("code", ["en", "hu"])
def test_a_childs_slow_counting_is_followed_to_its_end(speech, code):
    found = hard_voices.slow_counting(code, [9, 12])
    assert (found["right"], found["wrong move"]) == (2, 0)


def test_a_count_that_a_noise_gate_has_cut_is_not_taken_for_another(speech):
    assert hard_voices.gated_counts([14])["wrong move"] == 0


def test_a_lone_word_is_not_taken_for_a_count(speech, second):
    assert (
        hard_voices.taken_for_counts(hard_voices.lone_words()[:: 12 if second else 4], second) == []
    )
