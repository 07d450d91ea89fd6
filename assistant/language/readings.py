"""A phrase that was found in a sentence, as an intent; and which of several is the sentence's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..game.board import HOPS, Card
from ..messages.intents import CARD_WITH_TORTOISE, Act, Intent
from . import doubting
from .asserting import ABOUT_A_PLAYER, CHOICES, is_asked, is_denied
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

_CARD_FOR_HOPS = {hops: card for card, hops in HOPS.items()}
_REMEDIES = (Act.CORRECT, Act.NEW_RACE, Act.CHANGE, Act.WHY)
_MAY_SPAN_CLAUSES = (Act.CORRECT, Act.CORRECT_OR_DENY, Act.LIFTED)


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
        if self._may_be_a_correction(best, sentence, standing):
            doubt = max(best.doubt, Doubt.WORTH_ASKING)
            return replace(best, intent=Intent(Act.CORRECT, best.intent.number), doubt=doubt)
        # "Yes no", and "the fox or the owl", settle nothing.
        rivals = (it.intent for it in standing if set(it.words).isdisjoint(best.words))
        if any(_contradicts(best.intent, rival) for rival in rivals):
            return replace(best, doubt=max(best.doubt, Doubt.WORTH_ASKING))
        return best

    def _says_more(self, reading: Reading, than: Reading) -> bool:
        """As "yes, but Ben starts" says more than yes, and "not three, carrot" than a denial."""
        if not set(reading.words).isdisjoint(than.words):
            return False
        if than.intent.act in (Act.YES, Act.NO):
            return reading.intent.name in ABOUT_A_PLAYER
        if than.intent.act is Act.UPSET:  # The child knows what would help.
            return reading.intent.act in _REMEDIES and not reading.doubt
        is_a_choice = reading.intent.act in CHOICES and reading.intent.act in self.invited
        is_a_denial = than.intent.act in (Act.DENY, Act.CORRECT_OR_DENY)
        return is_a_denial and is_a_choice and not reading.doubt and reading.words > than.words

    def _may_be_a_correction(
        self, count: Reading, sentence: Sentence, others: list[Reading]
    ) -> bool:
        if count.intent.act not in (Act.NUMBER, Act.LIFTED) or Act.CORRECT not in self.acts:
            return False
        strays = {token.text for token in sentence.tokens if token.words[0] in count.strays}
        is_one = Intent(Act.CORRECT, count.intent.number) in (it.intent for it in others)
        return bool(strays) and (is_one or not strays.isdisjoint(self.phrases.retractions))

    def _reading(self, match: Match, others: Sequence[Match]) -> Reading | None:
        act = match.phrase.act
        if act not in self.acts or is_denied(match, others, self.phrases):
            return (
                self._mended_card(match) if act is Act.CARD and Act.CORRECT in self.acts else None
            )
        is_scattered = len(match.clauses) > 1 and match.strays
        if is_scattered and match.phrase.slots and act not in _MAY_SPAN_CLAUSES:
            return None
        intent = _intent(match)
        if act is Act.NUMBER and intent.number in _CARD_FOR_HOPS and Act.CARD in self.acts:
            intent = Intent(Act.CARD, name=_CARD_FOR_HOPS[intent.number or 0])
        doubt = doubting.about(match, intent, lexicon=self.lexicon, is_invited=act in self.invited)
        words, strays = map(match.sentence.words_of, (match.places, match.strays))
        return Reading(intent, words, doubt, strays, self._points(match, intent))

    def _mended_card(self, match: Match) -> Reading | None:
        """ "No, carrot". A bare number after "no" is left to the phrases: it may be a count."""
        if not match.strays or match.is_a_bare_number or match.phrase.name not in tuple(Card):
            return None
        sentence, (lead_in, *others) = match.sentence, match.strays
        word = sentence.tokens[lead_in]
        if lead_in > min(match.places) or word.text not in self.phrases.retractions:
            return None
        # Hungarian "nem répa" may be "no, carrot" only where it opens the sentence, after a card.
        denials = [at for at in match.own_strays if sentence.texts[at] in self.phrases.negations]
        if is_asked(match) or (denials and (any(denials) or Act.CARD in self.invited)):
            return None
        intent = Intent(Act.CORRECT, name=match.phrase.name)
        return Reading(
            intent,
            sentence.words_of([lead_in, *match.places]),
            Doubt(min(len(others) // 2, Doubt.TALK)),
            sentence.words_of(others),
            points=self._points(match, intent) + 1,
        )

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
            + UNLISTED_POINTS * (match.phrase.name == UNLISTED)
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
        case "former":
            return Intent(act, numbers[0], earlier=(numbers[1],))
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
