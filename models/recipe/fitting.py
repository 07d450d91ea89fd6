"""Fits the confidence: the real listener hears simulated tables, and each candidate is marked."""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import scipy.optimize
import scipy.special
from tqdm import tqdm

from assistant.hearing.candidates import Candidate
from assistant.hearing.confidence import FILE, Confidence, Evidence, Factor, Kind, Weights
from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.language import available, load
from assistant.messages import SURE, Act, Intent

from .features import RATE
from .tables import GREETING_SECONDS, Table, Tables

TABLES = 300
SHRINKAGE = 0.4
LEAST_SPREAD = 0.3
SAME_END_SECONDS = 0.45
ONE_IN_A_FOLD = 4


# Which evidence each regression may use, and which way it may point. With so few held-out speakers,
# a free fit would learn their quirks.
TABLE = "+over_room -sound_before -talk_before +pause_before +knows_table -under_table"
NEAR = f"{TABLE} +over_before +over_after +least_over +over_floor"
LOOK = "+lead_in_stream +lead_over_rivals +lead_over_talk +least_lead +heard_twice"
NO_TALK = "+lead_in_stream +lead_over_talk +least_lead"
THE_END = "+over_after +lead_over_other_totals -next_number -words_after +said_again +was_ended"
NOT_THE_END = THE_END.translate(str.maketrans("+-", "-+"))
CLEAR = "+over_floor +over_before +over_after"
A_COUNT = "+is_near -is_far -is_small"
ALONE = "-under_loudest -strays -doubt"
A_RUN = f"+matches +streak -slips {TABLE} +lead_in_stream +lead_over_talk"
MEANT = {
    Kind.NUMBER: f"{NEAR} {ALONE} {NO_TALK} {A_COUNT} +letters +is_worded",
    Kind.YES_NO: f"{NEAR} {ALONE} {LOOK} +is_invited",
    Kind.PHRASE: f"{NEAR} {ALONE} +lead_in_stream +lead_over_rivals +letters +is_invited",
    Kind.RUN: A_RUN,
    Kind.RUN_PLUS_ONE: A_RUN,
    Kind.UNKNOWN: f"{NEAR} -strays +lead_in_stream +lead_over_talk +letters -seconds",
}
RIGHT = {
    Kind.NUMBER: f"{LOOK} {ALONE} {A_COUNT} {CLEAR} +lead_over_near_rivals",
    Kind.YES_NO: f"{LOOK} -strays",
    Kind.PHRASE: f"{ALONE} +lead_in_stream +lead_over_rivals +letters +over_floor +is_invited",
    Kind.RUN: f"{LOOK} {THE_END} -under_loudest +streak -slips",
    Kind.RUN_PLUS_ONE: f"{NOT_THE_END} +streak",
}


class Example(NamedTuple):
    table: int
    kind: Kind
    evidence: Evidence
    meant: bool
    right: bool


def _gist(intent: Intent) -> tuple[Act, int | None, str]:
    return Act.NUMBER if intent.act is Act.LIFTED else intent.act, intent.number, intent.name


def _marked(candidate: Candidate, table: Table, number: int) -> Example:
    is_run = candidate.kind in (Kind.RUN, Kind.RUN_PLUS_ONE)
    for answer in table.answers:
        overlaps = candidate.start < answer.end and candidate.end > answer.start
        # A word out of the middle of a run is no answer, and nor is a lone count a run.
        is_whole = not answer.intent.run_from or candidate.end > answer.end - SAME_END_SECONDS
        if overlaps and (bool(answer.intent.run_from) if is_run else is_whole):
            right = candidate.intent is not None and _gist(candidate.intent) == _gist(answer.intent)
            return Example(number, candidate.kind, candidate.evidence, meant=True, right=right)
    return Example(number, candidate.kind, candidate.evidence, meant=False, right=False)


def _weighed(table: Table, model: Model) -> list[Candidate]:
    listener, weighed = Listener(model), list[Candidate]()
    listener.on_candidates = weighed.extend
    greeting, *pieces = np.split(table.sound, [int(at * RATE) for at, _ in table.questions])
    list(listener.feed(greeting))
    for (_, expectation), sound in zip(table.questions, pieces, strict=True):
        listener.expectation = expectation
        list(listener.feed(sound))
    list(listener.finish())
    return [it for it in weighed if it.start > GREETING_SECONDS]


def examples(folder: Path, tables: Tables, how_many: int = TABLES) -> list[Example]:
    """The confidence that the folder has so far only sets how long the listener waits."""
    cores = os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        made = [tables.table() for _ in range(how_many)]

        def hear(numbers: range) -> list[Example]:
            models = {code: Model(folder, load(code)) for code in available()}
            return [
                _marked(candidate, made[number], number)
                for number in tqdm(numbers, "fitting", mininterval=30)
                for candidate in _weighed(made[number], models[made[number].code])
            ]

        threads = [pool.submit(hear, range(first, how_many, cores)) for first in range(cores)]
    return sorted((it for thread in threads for it in thread.result()), key=lambda it: it.table)


def _regression(cases: list[tuple[Evidence, bool]], allowed: str) -> Factor:
    names = [term[1:] for term in allowed.split()]
    bounds = [(0, None) if term[0] == "+" else (None, 0) for term in allowed.split()]
    rows = np.array([[getattr(evidence, name) for name in names] for evidence, _ in cases], float)
    signs = np.array([1 if outcome else -1 for _, outcome in cases])
    centre, spread = rows.mean(0), np.maximum(rows.std(0), LEAST_SPREAD)
    inputs = np.column_stack([(rows - centre) / spread, np.ones(len(rows))]) * signs[:, None]
    shrinkage = np.array([SHRINKAGE] * len(names) + [SHRINKAGE / 100])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = inputs @ weights
        cost = np.logaddexp(0, -margins).sum() + shrinkage @ weights**2 / 2
        return cost, shrinkage * weights - scipy.special.expit(-margins) @ inputs

    start = np.zeros(len(shrinkage))
    *scaled, bias = scipy.optimize.minimize(loss, start, jac=True, bounds=[*bounds, (None, None)]).x
    weights = scaled / spread
    named = {name: round(float(w), 4) for name, w in zip(names, weights, strict=True) if w}
    return Factor(bias=round(float(bias - weights @ centre), 4), weights=named)


def fit(found: list[Example], real_languages: Sequence[str] = ()) -> Weights:
    meant, right = defaultdict(list), defaultdict(list)
    for example in found:
        meant[example.kind].append((example.evidence, example.meant))
        if example.meant and example.kind is not Kind.UNKNOWN:
            right[example.kind].append((example.evidence, example.right))
    return Weights(
        version=1,
        meant={kind: _regression(cases, MEANT[kind]) for kind, cases in sorted(meant.items())},
        right={kind: _regression(cases, RIGHT[kind]) for kind, cases in sorted(right.items())},
        real_languages=list(real_languages),
    )


def calibration(found: list[Example]) -> str:
    """How often each level of confidence is right, on tables that were left out of its fit."""
    marked = []
    for fold in range(ONE_IN_A_FOLD):
        confidence = Confidence(fit([it for it in found if it.table % ONE_IN_A_FOLD != fold]))
        tested = (it for it in found if it.table % ONE_IN_A_FOLD == fold)
        marked += [(confidence.right(it.kind, it.evidence), it.right) for it in tested]
    lines = []
    for lowest, highest in pairwise([0.1, 0.4, 0.65, SURE, 0.9, 1.0]):
        rights = [right for chance, right in marked if lowest < chance <= highest]
        lines.append(f"confidence {lowest} to {highest}: {sum(rights)} of {len(rights)} right")
    return "\n".join(lines)


def write(weights: Weights, folder: Path) -> None:
    (folder / FILE).write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
