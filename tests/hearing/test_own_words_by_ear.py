"""What only the second recogniser understands, in the natural voice, which is synthetic."""

import numpy as np
import pytest
import soundfile
import soxr

from tests.support import rooms
from tests.support.program import board_file, events_of, only, said, tortoise
from tests.support.recordings import RATE, silence


@pytest.fixture
def play_by_ear(parakeet, english_voice, tmp_path):
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(next(english_voice.rglob("*.onnx")))

    def saying(text):
        chunks = list(voice.synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
        sound = np.concatenate([it.audio_float_array for it in chunks])
        return rooms.levelled(soxr.resample(sound, chunks[0].sample_rate, RATE))

    def play(*sentences, options=()):
        parts = [part for text in sentences for part in (silence(9), saying(text))]
        room = rooms.Room("quiet", np.random.default_rng(0))
        soundfile.write(tmp_path / "a.flac", room.heard(np.concatenate([*parts, silence(4)])), RATE)
        given = ["--new", "--mute", "--json", "--players", "Anna,Benjamin", *options]
        board = board_file(tmp_path, 99, [14], "rest")
        return events_of(tortoise(*given, "--board", board, "--audio", tmp_path / "a.flac"))

    return play


def meanings(events):
    return [event["meaning"] for event in only(events, "heard")]


def test_a_spoken_sentence_means_what_it_does_when_typed(play_by_ear):
    events = play_by_ear("I reckon I picked up twelve of them.", "Who's in the lead at the moment?")
    assert meanings(events) == [12, "position"]
    assert "Benjamin, lift" in said(events)


def test_a_typed_name_is_heard(play_by_ear):
    events = play_by_ear("Benjamin is leaving.", "Yes.")
    assert "Bye, Benjamin!" in said(events)


def test_a_number_in_talk_about_something_else_moves_nothing(play_by_ear):
    events = play_by_ear("The task card says fourteen.", "What's twelve plus three?")
    assert only(events, "tortoise") == []
    assert len(only(events, "heard")) == 2
