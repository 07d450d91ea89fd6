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


def hearing_tables(results, costs):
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
    parts = [table(["Per cent right (95% interval)", "", "n", *results], rows)]
    if "Tortoise" in results:
        sure = trials.calibration(results["Tortoise"])
        rows = [[title, f"{n} of {of}", share(n, of)] for title, (n, of) in sure.items() if of]
        parts.append(table(["Tortoise", "Clips", "Per cent"], rows))
    rows = [[system, f"{cpu:.3f}", f"{memory:.0f}"] for system, (cpu, memory) in costs.items()]
    parts.append(table(["", "CPU seconds for a second of sound", "Peak MB"], rows))
    return "\n\n".join(parts)


def hearing_plot(results, path):
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "fixed"}
    figure = Figure((10, 4.6), layout="constrained")
    names = list(TRIALS)
    for axes, condition in zip(figure.subplots(1, 3, sharey=True), CONDITIONS, strict=True):
        for index, (system, found) in enumerate(results.items()):
            scores = {
                row + index * 0.2 - 0.3: trials.score(TRIALS[name], found[name, condition])
                for row, name in enumerate(names)
                if (name, condition) in found
            }
            widths = [100 * right / total for right, total in scores.values()]
            axes.barh(list(scores), widths, 0.19, label=system)
        axes.set(
            title=condition, xlim=(0, 100), xlabel="per cent right", ylim=(len(names) - 0.5, -0.5)
        )
        axes.set_yticks(range(len(names)), [TRIALS[name].title for name in names])
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
