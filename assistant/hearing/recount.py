"""Hears the last seconds again as counting, where the stream has lost a child's numbers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import median

from ..language.parser import parser_for
from .acoustics import Acoustics
from .candidates import ONE_VOICE_DECIBELS, as_loud_as
from .decoder import Decoder
from .lowering import at_its_own_pace, lowered
from .model import Purpose
from .tally import ESTABLISHED, Tally
from .transcriber import LAG_SECONDS, HeardWord, as_one_word, heard_words

SECONDS = 11
TIMES_FASTER = 2
"""Counting is more drawn out than a lone number."""
LEAST_SHARE_OF_NUMBERS = 0.33
FEWEST_STRAYS = 2
CLEAR_STREAK = 5
LONGEST_TAIL_SECONDS = 0.5

Numbers = list[tuple[int, HeardWord]]


def _steps(numbers: Numbers) -> list[bool]:
    """Whether each follows the one before."""
    return [later == earlier + 1 for (earlier, _), (later, _) in pairwise(numbers)]


def _streak(numbers: Numbers) -> int:
    """How many at the end are in a row."""
    return len(list(takewhile(bool, reversed(_steps(numbers))))) + 1


def recount(tally: Tally, acoustics: Acoustics) -> bool:
    """Mends the tally if more numbers come out in a row than it has. Tells whether it did."""
    since = max(acoustics.tape.now - SECONDS, tally.told_until, 0)
    said = acoustics.words_since(since)
    heard = [(number, word) for number, word in tally.heard if word.start >= since]
    if not said or said[-1].end <= tally.recounted_until or not _may_be_lost(tally, said):
        return False
    tally.recounted_until = acoustics.tape.now - LAG_SECONDS
    usual = median(word.decibels for word in _in_one_voice(tally, said))
    tries = [_numbers(acoustics, since, usual, is_lowered=True)]
    is_clear = _streak(tries[0]) >= CLEAR_STREAK and not _is_followed(tries[0], said, usual)
    if tally.is_established and not is_clear:
        tries.append(_numbers(acoustics, since, usual, is_lowered=False))
    found = max((it for it in tries if _streak(it) >= ESTABLISHED), key=_in_step, default=[])
    if _in_step(found) <= _in_step(heard) or found[-1][1].end < _last_counted(tally):
        return False
    number, last = found.pop()
    end = min(acoustics.voice_around(last)[1], last.end + LONGEST_TAIL_SECONDS)
    tally.replace_since(since, [*found, (number, replace(last, end=end, is_recounted=True))])
    return True


def _in_step(numbers: Numbers) -> int:
    return sum(_steps(numbers))


def _is_followed(numbers: Numbers, said: Sequence[HeardWord], usual: float) -> bool:
    return any(
        it.start > numbers[-1][1].end + LONGEST_TAIL_SECONDS for it in as_loud_as(usual, said)
    )


def _last_counted(tally: Tally) -> float:
    return tally.words[-1].start if tally.is_established else 0


def _in_one_voice(tally: Tally, said: Sequence[HeardWord]) -> list[HeardWord]:
    loudest = sorted(word.decibels for word in said)[-ESTABLISHED:][0]
    return as_loud_as(tally.usual_decibels if tally.is_established else loudest, said) or [*said]


def _may_be_lost(tally: Tally, said: Sequence[HeardWord]) -> bool:
    """One voice has said some numbers, and other words that may have been numbers too."""
    voice, parser = _in_one_voice(tally, said), tally.parser
    in_a_row = tally.counted[-_streak(tally.counted) :] if tally.is_a_run else []
    if len(in_a_row) >= ESTABLISHED:
        return sum(it.start > in_a_row[-1][1].end for it in voice) >= FEWEST_STRAYS
    return len(parser.numbers(voice)) >= max(ESTABLISHED, LEAST_SHARE_OF_NUMBERS * len(voice))


def _numbers(acoustics: Acoustics, since: float, usual: float, *, is_lowered: bool) -> Numbers:
    """Those in a voice as loud as `usual`, but for one that may not be over."""
    tape, model = acoustics.tape, acoustics.model
    sound, pace = tape.sound(since, tape.now), TIMES_FASTER if is_lowered else 1
    decoder = Decoder(model.recogniser(Purpose.RECOUNT), 0)
    alternatives = decoder.finish(lowered(sound, times_faster=pace) if is_lowered else sound)
    on_the_clock = [
        replace(it, words=[at_its_own_pace(word, pace, start=since) for word in it.words])
        for it in alternatives
    ]
    words = heard_words(on_the_clock, tape, model.language)
    tokens = parser_for(model.language).lexicon.tokens(words)
    found = ((it.count, as_one_word([words[at] for at in it.words])) for it in tokens if it.count)
    least = usual - ONE_VOICE_DECIBELS
    return [(n, it) for n, it in found if it.decibels > least and it.end < tape.now - LAG_SECONDS]
