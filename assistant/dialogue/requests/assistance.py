"""Repeating, explaining, hinting, comforting and amusing; and the referee's own voice."""

from dataclasses import dataclass

from ...game.board import Animal
from ...game.position import Due
from ...messages.events import Wish
from ...messages.intents import Act, Change, Intent
from ...messages.outputs import Line
from ...messages.patches import Preference
from ...messages.settings import SPEEDS, VOLUMES
from ...messages.utterances import Topic, Utterance
from .. import etiquette
from ..host import announce, coaching, journey, places, why
from ..host.announce import line
from ..narrator import Narrator
from ..prompter import Prompter
from ..questions import TURN, Choice, InterviewQuestion, Phase
from ..state import GameState
from .queries import asked_about

_VOICE_CHANGES = {
    "slower": ("speed", 0.85, SPEEDS),
    "faster": ("speed", 1 / 0.85, SPEEDS),
    "quieter": ("volume", 0.7, VOLUMES),
    "louder": ("volume", 1 / 0.7, VOLUMES),
}
_MAY_BE_FOR_A_CHILD = {"hurry": "faster", "hush": "quieter"}
_COMFORTS = (Wish(Act.HINT), Wish(Act.PAUSE), Wish(Act.CHANGE, Change.EASIER))
_REMEDIES = {Change.TOO_HARD: Change.EASIER, Change.TOO_EASY: Change.HARDER}


@dataclass(frozen=True)
class Assistance:
    state: GameState
    narrator: Narrator
    prompter: Prompter

    def repeat(self, heard: Utterance, intent: Intent) -> None:
        state, phase, asked = self.state, self.prompter.phase, self.prompter.question.first
        is_soon = asked.seconds_before(heard.start) < etiquette.ECHO_ASKED_SECONDS
        wants_the_move = intent.name == "move" or (phase in TURN and is_soon and not intent.name)
        # A move that was cut off is told before the question in any case.
        is_cut_off = state.is_racing and self.narrator.timeline.tokens != state.race.position.spaces
        if wants_the_move and not is_cut_off:
            state.emit(*self.narrator.last_move.lines)
        if intent.name == "task" and asked.phase is Phase.COUNT and phase not in TURN:
            state.emit(asked.line)
        if phase is Phase.INTERVIEW:
            state.emit(*asked.lead_in)
        self.prompter.repeat()

    def help(self, heard: Utterance, intent: Intent) -> None:
        question = self.prompter.question
        if isinstance(question, Choice) and Wish(Act.HINT) in question.choices:
            self.hint(heard, intent)
        else:
            self.state.emit(self.prompter.hint(), line("help"))
            self.prompter.repeat()

    @property
    def _explanation(self) -> Line | None:
        question = self.prompter.question
        return question.explanation if isinstance(question, InterviewQuestion) else None

    def explain(self, heard: Utterance, intent: Intent) -> None:
        self.state.emit(self._explanation or self.prompter.hint())
        self.prompter.repeat()

    def why(self, heard: Utterance, intent: Intent) -> None:
        """A bare "why" asks about an interview's question, if that has a reason to give."""
        if self.state.is_racing and (intent.name or not self._explanation):
            animal = Animal(intent.name) if intent.name else None
            self.prompter.reply_at_length(*why.last_move(self.state.race, animal))
        else:
            self.explain(heard, intent)

    def position(self, heard: Utterance, intent: Intent) -> None:
        """A question about a place is answered with both places, and never with a move."""
        if not self.state.has_raced:
            self.prompter.reply(line("no_race"))
            return
        race, first = self.state.race, intent.about.animal or Animal.TORTOISE
        if intent.name and not race.lineup.practice:
            track = places.track_of(race)
            self.narrator.report_position()
            self.narrator.put_tokens(
                track.tell(first), track.tell(places.other(first), beside=first)
            )
            self.prompter.reply()
        else:
            self.narrator.say_standing()
            self.prompter.reply(*announce.leader(race))

    def hint(self, heard: Utterance, intent: Intent) -> None:
        """After an offer of help it is for the child who lifted last, and the race goes on."""
        state, question, race = self.state, self.prompter.question, self.state.latest_race
        player, was_offered = asked_about(state, heard), isinstance(question, Choice)
        if was_offered and race and race.position.turns and not state.named(heard):
            player = race.position.turns[-1].player
        is_lifting = race and race.position.due is Due.COUNT and race.player.key == player.key
        task = race.position.task if race and is_lifting else None
        hints = coaching.hints(player, state.family.habit(player, race), task)
        state.is_first_mention("tip", player)  # It need not be given unasked as well.
        if was_offered:
            self.prompter.open(question.first)
        is_of_the_question = was_offered and not state.is_racing
        self.prompter.reply_at_length(*([self.prompter.hint()] if is_of_the_question else hints))

    def tell_the_story(self, heard: Utterance, intent: Intent) -> None:
        """It never gives away how the next race ends."""
        tell = journey.before if intent.name == "next" else journey.so_far
        *told, goal = tell(self.state.family, self.state.latest_race)
        is_running = self.state.is_racing and not self.state.is_won
        self.prompter.reply_at_length(*told, goal if is_running else line("lets_find_out"))

    def wait(self, heard: Utterance, intent: Intent) -> None:
        """It needs no reply, unless the cards were dropped."""
        asked = self.prompter.question.first
        is_lifting = asked.phase is Phase.COUNT and self.prompter.is_at_play
        if intent.name == "lift_again" and is_lifting and not heard.early:
            self.state.changes += 1  # What was counted so far is void.
            self.state.say("lift_again")
            self.prompter.ask(asked)

    def comfort(self, heard: Utterance, intent: Intent) -> None:
        has_lost = self.state.is_racing and self.state.race.position.winner is Animal.HARE
        self.state.say("comfort_after_losing" if has_lost else "comfort")
        if self.prompter.is_at_play:
            self._offer(line("what_would_help"), _COMFORTS)

    def ask_what_to_change(self, heard: Utterance, intent: Intent) -> None:
        """ "Too hard" may be said of the numbers, or of the Hare."""
        changes = (_REMEDIES[Change(intent.name)], Change.NUMBERS)
        self._offer(line(f"ask_{intent.name}"), tuple(Wish(Act.CHANGE, it) for it in changes))

    def _offer(self, asked: Line, choices: tuple[Wish, ...]) -> None:
        self.prompter.interrupt(Choice(Phase.ASIDE, asked, Topic.YES_NO, choices=choices))

    def adjust_voice(self, heard: Utterance, intent: Intent) -> None:
        """What is said to a child by name, or in a break, may sound like a request."""
        state, question = self.state, self.prompter.question
        wish = _MAY_BE_FOR_A_CHILD.get(intent.name, intent.name)
        key, factor, (lowest, highest) = _VOICE_CHANGES[wish]

        def adjust() -> None:
            before = getattr(state.family.settings, key)
            after = round(min(max(before * factor, lowest), highest), 2)
            self.prompter.open(question)
            if after == before:
                self.prompter.reply(line("voice_limit"))
            else:
                self.prompter.reply(Preference({key: after}), line("voice_changed"))

        is_plain = wish == intent.name
        if not state.named(heard) and (is_plain or self.prompter.is_at_play):
            self.prompter.if_sure(is_plain, line(f"ask_{wish}"), adjust)
