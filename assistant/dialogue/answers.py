"""Numbers and cards: which are answers, which are asked back, and which are only table noise."""

import math
from functools import partial

from ..game.board import HOPS, RACE_CARDS, Card
from ..game.race import Due
from ..game.rules import EXACT_STEPS
from ..messages import Act, Intent, Utterance
from . import etiquette
from .announce import line
from .etiquette import Verdict
from .machine import TURN_QUESTIONS, Phase
from .referee import Doubt, Referee


class Answers:
    """Each public method returns whether the utterance had a place in this phase."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._taken = Utterance("", None)
        self.now = 0.0
        self._taken_at = -math.inf

    @property
    def _awaited(self) -> Due | Act | None:
        referee = self._referee
        if referee.phase is Phase.ASKING_BACK and referee.doubt:
            return referee.doubt.about
        if referee.phase is Phase.CORRECTING:
            return Act.CORRECT
        return referee.table.position.due if referee.phase in TURN_QUESTIONS else None

    def _asked_about(self, value: int | Card | None) -> bool:
        doubt = self._referee.doubt
        return (
            self._referee.phase is Phase.ASKING_BACK and doubt is not None and doubt.value == value
        )

    def number(self, heard: Utterance, intent: Intent) -> bool:
        referee, awaited, number = self._referee, self._awaited, intent.number
        if number is None or not (awaited or referee.phase is Phase.FINISH):
            return False
        now = referee.table.position
        task = now.task if now.due is Due.COUNT else None
        since_taken = heard.start - self._taken_at
        if now.last_count is not None and etiquette.counts_on(
            heard, self._taken, since_taken, task
        ):
            self._correction(heard, number)
        elif self._is_step_counting(heard, number):
            referee.notes.append("counting a token's steps")
        elif heard.early and awaited is not Due.TASK:
            referee.notes.append("said before the question")
            self._interjection(heard, intent, number)
        elif awaited is Act.CORRECT:
            self._correction(heard, number)
        elif awaited is Due.COUNT:
            self._count(heard, intent, number)
        elif heard.spoken and intent.run_from is not None:
            referee.notes.append("a run of numbers is never a task, nor a Hare card")
        elif awaited is Due.TASK:
            self._task(heard, number)
        elif awaited is Due.HARE:
            self._refuse("no_such_card")
        else:
            return False
        return True

    def _is_step_counting(self, heard: Utterance, number: int) -> bool:
        referee = self._referee
        if not etiquette.counts_steps(heard, referee.steps_announced):
            return False
        if number <= EXACT_STEPS:
            return True
        # After a long jump the same run may be the cards. It is the jump only once, and only soon.
        if number == referee.steps_announced:
            referee.steps_announced = EXACT_STEPS
        if heard.start - referee.task_told_at < etiquette.ECHO_ASKED_SECONDS:
            return True
        if self._awaited is Due.COUNT:
            self._ask_count(heard, number)
        return True

    def _interjection(self, heard: Utterance, intent: Intent, number: int) -> None:
        """A number called out over the announcement is an echo of it, or a protest."""
        now = self._referee.table.position
        # A long run from the start means that its first word was mistaken for the whole count.
        is_other_run = intent.run_from is not None and intent.run_from > 2
        if now.last_count is None or is_other_run or number > RACE_CARDS:
            return
        turn = now.turns[-1]
        announced = (turn.count, now.tortoise, now.hare, self._referee.steps_announced)
        if number not in announced and not etiquette.is_doubtful(heard, number, turn.task):
            self._ask_correction(number)

    def _count(self, heard: Utterance, intent: Intent, count: int) -> None:
        referee = self._referee
        task = referee.table.position.task
        verdict = etiquette.judge_count(heard, task, heard.start - referee.task_told_at)
        if count > RACE_CARDS:
            self._refuse("too_high")
        elif verdict is Verdict.IGNORE:
            referee.notes.append("repeating the task")
        elif intent.skipped and heard.spoken:
            lift = partial(self._lift, heard, count)
            ask = line("skipped", skipped=intent.skipped)
            referee.wonder(Doubt(ask, self._count_again, Due.COUNT, count, on_no=lift))
        elif verdict is Verdict.TAKE or self._asked_about(count):
            self._lift(heard, count)
        else:
            self._ask_count(heard, count)

    def _count_again(self) -> None:
        self._referee.say("count_again")
        self._referee.reopen()

    def _ask_count(self, heard: Utterance, count: int) -> None:
        lift = partial(self._lift, heard, count)
        self._referee.wonder(Doubt(line("did_you_lift", count=count), lift, Due.COUNT, count))

    def guess(self, heard: Utterance) -> bool:
        """After several misses, offers the nearest count as a yes or no."""
        if heard.guess is None or heard.guess > RACE_CARDS or self._awaited is not Due.COUNT:
            return False
        self._ask_count(heard, heard.guess)
        return True

    def _lift(self, heard: Utterance, count: int) -> None:
        self._taken, self._taken_at = heard, self.now
        self._referee.lift(count)

    def _task(self, heard: Utterance, task: int) -> None:
        referee = self._referee
        likely = heard.sure and not heard.early and task in referee.table.board.tasks
        if not 1 <= task <= RACE_CARDS:
            referee.say("number_range", lowest=1, highest=RACE_CARDS)
            referee.go_on()
        elif likely or not heard.spoken or self._asked_about(task):
            referee.set_task(task)
        else:
            take = partial(referee.set_task, task)
            referee.wonder(Doubt(line("is_task", task=task), take, Due.TASK, task))

    def card(self, heard: Utterance, card: Card) -> bool:
        referee = self._referee
        if self._awaited is not Due.HARE:
            return False
        if heard.early and card in HOPS:
            return True
        soon = heard.start - referee.task_told_at < etiquette.ECHO_ASKED_SECONDS
        # A Tortoise's single step is counted as "one", and that is a card too.
        may_be_a_step = card is Card.HOP1 and referee.steps_announced == 1 and soon
        if not heard.spoken or (heard.sure and not may_be_a_step) or self._asked_about(card):
            referee.draw(card)
        else:
            ask = line("is_card", card=line(f"card_{card}"))
            referee.wonder(Doubt(ask, partial(referee.draw, card), Due.HARE, card))
        return True

    def correct(self, heard: Utterance, intent: Intent) -> bool:
        """ "No, thirteen" answers a question that was asked back; else it mends the last count."""
        referee, awaited, number = self._referee, self._awaited, intent.number
        assert number is not None
        if referee.phase is Phase.ASKING_BACK and isinstance(awaited, Due):
            if intent.act is Act.CORRECT_OR_DENY and self._asked_about(number):
                referee.reopen()
            elif awaited is Due.TASK:
                self._task(heard, number)
            elif awaited is Due.HARE and number in HOPS.values():
                self.card(heard, Card(f"hop{number}"))
            elif awaited is Due.HARE or number > RACE_CARDS:
                self._refuse("no_such_card" if awaited is Due.HARE else "too_high")
            elif heard.sure:
                self._lift(heard, number)
            else:
                self._ask_count(heard, number)
        elif referee.race is None or referee.race.position.last_count is None:
            referee.say("nothing_to_correct")
        elif intent.act is Act.CORRECT_OR_DENY and number == referee.race.position.turns[-1].count:
            referee.deny()
        else:
            self._correction(heard, number)
        return True

    def _correction(self, heard: Utterance, count: int) -> None:
        task = self._referee.table.position.turns[-1].task
        if count > RACE_CARDS:
            self._refuse("too_high")
        elif etiquette.is_doubtful(heard, count, task) and not self._asked_about(count):
            self._ask_correction(count)
        else:
            self._taken, self._taken_at = heard, self.now
            self._referee.correct(count)

    def _ask_correction(self, count: int) -> None:
        mend = partial(self._referee.correct, count)
        self._referee.wonder(Doubt(line("did_you_correct", count=count), mend, Act.CORRECT, count))

    def _refuse(self, key: str) -> None:
        referee = self._referee
        referee.say(key, highest=RACE_CARDS)
        if self._awaited is Act.CORRECT:
            referee.deny()
        else:
            referee.reopen()
