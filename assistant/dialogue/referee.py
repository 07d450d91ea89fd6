"""What happens on entering each phase, and the moves that lead from one phase to the next."""

import math
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ..game.board import Animal, Card
from ..game.race import Due, Race, shuffle_decks
from ..game.records import Correction, Count, Hare, Placement, Record, Task, Undo
from ..messages import Act, Cue, Hold, Line, Output, Standing, TaskSet, Topic, TurnBegan
from . import announce, interview, machine
from .announce import line
from .family import Family
from .interview import Interview, Plan, Question
from .machine import Phase

SILENT_TURNS_BEFORE_OFFER = 2


@dataclass(frozen=True)
class Doubt:
    """A yes-or-no question, and what a yes does."""

    line: Line
    on_yes: Callable[[], object]
    about: Due | Act | None = None
    """Another answer of this kind may stand in for the yes or no."""
    value: int | Card | None = None
    on_no: Callable[[], object] | None = None


class Referee(machine.Walker):
    def __init__(self, family: Family, unfinished: Race | None) -> None:
        self.family = family
        self.outputs: list[Output] = []
        self.notes: list[str] = []
        """Why the last utterance was asked back or ignored, for the log."""
        self.question = Question(line("no_race"), Topic.WAKE, (), line("no_race"))
        self.doubt: Doubt | None = None
        self.move_lines: list[Line] = []
        self.steps_announced = 0
        self.task_told_at = -math.inf
        """Infinite while the question that holds the task has not been said to its end."""
        self.young_on_offer = False
        self._unfinished = unfinished
        self._races = 0
        self._young_offered = False
        self._is_news = False
        self._needs_hold = False
        self._short_prompt = False
        machine.attach(
            self,
            {
                Phase.GREETING: self._greet,
                Phase.SET_UP: self._interview,
                Phase.AT_THE_TABLE: lambda: self.find_place(),
                Phase.TASK: self._task,
                Phase.COUNT: self._count,
                Phase.TORTOISE: self._tortoise,
                Phase.HARE: self._hare,
                Phase.FINISH: self._finish,
                Phase.ASKING_BACK: self._ask_back,
                Phase.CORRECTING: lambda: self._ask("ask_correction", Topic.COUNT, "say_number"),
                Phase.PAUSED: lambda: self._ask("paused", Topic.PAUSED, "say_go_on"),
                Phase.ASLEEP: self._sleep,
                Phase.GOODBYE: lambda: self.say("goodbye"),
            },
        )

    @property
    def table(self) -> Race:
        """The race, in the phases that cannot be reached without one."""
        assert self.race
        return self.race

    def emit(self, *outputs: Output) -> None:
        self.outputs += map(self.family.note, outputs)

    def say(self, key: str, **values: object) -> None:
        self.emit(Line(key, values))

    def record(self, *records: Record) -> None:
        for record in records:
            self.table.push(record)
            self.emit(record)

    # Entering a phase.

    def _greet(self) -> None:
        if self.family.options.quick and not self._races:
            self.say("hello_quick")
            if not self.family.own_board:
                self.say("track_is_guess", finish=self.family.board.finish)
            self.new_race()
            return
        self.say("hello")
        unfinished = self._unfinished is not None
        self.hold_interview(
            lambda family: interview.evening(family, unfinished=unfinished),
            lambda resume: self.resume() if resume else self.new_race(),
        )

    def _interview(self) -> None:
        current = self.interview
        assert current
        if current.question:
            self.question = current.question
            self.emit(self.question.line)
        else:
            self.interview = None
            current.then(current.result)

    def _task(self) -> None:
        race = self.table
        self._offer_young()
        if race.lineup.tasks == "assistant":
            self.record(*race.deal())
            self._is_news = True
            self.task_known()
        else:
            self._ask("read_task", Topic.NUMBER, "say_number", TurnBegan(race.seat))

    def _count(self) -> None:
        race = self.table
        news = (TurnBegan(race.seat), TaskSet(race.player.name, race.position.task))
        if self._short_prompt and self.task_told_at < math.inf:
            self._ask("how_many", Topic.COUNT, "say_count")
            self.question = Question(self._line("lift"), Topic.COUNT, (), line("say_count"))
        else:
            self._ask("lift", Topic.COUNT, "say_count", *(news if self._is_news else ()))
            self.task_told_at = math.inf

    def _tortoise(self) -> None:
        race = self.table
        self.move_lines = []
        self._announce(announce.tortoise_move(race.position.turns[-1], race.board))
        if not race.position.winner:
            self.say("cards_under")
        self.moved()

    def _hare(self) -> None:
        if self.table.lineup.hare == "assistant":
            self.record(*self.table.deal())
            self._hare_moves()
        else:
            self._ask("read_hare", Topic.HARE_CARD, "say_card")
            self.task_told_at = math.inf

    def _finish(self) -> None:
        if self._is_news or self._needs_hold:
            self.emit(*announce.finish(self.table))
        self._needs_hold = False
        self._ask("play_again", Topic.YES_NO, "say_yes_no")

    def _ask_back(self) -> None:
        assert self.doubt
        topic = Topic.YES_NO_CARD if self.doubt.about is Due.HARE else Topic.YES_NO
        self.question = Question(self.doubt.line, topic, (), line("say_yes_no"))
        self.emit(self.doubt.line)

    def _sleep(self) -> None:
        self.question = Question(line("asleep"), Topic.WAKE, (), line("asleep"))

    def _line(self, key: str) -> Line:
        race = self.race
        return line(key, name=race.player.name, task=race.position.task) if race else line(key)

    def _ask(self, key: str, topic: Topic, hint: str, *events: Output) -> None:
        self.question = Question(self._line(key), topic, (), line(hint))
        self.emit(*([Hold()] if self._needs_hold else []), *events, self.question.line)
        self._is_news = self._needs_hold = self._short_prompt = False

    def _announce(self, outputs: Iterable[Output]) -> None:
        said = list(outputs)
        self.emit(*said)
        self.move_lines += [output for output in said if isinstance(output, Line)]
        self.steps_announced = announce.steps_to_count(self.table.position.turns[-1])
        self._needs_hold = True

    def _hare_moves(self) -> None:
        race = self.table
        self._announce(announce.hare_move(race.position.turns[-1], race.board))
        if len(race.position.turns) == 2:
            self.say("how_to_correct")
        self.moved()

    def _offer_young(self) -> None:
        """Play does not wait for the answer: a yes counts until the next lift."""
        last = self.table.position.turns[-SILENT_TURNS_BEFORE_OFFER:]
        stuck = len(last) == SILENT_TURNS_BEFORE_OFFER and not any(turn.steps for turn in last)
        if stuck and not self._young_offered and not all(turn.player.young for turn in last):
            self._young_offered = self.young_on_offer = True
            self.say("offer_young")

    # Moves.

    def hold_interview(self, script: Plan, then: Callable[[Any], object]) -> None:
        self.interview = Interview(script, self.family, self.emit, then)
        self.go_on()

    def new_race(self) -> None:
        seed = self.family.options.seed
        seed = secrets.randbits(32) if seed is None else seed + self._races
        self.race = Race(shuffle_decks(self.family.lineup(), seed))
        self._races += 1
        self.interview, self._unfinished, self.move_lines, self.steps_announced = None, None, [], 0
        self.emit(self.race.header)
        self.emit(*announce.opening(self.race))
        self.go_on()

    def resume(self) -> None:
        self.race, self._unfinished = self._unfinished, None
        self._races += 1
        self.emit(announce.shown(self.table))
        self._take_stock("resumed")

    def _take_stock(self, key: str) -> None:
        self.say(key)
        self.emit(*announce.standing(self.table))
        self._is_news, self.move_lines, self.steps_announced = True, [], 0
        self.go_on()

    def wonder(self, doubt: Doubt) -> None:
        self.doubt = doubt
        self.notes.append(f"asked back: {doubt.line.key}")
        self.ask_back()

    def reopen(self) -> None:
        """Back to the open question, without saying the task again."""
        self._short_prompt = True
        self.go_on()

    def set_task(self, number: int) -> None:
        self.record(Task(number))
        self._is_news = True
        self.task_known()

    def lift(self, count: int) -> None:
        self.record(Count(count))
        self.young_on_offer = False
        self.counted()

    def draw(self, card: Card) -> None:
        self.record(Hare(card))
        self.move_lines = []
        self._hare_moves()

    def correct(self, count: int) -> None:
        race = self.table
        self.record(Correction(count))
        now = race.position
        if now.due is Due.HARE and not now.winner and race.lineup.hare == "assistant":
            self.record(*race.deal())
        turn = now.turns[-1]
        hare_was = turn.hare[0] if turn.card else now.hare
        self.say("corrected")
        if not race.lineup.practice:
            self.say("back_to", **announce.spaces(turn.tortoise[0], hare_was, race.board, "to"))
        self.move_lines = []
        self._announce(announce.tortoise_move(turn, race.board))
        if turn.card:
            self._announce(announce.hare_move(turn, race.board))
        self.emit(Standing(now.tortoise, now.hare))
        self._is_news = True
        self.go_on()

    def undo(self) -> None:
        self.record(Undo())
        self._take_stock("undone")

    def place(self, animal: Animal, space: int) -> None:
        was_over = self.table.position.winner is not None
        self.record(Placement(animal, space))
        self.say("placed")
        self.emit(*announce.standing(self.table))
        self._is_news = was_over or self.table.position.winner is not None
        self.go_on()

    def wake(self) -> None:
        self.emit(Cue.WAKE)
        if self.interview or (self.race and not self.race.position.winner):
            self.carry_on()
        else:
            self.greet()

    def carry_on(self) -> None:
        self.say("resumed")
        if self.race and not self.interview:
            self.emit(announce.where(self.race))
        self.go_on()
