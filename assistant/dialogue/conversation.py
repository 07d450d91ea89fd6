"""The dialogue's face: routes each utterance, and minds silences and misses."""

import math

from ..game.board import Card
from ..game.race import Race
from ..messages import Act, Cue, Expectation, Heard, Intent, Line, Output, Utterance
from . import announce
from .announce import line
from .answers import Answers
from .commands import Commands
from .etiquette import ECHO_ASKED_SECONDS
from .family import Family
from .machine import TURN_QUESTIONS, Phase
from .referee import Doubt, Referee

REMINDER_SECONDS = (20, 60)
DOZE_SECONDS = 240
STEP_COUNTING_PATIENCE = 2.0
MISSES_ANSWERED = 3


class Conversation:
    """Every method but the properties returns what is to be stored, shown and said, in order."""

    def __init__(self, family: Family, unfinished: Race | None = None) -> None:
        self.referee = Referee(family, unfinished)
        self._answers = Answers(self.referee)
        self._commands = Commands(self.referee)
        self._quiet_since = self._asked_at = 0.0
        self._reminders = self._misses = 0

    @property
    def is_over(self) -> bool:
        return self.referee.phase is Phase.GOODBYE

    @property
    def is_asleep(self) -> bool:
        return self.referee.phase is Phase.ASLEEP

    def likely_lines(self) -> list[Line]:
        """The replies worth rendering while the child is still lifting."""
        return announce.likely(self.referee.table) if self.referee.phase is Phase.COUNT else []

    def expectation(self, *, early: bool = False) -> Expectation:
        race, topic = self.referee.race, self.referee.question.topic
        patience = race.player.patience if race else Expectation.patience
        return Expectation(topic, min(patience, STEP_COUNTING_PATIENCE) if early else patience)

    def _flush(self) -> list[Output]:
        outputs, self.referee.outputs = self.referee.outputs, []
        return outputs

    def start(self, *, resume: bool = False) -> list[Output]:
        if resume:
            self.referee.resume()
        elif self.referee.family.options.standby and not self.referee.family.options.quick:
            self.referee.doze()
        else:
            self.referee.greet()
        return self._flush()

    def finished_speaking(self, now: float) -> None:
        self._asked_at = now
        if self._reminders == 0:
            self._quiet_since = now
        self.referee.task_told_at = min(self.referee.task_told_at, now)

    def ask_again(self) -> list[Output]:
        """For when the question may not have been heard, because a device was away."""
        if self.referee.phase not in (Phase.ASLEEP, Phase.GOODBYE):
            self._repeat_question()
        return self._flush()

    def tick(self, now: float, *, someone_is_answering: bool) -> list[Output]:
        """Call it only while the assistant is silent."""
        referee = self.referee
        if someone_is_answering:
            self._quiet_since, self._reminders = now, 0
        silence = now - self._quiet_since
        due = sum(silence >= seconds for seconds in REMINDER_SECONDS)
        if referee.phase in (Phase.ASLEEP, Phase.GOODBYE):
            return []
        if silence >= DOZE_SECONDS:
            self._commands.sleep()
        elif referee.phase is not Phase.PAUSED and due > self._reminders:
            self._reminders = due
            self._remind()
        return self._flush()

    def _remind(self) -> None:
        referee = self.referee
        if referee.phase is Phase.COUNT and self._reminders == 1:
            # It leaves the task unsaid: an exact count just after it would pass for an echo.
            referee.say("remind_count", name=referee.table.player.name)
            return
        referee.say("take_your_time")
        if referee.phase in (Phase.ASKING_BACK, Phase.CORRECTING):
            referee.reopen()
        else:
            self._repeat_question()

    def hear(self, heard: Utterance, now: float) -> list[Output]:
        intent = heard.intent
        self._answers.now, self.referee.notes = now, []
        if not self.is_over:
            if intent and self._route(heard, intent):
                self._quiet_since, self._reminders, self._misses = now, 0, 0
            else:
                self.referee.notes += ["it has no place in this phase"] if intent else []
                self._miss(heard)
        outputs = self._flush()
        taken = intent and heard.spoken and outputs and Cue.WAKE not in outputs
        report = Heard(heard.text, heard.meaning, intent is not None and heard.sure)
        return [report, *([Cue.TAKEN] if taken else []), *outputs]

    def _route(self, heard: Utterance, intent: Intent) -> bool:
        referee, phase = self.referee, self.referee.phase
        if phase is Phase.ASLEEP and (heard.spoken or referee.race is None):
            wakes = heard.sure and intent.act in (Act.WAKE, Act.CONTINUE)
            if wakes:
                referee.wake()
            return wakes
        if phase is Phase.SET_UP and self._set_up_answer(heard, intent):
            return True
        match intent.act:
            case Act.WAKE | Act.CONTINUE if phase is Phase.ASLEEP:
                referee.wake()
            case Act.WAKE | Act.CONTINUE if phase is Phase.PAUSED:
                referee.carry_on()
            case Act.YES | Act.CONTINUE if phase in (Phase.ASKING_BACK, Phase.FINISH):
                self._yes()
            case Act.YES if referee.young_on_offer and phase in (Phase.TASK, Phase.COUNT):
                self._commands.make_all_young()
            case Act.NO | Act.DENY:
                return self._no(heard, intent)
            case Act.NUMBER | Act.LIFTED | Act.AMOUNT:
                return self._answers.number(heard, intent)
            case Act.CARD:
                return self._answers.card(heard, Card(intent.name))
            case Act.CORRECT | Act.CORRECT_OR_DENY if referee.interview is None:
                return self._answers.correct(heard, intent)
            case Act.WAIT | Act.DONE | Act.YES if heard.spoken or intent.act is Act.WAIT:
                pass
            case Act.REPEAT | Act.WAKE | Act.CONTINUE:
                soon = heard.start - self._asked_at < ECHO_ASKED_SECONDS
                if intent.act is Act.REPEAT and soon and phase in TURN_QUESTIONS:
                    referee.emit(*referee.move_lines)
                self._repeat_question()
            case _:
                return self._command(heard, intent)
        return True

    def _command(self, heard: Utterance, intent: Intent) -> bool:
        referee = self.referee
        if intent.act is Act.VOICE and not heard.sure:
            return False
        if not self._commands.inform(intent):
            return self._commands.obey(heard, intent)
        if heard.early and referee.race and intent.act is not Act.POSITION:
            referee.emit(announce.where(referee.race))
        is_open = referee.phase is Phase.COUNT and referee.task_told_at < math.inf
        if intent.act is Act.HELP or not (is_open or referee.phase in (Phase.PAUSED, Phase.ASLEEP)):
            self._repeat_question()
        return True

    def _repeat_question(self) -> None:
        self.referee.emit(self.referee.question.line)
        if self.referee.phase is Phase.COUNT:
            self.referee.task_told_at = math.inf

    def _set_up_answer(self, heard: Utterance, intent: Intent) -> bool:
        referee = self.referee
        interview = referee.interview
        assert interview
        if intent.act not in referee.question.answers:
            return False

        def take() -> None:
            interview.answer(intent)
            referee.go_on()

        if heard.sure or intent.number is None:
            take()
        else:
            referee.wonder(Doubt(line("did_you_say", number=intent.number), take))
        return True

    def _yes(self) -> None:
        referee = self.referee
        if referee.phase is Phase.FINISH:
            referee.new_race()
        elif referee.doubt:
            referee.doubt.on_yes()

    def _no(self, heard: Utterance, intent: Intent) -> bool:
        referee, phase = self.referee, self.referee.phase
        correctable = referee.race and referee.race.position.last_count is not None
        if phase is Phase.ASKING_BACK and referee.doubt:
            (referee.doubt.on_no or referee.reopen)()
        elif phase is Phase.CORRECTING:
            referee.reopen()
        elif phase is Phase.FINISH and intent.act is Act.NO:
            self._commands.sleep()
        elif referee.young_on_offer and intent.act is Act.NO:
            referee.young_on_offer = False
        elif not (correctable and heard.sure) or referee.interview or phase is Phase.PAUSED:
            return False
        elif intent.act is Act.DENY or heard.early:
            referee.deny()
        elif heard.start - self._asked_at < ECHO_ASKED_SECONDS:
            referee.say("hint_correct")
        return True

    def _miss(self, heard: Utterance) -> None:
        """The second prompt shows what to say, and the third offers a yes or no."""
        referee = self.referee
        resting = referee.phase in (Phase.PAUSED, Phase.ASLEEP)
        if heard.spoken and (heard.chatter or heard.early or resting or heard.intent):
            return
        self._misses += 1
        if heard.spoken and self._misses > MISSES_ANSWERED:
            return
        if self._misses == MISSES_ANSWERED and self._answers.guess(heard):
            return
        if not resting:
            referee.say("missed")
        referee.emit(referee.question.hint)
        if referee.phase is not Phase.COUNT and not resting:
            self._repeat_question()
