import numpy as np
import pytest

from assistant.audio.echo import EchoGuard
from tests.support.recordings import RATE
from tests.support.voices import spoken

TEXT = "Fourteen! Only one short. The Tortoise takes three steps, to space three. Ben, lift nine."


def overhear(guard, delay, gain=0.7):
    """Returns, for each block, the echo in it and what the listener would get."""
    voice = spoken(TEXT)
    echo = np.pad(voice * gain, (int((0.5 + delay) * RATE), RATE))
    hiss = np.random.default_rng(0).normal(0, 0.0003, len(echo))
    guard.started(0.5, voice, RATE, TEXT)
    blocks = list(guard.clean((echo + hiss).astype(np.float32)))
    return np.concatenate([block * is_fit for block, is_fit in blocks]), blocks


@pytest.mark.parametrize("cancel", [True, False])
@pytest.mark.parametrize("delay", [0, 0.25, 1, 1.5])
def test_the_echo_never_reaches_the_listener(delay, cancel):
    guard = EchoGuard(cancel=cancel)
    heard, _ = overhear(guard, delay)
    assert guard.delay_seconds == pytest.approx(delay, abs=0.005)
    assert guard.is_deaf_to_itself == cancel
    assert heard.std() < spoken(TEXT).std() / 30


def test_a_voice_as_loud_as_the_echo_comes_through():
    guard, ours, player = (
        EchoGuard(cancel=True),
        np.tile(spoken(TEXT), 2),
        spoken("no", variant="m3"),
    )
    at = len(ours) - 2 * RATE
    heard = ours + np.random.default_rng(0).normal(0, 0.0003, len(ours)).astype(np.float32)
    heard[at : at + len(player)] += player
    guard.started(0, ours, RATE, TEXT)
    cleaned = np.concatenate([block * is_fit for block, is_fit in guard.clean(heard)])
    assert np.corrcoef(cleaned[at : at + len(player)], player)[0, 1] > 0.9


def test_with_no_echo_the_microphone_stays_open():
    guard = EchoGuard(cancel=False)
    _, blocks = overhear(guard, 0, gain=0)
    assert guard.delay is None
    assert all(is_fit for _, is_fit in blocks[-150:])


def test_it_knows_what_it_was_playing_when_a_sound_came():
    guard = EchoGuard(cancel=True)
    overhear(guard, 1)  # The echo comes a second late, and a second of quiet follows.
    now = 2.5 + len(spoken(TEXT)) / RATE
    guard.started(now, np.ones(RATE, np.float32), RATE, "")
    list(guard.clean(np.zeros(3 * RATE, np.float32)))
    assert guard.played_during(5, 4.5) == [TEXT]
    assert guard.played_during(1.8, 1.2) == [""]
    assert guard.played_during(0.8, 0.2) == []


def test_a_players_word_does_not_pass_for_an_echo_where_there_is_none(speech):
    def delay_found(word):
        guard = EchoGuard(cancel=False, expect_echo=False)
        guard.started(0.5, line, RATE, TEXT)
        sound = np.pad(word, (len(line) + RATE * 3 // 2, RATE * 3 // 2))
        hiss = np.random.default_rng(0).normal(0, 0.0003, len(sound))
        for piece in np.array_split((sound + hiss).astype(np.float32), 20):
            list(guard.clean(piece))
            guard.played_during(1, 0)
        return guard.delay

    line = spoken("Player one, lift fifteen cards!")
    words = [voice[n] for voice in speech.counters("en").values() for n in range(8, 20)]
    assert set(map(delay_found, words)) == {None}


def test_a_faint_echo_that_begins_later_is_still_found():
    guard, voice = EchoGuard(cancel=False, expect_echo=False), spoken(TEXT)
    echo = np.pad(voice, (RATE, 0))
    noise = np.random.default_rng(0).normal(0, 4 * voice.std(), len(echo))
    guard.started(0.5, voice, RATE, TEXT)
    list(guard.clean((echo + noise).astype(np.float32) / 10))
    assert guard.delay_seconds == pytest.approx(0.5, abs=0.005)
