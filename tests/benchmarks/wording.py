"""How much of a family's own wording is understood: `python -m tests.benchmarks.wording`.

The lists in `sayings/` are model-written, without sight of `grammars/`. The misses of `first`,
`second` and `third` were then used to improve the phrases, and so was one of `unseen`. Those of
`held-back` never were, so no test reads it. The confidence is fitted with `first`.
`host` has the sayings for why, an upset child, hints, the cup and who deals. Its writer also wrote
their phrases, so it only guards them.
"""

import argparse
import csv
from itertools import product
from pathlib import Path

from assistant.dialogue.decision import CLEAR_YES, POSSIBLE, needed_for_a_reply
from assistant.dialogue.etiquette import near_counts
from assistant.game.position import Due
from assistant.language import available, load
from assistant.language.parser import parser_for
from assistant.messages.intents import Act
from assistant.messages.utterances import Expectation, Topic

from . import report

LISTS = ("first", "second", "third", "unseen", "held-back", "host")
TASK = 11
FEWER = ("fewer", "less", "less_than")
SITUATIONS = {
    "players": (Topic.NUMBER, "how_many_players"),
    "same": (Topic.YES_NO, "same_as_last_time"),
    "animal": (Topic.ANIMAL, "youngest_animal"),
    "track": (Topic.TRACK, "which_track"),
    "young": (Topic.YES_NO, "young_for"),
    "box": (Topic.YES_NO, "have_box"),
    "can-count": (Topic.YES_NO, "all_can_count"),
    "how-far": (Topic.NUMBER, "how_far_can_count"),
    "task": (Topic.NUMBER, "read_task"),
    "count": (Topic.COUNT, "lift"),
    "after": (Topic.COUNT, "lift"),
    "talk": (Topic.COUNT, "lift"),
    "asked-back": (Topic.YES_NO, "did_you_lift"),
    "hare": (Topic.HARE_CARD, "read_hare"),
    "quit": (Topic.YES_NO, "ask_quit"),
    "end": (Topic.YES_NO, "play_again"),
}
# What the dialogue takes as a yes or a no at some questions, besides the words themselves.
STANDS_FOR = {
    "quit": {Act.QUIT: "yes", Act.CONTINUE: "no", Act.DENY: "no"},
    "end": {Act.NEW_RACE: "yes", Act.CONTINUE: "yes", Act.QUIT: "no"},
    "asked-back": {Act.DENY: "no"},
    **{
        situation: {Act.CONTINUE: "yes", Act.DENY: "no"}
        for situation in ("young", "box", "can-count")
    },
}
MOVES = (
    Act.NUMBER,
    Act.LIFTED,
    Act.NEAR_TASK,
    Act.CARD,
    Act.CORRECT,
    Act.CORRECT_OR_DENY,
    Act.PLACE,
    Act.LANDMARK,
    Act.UNDO,
)
# These move no token, but change the race or who is in it.
CHANGES = (Act.FINISHED, Act.CHANGE, Act.SKIP, Act.NEW_RACE, Act.QUIT, Act.ANIMAL, Act.TRACK)


def rows(name, code):
    with (Path(__file__).parent / "sayings" / f"{name}-{code}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def label(intent, situation):
    """The intent in the lists' own terms."""
    if intent is None:
        return "none"
    act, number = intent.act, intent.number
    if act in STANDS_FOR.get(situation, ()):
        return STANDS_FOR[situation][act]
    match act:
        case Act.NEAR_TASK:
            return str(TASK + (number or 0) * (-1 if intent.name in FEWER else 1))
        case Act.NUMBER | Act.LIFTED | Act.AMOUNT | Act.CORRECT | Act.CORRECT_OR_DENY if (
            situation == "asked-back"
        ):
            return (
                "yes"
                if number == 12 and act is not Act.CORRECT_OR_DENY
                else "no"
                if number == 12
                else str(number)
            )
        case Act.NUMBER | Act.LIFTED | Act.AMOUNT:
            return str(number)
        case Act.CORRECT if intent.about.subjects == {Due.TASK}:
            return f"task {number}"
        case Act.CORRECT if situation == "count" and intent.about.old == TASK:
            return str(number)
        case Act.CORRECT | Act.CORRECT_OR_DENY:
            return "deny" if (act, number) == (Act.CORRECT_OR_DENY, 10) else f"correct {number}"
        case Act.PLACE:
            return f"{intent.name} {number or 0}"
        case Act.RULE:
            return "position" if intent.name == "distance" else "rules"
        case Act.CHANGE if intent.name in ("numbers", "too_hard"):
            return "easier"
        case Act.CHANGE:
            return intent.name
        case Act.LANDMARK if intent.name == "start":
            return f"{intent.about.animal} 0"
        case Act.VOICE:
            return {"hurry": "faster", "hush": "quieter"}.get(intent.name, intent.name)
        case Act.BACK:
            return "undo"
        case Act.COUNT_HELP:
            return "help"
    return intent.name if act in (Act.CARD, Act.ANIMAL, Act.TRACK) else act.value


def expectation(row):
    topic, question = SITUATIONS[row["situation"]]
    counts = near_counts(TASK) if question in ("lift", "did_you_lift") else range(0)
    return Expectation(topic, question=question, near_counts=counts)


def typed(code, row):
    return parser_for(load(code)).utterance(row["saying"], expectation(row))


def _is_acted_on(intent, row):
    is_an_amount = intent.act is Act.AMOUNT and expectation(row).topic is Topic.NUMBER
    return is_an_amount or (intent.act in (*MOVES, *CHANGES) and not intent.about.may_be_new)


def score(heard_rows):
    """Understood, of those with a meaning; and the sayings that would move or change wrongly."""
    misses, wrong_moves = [], []
    for row, heard in heard_rows:
        intent = heard.intent
        least = (
            needed_for_a_reply(heard, intent) if intent and intent.act not in MOVES else POSSIBLE
        )
        if intent and intent.act is Act.YES and row["situation"] in ("quit", "end", "asked-back"):
            least = CLEAR_YES
        got = label(intent if heard.confidence >= least else None, row["situation"])
        if got != row["meaning"]:
            miss = f"{row['situation']}: {row['saying']!r} means {row['meaning']}, got {got}"
            misses += [miss] * (row["meaning"] != "none")
            wrong_moves += [miss] * (heard.sure and _is_acted_on(intent, row))
    total = sum(row["meaning"] != "none" for row, _ in heard_rows)
    return total - len(misses), total, misses, wrong_moves


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", default=LISTS)
    parser.add_argument("--quiet", action="store_true", help="do not print the misses")
    parser.add_argument("--write", action="store_true", help="update docs/phrases.md")
    options, table = parser.parse_args(), []
    for code, name in product(available(), options.lists):
        right, total, misses, wrong = score([(row, typed(code, row)) for row in rows(name, code)])
        table.append([f"{name}-{code}", f"{right / total:.0%} of {total}", len(wrong)])
        for text in () if options.quiet else (*misses, *(f"WRONG MOVE {it}" for it in wrong)):
            print(text)
    head = ["List", "Typed: understood", "wrong moves"]
    report.publish("phrases.md", "wording", report.table(head, table), options.write)


if __name__ == "__main__":
    main()
