"""What was let pass since the last answer, and what that says of the next voice."""

import math
from collections import deque
from dataclasses import replace

from ..messages.intents import LOWEST_USUAL_COUNT
from ..messages.utterances import Utterance, Verdict

MAYBE_FOR_US = 0.5
"""Of `Utterance.chance_addressed`. Anything less was talk."""
SECONDS_BETWEEN_TRIES = (1.5, 8)
LATELY_SECONDS = 40
FAINTER_DECIBELS = 6
"""Talk that is so much fainter is a television's, and not the table's."""
AGAINST_FOR_EACH = 1.0
"""In log odds, for each piece of talk."""
MOST_KEPT = 8


class Overheard:
    def __init__(self) -> None:
        self._let_pass: deque[Utterance] = deque(maxlen=MOST_KEPT)

    def note(self, heard: Utterance) -> None:
        if heard.verdict is Verdict.LET_PASS:
            self._let_pass.append(heard)
        elif heard.verdict is Verdict.TAKE:
            self._let_pass.clear()

    def weighed(self, heard: Utterance) -> Utterance:
        """A voice is less likely for us while the table talks, and more if it tries again."""
        if not heard.spoken:
            return heard
        addressed = heard.chance_addressed
        if tries := [it for it in self._let_pass if _repeats_a_count(heard, it)]:
            # The unanswered tries themselves must not count as talk, so no talk is weighed.
            return replace(heard, chance_addressed=_either(addressed, tries[-1].chance_addressed))
        if self._let_pass and _tries_again(heard, self._let_pass[-1]):
            addressed = _either(addressed, self._let_pass[-1].chance_addressed)
        talk = sum(
            it.chance_addressed < MAYBE_FOR_US
            and heard.start - it.end < LATELY_SECONDS
            and it.decibels > heard.decibels - FAINTER_DECIBELS
            for it in self._let_pass
        )
        against = (1 - addressed) * math.exp(AGAINST_FOR_EACH * talk)
        return replace(heard, chance_addressed=addressed / (addressed + against))


def _either(chance: float, other: float) -> float:
    return 1 - (1 - chance) * (1 - other)


def _follows(heard: Utterance, unanswered: Utterance) -> bool:
    """A child who gets no answer waits, and says it again."""
    shortest, longest = SECONDS_BETWEEN_TRIES
    is_soon = shortest < heard.start - unanswered.end < longest
    return is_soon and heard.prompt_id == unanswered.prompt_id


def _tries_again(heard: Utterance, unanswered: Utterance) -> bool:
    least = min(heard.chance_addressed, unanswered.chance_addressed)
    return least >= MAYBE_FOR_US and _follows(heard, unanswered)


def _repeats_a_count(heard: Utterance, unanswered: Utterance) -> bool:
    """Talk seldom passes for the same count twice in a row."""
    is_a_count = isinstance(heard.meaning, int) and heard.meaning >= LOWEST_USUAL_COUNT
    return is_a_count and heard.meaning == unanswered.meaning and _follows(heard, unanswered)
