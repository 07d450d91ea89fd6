"""A phrase that was found in a sentence, as an intent; and which of several is the sentence's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..game.board import CARD_FOR_HOPS, Card
from ..messages.intents import CARD_WITH_TORTOISE, Act, Change, Intent, Relation
from . import doubting
from .asserting import ABOUT_A_PLAYER, CHOICES, is_denied
from .doubting import Doubt
from .matching import Match, Sentence
from .phrases import UNLISTED, Phrases
from .words import Lexicon

# Each word of a phrase earns it one point, and then:
FILLER_POINTS = 0.3
"""In place of that, for a word that is also a filler."""
ECHO_POINTS = 0.6
INVITED_POINTS = 0.7
OWN_CLAUSE_POINTS = 0.6
"""For an invited answer that opens the sentence, and is all of its clause."""
GAP_POINTS = -0.4
STRAY_POINTS = -0.05
BARE_NUMBER_POINTS = -0.6
"""Among other words it may be the "one" of "an easier one"."""
UNLISTED_POINTS = -2
CUP_POINTS = 2
"""Who is winning, and how to win, may be asked of the cup too."""

_COMPARISONS = (Relation.LESS_THAN, Relation.MORE_THAN)
_REMEDIES = (Act.NEW_RACE, Act.CHANGE, Act.WHY, Act.DISPUTE)


@dataclass(frozen=True)
class Reading:
    intent: Intent
    words: tuple[int, ...]
    """Which of the words say it."""
    doubt: Doubt = Doubt.NONE
    strays: tuple[int, ...] = ()
    """The words that are neither those nor fillers."""
    points: float = 0


@dataclass(frozen=True)
class Reader:
    """Reads matches at one kind of question."""

    phrases: Phrases
    lexicon: Lexicon
    acts: tuple[Act, ...]
    invited: tuple[Act, ...] = ()
    numbers_are_cards: bool = False

    def best(self, sentence: Sentence, matches: Sequence[Match]) -> Reading | None:
        readings = [reading for match in matches if (reading := self._reading(match, matches))]
        standing = [it for it in readings if it.doubt < Doubt.TALK]
        if not readings:
            return None
        best = max(
            standing or readings,
            key=lambda it: (it.points, -self.acts.index(it.intent.act), it.words),
        )
        best = next((it for it in standing if self._says_more(it, than=best)), best)
        # "Yes no", and "the fox or the owl", settle nothing.
        rivals = (it.intent for it in standing if set(it.words).isdisjoint(best.words))
        if any(_contradicts(best.intent, rival) for rival in rivals):
            return replace(best, doubt=max(best.doubt, Doubt.WORTH_ASKING))
        return best

    def _says_more(self, reading: Reading, than: Reading) -> bool:
        """True where "yes, but Ben starts" says more than yes."""
        if not set(reading.words).isdisjoint(than.words):
            return False
        if than.intent.act in (Act.YES, Act.NO):
            return reading.intent.name in ABOUT_A_PLAYER
        is_upset = than.intent.act is Act.UPSET  # The child may know what would help.
        return is_upset and reading.intent.act in _REMEDIES and not reading.doubt

    def _reading(self, match: Match, others: Sequence[Match]) -> Reading | None:
        act = match.phrase.act
        if act not in self.acts or is_denied(match, others, self.phrases):
            return None
        is_scattered = len(match.clauses) > 1 and match.strays
        may_span_clauses = act is Act.LIFTED or match.phrase.name in _COMPARISONS
        if is_scattered and match.phrase.slots and not may_span_clauses:
            return None
        if act is Act.LANDMARK and match.phrase.alone and Act.CARD in self.invited:
            return None  # Here "on the carrot" is what the card shows.
        intent = _intent(match)
        if act is Act.NUMBER and intent.number in CARD_FOR_HOPS and self.numbers_are_cards:
            intent = Intent(Act.CARD, name=CARD_FOR_HOPS[intent.number or 0])
        doubt = doubting.about(match, intent, lexicon=self.lexicon, is_invited=act in self.invited)
        words, strays = map(match.sentence.words_of, (match.places, match.strays))
        return Reading(intent, words, doubt, strays, self._points(match, intent))

    def _points(self, match: Match, intent: Intent) -> float:
        sentence = match.sentence
        # "No, eleven" says more than no.
        leaves_a_count = any((sentence.tokens[at].count or 0) > 1 for at in match.strays)
        is_invited = intent.act in self.invited and not leaves_a_count
        return (
            sum(FILLER_POINTS if at in sentence.fillers else 1 for at in match.places)
            + GAP_POINTS * (match.strays_between + (not match.is_in_order))
            + STRAY_POINTS * len(match.strays)
            + ECHO_POINTS * bool(match.phrase.question and not leaves_a_count)
            + INVITED_POINTS * is_invited
            + OWN_CLAUSE_POINTS
            * (
                is_invited
                and match.clauses[0] == sentence.tokens[0].clause
                and not match.own_strays
            )
            + BARE_NUMBER_POINTS * bool(match.is_a_bare_number and match.own_strays)
            + UNLISTED_POINTS * (match.phrase.name in (UNLISTED, Change.NAME))
            + CUP_POINTS * (intent.act is Act.CUP)
        )


def _intent(match: Match) -> Intent:
    """Some names of `phrases.toml` say how to work out the number."""
    act, name, numbers = match.phrase.act, match.phrase.name, match.numbers
    match name:
        case "sum":
            return Intent(act, sum(numbers))
        case "and_one":
            return Intent(act, numbers[0] + 1)
        case "digits":
            return Intent(act, int("".join(map(str, numbers))))
        case "list":
            name = ""
        case _ if name.isdecimal():
            return Intent(act, int(name))
    return Intent(act, numbers[-1] if numbers else None, name, earlier=tuple(numbers[:-1]))


def _contradicts(one: Intent, other: Intent) -> bool:
    if one.act is other.act and one.act in CHOICES:
        is_vague = other.name in (UNLISTED, CARD_WITH_TORTOISE, Card.HOP1)  # "The sleeping one".
        return one.name != other.name and not is_vague
    return {one.act, other.act} == {Act.YES, Act.NO}
