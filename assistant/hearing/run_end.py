"""Where a run ended: a closer look at what followed it, and the totals that it may have had."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

from ..messages.intents import Act, Intent
from ..messages.utterances import DoubtKind
from .acoustics import Acoustics
from .candidates import ONE_VOICE_DECIBELS, Candidate, as_loud_as, clipped
from .confidence import Evidence, Kind
from .recount import CLEAR_STREAK
from .rescoring import Opinion
from .spotter import BEAT_SECONDS
from .tally import FAINT_END_DECIBELS, MOST_MISSED, Tally
from .tape import SECONDS_KEPT
from .transcriber import LATE_SECONDS, LONGEST_LEAD, HeardWord

NEXT_WORD_SECONDS = 1.1
LEAST_LEAD = 1
BENEFIT_OF_THE_DOUBT = 5
"""For a number that goes on in the child's own voice, in natural-log units."""


def _ends_clearly(evidence: Evidence) -> bool:
    """Its last number was made out, and nothing after it was loud enough to hide another."""
    is_closed = evidence.was_ended or evidence.said_again
    # Heard as counting, any talk may come out as a few numbers in a row.
    may_be_talk = evidence.words_after or evidence.streak < CLEAR_STREAK
    return (
        evidence.under_loudest < FAINT_END_DECIBELS
        and max(evidence.lead_in_stream, evidence.lead_over_rivals) >= LEAST_LEAD
        and bool(is_closed or evidence.over_after >= 0)
        and not (evidence.is_recounted and may_be_talk)
    )


@dataclass(frozen=True)
class RunEnd:
    tally: Tally
    acoustics: Acoustics

    def look_for_the_next(self) -> bool:
        """Hears the next few beats again, and tallies a number in them that the stream missed."""
        tally = self.tally
        end, before = tally.words[-1].end, tally.total
        for beat in range(MOST_MISSED if tally.is_established else 1):
            sound, look = self._sound_after(end)
            if look is None:
                break
            if (found := self._next_in(look, sound, beat)) and found.number:
                span = look.spans[found]
                word = replace(sound, text=span.text, start=span.start, end=span.end)
                tally.put(found.number, word)
            if tally.total > before:
                return True
            end = sound.end
        return False

    def _sound_after(self, end: float) -> tuple[HeardWord, Opinion | None]:
        """The loudest sound of the next beat, and what it was, unless it was faint."""
        sound = self.acoustics.loudest_sound(
            end + LATE_SECONDS * 2, end + self.tally.longest_pause + NEXT_WORD_SECONDS
        )
        is_faint = sound.decibels < self.tally.usual_decibels - 3 * ONE_VOICE_DECIBELS
        return sound, None if is_faint else self.acoustics.look(sound, is_in_a_run=True)

    def _next_in(self, look: Opinion, sound: HeardWord, beats_missed: int) -> Intent | None:
        tally, following = self.tally, self.tally.total + 1
        is_the_child = tally.is_established and as_loud_as(tally.usual_decibels, [sound])
        # The loudest sound of a beat may be the second of two words.
        highest = following + beats_missed + 1 if is_the_child else following
        coming = (it for it in look.scores if it and following <= (it.number or 0) <= highest)
        found, is_again = next(coming, None), look.best == Intent(Act.NUMBER, tally.total)
        benefit = BENEFIT_OF_THE_DOUBT if is_the_child and not is_again else 0
        return found if found and look.score(found) >= -benefit else None

    def candidate(self, *, was_ended: bool) -> Candidate | None:
        """Two numbers among other words are only talk."""
        tally, run = self.tally, self.tally.alignments[0]
        strays = as_loud_as(tally.usual_decibels, tally.other_words)
        first = tally.words[0].start - NEXT_WORD_SECONDS
        if not tally.is_established and any(it.end > first for it in strays):
            return None
        skipped = run.skipped if self._is_silent_at(run.skipped) else 0
        intent = Intent(Act.NUMBER, tally.total, run_from=run.first, skipped=skipped)
        evidence = self._evidence(was_ended)
        found = Candidate(Kind.RUN, intent, tally.words, evidence)
        found = found.weighed(self.acoustics.model.confidence)
        if self._ends_in_step() and _ends_clearly(evidence):
            return found
        goes_on = not was_ended and self._is_still_speaking()
        return found.doubted(DoubtKind.MID_COUNT if goes_on else DoubtKind.UNCLEAR_END)

    def _is_still_speaking(self) -> bool:
        tally, tape = self.tally, self.acoustics.tape
        since = max(tape.now - BEAT_SECONDS, tally.words[-1].end + NEXT_WORD_SECONDS)
        return since < tape.now and (
            tape.peak(since, tape.now) > tally.usual_decibels - ONE_VOICE_DECIBELS
        )

    @property
    def _last_first(self) -> list[int]:
        return [number for number, _ in reversed(self.tally.counted)][:CLEAR_STREAK]

    def _evidence(self, was_ended: bool) -> Evidence:
        tally, runs = self.tally, self.tally.alignments
        words, total, usual = tally.words, tally.total, tally.usual_decibels
        heard, following = Intent(Act.NUMBER, total), Intent(Act.NUMBER, total + 1)
        look = self.acoustics.look(words[-1], is_in_a_run=True)
        sound, after = self._sound_after(words[-1].end)
        other = min((it.cost for it in runs if it.total != total), default=math.inf)
        return replace(
            self.acoustics.loudness(words[0].start, words[-1].end, usual),
            over_after=clipped(usual - sound.decibels, -3, 15),
            under_loudest=clipped(usual - words[-1].decibels, 0, 12),
            lead_in_stream=words[-1].lead,
            lead_over_rivals=look.lead_over_rivals(heard),
            lead_over_talk=look.lead_over_talk(heard),
            heard_twice=look.best == heard,
            is_lowered=look.is_lowered,
            is_recounted=words[-1].is_recounted,
            matches=math.log(min(len(words), 10)),
            streak=sum(number == total - back for back, number in enumerate(self._last_first)),
            slips=clipped(runs[0].cost / len(words), 0, 1),
            lead_over_other_totals=clipped(other - runs[0].cost, -1, 2),
            next_number=after.scores.get(following, -LONGEST_LEAD) if after else -LONGEST_LEAD,
            words_after=0 if was_ended else self._words_after(),
            said_again=after is not None and after.best == heard,
            was_ended=was_ended,
        )

    def _is_silent_at(self, number: int) -> bool:
        """A child is told of a number left out only if we have made out all that they said."""
        words, said = self.tally.words, dict(self.tally.counted)
        before, after = said.get(number - 1), said.get(number + 1)
        if not (before and after) or words[-1].end - before.end > SECONDS_KEPT / 2:
            return False
        gap = (before.end + LATE_SECONDS, after.start - 2 * LATE_SECONDS)
        sounds = [self.acoustics.loudest_sound(*gap), *self.tally.other_words]
        strays = as_loud_as(self.tally.usual_decibels - ONE_VOICE_DECIBELS, sounds)
        return not any(words[0].end < it.end and it.start < words[-1].start for it in strays)

    def _words_after(self) -> int:
        tally = self.tally
        last = tally.words[-1]
        if last.is_recounted:
            later = as_loud_as(tally.usual_decibels, self.acoustics.words_since(last.end))
        else:
            others = [*tally.other_words, *(it for n, it in tally.heard if n != tally.total)]
            later = [it for it in tally.in_its_voice(others) if it.end > last.end]
        return min(len(later), MOST_MISSED)

    def _ends_in_step(self) -> bool:
        """A leap at the end may be a misheard number, unless a word bridges it in a steady run."""
        tally = self.tally
        if not tally.is_established:
            return False
        steps = [later - earlier for later, earlier in pairwise(self._last_first)]
        *_, before, last = tally.words
        others = tally.in_its_voice([*tally.other_words, *(it for _, it in tally.heard)])
        is_bridged = any(before.start < it.start < last.start for it in others)
        return steps[0] == 1 or set(steps) == {2} or (steps[:3] == [2, 1, 1] and is_bridged)
