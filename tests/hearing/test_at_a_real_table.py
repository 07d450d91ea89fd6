"""Each kind of fault that a table has, through `tortoise play --audio` or the live listener."""

import shutil

import numpy as np
import pytest
import soundfile

from assistant.audio import BLOCK
from assistant.dialogue.etiquette import near_counts
from assistant.hearing.acoustics import Acoustics
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.confidence import FILE
from assistant.hearing.consulting import Consultant
from assistant.hearing.listener import Listener, hear_whole
from assistant.hearing.model import Model
from assistant.hearing.spotter import Spotter
from assistant.hearing.transcriber import HeardWord
from assistant.language import load
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Expectation, Topic, Utterance
from assistant.resources import MODEL
from models.recipe.folds import fold_of
from tests.support import rooms
from tests.support.hearing import held_out_model, in_a_quiet_room
from tests.support.program import assert_refused, board_file, events_of, only, said, tortoise
from tests.support.recordings import RATE, joined, silence
from tests.support.table import Table
from tests.support.voices import spoken


@pytest.fixture(scope="module")
def model():
    return Model(MODEL, load("en"))


@pytest.fixture
def voice(speech):
    return speech.players("en")["richard-en"]


def saying(text):
    return rooms.levelled(spoken(text))


def play(folder, *parts, task=15, options=("--new",)):
    soundfile.write(folder / "table.flac", np.concatenate([*parts, silence(5)]), RATE)
    board = board_file(folder, 99, [task], "rest")
    return events_of(
        tortoise("--mute", "--json", "--board", board, *options, "--audio", folder / "table.flac")
    )


def counts(events):
    return [event["count"] for event in only(events, "tortoise")]


def understood(listener, *parts):
    heard = listener.feed(np.concatenate([*parts, silence(4)]))
    return [it for it in heard if isinstance(it, Utterance) and it.intent]


@pytest.mark.parametrize(
    "numbers",
    [
        [1, 2, 3, 4, 4, *range(6, 15)],
        [*range(1, 9), 8, *range(9, 15)],
        [*range(1, 7), 19, *range(8, 15)],
    ],
    ids=["five as a second four", "a stammer", "a misheard number"],
)
def test_no_slip_cuts_a_count_into_pieces(voice, tmp_path, numbers):
    assert counts(play(tmp_path, silence(9), joined(voice, numbers, 0.5))) == [14]


def test_the_tally_outlasts_our_own_question(voice, tmp_path):
    """The child stops at six for so long that it is asked back, and then counts on."""
    events = play(
        tmp_path,
        silence(9),
        joined(voice, range(1, 7)),
        silence(6),
        voice[7],
        silence(2),
        joined(voice, range(8, 15)),
    )
    assert "Did you lift six?" in said(events)
    assert counts(events) == [14]


def test_a_question_in_mid_count_loses_no_tally(voice, tmp_path):
    question = [silence(0.6), saying("what comes after twelve"), silence(5)]
    events = play(tmp_path, silence(9), joined(voice, range(1, 13)), *question, voice[13])
    assert "After twelve comes thirteen." in said(events)
    assert counts(events) == [13]


@pytest.mark.parametrize(
    ("code", "question"), [("en", "Did you lift nineteen?"), ("hu", "izenkilenc")]
)
def test_talk_confirms_no_count(speech, tmp_path, code, question):
    far_off = next(iter(speech.players(code).values()))[19]
    room = rooms.Room("talk", np.random.default_rng(1))
    parts = [silence(9), far_off, silence(1), room.heard(silence(18))]
    events = play(tmp_path, *parts, task=9, options=["--new", "--lang", code])
    assert question in said(events)
    assert counts(events) == []


@pytest.mark.parametrize("seed", range(3))
def test_an_answer_is_spotted_in_unbroken_talk(model, voice, seed):
    sound = rooms.Room("talk", np.random.default_rng(seed)).heard(
        np.concatenate([silence(4), voice[17], silence(3)])
    )
    assert max(understood(Listener(model), sound), key=lambda it: it.confidence).meaning == 17


def test_words_after_the_wake_phrase_do_not_void_it(tmp_path):
    events = play(tmp_path, silence(1), saying("hey tortoise, let's play"), options=["--standby"])
    assert "How many are playing?" in said(events)


def test_the_tail_of_our_own_voice_does_not_void_a_command(model):
    tail = rooms.levelled(spoken("cards", variant="m1")) / 3
    assert [
        it.meaning for it in understood(Listener(model), silence(1), tail, saying("stop listening"))
    ] == ["sleep"]


def test_a_voice_far_fainter_than_the_players_is_doubted(model, voice):
    def confidence(*before):
        return understood(Listener(model), *before, silence(9), voice[14] / 6)[-1].confidence

    assert confidence(silence(1), voice[12]) < confidence()


def test_a_plain_sentence_is_answered_by_ear(tmp_path):
    parts = [silence(9), saying("I only got twelve"), silence(5)]
    events = play(tmp_path, *parts, saying("how many do I need"))
    assert counts(events) == [12]
    assert said(events).count("lift fifteen") == 3


def test_a_misread_task_is_mended_by_ear(voice, tmp_path):
    parts = [silence(2), voice[15], silence(4), saying("no"), silence(0.3), voice[14]]
    soundfile.write(tmp_path / "a.flac", np.concatenate([*parts, silence(2)]), RATE)
    events = events_of(
        tortoise("--new", "--mute", "--json", "--tasks", "table", "--audio", tmp_path / "a.flac")
    )
    assert [event["number"] for event in only(events, "task")] == [15, 14]


def test_an_utterance_carries_the_question_that_was_open_when_it_began(model):
    listener, sound = Listener(model), np.concatenate([silence(1), saying("yes")])
    listener.expectation = Expectation(Topic.YES_NO, prompt_id=1)
    assert list(listener.feed(sound)) == []
    listener.expectation = Expectation(Topic.YES_NO, prompt_id=2)
    assert [it.prompt_id for it in understood(listener)] == [1]


def test_hiss_on_one_channel(voice, tmp_path):
    sound = np.pad(voice[12], RATE)
    hiss = np.random.default_rng(0).normal(0, 0.2, len(sound))
    soundfile.write(tmp_path / "a.flac", np.column_stack([hiss, sound]), RATE)
    assert events_of(tortoise("hear", "--expect", "count", tmp_path / "a.flac"))[0]["meaning"] == 12


def test_a_model_with_no_fitted_confidence_is_trusted_less(model, voice, tmp_path):
    folder = shutil.copytree(MODEL, tmp_path / "model")
    (folder / FILE).write_text(
        '{"version": 2, "addressed": {"run": {"bias": 0, "weights": {"x": 1}}}}'
    )
    assert_refused(
        tortoise("hear", "--expect", "count", "--model", folder, "a.wav"), FILE, "named x"
    )
    (folder / FILE).unlink()
    ours, foreign = (
        hear_whole(it, [voice[14]], Topic.COUNT) for it in (model, Model(folder, load("en")))
    )
    assert ours.meaning == foreign.meaning == 14
    assert foreign.confidence < ours.confidence


def test_a_misheard_last_number_is_no_answer_of_its_own(model, voice):
    heard = understood(Listener(model), silence(1), joined(voice, [*range(1, 15), 19]))
    assert [it.intent.run_from for it in heard] == [1]


def test_a_run_that_ends_in_a_leap_is_not_sure(model, voice):
    parts = [silence(1), joined(voice, range(1, 11)), silence(1.5), voice[13]]
    assert [(it.meaning, it.sure) for it in understood(Listener(model), *parts)] == [(13, False)]


def test_a_leap_over_a_word_that_was_not_made_out_is_sure(model, voice):
    parts = [silence(1), joined(voice, [*range(1, 11), 7, 12])]
    assert [(it.meaning, it.sure) for it in understood(Listener(model), *parts)] == [(12, True)]


def test_the_task_rules_out_far_counts_and_favours_no_near_one(model, voice):
    room = rooms.Room("quiet", np.random.default_rng(0))
    sound = room.heard(np.concatenate([silence(4), voice[14], silence(2)]))

    def heard(task):
        listener = Listener(model)
        listener.expectation = Expectation(Topic.COUNT, near_counts=near_counts(task))
        return max(understood(listener, sound), key=lambda it: it.confidence)

    exact, one_short, far = heard(14), heard(15), heard(25)
    assert exact.meaning == one_short.meaning == far.meaning == 14
    assert exact.confidence == pytest.approx(one_short.confidence, abs=0.02)
    assert far.confidence < exact.confidence


@pytest.mark.parametrize(("lead_in", "may_be_a_count"), [("nem", False), ("volt", True)])
def test_only_a_no_from_a_fainter_voice_makes_a_count_a_correction(speech, lead_in, may_be_a_count):
    model, tape = Model(MODEL, load("hu")), AudioBuffer()
    number = speech.players("hu")["murati-hu"][13]
    for block in np.concatenate([silence(2), number, silence(2)])[: 4 * RATE].reshape(-1, BLOCK):
        tape.add(block)
    words = [
        HeardWord(lead_in, 1.6, 1.9, decibels=-26),
        HeardWord("tizenhárom", 2.1, 2 + len(number) / RATE, decibels=-20),
    ]
    found = Spotter(Acoustics(model, tape), Expectation(Topic.COUNT)).candidates(words)
    assert (Intent(Act.NUMBER, 13) in [it.intent for it in found]) is may_be_a_count


@pytest.mark.parametrize(("pause", "is_sure"), [(0.9, False), (3, True)])
def test_a_number_on_the_heels_of_another_may_be_a_piece_of_a_run(model, speech, pause, is_sure):
    voice = speech.players("en")["lynnor-en"]
    heard = understood(Listener(model), silence(1), voice[17], silence(pause), voice[12])[-1]
    assert (heard.meaning, heard.sure) == (12, is_sure)


@pytest.mark.parametrize(("loudness", "is_sure"), [(0.003, True), (0.2, False)])
def test_a_clatter_after_a_run_may_hide_its_last_number(model, voice, loudness, is_sure):
    clatter = np.random.default_rng(0).normal(0, loudness, RATE // 2).astype(np.float32)
    parts = [silence(1), joined(voice, range(1, 13)), silence(0.3), clatter]
    run = understood(Listener(model), *parts)[0]
    assert (run.meaning, run.sure) == (12, is_sure)


def test_counting_that_starts_again_ends_at_its_new_total(model, voice, second):
    parts = [silence(1), joined(voice, [*range(1, 11), *range(1, 8)])]
    heard = understood(Listener(model, Consultant(second)), *parts, silence(3))
    assert [(it.meaning, it.intent.run_from, it.sure) for it in heard] == [(7, 1, True)]


@pytest.mark.parametrize("asked_for", ["players", "a Hare card"])
def test_a_small_number_is_taken_where_one_is_asked_for(speech, asked_for):
    """As a count, each of these would be doubted."""
    table = Table(quick=False) if asked_for == "players" else Table(hare="table")
    if asked_for != "players":
        table.say("fourteen")
    rows = [row for row in speech.rows("number", "en") if speech.value(row) in (2, 3, 4)]
    taken = 0
    for row in rows:
        listener = Listener(held_out_model("en", fold_of(row["speaker"])))
        listener.expectation = table.conversation.expectation()
        heard = understood(listener, in_a_quiet_room(rooms.levelled(speech.sound(row))))
        right = (speech.value(row), f"hop{speech.value(row)}")
        taken += any(it.sure and it.meaning in right for it in heard)
    assert taken >= 0.7 * len(rows) > 20
