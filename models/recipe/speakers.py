"""Sorts recordings into what each speaker can say at a simulated table."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile

from assistant.hearing.counts.network import Weights
from assistant.language import available, load
from assistant.language.parser import parser_for
from assistant.language.topics import ACTS
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Topic

from . import alignment, corpus, sounds
from .corpus import COUNTING, Row, trimmed
from .features import HOP, Floats
from .folds import fold_of
from .strangers import ENGINES, HIGHEST_COUNT

ASKED = (Topic.WAKE, Topic.COUNT, Topic.HARE_CARD, Topic.ANIMAL, Topic.TRACK, Topic.NUMBER)
DEV_PARTS = (".", "more", "numbers", COUNTING)
# The other kinds are the talk behind the benchmark's races, and stay out of every fit.
DEV_KINDS = ("number", "number-spliced", "yes-no", "chatter", COUNTING)
# The network has heard these, but nobody else has so many different lone words.
RICH_IN_WORDS = ("robotutor", "antura")
ONE_WORD_IN = 6


@dataclass
class Speaker:
    code: str
    is_real: bool
    fold: int | None
    """None for one who is not in `dev`."""
    numbers: dict[int, Floats] = field(default_factory=dict)
    counting: list[tuple[int, Floats]] = field(default_factory=list)
    """Real counting in one breath, cut at each total."""
    yes_no: dict[Act, Floats] = field(default_factory=dict)
    phrases: list[tuple[Topic, Intent, Floats]] = field(default_factory=list)
    talk: list[Floats] = field(default_factory=list)
    sayings: list[tuple[Intent | None, Floats]] = field(default_factory=list)
    """In a family's own wording, with what each means when it is typed during a lift."""


def recordings(speech: Path, synthetic: list[Path]) -> list[Row]:
    """All that the confidence is fitted on. A row of `dev` has its fold."""
    heard, held_out = corpus.divided(speech)
    words = [it for it in heard if it["speaker"].startswith(RICH_IN_WORDS) and it["kind"] == "word"]
    dev = (row for part in DEV_PARTS for row in corpus.rows(speech / part / "dev.tsv"))
    return [
        *held_out,
        *(row for row in words[::ONE_WORD_IN] if _meaning(row) is None),
        *(row for table in synthetic for row in corpus.rows(table)),
        *(it | {"fold": str(fold_of(it["speaker"]))} for it in dev if it["kind"] in DEV_KINDS),
    ]


def _meaning(row: Row) -> tuple[Topic, Intent] | None:
    """The question at which the clip is an answer, if all of it is one."""
    if row["language"] in available():
        for topic in ASKED:
            reading = parser_for(load(row["language"])).typed(row["text"], topic)
            if reading and not reading.strays and reading.intent.act in ACTS[topic]:
                return topic, reading.intent
    return None


def _cut_at_each_total(take: Floats, row: Row, weights: Weights) -> list[tuple[int, Floats]]:
    words = [sounds.labels(word, row["language"]) for word in row["text"].split()]
    start, *ends = alignment.cuts(take, words, weights)
    return [(total, alignment.faded(take, start, end)) for total, end in enumerate(ends, 1)]


def of(rows: list[Row], weights: Weights) -> list[Speaker]:
    """The network of those weights finds the numbers in real counting."""
    found: dict[str, Speaker] = {}
    for row in rows:
        is_real, fold = not row["speaker"].startswith(ENGINES), row.get("fold")
        new = Speaker(row["language"], is_real, fold=int(fold) if fold else None)
        speaker = found.setdefault(row["speaker"], new)
        sound = _without_quiet_ends(trimmed(soundfile.read(row["path"], dtype="float32")[0]))
        match _meaning(row):
            case _ if row["kind"] == COUNTING:
                speaker.counting += _cut_at_each_total(sound, row, weights)
            case _ if row["kind"] == "saying":
                reading = parser_for(load(speaker.code)).typed(row["text"], Topic.COUNT)
                speaker.sayings.append((reading.intent if reading else None, sound))
            case None if row["text"].endswith("th"):
                pass  # Telephone prompts are full of ordinals, and a table's talk is not.
            case None:
                speaker.talk.append(sound)
            case _, Intent(Act.NUMBER, int(n)) if row["text"] in load(
                speaker.code
            ).numbers.spellings(n):
                speaker.numbers[n] = sound
            case _, Intent(Act.YES | Act.NO as act):
                speaker.yes_no[act] = sound
            case topic, intent:
                speaker.phrases.append((topic, intent, sound))
    for said in (it.numbers for it in found.values() if it.code == "en" and 20 in it.numbers):
        for units in filter(said.__contains__, range(1, HIGHEST_COUNT - 19)):
            said.setdefault(20 + units, np.concatenate([said[20], said[units]]))
    return list(found.values())


def _without_quiet_ends(sound: Floats) -> Floats:
    levels = sound[: len(sound) // HOP * HOP].reshape(-1, HOP).std(1)
    loud = np.flatnonzero(levels > levels.max() / 40)
    return sound[loud[0] * HOP : (loud[-1] + 1) * HOP]
