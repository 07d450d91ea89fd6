"""The real listener, and Parakeet, hear the simulated tables. Each result is kept as it comes."""

import pickle
import zlib
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import soundfile
from tqdm import tqdm

from assistant import files, parakeet
from assistant.hearing import confidence
from assistant.hearing.consulting import Consultant
from assistant.hearing.counts.network import read_weights
from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.hearing.proposal import Proposal
from assistant.hearing.rescoring import Opinion, Rescorer
from assistant.language import load
from assistant.parakeet.recogniser import Parakeet
from assistant.resources import GRAMMARS

from . import corpus, speakers, strangers
from .features import RATE, Floats
from .speakers import Speaker
from .tables import MIXED_TABLES, Answer, TableMaker

TABLES = MIXED_TABLES + 40
WITH_PARAKEET = 32
"""So many of them, which take three times as long. At the others it hears only doubtful runs."""
FIRST_GUESS = Path(__file__).with_name("first_guess.json")
"""The confidence by which the listener waits, fixed so that a refit gives the same result."""


@dataclass(frozen=True)
class HeardTable:
    code: str
    fold: int
    setting: str
    answers: list[Answer]
    proposals: list[tuple[Proposal, Opinion | None]]


@dataclass(frozen=True)
class _Job:
    speech: Path
    synthetic: tuple[Path, ...]
    model: Path
    store: Path


@cache
def _cast(job: _Job) -> tuple[list[Speaker], list[Floats]]:
    weights = read_weights(job.model / "am" / "final.mdl")
    noise = (row for row in corpus.divided(job.speech)[0] if row["kind"] == "noise")
    return (
        speakers.of(speakers.recordings(job.speech, list(job.synthetic)), weights),
        [soundfile.read(row["path"], dtype="float32")[0] for row in noise],
    )


@cache
def _model(folder: Path, code: str) -> Model:
    model = Model(folder, load(code))
    model.confidence = confidence.Confidence(confidence.read(FIRST_GUESS))
    return model


@cache
def _parakeet() -> Rescorer:
    return Parakeet(parakeet.folder_in(files.home()))


def _hear(job: _Job, number: int) -> HeardTable:
    if (kept := job.store / f"{number}.pickle").exists():
        heard: HeardTable = pickle.loads(kept.read_bytes())
        return heard
    table = TableMaker(number, *_cast(job)).table()
    proposals: list[tuple[Proposal, Opinion | None]] = []
    consultant = Consultant(_parakeet())

    def note(proposal: Proposal) -> None:
        is_asked = number < WITH_PARAKEET or proposal.subject.kind is confidence.Kind.RUN
        opinion = consultant.ask(proposal, listener.now).opinion.result() if is_asked else None
        clip = proposal.clip and replace(proposal.clip, sound=proposal.clip.sound[:0].copy())
        proposals.append((replace(proposal, clip=clip), opinion))

    listener = Listener(_model(job.model, table.code))
    listener.on_proposal = note
    greeting, *pieces = np.split(table.sound, [int(at * RATE) for at, _ in table.questions])
    list(listener.feed(greeting))
    for (_, expectation), sound in zip(table.questions, pieces, strict=True):
        listener.expectation = expectation
        list(listener.feed(sound))
    list(listener.finish())
    heard = HeardTable(table.code, table.fold, table.setting, table.answers, proposals)
    files.write_atomically(kept, pickle.dumps(heard))
    return heard


def _fingerprint(model: Path) -> str:
    """Of all that decides what is heard."""
    code = Path(confidence.__file__).parents[1]
    sources = [
        *code.glob("hearing/**/*.py"),
        *code.glob("language/*.py"),
        *code.glob("parakeet/*.py"),
    ]
    sources += [*Path(__file__).parent.glob("*.py"), *GRAMMARS.glob("*/phrases.toml")]
    sources += [model / "am" / "final.mdl"]
    return f"{zlib.crc32(b''.join(it.read_bytes() for it in sorted(sources))):08x}"


def heard_tables(speech: Path, *, model: Path, work: Path) -> list[HeardTable]:
    synthetic = tuple(strangers.synthesise(work))
    job = _Job(speech, synthetic, model, store=work / f"tables-{_fingerprint(model)}")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        heard = pool.map(partial(_hear, job), range(TABLES))
        return list(tqdm(heard, "listening", TABLES, mininterval=30))
