"""How many are playing, where the players are listed: "me and my brother and mummy"."""

from collections.abc import Container

from ..messages.intents import Act, Intent
from .doubting import Doubt
from .matching import Sentence
from .phrases import Phrases
from .readings import Reading

QUESTION = "how_many_players"


def headcount(sentence: Sentence, phrases: Phrases, known: Container[str]) -> Reading | None:
    """A word that is not listed is taken for a name, where nobody else stands in its place."""
    texts, people = sentence.texts, phrases.people
    if phrases.conjunctions.isdisjoint(texts) or not phrases.negations.isdisjoint(texts):
        return None
    total, doubt = 0, Doubt.NONE
    for item in _items(sentence, phrases):
        counts = [sentence.tokens[at].number or 0 for at in item]
        persons = sum(texts[at] in people.one for at in item)
        names = sum(texts[at] not in known for at in item)
        if any(counts):
            following = texts[item.start + counts.index(max(counts)) + 1 : item.stop]
            if not any(it in people.one or it in people.several for it in following):
                return None  # It is the total, or no number of people at all.
            total += sum(counts) + persons - any(it in people.one for it in following)
        elif not people.several.isdisjoint(texts[at] for at in item):
            return None  # "My friends" are any number.
        else:
            total += persons or names
            doubt = max(doubt, Doubt(names > 1))
    words = sentence.words_of(range(len(texts)))
    return Reading(Intent(Act.AMOUNT, total), words, doubt) if total > 1 else None


def _items(sentence: Sentence, phrases: Phrases) -> list[range]:
    """What stands between the list's commas and its "and"s."""
    tokens = sentence.tokens
    starts = [
        at
        for at, token in enumerate(tokens)
        if not at or token.text in phrases.conjunctions or token.clause > tokens[at - 1].clause
    ]
    return [range(*ends) for ends in zip(starts, [*starts[1:], len(tokens)], strict=True)]
