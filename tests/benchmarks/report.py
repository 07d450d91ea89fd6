"""Prints results, and writes them between the markers of a page in docs/."""

import re
from pathlib import Path

from tests.support.generated_docs import DOCS, table, with_part

from . import trials
from .trials import CONDITIONS, TRIALS


def publish(page, marker, text, write):
    print(text, flush=True)
    if write:
        (DOCS / page).write_text(with_part(page, marker, text), "utf-8")


def peak_megabytes(pid="self"):
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def share(right, total):
    low, high = trials.interval(right, total)
    return f"{100 * right / total:.1f} ({abs(low):.0f}-{high:.0f})"


def our_tables(results):
    rows = []
    for name, trial in TRIALS.items():
        if (name, "clean") in results:
            scores = [trials.score(trial, results.get((name, c), [])) for c in CONDITIONS]
            rows.append([trial.title, scores[0][1], *(share(*s) if s[1] else "" for s in scores)])
    yield table(["Tortoise: per cent right (95% interval)", "n", *CONDITIONS], rows)
    sure = trials.calibration(results)
    rows = [[title, f"{n} of {of}", share(n, of)] for title, (n, of) in sure.items() if of]
    yield table(["Tortoise's sureness", "Clips", "Per cent"], rows)


def comparison(results):
    rows = []
    for name, trial in TRIALS.items():
        for condition in CONDITIONS:
            scores = [
                trials.score(trial, found[name, condition]) if (name, condition) in found else None
                for found in results.values()
            ]
            if any(scores):
                cells = [share(*score) if score else "no model" for score in scores]
                rows.append([trial.title, condition, next(filter(None, scores))[1], *cells])
    return table(["Beside the peers, on the same clips", "", "n", *results], rows)


def cost_table(costs):
    rows = [[system, f"{cpu:.3f}", f"{memory:.0f}"] for system, (cpu, memory) in costs.items()]
    return table(["", "CPU seconds for a second of sound", "Peak MB"], rows)


def hearing_plot(results, path):
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "fixed"}
    figure = Figure((10, 4.6), layout="constrained")
    names, bar = list(TRIALS), 0.8 / len(results)
    for axes, condition in zip(figure.subplots(1, 3, sharey=True), CONDITIONS, strict=True):
        for index, (system, found) in enumerate(results.items()):
            scores = {
                row + (index + 0.5) * bar - 0.4: trials.score(TRIALS[name], found[name, condition])
                for row, name in enumerate(names)
                if (name, condition) in found
            }
            widths = [100 * right / total for right, total in scores.values()]
            axes.barh(list(scores), widths, bar, label=system)
        axes.set(
            title=condition, xlim=(0, 100), xlabel="per cent right", ylim=(len(names) - 0.5, -0.5)
        )
        axes.set_yticks(range(len(names)), [TRIALS[name].title for name in names])
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
