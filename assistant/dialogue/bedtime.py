"""Ends the evening on time: one warning, the rest of the round, and goodnight."""

import math

from ..game.race import Race
from ..game.rules import LESSON_STEPS
from ..messages.intents import Intent
from ..messages.outputs import Line
from ..messages.patches import ForTonight
from ..messages.utterances import Topic, Utterance
from .host import journey
from .host.announce import line
from .narrator import Narrator
from .prompter import Prompter
from .questions import Phase, Question
from .state import GameState

MINUTE = 60
WARNING_SECONDS = 2 * MINUTE
LONGEST_ROUND_SECONDS = 15 * MINUTE
"""So long after bedtime, even an unfinished round is left for another day."""
TURN_SECONDS = 35
STEPS_A_TURN = 2
"""These two guess how long a race takes."""
MOST_MINUTES_ASKED = 90


class Bedtime:
    def __init__(self, state: GameState, narrator: Narrator, prompter: Prompter) -> None:
        self._state, self._narrator, self._prompter = state, narrator, prompter
        self._warned_of: float | None = None
        self._round: tuple[Race, int] | None = None
        """The last round that was begun, by its race and the number of turns before it."""

    @property
    def _seconds_left(self) -> float:
        family = self._state.family
        return math.inf if (bedtime := family.bedtime) is None else bedtime - family.clock()

    @property
    def has_come(self) -> bool:
        return self._seconds_left <= 0

    @property
    def leaves_time_for_a_race(self) -> bool:
        """Minutes that were given before the first race are meant for it, however few they are."""
        family, lineup = self._state.family, self._state.family.evening.lineup()
        if not self._state.races_begun and (family.tonight.limit or family.tonight.bedtime):
            return not self.has_come
        if lineup.is_lesson:
            return self._seconds_left >= len(LESSON_STEPS) * len(lineup.players) * TURN_SECONDS
        steps = lineup.board.finish - lineup.head_starts[0]
        return self._seconds_left >= steps / STEPS_A_TURN * TURN_SECONDS

    def lets_go_on(self, race: Race | None) -> bool:
        """After bedtime, only a round that has begun is played."""
        if not self.has_come:
            return True
        if race is None or race.position.winner or self._seconds_left < -LONGEST_ROUND_SECONDS:
            return False
        return race.is_in_mid_round or self._round == (race, len(race.position.seats))

    def check(self) -> bool:
        """Gives the warning or says goodnight, if either is due. Returns whether play goes on."""
        state = self._state
        if not self.lets_go_on(state.race if state.is_racing else None):
            self.say_goodnight()
            return False
        is_news = self._seconds_left <= WARNING_SECONDS and self._warned_of != state.family.bedtime
        if is_news and state.is_racing and not state.is_won:
            self._warned_of = state.family.bedtime
            state.emit(self._last_round if self.has_come else line("bedtime_soon"))
        return True

    def lets_a_turn_begin(self) -> bool:
        race, goes_on = self._state.race, self.check()
        if goes_on and not race.is_in_mid_round:
            self._round = race, len(race.position.seats)
        return goes_on

    @property
    def _last_round(self) -> Line:
        return line("last_round" if self._state.race.players[1:] else "last_turn")

    def ask_for(self, heard: Utterance, intent: Intent) -> None:
        """A voice can bring any bedtime forward, but can put off only one that a voice has set."""
        family, prompter, minutes = self._state.family, self._prompter, intent.number or 0
        question, fixed = prompter.question, family.fixed_bedtime
        asked = question.behind if question.behind and question.phase is Phase.ASIDE else question

        def take() -> None:
            prompter.open(asked)
            self._set(minutes)

        if minutes and fixed is not None and family.clock() + minutes * MINUTE > fixed:
            prompter.reply(line("bedtime_is_fixed"))
        elif minutes > MOST_MINUTES_ASKED:
            prompter.reply(line("number_range", lowest=1, highest=MOST_MINUTES_ASKED))
        else:
            may_mean_wait = minutes == 1 and family.bedtime is None
            said = line("ask_bedtime_in" if minutes else "ask_bedtime", minutes=minutes)
            prompter.if_sure(heard.is_taken and not may_mean_wait, said, take)

    def _set(self, minutes: int) -> None:
        state, family = self._state, self._state.family
        is_said_again = self.has_come and not minutes
        if not is_said_again:
            state.emit(ForTonight({"bedtime": family.clock() + minutes * MINUTE}))
        if self._seconds_left <= WARNING_SECONDS:
            self._warned_of = family.bedtime
        if minutes:
            self._prompter.reply(line("bedtime_in", minutes=minutes))
        elif self.check():
            self._prompter.reply(self._last_round, *[line("stop_sooner")] * is_said_again)

    def say_goodnight(self) -> None:
        state = self._state
        self._narrator.catch_up()
        if state.is_racing and not state.is_won:
            state.say("race_is_kept")
        elif not self.has_come:
            state.say("no_time_for_a_race")
        state.emit(journey.goodnight(state.family, state.latest_race))
        self._end(line("goodnight"))

    def turn_away(self) -> None:
        """For a family that comes when it is too late to play."""
        self._state.say("past_bedtime" if self.has_come else "no_time_for_a_race")
        self._end(line("change_bedtime") if self._ends_the_program else None)

    @property
    def _ends_the_program(self) -> bool:
        """With a screen it keeps running, so that a parent can still move the time."""
        options = self._state.family.options
        return not (options.standby or options.has_screen)

    def _end(self, last_words: Line | None) -> None:
        state = self._state
        state.start_afresh()
        state.emit(ForTonight({"bedtime": None, "has_ended": True}))
        if last_words and self._ends_the_program:
            self._prompter.ask(Question(Phase.GOODBYE, last_words, Topic.WAKE))
        else:
            state.emit(*filter(None, [last_words]))
            self._prompter.open(Question(Phase.ASLEEP, line("asleep"), Topic.WAKE))
