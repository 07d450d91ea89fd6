import re

import pytest

from assistant.cli.arguments import COMMANDS
from tests.support.generated_docs import DOCS, pages
from tests.support.program import said, tortoise, typed

README = DOCS.parent / "README.md"


def test_generated_parts_are_up_to_date():
    for name, content in pages().items():
        assert (DOCS / name).read_text("utf-8") == content, "python -m tests.support.generated_docs"


def test_links_lead_somewhere():
    for page in (README, DOCS.parent / "models" / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_every_option_is_documented():
    reference = (DOCS / "commands.md").read_text("utf-8")
    for command in COMMANDS:
        for option in set(re.findall(r"--[a-z-]+", tortoise(command, "--help").stdout)):
            assert option in reference, f"{command} {option}"


@pytest.mark.parametrize(
    ("page", "code", "referee", "names"),
    [
        ("../README.md", "en", "Referee", "Anna,Ben"),
        ("parents.md", "en", "Referee", "Anna,Ben"),
        ("gyors-kezdes.md", "hu", "Bíró", "Anna,Bence"),
    ],
)
def test_the_parents_pages_show_a_real_turn(page, code, referee, names):
    lines = re.findall(rf"^{referee} +(.*)", (DOCS / page).read_text("utf-8"), re.MULTILINE)
    options = ("--lang", code, "--players", names, "--tasks", "table", "--hare", "table")
    assert len(lines) == 4
    assert len(lines) == 4
    assert " ".join(lines) in said(typed("--new", *options, lines=["15", "14", "2"]))
