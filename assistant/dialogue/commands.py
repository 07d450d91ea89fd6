"""What a player may ask for in any phase."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from msgspec.structs import replace as changed

from ..game.board import Animal
from ..game.records import Handicap, Player
from ..messages import SPEEDS, VOLUMES, Act, Intent, Line, Preference, Utterance
from . import announce, interview
from .announce import line
from .machine import Phase
from .referee import Doubt, Referee

MORE_PATIENCE = 2.0
MOST_PATIENCE = 15.0
_VOICE_CHANGES = {
    "slower": ("speed", 0.85, SPEEDS),
    "faster": ("speed", 1 / 0.85, SPEEDS),
    "quieter": ("volume", 0.7, VOLUMES),
    "louder": ("volume", 1 / 0.7, VOLUMES),
}


class Commands:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def inform(self, intent: Intent) -> bool:
        """Answers a question that leaves the race as it is. Returns whether it was one."""
        referee, race = self._referee, self._referee.race
        match intent.act:
            case Act.HELP:
                referee.emit(referee.question.hint, line("help"))
            case Act.POSITION | Act.WHOSE_TURN if race is None:
                referee.say("no_race")
            case Act.POSITION if race:
                referee.emit(*announce.leader(race))
            case Act.WHOSE_TURN if race:
                referee.say("whose_turn", name=race.player.name)
            case Act.RULE:
                referee.emit(announce.rule(intent.name, race))
            case Act.VOICE:
                self._adjust_voice(intent.name)
            case _:
                return False
        return True

    def obey(self, heard: Utterance, intent: Intent) -> bool:
        """Carries out a command that changes the phase. Returns whether it was one."""
        referee = self._referee
        racing = referee.race is not None and referee.interview is None
        match intent.act:
            case Act.UNDO | Act.BACK:
                self._confirmed(heard.sure and intent.act is Act.UNDO, line("ask_undo"), self._undo)
            case Act.PAUSE:
                self._confirmed(heard.sure, line("ask_pause"), referee.pause)
            case Act.QUIT:
                self._confirmed(False, line("ask_quit"), self._quit)
            case Act.SLEEP:
                self._confirmed(heard.sure, line("ask_pause"), self.sleep)
            case Act.PLACE | Act.FINISHED if racing:
                self._place(heard, intent)
            case Act.NEW_RACE if racing:
                self._leave_race(heard, self._rematch)
            case Act.CHANGE if racing:
                self._change(heard, intent.name)
            case _:
                return False
        return True

    def _confirmed(self, sure: bool, question: Line, action: Callable[[], object]) -> None:
        if sure:
            action()
        else:
            self._referee.wonder(Doubt(question, action))

    def sleep(self) -> None:
        self._referee.say("asleep")
        self._referee.doze()

    def _quit(self) -> None:
        if self._referee.family.options.standby:
            self.sleep()
        else:
            self._referee.quit()

    def _undo(self) -> None:
        referee = self._referee
        if referee.interview:
            referee.say("undone" if referee.interview.take_back() else "nothing_to_undo")
            referee.go_on()
        elif referee.race and referee.race.position.last_answer is not None:
            referee.undo()
        else:
            referee.say("nothing_to_undo")
            referee.reopen()

    def _adjust_voice(self, name: str) -> None:
        key, factor, (lowest, highest) = _VOICE_CHANGES[name]
        before = getattr(self._referee.family.settings, key)
        after = round(min(max(before * factor, lowest), highest), 2)
        reply = line("voice_limit" if after == before else "voice_changed")
        self._referee.emit(Preference({key: after}), reply)

    def _place(self, heard: Utterance, intent: Intent) -> None:
        referee, animal = self._referee, Animal(intent.name)
        race = referee.table
        space = race.board.finish if intent.act is Act.FINISHED else intent.number or 0
        if space > race.board.finish:
            referee.say("off_track", finish=race.board.finish)
        elif space == race.board.finish and race.position.winner:
            referee.go_on()
        else:
            finishes = space == race.board.finish
            question = line(
                "ask_finished" if finishes else "ask_placement",
                animal=line(f"the_{animal}"),
                space=announce.space(space, race.board, "on"),
            )
            sure = heard.sure and not (finishes and heard.spoken)
            self._confirmed(sure, question, partial(referee.place, animal, space))

    def _leave_race(self, heard: Utterance, action: Callable[[], object]) -> None:
        over = self._referee.phase is Phase.FINISH
        self._confirmed(over and heard.sure, line("ask_new_race"), action)

    def _set_options(self, **options: object) -> None:
        family = self._referee.family
        family.options = replace(family.options, **options)  # type: ignore[arg-type]

    def _rematch(self) -> None:
        if self._referee.table.lineup.practice:
            self._set_options(practice=False)
        self._referee.new_race()

    def _change(self, heard: Utterance, what: str) -> None:
        referee = self._referee
        player = referee.table.player
        match what:
            case "board":
                self._leave_race(heard, partial(self._set_up, interview.learn_board, board=None))
            case "players":
                self._leave_race(heard, partial(self._set_up, interview.choose_game, players=()))
            case "practice":
                self._confirmed(False, line("ask_practice"), self._practise)
            case "numbers":
                referee.hold_interview(lambda _: interview.highest_task(player), self._adapt)
            case _:
                referee.say("more_time", name=player.name)
                patience = min(player.patience + MORE_PATIENCE, MOST_PATIENCE)
                self._adapt(changed(player, patience=patience))

    def _set_up(self, script: interview.Plan, **cleared: object) -> None:
        self._set_options(**cleared)
        self._referee.hold_interview(script, lambda _: self._referee.new_race())

    def _practise(self) -> None:
        self._set_options(practice=True)
        self._referee.new_race()

    def _adapt(self, player: Player) -> None:
        """Changes the present player, in this race and in the settings."""
        referee = self._referee
        referee.record(Handicap(referee.table.seat, player))
        saved = referee.family.settings.players
        if any(other.name == player.name for other in saved):
            players = tuple(
                changed(player, young=other.young) if other.name == player.name else other
                for other in saved
            )
            referee.emit(Preference({"players": players}))
        referee.reopen()

    def make_all_young(self) -> None:
        referee = self._referee
        referee.young_on_offer = False
        for seat, player in enumerate(referee.table.players):
            referee.record(Handicap(seat, changed(player, young=True)))
        referee.say("young_on")
        referee.go_on()
