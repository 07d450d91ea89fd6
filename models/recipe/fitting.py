"""Fits the confidence to what the listener made of the simulated tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import scipy.optimize
import scipy.special

from assistant.hearing.candidates import Candidate
from assistant.hearing.confidence import (
    FILE,
    SECOND_FILE,
    Confidence,
    Evidence,
    Factor,
    Kind,
    Weights,
)
from assistant.hearing.second_opinion import SecondOpinion, gist
from assistant.language import load
from assistant.language.parser import parser_for
from assistant.messages.utterances import SURE

from .folds import FOLDS, fits_without
from .listening import HeardTable
from .tables import GREETING_SECONDS, Answer

SHRINKAGE = 0.4
LEAST_SPREAD = 0.3
SAME_END_SECONDS = 0.45


# Which evidence each regression may use, and which way it may point. With so few held-out speakers,
# a free fit would learn their quirks.
TABLE = "+is_english +over_room -sound_before -talk_before +long_pause +knows_table -under_table"
NEAR = f"{TABLE} +over_before +over_after +over_after_voice +least_over +over_floor"
LEADS = "+lead_in_stream +lead_over_rivals +lead_over_talk +least_lead"
LOOK = f"+is_english {LEADS} +heard_twice -is_lowered"
NO_TALK = "+clear_lead +lead_in_stream +lead_over_talk +least_lead -is_lowered"
THE_END = "+over_after +lead_over_other_totals -next_number -words_after +said_again +was_ended"
CLEAR = "+over_floor +over_before +over_after -voice_after"
A_COUNT = "+is_near -is_far -is_small"
ALONE = "-under_loudest -strays -doubt"
LIKELY_WORDS = "+letters +is_invited +is_common"
A_RUN = f"+matches +streak -slips -is_recounted {TABLE} +lead_in_stream +lead_over_talk"
ADDRESSED = {
    Kind.NUMBER: f"{NEAR} {ALONE} {NO_TALK} {A_COUNT} +letters +is_worded",
    Kind.YES_NO: f"{NEAR} {ALONE} {LOOK} +is_invited",
    Kind.PHRASE: f"{NEAR} {ALONE} +lead_in_stream +lead_over_rivals {LIKELY_WORDS}",
    Kind.RUN: A_RUN,
    Kind.UNKNOWN: f"{NEAR} -strays +lead_in_stream +lead_over_talk +letters -seconds",
}
RIGHT = {
    Kind.NUMBER: f"{LOOK} {ALONE} {A_COUNT} {CLEAR} +clear_lead +lead_over_near_rivals -is_gated",
    Kind.YES_NO: f"{LOOK} -strays -voice_after",
    Kind.PHRASE: f"{ALONE} +lead_in_stream +lead_over_rivals {LIKELY_WORDS} +over_floor",
    Kind.RUN: f"{LOOK} {THE_END} -under_loudest +streak -slips -is_recounted",
}

# With a second opinion.
TRANSCRIPT = "+in_transcript +certainty -other_certainty -other_words"
SCORES = "+second_score +second_lead +second_lead_over_talk +second_lead_over_silence"
A_WORD = f"+is_english {TRANSCRIPT} {SCORES} -second_is_lowered +joint_lead +joint_near_lead"
A_SENTENCE = "+certainty +is_a_clear_sentence -doubt -many_strays +letters +is_invited +heard_twice"
OTHER_WORDS = "-strays +means_otherwise -is_in_other_talk"
OTHER_TOTAL = "-is_other_total -is_lower_total"
SECOND_ADDRESSED = {
    Kind.NUMBER: f"+first_addressed {A_WORD} {NEAR} {A_COUNT} {OTHER_WORDS}",
    Kind.YES_NO: f"+first_addressed {A_WORD} {TABLE} +is_invited",
    Kind.PHRASE: f"+first_addressed {TRANSCRIPT} +means_otherwise",
    Kind.SENTENCE: f"+first_addressed {A_SENTENCE}",
    Kind.RUN: "+first_addressed +second_score +in_transcript",
    Kind.UNKNOWN: f"+first_addressed {A_WORD}",
}
SECOND_RIGHT = {
    Kind.NUMBER: f"+first_right {A_WORD} -means_otherwise {A_COUNT} -is_gated",
    Kind.YES_NO: f"+first_right {A_WORD} -means_otherwise",
    Kind.PHRASE: f"+first_right {TRANSCRIPT} -means_otherwise",
    Kind.SENTENCE: A_SENTENCE,
    Kind.RUN: f"+first_right {SCORES} +in_transcript -means_otherwise {OTHER_TOTAL}",
}


class Example(NamedTuple):
    kind: Kind
    evidence: Evidence
    addressed: bool
    right: bool


def marked(candidate: Candidate, answers: Sequence[Answer]) -> Example:
    for answer in answers:
        overlaps = candidate.start < answer.end and candidate.end > answer.start
        # A word out of the middle of a run is no answer, and nor is a lone count a run.
        is_whole = not answer.intent.run_from or candidate.end > answer.end - SAME_END_SECONDS
        if overlaps and (bool(answer.intent.run_from) if candidate.kind is Kind.RUN else is_whole):
            right = gist(candidate.intent) == gist(answer.intent)
            return Example(candidate.kind, candidate.evidence, addressed=True, right=right)
    return Example(candidate.kind, candidate.evidence, addressed=False, right=False)


def _examples(tables: Iterable[HeardTable], *, with_opinion: bool) -> Iterator[Example]:
    for table in tables:
        for proposal, opinion in table.proposals:
            found = [] if with_opinion else [*proposal.candidates, *proposal.others]
            if with_opinion and opinion:
                found = SecondOpinion(proposal, opinion, parser_for(load(table.code))).candidates()
            yield from (marked(it, table.answers) for it in found if it.start > GREETING_SECONDS)


def _regression(cases: list[tuple[Evidence, bool]], allowed: str) -> Factor:
    terms = dict.fromkeys(allowed.split())
    names = [term[1:] for term in terms]
    bounds = [(0, None) if term[0] == "+" else (None, 0) for term in terms]
    rows = np.array([[getattr(evidence, name) for name in names] for evidence, _ in cases], float)
    signs = np.array([1 if outcome else -1 for _, outcome in cases])
    centre, spread = rows.mean(0), np.maximum(rows.std(0), LEAST_SPREAD)
    inputs = np.column_stack([(rows - centre) / spread, np.ones(len(rows))]) * signs[:, None]
    shrinkage = np.array([SHRINKAGE] * len(names) + [SHRINKAGE / 100])
    # Where there are few examples, the odds without a second opinion stand.
    usual = np.append(spread * [name.startswith("first_") for name in names], 0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = inputs @ weights
        cost = np.logaddexp(0, -margins).sum() + shrinkage @ (weights - usual) ** 2 / 2
        return cost, shrinkage * (weights - usual) - scipy.special.expit(-margins) @ inputs

    *scaled, bias = scipy.optimize.minimize(loss, usual, jac=True, bounds=[*bounds, (None, None)]).x
    weights = scaled / spread
    named = {name: round(float(w), 4) for name, w in zip(names, weights, strict=True) if w}
    return Factor(bias=round(float(bias - weights @ centre), 4), weights=named)


def _weights(
    found: Iterable[Example], of_addressed: dict[Kind, str], of_right: dict[Kind, str]
) -> Weights:
    addressed, right = defaultdict(list), defaultdict(list)
    for example in found:
        addressed[example.kind].append((example.evidence, example.addressed))
        if example.addressed:
            right[example.kind].append((example.evidence, example.right))
    return Weights(
        version=2,
        addressed={
            kind.value: _regression(addressed[kind], terms) for kind, terms in of_addressed.items()
        },
        right={kind.value: _regression(right[kind], terms) for kind, terms in of_right.items()},
    )


def fit(tables: Sequence[HeardTable]) -> tuple[Confidence, Confidence]:
    """Alone, and with a second opinion."""
    alone = Confidence(_weights(_examples(tables, with_opinion=False), ADDRESSED, RIGHT))
    second = (
        it._replace(evidence=alone.as_evidence(it.kind, it.evidence))
        for it in _examples(tables, with_opinion=True)
    )
    return alone, Confidence(_weights(second, SECOND_ADDRESSED, SECOND_RIGHT), first=alone)


def _write(fits: tuple[Confidence, Confidence], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, fitted in zip((FILE, SECOND_FILE), fits, strict=True):
        (folder / name).write_bytes(
            msgspec.json.format(msgspec.json.encode(fitted.weights)) + b"\n"
        )


def write_all(tables: Sequence[HeardTable], folder: Path, *, with_folds: bool) -> str:
    """Returns how often each level of confidence is right, on speakers left out of its fit."""
    _write(fit(tables), folder)
    rated = defaultdict(list)
    for fold in FOLDS:
        fits = fit([it for it in tables if it.fold != fold])
        if with_folds:
            _write(fits, fits_without(fold))
        for name, fitted in zip(("alone", "with Parakeet"), fits, strict=True):
            tested = [it for it in tables if it.fold == fold]
            for it in _examples(tested, with_opinion=fitted.first is not None):
                rated[name].append((np.prod(fitted.chances(it.kind, it.evidence)), it.right))
    lines = []
    for name, found in rated.items():
        for lowest, highest in pairwise([0.1, 0.4, 0.65, SURE, 0.9, 1.0]):
            rights = [right for chance, right in found if lowest < chance <= highest]
            lines.append(f"{name}, {lowest} to {highest}: {sum(rights)} of {len(rights)} right")
    return "\n".join(lines)
