"""Typed sentences that once changed the wrong thing."""

import pytest

from assistant.game.records import Player
from assistant.messages.settings import Settings
from tests.support.table import Table


def race(lines, code="en", names="Anna,Ben", highest=32, **options):
    players = tuple(Player(name, highest_task=highest) for name in names.split(","))
    table = Table(code, settings=Settings(players=players), **options)
    for line in lines.split(" / "):
        table.type(line)
    return table


def test_a_name_is_a_whole_word():
    assert race("Bo is leaving / yes", names="Lea,Bo,Tim").names == ["Lea", "Tim"]


@pytest.mark.parametrize(
    ("lines", "key"),
    [
        ("we won", "ask_finished"),
        ("the hare is on thirty", "ask_finished"),
        ("Ben is leaving", "is_leaving"),
        ("somebody is leaving", "is_leaving"),
        ("Bem is leaving", "is_leaving"),
        ("I go first", "is_first"),
        ("Zoe goes first", "is_first"),
        ("14 / the short track", "ask_new_race"),
        ("14 / new race", "ask_new_race"),
    ],
)
def test_what_is_costly_is_asked_back_when_typed(lines, key):
    table = race(lines)
    assert table.keys == [key]
    for _ in range(1 if key.startswith("ask") or "Ben" in lines else 2):  # Each child in turn.
        table.type("no")
    assert (table.phase, table.names, table.race.board.finish) == ("COUNT", ["Anna", "Ben"], 30)


def test_a_win_that_is_one_move_away_is_believed():
    assert race("the tortoise is on 27 / we won").phase == "FINISH"


def test_the_task_is_mended_behind_a_count_that_is_asked_back():
    table = race("15 / no i lifted 8 / no the task card is 14", tasks="table")
    assert (table.position.task, table.counts, table.phase) == (14, [], "COUNT")


@pytest.mark.parametrize(
    ("words", "key"), [("one short", "read_task"), ("two short", "did_you_correct")]
)
def test_a_count_that_leans_on_the_task_is_never_a_task(words, key):
    table = race(f"15 / 14 / {words}", tasks="table")
    assert (table.keys[-1], table.counts, table.position.due.name) == (key, [14], "TASK")


def test_after_a_join_the_question_says_whose_it_is():
    table = race("can I play too / fox")
    assert table.sentences[-1].startswith("Anna, ")


def test_a_number_left_out_of_a_typed_run_is_noticed():
    assert race("1 2 3 4 5 6 7 8 10 11").sentences[0].startswith("I think nine got left out")


def test_one_wish_in_two_wordings_is_one_question():
    table = race("too easy / bigger numbers / twenty")
    assert (table.keys, table.race.player.highest_task) == (["will_go_up_to", "lift"], 20)


def test_a_smaller_task_replaces_the_task_whatever_was_said_since():
    table = race("20 / the tortoise is on two / skip my turn", tasks="table", highest=10)
    smaller = table.conversation.view.asked.value
    assert (table.type("yes").position.task, table.position.tortoise) == (smaller, 2)
    assert table.race.player.name == "Ben"


def test_a_number_of_the_set_up_is_mended():
    table = Table(quick=False).type("two").type("no, three")
    assert table.sentences[0] == "Three!"
    assert len(table.type("let's play").names) == 3
    table = race("14 / bigger numbers / ten / no, twenty")
    assert (table.counts, table.race.player.highest_task) == ([14], 20)


@pytest.mark.parametrize("dealer", ["assistant", "table"])
@pytest.mark.parametrize(
    ("code", "text"),
    [("en", "the task card says fourteen"), ("hu", "a feladatkártyán tizennégy van")],
)
def test_talk_of_the_task_card_changes_nothing_unasked(code, text, dealer):
    table = race(f"15 / {text}" if dealer == "table" else text, code, tasks=dealer)
    assert (table.position.task, table.counts) == (15, [])
    assert table.keys[0] == ("did_you_correct_task" if dealer == "table" else "i_dealt_that")
