"""Cuts out the sound that a second recogniser is to hear."""

from collections.abc import Sequence

from ..audio import SAMPLE_RATE
from ..language.topics import ACTS
from ..messages.intents import Act
from ..messages.utterances import Expectation
from . import choices
from .acoustics import Acoustics
from .candidates import ONE_VOICE_DECIBELS, Candidate, loudest
from .rescoring import Clip
from .tally import Tally
from .tape import SECONDS_KEPT
from .transcriber import LATE_SECONDS, HeardWord, as_one_word

MARGIN_SECONDS = 0.15
LONGEST_SECONDS = 6
SENTENCE_GAP_SECONDS = 0.6
OTHER_VOICE_DECIBELS = 8
LAST_NUMBERS = 2


def sentence_around(subject: Candidate, words: Sequence[HeardWord]) -> HeardWord:
    """The subject, with what the same voice said just before and after it."""
    said = list(subject.words)
    near = [it for it in words if it.decibels > loudest(said) - ONE_VOICE_DECIBELS]
    for word in near:
        if word.end > said[-1].end and word.start - said[-1].end < SENTENCE_GAP_SECONDS:
            said.append(word)
    for word in reversed(near):
        if word.start < said[0].start and said[0].start - word.end < SENTENCE_GAP_SECONDS:
            said.insert(0, word)
    return as_one_word(said)


def of_a_sentence(
    said: HeardWord, focus: HeardWord, *, acoustics: Acoustics, wanted: Expectation
) -> Clip:
    start, end = acoustics.voice_around(said)
    is_all = focus.start <= said.start and said.end <= focus.end
    begins, ends = (start, end) if is_all else (focus.start - LATE_SECONDS, focus.end)
    end = min(end, begins + LONGEST_SECONDS) + MARGIN_SECONDS
    start = max(start - MARGIN_SECONDS, end - LONGEST_SECONDS - 2 * MARGIN_SECONDS, 0)
    language = acoustics.model.language
    return Clip(
        sound=acoustics.tape.sound(start, end),
        code=language.code,
        choices=choices.for_a_word(language, with_cards=Act.CARD in ACTS[wanted.topic]),
        focus=(begins - MARGIN_SECONDS - start, ends + MARGIN_SECONDS - start),
        is_near=acoustics.stands_out(said),
    )


def of_a_run(tally: Tally, *, until: float, acoustics: Acoustics) -> Clip | None:
    """Its last numbers, and what followed in the same voice. None unless it rises in ones."""
    tape, language = acoustics.tape, acoustics.model.language
    first, word = tally.counted[-LAST_NUMBERS]
    is_in_twos = all(number % 2 == 0 for number, _ in tally.counted)
    if is_in_twos or first > tally.total or tape.now - word.start > SECONDS_KEPT:
        return None
    earlier = [it.end for it in tally.words if it.end <= word.start]
    start = max(word.start - LATE_SECONDS - MARGIN_SECONDS, *earlier, 0)
    sound = tape.loud_parts(start, until, tally.usual_decibels - OTHER_VOICE_DECIBELS)
    clip = Clip(
        sound=sound[: LONGEST_SECONDS * SAMPLE_RATE],
        code=language.code,
        choices=choices.for_a_run(language, first=first, heard=tally.total),
        focus=(0, LONGEST_SECONDS),
    )
    return clip if len(sound) else None
