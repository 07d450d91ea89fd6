"""Where answers end, with real people's voices."""

import numpy as np
import pytest

from assistant.hearing.listener import Listener, hear_whole
from assistant.hearing.model import Model
from assistant.language import available, grammar, load
from assistant.language.parser import parser_for
from assistant.messages.events import Counting
from assistant.messages.utterances import Expectation, Topic, Utterance
from assistant.resources import MODEL
from tests.support.recordings import RATE, joined, silence
from tests.support.voices import spoken


@pytest.fixture(scope="module")
def model():
    return Model(MODEL, load("en"))


@pytest.fixture
def voice(speech):
    return speech.counters("en")["richard-en"]


def answers(model, *parts, patience=3, under=None):
    """Each meaning, with how many seconds after the end of the parts it was taken."""
    listener, sound = Listener(model), np.concatenate([silence(1), *parts])
    listener.expectation = Expectation(Topic.COUNT, patience)
    whole = np.concatenate([sound, silence(12)])
    if under is not None:
        whole += np.resize(under, len(whole))
    return [
        (heard.intent.meaning, listener.now - len(sound) / RATE)
        for heard in listener.feed(whole)
        if isinstance(heard, Utterance) and heard.intent
    ]


@pytest.mark.parametrize("code", available())
def test_the_model_has_every_word_of_the_grammars(code):
    model = Model(MODEL, load(code))
    assert [word for word in grammar.vocabulary(load(code).phrases) if not model.knows(word)] == []


@pytest.mark.parametrize(
    ("number", "earliest", "latest"), [(14, 0, 0.4), (20, 0.6, 1.3), (1, 2, 3.5)]
)
def test_a_lone_number_closes_at_once_unless_more_may_come(model, voice, number, earliest, latest):
    [(meaning, delay)] = answers(model, voice[number])
    assert meaning == number
    assert earliest < delay < latest


def test_it_waits_through_a_childs_pauses(model, voice):
    slow = [joined(voice, range(1, 6), 2), joined(voice, range(6, 13))]
    assert [meaning for meaning, _ in answers(model, *slow)] == [12]
    slower = joined(voice, range(1, 7), 4)
    assert [meaning for meaning, _ in answers(model, slower, patience=6)] == [6]


@pytest.mark.parametrize("ending", ["done", "cards", 9])
def test_a_run_ends_early(model, voice, ending):
    last = voice[ending] if ending in voice else spoken(ending)
    [(meaning, delay)] = answers(model, joined(voice, range(1, 10)), last)
    assert meaning == 9
    assert delay < 0.8


@pytest.mark.parametrize("variant", ["m1", "m3", "f3"])
def test_hang_on_keeps_a_run_open(model, voice, variant):
    parts = [
        joined(voice, range(1, 7)),
        spoken("hang on", variant=variant),
        silence(6),
        joined(voice, range(7, 11)),
    ]
    assert [meaning for meaning, _ in answers(model, *parts)] == [10]


def test_a_television_does_not_hold_an_answer_open(model, voice, speech):
    run, rows, delays = joined(voice, range(1, 13)), speech.rows("chatter", "en"), []
    for programme in (rows[:20], rows[40:60], rows[80:100]):
        talk = np.concatenate([speech.trimmed(speech.sound(row)) for row in programme])
        [(meaning, delay), *_] = answers(model, run, under=talk * run.std() / talk.std() / 3.2)
        assert meaning == 12
        delays.append(delay)
    assert np.median(delays) < 4
    assert max(delays) < 6  # A stray word may pass for a missed number, and restart the wait once.


@pytest.mark.parametrize(
    ("code", "topic", "phrases"),
    [
        ("en", "count", "undo, who is winning, repeat, help, pause, go on, no it was thirteen"),
        ("en", "hare-card", "one, two, three, four, go to the tortoise, rest, copy, carrot"),
        ("hu", "count", "vond vissza, ki vezet, ismételd, segítség, szünet, folytasd"),
        ("hu", "yes-no", "igen, nem"),
        ("hu", "hare-card", "egy, kettő, három, négy, a teknőshöz, pihen, ugyanannyit, répa"),
    ],
)
@pytest.mark.slow
def test_the_main_phrases_in_two_of_three_synthetic_voices(code, topic, phrases):
    model, parser = Model(MODEL, load(code)), parser_for(load(code))
    for text in phrases.split(", "):
        sounds = [spoken(text, code, variant) for variant in ("m4", "f3", "linda")]
        heard = [hear_whole(model, [sound], Topic(topic)).intent for sound in sounds]
        assert heard.count(parser.typed(text, Topic(topic)).intent) >= 2, text


@pytest.mark.parametrize("peak", [0.01, 4])
def test_a_quiet_or_a_clipping_microphone(model, voice, peak):
    said = [voice[number] * peak / abs(voice[number]).max() for number in range(5, 21)]
    parts = [part for sound in said for part in (np.clip(sound, -1, 1), silence(5))]
    heard = [meaning for meaning, _ in answers(model, *parts)]
    assert len(set(heard) & set(range(5, 21))) >= 15


def test_the_count_rises_as_the_child_counts(model, voice):
    heard = Listener(model).feed(
        np.concatenate([silence(1), joined(voice, range(1, 9)), silence(4)])
    )
    shown = [item.number for item in heard if isinstance(item, Counting)]
    assert shown[-2:] == [8, None]
    assert len(set(shown)) > 6
