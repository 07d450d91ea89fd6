"""Accuracy, CPU time and memory beside the peers: `python -m tests.benchmarks.hearing`.

A peer's answers are kept in build/benchmarks by the sound's checksum, so a second run only
decodes with our model. Speed is always measured afresh, for every system in the same run.
"""

import argparse
import hashlib
import json
from pathlib import Path

from tqdm import tqdm

from . import costs, hearers, report, trials
from .trials import CONDITIONS, TRIALS


def _sample(items, most):
    """At most so many, evenly spread."""
    count = min(most or len(items), len(items))
    return [items[index * len(items) // count] for index in range(count)]


def _results(system, model, most):
    store = hearers.WORK / f"{system}.json"
    store.parent.mkdir(parents=True, exist_ok=True)
    ours = system == "Tortoise"
    kept = {} if ours or not store.exists() else json.loads(store.read_text())
    results = {}
    pairs = [(name, c) for c in CONDITIONS for name in TRIALS]
    for name, condition in tqdm(pairs, system, mininterval=10):
        trial, found = TRIALS[name], []
        for clip, samples, truth in _sample(list(trials.clips(trial, condition)), most):
            key = f"{name} {hashlib.sha1((samples * 4096).astype('<i2').tobytes()).hexdigest()}"
            if key not in kept:
                folder = [model or hearers.model_for(trial, clip)] if ours else []
                kept[key] = hearers.HEARERS[system](samples, trial, *folder)
            found.append((truth, kept[key]))
        if found and found[0][1] is not None:
            results[name, condition] = found
        store.write_text(json.dumps(kept))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=hearers.HEARERS, default=hearers.HEARERS)
    parser.add_argument("--model", type=Path, help="default: ours, fitted without each speaker")
    parser.add_argument("--most", type=int, help="clips for each row of the comparison")
    parser.add_argument("--write", action="store_true", help="update docs/hearing.md")
    options = parser.parse_args()
    if not trials.recordings.folder():
        parser.error("TORTOISE_SPEECH must name a folder with a dev.tsv")
    ours = _results("Tortoise", options.model, None) if "Tortoise" in options.only else {}
    results = {
        system: {row: _sample(found, options.most) for row, found in ours.items()}
        if system == "Tortoise"
        else _results(system, options.model, options.most)
        for system in options.only
    }
    parts = [report.comparison({"Tortoise, all clips": ours})] if ours and options.most else []
    parts += [report.comparison(results), *([report.sureness(ours)] if ours else [])]
    text = "\n\n".join(
        [*parts, report.cost_table(costs.measure(options.only, options.model or hearers.MODEL))]
    )
    report.publish("hearing.md", "hearing", text, options.write)


if __name__ == "__main__":
    main()
