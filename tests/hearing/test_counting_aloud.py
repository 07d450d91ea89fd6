"""What children do inside a number and while they count, through the live listener."""

import numpy as np
import pytest

from assistant.audio import BLOCK
from assistant.hearing.acoustics import Acoustics
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.candidates import best_of
from assistant.hearing.consulting import Consultant
from assistant.hearing.counts.decoder import CountDecoder
from assistant.hearing.listener import Listener
from assistant.hearing.spotter import Spotter
from assistant.hearing.transcriber import HeardWord
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Expectation, Topic, Utterance, Verdict
from models.recipe.child_players import Child
from models.recipe.folds import fold_of
from tests.support import rooms
from tests.support.hearing import held_out_model, in_a_quiet_room, replies
from tests.support.recordings import RATE, joined, silence, trimmed
from tests.support.voices import spoken

SPEAKER = "lynnor-en"


@pytest.fixture
def voice(speech):
    return speech.players("en")[SPEAKER]


def heard(*parts, task, speaker=SPEAKER, second=None):
    sound = in_a_quiet_room(np.concatenate([*parts, silence(1)]))
    return replies(sound, task=task, fold=fold_of(speaker), second=second)


def verdicts(*parts, **details):
    return [(utterance.meaning, verdict) for utterance, verdict in heard(*parts, **details)]


@pytest.mark.parametrize("speaker", [SPEAKER, "richard-en"])
@pytest.mark.parametrize(("units", "pause"), [(2, 0.7), (4, 0.4), (1, 0.9)])
def test_a_pause_after_twenty(speech, speaker, units, pause):
    voice = speech.players("en")[speaker]
    found = verdicts(voice[20], silence(pause), voice[units], task=21, speaker=speaker)
    assert found == [(20 + units, Verdict.TAKE)]


@pytest.mark.parametrize("units", [6, 7, 9])
def test_a_pause_before_teen(voice, units):
    teen = voice[16][len(voice[16]) // 2 :]
    found = verdicts(voice[units], silence(0.6), teen, task=12)
    assert [meaning for meaning, _ in found] == [10 + units]


def test_a_pause_after_twenty_in_mid_count(voice):
    parts = [joined(voice, [*range(1, 22), 20], 0.2), silence(0.6), voice[2]]
    assert verdicts(*parts, task=21) == [(22, Verdict.TAKE)]


@pytest.mark.parametrize("digits", [(1, 3), (1, 7), (2, 1)])
def test_a_count_given_as_its_digits_is_asked_back(voice, digits, second):
    tens, units = digits
    found = verdicts(joined(voice, digits), task=17, second=second)
    assert found == [(10 * tens + units, Verdict.ASK_BACK)]


def test_counting_in_twos(voice):
    [(utterance, verdict)] = heard(joined(voice, range(2, 15, 2)), task=15)
    assert (utterance.meaning, utterance.intent.skipped, verdict) == (14, 0, Verdict.TAKE)


@pytest.mark.parametrize(("in_its_place", "skipped"), [([], 7), ([17], 0)])
def test_only_a_number_that_was_surely_left_out_is_reported(voice, in_its_place, skipped):
    [(utterance, _)] = heard(joined(voice, [*range(1, 7), *in_its_place, *range(8, 13)]), task=12)
    assert (utterance.meaning, utterance.intent.skipped) == (12, skipped)


def test_cards_after_each_number_closes_nothing(voice):
    cards = rooms.levelled(spoken("cards"))
    parts = [part for n in range(1, 10) for part in (voice[n], cards, silence(0.7))]
    assert [meaning for meaning, _ in verdicts(*parts, task=10)] == [9]


def test_a_number_that_passes_for_done_does_not_end_the_count(speech):
    voice, done = speech.players("en")["benham-en"], rooms.levelled(spoken("done"))
    parts = [joined(voice, range(1, 7), 0.8), done, silence(0.4), joined(voice, range(8, 11), 0.8)]
    assert [meaning for meaning, _ in verdicts(*parts, task=10, speaker="benham-en")] == [10]


def test_a_count_whose_last_number_is_garbled_is_seldom_taken_one_short(speech):
    def is_taken_short(speaker, take, total):
        sounds = take.counted(total - 1), take[total][::-1]
        return (total - 1, Verdict.TAKE) in verdicts(*sounds, task=total, speaker=speaker)

    found = [is_taken_short(*it, total) for it in speech.takes()[::2] for total in (9, 14)]
    assert len(found) == 12
    assert sum(found) <= 1


def test_a_child_may_stop_to_think_before_the_last_number(voice):
    parts = [joined(voice, range(1, 13), 0.3), silence(1.5), voice[13]]
    assert verdicts(*parts, task=13) == [(13, Verdict.TAKE)]


class Unhelpful:
    """A second recogniser that only notes what it is given."""

    def __init__(self):
        self.clips = []

    def rescore(self, clip):
        self.clips.append(clip)


def test_a_second_recogniser_hears_lone_words_and_the_end_of_a_doubtful_run(voice):
    def clips(numbers):
        heard(joined(voice, numbers, 0.2), task=12, second=(second := Unhelpful()))
        return second.clips

    assert len(clips([12])) == 1
    assert clips(range(1, 13)) == []
    [clip] = clips([*range(1, 11), 13])
    assert min(meaning.number for meaning, _ in clip.choices) <= 8


@pytest.mark.parametrize(("topic", "setting"), [(Topic.COUNT, "quiet"), (Topic.WAKE, "talk")])
def test_the_decoder_rests_in_a_quiet_room_and_while_the_referee_sleeps(
    speech, monkeypatch, topic, setting
):
    listener, fed = Listener(held_out_model("en", 0), Consultant(None)), []
    listener.expectation = Expectation(topic)
    monkeypatch.setattr(CountDecoder, "feed", lambda _, sound: fed.append(len(sound)))
    list(listener.feed(rooms.Room(setting, np.random.default_rng(0)).heard(silence(10))))
    assert sum(fed) < 2 * RATE


def test_a_number_swallowed_in_one_breath_is_not_reported_as_left_out(speech):
    found = [
        utterance.intent.skipped
        for speaker, take in speech.takes()
        for utterance, _ in heard(take.counted(10), task=10, speaker=speaker)
        if utterance.intent
    ]
    assert len(found) >= 10
    assert not any(found)


@pytest.mark.parametrize("first", [1, 3])
def test_counting_with_long_pauses_is_not_interrupted(speech, first):
    speaker = "toddlerapp-en"
    sound = joined(speech.players("en")[speaker], range(first, 10), 1.6)
    assert verdicts(sound, task=14, speaker=speaker) == [(9, Verdict.TAKE)]


def test_a_count_after_a_lone_footstep_is_the_answer(voice):
    assert verdicts(voice[2], silence(1.5), voice[17], task=16) == [(17, Verdict.TAKE)]


@pytest.mark.parametrize("speaker", ["toddlerapp-en", "susanrich-en"])
def test_a_drawn_out_nineteen_is_not_nine(speech, speaker):
    child = Child(cents=430, drawn_out=2, sing_song_cents=0, softened_decibels=5)
    sound = child.says(speech.players("en")[speaker][19], np.random.default_rng(0))
    assert [meaning for meaning, _ in verdicts(sound, task=15, speaker=speaker)] == [19]


@pytest.mark.parametrize("variant", ["m4", "linda", "belinda"])
def test_a_softly_negated_count_is_not_taken(variant):
    sound = rooms.levelled(spoken("she didn't have fourteen", "en", variant))
    assert (14, Verdict.TAKE) not in verdicts(sound, task=15)


@pytest.mark.parametrize("variant", ["m4", "linda", "f3"])
def test_the_words_beside_a_count_do_not_make_it_doubtful(variant):
    sound = rooms.levelled(spoken("it's eleven cards", "en", variant))
    assert verdicts(sound, task=15) == [(11, Verdict.TAKE)]


def test_a_television_seldom_keeps_a_count_waiting(voice):
    def seconds_waited(seed):
        counting = np.concatenate([silence(8), joined(voice, range(1, 9))])
        room = rooms.Room("talk", np.random.default_rng(seed))
        listener = Listener(held_out_model("en", fold_of(SPEAKER)))
        for it in listener.feed(room.heard(np.append(counting, silence(8)))):
            if isinstance(it, Utterance) and it.intent and it.intent.is_a_long_run:
                break
        return listener.now - len(counting) / RATE

    waits = [*map(seconds_waited, range(12))]
    assert sum(it > 3.5 for it in waits) <= 2


def test_a_pause_after_no_leaves_it_a_correction(voice):
    no, audio = trimmed(rooms.levelled(spoken("no"))), AudioBuffer()
    sound = in_a_quiet_room(np.concatenate([no, silence(0.8), voice[13]]))
    for block in sound[: len(sound) // BLOCK * BLOCK].reshape(-1, BLOCK):
        audio.add(block)
    no_ends = 4 + len(no) / RATE
    times = {"no": (4, no_ends), "thirteen": (no_ends + 0.8, len(sound) / RATE - 4)}
    words = [HeardWord(text, *at, decibels=audio.peak(*at)) for text, at in times.items()]
    acoustics = Acoustics(held_out_model("en", fold_of(SPEAKER)), audio)
    found = Spotter(acoustics, Expectation(Topic.COUNT)).candidates(words)
    assert best_of(found).intent == Intent(Act.CORRECT, 13)
