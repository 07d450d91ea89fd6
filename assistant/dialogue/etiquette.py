"""A table is full of numbers that are not answers. These rules apply to speech alone."""

from enum import Enum, auto

from ..game.rules import EXACT_STEPS
from ..messages import Act, Utterance

ECHO_IGNORED_SECONDS = 3
ECHO_ASKED_SECONDS = 8
COUNTING_ON_SECONDS = 4
PLAUSIBLE_MISS = 7


class Verdict(Enum):
    TAKE = auto()
    ASK_BACK = auto()
    IGNORE = auto()


def counts_steps(heard: Utterance, steps: int) -> bool:
    """A run from one up to no more than the steps just announced."""
    intent = heard.intent
    if not (heard.spoken and intent and intent.act is Act.NUMBER and intent.number):
        return False
    return (intent.run_from is not None or intent.number == 1) and intent.number <= steps


def is_doubtful(heard: Utterance, count: int, task: int) -> bool:
    unlikely = count <= EXACT_STEPS or abs(count - task) > PLAUSIBLE_MISS
    return heard.spoken and (unlikely or not heard.sure)


def judge_count(heard: Utterance, task: int, since_prompt: float) -> Verdict:
    """`since_prompt` runs from when the task was last said to when this utterance began."""
    intent = heard.intent
    assert intent and intent.number is not None
    alone = intent.act is Act.NUMBER and intent.run_from is None
    if heard.spoken and alone and intent.number == task and since_prompt < ECHO_ASKED_SECONDS:
        return Verdict.IGNORE if since_prompt < ECHO_IGNORED_SECONDS else Verdict.ASK_BACK
    return Verdict.ASK_BACK if is_doubtful(heard, intent.number, task) else Verdict.TAKE


def counts_on(heard: Utterance, taken: Utterance, since_taken: float, task: int | None) -> bool:
    """Whether the child went on counting just after their count was taken."""
    now, then = heard.intent, taken.intent
    if not (heard.spoken and taken.spoken and now and then and now.number and then.number):
        return False
    if now.act is not Act.NUMBER or not (heard.early or since_taken < COUNTING_ON_SECONDS):
        return False
    if now.run_from is not None:
        # The first few numbers may be lost while the assistant speaks.
        return 0 <= now.run_from - then.number <= 3
    echo = now.number == task and not heard.early
    return then.run_from is not None and now.number == then.number + 1 and not echo
