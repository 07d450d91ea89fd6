"""What the referee would do about a sound, while a lift is awaited."""

from functools import cache

import numpy as np

from assistant.dialogue.decision import Situation, decide
from assistant.dialogue.etiquette import near_counts
from assistant.dialogue.questions import Phase, Question
from assistant.game.race import Due
from assistant.hearing.consulting import Consultant
from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages.outputs import Line
from assistant.messages.utterances import Expectation, Topic, Utterance, Verdict

from . import held_out, rooms
from .recordings import silence


@cache
def held_out_model(code, fold):
    return Model(held_out.model_without(fold), load(code))


def in_a_quiet_room(sound):
    room = rooms.Room("quiet", np.random.default_rng(len(sound)))
    return room.heard(np.concatenate([silence(4), sound, silence(4)]))


def replies(sound, *, task, code="en", fold=0, second=None):
    """Each utterance that is not let pass, with its verdict. The fit has not seen that fold."""
    listener = Listener(held_out_model(code, fold), Consultant(second))
    listener.expectation = Expectation(Topic.COUNT, question="lift", near_counts=near_counts(task))
    asked = Situation(Question(Phase.COUNT, Line("lift"), Topic.COUNT), due=Due.COUNT, task=task)
    heard = [it for it in listener.feed(sound) if isinstance(it, Utterance)]
    return [(it, verdict) for it in heard if (verdict := decide(it, asked)) is not Verdict.LET_PASS]
