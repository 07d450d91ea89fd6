"""The plainest phrases for mending and checking, in synthetic voices, heard by Vosk alone."""

from dataclasses import replace
from functools import cache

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


@cache
def model(code):
    return Model(MODEL, load(code))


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
    listener, keys = Listener(model(code)), []
    listener.expectation = table.conversation.expectation()
    for heard in listener.feed(in_a_quiet_room(levelled(spoken(text, code, voice)))):
        if isinstance(heard, Utterance):
            keys += table.hear(replace(heard, start=heard.start + 10, end=heard.end + 10)).keys
    return set(keys)


@pytest.mark.parametrize(
    ("code", "told", "text", "keys"),
    [
        ("en", "15 / 14", "no, it was thirteen", "mended did_you_correct"),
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
