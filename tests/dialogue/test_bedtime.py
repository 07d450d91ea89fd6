from collections import Counter
from datetime import datetime

import pytest

from assistant.dialogue.family import night
from assistant.game.records import Player
from assistant.messages.intents import Act, Intent
from assistant.messages.patches import Preference
from assistant.messages.settings import Settings
from assistant.session.inbox import Errand
from tests.support.live_table import LiveTable
from tests.support.table import Table

MINUTE, HOUR = 60, 3600
THREE = tuple(map(Player, ("Anna", "Ben", "Cleo")))
WITH_THE_BOX = ("--new", "--players", "Anna,Ben,Cleo", "--tasks", "table", "--hare", "table")
A_TURN = ("15", "9", "rest")
ANSWERS = dict(zip(("TASK", "COUNT", "HARE"), A_TURN, strict=True))
WARNINGS = ("bedtime_soon", "last_round", "last_turn")


def family(bedtime="", **options):
    """The table's clock begins at 19:00."""
    options = {"finish": 20, "card": "rest"} | options
    return Table(settings=Settings(players=THREE, bedtime=bedtime), **options)


def turns(race):
    return Counter(turn.player.name for turn in race.position.turns)


def told(table):
    return [table.lines[sentence].key for sentence in table.sentences]


@pytest.fixture
def clock(monkeypatch):
    """The computer's own, which begins at 19:00. Add to its only item."""
    now = [datetime(2026, 3, 2, 19).timestamp()]
    monkeypatch.setattr("time.time", lambda: now[0])
    return now


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("answers", range(9))
@pytest.mark.parametrize("way", ["voice", "minutes", "page"])
def test_the_round_is_finished_from_every_phase_of_a_turn(play, clock, way, answers, restarts):
    table = play(*WITH_THE_BOX, *(["--minutes", "10"] if way == "minutes" else []))
    table.type(*(A_TURN * 6)[: 9 + answers])
    if way == "voice":
        table.type("it's bedtime")
    elif way == "page":
        table._run(Errand(lambda: [Preference({"bedtime": "19:10"})]))
    clock[0] += 11 * MINUTE
    if restarts:
        table = play("--resume")
    while table.phase != "GOODBYE":
        table.type(ANSWERS[table.phase])
    has_begun = answers >= 2 or not restarts
    assert sum(key in WARNINGS for key in told(table)) <= 1
    assert ("goodnight" if has_begun else "past_bedtime") in told(table)
    clock[0] += 20 * HOUR
    assert turns(play("--resume").race) == dict.fromkeys(("Anna", "Ben", "Cleo"), 1 + has_begun)


@pytest.mark.parametrize(
    ("code", "text"),
    [("en", "okay kids, you've got 5 minutes"), ("hu", "még öt percet kaptok")],
)
def test_it_warns_once_and_ends_with_the_round_in_which_the_time_is_up(code, text):
    table = family(code=code).say(text, after=0)
    assert (table.keys, table.counts) == (["bedtime_in"], [])
    keys = []
    while table.phase != "GOODBYE":
        keys.append(table.say("9", after=40).keys)
    assert [at for at, it in enumerate(keys, 1) if set(it) & set(WARNINGS)] == [5]
    assert set(turns(table.race).values()) == {3}
    assert keys[-1][-3:] == ["race_is_kept", "carrot_place_goodnight", "goodnight"]


@pytest.mark.parametrize("fixed", [{"minutes": 9}, {"bedtime": "19:09"}])
@pytest.mark.parametrize(
    "plea", ["one more minute", "five more minutes", "can we have ten more minutes?", "undo"]
)
def test_a_parents_bedtime_cannot_be_put_off(fixed, plea):
    table = family(**fixed).say("9", after=9 * MINUTE).say(plea).say("yes")
    assert table.conversation._timeline.shown.bedtime_is_fixed
    while table.phase != "GOODBYE":
        table.say("9")
    assert table.counts == [9, 9, 9]


def test_a_bedtime_that_was_said_can_be_put_off_and_undone():
    for way_out in ("ten more minutes", "undo"):
        table = family().say("last turn").say(way_out)
        assert [table.say("9").phase for _ in range(4)] == ["COUNT"] * 4


def test_a_doubtful_bedtime_and_one_more_minute_are_asked_back():
    assert family().say("it's bedtime", sure=False).keys == ["ask_bedtime"]
    table = family().say("one more minute")
    assert (table.keys, table.say("no").family.bedtime) == (["ask_bedtime_in"], None)
    assert family().say("ten more minutes", sure=False).say("yes").keys[0] == "bedtime_in"


@pytest.mark.parametrize(
    "text", ["the pasta needs five more minutes", "is it bedtime?", "it's not bedtime"]
)
def test_talk_sets_no_bedtime(text):
    table = family().type(text)
    assert (table.family.bedtime, table.counts, table.phase) == (None, [], "COUNT")


def test_a_skip_or_a_leave_begins_no_other_round():
    for last in (["skip my turn"], ["Cleo is leaving", "yes"]):
        table = family().type("9").type("last round").type("9")
        assert [table.type(text).phase for text in last][-1] == "GOODBYE"


def test_a_newcomer_has_a_turn_in_the_last_round():
    table = family().type("last round").type("can Granny play").type("yes")
    while table.phase != "GOODBYE":
        table.type("9")
    assert turns(table.race) == dict.fromkeys(("Anna", "Granny", "Ben", "Cleo"), 1)


def test_a_round_that_is_dragged_out_is_left_for_another_day():
    table = family(minutes=1).say("9").say("pause")
    assert "race_is_kept" in table.say("go on", after=20 * MINUTE).keys
    assert "goodnight" in family(minutes=1).wait(5 * MINUTE).keys


def test_no_race_is_begun_that_cannot_fit():
    table = family(minutes=8).say("15", after=4 * MINUTE)
    assert table.say("new race").say("yes").keys[0] == "no_time_for_a_race"
    assert (table.counts, table.phase) == ([15], "COUNT")
    for _ in range(4):
        table.say("15")
    assert {"tortoise_wins", "no_time_for_a_race", "goodnight"} <= set(table.keys)
    assert family(bedtime="19:03").keys == ["no_time_for_a_race", "change_bedtime"]
    assert family(minutes=3).phase == "COUNT"


def test_bedtime_at_the_finish_or_in_the_set_up_is_goodnight_at_once():
    assert family(finish=5).type("15").type("15").type("it's bedtime").phase == "GOODBYE"
    assert Table(quick=False).type("two").type("time for bed").phase == "GOODBYE"
    assert family().type("stop playing").type("yes, it's bedtime").keys == ["goodbye"]


def test_always_on_it_sleeps_until_the_morning_and_goes_on_with_the_race():
    table = family("19:10", standby=True)
    for _ in range(3):
        table.say("14", after=4 * MINUTE)
    assert (table.phase, table.type("9").counts) == ("ASLEEP", [14] * 3)
    assert table.say("hey tortoise", after=HOUR).keys == ["past_bedtime"]
    assert table.say("hey tortoise", after=10 * HOUR).keys[-1] == "offer_resume"
    assert table.say("yes").say("14").counts == [14] * 4


@pytest.mark.parametrize("time", ["", "20:30"])
def test_a_parent_who_clears_it_or_moves_it_lets_play_go_on(home, clock, time):
    def save(table, bedtime):
        return table._run(Errand(lambda: [Preference({"bedtime": bedtime})])).listen()

    table = LiveTable(home, "--new", "--players", "Anna,Ben", "--screen").listen().type("9")
    assert not table.scene.bedtime_is_fixed
    assert told(save(table, "18:59"))[-1] == "last_round"
    assert (table.scene.bedtime_is_fixed, table.type("9").phase) == (True, "ASLEEP")
    assert save(table, time).scene.bedtime_is_fixed == bool(time)
    table.tap(Intent(Act.WAKE)).type("yes", "9", "9", "9")
    assert (len(table.lifts), table.phase) == (5, "COUNT")
    table.close()


@pytest.mark.parametrize("ending", [["9", "9"], ["goodbye", "yes"]])
def test_minutes_are_spent_once_the_evening_has_ended(play, clock, ending):
    table = play("--new", "--players", "Anna,Ben", "--minutes", "1")
    clock[0] += 2 * MINUTE
    assert table.type(*ending).phase == "GOODBYE"
    assert play("--resume").type("9", "9", "9").phase == "COUNT"


def test_by_touch(play):
    table = play("--new", "--players", "Anna")
    assert told(table.tap(Intent(Act.BEDTIME, 10)).listen())[-1] == "bedtime_in"
    assert table.tap(Intent(Act.BEDTIME)).type("9").phase == "GOODBYE"


@pytest.mark.parametrize(
    ("setting", "hour", "hours_left"),
    [
        *(("19:30", 15, 4.5), ("19:30", 23, -3.5), ("19:30", 2, -6.5), ("19:30", 7, 12.5)),
        *(("22:30", 7, 15.5), ("00:30", 23, 1.5), ("00:30", 1, -0.5)),
    ],
)
def test_a_time_of_day_holds_until_the_morning(setting, hour, hours_left):
    now = datetime(2026, 1, 12, hour).timestamp()
    assert night.daily(setting, now) - now == hours_left * HOUR
