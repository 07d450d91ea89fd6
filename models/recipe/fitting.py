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
    read,
)
from assistant.hearing.second_opinion import SecondOpinion, gist
from assistant.language import load
from assistant.language.parser import parser_for
from assistant.messages.utterances import SURE, DoubtKind
from assistant.resources import MODEL

from .folds import FOLDS, fits_without
from .listening import HeardTable
from .tables import GREETING_SECONDS, Answer

SHRINKAGE = 0.4
HOLD_OF_AN_EARLIER_FIT = 4.0
LEAST_SPREAD = 0.3
SAME_END_SECONDS = 0.45


# Which evidence each regression may use, and which way it may point. With so few held-out speakers,
# a free fit would learn their quirks.
BEFORE = "-sound_before -loud_before -far_under_table"
A_WORD = "-unexplained +fit +lead_in_stream"
RIVALS = "-close_rival +lead_over_rivals"
LIKELY_WORDS = "+lead_in_stream +letters -strays -under_loudest"
A_PHRASE = f"{LIKELY_WORDS} +lead_over_rivals +is_invited -doubt -voice_after"
THE_END = "+lead_over_rivals +fit -ends_in_a_leap -drowned -under_loudest"
RHYTHM = "-strays -strays_in_quiet -off_beat -late_and_unclear"
ADDRESSED = {
    Kind.NUMBER: f"{BEFORE} {A_WORD} -goes_on +letters -seconds +is_near",
    Kind.YES_NO: f"{BEFORE} {A_WORD} +lead_over_talk -strays +is_invited",
    Kind.PHRASE: f"{BEFORE} {A_PHRASE} +long_pause",
    Kind.RUN: f"{BEFORE} +numbers +usual_fit",
    Kind.UNKNOWN: f"{BEFORE} {LIKELY_WORDS} +over_after_voice -goes_on +long_pause",
}
RIGHT = {
    Kind.NUMBER: f"{A_WORD} {RIVALS} -goes_on -strays +is_near -other_word",
    Kind.YES_NO: f"{A_WORD} -strays +lead_over_talk +is_invited",
    Kind.PHRASE: A_PHRASE,
    Kind.RUN: f"{THE_END} {RHYTHM}",
}

# With a second opinion.
TRANSCRIPT = "+in_transcript +certainty -other_certainty"
SCORES = "+second_score +second_lead +second_lead_over_talk +second_lead_over_silence"
HEARD_AGAIN = f"{TRANSCRIPT} {SCORES} -second_is_lowered +joint_lead"
A_SENTENCE = "+certainty +is_a_clear_sentence -doubt -many_strays +letters +is_invited +heard_twice"
OTHER_TOTAL = "-is_other_total -is_lower_total"
SECOND_ADDRESSED = {
    Kind.NUMBER: f"+first_addressed {HEARD_AGAIN} +means_otherwise +long_pause",
    Kind.YES_NO: f"+first_addressed {HEARD_AGAIN} +long_pause +is_invited",
    Kind.PHRASE: f"+first_addressed {TRANSCRIPT} +means_otherwise",
    Kind.SENTENCE: f"+first_addressed {A_SENTENCE}",
    Kind.RUN: "+first_addressed +second_score +in_transcript",
    Kind.UNKNOWN: f"+first_addressed {HEARD_AGAIN}",
}
SECOND_RIGHT = {
    Kind.NUMBER: f"+first_right {HEARD_AGAIN} -means_otherwise +is_near",
    Kind.YES_NO: f"+first_right {HEARD_AGAIN} -means_otherwise",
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
            found = [] if with_opinion else [*proposal.candidates]
            if with_opinion and opinion:
                found = SecondOpinion(proposal, opinion, parser_for(load(table.code))).candidates()
            # A piece of a run is asked back whatever its confidence, and would only lower the rest.
            found = [it for it in found if DoubtKind.MID_COUNT not in it.doubts]
            yield from (marked(it, table.answers) for it in found if it.start > GREETING_SECONDS)


def _regression(cases: list[tuple[Evidence, bool]], allowed: str, earlier: Factor | None) -> Factor:
    """The weights are drawn towards zero, or towards those of an earlier fit."""
    terms = dict.fromkeys(allowed.split())
    names = [term[1:] for term in terms]
    if earlier and not cases:
        return earlier
    bounds = [(0, None) if term[0] == "+" else (None, 0) for term in terms]
    rows = np.array([[getattr(evidence, name) for name in names] for evidence, _ in cases], float)
    signs = np.array([1 if outcome else -1 for _, outcome in cases])
    centre, spread = rows.mean(0), np.maximum(rows.std(0), LEAST_SPREAD)
    inputs = np.column_stack([(rows - centre) / spread, np.ones(len(rows))]) * signs[:, None]
    shrinkage, usual = (
        np.array([SHRINKAGE] * len(names) + [SHRINKAGE / 100]),
        np.zeros(len(names) + 1),
    )
    if earlier:
        known = np.array([earlier.weights.get(name, 0) for name in names])
        usual = np.append(known * spread, earlier.bias + known @ centre)
        shrinkage[:] = HOLD_OF_AN_EARLIER_FIT

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = inputs @ weights
        cost = np.logaddexp(0, -margins).sum() + shrinkage @ (weights - usual) ** 2 / 2
        return cost, shrinkage * (weights - usual) - scipy.special.expit(-margins) @ inputs

    *scaled, bias = scipy.optimize.minimize(loss, usual, jac=True, bounds=[*bounds, (None, None)]).x
    weights = scaled / spread
    named = {name: round(float(w), 4) for name, w in zip(names, weights, strict=True) if w}
    return Factor(bias=round(float(bias - weights @ centre), 4), weights=named)


def _weights(
    found: Iterable[Example],
    terms: tuple[dict[Kind, str], dict[Kind, str]],
    earlier: Weights | None = None,
) -> Weights:
    addressed, right = defaultdict(list), defaultdict(list)
    for example in found:
        addressed[example.kind].append((example.evidence, example.addressed))
        if example.addressed:
            right[example.kind].append((example.evidence, example.right))
    before = (earlier.addressed, earlier.right) if earlier else ({}, {})
    factors = (
        {kind.value: _regression(cases[kind], it, known.get(kind)) for kind, it in allowed.items()}
        for cases, allowed, known in zip((addressed, right), terms, before, strict=True)
    )
    return Weights(2, *factors)


def fit(tables: Sequence[HeardTable], earlier: Path) -> tuple[Confidence, Confidence]:
    """Alone, and with a second opinion.

    Parakeet is slow and hears few tables, so its weights go on from the fit in the earlier folder.
    """
    alone = Confidence(_weights(_examples(tables, with_opinion=False), (ADDRESSED, RIGHT)))
    examples = (
        it._replace(evidence=alone.as_evidence(it.kind, it.evidence))
        for it in _examples(tables, with_opinion=True)
    )
    second = _weights(examples, (SECOND_ADDRESSED, SECOND_RIGHT), read(earlier / SECOND_FILE))
    return alone, Confidence(second, first=alone)


def _write(fits: tuple[Confidence, Confidence], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, fitted in zip((FILE, SECOND_FILE), fits, strict=True):
        (folder / name).write_bytes(
            msgspec.json.format(msgspec.json.encode(fitted.weights)) + b"\n"
        )


def write_all(tables: Sequence[HeardTable], folder: Path, *, with_folds: bool) -> str:
    """Returns how often each level of confidence is right, on speakers left out of its fit."""
    _write(fit(tables, MODEL), folder)
    rated = defaultdict(list)
    for fold in FOLDS:
        fits = fit([it for it in tables if it.fold != fold], fits_without(fold))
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
