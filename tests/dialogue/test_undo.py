"""Undo takes back the last thing that the family did."""

from copy import deepcopy

import pytest

from assistant.game.position import Due
from assistant.messages.intents import Act, Intent, Reference
from assistant.storage import boards, journal, settings
from tests.support.table import LAYING_THE_TRACK

NEW = ("--new", "--seed", 1, "--players", "Anna,Ben,Cleo")
FIRST_EVENING = ("two", "fox", "no", "yes", *LAYING_THE_TRACK)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_leave_comes_before_the_lift_behind_it(play, restarts):
    table = play(*NEW).type("10", "Ben is leaving", "yes")
    table = play("--resume") if restarts else table
    assert (table.type("undo").names, table.lifts) == (["Anna", "Ben", "Cleo"], [("Anna", 10)])
    assert table.race.player.name == "Ben"
    assert table.type("undo").lifts == []
    assert table.type("new race", "yes").names == ["Anna", "Ben", "Cleo"]


def test_a_newcomer_leaves_no_trace(play, home):
    table = play(*NEW).type("10", "can I play too", "fox", "undo")
    assert (table.asked, table.names) == ("which_animal", ["Anna", "Ben", "Cleo"])
    assert (table.type("undo").asked, table.lifts) == ("lift", [("Anna", 10)])
    assert settings.read(home).players == ()


def test_a_wrong_animal_is_chosen_again_and_the_lift_before_it_stays(play, home):
    table = play().type(*FIRST_EVENING, "10", "owl", "undo")
    assert (table.asked, table.lifts) == ("next_animal", [("Fox", 10)])
    assert table.type("bear").names == ["Fox", "Bear"]
    assert [child.name for child in settings.read(home).players] == ["Fox", "Bear"]


def test_the_set_up_is_taken_back_from_the_first_lift_to_its_first_question(play, home):
    table = play().type(*FIRST_EVENING)
    asked = [table.type("undo").asked for _ in FIRST_EVENING]
    assert asked[:4] == ["say_when_laid"] * 4
    assert asked[4:] == ["all_can_count", "have_box", "youngest_animal", "how_many_players"]
    assert (settings.read(home).players, settings.read(home).track) == ((), None)
    assert journal.race_files(home) == []
    assert table.type("one", "owl", "no", "yes", *LAYING_THE_TRACK).names == ["Owl"]


@pytest.mark.parametrize(
    "lines",
    [("new race", "yes"), ("the short track", "yes"), ("let's practice", "yes")],
)
def test_an_abandoned_race_comes_back_with_its_tokens(play, home, lines):
    table = play(*NEW)
    race = table.type(str(table.race.position.task)).race
    assert table.type(*lines).race is not race
    assert table.type("undo").race is race
    assert "The Tortoise goes four steps forward, to space four." in table.sentences[-3:]
    assert (table.family.evening.track, table.family.evening.practice) == ("long", False)
    lifts = table.type("3").lifts
    assert (play("--resume").lifts, len(journal.race_files(home))) == (lifts, 1)


def test_a_race_that_was_not_resumed_is_offered_again(play):
    play().type(*FIRST_EVENING, "10")
    table = play().type("no", "yes", "undo", "undo")
    assert table.asked == "offer_resume"
    assert (
        table.type("yes", "owl", "11").lifts == play("--resume").lifts == [("Fox", 10), ("Owl", 11)]
    )


def test_a_rematch_and_then_the_win(play):
    table = play(*NEW).type("we won", "yes", "yes", "undo")
    assert (table.phase, table.scene.winner) == ("FINISH", "tortoise")
    assert table.type("undo").phase == "COUNT"


def test_a_counted_track_is_forgotten(play, home):
    table = play("--hare", "table").type("one", "fox", "yes", "yes")
    table.type("yes", "short", "24", "5", "no more", "yes")
    assert (table.race.board.finish, list(boards.own(home))) == (24, ["short"])
    assert (table.type("undo").asked, boards.own(home)) == ("read_back", {})
    assert table.type("no", "22", "no more", "yes").race.board.finish == 22


def test_a_change_to_one_child(play, home):
    table = play().type(*FIRST_EVENING, "young tortoise for Fox", "undo")
    assert (table.race.players[0].young, settings.read(home).players[0].young) == (False, False)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (("louder", "undo"), "the change to my voice"),
        (("pause", "undo"), "the break"),
        (("pause", "louder", "undo", "go on"), "the change to my voice"),
        (("speak Hungarian", "vond vissza"), "the new language"),
        (("quit", "undo"), "what you just said"),
        (("no, eleven", "undo"), "the correction"),
        (("skip my turn", "undo"), "Ben's skip"),
        (("Cleo is leaving", "yes", "undo"), "Cleo leaving"),
        (("the hare is on nine", "undo"), "the new place"),
        (("9", "undo"), "Ben's lift"),
    ],
)
def test_it_takes_back_the_last_thing_and_says_what_that_was(play, home, lines, said):
    table = play(*NEW).type("10")
    position = deepcopy(table.race.position)
    assert f"I took back {said}." in table.type(*lines).sentences
    assert (table.race.position, table.asked, table.family.language) == (position, "lift", "en")
    assert (settings.read(home).volume, len(table.names)) == (0.7, 3)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    "since", [("two",), ("two", "skip my turn"), ("two", "Ben is leaving", "yes")]
)
def test_undo_after_a_tapped_mend_takes_back_that_mend(play, since, restarts):
    table = play(*NEW, "--tasks", "table", "--hare", "table").type("15", "15", *since)
    before = deepcopy(table.race.position), table.names
    about = Reference(subjects=frozenset([Due.COUNT]), turn=0)
    assert table.tap(Intent(Act.CORRECT, 3, about=about)).listen().lifts == [("Anna", 3)]
    table = play("--resume") if restarts else table
    assert (table.type("undo").race.position, table.names) == before
    assert table.type("undo").lifts == [("Anna", 15)]
