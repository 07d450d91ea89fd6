"""A race is a row of slots, and what a player says of one is a claim. `resolve` matches them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from ..game.board import CARD_FOR_HOPS, RACE_CARDS, Card
from ..game.position import Due, Slot
from ..game.records import Player
from ..messages.intents import (
    CARD_WITH_TORTOISE,
    CORRECTIONS,
    VALUES,
    Act,
    Intent,
    Reference,
    Relation,
)

MOST_FITS = 3
"""A child is asked no more questions than this about one sentence."""
CLAIMS = (*VALUES, *CORRECTIONS, Act.DENY)

_DOWNWARDS = (Relation.FEWER, Relation.LESS, Relation.LESS_THAN)
_FROM_WHAT_WAS_SAID = (Relation.LESS, Relation.EXTRA, Relation.FOUND)
_FROM_ANOTHER_LIFT = (Relation.SAME_AS, Relation.LESS_THAN, Relation.MORE_THAN)


class Stance(Enum):
    TELLS = auto()
    CORRECTS = auto()
    DENIES = auto()


@dataclass(frozen=True)
class Claim:
    stance: Stance
    about: Reference
    number: int | None = None
    cards: tuple[Card, ...] = ()
    """A picture of the Tortoise may be either of two."""
    relation: Relation | None = None
    child: Player | None = None
    """Whose it is said to be."""
    compared_with: Player | None = None


class Fit(NamedTuple):
    slot: Slot
    value: int | Card | None
    """None if the claim only says that the slot is wrong."""


class Row(NamedTuple):
    told: Sequence[Slot]
    """The slots that the family filled and can still mend, the latest first."""
    open: Slot | None
    focus: Fit | None = None
    """What is being read back, or asked for again."""


class Resolution(NamedTuple):
    fits: Sequence[Fit] = ()
    """The likeliest comes first."""
    is_certain: bool = False
    """The words leave no doubt that the first is meant."""


def claim_of(intent: Intent, named: Sequence[Player] = ()) -> Claim:
    """`named` are the children whose names were said, in that order."""
    act, about, children = intent.act, intent.about, list(named)
    stance = Stance.CORRECTS if act in CORRECTIONS else Stance.TELLS
    relation = Relation(intent.name) if intent.name in tuple(Relation) else None
    cards: tuple[Card, ...] = (Card(intent.name),) if intent.name in tuple(Card) else ()
    cards = (Card.JOIN, Card.COPY) if intent.name == CARD_WITH_TORTOISE else cards
    if relation or cards:
        about = replace(about, subjects=frozenset([Due.HARE if cards else Due.COUNT]))
    if children and about.is_speakers and relation in (Relation.LESS, Relation.EXTRA):
        relation = Relation.LESS_THAN if relation is Relation.LESS else Relation.MORE_THAN
    other = children.pop() if children and relation in _FROM_ANOTHER_LIFT else None
    child = children[0] if children and not about.is_speakers else None
    if act is Act.DENY:
        return Claim(Stance.DENIES, about, child=child)
    return Claim(stance, about, intent.number, cards, relation, child, other)


def resolve(intent: Intent, named: Sequence[Player], row: Row) -> Resolution:
    claim = claim_of(intent, named)
    if claim.about.turn is not None:
        slots = [it for it in row.told if it.turn == claim.about.turn]
        return Resolution(_fits(claim, slots, row), is_certain=True)
    if intent.act is Act.CORRECT_OR_DENY:
        denial = _denied(Claim(Stance.DENIES, claim.about, child=claim.child), row)
        if denial.fits:
            return denial
        claim = replace(claim, about=replace(claim.about, old=None))
    if claim.stance is Stance.DENIES:
        return _denied(claim, row)
    if row.focus and (answer := _answering(claim, row.focus, row)).fits:
        return answer
    found = _corrected(claim, row) if claim.stance is Stance.CORRECTS else _told(claim, intent, row)
    return found._replace(fits=found.fits[:MOST_FITS])


def _is_about(claim: Claim, slot: Slot) -> bool:
    """The Hare's card is no child's, unless the words say so."""
    subjects = claim.about.subjects
    if claim.child and not subjects and slot.due is Due.HARE:
        return False
    is_theirs = claim.child is None or claim.child.key == slot.player.key
    return is_theirs and (not subjects or slot.due in subjects)


def _bases(claim: Claim, slot: Slot, row: Row) -> list[int]:
    """What a comparison may be measured from, likeliest first."""
    if claim.relation in _FROM_ANOTHER_LIFT:
        other = claim.compared_with
        lifts = (it for it in row.told if it.due is Due.COUNT and it.turn != slot.turn)
        bases = [it.value for it in lifts if not other or it.player.key == other.key][:1]
    elif claim.relation in _FROM_WHAT_WAS_SAID:
        is_read_back = row.focus and row.focus.slot == slot and row.focus.value is not None
        bases = [row.focus.value if row.focus and is_read_back else slot.value]
    else:
        bases = []
    return list(dict.fromkeys(it for it in (*bases, slot.task) if isinstance(it, int)))


def _values(claim: Claim, slot: Slot, row: Row) -> Sequence[int | Card | None]:
    number = claim.number or 0
    if claim.stance is Stance.DENIES:
        return [None]
    if slot.due is Due.HARE:
        return claim.cards or ([CARD_FOR_HOPS[number]] if number in CARD_FOR_HOPS else [])
    off = -number if claim.relation in _DOWNWARDS else number
    numbers = [max(0, it + off) for it in _bases(claim, slot, row)] if claim.relation else [number]
    return [it for it in numbers if (slot.due is Due.TASK) <= it <= RACE_CARDS]


def _fits(claim: Claim, slots: Sequence[Slot | None], row: Row) -> list[Fit]:
    fitting = (it for it in slots if it and _is_about(claim, it))
    return [Fit(slot, value) for slot in fitting for value in _values(claim, slot, row)]


def _is_plain(claim: Claim, fits: Sequence[Fit]) -> bool:
    """True if the value for the first slot needs no guess at what it is compared with."""
    is_vague = claim.relation in (*_FROM_ANOTHER_LIFT, Relation.FOUND) or (
        claim.relation in _FROM_WHAT_WAS_SAID and fits[0].slot.value is not None
    )
    return not is_vague and sum(it.slot == fits[0].slot for it in fits) == 1


def _holds(slot: Slot, value: int | Card | None) -> bool:
    """An open count holds its task, so that "not eleven, twelve" can be about this lift."""
    if slot.due is Due.HARE:
        return slot.value in (value, CARD_FOR_HOPS.get(value) if isinstance(value, int) else value)
    return value == (slot.task if slot.value is None and slot.due is Due.COUNT else slot.value)


def _answering(claim: Claim, focus: Fit, row: Row) -> Resolution:
    """Another number, while a mend is read back, may as well be the next child's answer."""
    fits = [] if claim.about.turns_back else _fits(claim, [focus.slot], row)
    is_another = claim.stance is Stance.TELLS and focus.value is not None and focus not in fits
    if fits and is_another and focus.slot != row.open:
        return Resolution([*fits, *_fits(claim, [row.open], row)])
    return Resolution(fits, bool(fits) and _is_plain(claim, fits))


def _told(claim: Claim, intent: Intent, row: Row) -> Resolution:
    """A plain answer fills the open slot. It is about another only if its words say so."""
    subjects, slot = claim.about.subjects, row.open
    if intent.act is Act.AMOUNT and not (claim.child and subjects):
        return Resolution(_fits(claim, [slot] if slot and slot.due is Due.TASK else [], row), True)
    if intent.act is Act.LIFTED and not subjects:
        claim = replace(
            claim, about=replace(claim.about, subjects=frozenset([Due.COUNT, Due.TASK]))
        )
    if fits := _fits(claim, [slot], row):
        return Resolution(fits, _is_plain(claim, fits))
    if not (claim.about.subjects or claim.child):
        return Resolution()
    earlier = _fits(claim, row.told, row)[:1]
    is_certain = bool(claim.child and subjects and earlier) and earlier[0].slot == row.told[0]
    others = [slot._replace(player=claim.child)] if slot and claim.child else []
    fits = [*earlier, *(it for it in _fits(claim, others, row) if it.slot.due is not Due.HARE)]
    return Resolution(fits, is_certain and _is_plain(claim, fits))


def _corrected(claim: Claim, row: Row) -> Resolution:
    """A correction is about the last thing that was told, if it can be, or else about that turn."""
    about = claim.about
    told = _fits(claim, row.told, row)
    if about.turns_back > 1:
        told = [it for it in told if it.slot.turn < told[0].slot.turn] or told
    new = [] if about.turns_back else _fits(claim, [row.open], row)
    if about.old is not None:
        holding = [[it for it in fits if _holds(it.slot, about.old)] for fits in (told, new)]
        if all(holding) or not any(holding):
            return Resolution([*holding[0], *holding[1]] or [*told, *new])
        told, new = holding
    if not told or about.may_be_new or about.turns_back:
        return Resolution([*told, *new])
    first, last = told[0].slot, row.told[0]
    rivals = [it for it in told if it.slot.turn == last.turn and it.slot != first]
    may_be_the_card = any(it.slot.due is Due.HARE for it in new)
    if may_be_the_card or first.turn != last.turn or (rivals and first != last):
        return Resolution([*new, *told] if may_be_the_card else [*told, *new])
    own = [it for it in told if it.slot == first]
    return Resolution(own, _is_plain(claim, own))


def _denied(claim: Claim, row: Row) -> Resolution:
    """A bare "that's wrong" is about the last thing that was told."""
    old = claim.about.old
    if old is None:
        return Resolution(_fits(claim, row.told, row)[:1], is_certain=True)
    fits = [it for it in _fits(claim, [*row.told, row.open], row) if _holds(it.slot, old)]
    return Resolution(fits[:MOST_FITS], is_certain=len(fits) == 1)
