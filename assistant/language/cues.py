"""One pass over a sentence: its values, which of them are denied, and what they are about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from ..game.board import HOPS, Card
from ..game.position import Due
from ..messages.intents import CARD_WITH_TORTOISE, VALUES, Act, Reference
from .asserting import is_denied
from .matching import Match, Sentence
from .phrases import Cues, Phrases

T = TypeVar("T")


class Mention(NamedTuple):
    """A number, a card or a comparison, wherever it stands in the sentence."""

    span: range
    value: int | Card | None
    """None for a comparison, such as "one short"."""


def places(spans: Iterable[range]) -> set[int]:
    return {at for span in spans for at in span}


def _longest(spans: Iterable[tuple[range, T]]) -> list[tuple[range, T]]:
    """Of those that overlap, the longest is kept. They are returned in the order of the words."""
    kept: list[tuple[range, T]] = []
    for span, label in sorted(spans, key=lambda it: -len(it[0])):
        if places(it for it, _ in kept).isdisjoint(span):
            kept.append((span, label))
    return sorted(kept, key=lambda it: it[0].start)


@dataclass(frozen=True)
class Marked:
    """A sentence with its cues found."""

    sentence: Sentence
    matches: Sequence[Match]
    phrases: Phrases

    def _labelled(self, cues: Mapping[T, Cues]) -> list[tuple[range, T]]:
        return _longest((span, key) for key, it in cues.items() for span in self.sentence.find(it))

    @cached_property
    def subjects(self) -> list[tuple[range, frozenset[Due]]]:
        return self._labelled(self.phrases.claims.subjects)

    @cached_property
    def turns_back(self) -> list[tuple[range, int]]:
        return self._labelled(self.phrases.claims.turns_back)

    @cached_property
    def reference(self) -> Reference:
        """Cues that point to different subjects leave them all possible."""
        cues, subjects = self.phrases.claims, [it for _, it in self.subjects] or [frozenset[Due]()]
        is_earlier = bool(self.sentence.find(cues.earlier))
        return Reference(
            subjects=frozenset.intersection(*subjects) or frozenset.union(*subjects),
            turns_back=max((it for _, it in self.turns_back), default=int(is_earlier)),
            is_speakers=bool(self.sentence.find(cues.speaker)),
            animal=next((it for _, it in self._labelled(cues.animals)), None),
            ordinal=next((it for _, it in self._labelled(cues.ordinals)), 0),
        )

    @cached_property
    def corrections(self) -> list[range]:
        """The cues that make a correction wherever they stand. "That's wrong" is one too."""
        protests = (it for it in self.matches if it.phrase.act is Act.DENY)
        cues = self.sentence.find(self.phrases.claims.corrections)
        return cues + [it.span for it in protests if not it.strays_between]

    @cached_property
    def retractions(self) -> list[range]:
        """The "no" and "sorry" that correct only what follows them. That of "oh no" is none."""
        found = self.sentence.find(self.phrases.claims.retractions)
        return [it for it in found if it.start not in self.sentence.fillers]

    def is_part_of_more(self, words: Iterable[int], acts: Sequence[Act]) -> bool:
        """True for the "one" of "one moment": a longer phrase of another act has those words."""
        return any(
            it.phrase.act not in acts
            and set(words) < set(it.places)
            and not it.strays_between
            and not is_denied(it, self.matches, self.phrases)
            for it in self.matches
        )

    @cached_property
    def mentions(self) -> list[Mention]:
        sentence = self.sentence
        numbers = sentence.find(self.phrases.claims.values)
        found: list[tuple[range, int | Card | None]] = [
            (it, sentence.tokens[it.start].number)
            for it in numbers
            if it.start not in sentence.fillers
        ]
        for match in (it for it in self.matches if not it.strays_between and len(it.clauses) == 1):
            act, name = match.phrase.act, match.phrase.name
            if act is Act.NEAR_TASK:
                found.append((match.span, None))
            elif act is Act.CARD and name not in (*HOPS, CARD_WITH_TORTOISE):
                found.append((match.span, Card(name)))
        if not found:
            return []
        turns = (it for it in sentence.second_thoughts if numbers and it.stop <= numbers[-1].start)
        in_cues = places([*self.corrections, *turns, *(span for span, _ in self.turns_back)])
        return [
            Mention(span, value)
            for span, value in _longest(it for it in found if not set(it[0]) <= in_cues)
            if not self.is_part_of_more(span, VALUES)
        ]

    def denial_of(self, span: range) -> range | None:
        """The "not" that belongs to those words, unless it ends a longer cue such as "oh no"."""
        sentence, cues = self.sentence, self.phrases.claims
        before = (
            it
            for it in sentence.find(cues.denials)
            if it.start < span.start
            and it.stop < span.stop
            and set(range(it.stop, span.start)) <= sentence.fillers
            and sentence.tokens[it.stop - 1].clause == sentence.tokens[span.start].clause
            and not any(set(it) < set(turn) for turn in sentence.second_thoughts)
        )
        after = (it for it in sentence.find(cues.denials_after) if it.start == span.stop)
        return max((*before, *after), key=len, default=None)

    def is_asked(self, span: range) -> bool:
        """The "didn't I" of "no I didn't I got nine" asks nothing."""
        sentence, own = self.sentence, places(self.corrections)
        asking = [it for it in sentence.questions if it.start < span.stop and own.isdisjoint(it)]
        return any(
            sentence.tokens[it.start].clause == sentence.tokens[span.start].clause
            for it in (*asking, *sentence.question_tags)
        )
