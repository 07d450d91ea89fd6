"""What a sentence's other words make of the phrase that was found in it."""

from collections.abc import Container
from enum import IntEnum

from ..messages.intents import Act, Intent
from .asserting import MOVES, is_about_a_player, is_asked, is_of_a_relative, is_supposed
from .matching import Match
from .words import Lexicon

# Words in a number's own clause, beyond one for each word of its phrase, that make it other talk.
MOST_ODD_WORDS = 3
MOST_WORDS_ELSEWHERE = 5
MOST_WORDS_IN_A_NAME = 2


class Doubt(IntEnum):
    NONE = 0
    WORTH_ASKING = 1
    TALK = 2
    OTHER_MATTER = 3


def about(match: Match, intent: Intent, *, lexicon: Lexicon, is_invited: bool) -> Doubt:
    if is_asked(match) or is_of_a_relative(match):
        return Doubt.OTHER_MATTER
    if intent.act in MOVES and any(token.number is not None for token in match.tokens):
        return _about_a_number(match, intent, lexicon.known)
    if intent.act is Act.BEDTIME and (own := match.own_strays):
        # "The pasta needs five more minutes."
        is_talk = len(own) > MOST_ODD_WORDS or (own[1:] and _other_matters(match, own))
        return Doubt.TALK if is_talk else Doubt.WORTH_ASKING
    if is_supposed(match) or (intent.act in MOVES and _other_matters(match, match.strays)):
        return Doubt.WORTH_ASKING
    if match.phrase.alone and match.strays and not is_invited:
        return Doubt.WORTH_ASKING
    if is_about_a_player(match) and not _could_be_a_name(match, lexicon.no_names):
        return Doubt.WORTH_ASKING
    # A question or a command may stand in a clause a few times its own length.
    odd = len(match.own_strays) + (len(match.strays) - len(match.own_strays)) // 3
    return Doubt(min(max(0, odd - 2) // (len(match.places) + 2), Doubt.TALK))


def _could_be_a_name(match: Match, no_names: Container[str]) -> bool:
    """With more than a name beside it, "starts" or "has left" may be about anything."""
    beside = [match.sentence.tokens[at] for at in match.own_strays]
    return (
        all(token.number is None for token in beside)
        and len(beside) <= min(len(match.places), MOST_WORDS_IN_A_NAME)
        and sum(token.text in no_names for token in beside) < min(len(match.places), 2)
    )


def _other_matters(match: Match, strays: list[int]) -> bool:
    """In the phrase's clause, or in one that leads up to it."""
    tokens = match.sentence.tokens
    signs = (it[0] for it in match.sentence.other_matters if not set(it).isdisjoint(strays))
    return any(tokens[at].clause < match.clauses.stop for at in signs)


def _about_a_number(match: Match, intent: Intent, known: Container[str]) -> Doubt:
    """A number must be what its clause is about."""
    tokens, last = match.sentence.tokens, max(match.places)
    strays = [
        at for at in match.strays if tokens[at].number is None or tokens[at].number != intent.number
    ]
    frame = sum(token.number is None for token in match.tokens)
    rivals = [at for at in strays if tokens[at].count is not None]
    if _other_matters(match, strays):
        # In "I needed eleven and I got fourteen" the other matter has a number of its own.
        is_settled = frame and any(at < min(match.places) for at in rivals)
        return Doubt.WORTH_ASKING if is_settled else Doubt.OTHER_MATTER
    own = [at for at in strays if at in match.own_strays]
    # In "twelve bananas" the number belongs to the word after it.
    is_followed = tokens[last].count is not None and last + 1 in own
    is_unframed_talk = (is_followed and tokens[last + 1].text not in known) or set(rivals) & set(
        own
    )
    if len(own) > frame + MOST_ODD_WORDS or (is_unframed_talk and not frame):
        return Doubt.TALK
    if not frame and rivals and len(rivals) == len(strays):
        return Doubt.TALK
    is_crowded = len(own) > frame or len(strays) > len(own) + MOST_WORDS_ELSEWHERE
    follows_a_question = any(it.stop <= min(match.places) for it in match.sentence.questions)
    is_unclear = is_crowded or is_followed or follows_a_question
    return Doubt(bool(is_unclear or rivals or match.strays_between))
