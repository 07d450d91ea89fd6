"""A family's own words, through the whole dialogue."""

import pytest

from assistant.messages.events import Heard
from assistant.messages.utterances import Utterance
from tests.support.program import board_file, only, said, typed
from tests.support.table import Table


@pytest.mark.parametrize(
    ("code", "text", "count"),
    [
        ("en", "aw, I only got twelve", 12),
        ("en", "exactly right", 15),
        ("en", "one short", 14),
        ("en", "two too many", 17),
        ("hu", "nekem tíz van", 10),
        ("hu", "eggyel kevesebb", 14),
        ("hu", "pont annyi", 15),
    ],
)
def test_counts_are_said_back_as_a_number(code, text, count):
    table = Table(code).type(text)
    assert (table.counts, table.outputs[0]) == ([count], Heard(text, count, True))


def test_our_own_praise_repeated_is_not_the_next_count():
    assert Table().say("15").say("exactly right", after=1).counts == [15]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "I am six years old"),
        ("en", "you need fifteen"),
        ("en", "last time I got twelve"),
        ("en", "it's eight o'clock"),
        ("en", "twelve steps"),
        ("hu", "hat éves vagyok"),
        ("hu", "tizenöt kell"),
        ("hu", "az előbb tizenkettő lett"),
    ],
)
def test_a_number_in_other_talk_is_no_count(code, text):
    table = Table(code).type(text)
    assert (table.counts, table.phase) == ([], "COUNT")


def test_hungarian_says_yes_with_the_questions_own_verb():
    table = Table("hu", quick=False)
    for text, key in [
        ("csak én", "which_animal"),
        ("róka akarok lenni", "have_box"),
        ("megvannak", "own_cards"),
        ("inkább te", "all_can_count"),
        ("el", "offer_board"),
        ("meg", "which_track_is_laid"),
        ("rövid legyen", "ask_finish"),
        ("kezdjük", "lift"),
        ("célba értünk", "ask_finished"),
        ("igen", "play_again"),
        ("játsszunk", "lift"),
        ("mi fordítjuk a nyúl lapjait", "how_many"),
    ]:
        assert table.type(text).keys[-1] == key, text
    settings = table.conversation.view.settings
    assert (settings.hare, settings.tasks, settings.track) == ("table", "assistant", "short")


@pytest.mark.parametrize(("code", "text"), [("en", "again!"), ("hu", "még egyet")])
def test_again_starts_the_next_race(code, text):
    assert Table(code, finish=5).type("15").type("15").type(text).counts == []


def test_an_animal_that_we_lack_and_one_that_we_choose():
    table = Table(quick=False).type("just me")
    assert table.type("a dinosaur").keys == ["is_your_name"]
    assert table.type("no").type("a rabbit").keys[0] == "no_such_animal"
    assert table.type("you choose").sentences[0].endswith("Fox!")


@pytest.mark.parametrize(("code", "text"), [("en", "let's play"), ("hu", "kezdjük")])
@pytest.mark.parametrize("answers", range(4))
def test_the_set_up_can_be_cut_short_at_any_question(code, text, answers):
    table = Table(code, quick=False)
    for answer in {"en": ["3", "owl", "no"], "hu": ["3", "bagoly", "nem"]}[code][:answers]:
        table.type(answer)
    assert table.type(text).phase == "COUNT"
    animals, players = table.family.names.animals, table.conversation.view.race.players
    chosen = [[], ["fox", "owl", "bear"], ["owl", "fox", "bear"]][min(answers, 2)]
    assert [it.name for it in players] == (
        [animals[it] for it in chosen] or table.family.names.numbered[:1]
    )
    assert table.type("0").phase in ("COUNT", "OFFERING")


def test_a_tortoise_on_the_card_is_one_of_two():
    table = Table(hare="table").type("14").type("it's got the turtle on it")
    assert (table.keys, table.type("no").keys) == (["is_join"], ["is_copy"])
    assert table.type("yes").position.hare == 3


def test_the_next_number_is_named_and_nothing_moves():
    table = Table().say("what comes after twelve")
    assert (table.sentences, table.counts) == (["After twelve comes thirteen."], [])


def test_the_wins_are_counted(tmp_path):
    lines = ["10", "10", "yes", "10", "10", "how many times have we won"]
    events = typed("--new", "--board", board_file(tmp_path, 6), lines=lines)
    assert len(only(events, "finish")) == 2
    assert "two times" in said(events)


def test_a_child_who_keeps_trying_always_gets_a_reply_and_the_hints_differ():
    table = Table()
    hints = [table.hear(Utterance("", None, spoken=True)).keys[1] for _ in range(7)]
    assert len(set(hints[:3])) == 3
