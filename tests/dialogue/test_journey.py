import shutil
from itertools import product
from pathlib import Path

import pytest

from assistant.dialogue.host import journey
from assistant.game import cups
from assistant.game.board import Animal
from assistant.game.records import Cup, Player
from assistant.language import available, load
from assistant.language.host import Host
from assistant.messages.intents import Act, Intent
from assistant.messages.settings import Settings
from tests.support.table import Table

NEW = ("--new", "--players", "Anna,Ben")
WIN, LOSS = ("0", "we won", "yes"), ("0", "the hare won", "yes")
MOST_WORDS_IN_A_SENTENCE = 24


def story(table):
    """The keys of the story's lines that were said since the last call."""
    lines, table.sentences = [table.lines[it] for it in table.sentences], []
    return [
        f"{it.key} {it.values['deed'].key}" if "deed" in it.values else it.key
        for it in lines
        if "deed" in it.values or it.key.startswith(cups.NAMES)
    ]


def test_a_win_and_a_loss_each_move_the_story_on(play):
    table = play(*NEW)
    assert story(table) == ["carrot_win1_scene", "carrot_win1_goal"]
    assert story(table.type(*WIN)) == ["happened carrot_win1_deed", "carrot_win1_then"]
    assert story(table.type("yes")) == ["carrot_win2_scene", "carrot_win2_goal"]
    assert story(table.type(*LOSS)) == ["happened carrot_loss1_deed", "carrot_loss1_then"]
    assert story(play(*NEW)) == [
        *("last_time carrot_loss1_deed", "carrot_loss1_next", "carrot_win2_goal")
    ]


def test_an_ordinary_turn_has_no_story(play):
    table = play(*NEW).type("0")
    story(table)
    assert story(table.type("0", "0", "0")) == []


@pytest.mark.parametrize("code", available())
def test_after_six_cups_the_places_come_round_and_the_hare_remembers(code):
    table, said = Table(code, finish=5, card="rest"), []
    for _ in range(7 * cups.WINS_A_CUP):
        for text in ("15", "15", {"en": "yes", "hu": "igen"}[code]):
            said += table.keys
            table.type(text)
    reasons = [it for it in said if it.endswith(("win1_scene", "win1_again"))]
    assert reasons == [*(f"{it}_win1_scene" for it in cups.NAMES), "carrot_win1_again"]
    assert "carrot_place_ending_again" in said


@pytest.mark.parametrize("code", available())
def test_every_score_has_its_words_and_they_are_short(code):
    host, deeds, scores = Host(load(code)), set(), range(cups.WINS_A_CUP)
    for number, ours, his, winner in product(range(12), scores, scores, Animal):
        deed, then = map(host.say, journey.after(Cup(number, ours, his), winner))
        deeds.add(deed)
        assert then
    assert len(deeds) == len(cups.NAMES) * 2 * cups.WINS_A_CUP
    for key, text in host.language.lines.lines.items():
        for sentence in text.replace("!", ".").split(".") if key.startswith(cups.NAMES) else ():
            assert len(sentence.split()) <= MOST_WORDS_IN_A_SENTENCE, key


def test_an_older_home_goes_on_in_mid_cup_and_is_told_the_reason_once(play, home):
    shutil.copytree(Path(__file__).parents[1] / "samples" / "version-3-cup", home)
    table = play(*NEW, "--tasks", "assistant")
    assert story(table) == ["carrot_win1_scene", "carrot_win2_scene", "carrot_win2_goal"]
    table.type(*WIN)
    assert story(play(*NEW))[:2] == ["last_time carrot_win2_deed", "carrot_win3_scene"]


def test_the_story_when_it_is_asked_for(play):
    table = play(*NEW).type(*WIN)
    story(table)
    assert story(table.type("what's going to happen?")) == ["carrot_win2_scene"]
    story(table.type("yes"))
    assert story(table.tap(Intent(Act.STORY)).listen()) == [
        *("carrot_win1_scene", "last_time carrot_win1_deed"),
        *("carrot_win2_scene", "carrot_win2_goal"),
    ]
    assert table.asked == "lift"


@pytest.mark.parametrize(("code", "text"), [("en", "know any jokes?"), ("hu", "tudsz egy viccet?")])
def test_the_jokes_differ_and_the_task_is_said_again(code, text):
    table = Table(code)
    assert table.type(text).keys == ["joke", "lift"]
    assert len({table.type(text).sentences[0] for _ in range(10)}) == 10


@pytest.mark.parametrize("children", [2, 3, 8])
def test_no_two_children_have_the_same_challenge_whoever_begins(children):
    players = tuple(Player(f"Child {letter}") for letter in "ABCDEFGH"[:children])
    table, feats = Table(finish=99, card="rest", settings=Settings(players=players)), {}
    for _ in range(4):
        for text in (*["9"] * children, "we won", "yes", "yes"):
            for it in (it for it in table.type(text).lines if it.key == "challenge"):
                assert it.values["name"] not in feats
                feats[it.values["name"]] = it.values["feat"].key
    assert len(set(feats.values())) == children
    for name, feat in feats.items():
        assert table.type(f"what's {name}'s challenge").lines[0].values["feat"].key == feat


def test_a_win_with_no_lift_is_no_win():
    table = Table().type("we won").type("yes")
    assert "first_win" not in table.keys
    assert table.type("how many times have we won").keys[0] == "no_wins_yet"
