"""Undo takes back the last thing that the family did, whatever it was, and says what that was."""

from dataclasses import dataclass, replace
from functools import partial

from ...game.race import Done
from ...game.records import NOBODY, Join, Leave, Mend, Record, Reseat
from ...game.records import Undo as UndoMoves
from ...messages.intents import Act, Intent
from ...messages.outputs import Line, Reopen, Speak
from ...messages.patches import Preference
from ...messages.utterances import Utterance
from ..host import announce
from ..host.announce import line
from ..narrator import LastMove, Narrator
from ..prompter import Prompter
from ..questions import TURN, InterviewQuestion, Phase, Question
from ..setup.interviewer import Interviewer
from ..state import GameState, UndoEntry


def _is_an_erasure(done: Done) -> bool:
    return isinstance(done.record, Leave) and done.player.id == NOBODY


@dataclass(frozen=True)
class Undo:
    state: GameState
    narrator: Narrator
    prompter: Prompter
    interviewer: Interviewer

    def undo(self, heard: Utterance, intent: Intent) -> None:
        is_sure = heard.is_taken and intent.act is Act.UNDO
        take_back = partial(self._take_back, self.prompter.question)
        self.prompter.if_sure(is_sure, line("ask_undo"), take_back)

    def _take_back(self, asked: Question) -> None:
        """A pause, or a request that is being asked back, is itself the last thing done."""
        state = self.state
        state.doing = None
        is_since = any(it.question.id == asked.id for it in state.undo_stack[-1:])
        if asked.behind and not is_since:
            state.say(
                "undone", what=line("what_pause" if asked.phase is Phase.PAUSED else "what_request")
            )
            self.prompter.return_to(asked.behind)
        elif state.undo_stack:
            entry = state.undo_stack.pop()
            self._undo(entry)
            self._ask_again(asked if asked.behind else entry.question.first)
        elif state.is_racing and (done := state.race.last_done) and not _is_an_erasure(done):
            # What was done before this start, or before a parent's save, is in the race's records.
            self._undo(replace(state.entry(asked), reversal=[done.opposite]))
            if isinstance(done.record, Join | Leave):
                plays = isinstance(done.record, Leave)
                state.emit(*state.family.seating_tonight(done.player, state.players, plays=plays))
            self.prompter.go_on()
        else:
            state.say("nothing_to_undo")
            self.prompter.return_to(asked.first)

    def _undo(self, entry: UndoEntry) -> None:
        said = line("undone", what=self._what(entry))
        self._reverse(entry)
        self._tell(said, entry)

    def _what(self, entry: UndoEntry) -> Line:
        """An entry is named after the first change that it made."""
        state = self.state
        if entry.is_an_answer or not entry.reversal:
            return line("what_answer" if entry.is_an_answer else "what_request")
        if state.latest_race is not (entry.race or entry.unfinished):
            return line("what_race")
        match entry.reversal[-1]:
            case UndoMoves() | Reseat() if done := state.race.last_done:
                return line(f"what_{type(done.record).__name__.lower()}", name=done.player.name)
            case Mend():
                return line("what_mend")
            case Speak():
                return line("what_language")
            case Preference(values) if values.keys() <= {"speed", "volume"}:
                return line("what_voice")
        return line("what_change")

    def _reverse(self, entry: UndoEntry) -> None:
        state = self.state
        if state.latest_race is not (earlier := entry.race or entry.unfinished):
            if earlier:
                state.family.memory.forget_the_last()
            state.set_race(entry.race, unfinished=entry.unfinished)
            state.races_begun, self.narrator.last_move = entry.races_begun, LastMove()
            state.emit(Reopen())
        state.is_setting_up = entry.is_setting_up
        for change in entry.reversal:
            if isinstance(change, Record):
                state.record(change)
            else:
                state.emit(change)

    def _tell(self, said: Line, entry: UndoEntry) -> None:
        state, narrator = self.state, self.narrator
        tokens = narrator.timeline.tokens
        if (
            state.is_racing
            and tokens
            and any(isinstance(it, UndoMoves | Mend) for it in entry.reversal)
        ):
            narrator.last_move = LastMove()
            narrator.tell_move([said, *announce.token_moves(tokens, state.race)], is_new=False)
        else:
            state.emit(said)
            narrator.catch_up()
        if state.is_racing:
            narrator.report_position()

    def _ask_again(self, asked: Question) -> None:
        if asked.phase in TURN:
            self.prompter.go_on()
        else:
            self.prompter.ask(asked)

    def mend_an_answer(self, heard: Utterance, intent: Intent) -> bool:
        """Takes "no, three" in place of the number that an interview was just given."""
        state = self.state
        entry = state.undo_stack[-1] if state.undo_stack else None
        asked = entry.question.first if entry and entry.is_an_answer else None
        was_a_number = isinstance(asked, InterviewQuestion) and Act.AMOUNT in asked.takes
        if (
            not (asked and was_a_number)
            or intent.number is None
            or intent.name
            or intent.about.subjects
        ):
            return False

        def take() -> None:
            state.doing = None
            self._reverse(state.undo_stack.pop())
            self.prompter.open(asked)
            state.begin_entry(asked)
            state.say("count", count=intent.number)
            self.interviewer.take(Intent(Act.AMOUNT, intent.number))

        self.prompter.if_sure(heard.is_taken, line("did_you_say", number=intent.number), take)
        return True
