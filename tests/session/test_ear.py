"""What the ear makes of a word that comes while a chime is playing."""

import numpy as np
import pytest

from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Utterance
from assistant.resources import MODEL
from assistant.session.ear import Ear
from tests.support.recordings import RATE, silence


@pytest.mark.parametrize(
    ("sure", "is_faint", "is_kept"),
    [(True, True, True), (False, False, True), (False, True, False)],
)
def test_only_a_faint_and_doubtful_word_is_put_down_to_a_chime(sure, is_faint, is_kept):
    ear = Ear(Listener(Model(MODEL, load("en"))), cancel_echo=True)
    ear.guard.started(0, np.ones(RATE, np.float32), RATE, "")
    ear.guard.could_be_residue = lambda decibels: is_faint
    list(ear.feed(silence(1)))
    heard = Utterance(
        "two", Intent(Act.NUMBER, 2), confidence=1 if sure else 0.5, spoken=True, start=0.3, end=0.7
    )
    assert (ear._unless_our_own(heard) == heard) is is_kept
