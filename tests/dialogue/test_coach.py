import shutil
from pathlib import Path

import pytest

from assistant.game.records import Player
from assistant.messages.events import TaskSet
from assistant.messages.settings import Settings
from tests.support.program import tortoise
from tests.support.table import Table

TWO = Settings(players=(Player("Anna"), Player("Ben")))
WITHOUT_THIRTEEN = "1 2 3 4 5 6 7 8 9 10 11 12 14 15 16"


def test_a_hint_is_the_childs_own_and_true():
    table = Table(finish=99, card="rest", settings=TWO)
    assert table.type("give me a hint").keys[0] == "tip_too_early"
    for _ in range(8):
        table.type("18").type("14")
    assert "Anna: you usually lift about three too many" in table.type("a hint").sentences[0]
    assert "Ben: you usually lift about one too few" in table.type("a tip for Ben").sentences[0]


def test_a_tip_is_given_unasked_once_an_evening():
    table = Table(finish=99, card="rest")
    told = [key for count in ["9", "15"] * 10 for key in table.type(count).keys]
    assert told.count("tip_short") == 1


def test_skipped_numbers_are_kept_through_a_recount_a_correction_and_a_restart(play):
    table = play("--new", "--players", "Anna", "--tasks", "table", "--hare", "table")
    table.type("15", WITHOUT_THIRTEEN, "yes", "15", "no, fourteen", "rest")
    table.type(*["15", WITHOUT_THIRTEEN, "no", "rest"] * 2, *["15", "5", "rest"] * 5)
    assert "remember thirteen: twelve, thirteen" in " ".join(
        play("--resume").type("a hint").sentences
    )
    assert "; often skips thirteen." in tortoise("history").stdout


def test_the_races_of_an_older_home_count(play, home):
    (home / "history").mkdir(parents=True)
    for copy in range(8):
        old = Path(__file__).parents[1] / "samples" / "version-1" / "race.jsonl"
        shutil.copy(old, home / "history" / f"{copy}.jsonl")
    report = tortoise("history").stdout
    assert "is very steady" in report
    table = play("--new", "--players", report.partition(":")[0]).type("a hint", "how's the cup")
    keys = [table.lines[it].key for it in table.sentences]
    assert "tip_no_bias" in keys
    assert keys[-1] == "cup_is"  # It begins at nothing all.


def lesson(table, off=0):
    """Returns its piles to feel, and its tasks."""
    piles, tasks = [], []
    if table.type("let's practise").phase == "ASIDE":
        table.type("yes")
    while table.phase != "FINISH":
        if table.keys[-1] == "feel":
            piles.append(table.lines[-1].values["pile"])
            table.type(" ".join(map(str, range(1, piles[-1] + 1))))
        tasks += [it.number for it in table.outputs if isinstance(it, TaskSet)]
        table.type(str(tasks[-1] + off))
    return piles, tasks


def test_a_lesson_is_a_pile_to_feel_the_same_to_lift_and_its_neighbours():
    small = Settings(players=(Player("Anna", highest_task=10), Player("Ben")))
    table = Table(settings=small)
    assert lesson(table) == ([8, 10], [8, 10, 9, 11, 7, 9])
    assert (table.keys[-1], table.position.tortoise) == ("race_now", 0)
    assert table.type("how many times have we won").keys[0] == "no_wins_yet"
    assert not table.type("yes").race.lineup.practice


def test_the_pile_grows_with_the_child_and_shrinks_again():
    table = Table()
    assert [lesson(table, off)[0][0] for off in (0, 1, 3, 6, 0)] == [10, 12, 15, 15, 12]


@pytest.mark.parametrize("count", ["eight", "1 2 3 4 5 7 8 9 10"])
def test_a_wrong_pile_is_counted_once_more(count):
    table = Table().type("let's practise").type("yes")
    assert table.type(count).keys[-1] == "feel_again"
    assert (table.type(count).keys[-1], table.counts) == ("lift", [])


def test_a_lesson_is_mended_undone_and_resumed(play):
    table = play("--new", "--players", "Anna,Ben").type("let's practise", "yes", "ready", "12")
    assert (table.type("no, I lifted eleven").lifts, table.asked) == ([("Anna", 11)], "feel")
    assert (play("--resume").asked, play("--resume").type("ten", "undo").asked) == ("feel", "feel")
    table = play("--resume").type("9", "the tortoise is on five", "let's race")
    assert (table.asked, table.race.lineup.practice) == ("lift", False)


def test_the_practice_option_gives_a_lesson(play):
    assert play("--practice").type("let's play").asked == "feel"
    assert play("--practice", "--new").asked == "feel"


@pytest.mark.parametrize("lines", [("skip my turn",), ("Anna is leaving", "yes")])
def test_a_lessons_task_is_never_passed_to_another_child(lines):
    players = (Player("Anna", highest_task=6), Player("Ben"), Player("Cili", highest_task=9))
    table = Table(settings=Settings(players=players), practice=True).type("ready")
    for line in lines:
        table.type(line)
    while table.phase != "FINISH":
        table.type("ready" if table.keys[-1] == "feel" else str(table.position.task))
    tasks = {
        name: [it.task for it in table.position.turns if it.player.name == name]
        for name in ("Anna", "Ben", "Cili")
    }
    assert (tasks["Ben"], tasks["Cili"]) == ([10, 11, 9], [8, 9, 7])
    assert tasks["Anna"] == ([5, 6] if len(lines) == 1 else [])


def test_an_easier_race_in_a_lesson_is_said_to_be_for_the_race_after_it():
    table = Table(practice=True).type("easier")
    assert table.keys == ["after_the_lesson", "level_head_start", "feel"]
    assert table.type("let's race").position.tortoise == 12
