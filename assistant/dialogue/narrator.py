"""Tells and shows the race, and keeps track of what the family has been told."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from msgspec.structs import replace as changed

from ..game.board import Animal
from ..game.position import Due
from ..messages.events import Standing
from ..messages.outputs import Line, Output
from ..messages.utterances import Utterance
from .host import announce, scenes
from .host.announce import Walk
from .machine import Machine
from .questions import InterviewQuestion, QuestionKey
from .state import GameState
from .timeline import Moment, Timeline, Tokens


@dataclass(frozen=True)
class LastMove:
    lines: tuple[Line, ...] = ()
    steps: int = 0
    """How far a child may count along while moving the tokens."""
    count: Utterance | None = None
    """What it was made for."""


class Narrator:
    def __init__(self, state: GameState, machine: Machine) -> None:
        self._state, self._machine = state, machine
        self.timeline = Timeline()
        self.last_move = LastMove()

    @property
    def _lifts(self) -> int:
        return len(self._state.race.position.turns) if self._state.has_raced else 0

    @property
    def is_presented(self) -> bool:
        """True if the family has been asked the question of this turn, or of the interview."""
        return self.timeline.moment.presented == self._machine.question.first.key

    @property
    def is_brief(self) -> bool:
        """A real board has no numbers, so with the box an ordinary turn names no spaces."""
        lineup = self._state.race.lineup
        return self._state.family.settings.box or "table" in (lineup.tasks, lineup.hare)

    def show(self, drawn: Tokens | None = None) -> None:
        """`drawn` are the tokens before their footsteps."""
        state, timeline, question = self._state, self.timeline, self._machine.question
        moment = timeline.moment
        race = state.race if state.is_racing else state.unfinished
        if race:
            scene = scenes.of_race(race, moment, drawn or timeline.tokens)
        else:
            scene = scenes.of_family(state.family)
        if moment.question == question.id:
            asked = scenes.asked(question, timeline.prompt_id)
        else:
            asked = scenes.announcement(timeline.prompt_id, moment, race)
        if state.is_setting_up and isinstance(question.first, InterviewQuestion):
            scene = changed(scene, board=question.first.board or scene.board)
        is_fixed = state.family.fixed_bedtime is not None
        scene = changed(scene, asked=asked, told=timeline.tokens, bedtime_is_fixed=is_fixed)
        if scene != timeline.latest:
            timeline.latest = scene
            state.emit(scene)

    def present(self, presented: QuestionKey | None = None) -> None:
        """From here on the family is at the open question."""
        question, before = self._machine.question, self.timeline.moment
        presented, focus = presented or before.presented, question.focus
        if focus and focus.slot.value is not None:
            is_of_the_last_lift = (
                focus.slot.due is not Due.TASK and focus.slot.turn == self._lifts - 1
            )
            about = QuestionKey.of_last_lift(self._state.race) if is_of_the_last_lift else None
        else:
            about = presented if presented == question.first.key else before.about
        self.timeline.begin(
            Moment(question=question.id, about=about, presented=presented, lifts=self._lifts)
        )
        self.show()

    def announce(self, about: QuestionKey | None = None) -> None:
        """No question is open to the family from here until the next is asked."""
        presented = self.timeline.moment.presented
        self.timeline.begin(Moment(about=about, presented=presented, lifts=self._lifts))
        self.show()

    def tell(self, outputs: Iterable[Output | Walk]) -> None:
        for output in outputs:
            if isinstance(output, Walk):
                before = self.timeline.tokens or self._state.race.position.spaces
                self.timeline.tokens = before | {output.animal: output.end}
                self.show(drawn=before)
                self._state.emit(*output.footsteps())
                self.show()
            else:
                self._state.emit(output)

    def tell_move(self, outputs: Iterable[Output | Walk], *, is_new: bool = True) -> None:
        """Announces a move, and remembers it for "say that again" and for its footsteps."""
        told = [
            replace(it, is_brief=self.is_brief) if isinstance(it, Line) else it for it in outputs
        ]
        before = self.last_move
        self.announce(QuestionKey.of_last_lift(self._state.race) if is_new else None)
        self.tell(told)
        lines = (*before.lines, *(output for output in told if isinstance(output, Line)))
        steps = max(before.steps, announce.steps_to_count(told))
        self.last_move = replace(before, lines=lines, steps=steps)

    def tokens(self) -> Tokens:
        """Where they stand on the table, which is behind the race if a move was cut off."""
        if self.timeline.tokens is None:
            self.catch_up()
        assert self.timeline.tokens
        return self.timeline.tokens

    def note_token(self, animal: Animal, space: int) -> None:
        """The family has said where it stands."""
        self.timeline.tokens = self.timeline.tokens and self.timeline.tokens | {animal: space}

    def put_tokens(self, *said: Output) -> None:
        """`said` names the places of both."""
        self._state.emit(*said)
        self.timeline.tokens = self._state.race.position.spaces
        self.show()

    def report_position(self) -> None:
        position = self._state.race.position
        self._state.emit(Standing(position.tortoise, position.hare))

    def say_standing(self) -> None:
        self.report_position()
        self.put_tokens(announce.where(self._state.race))

    def catch_up(self) -> None:
        """Tells the moves whose announcement was cut off."""
        state, tokens = self._state, self.timeline.tokens
        if not state.is_racing or tokens == state.race.position.spaces:
            return
        self.announce(self.timeline.moment.about)
        if tokens:
            self.tell(announce.token_moves(tokens, state.race, only_those_that_move=True))
        self.put_tokens(*([] if tokens else [announce.where(state.race)]))
