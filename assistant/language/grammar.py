"""Sentences for Vosk, which counts their word pairs: a repeated sentence is likelier.

Every count is exactly as likely as every other, so that none is pulled to its neighbour.
"""

from itertools import pairwise

from ..game.board import RACE_CARDS
from ..messages.intents import Act
from ..messages.utterances import Topic
from .numbers import HIGHEST_ONE_WORD
from .phrases import SLOT, UNKNOWN, Phrase, Phrases
from .topics import ACTS, COMMON, INVITED, NUMBER_TOPICS

# How many times each stands in a grammar.
UNKNOWN_TIMES = 200
NUMBER_TIMES = 60
UNINVITED_NUMBER_TIMES = 3
INVITED_TIMES = 10
COMMON_TIMES = 14
ONE_WORD_TIMES = 3


def _times(phrase: Phrase, topic: Topic) -> int:
    times = ONE_WORD_TIMES if len(phrase.words) == 1 else 1
    if phrase.act in INVITED.get(topic, ()) and len(phrase.words) <= 2:
        return times * INVITED_TIMES
    return times * COMMON_TIMES if phrase.act in COMMON and len(phrase.words) <= 2 else times


def _phrase_sentences(phrases: list[Phrase], topic: Topic) -> list[str]:
    sentences: list[str] = []
    seen: set[tuple[str, str]] = set()
    for phrase in sorted(phrases, key=lambda it: len(it.words)):
        spoken = [word for word in phrase.words if not word.startswith(SLOT)]
        if spoken and phrase.words[0].startswith(SLOT):  # "Cards" never opens a sentence.
            spoken.insert(0, UNKNOWN)
        # A phrase with no new pair would only make short words such as "I" too likely.
        pairs = set(pairwise(["", *spoken, ""]))
        if spoken and not pairs <= seen:
            sentences += [" ".join(spoken)] * _times(phrase, topic)
        seen |= pairs
    return sentences


def _number_words(phrases: Phrases, form: str) -> list[str]:
    heard = range(phrases.numbers.forms[form].highest_heard + 1)
    return sorted({word for n in heard for word in phrases.numbers.spell(n, form).split()})


def for_topic(phrases: Phrases, topic: Topic) -> list[str]:
    """All that may be said, and enough else for table talk to have somewhere to go."""
    numbers = phrases.numbers
    if topic is Topic.ANYTHING:
        usual = [numbers.spell(n) for n in range(HIGHEST_ONE_WORD + 1)]
        return _number_words(phrases, "plain") + usual * ONE_WORD_TIMES
    acts = ACTS[topic]
    listed = [
        it for it in phrases.of(*acts) if not it.question or Act.YES in INVITED.get(topic, ())
    ]
    if Act.CORRECT in acts and Act.CARD not in acts:  # For "no, carrot".
        listed += [it for it in phrases.of(Act.CARD) if len(it.words) == 1]
    sentences = [UNKNOWN] * UNKNOWN_TIMES + phrases.loose_words + _phrase_sentences(listed, topic)
    if forms := {word[1:] or "plain" for it in listed for word in it.words if word[0] == SLOT}:
        times = NUMBER_TIMES if topic in NUMBER_TOPICS else UNINVITED_NUMBER_TIMES
        for n in range(RACE_CARDS + 1):
            sentences += [numbers.spell(n)] * times + numbers.spellings(n) * max(1, times // 6)
        sentences += [" ".join(numbers.spell(n + 1) for n in range(RACE_CARDS + 1))] * times
        sentences += [word for form in sorted(forms) for word in _number_words(phrases, form)]
    return sentences


def yes_and_no(phrases: Phrases) -> dict[str, Act]:
    """The first word listed for each."""
    return {phrases.of(act)[0].words[0]: act for act in (Act.YES, Act.NO)}


def vocabulary(phrases: Phrases) -> set[str]:
    sentences = {sentence for topic in Topic for sentence in for_topic(phrases, topic)}
    return {word for sentence in sentences for word in sentence.split()} - {UNKNOWN}
