"""Cuts out the sound that a second recogniser is to hear."""

from collections.abc import Sequence

from ..audio import SAMPLE_RATE
from ..language.topics import ACTS
from ..messages.intents import Act
from ..messages.utterances import Expectation
from . import choices
from .acoustics import Acoustics
from .audio_buffer import SECONDS_KEPT
from .candidates import ONE_VOICE_DECIBELS, Candidate, loudest
from .rescoring import Clip
from .run import Run
from .transcriber import LATE_SECONDS, HeardWord, as_one_word

MARGIN_SECONDS = 0.15
LONGEST_SECONDS = 6
SENTENCE_GAP_SECONDS = 0.6
OTHER_VOICE_DECIBELS = 8
LAST_NUMBERS = (2, 6)
LAST_NUMBERS_SECONDS = 4.5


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
        sound=acoustics.audio.sound(start, end),
        code=language.code,
        choices=choices.for_a_word(language, with_cards=Act.CARD in ACTS[wanted.topic]),
        focus=(begins - MARGIN_SECONDS - start, ends + MARGIN_SECONDS - start),
        is_near=acoustics.stands_out(said),
    )


def of_a_run(run: Run, acoustics: Acoustics, *, until: float) -> Clip | None:
    """Its last seconds, and what followed in the same voice. None unless it rises in ones."""
    audio, language = acoustics.audio, acoustics.model.language
    fewest, most = LAST_NUMBERS
    since = run.numbers[-1].end - LAST_NUMBERS_SECONDS
    first = [
        *(it for it in run.numbers[-most:-fewest] if it.start > since),
        *run.numbers[-fewest:],
    ][0]
    if run.stride > 1 or audio.now - first.start > SECONDS_KEPT:
        return None
    earlier = [it.end for it in run.numbers if it.end <= first.start]
    start = max(first.start - LATE_SECONDS - MARGIN_SECONDS, *earlier, 0)
    sound = audio.loud_parts(start, until, run.decibels - OTHER_VOICE_DECIBELS)
    clip = Clip(
        sound=sound[: LONGEST_SECONDS * SAMPLE_RATE],
        code=language.code,
        choices=choices.for_a_run(language, first=first.word, heard=run.total),
        focus=(0, LONGEST_SECONDS),
    )
    return clip if len(sound) else None
