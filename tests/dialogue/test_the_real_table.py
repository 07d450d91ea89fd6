"""With the family's own box: checking the table, places, disputes, and a track nobody counted."""

from itertools import product

import pytest

from assistant.game.board import Card
from assistant.game.records import Player
from assistant.language.host import Host
from assistant.messages.events import Heard, Step
from assistant.messages.settings import Settings
from tests.support.table import Table

TWO = Settings(players=(Player("Anna"), Player("Ben")))


def after(lines, code="en", **options):
    """The track has one carrot, on four."""
    table = Table(code, settings=TWO, tasks="table", hare="table", **options)
    for line in filter(None, lines.split(" / ")):
        table.type(line)
    return table


def spaces(table):
    return table.position.tortoise, table.position.hare


@pytest.mark.parametrize(
    ("code", "text", "meaning"),
    [
        ("en", "let's check the table", "check_table"),
        ("en", "we're all mixed up", "check_table"),
        ("en", "we forgot to move the hare", "check_table"),
        ("en", "we did a turn without you", "check_table"),
        ("en", "that wasn't me", "check_table"),
        ("hu", "nézzük meg a pályát", "check_table"),
        ("hu", "összekeveredtünk", "check_table"),
        ("en", "he's cheating", "dispute"),
        ("en", "she didn't have fourteen", "dispute"),
        ("hu", "csal", "dispute"),
        ("hu", "nem is tizennégyet emelt", "dispute"),
    ],
)
def test_the_meanings(code, text, meaning):
    table = after("15 / 14 / 2", code).type(text)
    assert (table.outputs[0], spaces(table)) == (Heard(text, meaning, sure=True), (3, 2))
    assert table.keys[-1] == ("recount" if meaning == "dispute" else "is_turn_of")


def test_a_table_that_is_right_takes_three_questions():
    table = after("15 / 14 / two / check the table")
    assert [table.sentences[-1], *(table.type("yes").sentences[-1] for _ in range(2))] == [
        "Is it Ben's turn?",
        "Is the Tortoise one step before the first carrot?",
        "Is the Hare two steps from Start?",
    ]
    assert (table.type("yes").phase, spaces(table)) == ("TASK", (3, 2))


@pytest.mark.parametrize(
    ("answers", "player", "expected"),
    [
        ("yes / yes / no / yes", "Ben", (3, 2)),
        ("yes / yes / no / no / go on", "Ben", (3, 2)),
        (
            "no / yes / no / no / one two three four five six / no / no / on the carrot",
            "Anna",
            None,
        ),
        ("no / yes / no / no / one two three four five six / yes", "Anna", (6, 2)),
        ("yes / no / no / two steps past the first carrot / yes", "Ben", (6, 2)),
        ("yes / yes / no, he's three ahead of the tortoise", "Ben", (3, 6)),
        ("yes / no / no / one behind the hare / no / no / five from the finish", "Ben", (24, 25)),
    ],
)
def test_the_table_is_right_unless_a_move_was_forgotten(answers, player, expected):
    table = after(f"15 / 14 / two / check the table / {answers}")
    assert (table.phase, table.race.player.name) == ("TASK", player)
    assert spaces(table) == (expected or (6, 4))


def test_the_check_is_offered_when_answers_keep_not_fitting():
    table = after("15 / 14 / twelve / eleven")
    assert table.keys[0] == "no_such_card"
    assert table.type("twelve").keys == ["ask_check_table"]


@pytest.mark.parametrize("words", ["it's Ben's turn", "we already did the hare"])
def test_a_turn_can_end_without_the_hares_card(words):
    table = after(f"15 / 14 / {words}")
    assert table.sentences[-1] == "Shall we go on with Ben's turn?"
    assert (table.type("yes").type("two").keys[-1], spaces(table)) == ("read_task", (3, 2))
    assert table.race.player.name == "Ben"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "the tortoise fell off where does it go"),
        ("en", "where do I put the tortoise"),
        ("hu", "leesett a teknős, hova tegyem"),
    ],
)
def test_a_question_about_a_place_is_answered_with_a_place(code, text):
    table = after("15 / 14", code).type(text)
    assert table.keys == ["stands_at", "stands_at", "read_hare"]
    assert table.lines[0].values["place"].key == "place_before_carrot"
    assert not any(isinstance(it, Step) for it in table.outputs)


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "the hare is on the first carrot", (3, 4)),
        ("en", "the tortoise is two behind the hare", (0, 2)),
        ("en", "the hare is three steps from the finish", (3, 27)),
        ("en", "the hare is on start", (3, 0)),
        ("hu", "a nyúl az első répán áll", (3, 4)),
        ("hu", "a nyúl kettővel a teknős előtt van", (3, 5)),
    ],
)
def test_a_place_is_understood_from_a_landmark(code, text, expected):
    assert spaces(after("15 / 14 / 2", code).type(text)) == expected


def test_only_the_recount_settles_a_dispute():
    table = after("15 / 15 / no he didn't he's cheating, he had twenty")
    for line in ("yes", "no, he had twenty", "carrot"):
        assert (table.type(line).keys[-1], table.counts) == ("recount", [15])
    assert table.type(" ".join(map(str, range(1, 15)))).counts == [14]
    assert (spaces(table), table.phase) == ((3, 0), "HARE")


def with_the_box(*answers, deals="yes"):
    table = Table(quick=False)
    for answer in ("one", "fox", "yes", deals, *answers):
        table.type(answer)
    return table


def test_the_track_is_counted_before_the_first_race():
    table = with_the_box()
    assert (table.keys, table.race) == (["offer_board"], None)
    for answer in ("yes", "short", "14", "3", "no more", "yes", "15", "15", "carrot"):
        table.type(answer)
    assert (table.race.board.finish, spaces(table)) == (14, (4, 3))


@pytest.mark.parametrize(
    ("hop", "space"),
    [("two / yes", 6), ("two / back", 2), ("one step back", 3), ("none", 4), ("six", 10)],
)
def test_an_uncounted_tracks_carrot_is_found_by_the_family(hop, space):
    table = with_the_box("no", "15", "0", "four", "15", "0", "carrot")
    assert (table.keys[-1], table.position.hare) == ("ask_hop", 4)
    for answer in hop.split(" / "):
        table.type(answer)
    assert (table.phase, table.position.hare) == ("TASK", space)


def test_an_uncounted_track_ends_no_race_and_is_offered_once():
    table = with_the_box("no", *["15", "15", "rest"] * 9)
    assert (table.phase, table.position.tortoise) == ("TASK", 36)
    assert (table.type("we reached the finish").type("yes").phase, spaces(table)) == (
        "FINISH",
        (36, 0),
    )
    assert table.type("yes").phase == "TASK"


@pytest.mark.parametrize("code", ["en", "hu"])
def test_an_ordinary_turn_with_the_box_is_short(code):
    """Only a child's first exact lift adds to it, and that is news."""
    for count, card in product((19, 21, 24, 25, 29), Card):
        table = after("15 / 0 / 2", code, young=count == 25)
        lines = [table.lines[-1]]
        for answer in ("24", str(count), table.host.word(f"card_{card}")):
            lines += table.type(answer).lines
        said = [Host(table.language).say(it) for it in lines[:-1] if it.key != "first_exact"]
        assert table.phase == "TASK"
        assert len(" ".join(said).split()) <= 22, said
