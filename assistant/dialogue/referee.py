"""Puts the dialogue's parts together, and gives what was said to the part that it is for."""

from collections.abc import Callable
from dataclasses import replace

from ..game.position import Due
from ..game.race import Race
from ..language import load
from ..language.introductions import given_name
from ..language.phrases import UNLISTED
from ..messages.intents import CORRECTIONS, VALUES, Act, Change, Intent
from ..messages.utterances import DoubtKind, Utterance, Verdict
from . import etiquette
from .bedtime import Bedtime
from .family.family import Family
from .host.announce import line
from .machine import Machine
from .narrator import Narrator
from .prompter import Prompter, without_its_offer
from .questions import TURN, AskedAgain, Choice, Phase, TurnQuestion, YesNo
from .races import Races
from .requests.assistance import Assistance
from .requests.breaks import Breaks
from .requests.changes import Changes
from .requests.parents import Parents
from .requests.queries import QUERIES
from .requests.roster import Roster
from .requests.undo import Undo
from .requests.variants import Variants
from .setup.interview import PLAY_NOW
from .setup.interviewer import Interviewer
from .setup.postponed import Postponed
from .setup.scripts import DEALERS
from .slots import CLAIMS
from .state import GameState
from .trust import Trust
from .turn.answers import Answers
from .turn.misses import Misses
from .turn.moves import Moves
from .turn.phases import Phases
from .turn.table_check import TableCheck

Command = Callable[[Utterance, Intent], None]

_ONLY_WHEN_SURE = (Act.VOICE, Act.THANKS)
_IN_A_RACE = (
    *(Act.PLACE, Act.LANDMARK, Act.FINISHED, Act.CHECK_TABLE, Act.WHOSE_TURN, Act.DISPUTE),
    *(Act.NEW_RACE, Act.SKIP),
)
_CHANGES_IN_A_RACE = (
    Change.ANIMAL,
    Change.NAME,
    Change.NUMBERS,
    Change.PATIENCE,
    Change.BOARD,
    Change.PLAYERS,
)
_LASTING = (
    *(Change.EASIER, Change.HARDER, Change.RULEBOOK, Change.SHORT, Change.LONG, Change.SPEAK),
    *(Change.YOUNG, Change.YOUNG_ALL, Change.GROWN, *map(Change, DEALERS)),
)
"""These are saved for later evenings, so a tap for one is asked back."""
_WITH_A_NAME = ((Act.CHANGE, Change.NAME), (Act.CHANGE, Change.JOIN), (Act.ANIMAL, UNLISTED))


class Referee:
    def __init__(self, family: Family, unfinished: Race | None) -> None:
        self.state = state = GameState(family, unfinished)
        self.trust, machine = Trust(), Machine()
        self.narrator = narrator = Narrator(state, machine)
        self.prompter = prompter = Prompter(state, machine, narrator)
        self._interviewer = interviewer = Interviewer(state, prompter)
        self.bedtime = bedtime = Bedtime(state, narrator, prompter)
        self.races = races = Races(state, narrator, prompter, interviewer, bedtime)
        self.breaks = breaks = Breaks(state, narrator, prompter, bedtime, races.greet)
        moves = Moves(state, narrator, prompter, interviewer, self.trust)
        table = TableCheck(state, narrator, prompter, interviewer, moves)
        self.answers = Answers(state, narrator, prompter, moves, self.trust)
        self.misses = Misses(state, prompter, self.answers, table)
        self._undo = undo = Undo(state, narrator, prompter, interviewer)
        assistance = Assistance(state, narrator, prompter)
        roster = Roster(state, prompter, interviewer, races)
        changes = Changes(state, narrator, prompter, interviewer, races)
        variants = Variants(state, prompter, interviewer, races)
        self.parents = Parents(state, prompter, races, roster, changes, bedtime)
        postponed = Postponed(state, prompter, interviewer)
        phases = Phases(
            state, narrator, prompter, races, postponed, moves, bedtime, breaks.fall_asleep
        )
        machine.entries = {
            Phase.TASK: phases.task,
            Phase.COUNT: phases.count,
            Phase.HARE: phases.hare,
            Phase.FINISH: phases.finish,
        }
        self._commands: dict[Act, Command] = {
            **dict.fromkeys((Act.UNDO, Act.BACK), undo.undo),
            **dict.fromkeys((Act.WAKE, Act.CONTINUE), breaks.carry_on),
            Act.PAUSE: breaks.pause,
            Act.SLEEP: breaks.sleep,
            Act.QUIT: breaks.quit,
            Act.BEDTIME: bedtime.ask_for,
            Act.STORY: assistance.tell_the_story,
            Act.JOKE: lambda *_: prompter.reply_at_length(line("joke")),
            Act.REPEAT: assistance.repeat,
            Act.HELP: assistance.help,
            **dict.fromkeys((Act.EXPLAIN, Act.ANY_CHOICE), assistance.explain),
            Act.WHY: assistance.why,
            Act.POSITION: assistance.position,
            Act.HINT: assistance.hint,
            Act.WAIT: assistance.wait,
            Act.UPSET: assistance.comfort,
            Act.VOICE: assistance.adjust_voice,
            Act.THANKS: lambda *_: prompter.reply(line("glad")),
            **dict.fromkeys((Act.PLACE, Act.LANDMARK, Act.FINISHED), table.place),
            Act.CHECK_TABLE: table.check,
            Act.WHOSE_TURN: table.whose_turn,
            Act.DISPUTE: table.dispute,
            Act.NEW_RACE: changes.rematch,
            Act.SKIP: roster.skip,
        }
        self._changes: dict[Change, Command] = {
            Change.JOIN: roster.join,
            Change.LEAVE: roster.leave,
            Change.FIRST: roster.go_first,
            Change.ANIMAL: roster.change_animal,
            Change.NAME: roster.change_name,
            Change.NUMBERS: roster.change_numbers,
            Change.PATIENCE: roster.be_patient,
            **dict.fromkeys((Change.YOUNG, Change.YOUNG_ALL, Change.GROWN), roster.set_young),
            **dict.fromkeys((Change.TOO_HARD, Change.TOO_EASY), assistance.ask_what_to_change),
            **dict.fromkeys((Change.EASIER, Change.HARDER, Change.RULEBOOK), variants.change_level),
            **dict.fromkeys(map(Change, DEALERS), variants.change_dealer),
            **dict.fromkeys((Change.SHORT, Change.LONG), changes.track),
            Change.PRACTICE: changes.practise,
            Change.BOARD: changes.board,
            Change.PLAYERS: changes.players,
            Change.SPEAK: changes.language,
            Change.LANGUAGE: lambda *_: prompter.reply(line("cannot_language")),
        }

    def follow(self, heard: Utterance, intent: Intent) -> bool:
        """Returns False if nothing can be made of it at this question."""
        if self.prompter.phase is Phase.ASLEEP:
            return self._while_asleep(heard, intent)
        if (intent.act, intent.name) in _WITH_A_NAME and not heard.is_tapped:
            name = given_name(heard.text, load(self.state.family.language))
            intent = replace(intent, given_name=name)
        steps = (self._too_early, self._yes_or_no, self._interviewer.answer, self._claim)
        return any(step(heard, intent) for step in (*steps, self._command, self._remark))

    def _while_asleep(self, heard: Utterance, intent: Intent) -> bool:
        """Only a voice needs the wake phrase. What is typed or tapped in a race is followed."""
        asleep = self.prompter.question
        if intent.act in (Act.WAKE, Act.CONTINUE) and heard.is_taken:
            self.breaks.wake(heard, intent)
        elif asleep.behind and self.state.is_racing and not heard.spoken:
            self.prompter.open(asleep.behind)
            self.state.begin_entry(asleep.behind)
            self.follow(heard, intent)
            if not self.state.has_a_reply:
                self.prompter.open(asleep)
        else:
            return False
        return True

    def _too_early(self, heard: Utterance, intent: Intent) -> bool:
        """What is said over an announcement does not answer the question that is still to come."""
        question = self.prompter.question
        if not heard.early or not self.prompter.is_at_play:
            return False
        if intent.act is Act.CONTINUE and intent != PLAY_NOW:
            self.prompter.repeat()
            return True
        if question.behind:
            return False
        if intent.act is Act.NO and heard.is_taken and self._claim(heard, Intent(Act.DENY)):
            return True
        if intent.act in (Act.NUMBER, Act.LIFTED) and self._claim(heard, intent):
            return True
        return intent.act in (Act.NO, Act.DENY) and question.phase not in TURN

    def _yes_or_no(self, heard: Utterance, intent: Intent) -> bool:
        prompter, question = self.prompter, self.prompter.question
        agrees = self._agrees(heard, intent)
        if agrees is None:
            return False
        if isinstance(question, YesNo):
            action = question.on_yes if agrees else question.on_no
            is_harmless = not agrees and (question.is_no_harmless or action is None)
            if heard.is_taken or is_harmless:
                (action or prompter.go_back)()
            else:
                self.misses.answer(heard)
        elif isinstance(question, TurnQuestion) and question.offer:
            if agrees and not heard.is_taken:
                return False
            prompter.open(without_its_offer(question))
            if agrees:
                question.offer.on_yes()
        elif isinstance(question, Choice):
            if agrees:
                prompter.reply_at_length(line("which_one"))
            else:
                prompter.ask(question.first)
        elif isinstance(question, AskedAgain) and not agrees:
            prompter.go_back()
        else:
            return False
        return True

    def _agrees(self, heard: Utterance, intent: Intent) -> bool | None:
        """Other words than yes and no stand for them at some questions. None is neither."""
        act, question = intent.act, self.prompter.question
        if act is Act.YES or (isinstance(question, YesNo) and act is question.confirms):
            return True
        if act is Act.BEDTIME and isinstance(question, YesNo) and question.confirms is Act.QUIT:
            return None if intent.number else True
        if act is Act.CONTINUE:
            is_declined = question.phase is Phase.ASIDE or isinstance(question, AskedAgain)
            return True if question.phase is Phase.FINISH else False if is_declined else None
        is_asked_back = bool(question.behind) and isinstance(question, YesNo | Choice)
        if act in CORRECTIONS and is_asked_back:
            is_unclear = question.phase is Phase.ASIDE and DoubtKind.WORDING in heard.doubts
            is_the_same = not intent.name and intent.number == question.value is not None
            return False if is_unclear or (is_the_same and not intent.about.subjects) else None
        return False if act is Act.NO or (act is Act.DENY and is_asked_back) else None

    def _claim(self, heard: Utterance, intent: Intent) -> bool:
        is_paused = self.prompter.phase is Phase.PAUSED and intent.act not in CORRECTIONS
        if intent.act in CORRECTIONS and self._undo.mend_an_answer(heard, intent):
            return True
        if intent.act not in CLAIMS or not self.state.is_racing or is_paused:
            return False
        if intent.act is Act.DENY and not heard.is_taken:
            return False
        if self._accuses_a_child(heard, intent):
            return self._command(heard, replace(intent, act=Act.DISPUTE))
        found = self.answers.resolve(replace(heard, intent=intent), intent)
        if self.answers.take(heard, intent, found):
            return True
        return intent.act in (*VALUES, *CORRECTIONS) and self.misses.misfit(heard, intent)

    def _accuses_a_child(self, heard: Utterance, intent: Intent) -> bool:
        """ "Anna never had ten" is a dispute, as "she never had ten" is."""
        about = intent.about
        denies_a_count = intent.act is Act.DENY and about.old and about.subjects == {Due.COUNT}
        return bool(denies_a_count and not about.is_speakers and self.state.named(heard))

    def _command(self, heard: Utterance, intent: Intent) -> bool:
        act, prompter = intent.act, self.prompter
        change = Change.named(intent.name) if act is Act.CHANGE else None
        command = self._changes[change] if change else self._commands.get(act)
        is_too_soon = not self.state.is_racing and (
            act in _IN_A_RACE or change in _CHANGES_IN_A_RACE
        )
        if (act in _ONLY_WHEN_SURE or is_too_soon) and not heard.is_taken:
            return False
        if heard.is_tapped and change in _LASTING and not isinstance(prompter.question, Choice):
            heard = replace(heard, verdict=Verdict.ASK_BACK)
        if is_too_soon:
            prompter.reply(line("cannot_yet" if change or act is Act.SKIP else "no_race"))
        elif prompter.phase is Phase.HARE and act in (Act.HELP, Act.EXPLAIN):
            self.misses.help_with_the_card(heard)
        elif act in QUERIES:
            prompter.reply(*QUERIES[act](self.state, heard, intent))
        elif command:
            command(heard, intent)
        return command is not None or act in QUERIES

    def _remark(self, heard: Utterance, intent: Intent) -> bool:
        """A yes, a no or a "done" at a turn's question. A late "no" may be a misheard "nine"."""
        prompter, act = self.prompter, intent.act
        if prompter.phase not in TURN or act not in (Act.YES, Act.NO, Act.DONE):
            return False
        is_soon = prompter.question.seconds_before(heard.start) < etiquette.ECHO_ASKED_SECONDS
        can_mend = any(not it.is_dealt for it in self.state.race.slots)
        if act is Act.DONE and prompter.phase is Phase.COUNT and heard.is_taken:
            prompter.return_to(prompter.question)
        elif act is Act.NO and heard.is_taken and is_soon and can_mend:
            self.state.say("hint_correct")
        else:
            return heard.spoken and is_soon and bool(self.narrator.last_move.lines)
        return True
