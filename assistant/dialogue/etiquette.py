"""The numbers at a table that are no answer."""

from ..language.numbers import HIGHEST_ONE_WORD
from ..messages.intents import MOST_FOOTSTEPS, Act, Intent
from ..messages.utterances import COUNTING_ON_SECONDS, Utterance

ECHO_IGNORED_SECONDS = 3
ECHO_ASKED_SECONDS = 8
PLAUSIBLE_MISS = 7


def counts_steps(heard: Utterance, intent: Intent, steps: int, *, is_soon: bool) -> bool:
    """True for a run up to no more than the steps just announced, or a prompt spoken "one"."""
    if intent.act is not Act.NUMBER or not 0 < (intent.number or 0) <= steps:
        return False
    return intent.run_from is not None or (heard.spoken and is_soon and intent.number == 1)


def near_counts(task: int) -> range:
    """What a child with that task may well have lifted."""
    return range(max(MOST_FOOTSTEPS + 1, task - PLAUSIBLE_MISS), task + PLAUSIBLE_MISS + 1)


def may_be_an_echo(heard: Utterance, intent: Intent, task: int, since_prompt: float) -> bool:
    """Children repeat the task, and our "Exactly right!" and "One short" too.

    The task may be heard without its last word: "twenty" of "twenty four".
    """
    is_lone = intent.act is Act.NUMBER and intent.run_from is None
    first_word = task - task % 10 if task > HIGHEST_ONE_WORD else task
    is_echo = (is_lone and intent.number in (task, first_word)) or intent.act is Act.NEAR_TASK
    return heard.spoken and is_echo and since_prompt < ECHO_ASKED_SECONDS


def may_be_a_misheard_echo(heard: Utterance, intent: Intent, since_prompt: float) -> bool:
    """An unclear number that comes before any cards could be counted is likelier the task."""
    return bool(heard.rivals) and intent.run_from is None and since_prompt < ECHO_IGNORED_SECONDS


def is_a_second_voice(
    heard: Utterance, intent: Intent, taken: Utterance | None, since_prompt: float
) -> bool:
    """Another child, or a parent, says the count again just after it was taken.

    Counting aloud is taken only seconds after its end, so it is timed from the next question.
    """
    if not (heard.spoken and taken and taken.spoken and taken.intent):
        return False
    names_a_runs_total = taken.intent.run_from and not intent.run_from
    seconds = since_prompt if names_a_runs_total else heard.start - taken.end
    return intent.number == taken.intent.number and seconds < ECHO_IGNORED_SECONDS


def counts_on(heard: Utterance, taken: Utterance, task: int | None) -> bool:
    """Whether the child went on counting just after their count was taken."""
    now, then = heard.intent, taken.intent
    if not (heard.spoken and taken.spoken and now and then and now.number and then.number):
        return False
    if now.act is not Act.NUMBER or not (
        heard.early or heard.start - taken.end < COUNTING_ON_SECONDS
    ):
        return False
    if now.run_from is not None:
        # The first few numbers may be lost while the assistant speaks.
        return 0 <= now.run_from - then.number <= 3
    echo = now.number == task and not heard.early
    return then.run_from is not None and now.number == then.number + 1 and not echo
