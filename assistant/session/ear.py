"""The listener behind the echo guard."""

from collections.abc import Iterator
from dataclasses import replace

from ..audio import Samples
from ..audio.echo import EchoGuard
from ..hearing.listener import Listener
from ..language.words import split
from ..messages.events import Counting
from ..messages.utterances import Utterance

DEAD_FROM_THE_START_SECONDS = 15
DEAD_LATER_SECONDS = 120


class Ear:
    def __init__(self, listener: Listener, *, cancel_echo: bool, is_live: bool = True) -> None:
        self.is_live = is_live
        """A room, as against a recording."""
        self.listener = listener
        self._cancel_echo = cancel_echo
        self.guard = EchoGuard(cancel=cancel_echo)
        self._dead_at: float | None = DEAD_FROM_THE_START_SECONDS

    def reconnect(self) -> None:
        """New devices have a new clock and a new echo."""
        had_none = self.guard.delay is None and self.guard.is_deaf_to_itself
        self.guard = EchoGuard(cancel=self._cancel_echo, expect_echo=not had_none)
        self.listener.abandon()
        self._dead_at = self.listener.now + DEAD_FROM_THE_START_SECONDS

    @property
    def is_interrupted(self) -> bool:
        return self.guard.is_deaf_to_itself and self.listener.hears_a_voice

    def has_just_died(self) -> bool:
        """True once for each long stretch of pure zeros, which no working microphone gives."""
        if not self.is_live or self._dead_at is None or self.listener.now < self._dead_at:
            return False
        self._dead_at = None
        return True

    def feed(self, samples: Samples) -> Iterator[Utterance | Counting]:
        if not self.is_live:
            yield from self.listener.feed(samples)
            return
        if samples.any():
            self._dead_at = self.listener.now + DEAD_LATER_SECONDS
        for block, is_fit in self.guard.clean(samples):
            for heard in self.listener.feed(block) if is_fit else self.listener.skip(block):
                yield self._unless_our_own(heard) if isinstance(heard, Utterance) else heard

    def _unless_our_own(self, heard: Utterance) -> Utterance:
        now = self.listener.now
        played = self.guard.played_during(now - heard.start, now - heard.end)
        if not played:
            return heard
        is_faint = self.guard.could_be_residue(heard.decibels)
        if any(played):
            said = {word.text for word in split(" ".join(played))}
            has_other_words = {word.text for word in split(heard.text)} - said
            if heard.intent and has_other_words and self.guard.is_deaf_to_itself and not is_faint:
                return heard
        elif heard.sure or not is_faint:  # What is left of a chime can pass for a doubtful word.
            return heard
        return replace(heard, intent=None, confidence=0, chance_addressed=0, reason="our own voice")
