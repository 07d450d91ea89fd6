"""Writes the count decoder's graph: every way to say a total, or to count up to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import numpy as np

from assistant.game.board import RACE_CARDS
from assistant.hearing.counts import graph
from assistant.hearing.counts.graph import CLOSING, NO, NO_WORD, YES, Emission, Role
from assistant.language import Language, grammar
from assistant.language.numbers import HIGHEST
from assistant.messages.intents import MOST_FOOTSTEPS, Act

from .graph import VARIANT_COST, Choices, pronunciations
from .sounds import ENGLISH, OTHER

# Costs for each time, in natural-log units.
SAID = 2.0
"""So a lone "one" or "two" is more likely the beginning of a count."""
IN_TWOS = 1.0
OTHER_FORM = 1.0
HEARD_TWICE = 1.0
"""A drawn-out sound, or a stop with a late release."""
LEFT_OUT = 6.0
"""Or mumbled, in which case the background explains its sound."""
REPEATED = 4.0
CLOSED = 2.0
LATE_START = 10.0
ANOTHER_ANSWER = 9.0
"""After a said number or after footsteps."""
STARTING_AGAIN = 20.0
"""More than one clear word is worth, so that a stray "one" does not begin a count anew."""
MOST_LEFT_OUT = 5
START = 0

Weighted = list[tuple[int, float]]
"""States, each with a cost."""


@dataclass
class _Word:
    last: int
    """The tail of its last sound."""
    entries: Weighted = field(default_factory=list)
    exits: Weighted = field(default_factory=list)
    """Its last sounds."""


class _Builder:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.outputs = ENGLISH if language.code == "en" else OTHER
        self.states: list[tuple[int, int, int, int]] = []
        self.arcs: list[tuple[int, int, float]] = []
        self.state(Emission.BACKGROUND)

    def state(
        self, emits: int, role: Role = Role.UNDER_WAY, total: int = 0, word: int = NO_WORD
    ) -> int:
        self.states.append((emits, role, total, word))
        return len(self.states) - 1

    def link(self, sources: Weighted | int, targets: Weighted | int, cost: float = 0) -> None:
        ends = ([(it, 0.0)] if isinstance(it, int) else it for it in (sources, targets))
        self.arcs += [(a, b, cost + first + second) for (a, first), (b, second) in product(*ends)]

    def _ways(self, spellings: Iterable[str]) -> Iterable[tuple[list[Choices], float]]:
        for rank, spelling in enumerate(spellings):
            words = (enumerate(pronunciations(it, self.language.code)) for it in spelling.split())
            for ways in product(*words):
                cost = OTHER_FORM * bool(rank) + VARIANT_COST * sum(bool(it) for it, _ in ways)
                yield [choices for _, way in ways for choices in way], cost

    def word(self, word: int, spellings: Iterable[str], role: Role, total: int) -> _Word:
        """Its ways of being said share their beginnings."""
        made = _Word(last=self.state(Emission.TAIL, role, total, word))
        places: dict[str, tuple[Weighted, int]] = {}
        for way, cost in self._ways(spellings):
            before: Weighted = []
            for length, choices in enumerate(way, 1):
                if (beginning := repr(way[:length])) not in places:
                    first = len(Emission) - self.outputs.start
                    entered = [(self.state(first + it, word=word), choices[it]) for it in choices]
                    inside = Role.UNDER_WAY if length == len(way) else Role.INSIDE
                    pause = self.state(Emission.PAUSE_IN_A_WORD, inside, total, word)
                    self.link(before, entered)
                    self.link([(it, 0) for it, _ in entered], pause)
                    self.link(pause, entered, HEARD_TWICE)
                    made.entries += [] if before else entered
                    places[beginning] = [(it, 0) for it, _ in entered], pause
                sounds, pause = places[beginning]
                before = [*sounds, (pause, 0)]
            made.exits += [(it, cost) for it, _ in sounds]
        self.link(made.exits, made.last)
        return made

    def add_said(self) -> None:
        """The round numbers past the deck are there so that "forty" does not pass for fourteen."""
        numbers = [*range(RACE_CARDS + 1), *range(40, HIGHEST, 10)]
        spellings = {number: self.language.numbers.spellings(number) for number in numbers}
        for text, act in grammar.yes_and_no(self.language.phrases).items():
            spellings[YES if act is Act.YES else NO] = [text]
        for total, texts in spellings.items():
            word = self.word(total, texts, Role.SAID, total)
            self.link(START, word.entries, SAID)
            self.link(word.last, self.state(Emission.BACKGROUND, Role.SAID, total))
            self.link(word.last, START, ANOTHER_ANSWER)

    def add_counting(self) -> None:
        totals = range(1, RACE_CARDS + 1)
        after = {n: self.state(Emission.AFTER_COUNTING, Role.COUNTED, n) for n in totals}
        ones = self._add_run(totals, after, Role.NEXT)
        twos = self._add_run(totals[1::2], after, Role.UNDER_WAY)
        for total, (before, word) in ones.items():
            self.link(START, word.entries, LATE_START * (total > 1))
            self.link(word.last, before, REPEATED)
            if total <= MOST_FOOTSTEPS:
                self.link(word.last, START, ANOTHER_ANSWER)
                continue
            self.link(word.last, ones[1][0], STARTING_AGAIN)
            closing = self.word(CLOSING, self.language.numbers.closing, Role.COUNTED, total)
            self.link(after[total], closing.entries, CLOSED)
            self.link(closing.last, after[total])
            if total < RACE_CARDS:
                self.link(closing.last, ones[total + 1][0])
        self.link(START, twos[2][1].entries, IN_TWOS)
        for total, (_, word) in twos.items():
            if total < RACE_CARDS:  # The last card of an odd pile.
                self.link(word.last, ones[total + 1][0], IN_TWOS)

    def _add_run(
        self, totals: range, after: dict[int, int], role: Role
    ) -> dict[int, tuple[int, _Word]]:
        """Returns each number's word, and the pause before it, which gets that role."""
        spell = self.language.numbers.spell
        run = {
            total: (
                self.state(Emission.BETWEEN_NUMBERS, role, total),
                self.word(total, [spell(total)], Role.COUNTED, total),
            )
            for total in totals
        }
        for total, (before, word) in run.items():
            self.link(before, word.entries)
            self.link(word.last, after[total])
            later = [run[it] for it in totals if it > total][: MOST_LEFT_OUT + 1]
            for left_out, (pause, following) in enumerate(later):
                self.link(word.last, pause, LEFT_OUT * left_out)
                if not left_out:  # In one breath there is no pause at all.
                    self.link(word.exits, following.entries)
        return run


def write(language: Language, model: Path) -> None:
    built = _Builder(language)
    built.add_said()
    built.add_counting()
    emits, roles, totals, words = np.array(built.states, np.int16).T
    sources, targets, costs = np.array(sorted(built.arcs, key=lambda arc: arc[1])).T
    (path := graph.path_in(model, language.code)).parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        path,
        outputs=np.arange(built.outputs.start, built.outputs.stop),
        emits=emits,
        roles=roles,
        totals=totals,
        words=words,
        sources=sources.astype(np.int32),
        targets=targets.astype(np.int32),
        costs=costs.astype(np.float32),
    )
