"""Each claim goes to the slot that its words point to, or is asked about."""

import pytest

from assistant.game.records import Player
from assistant.messages.events import Standing, TortoiseMoved
from assistant.messages.settings import Settings
from tests.support.table import Table

BOX = {"tasks": "table", "hare": "table"}


def play(lines, code="en", names=("Anna", "Ben"), **options):
    table = Table(code, task=11, settings=Settings(players=tuple(map(Player, names))), **options)
    for line in lines.split(" / "):
        table.type(line)
    return table


def turns(table):
    return [(it.player.name, it.task, it.count) for it in table.position.turns]


@pytest.mark.parametrize(
    ("code", "lines", "count"),
    [
        ("en", "10 / no, one too many", 12),
        ("en", "10 / no, it was exactly right", 11),
        ("en", "10 / no it was two short", 9),
        ("en", "11 / Anna lifted 9", 9),
        ("en", "10 / Anna had twelve / yes", 12),
        ("en", "10 / no, I counted wrong, one less / yes", 9),
        ("en", "10 / that's wrong, it's twelve", 12),
        ("hu", "10 / nem, eggyel több volt / igen", 11),
        ("hu", "10 / nem, eggyel több volt / nem / igen", 12),
        ("hu", "11 / Anna kilencet emelt", 9),
        ("hu", "10 / bocsi, kettő hiányzik", 9),
    ],
)
def test_a_correction_is_never_the_next_childs_lift(code, lines, count):
    table = play(lines, code)
    assert turns(table) == [("Anna", 11, count)]
    assert "Anna" in table.sentences[0]


@pytest.mark.parametrize(
    ("code", "lines", "count"),
    [
        ("en", "8 / I got one more than her / yes", 9),
        ("en", "8 / I got the same as Anna / yes", 8),
        ("en", "8 / thirteen oh there's one more fourteen", 14),
        ("en", "8 / look Anna, I got twelve", 12),
        ("en", "8 / it was twelve / no / yes", 12),
        ("hu", "8 / eggyel többet emeltem, mint Anna / igen", 9),
        ("hu", "8 / tizenhárom, ja van még egy, tizennégy", 14),
    ],
)
def test_this_childs_lift_in_other_words(code, lines, count):
    assert turns(play(lines, code)) == [("Anna", 11, 8), ("Ben", 11, count)]


@pytest.mark.parametrize(
    ("code", "lines", "first_turn", "card"),
    [
        ("en", "15 / 14 / two / 15 / no, Anna lifted thirteen / yes", (15, 13), "hop2"),
        ("en", "15 / 14 / four / 15 / the hare card was two not four / yes", (15, 14), "hop2"),
        ("en", "15 / 14 / two / 15 / Anna's task was fourteen / yes", (14, 14), "hop2"),
        ("en", "15 / 14 / two / no, sixteen / no / yes", (16, 14), "hop2"),
        ("en", "11 / 13 / actually the card says thirteen", (13, 13), None),
        ("en", "15 / 15 / no, I counted wrong, one less / yes", (15, 14), None),
        ("en", "15 / I didn't get fifteen / fourteen", (15, 14), None),
        ("en", "15 / 14 / one two three / two / one two", (15, 14), "hop2"),
        ("en", "15 / 14 / two / quit / nooo one more go / yes", (15, 14), "hop2"),
        (
            "hu",
            "15 / 14 / négy / 15 / a nyúl lapja kettes volt, nem négyes / igen",
            (15, 14),
            "hop2",
        ),
        ("hu", "15 / nem tizenötöt emeltem / tizennégy", (15, 14), None),
    ],
)
def test_with_the_box(code, lines, first_turn, card):
    table = play(lines, code, **BOX)
    assert (turns(table), table.position.turns[0].card) == ([("Anna", *first_turn)], card)
    assert table.position.task in (15, first_turn[0])


def test_an_earlier_lift_is_read_back_and_all_after_it_is_played_again():
    table = play("15 / 14 / copy / 12 / 12 / join / 9 / no, Anna lifted thirteen", **BOX)
    assert table.sentences == ["I have fourteen for Anna's lift. Was it thirteen?"]
    assert table.counts == [14, 12]
    events = [it for it in table.type("yes").outputs if isinstance(it, TortoiseMoved | Standing)]
    assert events == [TortoiseMoved(15, 13, 2, 2, "Anna"), Standing(6, 6)]


def test_only_each_childs_last_turn_can_be_mended():
    table = play("10 / 9 / 8")
    assert [(it.player.name, it.value) for it in table.race.slots if not it.is_dealt] == [
        ("Ben", 9),
        ("Anna", 8),
    ]


def test_the_last_hare_card_is_mended_after_the_finish():
    table = play("15 / 0 / négy / 15 / 0 / négy", "hu", finish=8, **BOX)
    table.type("nem is, hármas volt, rosszul néztem")
    assert (table.position.hare, table.position.winner, table.phase) == (7, None, "TASK")


@pytest.mark.parametrize(("answer", "lifts"), [("yes", [("Ben", 15, 12)]), ("no", [])])
def test_a_lift_out_of_turn_is_asked_about(answer, lifts):
    table = play("15 / Ben got twelve", **BOX)
    assert (table.keys, table.counts) == (["is_out_of_turn"], [])
    assert turns(table.type(answer)) == lifts


def test_a_yes_does_not_choose_between_two_offers():
    table = play("too easy / yes")
    assert (table.keys, table.position.hare) == (["which_one", "ask_too_easy"], 0)


def test_what_children_say_to_each_other_leaves_the_voice_alone():
    table = play("15 / I need to pee / hurry up / be quiet Ben / go on / slow down Anna", **BOX)
    assert table.family.settings == Settings(players=table.family.settings.players)
    assert table.type("hurry up").type("yes").family.settings.speed > 1


def test_a_child_who_does_not_know_the_card_is_asked_what_is_on_it():
    table = play("15 / 14 / I don't know", **BOX)
    assert table.sentences + table.type("no").sentences == [
        "Is there a number on it?",
        "Is there a carrot?",
    ]
    assert table.type("no").type("yes").position.turns[0].card == "rest"
    assert play("15 / 14 / help / yes / three", **BOX).position.hare == 3
