"""`tortoise history`."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from .. import language
from ..dialogue.host import coaching
from ..errors import UnusableError
from ..game import habits
from ..game.results import Outing, by_child, labels, streaks
from ..language.host import Host
from ..storage import erasing, history, journal, settings
from .context import Context

RACES_SHOWN = 12
LONGEST_BAR = 24
MARKS_A_CARD = 4.5
"""For each card off in ten."""


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that looks like a formula, and may split cells at ; or , too."""
    return re.sub(r"""(^|[;,])(?=[\s"]*[=+\-@])""", r"\1'", name)


def _csv(outings: dict[str, list[Outing]]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["player", "started", "winner", "task", "count", "outcome"])
    table.writerows(
        [_as_text(name), _as_text(race.started), race.winner, lift.task, lift.count, race.outcome]
        for name, own in outings.items()
        for race, lifts in ((outing.race, outing.lifts) for outing in own)
        for lift in lifts
    )
    return text.getvalue().encode("utf-8-sig")


def _report(words: dict[str, str], host: Host, name: str, own: list[Outing]) -> Iterator[str]:
    tally = Counter(outing.race.outcome for outing in own)
    lifts = [lift for outing in own for lift in outing.lifts]
    yield words["player"].format(name=name, races=tally["won"] + tally["lost"], won=tally["won"])
    yield host.preview(coaching.summary(habits.estimate(lifts)))
    if tally["practice"] or tally["unfinished"]:
        yield words["also"].format_map(tally)
    exact = [outing.exact for outing in own]
    yield words["feats"].format(
        exact=sum(exact), lifts=len(lifts), best=max(exact), streak=max(streaks(lifts))
    )
    for outing in own[-RACES_SHOWN:]:
        yield words["race"].format(
            day=outing.race.started[:16].replace("T", " "),
            outcome=words[outing.race.outcome],
            miss=outing.mean_miss,
            bar="#" * max(1, round(LONGEST_BAR - outing.mean_miss * MARKS_A_CARD)),
        )


def _show(context: Context, outings: dict[str, list[Outing]]) -> None:
    words = language.read(context.code, "reports", dict[str, str])
    host = Host(context.language)
    for name, own in outings.items():
        print(*_report(words, host, name, own), sep="\n  ", end="\n\n")
    print(words["heading"] if outings else context.text("history_empty"))


def _erase(context: Context) -> None:
    context.require_agreement("history_erase")
    races, faults = erasing.everything(context.home)
    context.tell("history_erased", races=races)
    for fault in faults:
        context.warn(fault.key, **fault.values)
    if faults:
        raise UnusableError("not_all_erased")
    if players := settings.read(context.home).players:
        context.tell("history_players_stay", names=", ".join(it.name for it in players))


def run(context: Context) -> None:
    given = context.options
    if given.export or not given.erase:
        results, faults = history.results(journal.race_files(context.home))
        for fault in faults:
            context.warn(fault.key, **fault.values)
        known = context.register_if_readable()
        children = by_child(results, known)
        names = labels([*(it for it in known if it in children), *children])
        outings = {names[child.key]: own for child, own in children.items()}
        if given.export:
            context.write(given.export, _csv(outings))
        else:
            _show(context, outings)
    if given.erase:
        _erase(context)
