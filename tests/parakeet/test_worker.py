"""Whatever happens to the worker process, Vosk plays on, and the parent is told once."""

import signal
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import soundfile

from assistant.cli import second
from assistant.cli.context import Context
from assistant.hearing.consulting import Consultant
from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages.utterances import Expectation, Topic, Utterance
from assistant.parakeet import folder_in, process
from assistant.resources import MODEL
from tests.support.program import board_file, events_of, only, tortoise
from tests.support.recordings import RATE, silence


@pytest.fixture
def fourteen(speech):
    return np.concatenate([silence(4), speech.players("en")["lynnor-en"][14], silence(1)])


@pytest.fixture
def live(parakeet):
    """A listener as a live game has it, its worker, and what the parent was told."""
    told = []
    worker = process.Worker(parakeet, lambda key, **_: told.append(key), is_live=True)
    with ThreadPoolExecutor(1) as thread, closing(worker):
        assert worker.works
        listener = Listener(Model(MODEL, load("en")), Consultant(worker, thread))

        def hear(sound):
            return [it for it in listener.feed(sound) if isinstance(it, Utterance)]

        def finish():
            wait([thread.submit(int)])
            return hear(silence(0.1))

        child = psutil.Process(worker._process.pid)
        yield SimpleNamespace(listener=listener, hear=hear, finish=finish, child=child, told=told)


def test_vosks_verdict_comes_first_and_the_game_waits_for_the_second(live, fourteen):
    live.child.suspend()
    [first] = live.hear(fourteen)
    assert (first.meaning, first.is_provisional, live.listener.is_answering) == (14, True, True)
    live.child.resume()
    [last] = live.finish()
    assert (last.meaning, last.sure, last.is_provisional) == (14, True, False)
    assert last.confidence != first.confidence


def test_after_the_deadline_vosks_verdict_stands(live, fourteen):
    live.child.suspend()
    first, last = live.hear(np.concatenate([fourteen, silence(3)]))
    assert (last.meaning, last.confidence, last.is_provisional) == (14, first.confidence, False)


def test_one_that_keeps_missing_the_deadline_is_given_up(live, fourteen, monkeypatch):
    monkeypatch.setattr(process, "DEADLINE_SECONDS", 0)
    meanings = [(live.hear(fourteen) + live.finish())[-1].meaning for _ in range(5)]
    assert (meanings, live.told) == ([14] * 5, ["parakeet_slow"])


def test_one_that_is_killed_is_told_of_once(live, fourteen):
    live.child.send_signal(signal.SIGKILL)
    heard = [(live.hear(fourteen) + live.finish())[-1] for _ in range(2)]
    assert [(it.meaning, it.sure) for it in heard] == [(14, True)] * 2
    assert live.told == ["parakeet_stopped"]


def test_it_is_not_asked_while_the_referee_sleeps(live, fourteen):
    live.listener.expectation, before = Expectation(Topic.WAKE), live.child.io_counters().read_chars
    live.hear(np.tile(fourteen, 3))
    live.finish()
    assert live.child.io_counters().read_chars == before


def test_with_little_memory_it_is_not_started(home, monkeypatch, capsys):
    folder_in(home).mkdir(parents=True)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5e8))
    context = Context(SimpleNamespace(alone=False), home, "en")
    assert second.consultant(context, None, is_live=True).rescorer is None
    assert "only 0.5 GB is free" in capsys.readouterr().err


@pytest.mark.parametrize(("options", "warnings"), [([], 1), (["--alone"], 0)])
def test_a_game_goes_on_with_a_damaged_one(home, fourteen, tmp_path, options, warnings):
    folder_in(home).mkdir(parents=True)
    soundfile.write(tmp_path / "a.wav", np.tile(np.pad(fourteen, (5 * RATE, 0)), 2), RATE)
    given = ["--new", "--board", board_file(tmp_path, 30, [15]), "--mute", "--json", *options]
    done = tortoise(*given, "--audio", tmp_path / "a.wav")
    assert [it["count"] for it in only(events_of(done), "tortoise")] == [14, 14]
    assert done.stderr.count("Parakeet does not load") == warnings
