"""A language is only data: Spanish and German numbers need no code."""

from pathlib import Path

import msgspec
import pytest

from assistant.language import Language, grammar, load
from assistant.language.numbers import Numbers
from assistant.language.parser import Parser
from assistant.language.phrases import Phrases, PhrasesFile
from assistant.messages.utterances import Topic


def read(name, shape):
    return msgspec.toml.decode(
        (Path(__file__).parent / "others" / f"{name}.toml").read_bytes(), type=shape
    )


SPANISH, GERMAN = read("es-numbers", Numbers), read("de-numbers", Numbers)
PHRASES = read("es-phrases", PhrasesFile)


def parser(numbers):
    return Parser(Language("xx", numbers, Phrases(PHRASES, numbers), load("en").lines))


@pytest.mark.parametrize("numbers", [SPANISH, GERMAN])
def test_every_number_reads_back(numbers):
    typed = parser(numbers).typed
    assert [typed(numbers.spell(n), Topic.COUNT).intent.number for n in range(100)] == [*range(100)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("mamá, solo tengo treinta y uno cartas", 31),
        ("veintinueve treinta treinta y uno treinta y dos", 32),
        ("treinta, perdón, treinta y uno", 31),
        ("tengo treinta y uno años", None),
    ],
)
def test_numbers_of_three_words_in_a_sentence(text, count):
    reading = parser(SPANISH).typed(text, Topic.COUNT)
    assert (reading and reading.intent.number) == count


def test_the_listener_knows_which_numbers_may_go_on():
    assert [n for n in (20, 30, 31) if parser(SPANISH).may_go_on(n)] == [30]
    assert [n for n in (2, 20) if parser(GERMAN).may_go_on(n)] == [2]
    assert "treinta y uno" in grammar.for_topic(Phrases(PHRASES, SPANISH), Topic.COUNT)
