"""Whole races through the live listener and the dialogue: `python -m tests.benchmarks.whole_races`.

The last release is taken from git, and meets the same families in the same run. Its figures are
printed, and stay out of the docs.
"""

import argparse
import io
import json
import math
import os
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from tests.support import recordings

from . import report
from .family import (
    ALONE,
    CHILD_LIKE,
    COUNTED,
    LIFTS_A_RACE,
    NO_ANSWERS,
    PARAKEET,
    REAL_COUNTING,
    RELEASED,
    SAID,
    WITHOUT_ANSWERS,
)

ROOT = Path(__file__).parents[2]
RELEASE = "1832377"
TITLES = {ALONE: "Alone", PARAKEET: "With Parakeet", RELEASED: RELEASE}
LIFTS = {ALONE: 160, PARAKEET: 32, RELEASED: 160}
"""The least for each row. Parakeet's take four times as long."""
RACES_A_JOB = 5
LANGUAGES = {"en": "English", "hu": "Hungarian"}
VOICES = {**LANGUAGES, REAL_COUNTING: "Real counting"}
ROOMS = {"quiet and kitchen": ("quiet", "kitchen"), "talk": ("talk",), CHILD_LIKE: (CHILD_LIKE,)}


def unpack(commit, folder):
    command = ["git", "archive", commit, "assistant", "grammars", "models"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    if done.returncode:
        sys.exit(f"This needs a git checkout that has the commit {commit}.")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


def _manners(voices):
    return (COUNTED,) if voices == REAL_COUNTING else (COUNTED, SAID)


def _jobs(lifts):
    """Yields the voices, the setting and the seeds of a few races. Talk alone has no seeds."""
    for voices, settings in product(VOICES, ROOMS.values()):
        races = math.ceil(lifts * len(_manners(voices)) / len(settings) / LIFTS_A_RACE)
        for setting, first in product(settings, range(0, races, RACES_A_JOB)):
            yield voices, setting, range(races)[first : first + RACES_A_JOB]
    yield from product(LANGUAGES, WITHOUT_ANSWERS, [()])


def _measure(voices, setting, seeds, set_up, *, version, kept):
    """`kept` is a folder of results, from which an interrupted run goes on."""
    given = [voices, setting, set_up, *map(str, seeds)]
    result = kept / f"{'-'.join(given)}.json"
    if not result.exists():
        command = [sys.executable, "-P", "-m", "tests.benchmarks.family", *given]
        env = {"PYTHONPATH": f"{version}{os.pathsep}{ROOT}", "OPENBLAS_NUM_THREADS": "1"}
        result.write_bytes(subprocess.check_output(command, env=os.environ | env))
    return json.loads(result.read_bytes())


RACE_COLUMNS = {
    "Lifts": lambda it: str(it["lifts"]),
    "Taken rightly at the first try": lambda it: f"{it['first try'] / it['lifts']:.0%}",
    "Or asked back about the right count": lambda it: (
        f"{it['taken or rightly asked'] / it['lifts']:.0%}"
    ),
    "Questions a race": lambda it: f"{it['questions'] / it['lifts'] * LIFTS_A_RACE:.1f}",
    "Wrong moves": lambda it: str(it["wrong moves"]),
}
TALK_COLUMNS = {
    "Minutes": lambda it: f"{it['seconds'] / 60:.0f}",
    "Moves": lambda it: str(it["moves"]),
    "Spoken replies": lambda it: str(it["questions"] + it["misses answered"]),
    "Replies an hour": lambda it: (
        f"{(it['questions'] + it['misses answered']) / it['seconds'] * 3600:.0f}"
    ),
}


def _tables(found, set_ups):
    def table(rows, columns):
        def row(title, voices, settings, manner):
            tallies = [
                sum((found[voices, setting, set_up, manner] for setting in settings), Counter())
                for set_up in set_ups
            ]
            return [title, *(" / ".join(map(cell, tallies)) for cell in columns.values())]

        head = [" / ".join(TITLES[it] for it in set_ups), *columns]
        return report.table(head, [row(*it) for it in rows])

    races = [
        (", ".join([name, *[manner] * (voices in LANGUAGES), room]), voices, settings, manner)
        for voices, name in VOICES.items()
        for manner, (room, settings) in product(_manners(voices), ROOMS.items())
    ]
    talk = [
        (f"{name}, {setting}", code, [setting], NO_ANSWERS)
        for (code, name), setting in product(LANGUAGES.items(), WITHOUT_ANSWERS)
    ]
    return f"{table(races, RACE_COLUMNS)}\n\n{table(talk, TALK_COLUMNS)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lifts", type=int, help="the least for each row")
    parser.add_argument("--only", nargs="+", choices=TITLES, default=list(TITLES))
    parser.add_argument("--keep", type=Path, help="a folder for results, to go on after a break")
    parser.add_argument("--write", action="store_true", help="update docs/hearing.md")
    options = parser.parse_args()
    if not recordings.everywhere("conversation"):
        parser.error("TORTOISE_SPEECH must name the folder of recordings, with more/dev.tsv in it")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        (kept := options.keep or Path(folder)).mkdir(parents=True, exist_ok=True)
        versions = {it: unpack(RELEASE, folder) if it == RELEASED else ROOT for it in options.only}
        jobs = {
            (*job, set_up): pool.submit(_measure, *job, set_up, version=version, kept=kept)
            for set_up, version in versions.items()
            for job in _jobs(options.lifts or LIFTS[set_up])
        }
        found = defaultdict(Counter)
        for (voices, setting, _, set_up), job in jobs.items():
            for manner, tally in job.result().items():
                found[voices, setting, set_up, manner].update(tally)
    print(_tables(found, options.only))
    if options.write:
        report.publish("hearing.md", "races", _tables(found, [ALONE, PARAKEET]), write=True)


if __name__ == "__main__":
    main()
