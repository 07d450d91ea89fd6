"""The meanings that a rescorer is to choose among, and their wordings."""

from functools import cache

from ..game.board import HOPS, RACE_CARDS, Card
from ..language import Language
from ..language.numbers import HIGHEST
from ..messages.intents import Act, Intent
from .rescoring import Choices

WORDINGS_OF_A_WORD = 3
MOST_NUMBERS_MISSED = 4


def _single_words(language: Language, act: Act, name: str = "") -> tuple[str, ...]:
    listed = (it for it in language.phrases.of(act) if it.name == name and not it.question)
    return tuple(it.words[0] for it in listed if len(it.words) == 1)[:WORDINGS_OF_A_WORD]


@cache
def for_a_word(language: Language, *, with_cards: bool = False) -> Choices:
    """The counts, yes and no. "Forty" is there so as not to pass for "fourteen"."""
    numbers = [*range(RACE_CARDS + 1), *range(40, HIGHEST, 10)]
    cards = [card for card in Card if with_cards and card not in HOPS]
    return (
        *((Intent(Act.NUMBER, n), (*language.numbers.spellings(n), str(n))) for n in numbers),
        *((Intent(act), _single_words(language, act)) for act in (Act.YES, Act.NO)),
        *((Intent(Act.CARD, name=it), _single_words(language, Act.CARD, it)) for it in cards),
    )


def for_a_run(language: Language, *, first: int, heard: int) -> Choices:
    """Each total that counting from `first` may have reached, perhaps with it said again."""

    def wordings(total: int) -> tuple[str, ...]:
        counted = list(range(first, total + 1))
        return tuple(
            gap.join(map(spell, said))
            for said in (counted, [*counted, total])
            for spell in (language.numbers.spell, str)
            for gap in (", ", " ")
        )

    totals = range(first, heard + MOST_NUMBERS_MISSED + 1)
    return tuple((Intent(Act.NUMBER, total), wordings(total)) for total in totals)
