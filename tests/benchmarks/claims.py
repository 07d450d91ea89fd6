"""What new sayings do to a race: `python -m tests.benchmarks.claims [LIST...]`.

The lists are model-written. Each saying is typed into the whole dialogue at a given moment.
"""

import argparse
from itertools import product

from assistant.game.records import Player
from assistant.language import available
from assistant.messages.settings import Settings
from tests.support.table import Table

from . import report
from .wording import rows

LISTS = ("claims-first", "claims-second", "claims-held-back")
BOX = {"tasks": "table", "hare": "table"}
# What Anna and Ben have told so far. The referee's own task is 11, and the carrot is on 4.
MOMENTS = {
    "dealt": ({}, ["10"]),
    "hare": (BOX, ["15", "14"]),
    "task": (BOX, ["15", "14", "2"]),
    "count": (BOX, ["15", "14", "2", "12"]),
}


def _slots(table):
    return {f"{it.player.name} {it.due} {it.value}" for it in table.race.slots if not it.is_dealt}


def outcome(code, row):
    """Returns what was changed unasked, and what the referee then asked about or replied to."""
    options, told = MOMENTS[row["situation"]]
    table = Table(
        code, task=11, settings=Settings(players=(Player("Anna"), Player("Ben"))), **options
    )
    for line in told:
        table.type(line)
    slots, spaces, settings = _slots(table), table.position.spaces, table.family.settings
    table.type(row["saying"])
    moved = {f"{it} {at}" for it, at in table.position.spaces.items() - spaces.items()}
    changed = (_slots(table) - slots) or moved
    changed |= {"settings"} if table.family.settings != settings else set()
    replies, focus = {table.outputs[0].meaning}, table.conversation._prompter.question.focus
    if focus:
        replies.add(f"{focus.slot.player.name} {focus.slot.due} {focus.value or '?'}")
    if table.keys[-1:] == ["is_animal_at"]:
        values = table.lines[-1].values
        replies.add(f"{values['animal'].key.removeprefix('the_')} {values['space']}")
    if table.keys == ["how_many"]:
        replies.add("Ben count ?")
    return changed, replies


def score(code, name):
    """Returns how many were meant for the referee, those it missed, and its wrong changes."""
    meant, misses, wrong = 0, [], []
    for row in rows(name, code):
        changed, replies = outcome(code, row)
        note = (
            "{situation}: {saying!r} means {meaning}".format(**row) + f", got {changed or replies}"
        )
        meant += row["meaning"] != "none"
        wrong += [note] * bool(changed - {row["meaning"]})
        misses += [note] * (row["meaning"] not in {"none", *(changed or replies)})
    return meant, misses, wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", default=LISTS)
    parser.add_argument("--quiet", action="store_true", help="do not print the misses")
    options, table = parser.parse_args(), []
    for name, code in product(options.lists, available()):
        meant, misses, wrong = score(code, name)
        table.append([f"{name}-{code}", f"{1 - len(misses) / meant:.0%} of {meant}", len(wrong)])
        for text in () if options.quiet else (*misses, *(f"WRONG {it}" for it in wrong)):
            print(text)
    print(report.table(["List", "Understood", "Wrong moves or changes"], table))


if __name__ == "__main__":
    main()
