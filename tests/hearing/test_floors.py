"""The accuracy that has been reached on real people may not be lost."""

import pytest

from tests.benchmarks import hearers, trials, waking
from tests.benchmarks.trials import TRIALS

# Per cent right, clean and at 10 dB: what docs/hearing.md reports, less a clip or two.
FLOORS = {
    "number-en": (96, 89),
    "children": (92, 90),
    "adults": (94, 93),
    "yes-no": (97, 96),
    "number-hu": (82, 73),
    "counting-en": (100, 92),
    "counting-hu": (100, 92),
    "chatter-en": (91.5,),
    "chatter-hu": (94,),
}


def test_accuracy_and_sureness(speech):
    results, missed = {}, []
    for name, floors in FLOORS.items():
        for condition, floor in zip(trials.CONDITIONS, floors, strict=False):
            clips = trials.clips(TRIALS[name], condition)
            found = [
                (
                    truth,
                    hearers.tortoise(sound, TRIALS[name], hearers.model_for(TRIALS[name], clip)),
                )
                for clip, sound, truth in clips
            ]
            results[name, condition] = found
            right, total = trials.score(TRIALS[name], found)
            if 100 * right / total < floor:
                missed.append((name, condition, right, total))
    assert missed == []
    sure, sure_and_wrong, taken, asked = (
        100 * n / of for n, of in trials.calibration(results).values()
    )
    assert sure >= 84.5
    assert sure_and_wrong <= 0.5
    assert taken <= 2.9
    assert asked <= 9


@pytest.mark.parametrize("code", ["en", "hu"])
def test_childrens_talk_wakes_nothing(speech, code):
    assert waking.false_wakes(code, speech.rows("chatter")[::6]) == 0
