"""Whether a phrase that was found in a sentence was asserted: not denied, asked or supposed."""

from collections.abc import Sequence

from ..game.board import Card
from ..messages.intents import VALUES, Act, Change
from .matching import Match
from .phrases import UNLISTED, Phrases

MOVES = (*VALUES, Act.PLACE, Act.FINISHED)
CHOICES = (Act.CARD, Act.ANIMAL, Act.TRACK)
COMMANDS = (Act.QUIT, Act.NEW_RACE, Act.UNDO, Act.SKIP, Act.CHANGE, Act.BEDTIME)
ABOUT_A_PLAYER = (Change.LEAVE, Change.FIRST)
"""The changes that are told as news of one player."""

_CAN_BE_ASKED = (*MOVES, *CHOICES, *COMMANDS, Act.YES, Act.DONE, Act.LANDMARK, Act.HOPPED)
_CAN_BE_DENIED = (
    *_CAN_BE_ASKED,
    *(Act.PAUSE, Act.CONTINUE, Act.DENY, Act.VOICE, Act.SLEEP, Act.HINT, Act.CHECK_TABLE),
    *(Act.STORY, Act.JOKE),
)
# A complaint often follows a negation of its own: "I can't do it it's too hard".
_COMPLAINTS = (
    *("numbers", "too_hard", "too_easy", "easier", "harder", "patience"),
    *("slower", "faster", "louder", "quieter"),
)


def is_about_a_player(match: Match) -> bool:
    return match.phrase.act is Act.CHANGE and match.phrase.name in ABOUT_A_PLAYER


def is_denied(match: Match, others: Sequence[Match], phrases: Phrases) -> bool:
    """A negation reaches to the end of its clause, to a "but", or to the choice that it denies."""
    if match.phrase.act not in _CAN_BE_DENIED:
        return False
    sentence, first, last = match.sentence, min(match.places), max(match.places)
    # It may follow what it denies: "certainly not", or Hungarian "a cica ne".
    ends_the_sentence = phrases.free_word_order and last + 2 == len(sentence.tokens)
    may_precede_it = match.phrase.act is Act.YES or match.phrase.name == UNLISTED  # "I'm not".
    reach = last + 1 if may_precede_it or ends_the_sentence else last - 1
    negations = [
        at for at in match.own_strays if at <= reach and sentence.texts[at] in phrases.negations
    ]
    if not negations:
        return False
    if match.phrase.name in _COMPLAINTS:
        return negations[-1] >= first - 1
    between = range(negations[-1] + 1, first)
    if not phrases.contrasts.isdisjoint(sentence.texts[at] for at in between):
        return False
    is_a_list = not phrases.conjunctions.isdisjoint(sentence.texts[at] for at in between)
    rivals = (it for it in others if _is_another_choice(it, match))
    return is_a_list or not any(set(it.places) <= set(between) for it in rivals)


def _is_another_choice(one: Match, other: Match) -> bool:
    is_a_choice = one.phrase.act in CHOICES and one.phrase.act is other.phrase.act
    is_vague = other.phrase.name == UNLISTED or one.phrase.name == Card.HOP1  # "The sleeping one".
    return is_a_choice and not is_vague and one.phrase.name not in (other.phrase.name, UNLISTED)


def is_asked(match: Match) -> bool:
    """The "is" of "is Ben leaving" asks though it is the phrase's own, unlike "why not"."""
    if match.phrase.act not in _CAN_BE_ASKED:
        return False
    sentence, places = match.sentence, set(match.places)
    is_unbroken = match.is_in_order and max(places) - min(places) < len(places)
    return any(
        sentence.tokens[cue.start].clause in match.clauses
        and cue.start <= max(places) + (cue in sentence.question_tags) * len(sentence.tokens)
        and not (set(cue) <= places and (is_unbroken or len(cue) > 1))
        for cue in (*sentence.questions, *sentence.question_tags)
    )


def is_of_a_relative(match: Match) -> bool:
    """Ben's sister may join, but it is not Ben who leaves or lifts when she does."""
    is_personal = is_about_a_player(match) or match.phrase.act in (*MOVES, Act.SKIP)
    return is_personal and any(
        token.is_an_owner and token.clause in match.clauses for token in match.sentence.tokens
    )


def is_supposed(match: Match) -> bool:
    """ "If Ben is leaving", or "we'll start a new race tomorrow"."""
    sentence = match.sentence
    return match.phrase.act in (*COMMANDS, Act.FINISHED) and any(
        sentence.tokens[cue.start].clause in match.clauses and not set(cue) <= set(match.places)
        for cue in sentence.suppositions
    )
