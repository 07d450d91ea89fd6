"""Whole races through the live listener and the dialogue: `python -m tests.benchmarks.whole_races`.

The last release is taken from git, and meets the same families in the same run. Its figures are
printed, and stay out of the docs.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from tests.support import recordings

from . import report
from .family import ALONE, LIFTS_A_RACE, PARAKEET, RELEASED, SETTINGS, WITHOUT_ANSWERS

ROOT = Path(__file__).parents[2]
RELEASE = "7cd35c3"
TITLES = {PARAKEET: "With Parakeet", ALONE: "Alone", RELEASED: RELEASE}
RACES = {PARAKEET: 2, ALONE: 4, RELEASED: 4}
"""For each language and setting. Parakeet's take the longest."""
LANGUAGES = {"en": "English", "hu": "Hungarian"}


def unpack(commit, folder):
    command = ["git", "archive", commit, "assistant", "grammars", "models/tortoise"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    if done.returncode:
        sys.exit(f"This needs a git checkout that has the commit {commit}.")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


def _measure(code, setting, set_up, *, version, races, kept):
    """`kept` is a folder of results, from which an interrupted run goes on."""
    races = races or RACES[set_up]
    result = kept / f"{code}-{setting}-{set_up}-{races}.json"
    if not result.exists():
        command = [sys.executable, "-P", "-m", "tests.benchmarks.family"]
        env = {"PYTHONPATH": f"{version}{os.pathsep}{ROOT}", "OPENBLAS_NUM_THREADS": "1"}
        given = [code, setting, str(races), set_up]
        result.write_bytes(subprocess.check_output(command + given, env=os.environ | env))
    return Counter(json.loads(result.read_bytes()))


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
    def table(settings, columns):
        rows = [
            [
                f"{name}, {setting}",
                *(
                    " / ".join(cell(found[code, setting, it]) for it in set_ups)
                    for cell in columns.values()
                ),
            ]
            for (code, name), setting in product(LANGUAGES.items(), settings)
        ]
        return report.table([" / ".join(TITLES[it] for it in set_ups), *columns], rows)

    return f"{table(SETTINGS, RACE_COLUMNS)}\n\n{table(WITHOUT_ANSWERS, TALK_COLUMNS)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, help="for each language and setting")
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
            (code, setting, set_up): pool.submit(
                _measure, code, setting, set_up, version=version, races=options.races, kept=kept
            )
            for set_up, version in versions.items()
            for code, setting in product(LANGUAGES, (*SETTINGS, *WITHOUT_ANSWERS))
        }
        found = {key: job.result() for key, job in jobs.items()}
    print(_tables(found, options.only))
    if options.write:
        report.publish("hearing.md", "races", _tables(found, [PARAKEET, ALONE]), write=True)


if __name__ == "__main__":
    main()
