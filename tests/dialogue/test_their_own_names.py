import pytest

from assistant.game.records import Player
from assistant.language import load
from assistant.language.introductions import given_name
from assistant.messages.settings import Settings
from assistant.storage import settings
from tests.support.table import Table

ANIMALS = Settings(players=(Player("Fox", id="1", animal="fox"), Player("Owl", id="2")))


@pytest.mark.parametrize(
    ("code", "text", "name"),
    [
        ("en", "my name is ben", "Ben"),
        ("en", "Um, my name's Mary Jane and I'm six.", "Mary Jane"),
        ("en", "My name is Will.", "Will"),
        ("en", "call me Zoë please", "Zoë"),
        ("en", "I want to be a shark!", "Shark"),
        ("en", "Can O\u2019Hara play?", "O'Hara"),
        ("en", "and Anna-Lena wants to play", "Anna-Lena"),
        ("en", "can granny play", "Granny"),
        ("en", "can I play", ""),
        ("en", "my sister wants to play", ""),
        ("en", "my name is", ""),
        ("en", "my name is O", ""),
        ("en", "my name is twelve", ""),
        ("en", "I want to be the Hare", ""),
        ("en", "my name is <b>{task}</b>", ""),
        ("en", "my name is " + "a" * 41, ""),
        ("hu", "Annának hívnak", "Anna"),
        ("hu", "engem Bencének hívnak", "Bence"),
        ("hu", "Máténak hívnak", "Máté"),
        ("hu", "a nevem Janek", "Janek"),
        ("hu", "én Lili vagyok", "Lili"),
        ("hu", "cápa szeretnék lenni", "Cápa"),
        ("hu", "játszhat a nagyi?", "Nagyi"),
    ],
)
def test_the_name_in_a_sentence(code, text, name):
    assert given_name(text, load(code)) == name


def test_a_name_is_read_back_used_kept_and_can_be_spelt_anew(play, home):
    table = play().type("two", "my name is Benn")
    assert table.sentences[-1] == "Shall I call you Benn?"
    table.type("yes", "no", "yes", "let's play", "9", "I want to be a shark", "yes")
    assert table.names == ["Benn", "Shark"]
    key = table.race.players[0].key
    table.save(players=[{"key": key, "name": "Ben"}, {"key": table.race.players[1].key}])
    assert [it.name for it in settings.read(home).players] == table.names == ["Ben", "Shark"]
    assert table.lifts == [("Benn", 9)]


def test_a_name_that_is_denied_or_taken_is_not_used():
    table = Table(quick=False).type("two").type("my name is Man").type("no")
    assert table.keys == ["name_missed", "youngest_animal"]
    assert Table(settings=ANIMALS).type("my name is Ben").type("no").type("no").names == [
        *("Fox", "Owl")
    ]
    assert Table().type("my name is anna").keys == ["name_taken"]


def test_with_no_name_made_out_a_grown_up_can_type_it_and_play_goes_on():
    table = Table(quick=False).say("two").say("my name is")
    assert table.keys == ["name_missed", "welcome_player", "have_box"]
    table = Table(settings=ANIMALS).say("my name is")
    assert (table.keys, table.say("14").counts) == (["name_missed"], [14])


def test_in_a_race_each_child_is_asked_and_undo_takes_it_back():
    table = Table(settings=ANIMALS).type("I'm called Ben").type("no").type("yes")
    assert [it.name for it in table.family.settings.players] == table.names == ["Fox", "Ben"]
    assert table.type("undo").names == ["Fox", "Owl"]


def test_a_real_name_is_only_lent_for_one_race():
    table = Table(finish=5).type("can I be a shark").type("yes")
    assert table.names == ["Shark"]
    assert table.type("15").type("15").type("again").names == ["Anna"]
    assert table.family.feats(table.race.player, table.race).exact_lifts == 2


@pytest.mark.parametrize(
    ("code", "lines", "name"),
    [
        ("en", "Can Granny play? / yes", "Granny"),
        ("en", "could Oliver join in / yes", "Oliver"),
        ("hu", "Bori is játszhat? / be", "Bori"),
    ],
)
def test_somebody_joins_under_their_own_name(code, lines, name):
    table = Table(code)
    for text in lines.split(" / "):
        table.type(text)
    assert table.names == ["Anna", name]


@pytest.mark.parametrize(
    ("code", "text"), [("en", "Ummm..."), ("en", "well, uh"), ("hu", "ööö"), ("hu", "hát izé")]
)
def test_hesitation_gets_no_reply(code, text):
    for table in (Table(code), Table(code, quick=False), Table(code, tasks="table")):
        assert table.type(text).keys == []


def test_from_vosk_only_a_hesitation_gets_no_reply():
    assert Table().say("um").keys == []
    assert Table().say("the").keys[0] == "missed"
