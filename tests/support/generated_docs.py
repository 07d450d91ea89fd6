"""The parts of docs/ that come from the code: `python -m tests.support.generated_docs`."""

import re
from pathlib import Path

from assistant.dialogue.machine import diagram
from assistant.language import available, load

DOCS = Path(__file__).parents[2] / "docs"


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


def _phrases():
    meanings = {}
    for code in available():
        for phrase in load(code).phrases.all:
            shown = re.sub(r"\{n.*?\}", "N", phrase.template).replace("|", "/")
            cells = meanings.setdefault(f"{phrase.act} {phrase.name}".strip(), {})
            cells.setdefault(code, {})[shown] = None
    rows = [
        [f"`{meaning}`", *("; ".join(cells.get(code, "")) for code in available())]
        for meaning, cells in meanings.items()
    ]
    return table(["Meaning", *available()], rows)


def pages():
    return {
        "phrases.md": with_part("phrases.md", "phrases", _phrases()),
        "architecture.md": with_part("architecture.md", "machine", f"```mermaid\n{diagram()}\n```"),
    }


if __name__ == "__main__":
    for name, content in pages().items():
        (DOCS / name).write_text(content, "utf-8")
