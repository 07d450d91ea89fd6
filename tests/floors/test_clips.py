"""The accuracy that has been reached on real people may not be lost."""

from collections import Counter

import pytest

from tests.benchmarks import hearers, trials, waking
from tests.benchmarks.trials import TRIALS

# For each group of trials, how many clips or words must be right, clean and at 10 dB together.
# A group is large enough not to hang on a clip or two that a refit moves.
FLOORS = {
    ("number-en", "yes-no", "counting-en"): 630,  # Of 670.
    ("number-hu", "counting-hu"): 78,  # Of 94.
    ("children",): 294,  # Of 322.
    ("adults",): 193,  # Of 206.
    ("chatter-en", "chatter-hu"): 327,  # Of 356, which are only clean.
}


def heard(name, condition):
    clips = trials.clips(TRIALS[name], condition)
    return [(truth, hearers.tortoise(sound, TRIALS[name])) for _, sound, truth in clips]


def test_accuracy_and_sureness(speech, subtests):
    results = {(name, how): heard(name, how) for name in TRIALS for how in trials.CONDITIONS[:2]}
    right = Counter()
    for (name, _), found in results.items():
        right[name] += trials.score(TRIALS[name], found)[0]
    for group, floor in FLOORS.items():
        with subtests.test(group[0]):
            assert sum(map(right.get, group)) >= floor, right
    sure, sure_and_wrong, taken, heard_as_a_count = (
        100 * n / of for n, of in trials.calibration(results).values()
    )
    assert sure >= 81
    assert sure_and_wrong <= 0.5
    assert taken <= 2.6
    assert heard_as_a_count <= 9


@pytest.mark.parametrize("code", ["en", "hu"])
def test_childrens_talk_wakes_nothing(speech, code):
    assert waking.false_wakes(code, speech.rows("chatter")[::6]) == 0
