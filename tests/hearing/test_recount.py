"""Counting is heard again where the stream has lost it, but only once, and never out of talk."""

import numpy as np
import pytest

from assistant.audio import BLOCK
from assistant.hearing.acoustics import Acoustics
from assistant.hearing.model import Model
from assistant.hearing.recount import recount
from assistant.hearing.run_end import RunEnd
from assistant.hearing.tally import Tally
from assistant.hearing.tape import Tape
from assistant.hearing.transcriber import HeardWord
from assistant.language import load
from assistant.language.parser import parser_for
from assistant.messages.utterances import DoubtKind
from assistant.resources import MODEL
from tests.support.recordings import silence


@pytest.fixture(scope="module")
def model():
    return Model(MODEL, load("en"))


def misheard(model, speech, total, then=()):
    """A tally whose stream took every number for a nine, and the sound of that counting."""
    voice, tape = speech.players("en")["lynnor-en"], Tape()
    acoustics, tally = Acoustics(model, tape), Tally(parser_for(model.language))

    def play(sound):
        for block in sound[: len(sound) // BLOCK * BLOCK].reshape(-1, BLOCK):
            tape.add(block)

    for number in range(1, total + 1):
        start = tape.now + 0.4
        play(np.concatenate([silence(0.4), voice[number]]))
        word = HeardWord("nine", start, tape.now, decibels=tape.peak(start, tape.now))
        acoustics.note([word])
        tally.add([word], patience=3)
    play(np.concatenate([silence(2), *(voice[number] for number in then)]))
    return tally, acoustics


@pytest.mark.parametrize(("total", "doubts"), [(3, (DoubtKind.UNCLEAR_END,)), (6, ())])
def test_a_few_numbers_in_a_row_may_be_talk_and_are_asked_back(model, speech, total, doubts):
    tally, acoustics = misheard(model, speech, total)
    assert recount(tally, acoustics)
    run = RunEnd(tally, acoustics).candidate(was_ended=False)
    assert (run.intent.number, run.doubts) == (total, doubts)


def test_a_run_whose_voice_goes_on_may_not_be_over(model, speech):
    tally, acoustics = misheard(model, speech, 3, then=[14])
    assert recount(tally, acoustics)
    assert RunEnd(tally, acoustics).candidate(was_ended=False).doubts == (DoubtKind.MID_COUNT,)


def test_the_last_lifts_counting_is_not_heard_again_for_the_next(model, speech):
    tally, acoustics = misheard(model, speech, 6)
    tally.told(acoustics.tape.now)
    assert not recount(tally.next_lift(), acoustics)
