"""Fills and mends a race's slots, and tells the family what that does to the tokens."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...game.board import LONGEST_TRACK, Animal, Card
from ...game.position import Due, Slot
from ...game.records import Count, Crossed, Hare, Mend, Placement, Player, Record, Skip, Task
from ...messages.events import HareMoved
from ...messages.intents import Act
from ...messages.outputs import Hold, Output
from ...messages.utterances import Topic, Utterance
from ..host import announce, story
from ..host.announce import line
from ..narrator import LastMove, Narrator
from ..prompter import Prompter, without_its_offer
from ..questions import TURN
from ..setup.interview import Script
from ..setup.interviewer import Interviewer
from ..setup.prompts import question, yes_no
from ..state import GameState
from ..trust import Trust

TURN_OF_THE_MENDING_LESSON = 2
LONGEST_HOP = 20


def _hop(start: int) -> Script[int]:
    """Returns the space of the carrot that the Hare went to."""
    takes = (Act.NUMBER, Act.AMOUNT, Act.HOPPED, Act.DONE)
    possible = range(min(LONGEST_HOP, LONGEST_TRACK - start - 1) + 1)
    while True:
        answer = yield question(line("ask_hop"), Topic.NUMBER, takes, numbers=possible)
        steps, is_back = answer.number or 0, answer.name == "back"
        if steps in possible and not (is_back and steps > start):
            break
        yield line("count_the_hop")
    if not answer.name and 0 < steps < start:
        is_back = not (yield from yes_no("hop_forward"))
    return start - steps if is_back else start + steps


@dataclass(frozen=True)
class Moves:
    state: GameState
    narrator: Narrator
    prompter: Prompter
    interviewer: Interviewer
    trust: Trust

    def fill(self, slot: Slot, value: int | Card, heard: Utterance) -> None:
        """The slot is the open one, though perhaps another child took the turn."""
        skipped = tuple(sorted(self.prompter.attempts.skipped))
        if isinstance(value, Card):
            self.narrator.last_move = LastMove()
            self.draw(Hare(value))
            return
        self.narrator.catch_up()
        self.pass_the_turn_to(slot.player)
        if (
            self.state.race.position.due is not slot.due
        ):  # In a lesson each has a task of their own.
            self.prompter.go_on()
        elif slot.due is Due.TASK:
            self.state.record(Task(value))
            self.prompter.go_on()
        else:
            self._lift(Count(value, skipped), heard)

    def pass_the_turn_to(self, player: Player) -> None:
        race = self.state.race
        while race.player.key != player.key and not self.state.is_won:
            self.state.record(Hare(None) if race.position.due is Due.HARE else Skip())

    def _lift(self, count: Count, heard: Utterance) -> None:
        state, race = self.state, self.state.race
        state.record(count)
        self.narrator.last_move = LastMove(count=heard)
        if race.lineup.is_lesson:
            self.narrator.tell_move(announce.lesson_lift(race.position.turns[-1]))
        else:
            self.narrator.tell_move(announce.tortoise_move(race.position.turns[-1], race.board))
            state.emit(*story.news(race, state.family))
        if not state.is_won:
            state.say("cards_under")
        self._hold_and_go_on()

    def draw(self, *card: Record) -> None:
        state, race = self.state, self.state.race
        self.narrator.catch_up()
        state.record(*card)
        if not race.position.unmeasured:
            self.narrator.tell_move(announce.hare_move(race.position.turns[-1], race.board))
            state.emit(*story.remark(race))
            if len(race.position.turns) == TURN_OF_THE_MENDING_LESSON:
                state.say("how_to_correct")
        self._hold_and_go_on()

    @property
    def _we_draw_next(self) -> bool:
        slot = self.state.race.open_slot
        return bool(slot and slot.due is Due.HARE and self.state.race.lineup.hare == "assistant")

    def _hold_and_go_on(self) -> None:
        """A move is followed by time to count its steps, unless the next thing is ours to tell."""
        if not (self._we_draw_next or self.state.is_won):
            self.state.emit(Hold())
        self.prompter.go_on()

    def ask_how_far_he_hopped(self) -> None:
        """On a track that nobody has counted, the family finds the Hare's carrot."""
        state, race = self.state, self.state.race
        turn = race.position.unmeasured[0]
        start = race.position.turns[turn].hare[0]

        def script(_: object) -> Script[int]:
            if start != race.position.hare:
                yield line("hare_was_on", space=announce.space(start, race.board, "on"))
            return (yield from _hop(start))

        def take(space: int | None) -> None:
            if space is not None:
                state.record(Mend(turn, Hare(Card.CARROT, space)))
                self.narrator.note_token(Animal.HARE, space)
                self.narrator.announce()
                state.emit(HareMoved(Card.CARROT, space), line("hare_has_his_carrot"))
            self.prompter.go_on()

        self.interviewer.hold(script, take, purpose=("hop", race, turn, start))

    def mend(self, slot: Slot, value: int | Card, heard: Utterance) -> None:
        state, race, narrator = self.state, self.state.race, self.narrator
        if value == slot.value:
            state.say("as_i_have_it", what=announce.slot_holding(slot, value))
            self.prompter.return_to(self.prompter.question.first)
            return
        before, taken = narrator.tokens(), narrator.last_move.count
        is_the_last_count = (slot.turn, slot.due) == (len(race.position.turns) - 1, Due.COUNT)
        if is_the_last_count and taken and taken.spoken:
            self.trust.corrected(slot.player.key)
        state.record(Mend(slot.turn, self._move(slot, value)))
        told = line("mended", what=announce.slot_holding(slot, value))
        if slot.turn == len(race.position.turns):  # Nobody has lifted for that task yet.
            state.emit(told)
            self.prompter.go_on()
            return
        if self._we_draw_next:
            state.record(*race.deal())
        narrator.last_move = LastMove(count=heard if is_the_last_count else None)
        narrator.tell_move([*self._mended(slot, told), *announce.token_moves(before, race)])
        narrator.report_position()
        self._hold_and_go_on()

    def _move(self, slot: Slot, value: int | Card) -> Task | Count | Hare:
        if isinstance(value, Card):
            return Hare(value)
        if slot.due is Due.TASK:
            return Task(value)
        return Count(value, self.state.race.position.turns[slot.turn].skipped)

    def _mended(self, slot: Slot, told: Output) -> Iterator[Output]:
        race = self.state.race
        turn = race.position.turns[slot.turn]
        if slot.due is Due.HARE:
            yield told
        else:
            yield from (announce.tortoise_event(turn, slot.player), told)
            yield from [] if race.lineup.is_lesson else [announce.reason(turn)]
        if turn.card and slot.turn not in race.position.unmeasured:
            yield HareMoved(turn.card, turn.hare[1])

    def place(self, *placed: Placement | Crossed) -> None:
        """The family has said where these stand."""
        state, was_won = self.state, self.state.is_won
        state.record(*placed)
        for animal in (it.animal for it in placed):
            self.narrator.note_token(animal, state.race.position.spaces[animal])
        self.narrator.announce()
        state.say("placed")
        if any(isinstance(it, Crossed) for it in placed):
            self.narrator.report_position()
        else:
            self.narrator.say_standing()
        if was_won or self.prompter.question.first.phase not in TURN:
            self.prompter.go_on()
        else:
            self.prompter.ask(without_its_offer(self.prompter.question.first))
