"""The parts of docs/ that come from the code: `python -m tests.support.generated_docs`."""

import re
from pathlib import Path

from assistant.dialogue import machine
from assistant.dialogue.questions import AWAKE
from assistant.language import available, load
from assistant.messages.intents import Act

DOCS = Path(__file__).parents[2] / "docs"
SAYINGS_SHOWN = 2


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(map(str, cells)) + " |" for cells in lines)


def with_part(page, marker, text):
    """The page, with this text between its two markers."""
    between = rf"(?s)(<!-- {marker} -->\n).*?(<!-- /{marker} -->)"
    content, found = re.subn(
        between, lambda m: f"{m[1]}{text}\n{m[2]}", (DOCS / page).read_text("utf-8")
    )
    assert found, f"{page} has no {marker} markers"
    return content


def _as_written(sayings):
    with_capital_i = (re.sub(r"\bi\b", "I", it) for it in sayings)
    return " · ".join(it[0].upper() + it[1:] for it in with_capital_i)


def _sayings(code, act, name):
    return _as_written(load(code).phrases.samples(act, name, 12)[:SAYINGS_SHOWN])


def _phrases():
    """Of the cards, rules and so on each has a row. The ways to work out a number share one."""
    rows, english = [], load("en").phrases
    for act in (act for act in Act if english.of(act)):
        names = english.names(act)
        if act in (Act.NUMBER, Act.AMOUNT, Act.ANIMAL):
            firsts = (
                [load(code).phrases.samples(act, it, 12)[0] for it in names] for code in available()
            )
            rows.append([f"`{act}`", *(_as_written(it[:4]) for it in firsts)])
        else:
            rows += [
                [f"`{act}` {it}".strip(), *(_sayings(code, act, it) for code in available())]
                for it in names
            ]
    return table(["Meaning", *available()], rows)


def _diagram():
    """The machine's transitions, in Mermaid. Those that leave many phases start from one node."""
    groups = {machine.ANY: "any", machine.OUT_OF_STEP: "other", AWAKE: "awake"}
    lines = [
        "```mermaid",
        "stateDiagram-v2",
        "    any: any phase",
        "    other: any other phase",
        "    awake: any phase but ASLEEP and GOODBYE",
    ]
    for trigger, sources, destination, condition in (*machine.GO_ON, *machine.WITH_A_QUESTION):
        source = groups.get(sources) or sources[0].name
        label = f"{trigger}, if it {condition.__name__.replace('_', ' ')}" if condition else trigger
        lines.append(f"    {source} --> {destination.name}: {label}")
    return "\n".join([*lines, "```"])


def pages():
    return {
        "phrases.md": with_part("phrases.md", "phrases", _phrases()),
        "architecture.md": with_part("architecture.md", "machine", _diagram()),
    }


if __name__ == "__main__":
    for name, content in pages().items():
        (DOCS / name).write_text(content, "utf-8")
