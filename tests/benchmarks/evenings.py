"""How much is new, and how long it talks: `python -m tests.benchmarks.evenings [--write]`."""

import argparse
import tempfile
from contextlib import closing
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median

from assistant.language import available
from assistant.messages.events import Heard, Said, TaskSet, TortoiseMoved
from assistant.speaking import VOICE_RATE
from assistant.speaking.engine import first_working
from tests.support import evenings

from . import report

HEAD = ["", "New sentences on each evening", "Speech before the first lift", "Speech in a turn"]
LAST_EVENINGS = 5


def _turns(events):
    """From one lift to the next, where nothing else was said by the family."""
    lifts = (at for at, it in enumerate(events) if isinstance(it, TortoiseMoved))
    between = (events[start:end] for start, end in pairwise(lifts))
    return [turn for turn in between if sum(isinstance(it, Heard) for it in turn) == 1]


def _row(code, engine):
    @cache
    def length(text):
        return len(engine.render(text, 1)) / VOICE_RATE

    def seconds(events):
        return sum(length(it.text) for it in events if isinstance(it, Said))

    def before_the_first_lift(events):
        return seconds(events[: [type(it) for it in events].index(TaskSet)])

    with tempfile.TemporaryDirectory() as home:
        numbers = range(1, evenings.EVENINGS + 1)
        played = [evenings.evening(Path(home), code, number).events for number in numbers]
    heard, new = set(), []
    for events in played:
        new.append(len(evenings.wordings(events, code) - heard))
        heard |= evenings.wordings(events, code)
    first, last = map(before_the_first_lift, (played[0], played[-1]))
    turns = [seconds(turn) for events in played[-LAST_EVENINGS:] for turn in _turns(events)]
    return [
        code,
        ", ".join(map(str, new)),
        f"{first:.0f} s on the first evening, {last:.0f} s on the last",
        f"median {median(turns):.1f} s, mean {fmean(turns):.1f} s, on the last five evenings",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="update docs/coach.md")
    options, rows = parser.parse_args(), []
    for code in available():
        with closing(first_working(code)) as engine:
            rows.append(_row(code, engine))
    report.publish("coach.md", "evenings", report.table(HEAD, rows), options.write)


if __name__ == "__main__":
    main()
