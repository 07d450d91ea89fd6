import re

import pytest

from assistant.game.records import Player
from assistant.messages.settings import Settings
from tests.support.table import Table

TWO = Settings(players=(Player("Anna"), Player("Ben")))


def news(table, *counts):
    kinds = ("first_exact", "streak", "record_streak")
    return [next((k for k in table.type(n).keys if k in kinds), None) for n in counts]


def test_news_is_told_once_and_a_streak_is_one_childs():
    table = Table(finish=99, card="rest")
    told = news(table, "15", "15", "15", "15", "14", "15", "15", "15")
    assert told == ["first_exact", "streak", "record_streak", "streak", None, None, *["streak"] * 2]
    assert news(Table(settings=TWO), "15", "15", "15") == ["first_exact", "first_exact", "streak"]


def test_what_was_undone_is_forgotten():
    table = Table().type("15").type("undo")
    assert table.type("what's my record").keys[0] == "no_exact_yet"


def test_wins_are_counted_without_practice_and_losses():
    table = Table(finish=5)
    assert "first_win" in table.type("15").type("15").keys
    assert "carrot_win2_scene" in table.type("again").keys
    table.type("the hare won").type("yes").type("let's practice").type("yes").type("15").type("15")
    assert table.type("how many times have we won").sentences[0].endswith("one time!")


@pytest.mark.parametrize("code", ["en", "hu"])
@pytest.mark.parametrize("children", range(1, 9))
def test_the_recap_praises_every_child_who_lifted_in_one_sentence(code, children):
    names = ["Anna", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hal"][:children]
    table = Table(code, finish=7, card="rest", settings=Settings(players=tuple(map(Player, names))))
    for count in ("14", "3", "15"):
        table.type(count)
    (recap,) = (table.host.preview(it) for it in table.lines if it.key == "recap")
    assert [name for name in names if name in recap] == names[:3]
    assert len(re.findall(r"[.!?]", recap)) == 1
    assert len(recap.split()) <= 26


def test_the_hare_keeps_his_remarks_for_a_few_turns():
    table = Table(finish=99, card="hop4").type("15").type("15")
    assert "hare_boasts" in table.type("14").keys
    assert not any("hare_boasts" in table.type("14").keys for _ in range(5))
