"""The questions that wait until a child's first turn: their animal, and a lesson's pile."""

from dataclasses import dataclass
from functools import partial

from ... import register
from ...game.records import Handicap, Player, Task
from ...messages.intents import Act
from ...messages.outputs import Hold
from ...messages.patches import ForTonight
from ...messages.utterances import Topic
from .. import races
from ..host.announce import line
from ..prompter import Prompter
from ..state import GameState
from . import children
from .interview import Script
from .interviewer import Interviewer
from .prompts import question


def _count_out(child: Player, pile: int) -> Script[None]:
    """Another number is put right once. It may only have been misheard."""
    takes = (Act.NUMBER, Act.LIFTED, Act.YES, Act.DONE, Act.CONTINUE)
    answer = yield question(line("feel", name=child.name, pile=pile), Topic.COUNT, takes)
    if answer.skipped:
        yield line("feel_skipped", skipped=answer.skipped)
    if answer.skipped or answer.number not in (None, pile):
        yield question(line("feel_again", pile=pile), Topic.COUNT, takes)
    yield from (line("feel_them"), Hold(), line("feel_put_back"))


@dataclass(frozen=True)
class Postponed:
    state: GameState
    prompter: Prompter
    interviewer: Interviewer

    def ask(self) -> bool:
        """Returns whether anything had to be asked before this child's task."""
        family, race = self.state.family, self.state.race
        is_registered = race.player.key in register.keys(family.settings.players)
        is_ours_to_ask = is_registered and not family.options.quick
        if is_ours_to_ask and race.player not in family.options.players:
            if family.is_unnamed(race.player):
                self._take_typed_names()
            if family.is_unnamed(race.player):
                self._ask_animal(race.player)
                return True
        has_lifted = any(turn.player.key == race.player.key for turn in race.position.turns)
        if race.lineup.is_lesson and not has_lifted:
            self._ask_to_feel(race.player)
            return True
        return False

    def _take_typed_names(self) -> None:
        self.state.refresh()
        races.take_names(self.state, self.state.family.is_unnamed)

    def _swap(self, unnamed: Player, known: Player) -> None:
        """The one in that seat has played before."""
        state, family = self.state, self.state.family
        seat, tonight = register.keys(state.race.players).index(unnamed.key), family.tonight.playing
        state.record(Handicap(seat, family.evening.as_a_player(known)))
        state.emit(*family.seating(known if it.key == unnamed.key else it for it in family.usual))
        if tonight:
            keys = tuple(known.key if key == unnamed.key else key for key in tonight)
            state.emit(ForTonight({"playing": keys}))

    def _ask_animal(self, player: Player) -> None:
        state, family, race = self.state, self.state.family, self.state.race

        def take(chosen: Player | None) -> None:
            self._take_typed_names()
            unnamed = register.keys(it for it in race.players if family.is_unnamed(it))
            if chosen is None:
                plan = partial(children.with_animals, players=race.players, others=family.usual)
                for child in self.interviewer.at_once(plan):
                    if child.key in unnamed:
                        races.revise(state, child.key, name=child.name, animal=child.animal)
            elif player.key not in unnamed:
                races.revise(state, player.key, animal=family.animal_of(chosen))
            elif chosen.key in register.keys([*family.settings.players, *family.former_guests]):
                self._swap(player, chosen)
            else:
                races.revise(state, player.key, name=chosen.name, animal=chosen.animal)
            self.prompter.go_on()

        others = [*race.players, *family.usual]
        script = partial(children.child_by_animal, key="next_animal", others=others)
        self.interviewer.hold(script, take, purpose=("animal", race, player.key))

    def _ask_to_feel(self, player: Player) -> None:
        race = self.state.race
        (task,) = race.deal()
        assert isinstance(task, Task)

        def lift(_: None) -> None:
            self.state.record(task)
            self.prompter.go_on()

        purpose = ("feel", race, player.key)
        self.interviewer.hold(lambda _: _count_out(player, task.number), lift, purpose=purpose)
