"""A sentence that corrects itself means its later answer: "one, oh no, four"."""

from collections.abc import Callable
from dataclasses import replace

from ..messages.intents import Act, Intent
from .doubting import Doubt
from .matching import Sentence
from .phrases import Phrases
from .readings import Reading

_CORRECTIONS = (Act.CORRECT, Act.CORRECT_OR_DENY)
_NUMBERS = (Act.NUMBER, Act.LIFTED, Act.AMOUNT, Act.NEAR_TASK, Act.CARD, *_CORRECTIONS)
_KINDS = (_NUMBERS, (Act.ANIMAL,), (Act.TRACK,), (Act.PLACE,), (Act.YES, Act.NO))
"""An answer can only take the place of one of its own kind."""


def later_answer(
    sentence: Sentence, phrases: Phrases, read: Callable[[Sentence], Reading | None], plain: Act
) -> Reading | None:
    """`plain` is the act that a bare number becomes, now that it is known to be no footstep."""
    turn = _last_retraction(sentence)
    if turn is None or _may_deny(sentence, turn, phrases):
        return None
    earlier, later = read(sentence.part(0, turn.start)), read(sentence.part(turn.stop, None))
    if earlier is None or later is None or max(earlier.doubt, later.doubt) >= Doubt.TALK:
        return None
    old, new = earlier.intent, later.intent
    if not any(old.act in kind and new.act in kind for kind in _KINDS):
        return None
    if old.act in _CORRECTIONS and new.act not in (*_CORRECTIONS, Act.NEAR_TASK):
        new = Intent(Act.CORRECT, new.number, new.name or (old.name if old.number else ""))
    elif new.act is Act.NUMBER or new == Intent(Act.CORRECT, new.number):
        new = new if old.act in _CORRECTIONS else Intent(plain, new.number)
    words = (*earlier.words, *sentence.words_of(turn), *later.words)
    return replace(later, intent=new, words=words)


def _last_retraction(sentence: Sentence) -> range | None:
    """With those that lead up to it, as in "no wait sorry", and something left on either side."""
    inside = [it for it in sentence.retractions if it.start and it.stop < len(sentence.tokens)]
    if not inside:
        return None
    places, stop = {at for it in inside for at in it}, max(it.stop for it in inside)
    return range(max(at for at in range(stop) if at not in places) + 1, stop)


def _may_deny(sentence: Sentence, turn: range, phrases: Phrases) -> bool:
    """Hungarian "nem" alone, with no pause after it, may be the "not" of "twelve, not ten"."""
    word, following = sentence.tokens[turn.stop - 1 : turn.stop + 1]
    is_alone = len(turn) == 1 or word.clause > sentence.tokens[turn.stop - 2].clause
    return is_alone and word.text in phrases.negations and word.clause == following.clause
