"""Which proposals the second recogniser is asked about, and how long its opinion is waited for."""

from concurrent.futures import Executor, Future
from dataclasses import dataclass

from ..audio import SAMPLE_RATE
from ..messages.utterances import Topic
from .confidence import Kind
from .proposal import Proposal
from .rescoring import Opinion, Rescorer

DEADLINE_SECONDS = 2.5
WORTH_A_TRY, PROMISING = 0.05, 0.3
SURE_OF_A_RUN = 0.93
"""A lone word is heard again however sure it is, because that is what stops look-alikes."""
# Under unbroken talk it may hear only so many seconds of sound a second, and save up so many.
ALLOWANCE_A_SECOND = 0.8
MOST_SAVED = 20.0
OVERHEAD_SECONDS = 3.2
"""What any clip costs, beyond its length."""


@dataclass(frozen=True)
class Pending:
    proposal: Proposal
    opinion: Future[Opinion | None]
    deadline: float


class Consultant:
    """Without an executor the rescorer runs at once, so a recording is always heard alike."""

    def __init__(self, rescorer: Rescorer | None, executor: Executor | None = None) -> None:
        self.rescorer, self._executor = rescorer, executor
        self._allowance, self._asked_at = MOST_SAVED, 0.0

    def ask(self, proposal: Proposal, now: float) -> Pending:
        opinion = Future[Opinion | None]()
        if not (self.rescorer and proposal.clip and self._spends_on(proposal, now)):
            opinion.set_result(None)
        elif self._executor:
            opinion = self._executor.submit(self.rescorer.rescore, proposal.clip)
        else:
            opinion.set_result(self.rescorer.rescore(proposal.clip))
        return Pending(proposal, opinion, deadline=now + DEADLINE_SECONDS)

    def _spends_on(self, proposal: Proposal, now: float) -> bool:
        """Any near voice is worth it. One that may well be an answer can overdraw the allowance."""
        assert proposal.clip
        if proposal.subject.kind is Kind.RUN and proposal.subject.confidence >= SURE_OF_A_RUN:
            return False
        earned, self._asked_at = (now - self._asked_at) * ALLOWANCE_A_SECOND, now
        self._allowance = min(self._allowance + earned, MOST_SAVED)
        is_near, addressed = (
            proposal.is_near,
            max(it.chance_addressed for it in proposal.candidates),
        )
        is_promising = addressed >= PROMISING or (is_near and proposal.clip.is_near)
        if proposal.wanted.topic is Topic.WAKE or not (is_near or addressed >= WORTH_A_TRY):
            return False
        if self._allowance < (-MOST_SAVED if is_promising else 0):
            return False
        self._allowance -= OVERHEAD_SECONDS + len(proposal.clip.sound) / SAMPLE_RATE
        return True
