"""Pausing, sleeping, waking and saying goodbye."""

from dataclasses import dataclass

from ...messages.intents import Act, Intent
from ...messages.outputs import Cue
from ...messages.patches import ForTonight
from ...messages.utterances import Topic, Utterance
from ..bedtime import Bedtime
from ..host import announce
from ..host.announce import line
from ..narrator import Narrator
from ..prompter import Prompter, without_its_offer
from ..questions import Action, Phase, Question
from ..state import GameState


@dataclass(frozen=True)
class Breaks:
    state: GameState
    narrator: Narrator
    prompter: Prompter
    bedtime: Bedtime
    greet: Action

    def pause(self, heard: Utterance, intent: Intent) -> None:
        def take_a_break() -> None:
            self.prompter.interrupt(Question(Phase.PAUSED, line("paused"), Topic.PAUSED))

        self.prompter.if_sure(heard.is_taken, line("ask_pause"), take_a_break)

    def carry_on(self, heard: Utterance, intent: Intent) -> None:
        """Where there was no break, it only asks the question again."""
        if self.prompter.is_at_play:
            self.prompter.repeat()
            return
        self.narrator.announce(self.narrator.timeline.moment.presented)
        if not self.bedtime.check():
            return
        self.state.say("resumed")
        if self.state.is_racing:
            self.narrator.put_tokens(announce.where(self.state.race))
        self.prompter.ask(self.prompter.question.first)

    def wake(self, heard: Utterance, intent: Intent) -> None:
        self.state.emit(Cue.WAKE)
        self.state.refresh()  # A parent may have moved bedtime.
        if self.prompter.question.first.phase in (Phase.ASLEEP, Phase.FINISH):
            self.greet()
        else:
            self.carry_on(heard, intent)

    def fall_asleep(self) -> None:
        if self.bedtime.has_come:
            self.bedtime.say_goodnight()
            return
        behind = without_its_offer(self.prompter.question.first)
        self.state.say("asleep")
        self.prompter.open(Question(Phase.ASLEEP, line("asleep"), Topic.WAKE, behind=behind))

    def sleep(self, heard: Utterance, intent: Intent) -> None:
        self.prompter.if_sure(heard.is_taken, line("ask_pause"), self.fall_asleep)

    def quit(self, heard: Utterance, intent: Intent) -> None:
        def leave() -> None:
            if self.state.family.options.standby:
                self.fall_asleep()
            else:
                self.state.emit(ForTonight({"bedtime": None, "has_ended": True}))
                self.prompter.ask(Question(Phase.GOODBYE, line("goodbye"), Topic.WAKE))

        self.prompter.confirm(line("ask_quit"), leave, command=Act.QUIT, ends_the_race=True)
