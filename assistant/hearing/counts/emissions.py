"""How well each frame of the network fits each kind of state, given how loud the frame is."""

from typing import NamedTuple

import numpy as np

from .features import Floats
from .graph import Chances, Indices
from .network import BLANK

# Costs for each frame, in natural-log units.
FAR_TALK = 1.2
NEAR_TALK = 2.0
"""For a sound as loud as the voice, on top of the first."""
ANY_TALK = 1.3
"""The same where the voice may not be answering at all. Any dearer, talk passes for counting."""
TALK_BESIDE_A_WORD = 3.5
"""The same where one word is sought. Any cheaper, the end of a long number passes for all of it."""
FAR_TALK_IN_A_WORD = 2.5
LOUD_BACKGROUND = 0.6
FAINT_WORD = 0.9
PAUSE = 0.02
PAUSE_IN_A_WORD = 0.03
QUIET_TAIL = 0.5
BLANK_BONUS = 1.0
"""It takes back a part of the penalty that Vosk needs."""
OTHER_SOUND_CHANCE = 0.001
"""That a sound was another than the network names."""
EXTRA_SOUND_CHANCE = 0.003
"""That the network names a sound where the word has none."""
NEAR_DECIBELS = (5.0, 12.0)
"""How far below its loudest a voice may still be: beside other talk, and in a quiet room."""
OVER_THE_ROOM_DECIBELS = 4.0
NEAR_SOFTNESS = 1.5


class Frames(NamedTuple):
    """Each array has a row for each frame."""

    times: Chances
    levels: Chances
    near_sounds: Chances
    """The chance that the voice itself is making a sound."""
    emitted: Chances
    """For each `Emission` and sound, against a free loop of sounds, which can explain any word."""


def _softmax(scores: Floats) -> Chances:
    odds = np.exp(scores - scores.max(1, keepdims=True), dtype=float)
    return np.asarray(odds / odds.sum(1, keepdims=True))


def sounding(scores: Floats) -> Chances:
    """The chance that each frame is no blank."""
    blank = _softmax(scores)[:, BLANK]
    return np.asarray((1 - blank) / (1 - blank + blank * np.exp(BLANK_BONUS)))


class Levels(NamedTuple):
    """In decibels."""

    voice: float
    room: float | None

    @property
    def loud(self) -> float:
        return self.voice - NEAR_DECIBELS[0]

    @property
    def near(self) -> float:
        """A fainter sound is more likely someone else's."""
        if self.room is None:
            return self.loud
        return min(
            self.loud, max(self.room + OVER_THE_ROOM_DECIBELS, self.voice - NEAR_DECIBELS[1])
        )


def chance_above(levels: Chances, least: float) -> Chances:
    return np.asarray((1 + np.tanh((levels - least) / NEAR_SOFTNESS / 2)) / 2)


def emitted(
    scores: Floats,
    outputs: Indices,
    *,
    near: Chances,
    loud: Chances,
    pace: float,
    is_an_answer: bool,
) -> Chances:
    """`loud` is a chance for the frame itself, and `near` one for the syllable around it."""
    sound = sounding(scores)
    blank, spoken = 1 - sound, sound * np.exp(-FAINT_WORD * (1 - near))

    talk = sound * np.exp(-FAR_TALK - (TALK_BESIDE_A_WORD if is_an_answer else NEAR_TALK) * near)
    background = (blank + talk) * np.exp(-LOUD_BACKGROUND * loud)
    other_sound = sound * (EXTRA_SOUND_CHANCE + (1 - near) * np.exp(-FAR_TALK_IN_A_WORD))
    in_a_word = blank * np.exp(-PAUSE_IN_A_WORD * (1 - loud) * pace) + other_sound
    tail = blank * np.exp(-QUIET_TAIL * (1 - loud)) + other_sound
    any_talk = background if is_an_answer else blank + sound * np.exp(-FAR_TALK - ANY_TALK * near)
    pauses = [in_a_word, any_talk, background * np.exp(-PAUSE * pace), background, tail]
    sounds = (_softmax(scores[:, outputs]) + OTHER_SOUND_CHANCE) * spoken[:, None]
    return np.asarray(np.column_stack([*pauses, sounds]) / (blank + spoken)[:, None] + 1e-30)
