"""What a parent has done on the page, as it reaches the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...game.race import Race
from ...game.records import Handicap, Player
from ...messages.outputs import Cue, Hold, Line, Speak
from ...messages.patches import Patch
from ..bedtime import Bedtime
from ..prompter import Prompter
from ..questions import AWAKE, Action, interview_of
from ..races import Races, take_names
from ..setup import scripts
from ..state import GameState
from .changes import Changes
from .roster import Roster


@dataclass(frozen=True)
class Parents:
    state: GameState
    prompter: Prompter
    races: Races
    roster: Roster
    changes: Changes
    bedtime: Bedtime

    @property
    def _choices(self) -> object:
        """All that an open set-up depends on."""
        return self.state.family.evening, self.state.family.settings.track

    def adopt(self, tonight: Sequence[Patch | Speak], *, starts_a_race: bool) -> None:
        """Names and bedtime count at once, the rest from the next race. A set-up begins again."""
        state, family, asked = self.state, self.state.family, self.prompter.question.first
        before, children = self._choices, family.children
        state.refresh()
        for patch in tonight:  # A new language comes last.
            if not isinstance(patch, Speak):
                family.note(patch)
            elif patch.code != family.language:
                self._go_on(partial(self.changes.speak, patch.code))
                asked, before = self.prompter.question.first, self._choices
        if tonight:
            state.start_afresh()
        if starts_a_race:
            state.begin_entry(asked)
            state.emit(*([] if family.settings.track else [scripts.first_settings(family)]))
            self.races.new_race()
            state.end_entry(self.prompter.question)
        elif state.is_racing:
            player, players = state.race.player, state.race.players
            names = {key: child.name for key, child in family.children.items()}
            take_names(state, lambda it: children.get(it.key, it).name != names.get(it.key))
            if state.race.players != players and self.prompter.is_at_play:
                self.roster.ask_anew(asked, player)
        elif interview_of(asked) and self._choices != before:
            state.start_afresh()
            self.races.set_up()
        if self.prompter.phase in AWAKE:
            self.bedtime.check()

    def erase(self, forgotten: Callable[[Player], Player], *, stays: bool) -> None:
        """A child who stays plays on, as if for the first time. Any other leaves the race."""
        state, family, asked = self.state, self.state.family, self.prompter.question.first
        family.memory.revise_players(forgotten)
        state.start_afresh()
        before = [*family.children.values(), *state.players]
        if not stays:
            family.forget(lambda it: forgotten(it) != it)
            state.refresh()
        if race := state.latest_race:
            self._take_out(race, forgotten, stays=stays)
        if stays or all(forgotten(it) == it for it in before):
            return
        if race and race.is_deserted and state.unfinished:
            family.memory.add(race)
            state.set_race(None, unfinished=None)
        if state.is_racing and not state.is_won and state.race.is_deserted:
            self._go_on(self.races.new_race)
        elif state.is_racing and not state.is_won:
            self._go_on(self.prompter.go_on)
        elif interview_of(asked):
            self._go_on(self.races.set_up)

    def _take_out(self, race: Race, forgotten: Callable[[Player], Player], *, stays: bool) -> None:
        players = race.players
        race.revise_players(forgotten)
        if stays and race.position.winner:
            return
        for seat, player in reversed(list(enumerate(players))):
            if forgotten(player) != player and (stays or len(race.players) > 1):
                for record in [Handicap(seat, player)] if stays else race.leaving(seat):
                    race.push(record)
                    self.state.emit(record)

    def _go_on(self, ask: Action) -> None:
        """The open question is replaced, but a table that is resting is not woken."""
        resting = None if self.prompter.is_at_play else self.prompter.question
        ask()
        if resting:
            outputs = self.state.outputs
            outputs[:] = [it for it in outputs if not isinstance(it, Line | Cue | Hold)]
            behind = resting.behind and self.prompter.question.first
            self.prompter.open(replace(resting, behind=behind))
