"""A stream of sound in; utterances out, and the count as it rises."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from ..audio import BLOCK, SAMPLE_RATE, Samples, is_a_voice
from ..language.parser import parser_for
from ..messages.events import Counting
from ..messages.utterances import SURE, Expectation, Topic, Utterance
from .acoustics import Acoustics
from .audio_buffer import AudioBuffer
from .candidates import Candidate, best_of
from .consulting import Consultant, Pending
from .model import Model
from .open_answer import AFTER_WAIT, OpenAnswer
from .proposal import Proposal, utterance
from .rescoring import Opinion, Rescorer
from .second_opinion import SecondOpinion
from .transcriber import HeardWord, Transcriber

LIKELIER_THAN_NOT = 0.5
MOST_WORDS = 150
COUNTS_IN_A_RECORDING = range(3, 26)
"""No task rules any out, but talk is full of "oh", "one" and "to"."""
# The model loses a word at the very start or end of its sound.
MARGIN = np.zeros(SAMPLE_RATE // 2, np.float32)

VOICE_SECONDS = 0.16
VOICE_BLOCKS = 7
QUIETEST_ROOM_DECIBELS = -57

Hearing = Iterator[Utterance | Counting]


class Listener:
    """Its clock, `now`, is the length of the sound that it was fed."""

    def __init__(
        self, model: Model, consultant: Consultant | None = None, *, least_wait: float = 0
    ) -> None:
        """No answer is closed before `least_wait` seconds have passed without a word."""
        self.expectation = Expectation(Topic.COUNT)
        self.consultant = consultant or Consultant(None)
        self.transcript: deque[str] = deque(maxlen=MOST_WORDS)
        self.on_proposal: Callable[[Proposal], object] = lambda _: None
        """Is shown each. The recipe fits the confidence so."""
        self._audio, self._least_wait = AudioBuffer(), least_wait
        self.use(model)
        self._askings = deque([(0.0, self.expectation)], maxlen=8)
        self._rest: Samples = np.zeros(0, np.float32)
        self._shown: int | None = None

    def use(self, model: Model) -> None:
        """The clock runs on, and the open answer is forgotten."""
        audio, wait = self._audio, self._least_wait
        self._model = model
        self._pending: Pending | None = None
        self._transcriber = Transcriber(model, audio, ends_early=not wait)
        self._answer = OpenAnswer(Acoustics(model, audio), self._transcriber, wait)
        self._answer.expect(self.expectation)

    @property
    def now(self) -> float:
        return self._audio.now

    @property
    def level(self) -> float:
        return self._audio.level

    @property
    def is_answering(self) -> bool:
        """Whether someone is saying the game's words just now, and not only talking."""
        if self._answer.follower.is_a_run:
            return True
        best, under_way = self._answer.best, self._transcriber.reading
        has_answered = best is not None and best.confidence > LIKELIER_THAN_NOT
        if self._pending and self._pending.proposal.subject.chance_addressed > LIKELIER_THAN_NOT:
            return True
        return has_answered or (under_way is not None and not under_way.strays)

    @property
    def hears_a_voice(self) -> bool:
        """Known before any word is: a sound well above the room's, and too long for a clink."""
        levels = self._audio.levels(self.now - VOICE_SECONDS, self.now)
        floor = max(self._audio.floor, QUIETEST_ROOM_DECIBELS)
        return sum(is_a_voice(level, floor) for level in levels) >= VOICE_BLOCKS

    def feed(self, samples: Samples) -> Hearing:
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) // BLOCK * BLOCK
        self._rest = samples[whole:]
        for block in samples[:whole].reshape(-1, BLOCK):
            self._follow_the_question()
            self._audio.add(block)
            self._note(self._transcriber.take(block))
            yield from self._settle()

    def skip(self, block: Samples) -> Hearing:
        """Lets a block's time pass unheard."""
        self._note(self._transcriber.close())
        self._follow_the_question()
        self._audio.add_unheard(block)
        return self._settle()

    def finish(self) -> Hearing:
        """For the end of a recording."""
        yield from self.feed(MARGIN)
        self._note(self._transcriber.close())
        yield from self._settle(is_last=True)

    def abandon(self) -> None:
        """Forgets the open answer, whose end will never come."""
        self._transcriber.close()
        self._answer.forget()
        self._pending = None

    def _follow_the_question(self) -> None:
        wanted = self.expectation
        if wanted != self._askings[-1][1]:
            self._askings.append((self.now, wanted))
            self._answer.expect(wanted)
        self._note(self._transcriber.listen_for(wanted))

    def _note(self, words: list[HeardWord]) -> None:
        if words:
            self.transcript += [word.text for word in words]
            self._answer.add(words)

    def _settle(self, *, is_last: bool = False) -> Hearing:
        """Answers keep their order: none is closed while an earlier one is being heard again."""
        self._answer.listen()
        if not self._pending and (proposal := self._answer.settle(is_last=is_last)):
            self._pending = self.consultant.ask(proposal, self.now)
            if not self._pending.opinion.done():
                yield replace(self._utterance(proposal.candidates), is_provisional=True)
        if (pending := self._pending) and (pending.opinion.done() or self.now > pending.deadline):
            opinion = pending.opinion.result() if pending.opinion.done() else None
            pending.opinion.cancel()
            self._pending = None
            yield self._conclude(pending.proposal, opinion)
        if (count := self._answer.follower.total or None) != self._shown:
            self._shown = count
            yield Counting(count)

    def _conclude(self, proposal: Proposal, opinion: Opinion | None) -> Utterance:
        self.on_proposal(proposal)
        model, candidates = self._model, proposal.candidates
        if opinion:
            again = SecondOpinion(proposal, opinion, parser_for(model.language))
            candidates = [it.weighed(model.second_confidence) for it in again.candidates()]
        self._answer.conclude(best_of(candidates))
        return self._utterance(candidates, opinion)

    def _utterance(
        self, candidates: Sequence[Candidate], opinion: Opinion | None = None
    ) -> Utterance:
        heard = utterance(candidates, talk=self._model.talk, opinion=opinion)
        askings = [wanted.prompt_id for since, wanted in self._askings if since <= heard.start]
        return replace(heard, prompt_id=askings[-1] if askings else -1)


def hear_whole(
    model: Model, sound: Iterable[Samples], topic: Topic, second: Rescorer | None = None
) -> Utterance:
    """Takes all the sound as one answer: the last sure thing in it, else the surest."""
    listener = Listener(model, Consultant(second), least_wait=AFTER_WAIT)
    listener.expectation = Expectation(topic, near_counts=COUNTS_IN_A_RECORDING)
    heard = chain.from_iterable(map(listener.feed, chain([MARGIN], sound)))
    best = Utterance("", None, confidence=0, spoken=True)
    for it in chain(heard, listener.finish()):
        if isinstance(it, Utterance) and it.confidence >= min(best.confidence, SURE):
            best = it
    return replace(best, text=" ".join(listener.transcript)) if topic is Topic.ANYTHING else best
