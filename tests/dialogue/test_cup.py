import shutil
from dataclasses import replace
from pathlib import Path

from assistant.game import cups
from assistant.game.records import Cup, Player
from assistant.game.results import Outing, Result
from assistant.messages.settings import Settings
from tests.support import children
from tests.support.table import Table

NEW = ("--new", "--players", "Anna,Ben")
WIN, LOSS = ("0", "we won", "yes"), ("0", "the hare won", "yes")


def told(table):
    return [table.lines[sentence].key for sentence in table.sentences]


def test_a_cup_is_won_over_several_starts_and_remembered(play):
    assert told(play(*NEW).type(*WIN)).count("first_cup") == 1
    for race in (WIN, LOSS, WIN, WIN):
        assert "first_cup" not in told(play(*NEW).type(*race))
    table = play(*NEW)
    assert "cup_in_reach" in told(table)
    assert (
        table.type("how is the cup going").sentences[-1] == "You have four, and the Hare has one."
    )
    assert "You have won the Carrot Cup!" in table.type(*WIN).sentences
    table = play(*NEW)
    assert "The Cabbage Cup begins!" in table.sentences
    cup = table.scene.cup
    assert (cup.name, cup.tortoise, cup.hare, cup.won) == ("cabbage", 0, 0, ("carrot",))


def test_an_undone_finish_an_abandoned_race_and_a_lesson_do_not_count(play):
    table = play(*NEW).type(*WIN)
    assert table.scene.cup.tortoise == 1
    assert table.type("undo").scene.cup.tortoise == 0
    table.type(*WIN, "yes", "10", "let's practise", "yes", *["ten"] * 2, *["ten"] * 6)
    assert (table.asked, table.scene.cup) == ("race_now", None)
    assert (play(*NEW).scene.cup.tortoise, play(*NEW).scene.cup.hare) == (1, 0)


def test_a_win_with_no_lifts_earns_nothing_towards_the_cup(play):
    table = play(*NEW).type("we won", "yes")
    assert (table.scene.winner, table.scene.cup.tortoise) == ("tortoise", 0)
    assert not any("cup" in key for key in told(table))
    assert play(*NEW).scene.cup.tortoise == 0


def test_a_lost_race_is_not_rubbed_in_and_a_lost_cup_leads_to_the_next(play):
    table = play(*NEW).type(*LOSS)
    table.sentences.clear()
    table.type(*["yes", *LOSS] * 3)
    assert not any("cup" in key for key in told(table))
    assert "cup_lost" in told(table.type("yes", *LOSS))
    assert (table.type("yes").scene.cup.name, table.scene.cup.won) == ("cabbage", ())


def test_each_child_is_told_one_challenge_and_once_that_it_is_done():
    table = Table(
        finish=99, card="rest", settings=Settings(players=(Player("Anna"), Player("Ben")))
    )
    assert table.type("what's my challenge").keys == ["no_challenge_yet"]
    lines = table.type("0").type("we won").type("yes").type("Anna goes first").type("yes").lines
    for _ in range(5):
        lines += table.type("14").lines + table.type("5").lines
    news = [(it.key, it.values["name"]) for it in lines if it.key.startswith("challenge")]
    assert news == [("challenge", "Anna"), ("challenge", "Ben"), ("challenge_done", "Anna")]
    assert (
        table.type("14").type("14").type("what's Ben's challenge").sentences[1] == "Only two to go!"
    )


def test_a_challenge_fits_the_child():
    def feats(spread):
        lifts = children.lifts(0, 40, spread=spread)
        lifts = [replace(it, steps=int(0 <= it.task - it.count < 4)) for it in lifts]
        outings = [Outing(Result(lifts, None, practice=False), lifts)]
        return {cups.challenge(outings, Cup(number)).feat for number in range(4)}

    assert cups.Feat.EXACT in feats(0.06)
    assert cups.Feat.EXACT not in feats(0.3)


def test_a_stored_home_with_a_cup_and_a_level_opens_whole(play, home):
    shutil.copytree(Path(__file__).parents[1] / "samples" / "version-3-cup", home)
    table = play("--resume")
    lineup, (lift,) = table.race.lineup, table.race.position.turns
    assert (lineup.cup.tortoise, lineup.head_starts, lineup.hare) == (1, (0, 5), "table")
    assert (lift.skipped, table.family.settings.level) == ((13,), 1)
