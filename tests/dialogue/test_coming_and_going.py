import time

import pytest

from assistant.game.records import Player
from assistant.messages.events import TaskSet
from assistant.messages.settings import Settings
from assistant.storage import settings
from tests.support.table import Table


def family(*names, code="en", **options):
    return Table(code, settings=Settings(players=tuple(map(Player, names))), **options)


def lifters(table):
    return [turn.player.name for turn in table.position.turns]


@pytest.mark.parametrize(("code", "text"), [("en", "skip my turn"), ("hu", "kihagyom")])
def test_a_skipped_task_goes_to_the_next_child_and_nothing_moves(code, text):
    table = family("Anna", "Ben", "Cleo", code=code).type(text)
    assert TaskSet("Ben", 15) in table.outputs
    assert (table.position.tortoise, table.position.hare) == (0, 0)
    assert lifters(table.type("14").type("14").type("14")) == ["Ben", "Cleo", "Anna"]


def test_a_skip_can_be_undone_and_does_not_hide_the_task_from_a_correction():
    assert family("Anna", "Ben").type("skip my turn").type("undo").race.player.name == "Anna"
    table = family("Anna", "Ben", tasks="table").type("12").type("12").type("15").type("I pass")
    table.type("no, sixteen")
    assert (table.counts, table.position.task, table.race.player.name) == ([12], 16, "Anna")


def test_after_a_skip_the_count_before_is_not_mended_unasked():
    table = family("Anna", "Ben").type("14").type("skip my turn").type("no, three")
    assert (table.phase, table.counts) == ("CHECKING", [14])


def test_a_newcomer_is_next_and_stays_for_the_rematch():
    table = family("Anna", "Ben", finish=12).type("14").type("can I play too").type("the lion")
    assert table.race.player.name == "Ben"
    assert lifters(table.type("14").type("14").type("14")) == ["Anna", "Ben", "Lion", "Anna"]
    assert table.type("yes").names == ["Ben", "Lion", "Anna"]
    assert [player.name for player in table.family.usual] == ["Anna", "Ben"]


@pytest.mark.parametrize(("code", "text"), [("en", "Ben is leaving"), ("hu", "Ben kiszáll")])
def test_the_next_child_takes_over_from_one_who_leaves(code, text):
    table = family("Anna", "Ben", "Cleo", code=code).type("14").type(text)
    assert (table.keys, len(table.names)) == (["is_leaving"], 3)
    table.type({"en": "yes", "hu": "igen"}[code])
    assert (table.names, TaskSet("Cleo", 15) in table.outputs) == (["Anna", "Cleo"], True)
    assert lifters(table.type("14").type("14").type("14")) == ["Anna", "Cleo", "Anna", "Cleo"]


def test_a_name_that_cannot_be_heard_is_asked_for_and_may_come_back():
    table = family("Anna", "Ben").say("somebody has to go")
    assert table.sentences == ["Is Anna leaving the race?"]
    assert table.say("no").say("yes").names == ["Anna"]
    assert table.type("Ben wants to play").names == ["Anna", "Ben"]


@pytest.mark.parametrize(
    ("players", "text", "key"),
    [
        ("ABCDEFGH", "can I play too", "table_is_full"),
        ("A", "I'm leaving", "last_player"),
        ("A", "skip my turn", "cannot_skip_alone"),
        ("A", "speak French", "cannot_language"),
    ],
)
def test_what_cannot_be_granted_is_told_what_can(players, text, key):
    table = family(*players).type(text)
    assert (table.keys[0], table.names, table.phase) == (key, list(players), "COUNT")


@pytest.mark.parametrize(
    ("code", "text"), [("en", "Young Tortoise for Ben"), ("hu", "Ifjú Teknős Bennek")]
)
def test_young_tortoise_for_one_child(code, text):
    table = family("Anna", "Ben", code=code).type(text)
    assert [player.young for player in table.family.settings.players] == [False, True]
    assert [turn.steps for turn in table.type("16").type("16").position.turns] == [0, 3]


def test_young_tortoise_is_taken_back():
    table = family("Anna", "Ben").type("young tortoise for everyone")
    table.type("no more young tortoise for Anna")
    assert [player.young for player in table.race.players] == [False, True]


def test_the_language_changes_and_the_race_goes_on():
    table = family("Fox", "Ben").type("14").say("speak Hungarian")
    assert table.sentences == ["Shall I speak Hungarian from now on?"]
    assert table.say("yes").sentences[-1] == "Ben, emelj le tizenöt lapot!"
    assert table.type("tizenhárom").counts == [14, 13]
    assert (table.family.settings.language, table.names) == ("hu", ["Róka", "Ben"])
    assert table.race.players[0].key == table.position.turns[0].player.key


def test_one_thing_is_changed_at_same_as_last_time():
    table = Table(quick=False, settings=Settings(players=(Player("Anna"),), track="short"))
    assert table.type("the long track").race.board.finish == 30
    assert (table.family.settings.track, table.names) == ("long", ["Anna"])


def test_another_animal_is_the_same_child():
    table = family("Fox", "Owl").type("15").type("0").type("I want to change my animal")
    assert table.type("owl").keys[0] == "animal_taken"
    assert table.type("lion").names == ["Lion", "Owl"]
    assert "two exact lifts in a row" in table.type("15").type("what's Lion's streak").sentences[0]


def test_each_rematch_begins_with_the_next_child_unless_another_is_chosen():
    table, starters = family("Anna", "Ben", "Cleo", finish=5), []
    for wish in ("", "", "", "Anna goes first", ""):
        starters.append(table.race.player.name)
        table.type("15").type(wish or "help").type("15").type("yes")
    assert starters == ["Anna", "Ben", "Cleo", "Anna", "Anna"]


@pytest.mark.parametrize(
    ("parent_chooses", "names"), [(False, {"Anna", "Lion"}), (True, {"Ben", "Cili"})]
)
def test_who_plays_tonight_survives_a_restart(play, home, parent_chooses, names):
    home.mkdir()
    (home / "settings.toml").write_text('track = "short"\nplayers = ["Anna", "Ben"]')
    table = play("--new").type("Ben is leaving", "yes", "can I play too", "no", "lion")
    table.type("new race", "yes", "10")
    if parent_chooses:
        table.save(players=[{"name": "Cili"}], removed=["anna", table.race.players[1].key])
        settings.save(home, {"playing": ("ben", table.family.chosen[-1].key)})
    assert set(play("--resume").type("new race", "yes").names) == names


@pytest.mark.parametrize(
    ("meanwhile", "names"),
    [
        ("nothing", ["Anna", "Lion"]),
        ("a parent's choice", ["Anna", "Ben"]),
        ("an edit", ["Ben"]),
        ("a night", ["Anna", "Ben"]),
    ],
)
def test_who_plays_tonight_survives_a_restart_with_no_resume(
    play, home, monkeypatch, meanwhile, names
):
    home.mkdir()
    (home / "settings.toml").write_text('track = "short"\nplayers = ["Anna", "Ben"]')
    table = play("--new").type("Ben is leaving", "yes", "can I play too", "no", "lion")
    if meanwhile == "a parent's choice":
        table.save(players=[{"key": "ben", "joins": True}], removed=[table.race.players[1].key])
    table.close()
    if meanwhile == "an edit":
        settings.save(home, {"playing": ("ben",)})
    if meanwhile == "a night":
        morning = time.time() + 12 * 3600
        monkeypatch.setattr(time, "time", lambda: morning)
    assert play().type("no", "yes").names == play("--new").names == names


def test_a_name_that_is_an_everyday_word_counts_only_as_a_name():
    assert family("Anna", "Will").type("I will go first").sentences == ["Does Anna go first?"]
    assert family("Anna", "Will").type("Will goes first").names == ["Will", "Anna"]
