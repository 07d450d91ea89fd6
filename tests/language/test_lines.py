import re
from string import Formatter

import pytest

from assistant.language import available, load, read
from assistant.language.host import Host
from assistant.messages.outputs import Line


def blanks(wording):
    return {key.lower() for _, key, _, _ in Formatter().parse(wording) if key}


def every_wording(lines, key):
    return [*lines.wordings(key), *filter(None, [lines.lesson(key)])]


@pytest.mark.parametrize("code", available())
def test_every_line_renders_for_every_number(code):
    language, english = load(code), load("en").lines
    assert language.lines.lines.keys() == english.lines.keys()
    for key in english.lines:
        ours = (*every_wording(english, key), *english.wordings(key, is_brief=True))
        given = set().union(*map(blanks, ours))
        brief = language.lines.wordings(key, is_brief=True)
        for wording in {*every_wording(language.lines, key), *brief}:
            for number in range(100):
                text = language.lines.fill(wording, dict.fromkeys(given, number), language.numbers)
                assert not re.search(r"[{}()\d]", text), text


@pytest.mark.parametrize("code", available())
@pytest.mark.parametrize("name", ["messages", "screen", "reports"])
def test_the_written_words_are_complete(code, name):
    def shapes(code):
        return {key: blanks(text) for key, text in read(code, name, dict[str, str]).items()}

    assert shapes(code) == shapes("en")


@pytest.mark.parametrize(
    ("code", "key", "values", "text"),
    [
        ("en", "lift", {"name": "Bo", "task": 1}, "Bo, lift one card!"),
        ("en", "lift", {"name": "{task}", "task": 21}, "{task}, lift twenty one cards!"),
        ("en", "rule_carrots", {"carrots": (4,)}, "The carrot is on four."),
        (
            "en",
            "rule_carrots",
            {"carrots": (4, 9, 14)},
            "The carrots are on four, nine and fourteen.",
        ),
        ("hu", "lift", {"name": "Bo", "task": 12}, "Bo, emelj le tizenkettő lapot!"),
        ("hu", "to_space", {"number": 1}, "az egyesre"),
        ("hu", "to_space", {"number": 3}, "a hármasra"),
        ("hu", "on_space", {"number": 55}, "az ötvenötösön"),
        ("hu", "rule_carrots", {"carrots": (5, 12)}, "Répa az ötös és a tizenkettes mezőn van."),
        ("hu", "short", {"off": 1}, "Egy hiányzik."),
        ("hu", "did_you_lift", {"count": 23}, "Huszonhármat emeltél?"),
    ],
)
def test_grammar(code, key, values, text):
    assert Host(load(code)).say(Line(key, values)) == text


@pytest.mark.parametrize(
    ("code", "speech"), [("en", r"\b(say|tell|talk|loud)"), ("hu", "mond|hangos")]
)
def test_without_a_microphone_nothing_that_a_tap_leads_to_asks_for_speech(code, speech):
    lines = load(code).lines
    assert lines.by_touch.keys() <= lines.lines.keys()
    for key in load("en").lines.by_touch:
        for wording in every_wording(lines.for_touch(), key):
            assert not re.search(speech, wording, re.IGNORECASE), wording
            assert blanks(wording) <= set().union(*map(blanks, every_wording(lines, key)))


def test_a_lesson_is_given_once_and_the_wording_varies():
    host = Host(load("en"), taught=set())
    first, *later = (host.say(Line("exact")) for _ in range(4))
    assert "the best there is" in first
    assert len({first, *later}) == 4
    assert "the best there is" not in Host(load("en"), host.taught).say(Line("exact"))
