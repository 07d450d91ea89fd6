"""The plainest phrases at the table, in synthetic voices, heard by Vosk alone."""

from dataclasses import replace

import pytest

from assistant.game.records import Player
from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages.settings import Settings
from assistant.messages.utterances import Utterance
from assistant.resources import MODEL
from tests.support.hearing import in_a_quiet_room
from tests.support.rooms import levelled
from tests.support.table import Table
from tests.support.voices import spoken

pytestmark = pytest.mark.slow

VOICES = ("m4", "linda", "belinda")


def reply(code, told, text, voice):
    """Returns the keys of the lines that are said in reply."""
    table = Table(
        code,
        settings=Settings(players=(Player("Anna"), Player("Ben"))),
        tasks="table",
        hare="table",
    )
    for line in told.split(" / "):
        table.type(line)
    # What Vosk has heard before can tip a close call, so each voice gets a model of its own.
    listener, keys = Listener(Model(MODEL, load(code))), []
    listener.expectation = table.conversation.expectation()
    for heard in listener.feed(in_a_quiet_room(levelled(spoken(text, code, voice)))):
        if isinstance(heard, Utterance):
            keys += table.hear(replace(heard, start=heard.start + 10, end=heard.end + 10)).keys
    return set(keys)


@pytest.mark.parametrize(
    ("code", "told", "text", "keys"),
    [
        ("en", "15 / 14", "no, it was thirteen", "mended did_you_correct"),
        ("en", "15 / 14", "no, one too many", "mended did_you_correct"),
        ("en", "15 / 14 / 4 / 12", "the hare card was two", "did_you_correct_hare"),
        ("en", "15 / 14 / 2", "let's check the table", "is_turn_of ask_check_table"),
        ("en", "15 / 14", "he's cheating", "recount ask_recount"),
        ("en", "15 / 14", "we already did the hare", "ask_go_on"),
        pytest.param(
            *("en", "15 / 14 / 2", "where is the tortoise", "stands_at"),
            marks=pytest.mark.xfail(strict=True, reason='Vosk hears two voices\' "is" as "with"'),
        ),
        (
            "en",
            "15 / 14 / 2 / check the table / yes / no / no",
            "on the first carrot",
            "is_animal_at",
        ),
        ("en", "15", "it's bedtime", "last_round ask_bedtime"),
        ("en", "15", "ten more minutes", "bedtime_in ask_bedtime_in"),
        ("en", "15", "what happens next", "carrot_win1_scene"),
        ("en", "15", "tell me the story", "carrot_win1_scene"),
        ("en", "15", "say something funny", "joke"),
        ("en", "15", "my name is Ben", "name_missed"),
        ("en", "15", "can Daddy play", "ask_join_name"),
        ("en", "15", "can Granny play", "ask_join_name"),
        ("en", "15", "tell me a joke", "joke"),
        ("hu", "15", "mennünk kell aludni", "last_round ask_bedtime"),
        ("hu", "15", "még tíz perc", "bedtime_in ask_bedtime_in"),
        ("hu", "15", "mesélj", "carrot_win1_scene"),
        ("hu", "15", "mondj egy viccet", "joke"),
        ("hu", "15", "nagyi is játszhat", "ask_join_name"),
        ("hu", "15 / 14", "javítás, tizenhárom", "mended did_you_correct"),
        ("hu", "15 / 14 / 4 / 12", "a nyúl lapja kettes volt", "did_you_correct_hare"),
        ("hu", "15 / 14 / 2", "nézzük meg a pályát", "is_turn_of ask_check_table"),
        ("hu", "15 / 14", "csal", "recount ask_recount"),
        ("hu", "15 / 14", "a nyúl már lépett", "ask_go_on"),
        ("hu", "15 / 14", "hol áll a teknős", "stands_at"),
        (
            "hu",
            "15 / 14 / 2 / összekeveredtünk / igen / nem / nem",
            "az első répán",
            "is_animal_at",
        ),
    ],
)
def test_most_voices_are_understood(code, told, text, keys):
    replies = [reply(code, told, text, voice) for voice in VOICES]
    assert sum(not it.isdisjoint(keys.split()) for it in replies) >= 2, replies


@pytest.mark.parametrize(
    ("code", "told", "text"),
    [
        ("en", "10", "ten more minutes"),
        ("en", "8", "five more minutes"),
        ("en", "15 / 14", "one more minute"),
        ("hu", "10", "még tíz perc"),
        ("hu", "8", "még öt perc"),
    ],
)
def test_more_minutes_are_never_a_move(code, told, text):
    for voice in VOICES:
        assert reply(code, told, text, voice).isdisjoint({"count", "mended", "hare_hops"})
