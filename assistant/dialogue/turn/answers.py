"""What becomes of a claim: it is let pass, taken, read back, or refused."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...game.board import HOPS, RACE_CARDS, Card
from ...game.position import Due, Slot
from ...game.records import Skip
from ...messages.intents import MOST_FOOTSTEPS, Act, Intent, Reference
from ...messages.outputs import Line
from ...messages.utterances import Topic, Utterance
from .. import etiquette
from ..host import announce
from ..host.announce import line
from ..narrator import Narrator
from ..prompter import Prompter
from ..questions import TOPIC_OF, TURN, AskedAgain, Choice, Phase, ReadBack
from ..slots import CLAIMS, Fit, Resolution, Row, resolve
from ..state import GameState
from ..trust import Trust
from .moves import Moves


@dataclass(frozen=True)
class Answers:
    state: GameState
    narrator: Narrator
    prompter: Prompter
    moves: Moves
    trust: Trust

    # What it is about. Nothing here changes anything.

    @property
    def _row(self) -> Row:
        race, question = self.state.race, self.prompter.question
        told = [it for it in reversed(race.slots) if not it.is_dealt]
        return Row(told, race.open_slot if question.first.phase in TURN else None, question.focus)

    def _seconds_since_asked(self, heard: Utterance) -> float:
        return self.prompter.question.first.seconds_before(heard.start)

    def resolve(self, heard: Utterance, intent: Intent) -> Resolution:
        if not (self.state.is_racing and intent.act in CLAIMS):
            return Resolution()
        position, row = self.state.race.position, self._row
        if row.focus and intent.run_from is not None and row.focus.value is not None:
            row = row._replace(focus=None) if not self._is_recounting else row
        last_count = Reference(subjects=frozenset([Due.COUNT]), turn=len(position.turns) - 1)
        is_a_plain_number = intent.act in (Act.NUMBER, Act.LIFTED) and not row.focus
        if is_a_plain_number and self._counts_on(heard):
            return resolve(replace(intent, about=last_count), (), row)
        if is_a_plain_number and heard.early:  # It is an echo of the announcement, or a protest.
            return Resolution(resolve(replace(intent, about=last_count), (), row).fits)
        is_lone = intent.run_from is None and intent.number is not None
        if is_lone and intent.number == self.prompter.attempts.missed_number and not row.focus:
            about = replace(intent.about, may_be_new=True)
            return resolve(replace(intent, act=Act.CORRECT, about=about), (), row)
        return resolve(intent, self.state.named(heard), row)

    def _counts_on(self, heard: Utterance) -> bool:
        position, taken = self.state.race.position, self.narrator.last_move.count
        task = position.task if position.due is Due.COUNT else None
        is_open = position.can_mend_the_last_lift and not self.prompter.question.focus
        return bool(is_open and taken and etiquette.counts_on(heard, taken, task))

    @property
    def _is_recounting(self) -> bool:
        chain = self.prompter.question.chain()
        return any(isinstance(it, AskedAgain) and it.is_a_recount for it in chain)

    def _may_be_an_echo(self, heard: Utterance, intent: Intent) -> bool:
        task = self.state.race.position.task
        return etiquette.may_be_an_echo(heard, intent, task, self._seconds_since_asked(heard))

    def is_only_a_repeat(self, heard: Utterance, intent: Intent) -> bool:
        """True for the task just told, or the count just taken, said again at a lift."""
        seconds, taken = self._seconds_since_asked(heard), self.narrator.last_move.count
        if seconds < etiquette.ECHO_IGNORED_SECONDS and self._may_be_an_echo(heard, intent):
            return True
        return etiquette.is_a_second_voice(heard, intent, taken, seconds)

    def _is_no_protest(self, intent: Intent, fit: Fit | None) -> bool:
        """A long run from the start means that its first word was mistaken for the whole count."""
        position, steps = self.state.race.position, self.narrator.last_move.steps
        if fit is None or (intent.run_from or 0) > 2:
            return True
        announced = (fit.slot.value, position.tortoise, position.hare, steps)
        return fit.value in announced or fit.value not in etiquette.near_counts(fit.slot.task)

    def _is_table_noise(self, heard: Utterance, intent: Intent, found: Resolution) -> bool:
        """True for footsteps, echoes and other numbers that are meant for nobody."""
        fit = found.fits[0] if found.fits else None
        if intent.act is Act.NUMBER and self._counts_on(heard):
            return False
        if heard.early and not self.prompter.question.focus:
            if intent.act in (Act.NUMBER, Act.LIFTED):
                return self._is_no_protest(intent, fit)
            if intent.act is Act.NEAR_TASK or intent.name in HOPS:
                return True
        if fit and fit.slot.due is Due.COUNT:
            is_open = fit.slot == self.state.race.open_slot and intent.act is not Act.DENY
            return is_open and not self._is_recounting and self.is_only_a_repeat(heard, intent)
        return intent.run_from is not None

    # What is done about it.

    def take(self, heard: Utterance, intent: Intent, found: Resolution) -> bool:
        """Returns False if it fits nothing."""
        is_soon = self._seconds_since_asked(heard) < etiquette.ECHO_ASKED_SECONDS
        if self._is_recounting and intent.act not in (Act.NUMBER, Act.LIFTED, Act.NEAR_TASK):
            self.prompter.reply_at_length(line("recount_first"))
        elif etiquette.counts_steps(heard, intent, self.narrator.last_move.steps, is_soon=is_soon):
            self._follow_steps(heard, intent.number or 0, found.fits, is_soon=is_soon)
        elif self._is_table_noise(heard, intent, found):
            pass
        elif not found.fits:
            return False
        elif self._is_an_open_count(found.fits[0]) and not self.narrator.is_presented:
            self.prompter.ask(self.prompter.question.first)  # Nobody has lifted for an untold task.
        elif intent.skipped and heard.is_taken and self._is_an_open_count(found.fits[0]):
            self._offer_to_count_again(found.fits[0], heard, intent.skipped)
        elif heard.spoken and found.fits[0].value in self._denied(found.fits[0]):
            denied, (slot, value) = self._denied(found.fits[0]), found.fits[0]
            untried = (it for it in heard.rivals if it not in denied and it <= RACE_CARDS)
            self.read_back([Fit(slot, next(untried, value))], heard)
        elif self._needs_no_question(heard, intent, found):
            self._settle(found.fits[0], heard)
        else:
            self.read_back(found.fits, heard)
        return True

    def _is_an_open_count(self, fit: Fit) -> bool:
        return fit.slot.due is Due.COUNT and fit.slot.value is None and fit.value is not None

    def _denied(self, fit: Fit) -> Sequence[int | Card | None]:
        return self.prompter.attempts.denied if self._is_an_open_count(fit) else ()

    def _follow_steps(
        self, heard: Utterance, number: int, fits: Sequence[Fit], *, is_soon: bool
    ) -> None:
        """After a long jump the same run may be the cards. It is the jump only once, and soon."""
        if number > MOST_FOOTSTEPS:
            if number == self.narrator.last_move.steps:
                self.narrator.last_move = replace(self.narrator.last_move, steps=MOST_FOOTSTEPS)
            if fits and fits[0].slot.due is Due.COUNT and not (is_soon and heard.spoken):
                self.read_back(fits[:1], heard)

    def _needs_no_question(self, heard: Utterance, intent: Intent, found: Resolution) -> bool:
        question, (slot, value) = self.prompter.question, found.fits[0]
        if len(found.fits) == 1 and value is not None and value == slot.value:
            return heard.is_taken
        if not (heard.is_taken and found.is_certain) or isinstance(question, Choice):
            return False
        if question.focus == found.fits[0] or intent.about.turn is not None or value is None:
            return True
        if self._is_recounting:
            return value in etiquette.near_counts(slot.task) or intent.run_from is not None
        if slot.value is not None:
            is_named = bool(intent.about.subjects or question.focus)
            return slot.due is not Due.COUNT or is_named or not self._was_more_said
        if slot.due is Due.COUNT:
            since = self._seconds_since_asked(heard)
            if not question.focus and etiquette.may_be_a_misheard_echo(heard, intent, since):
                return False
            return not self._may_be_an_echo(heard, intent)
        # A Tortoise's single step is counted as "one", and that is a card too.
        is_soon = self._seconds_since_asked(heard) < etiquette.ECHO_ASKED_SECONDS
        is_a_step = value is Card.HOP1 and self.narrator.last_move.steps == 1
        return not (heard.spoken and is_soon and is_a_step)

    @property
    def _was_more_said(self) -> bool:
        """After a skip, a misfit or an interview's answer, a count is not the last thing told."""
        last = self.state.race.last_done
        has_skipped = last is not None and isinstance(last.record, Skip)
        has_answered = any(it.is_an_answer for it in self.state.undo_stack[-1:])
        return has_skipped or has_answered or self.prompter.attempts.misfits > 0

    def _settle(self, fit: Fit, heard: Utterance) -> None:
        slot, value = fit
        if value is None:
            self.ask_again(slot)
        elif slot in self.state.race.slots:
            self.moves.mend(slot, value, heard)
        else:
            self.moves.fill(slot, value, heard)

    def ask_again(self, slot: Slot) -> None:
        if slot == self.state.race.open_slot:
            self.prompter.return_to(self.prompter.question.first)
        else:
            asked = line(f"ask_{slot.due}_again", name=slot.player.name)
            self.prompter.interrupt(
                AskedAgain(Phase.CHECKING, asked, TOPIC_OF[slot.due], slot=slot)
            )

    def _wording(self, fit: Fit) -> Line:
        race, (slot, value) = self.state.race, fit
        if value is None:
            return line(f"is_about_{slot.due}", name=slot.player.name)
        if slot in race.slots:
            return announce.ask_to_mend(slot, value)
        if slot != race.open_slot:
            return line("is_out_of_turn", present=race.player.name, name=slot.player.name)
        if slot.due is Due.COUNT:
            return line("did_you_lift", count=value)
        return line("is_task", task=value) if slot.due is Due.TASK else line(f"is_{value}")

    def read_back(self, fits: Sequence[Fit], heard: Utterance) -> None:
        """A no to one leads to the next."""
        fit, *others = fits
        is_a_lift = self._is_an_open_count(fit) and fit.slot == self.state.race.open_slot

        def on_yes() -> None:
            if is_a_lift:
                self.trust.confirmed(fit.slot.player.key)
            self._settle(fit, heard)

        if is_a_lift and not self.narrator.is_presented:
            self.prompter.ask(self.prompter.question.first)
            return
        on_no = partial(self._count_is_denied, fit) if is_a_lift else self.prompter.go_back
        self.prompter.interrupt(
            ReadBack(
                Phase.CHECKING,
                self._wording(fit),
                Topic.YES_NO_CARD if fit.slot.due is Due.HARE else Topic.YES_NO,
                fit=fit,
                on_yes=on_yes,
                on_no=partial(self.read_back, others, heard) if others else on_no,
                is_no_harmless=True,
            )
        )

    def _count_is_denied(self, fit: Fit) -> None:
        """A number that we mishear twice we will mishear again, but not in a run."""
        question, denied = self.prompter.question, self.prompter.attempts.denied
        self.trust.denied(fit.slot.player.key)
        if fit.value in denied:
            self.prompter.open(question.behind or question)
            self.state.say("say_count_slowly")
        else:
            denied.append(fit.value)
            self.prompter.go_back()

    def _offer_to_count_again(self, fit: Fit, heard: Utterance, skipped: int) -> None:
        def count_again() -> None:
            self.state.say("count_again")
            self.prompter.go_back()

        self.prompter.attempts.skipped.add(skipped)
        asked, lift = line("skipped", skipped=skipped), partial(self._settle, fit, heard)
        self.prompter.interrupt(
            ReadBack(Phase.CHECKING, asked, Topic.YES_NO, fit=fit, on_yes=count_again, on_no=lift)
        )
