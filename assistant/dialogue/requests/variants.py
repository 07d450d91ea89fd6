"""An easier or a harder race, and who deals. Both can be changed at any time."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace as changed

from ...game import ladder
from ...game.records import Dealers
from ...messages.intents import Change, Intent
from ...messages.utterances import Utterance
from ..host.announce import line
from ..prompter import Prompter
from ..questions import Changed, Phase
from ..races import Races, revise_seat
from ..setup import levels, scripts
from ..setup.interviewer import Interviewer
from ..state import GameState

_ASKED_BACK = {Change.WE_DEAL_TASKS: "tasks_on_table", Change.WE_DEAL_HARE: "hare_on_table"}


@dataclass(frozen=True)
class Variants:
    state: GameState
    prompter: Prompter
    interviewer: Interviewer
    races: Races

    @property
    def _is_under_way(self) -> bool:
        state = self.state
        return state.is_racing and not (state.is_won or state.race.lineup.practice)

    def _move_to(self, level: int) -> None:
        """Young Tortoise counts at once. Anything else needs a new race, if they agree."""
        state, family, asked = self.state, self.state.family, self.prompter.question.first

        def keep_racing() -> None:
            state.say("from_next_race")
            self.prompter.ask(asked)

        if state.is_racing and state.race.lineup.practice and not state.is_won:
            state.say("after_the_lesson")
        state.emit(*levels.move_to(family, level))
        if not self._is_under_way:
            self.interviewer.go_on_after_a_change(asked, Changed.RULES)
        elif not state.race.position.turns:
            self.races.new_race(state.race.header.seed)
        elif helped := [it for it in state.players if family.evening.as_a_player(it) != it]:
            for player in helped:
                revise_seat(state, player.key, young=True)
            self.prompter.ask(asked)
        else:
            self.prompter.open(asked)
            restart = self.races.new_race
            self.prompter.confirm(
                line("ask_to_restart"), restart, on_no=keep_racing, ends_the_race=True
            )

    def change_level(self, heard: Utterance, intent: Intent) -> None:
        self.state.refresh()
        family, now = self.state.family, self.state.family.settings.level
        if intent.name == Change.RULEBOOK:
            level = None if now == ladder.RULEBOOK else ladder.RULEBOOK
        else:
            easier = intent.name == Change.EASIER
            level = ladder.next_level(levels.lineups(family), now, easier=easier)
        if level is None:
            self.prompter.reply(line(f"already_{intent.name}"))
        else:
            asked = line(f"ask_{intent.name}")
            self.prompter.if_sure(heard.is_taken, asked, partial(self._move_to, level))

    def change_dealer(self, heard: Utterance, intent: Intent) -> None:
        """A card that has been dealt already is still played."""
        state, family, asked = self.state, self.state.family, self.prompter.question.first
        dealers = scripts.DEALERS[intent.name]

        def take() -> None:
            state.emit(*family.choosing(**dealers), family.asked("decks"))
            state.say(f"now_{intent.name}")
            if self._is_under_way:
                lineup = changed(state.race.lineup, **dealers)
                state.record(Dealers(lineup.tasks, lineup.hare))
            if self._is_under_way and asked.phase in (Phase.TASK, Phase.HARE):
                self.prompter.go_on()
            else:
                self.interviewer.go_on_after_a_change(asked, Changed.RULES)

        is_ours = "table" in dealers.values()
        key = _ASKED_BACK.get(Change(intent.name), "own_cards") if is_ours else "ask_you_deal"
        self.prompter.if_sure(heard.is_taken, line(key), take)
