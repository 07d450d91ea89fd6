import pytest

from assistant.language import load
from assistant.language.names import named_in
from assistant.language.parser import parser_for
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Topic

NAMES = ["Lea", "Bo", "Tim", "Anna", "Anna K", "Ben", "Bent", "Balázs", "Éva", "Bagoly", "Даша"]


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "Bo is leaving", ["Bo"]),
        ("en", "both of us are leaving, it's time", []),
        ("en", "skip Ben\u2019s turn", ["Ben"]),
        ("en", "Ben's going home", ["Ben"]),
        ("en", "Ben's mum is leaving", []),
        ("en", "Ben's little sister and Tim are leaving", ["Tim"]),
        ("en", "it's Ben, mum", ["Ben"]),
        ("en", "TIM and lea and Tim", ["Tim", "Lea"]),
        ("en", "Anna K. goes first", ["Anna K"]),
        ("en", "Anna goes first, not Ben", ["Anna"]),
        ("en", "Даша is leaving", ["Даша"]),
        ("en", "", []),
        ("hu", "Annának mennie kell", ["Anna"]),
        ("hu", "hagyd ki Evat", ["Éva"]),
        ("hu", "Balázzsal és Bennel", ["Balázs", "Ben"]),
        ("hu", "Bent kezd", ["Bent"]),
        ("hu", "hagyd ki Baglyot", ["Bagoly"]),
        ("hu", "Ben anyukája elment", []),
        ("hu", "Bennek az anyukája elment", []),
        ("hu", "nem Ben, hanem Anna kezd", ["Anna"]),
        ("hu", "leesett a bögre", []),
    ],
)
def test_who_is_named(code, text, expected):
    assert named_in(text, [*NAMES, "", "?"], load(code)) == expected


@pytest.mark.parametrize(
    ("topic", "question"),
    [
        (Topic.COUNT, "lift"),
        (Topic.YES_NO, "same_as_last_time"),
        (Topic.YES_NO, "are_these_playing"),
    ],
)
@pytest.mark.parametrize(
    ("code", "text", "change"),
    [
        ("en", "Ben goes first", "first"),
        ("en", "yes, but Ben goes first", "first"),
        ("en", "let Ben start", "first"),
        ("en", "Ben isn't playing", "leave"),
        ("en", "yes, but Ben isn't playing", "leave"),
        ("en", "yes but Ben is not playing today", "leave"),
        ("hu", "Ben kezd", "first"),
        ("hu", "igen, de Ben kezd", "first"),
        ("hu", "Ben legyen az első", "first"),
        ("hu", "Ben nem játszik", "leave"),
        ("hu", "igen, de Ben nem játszik", "leave"),
    ],
)
def test_who_plays_and_who_begins(code, text, change, topic, question):
    reading = parser_for(load(code)).typed(text, topic, question)
    assert (reading.intent, reading.doubt) == (Intent(Act.CHANGE, name=change), 0)
