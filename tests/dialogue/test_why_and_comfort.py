import pytest

from assistant.game.records import Player
from assistant.messages.events import Heard
from assistant.messages.settings import Settings
from assistant.messages.utterances import Utterance
from tests.support.table import Table

TWO = Settings(players=(Player("Anna"), Player("Ben")))


def reply(table, text):
    return " ".join(table.type(text).sentences[:-1])


@pytest.mark.parametrize(
    ("count", "young", "reason"),
    [
        ("15", False, "exactly right, so the Tortoise took four steps"),
        ("13", False, "two short. Exactly right is four steps, so two short is two steps"),
        ("11", False, "four short. The Tortoise only walks when you're close"),
        ("16", False, "one too many. Too many cards are too heavy"),
        ("18", True, "three too many is one step."),
        ("19", True, "four too many. The Tortoise only walks when you're close"),
    ],
)
def test_why_gives_the_lifts_own_numbers(count, young, reason):
    table = Table(young=young, settings=TWO).type(count)
    told = reply(table, "why did the tortoise do that")
    assert told.startswith("Anna needed fifteen cards, and lifted ")
    assert reason in told
    assert "Hare" not in told
    assert (table.keys[-1], table.counts) == ("lift", [int(count)])


@pytest.mark.parametrize(
    ("hare", "count", "card", "reason"),
    [
        (0, "14", "three", "said three, so he hopped three steps, to space three"),
        (0, "14", "join", "So he ran to space three"),
        (9, "14", "join", "behind him, so he went back to space three"),
        (3, "14", "join", "both on space three already"),
        (2, "14", "rest", "So he stayed on space two"),
        (2, "14", "copy", "took three steps, so he took three too, to space five"),
        (2, "20", "copy", "didn't move, so he stayed on space two"),
        (0, "14", "carrot", "nearest carrot is on space four"),
        (9, "14", "carrot", "behind him, on space four"),
        (4, "14", "carrot", "right where he sat"),
    ],
)
def test_why_explains_each_card(hare, count, card, reason):
    table = Table(hare="table").type(f"the hare is on {hare}").type(count).type(card)
    assert reason in reply(table, "why did the hare move")
    assert reason in reply(table, "why")


def test_why_follows_a_correction_and_an_undo():
    table = Table().type("14").type("no, twelve")
    assert "lifted twelve" in reply(table, "why")
    assert "lifted fourteen" in reply(table.type("undo"), "why")
    assert table.type("undo").type("why").keys[0] == "why_nobody_has_moved"


def test_why_at_the_set_up_is_about_its_question():
    table = Table(quick=False).type("1").type("fox").type("yes")
    assert table.type("why").keys == ["explain_own_cards", "own_cards"]


@pytest.mark.parametrize(
    ("code", "text", "meaning"),
    [
        ("en", "why didn't it move", "why"),
        ("hu", "miért ment vissza a nyúl", "why"),
        ("en", "I hate this game", "upset"),
        ("hu", "ez nem ér", "upset"),
        ("en", "how can I get better", "hint"),
        ("hu", "adj egy tippet", "hint"),
        ("en", "how is the cup going", "cup"),
        ("hu", "hogy áll a kupa", "cup"),
    ],
)
def test_the_new_meanings(code, text, meaning):
    table = Table(code).type("20").type(text)
    assert table.outputs[0] == Heard(text, meaning, sure=True)
    assert (bool(table.sentences), table.counts) == (True, [20])


@pytest.mark.parametrize(
    ("answer", "first", "last"),
    [
        ("help", "tip_too_early", "lift"),
        ("yes", "which_one", "what_would_help"),
        ("a break", "paused", "paused"),
        ("an easier race", "level_head_start", "ask_to_restart"),
        ("no", "lift", "lift"),
        ("fourteen", "did_you_lift", "did_you_lift"),
    ],
)
def test_an_upset_child_gets_a_kind_line_and_a_real_choice(answer, first, last):
    table = Table(settings=TWO).say("20").say("that's not fair")
    assert table.keys == ["comfort", "what_would_help"]
    assert (table.say(answer).keys[0], table.keys[-1]) == (first, last)


def test_the_help_is_for_the_child_who_has_just_lifted():
    table = Table(settings=TWO).type("20").type("I can't do it").type("help")
    assert table.sentences[0].startswith("Anna")


def test_the_choice_does_not_come_back_after_a_break_or_a_doubt():
    table = Table().say("20").say("it's not fair")
    assert table.say("quit").say("no").phase == "COUNT"
    assert table.say("it's not fair").say("a break").say("go on").keys[-1] == "lift"


def test_what_was_heard_and_has_no_answer_never_brings_a_request_to_speak_up():
    table = Table()
    for _ in range(4):
        assert table.type("do tortoises like pizza").keys == ["only_the_race", "lift"]
        assert table.say("do tortoises like pizza", is_made_out=True).keys == [
            "only_the_race",
            "lift",
        ]
        assert table.type("the fox").keys == ["not_now", "say_count"]
    assert table.type("carrot").keys == ["not_now", "say_count"]


def test_only_what_was_not_made_out_is_missed_and_talk_still_passes():
    mumble = Utterance("door", None, confidence=0, spoken=True, start=10)
    assert Table().hear(mumble).keys == ["missed", "say_count"]
    assert Table().say("do tortoises like pizza", chance_addressed=0.2).keys == []


def test_before_a_race_the_help_is_with_the_question():
    table = Table(quick=False).type("I hate this game").type("help")
    assert table.keys == ["say_number", "how_many_players"]
