"""`tortoise history`."""

import csv
import io

from ..storage import history
from ..storage.history import Outing
from .context import Context

RACES_SHOWN = 12


def _csv(outings: dict[str, list[Outing]]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["player", "started", "winner", "task", "count"])
    for name, own in outings.items():
        # A spreadsheet would run a name that looks like a formula.
        cell = f"'{name}" if name[0] in "=+-@" else name
        table.writerows([cell, it.started, it.winner, *lift] for it in own for lift in it.lifts)
    return text.getvalue().encode("utf-8-sig")


def _show(context: Context, outings: dict[str, list[Outing]]) -> None:
    if not outings:
        context.tell("history_empty")
    for name, own in outings.items():
        won = sum(outing.winner == "tortoise" for outing in own)
        context.tell("history_player", name=name, races=len(own), won=won)
        for outing in own[-RACES_SHOWN:]:
            bar = "#" * min(40, round(outing.mean_miss * 4))
            print(f"  {outing.started[:16].replace('T', ' ')}  {outing.mean_miss:4.1f}  {bar}")


def run(context: Context) -> None:
    given = context.options
    outings, unreadable = history.by_player(context.home)
    for path in unreadable:
        context.warn("history_unreadable", path=path)
    if given.export:
        context.write(given.export, _csv(outings))
    if given.erase:
        context.require_agreement("history_erase")
        context.tell("history_erased", races=history.erase(context.home))
    if not (given.export or given.erase):
        _show(context, outings)
