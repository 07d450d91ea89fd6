"""The accuracy that has been reached on real people may not be lost."""

import pytest

from tests.benchmarks import hearers, trials, waking
from tests.benchmarks.trials import TRIALS

# Per cent right, clean and at 10 dB: what docs/hearing.md reports, less a clip or two.
FLOORS = {
    "number-en": (94, 88),
    "children": (94, 90),
    "adults": (95, 94),
    "yes-no": (98, 97),
    "number-hu": (70, 70),
    "counting-en": (100, 94),
    "counting-hu": (100, 84),
    "chatter-en": (90,),
    "chatter-hu": (79,),
}


def test_accuracy_and_sureness(speech):
    results, missed = {}, []
    for name, floors in FLOORS.items():
        for condition, floor in zip(trials.CONDITIONS, floors, strict=False):
            clips = trials.clips(TRIALS[name], condition)
            found = [(truth, hearers.tortoise(sound, TRIALS[name])) for _, sound, truth in clips]
            results[name, condition] = found
            right, total = trials.score(TRIALS[name], found)
            if 100 * right / total < floor:
                missed.append((name, condition, right, total))
    assert missed == []
    sure, sure_and_wrong, taken, asked = (
        100 * n / of for n, of in trials.calibration(results).values()
    )
    assert sure >= 88
    assert sure_and_wrong <= 1
    assert taken <= 2.6
    assert asked <= 10.2


@pytest.mark.parametrize("code", ["en", "hu"])
def test_childrens_talk_wakes_nothing(speech, code):
    assert waking.false_wakes(code, speech.rows("chatter")[::6]) == 0
