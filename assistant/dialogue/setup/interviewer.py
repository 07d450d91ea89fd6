"""Puts an interview's questions to the family."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...messages.intents import VALUES, Act, Change, Intent
from ...messages.patches import Patch
from ...messages.utterances import Utterance
from ..family.family import Stored
from ..host.announce import line
from ..prompter import Prompter
from ..questions import (
    Changed,
    Interview,
    InterviewQuestion,
    Phase,
    Plan,
    Question,
    QuestionKey,
    interview_of,
)
from ..state import GameState
from .interview import PLAY_NOW, walk

_OVER_AN_ASIDE = (*VALUES, Act.DONE, Act.ANIMAL, Act.TRACK)
"""These answer the interview even while something else is being asked."""


@dataclass(frozen=True)
class Interviewer:
    state: GameState
    prompter: Prompter

    def hold(self, plan: Plan, then: Callable[[Any], object], *, purpose: object = None) -> None:
        """With a `purpose` the race goes on behind it. One that is open is not begun anew."""
        family, held = self.state.family, interview_of(self.prompter.question)
        if purpose and held and held.purpose == purpose:
            self.prompter.ask(self.prompter.question.first)
        else:
            self._ask_next(
                Interview(plan, replace(family), then, id=family.new_id(), purpose=purpose)
            )

    def at_once(self, plan: Plan) -> Any:
        """The result of a script that has no questions."""
        family = self.state.family
        progress = walk(Interview(plan, family, lambda _: None, id=family.new_id()))
        self.state.emit(*progress.outputs)
        return progress.result

    def _ask_next(self, held: Interview) -> None:
        outputs, question, result = walk(held)
        self.state.emit(*outputs)
        if question:
            self.state.is_setting_up = held.purpose is None
            key = QuestionKey(held.id, line=question.line)
            self.prompter.ask(replace(question, interview=held, key=key))
        else:
            held.then(result)

    def go_on_after_a_change(self, asked: Question, changed: Changed) -> None:
        """One thing was changed while `asked` was open. All else may be as it was last time."""
        held = interview_of(asked)
        if not (held and isinstance(asked, InterviewQuestion)):
            self.prompter.return_to(asked)
        elif held.purpose and changed is Changed.PLAYERS:  # It was about the children as they were.
            self.prompter.go_on()
        elif held.purpose:
            self.prompter.ask(asked)
        else:
            held = held.after(*(it for it in self.state.outputs if isinstance(it, Patch)))
            if changed in asked.settled_by:
                self._ask_next(held.after(Intent(Act.YES)))
            else:
                self.prompter.ask(replace(asked, interview=held))

    def answer(self, heard: Utterance, intent: Intent) -> bool:
        """Returns whether it was an answer to an open interview."""
        asked, phase = self.prompter.question.first, self.prompter.phase
        is_open = phase is Phase.INTERVIEW or (
            phase is Phase.ASIDE and intent.act in _OVER_AN_ASIDE
        )
        if not (isinstance(asked, InterviewQuestion) and is_open):
            return False
        if intent.name == Change.NAME and Act.ANIMAL in asked.takes:
            self.take(intent)  # A name is read back, and without one the first animal will do.
        elif intent == PLAY_NOW and heard.is_taken:
            self.take(PLAY_NOW)
        elif intent.act in asked.takes or (intent.name in asked.wishes and heard.is_taken):
            is_sure = heard.is_taken or intent.number is None
            said = line("did_you_say", number=intent.number)
            self.prompter.if_sure(is_sure, said, partial(self.take, intent))
        else:
            return False
        return True

    def take(self, intent: Intent) -> None:
        held = interview_of(self.prompter.question)
        assert held
        assert self.state.doing
        self.state.doing.is_an_answer = True
        self.state.refresh()
        family = self.state.family
        self._ask_next(held.after(Stored(family.settings, dict(family.boards)), intent))
