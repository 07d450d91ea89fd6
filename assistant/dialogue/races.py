"""Greets the family, begins and resumes its races, and keeps them in step with the register."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace as changed

from .. import register
from ..game import cups, lessons
from ..game.race import Race, shuffle_decks
from ..game.records import Handicap, Header, Player, plain_name
from ..messages.outputs import Line
from ..messages.patches import ChildChange, ForTonight
from .bedtime import Bedtime
from .host import announce, cup, journey
from .narrator import LastMove, Narrator
from .prompter import Prompter
from .questions import Plan
from .setup import scripts
from .setup.interviewer import Interviewer
from .state import GameState


@dataclass(frozen=True)
class Races:
    state: GameState
    narrator: Narrator
    prompter: Prompter
    interviewer: Interviewer
    bedtime: Bedtime

    def greet(self) -> None:
        state, family = self.state, self.state.family
        state.start_afresh()
        state.refresh()
        if state.has_raced and not state.is_won:  # Bedtime ended it.
            state.set_race(None, unfinished=state.race)
        state.is_a_new_evening, is_quick = True, family.options.quick and not state.races_begun
        if (is_quick or not state.unfinished) and not self.bedtime.leaves_time_for_a_race:
            self.bedtime.turn_away()
        elif self.bedtime.has_come:
            self.resume()
        elif is_quick:
            state.say("hello_quick")
            if family.evening.is_guessed and not family.evening.has_box:
                state.say("track_is_guess", finish=family.evening.board.finish)
            self.new_race()
        else:
            state.say("hello")
            self.set_up()

    def set_up(self) -> None:
        state = self.state
        state.refresh()
        plan = partial(scripts.evening, unfinished=bool(state.unfinished), last=state.latest_race)
        self.interviewer.hold(plan, lambda resumes: self.resume() if resumes else self.new_race())

    def race_after(self, plan: Plan) -> None:
        self.interviewer.hold(plan, lambda _: self.new_race())

    def rematch(self) -> None:
        """A lesson is followed by a race against the Hare. After a race the next child begins."""
        state, family = self.state, self.state.family
        state.refresh()
        if state.race.lineup.practice:
            is_usual = family.options.practice or family.settings.practice
            state.emit(ForTonight({"practice": False if is_usual else None}))
        elif state.is_won:
            state.emit(*family.passing_the_start_on(state.race.lineup.players[0]))
        self.race_after(partial(scripts.before_a_later_race, last=state.race))

    def new_race(self, seed: int | None = None) -> None:
        """With a `seed` it is the present race that begins again, before its first lift."""
        state, family, is_new = self.state, self.state.family, seed is None
        state.refresh()
        if is_new and not self.bedtime.leaves_time_for_a_race:
            self._do_without_a_new_race()
            return
        if seed is None:
            given = family.options.seed
            seed = secrets.randbits(32) if given is None else given + state.races_begun
        race = Race(self._header(seed))
        self._begin(race)
        state.emit(race.header, ForTonight({"has_a_starter": False}))
        self.narrator.put_tokens(announce.start(race))
        if is_new:
            state.emit(*announce.opening(race))
            if not race.lineup.practice:
                state.emit(*self._reminder(), *cup.opening(race, family), *journey.before(family))
        self.prompter.go_on()

    def _do_without_a_new_race(self) -> None:
        state = self.state
        if state.has_raced and not state.is_won:
            state.is_setting_up = False
            state.say("no_time_for_a_race")
            self.prompter.go_on()
        else:
            self.bedtime.say_goodnight()

    def _reminder(self) -> list[Line]:
        """What happened last time is told before an evening's first race."""
        is_due, self.state.is_a_new_evening = self.state.is_a_new_evening, False
        return list(journey.last_time(self.state.family)) if is_due else []

    def resume(self) -> None:
        """Its players stay for the next race, unless a parent has chosen others since."""
        state, family, race = self.state, self.state.family, self.state.unfinished
        assert race
        if not self.bedtime.lets_go_on(race):
            self.bedtime.turn_away()
            return
        state.start_afresh()
        self._begin(race)
        is_unchanged = race.lineup.usual_players == register.checksum(family.usual)
        if not family.chosen or (is_unchanged and not family.options.players):
            state.emit(ForTonight({"playing": register.keys(race.players)}))
        if (at_stake := race.lineup.cup) and not race.lineup.practice:
            state.emit(*(self._reminder() if at_stake.is_told else [journey.reason(at_stake)]))
        state.say("resumed")
        self.narrator.say_standing()
        self.prompter.go_on()

    def _header(self, seed: int) -> Header:
        family, earlier = self.state.family, self.state.latest_race
        at_stake = cups.still_open(family.memory.cup(earlier))
        lineup = changed(
            family.evening.lineup(),
            cup=changed(at_stake, is_told=at_stake.is_told or not family.evening.practice),
            usual_players=register.checksum(family.usual),
        )
        if lineup.is_lesson:
            piles = tuple(lessons.pile(it, family.outings(it, earlier)) for it in lineup.players)
            lineup = changed(lineup, tasks="assistant", piles=piles)
        return shuffle_decks(lineup, seed)

    def _begin(self, race: Race) -> None:
        state = self.state
        if (earlier := state.latest_race) and earlier is not race:
            state.family.memory.add(earlier)
        state.set_race(race, unfinished=None)
        state.races_begun += 1
        state.is_setting_up = False
        state.family.meet(race.players)
        self.narrator.last_move, self.narrator.timeline.tokens = LastMove(), None
        self.narrator.announce()


def revise_seat(state: GameState, key: str, **values: object) -> None:
    for seat, player in enumerate(state.race.players if state.is_racing else ()):
        if player.key == key:
            state.record(Handicap(seat, changed(player, id=key, **values)))


def revise(state: GameState, key: str, **values: object) -> None:
    """Changes these fields of one child, in this race and in the register."""
    revise_seat(state, key, **values)
    state.emit(ChildChange(key, values))


def take_names(state: GameState, is_wanted: Callable[[Player], bool]) -> None:
    """Calls these players as the register does, unless another at the table has that name."""
    children, players = state.family.children, state.race.players
    names = {it.key: children.get(it.key, it).name if is_wanted(it) else it.name for it in players}
    if len({*map(plain_name, names.values())}) == len(names):
        for player in (it for it in players if names[it.key] != it.name):
            revise_seat(state, player.key, name=names[player.key])
