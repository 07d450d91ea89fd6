"""Greets the family, and puts an interview's questions to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from ...messages import Act, Intent, Preference, Utterance
from ..host.announce import line
from ..questions import Interview, Matter, Question
from ..referee import Referee
from . import scripts
from .interview import Plan, ScriptedInterview


def greet(referee: Referee) -> None:
    family = referee.family
    if family.options.quick and not referee.races_begun:
        referee.say("hello_quick")
        if not family.own_board:
            referee.say("track_is_guess", finish=family.board.finish)
        referee.new_race()
    else:
        referee.say("hello")
        begin(referee)


def begin(referee: Referee) -> None:
    referee.refresh()
    evening = partial(scripts.evening, unfinished=referee.unfinished is not None)
    hold(referee, evening, lambda resume: referee.resume() if resume else referee.new_race())


def later_race(referee: Referee) -> None:
    hold(referee, scripts.before_a_later_race, lambda _: referee.new_race())


def hold(
    referee: Referee, script: Plan, then: Callable[[Any], object], *, is_in_a_race: bool = False
) -> None:
    held = ScriptedInterview(script, referee.family, referee.emit, then, is_in_a_race=is_in_a_race)
    _ask_next(referee, held)


def go_on_after_a_change(referee: Referee, asked: Question) -> None:
    """One thing was changed while `asked` was open. All else may be as it was last time."""
    if held := asked.interview:
        held.note(Preference(msgspec.structs.asdict(referee.family.settings)))
    if held and asked.is_about_the_usual:
        held.answer(Intent(Act.YES))
        _ask_next(referee, held)
    else:
        referee.return_to(asked)


def _ask_next(referee: Referee, held: Interview) -> None:
    if held.question:
        matter = Matter(held, line=held.question.line)
        referee.ask(replace(held.question, interview=held, matter=matter))
    else:
        held.then(held.result)


def _held(referee: Referee) -> Interview:
    held = referee.question.first.interview
    assert held
    return held


def takes_it(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return intent.act in referee.question.takes


def starts_now(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return intent.name == "start" and heard.is_taken


def answer(referee: Referee, heard: Utterance, intent: Intent) -> None:
    held = _held(referee)

    def take() -> None:
        held.answer(intent)
        _ask_next(referee, held)

    if heard.is_taken:
        take()
    else:
        referee.confirm(line("did_you_say", number=intent.number), take)


def start_now(referee: Referee, heard: Utterance, intent: Intent) -> None:
    held = _held(referee)
    held.cut_short()
    _ask_next(referee, held)


def take_back(referee: Referee) -> None:
    held = _held(referee)
    referee.say("undone" if held.has_answers else "nothing_to_undo")
    if held.has_answers:
        held.take_back()
    _ask_next(referee, held)
