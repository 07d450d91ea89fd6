import signal

import numpy as np
import pytest

from assistant.errors import UnusableError
from assistant.language import available, load
from assistant.language.host import Host
from assistant.speaking import VOICE_RATE, engine
from assistant.speaking.voice import PhraseCache, Voice
from tests.support.program import only, tortoise, typed
from tests.support.table import Table


@pytest.fixture
def english():
    running = engine.first_working("en")
    yield running
    running.close()


def test_a_long_phrase_is_not_lost(english):
    text = "The closer you get, the further the Tortoise walks. " * 12
    assert len(english.render(text, 1)) / VOICE_RATE > 25


def test_every_phrase_is_whole_however_many_came_before(english):
    lengths = [len(english.render("Anna, lift fifteen cards!", 1)) / VOICE_RATE for _ in range(4)]
    assert 1.5 < min(lengths) <= max(lengths) < min(lengths) + 0.05
    assert len(english.render("Anna, lift fifteen cards!", 0.7)) / VOICE_RATE > max(lengths) * 1.2


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGSTOP])
def test_a_dead_or_hung_engine_is_replaced(english, stop, monkeypatch):
    monkeypatch.setattr(engine, "TIME_LIMIT_SECONDS", 3)
    english._worker.send_signal(stop)
    assert english.render("Hello", 1) is not None


def test_markup_in_a_name_is_read_as_text(english):
    plain = len(english.render("-v  Anna  hello", 1))
    assert len(english.render("-v [[Anna]] <hello>", 1)) == pytest.approx(plain, rel=0.05)


def test_no_voice_and_no_piper():
    with pytest.raises(UnusableError, match="no_voice"):
        engine.first_working("zz")
    fallback = engine.first_working("hu", natural_voice="missing.onnx")
    fallback.close()
    assert fallback.name == "default"


def test_silence_is_not_cached_and_a_damaged_entry_is_rendered_again(english, tmp_path):
    voice = Voice(english, PhraseCache(tmp_path / "cache"))
    whole = len(voice.render("Hello").result())
    assert voice.render("...").result() is None
    [entry] = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes()[:3000])
    assert len(voice.render("Hello").result()) == pytest.approx(whole, rel=0.02)


def test_the_cache_is_bounded(tmp_path):
    cache, noise = (
        PhraseCache(tmp_path, limit=200_000),
        np.random.default_rng(0).uniform(-1, 1, 9000),
    )
    for number in range(40):
        cache.put(str(number), noise)
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000
    assert cache.get("39") is not None


def seconds_of(code, sentences):
    speaker = engine.first_working(code)
    seconds = sum(len(speaker.render(text, 1)) for text in sentences) / VOICE_RATE
    speaker.close()
    return seconds


@pytest.mark.parametrize("code", available())
@pytest.mark.parametrize("card", ["hop2", "copy"])
def test_an_ordinary_turn_holds_at_most_ten_seconds_of_speech(code, card):
    table = Table(code, task=17, card=card)
    for count in ("16", "16", "16", "16"):
        table.say(count)
    assert seconds_of(code, table.sentences) <= 10, table.sentences


@pytest.mark.parametrize(
    ("code", "answers"), [("en", "2, fox, yes, no, yes, no"), ("hu", "2, róka, igen, nem, ja, nem")]
)
def test_the_first_task_comes_soon(code, answers):
    """With the box, and two seconds an answer: half a minute at first, ten seconds the next day.

    The offer to count the track, which is the last question, may add a quarter of a minute, and
    the story's opening eight seconds.
    """
    answers = answers.split(", ")
    for lines, limit in ((answers, 30 + 15), (answers[-2:-1], 10)):
        events = typed("--lang", code, lines=lines)
        before = events[: events.index(only(events, "task")[0])]
        told = [event["text"] for event in only(before, "said")]
        story = [Host(load(code)).word(f"carrot_win1_{part}") for part in ("scene", "goal")]
        assert told[-2:] == story
        assert seconds_of(code, story) <= 8
        assert seconds_of(code, told[:-2]) + 2 * len(lines) <= limit
        tortoise("history", "--erase", "--yes")
