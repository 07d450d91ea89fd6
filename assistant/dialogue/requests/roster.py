"""Children come, go and skip, and one of them has something changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ... import register
from ...game.position import Due
from ...game.records import MOST_PLAYERS, Join, Player, Skip
from ...messages.intents import Change, Intent
from ...messages.patches import ForTonight
from ...messages.utterances import Utterance
from ..family.family import Family
from ..host.announce import line
from ..prompter import Prompter
from ..questions import Changed, Question, interview_of
from ..races import Races, revise, revise_seat
from ..setup import children
from ..setup.interview import Script
from ..setup.interviewer import Interviewer
from ..state import GameState

MORE_PATIENCE = 2.0
MOST_PATIENCE = 15.0


@dataclass(frozen=True)
class Roster:
    state: GameState
    prompter: Prompter
    interviewer: Interviewer
    races: Races

    def _pick(
        self,
        heard: Utterance,
        key: str,
        act: Callable[[Player], object],
        *,
        is_costly: bool = False,
    ) -> None:
        """Acts on the child who was named. Otherwise each child is asked about in turn."""
        state = self.state
        seat = state.race.seat if state.is_racing else 0
        players = state.named(heard) or state.players[seat:] + state.players[:seat]
        if heard.is_taken and not is_costly and len(players) == 1:
            act(players[0])
        else:
            self.prompter.confirm_each(
                [(line(key, name=it.name), partial(act, it)) for it in players]
            )

    def _resume_if_offered(self, heard: Utterance) -> None:
        """ "Yes, but Ben isn't playing" is about the race that is to be finished."""
        if heard.is_taken and self.state.unfinished and self.prompter.question.first.ends_the_race:
            self.races.resume()
            self.state.begin_entry(self.prompter.question)

    def ask_anew(self, asked: Question, player: Player) -> None:
        """`asked` was open, at the turn of `player`, whose name may have changed since."""
        if self.state.race.player.name == player.name or self.state.is_won or interview_of(asked):
            self.interviewer.go_on_after_a_change(asked, Changed.PLAYERS)
        else:
            self.prompter.go_on()

    def skip(self, heard: Utterance, intent: Intent) -> None:
        state, race = self.state, self.state.race

        def pass_the_turn() -> None:
            state.say("skipping", name=race.player.name)
            state.record(Skip())
            self.prompter.go_on()

        if len(race.players) == 1:
            self.prompter.reply(line("cannot_skip_alone"))
        elif race.position.due is Due.HARE or state.is_won:
            self.prompter.reply(line("cannot_skip_now"))
        else:
            asked = line("ask_skip", name=race.player.name)
            self.prompter.if_sure(heard.is_taken, asked, pass_the_turn)

    def join(self, heard: Utterance, intent: Intent) -> None:
        self._resume_if_offered(heard)
        state, family, players = self.state, self.state.family, self.state.players
        asked, known = (
            self.prompter.question.first,
            (*family.children.values(), *family.former_guests),
        )
        returning = state.named(heard, [it for it in known if register.may_join(it, players)])
        name = "" if returning else intent.given_name

        def anyone(family: Family) -> Script[Player]:
            return children.new_child(family, next(iter(family.free_animals(players))))

        def the_one_named(family: Family) -> Script[Player]:
            return children.new_child(family, family.animal_called(name), name)

        def seat(chosen: Player | None) -> None:
            child = chosen or self.interviewer.at_once(anyone)
            if state.is_racing:
                state.record(Join(family.evening.as_a_player(child)))
                state.say("joined", name=child.name)
            if child.key not in family.children:
                state.emit(*register.enrolled(family.settings, child))
            state.emit(*family.seating_tonight(child, state.players, plays=True))
            self.interviewer.go_on_after_a_change(asked, Changed.PLAYERS)

        def welcome() -> None:
            if returning:
                seat(returning[0])
            else:
                script = partial(children.newcomer, seated=players)
                self.interviewer.hold(script, seat, purpose="newcomer")

        if len(players) == MOST_PLAYERS:
            self.prompter.reply(line("table_is_full", highest=MOST_PLAYERS))
        elif not (state.is_racing or returning):
            self.prompter.reply(line("cannot_yet"))
        elif register.with_name(name, players):
            self.prompter.reply(line("name_taken", name=name))
        elif name:
            said = line("ask_join_name", name=name)
            self.prompter.confirm(said, lambda: seat(self.interviewer.at_once(the_one_named)))
        else:
            self.prompter.if_sure(heard.is_taken and not heard.spoken, line("ask_join"), welcome)

    def leave(self, heard: Utterance, intent: Intent) -> None:
        """In a race it is always asked back."""
        self._resume_if_offered(heard)
        state, asked = self.state, self.prompter.question.first

        def see_off(player: Player) -> None:
            tonight = state.family.seating_tonight(player, state.players, plays=False)
            if state.is_racing:
                state.record(*state.race.leaving(register.keys(state.players).index(player.key)))
            state.emit(*tonight)
            state.say("left" if state.is_racing else "not_playing", name=player.name)
            self.interviewer.go_on_after_a_change(asked, Changed.PLAYERS)

        if not (state.is_racing or state.family.chosen):
            self.prompter.reply(line("cannot_yet"))
        elif len(state.players) == 1:
            self.prompter.reply(line("last_player"))
        else:
            self._pick(heard, "is_leaving", see_off, is_costly=state.is_racing)

    def go_first(self, heard: Utterance, intent: Intent) -> None:
        """The others follow in their order. A race that has had a lift goes on as it is."""
        state, family, asked = self.state, self.state.family, self.prompter.question.first

        def lead(player: Player) -> None:
            keys = register.keys(family.players)
            keys = keys if player.key in keys else register.keys(state.players)
            seat = keys.index(player.key)
            is_under_way = state.is_racing and state.race.position.answers > 0
            order = keys[seat:] + keys[:seat]
            state.emit(ForTonight({"playing": order, "has_a_starter": is_under_way}))
            state.say("first_next_time" if is_under_way else "goes_first", name=player.name)
            if state.is_racing and not is_under_way and state.race.player.key != player.key:
                self.races.new_race(state.race.header.seed)
            else:
                self.interviewer.go_on_after_a_change(asked, Changed.PLAYERS)

        if state.is_racing or family.chosen:
            self._pick(heard, "is_first", lead)
        else:
            self.prompter.reply(line("cannot_yet"))

    def set_young(self, heard: Utterance, intent: Intent) -> None:
        state, family, asked = self.state, self.state.family, self.prompter.question.first
        young = intent.name != Change.GROWN

        def apply(*players: Player) -> None:
            family.meet(players)
            for player in players:
                revise(state, player.key, young=young)
            if not young:
                state.emit(ForTonight({"grown": family.tonight.grown + register.keys(players)}))
            state.say("young_now" if young else "grown_now", names=tuple(it.name for it in players))
            self.interviewer.go_on_after_a_change(asked, Changed.RULES)

        if intent.name == Change.YOUNG_ALL:
            for_all = partial(apply, *state.players)
            self.prompter.if_sure(heard.is_taken, line("young_for_all"), for_all)
        else:
            self._pick(heard, "young_for" if young else "grown_for", apply)

    def change_animal(self, heard: Utterance, intent: Intent) -> None:
        """A child with a typed name gets only a new face."""
        state, family, asked = self.state, self.state.family, self.prompter.question.first
        player, others = state.race.player, [*state.race.players, *family.chosen, *family.usual]

        def script(family: Family) -> Script[Player]:
            name, kind = yield from children.animal(family, "which_animal", others)
            return (yield from children.new_child(family, kind, name))

        def take(chosen: Player | None) -> None:
            state.refresh()
            if chosen and not chosen.animal:
                self._rename(player, chosen.name)
            elif chosen and family.has_a_typed_name(family.children.get(player.key, player)):
                revise(state, player.key, animal=chosen.animal)
                state.say("new_face", name=player.name, animal=chosen.name)
            elif chosen:
                revise(state, player.key, name=chosen.name, animal=chosen.animal)
                state.say("welcome_player", name=chosen.name)
            self.ask_anew(asked, player)

        hold = partial(self.interviewer.hold, script, take, purpose=("new animal", player.key))
        if family.free_animals(others):
            is_sure = heard.is_taken and not heard.spoken
            self.prompter.if_sure(is_sure, line("ask_animal", name=player.name), hold)
        else:
            self.prompter.reply(line("no_animals_left"))

    def _rename(self, player: Player, name: str) -> None:
        """A child who has a real name already keeps it for later races."""
        state, family = self.state, self.state.family
        if family.has_a_typed_name(family.children.get(player.key, player)):
            revise_seat(state, player.key, name=name)
            state.say("name_for_this_race", name=name)
        else:
            revise(state, player.key, name=name)
            state.emit(line("welcome_player", name=name), line("name_can_be_spelt"))

    def change_name(self, heard: Utterance, intent: Intent) -> None:
        """The speaker may be any child, so those who have no name of their own are asked first."""
        state, family, name = self.state, self.state.family, intent.given_name
        asked, present, seat = self.prompter.question.first, state.race.player, state.race.seat

        def take(player: Player) -> None:
            state.refresh()
            self._rename(player, name)
            self.ask_anew(asked, present)

        if not name:
            self.prompter.reply(line("name_missed"))
        elif family.animal_called(name):
            self.change_animal(heard, intent)
        elif register.with_name(name, [*state.players, *family.chosen, *family.usual]):
            self.prompter.reply(line("name_taken", name=name))
        else:
            in_turn = state.players[seat:] + state.players[:seat]
            self.prompter.confirm_each(
                [
                    (line("ask_new_name", old=it.name, name=name), partial(take, it))
                    for it in sorted(in_turn, key=family.has_a_typed_name)
                ]
            )

    def change_numbers(self, heard: Utterance, intent: Intent) -> None:
        state, asked = self.state, self.prompter.question.first
        player = next(iter(state.named(heard)), state.race.player)

        def take(highest: int | None) -> None:
            if highest:
                revise(state, player.key, highest_task=highest)
            self.prompter.return_to(asked)

        purpose = ("highest task", player.key)
        self.interviewer.hold(lambda _: children.highest_task(player), take, purpose=purpose)

    def be_patient(self, heard: Utterance, intent: Intent) -> None:
        state = self.state
        state.refresh()
        player = state.race.player
        so_far = max(player.patience, state.family.children.get(player.key, player).patience)
        state.say("more_time", name=player.name)
        revise(state, player.key, patience=min(so_far + MORE_PATIENCE, MOST_PATIENCE))
        self.prompter.return_to(self.prompter.question.first)
