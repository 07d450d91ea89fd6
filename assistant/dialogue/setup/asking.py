"""Greets the family, and puts an interview's questions to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...messages.intents import Act, Intent
from ...messages.patches import Patch
from ...messages.utterances import Utterance
from .. import races
from ..host.announce import line
from ..questions import Change, Interview, Matter, Plan, Question
from ..referee import Referee
from . import scripts
from .interview import PLAY_NOW, walk

TRACK = "track"
"""The purpose of counting the track in mid-race."""


def greet(referee: Referee) -> None:
    family = referee.family
    if family.options.quick and not referee.races_begun:
        referee.say("hello_quick")
        if not family.own_board:
            referee.say("track_is_guess", finish=family.board.finish)
        races.new_race(referee)
    else:
        referee.say("hello")
        begin(referee)


def begin(referee: Referee) -> None:
    races.refresh(referee)
    referee.deeds.clear()
    evening = partial(
        scripts.evening, unfinished=referee.unfinished is not None, last=referee.latest_race
    )
    hold(referee, evening, lambda resume: (races.resume if resume else races.new_race)(referee))


def later_race(referee: Referee) -> None:
    with referee.undoable():
        races.refresh(referee)
        plan = partial(scripts.before_a_later_race, last=referee.latest_race)
        hold(referee, plan, lambda _: races.new_race(referee))


def hold(
    referee: Referee, plan: Plan, then: Callable[[Any], object], *, purpose: object = None
) -> None:
    """With a `purpose` the race goes on behind it. One that is open already is not begun anew."""
    family, asked = referee.family, referee.question.first
    if purpose and asked.interview and asked.interview.purpose == purpose:
        referee.ask(asked)
    else:
        held = Interview(plan, replace(family), then, id=family.new_id(), purpose=purpose)
        _ask_next(referee, held)


def at_once(referee: Referee, plan: Plan) -> Any:
    """The result of a script that has no questions."""
    family = referee.family
    progress = walk(Interview(plan, family, lambda _: None, id=family.new_id()))
    referee.emit(*progress.outputs)
    return progress.result


def _ask_next(referee: Referee, held: Interview) -> None:
    outputs, question, result = walk(held)
    referee.emit(*outputs)
    if question:
        referee.ask(replace(question, interview=held, matter=Matter(held.id, line=question.line)))
    else:
        if held.purpose:
            referee.question = replace(referee.question.first, interview=None)
        held.then(result)


def go_on_after_a_change(referee: Referee, asked: Question, change: Change) -> None:
    """One thing was changed while `asked` was open. All else may be as it was last time."""
    if (
        asked.interview
        and asked.interview.purpose not in (None, TRACK)
        and change is Change.PLAYERS
    ):
        referee.question = replace(asked, interview=None)  # It was about the children as they were.
        referee.go_on()
        return
    if asked.interview and not asked.interview.purpose:
        patches = (it for it in referee.outputs if isinstance(it, Patch))
        asked = replace(asked, interview=asked.interview.after(*patches))
    if asked.interview and change in asked.settled_by:
        _ask_next(referee, asked.interview.after(Intent(Act.YES)))
    else:
        referee.return_to(asked)


def resume_if_offered(referee: Referee, heard: Utterance) -> None:
    """ "Yes, but Ben isn't playing" is about the race that is to be finished."""
    if heard.is_taken and referee.unfinished and referee.question.first.ends_the_race:
        races.resume(referee)


def takes_it(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    is_wished = intent.act is Act.CHANGE and intent.name in referee.question.wishes
    return intent.act in referee.question.takes or (is_wished and heard.is_taken)


def starts_now(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return intent.name == "start" and heard.is_taken


def take(referee: Referee, intent: Intent) -> None:
    held = referee.question.first.interview
    assert held
    with referee.undoable(is_an_answer=True):
        _ask_next(referee, held.after(intent))


def answer(referee: Referee, heard: Utterance, intent: Intent) -> None:
    asked = line("did_you_say", number=intent.number)
    referee.if_sure(heard.is_taken, asked, partial(take, referee, intent))


def start_now(referee: Referee, heard: Utterance, intent: Intent) -> None:
    take(referee, PLAY_NOW)
