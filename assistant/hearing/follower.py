"""Follows counting aloud with the count decoder: how far it has come, and when it is over."""

import math

import numpy as np

from ..audio import BLOCK, BLOCK_SECONDS, is_a_voice
from ..messages.intents import MOST_FOOTSTEPS
from ..messages.utterances import COUNTING_ON_SECONDS
from .audio_buffer import AudioBuffer
from .counts.decoder import PIECE, CountDecoder, CountModel, Span
from .counts.emissions import Levels
from .counts.graph import NO_WORD, YES, Role
from .run import Run

PIECE_SECONDS = PIECE / BLOCK * BLOCK_SECONDS
BEFORE_A_VOICE_SECONDS = 0.6
BEFORE_VOSKS_NUMBERS_SECONDS = 4.0
IDLE_SECONDS = 0.7
LONGEST_SECONDS = 75
AFTER_THE_TOTAL_SECONDS = 0.25
"""A sound that comes later is no longer the last number's own."""
UNHEARD_NUMBERS = 3
PATIENCE_FOR_A_SOUND = 0.7
"""The share of the patience that a sound gets which may have been a mumbled number."""
MUMBLED_DECIBELS = 8
"""Its vowel may be so far below the peaks of the other numbers."""
ROOMS_PEAKS_DECIBELS = 12
"""Talk in the background often rises so far above the level of its quieter seconds."""


class Follower:
    """The decoder rests until a voice stands out from the room, or Vosk hears counting."""

    def __init__(self, model: CountModel, audio: AudioBuffer) -> None:
        self._model, self._audio = model, audio
        self._counted, self._counted_at, self._counts_on_until = 0, 0.0, 0.0
        self._fed_until = audio.now
        self.rest()

    def rest(self) -> None:
        """Forgets what is under way. The sound so far will not be heard again."""
        self._decoder: CountDecoder | None = None
        self._run: Run | None = None
        self.total = 0
        """How far counting has come. It is 0 unless counting is likelier than anything else."""
        self.said: int | None = None
        """The number that was likeliest said outright, if any was."""
        self.is_a_run = self.is_established = False
        self._audio.counting_since = math.inf
        self._rested_at = self._woke_at = self._loud_at = self._audio.now
        self.reached_at = self._spoke_at = self._heard_until = self._beat = 0.0

    @property
    def counts_on_from(self) -> int:
        """The total last reported, while a child may still go on from it."""
        return self._counted if self._audio.now < self._counts_on_until else 0

    def reported(self) -> None:
        if self.is_a_run and self.total > MOST_FOOTSTEPS:
            self._counted, self._counted_at = self.total, self.reached_at
            self._counts_on_until = math.inf
        self.rest()

    def next_lift(self) -> None:
        self._counts_on_until = min(self._counts_on_until, self._counted_at + COUNTING_ON_SECONDS)
        if self.is_established:
            self.rest()

    def listen(self, *, vosk_hears_counting: bool, stays_awake: bool) -> None:
        """Call it for each block while a number is awaited."""
        audio, now = self._audio, self._audio.now
        if now < self._fed_until + PIECE_SECONDS - BLOCK_SECONDS / 2:
            return
        level = audio.peak(now - PIECE_SECONDS, now)
        stands_out = is_a_voice(level, audio.floor) and level > audio.far_level(now - PIECE_SECONDS)
        if stands_out or vosk_hears_counting:
            self._loud_at = now
            if self._decoder is None:
                self._wake(BEFORE_A_VOICE_SECONDS if stands_out else BEFORE_VOSKS_NUMBERS_SECONDS)
        if self._decoder:
            self._decoder.feed(audio.sound(self._fed_until, now))
            self._take_stock(self._decoder)
            is_idle = now - self._loud_at > IDLE_SECONDS and not stays_awake
            if (is_idle or now - self._woke_at > LONGEST_SECONDS) and not self.total:
                self._decoder = self.said = None
        self._fed_until = now
        audio.counting_since = self._woke_at if self.is_established else math.inf

    def _wake(self, seconds_before: float) -> None:
        audio = self._audio
        pieces = min(seconds_before, audio.now - self._rested_at) // PIECE_SECONDS
        self._fed_until = self._woke_at = start = audio.now - pieces * PIECE_SECONDS
        levels = Levels(audio.peak(start, audio.now), audio.room_level(audio.now))
        self._decoder = CountDecoder(self._model, start, levels, counted=self.counts_on_from)

    def finish(self) -> None:
        """For when no more sound will come."""
        if self._decoder:
            self._decoder.finish(self._audio.sound(self._fed_until, self._audio.now))
            self._take_stock(self._decoder)
        if not self.is_a_run:
            self.rest()

    def _take_stock(self, decoder: CountDecoder) -> None:
        odds, before = decoder.odds(), self.total
        counted, said = np.logaddexp.reduce(odds[[Role.COUNTED, Role.SAID]], 1)
        likeliest, word = (int(odds[role].argmax()) for role in (Role.COUNTED, Role.SAID))
        self.said = word if said > max(counted, 0) and word < YES else None
        frames = decoder.latest_frames(Role.COUNTED, likeliest)
        if frames is None:
            return
        self._heard_until, spoken = frames.times[-1], frames.times[frames.near_sounds > 1 / 2]
        # Half of a number passes for talk, and so may what follows a long run.
        goes_on = (before and len(spoken)) or (self.is_established and before > MOST_FOOTSTEPS)
        self.total = likeliest if goes_on or counted > np.logaddexp(said, 0) else 0
        if not self.total:
            self.is_a_run = self.is_established = False
            return
        if len(spoken):
            self._spoke_at, self._run = spoken[-1], None
        if self.total != before:
            self.reached_at, self._run = max(spoken, default=frames.times[0]), None
            if not self.is_established or self.total < before:
                self.reached_at = self.run.numbers[-1].end
                self._beat = self.run.beat
                self.is_a_run = len(self.run.numbers) > 1
                self.is_established = self.run.is_established

    @property
    def run(self) -> Run:
        assert self._decoder
        self._run = self._run or Run.of(self._decoder, self.total)
        return self._run

    @property
    def said_number(self) -> Span | None:
        """Where `said` was said, with any pause inside it."""
        if self._decoder is None or self.said is None:
            return None
        spans = self._decoder.spans(Role.SAID, self.said)
        return next(it for it in reversed(spans) if it.word != NO_WORD)

    @property
    def is_speaking(self) -> bool:
        """There is a sound as loud as the counting, which the decoder has not heard out."""
        assert self._decoder
        since = self._heard_until - PIECE_SECONDS / 2
        is_loud = self._audio.peak(since, self._audio.now) > self._decoder.near_level
        return is_loud or self._spoke_at > since

    @property
    def was_said_again(self) -> bool:
        """The child has closed it by repeating the total, and the voice has stopped."""
        has_more = self._spoke_at > self.reached_at + AFTER_THE_TOTAL_SECONDS
        if not (self.is_established and has_more) or self.is_speaking:
            return False
        return self._audio.now >= self.run.ends_at

    def has_stopped(self, patience: float) -> bool:
        """Sounds that are no number are waited for too: as long again, or a few slow beats."""
        now = self._audio.now
        longest = patience + max(patience, UNHEARD_NUMBERS * self._beat)
        if now - self.reached_at >= longest or now - self._woke_at > LONGEST_SECONDS:
            return True
        if now - self.reached_at < patience or self.is_speaking:
            return False
        return not self._may_have_mumbled(since=now - PATIENCE_FOR_A_SOUND * patience)

    def _may_have_mumbled(self, since: float) -> bool:
        """In a quiet room any spoken sound will do. Beside a television it needs a loud vowel."""
        if self._spoke_at <= since:
            return False
        audio = self._audio
        room = audio.room_level(audio.now) or audio.floor
        least = min(self.run.decibels - MUMBLED_DECIBELS, room + ROOMS_PEAKS_DECIBELS)
        return audio.loudest_vowel(since, audio.now) >= least
