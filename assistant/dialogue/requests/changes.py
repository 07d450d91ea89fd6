"""A new race, and the changes that are the whole table's: track, players and language."""

from dataclasses import dataclass
from functools import partial

from ... import register
from ...messages.intents import Act, Change, Intent
from ...messages.outputs import Speak
from ...messages.patches import ChildChange, ForTonight, Patch, Preference
from ...messages.utterances import Utterance
from ..host.announce import line
from ..narrator import Narrator
from ..prompter import Prompter
from ..questions import Action, Changed, Plan, interview_of
from ..races import Races, revise_seat
from ..setup import scripts, track
from ..setup.interviewer import Interviewer
from ..state import GameState


@dataclass(frozen=True)
class Changes:
    state: GameState
    narrator: Narrator
    prompter: Prompter
    interviewer: Interviewer
    races: Races

    def _leave_race(self, heard: Utterance, action: Action) -> None:
        if self.state.is_won and not self.narrator.is_presented:
            self.prompter.ask(self.prompter.question.first)  # The winner comes first.
        elif self.state.is_won and heard.is_taken:
            action()
        else:
            asked = line("ask_new_race")
            self.prompter.confirm(asked, action, command=Act.NEW_RACE, ends_the_race=True)

    def rematch(self, heard: Utterance, intent: Intent) -> None:
        if self.state.race.lineup.is_lesson and heard.is_taken:
            self.races.rematch()
        else:
            self._leave_race(heard, self.races.rematch)

    def practise(self, heard: Utterance, intent: Intent) -> None:
        state, asked = self.state, self.prompter.question.first

        def start() -> None:
            state.emit(ForTonight({"practice": True}))
            if state.is_racing:
                self.races.new_race()
            else:
                state.say("lesson_first")
                self.interviewer.go_on_after_a_change(asked, Changed.RULES)

        if state.is_racing and not (state.is_won and self.narrator.is_presented):
            key = "ask_practice" if state.race.position.turns else "ask_lesson"
            self.prompter.confirm(line(key), start, ends_the_race=True)
        else:
            self.prompter.if_sure(heard.is_taken, line("ask_lesson"), start)

    def _set_up_anew(self, plan: Plan, *patches: Patch) -> None:
        self.state.refresh()
        self.state.emit(*patches)
        self.races.race_after(plan)

    def board(self, heard: Utterance, intent: Intent) -> None:
        own = ForTonight({"drops_the_board": True})
        self._leave_race(heard, partial(self._set_up_anew, track.count, own))

    def players(self, heard: Utterance, intent: Intent) -> None:
        self._leave_race(heard, partial(self._set_up_anew, scripts.change_players))

    def track(self, heard: Utterance, intent: Intent) -> None:
        state, family, asked = self.state, self.state.family, self.prompter.question.first
        chosen = line(f"{intent.name}_track")

        def take() -> None:
            to_ask = {*family.settings.to_ask, *(["board"] if family.settings.box else [])}
            state.emit(*family.choosing(track=intent.name))
            state.emit(Preference({"to_ask": tuple(sorted(to_ask - {"track"}))}))
            state.say("track_now", track=chosen)
            if state.is_racing:
                self.races.race_after(track.offer_to_count)
            else:
                self.interviewer.go_on_after_a_change(asked, Changed.RULES)

        if state.is_racing and state.race.last_done:
            self._leave_race(heard, take)
        else:
            self.prompter.if_sure(heard.is_taken, line("ask_track", track=chosen), take)

    def language(self, heard: Utterance, intent: Intent) -> None:
        """Heard, it is always asked back: few could undo a wrong one in the new language."""
        code = intent.name.removeprefix(Change.SPEAK)
        if code == self.state.family.language:
            self.prompter.reply(line("speaking_this"))
        else:
            asked = line("ask_language", language=line(f"language_{code}"))
            is_sure = heard.is_taken and not heard.spoken
            self.prompter.if_sure(is_sure, asked, partial(self.speak, code))

    def speak(self, code: str) -> None:
        state, family = self.state, self.state.family
        state.refresh()
        before, after = family.names, family.names_in(code)
        names = {name: after.animals[key] for key, name in before.animals.items()}
        names |= dict(zip(before.numbered, after.numbered, strict=True))
        known = [*family.children.values(), *state.players]
        names = {old: new for old, new in names.items() if not register.with_name(new, known)}
        state.emit(Speak(code), Preference({"language": code}), line("speaking_this"))
        for player in (it for it in state.players if it.name in names):
            revise_seat(state, player.key, name=names[player.name])
        for child in (it for it in family.children.values() if it.name in names):
            state.emit(ChildChange(child.key, {"name": names[child.name]}))
        if not state.is_racing:
            self.races.set_up()
        elif state.is_won and not interview_of(self.prompter.question):
            self.prompter.ask(self.prompter.question.first)
        else:
            self.prompter.go_on()
