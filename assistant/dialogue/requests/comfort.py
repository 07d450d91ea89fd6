"""An upset child, and a complaint about the race. Each gets a choice of what would help."""

from dataclasses import replace
from functools import partial

from ...game.board import Animal
from ...messages.events import Wish
from ...messages.intents import Act, Intent
from ...messages.outputs import Line
from ...messages.utterances import Topic, Utterance, Verdict
from ..host.announce import line
from ..questions import Phase, Question
from ..referee import Referee

_CHOICES = {
    "": (Wish(Act.HINT), Wish(Act.PAUSE), Wish(Act.CHANGE, "easier")),
    "too_hard": (Wish(Act.CHANGE, "easier"), Wish(Act.CHANGE, "numbers")),
    "too_easy": (Wish(Act.CHANGE, "harder"), Wish(Act.CHANGE, "numbers")),
}


def _offer(referee: Referee, heard: Utterance, asked: Line, choices: tuple[Wish, ...]) -> None:
    """Whatever else is said goes on with the race."""
    first = Intent(choices[0].act, name=choices[0].name)
    question = Question(
        Phase.CONFIRMING,
        asked,
        Topic.YES_NO,
        behind=referee.question.first,
        choices=choices,
        on_yes=partial(referee.follow, replace(heard, verdict=Verdict.TAKE), first),
        on_no=partial(referee.ask, referee.question.first),
        is_no_harmless=True,
    )
    referee.ask(question)


def comfort(referee: Referee, heard: Utterance, intent: Intent) -> None:
    has_lost = referee.is_racing and referee.race.position.winner is Animal.HARE
    referee.say("comfort_after_losing" if has_lost else "comfort")
    if referee.is_at_play:
        _offer(referee, heard, line("what_would_help"), _CHOICES[""])


def ask_what_to_change(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """ "Too hard" may be said of the numbers, or of the Hare."""
    _offer(referee, heard, line(f"ask_{intent.name}"), _CHOICES[intent.name])


def has_offered_help(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return Wish(Act.HINT) in referee.question.choices
