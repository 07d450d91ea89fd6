from statistics import fmean

import pytest

from assistant.game import ladder
from assistant.game.habits import Habit
from assistant.game.records import Lineup, Player
from assistant.messages.intents import Act, Intent
from assistant.messages.settings import Settings
from assistant.storage import settings
from assistant.storage.boards import assumed
from tests.benchmarks.races import simulate
from tests.support import children
from tests.support.program import assert_refused, tortoise
from tests.support.table import Table

NEW = ("--new", "--seed", 1, "--players", "Anna,Ben", "--track", "short")


@pytest.mark.parametrize(("young", "spread"), [(False, 0.12), (True, 0.3)])
def test_the_quick_simulator_agrees_with_whole_races(young, spread):
    board = assumed()["short"]
    whole = fmean(simulate(board, young, spread, seed)[0] for seed in range(500))
    quick = ladder.chance(Lineup(board, (Player("A", young),)), [Habit(spread=spread)])
    assert quick == pytest.approx(whole, abs=0.07)


@pytest.mark.parametrize("spread", [0.06, 0.3])
@pytest.mark.slow
def test_simulated_families_who_take_the_offers_come_to_win_most_races(spread):
    races = [it for seed in range(2) for it in children.races(seed, 30, spread=spread)[8:]]
    assert 0.5 <= fmean(winner == "tortoise" for _, winner in races) <= 0.8


def test_a_family_that_declines_keeps_the_rulebooks_game():
    assert {level for level, _ in children.races(0, 6, spread=0.3, takes_offers=False)} == {0}


def after_losses(how_many):
    table = Table(quick=False, settings=Settings(players=(Player("Anna"),), track="short"))
    table.type("yes")
    for _ in range(how_many):
        if table.keys[-1] == "offer_easier":
            table.type("no")
        table.type("the hare won").type("yes")
        table.type("again")
    return table


def test_an_offer_comes_after_a_run_and_ever_more_rarely():
    assert [after_losses(n).keys[-1] == "offer_easier" for n in range(1, 6)] == [0, 1, 0, 1, 0]


@pytest.mark.parametrize("answer", ["yes", "make it easier"])
def test_an_offer_that_is_taken_says_what_changed(answer):
    table = after_losses(2).type(answer)
    assert table.keys[0].startswith("level_")
    assert table.race.lineup.level == table.family.settings.level < 0
    assert table.type("undo").keys[-1] == "offer_easier"


def test_new_asks_nothing_and_only_suggests():
    table = Table()
    told = [table.type("the hare won").type("yes").keys + table.type("yes").keys for _ in range(2)]
    assert ["suggest_easier" in keys for keys in told] == [False, True]
    assert (table.phase, table.race.lineup.level) == ("COUNT", 0)


def test_the_ladder_from_end_to_end_deals_the_same_cards(play, home):
    table = play(*NEW)
    decks, steps = (table.race.header.task_deck, table.race.header.hare_deck), []
    for wish in ["easier"] * 4 + ["harder"] * 6 + ["the normal race"]:
        table.sentences.clear()
        race = table.type(wish).race
        assert table.lines[table.sentences[0]].key.startswith(("level_", "already_"))
        assert (race.header.task_deck, race.header.hare_deck) == decks
        steps.append((race.position.tortoise, race.position.hare, race.player.young))
    easier = [(8, 0, False), (0, 0, True), (10, 0, True), (10, 0, True)]
    harder = [(0, 0, True), (8, 0, False), (0, 0, False), (0, 5, False), *[(0, 10, False)] * 2]
    assert steps == [*easier, *harder, (0, 0, False)]


def test_a_level_is_kept_and_a_head_start_survives_undo_and_resume(play, home):
    play(*NEW).type("make it harder", "10", "undo")
    assert (play("--resume").race.position.hare, settings.read(home).level) == (5, 1)
    assert "a head start for the Hare" in tortoise("settings").stdout


@pytest.mark.parametrize(("answer", "lifts", "tortoise_on"), [("yes", 0, 12), ("no", 1, 0)])
def test_a_head_start_in_mid_race_needs_a_new_race(answer, lifts, tortoise_on):
    table = Table().type("20").type("make it easier").type(answer)
    assert (table.phase, len(table.counts), table.position.tortoise) == (
        "COUNT",
        lifts,
        tortoise_on,
    )


def test_young_tortoise_counts_at_once_and_can_be_undone():
    table = Table(settings=Settings(players=(Player("Anna"),), level=-1)).type("20")
    assert table.type("easier").race.player.young
    assert (table.type("undo").race.player.young, table.family.settings.level) == (False, -1)


def test_a_level_that_adds_nothing_for_young_children_is_passed_over():
    assert Table(young=True).type("easier").type("easier").family.settings.level == -3


def test_young_tortoise_that_was_offered_in_a_race_lasts():
    table = Table(quick=False).type("let's play")
    for _ in range(2):
        table.type(str(table.position.task + 1))
    assert table.type("yes").type("new race").type("yes").race.player.young


def test_a_level_that_does_not_exist_is_refused(home):
    home.mkdir()
    (home / "settings.toml").write_text("version = 3\nlevel = 7")
    assert_refused(tortoise("settings"), "level")


def test_too_hard_asks_what_to_change():
    assert Table().type("this is too hard").type("smaller numbers").keys == ["how_far_can_count"]
    assert Table().type("too easy").type("a harder race").position.hare > 0


def test_who_deals_changes_in_mid_race_and_is_kept(play, home):
    table = play(*NEW).type("10", "we want to use our own cards", "20")
    assert table.asked == "read_hare"
    assert table.type("rest").asked == "read_task"
    assert table.type("you deal the tasks").asked == "lift"
    stored = settings.read(home)
    assert (stored.tasks, stored.hare) == ("assistant", "table")
    position = table.race.position
    assert play("--resume").race.position == position
    assert play("--resume").type("undo", "undo", "undo").lifts == []


def test_the_hares_card_that_is_due_is_dealt_when_the_referee_takes_over():
    table = Table(hare="table").type("14").type("you deal")
    assert (table.position.hare, table.phase) == (2, "COUNT")
    assert table.race.header.lineup.hare == "table"


@pytest.mark.parametrize("wish", ["we_deal", "easier", "harder"])
def test_a_tap_that_would_last_is_asked_back(play, home, wish):
    table = play("--new").tap(Intent(Act.CHANGE, name=wish)).listen()
    before = settings.read(home)
    assert (table.phase, before.tasks, before.level) == ("ASIDE", "assistant", 0)
    table.tap(Intent(Act.YES))
    assert settings.read(home) != before
