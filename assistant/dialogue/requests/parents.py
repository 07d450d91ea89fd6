"""What a parent has done on the page, as it reaches the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...game.records import Handicap, Player
from ...messages.patches import Patch
from ..prompter import Prompter
from ..questions import interview_of
from ..races import Races, refresh, take_names
from ..setup import scripts
from ..state import GameState
from .roster import Roster


@dataclass(frozen=True)
class Parents:
    state: GameState
    prompter: Prompter
    races: Races
    roster: Roster

    def adopt(self, tonight: Sequence[Patch], *, starts_a_race: bool) -> None:
        """A new name is used at once, the rest from the next race. An open set-up begins again."""
        state, family, asked = self.state, self.state.family, self.prompter.question.first
        before, children = (family.lineup(), family.settings.track), family.children
        refresh(state)
        for patch in tonight:
            family.note(patch)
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
        elif interview_of(asked) and (family.lineup(), family.settings.track) != before:
            state.start_afresh()
            self.races.set_up()

    def erase(self, forgotten: Callable[[Player], Player]) -> None:
        """A child in a race that is not over plays on, as if for the first time."""
        state = self.state
        state.family.memory.revise_players(forgotten)
        state.start_afresh()
        if race := state.latest_race:
            players = race.players
            race.revise_players(forgotten)
            for seat, player in enumerate([] if race.position.winner else players):
                if forgotten(player) != player:
                    race.push(back := Handicap(seat, player))
                    state.emit(back)
