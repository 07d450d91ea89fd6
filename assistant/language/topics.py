"""What may be said when. Where a sentence fits two meanings alike, the act listed first wins."""

from ..messages.intents import Act
from ..messages.utterances import Topic

_ALWAYS = (
    *(Act.REPEAT, Act.HELP, Act.POSITION, Act.WHOSE_TURN, Act.UNDO, Act.CONTINUE, Act.QUIT),
    *(Act.SLEEP, Act.WAKE, Act.CORRECT, Act.CORRECT_OR_DENY, Act.VOICE, Act.PAUSE, Act.RULE),
    *(Act.EXPLAIN, Act.WINS, Act.THANKS, Act.WHY, Act.UPSET, Act.HINT, Act.CUP),
    *(Act.BEDTIME, Act.JOKE, Act.STORY),
)
_AT_TABLE = (
    *_ALWAYS,
    *(Act.SKIP, Act.YES, Act.NO, Act.DENY, Act.BACK, Act.WAIT, Act.DONE, Act.PLACE, Act.FINISHED),
    *(Act.NEW_RACE, Act.CHANGE, Act.NEXT_NUMBER, Act.COUNT_HELP),
    *(Act.LANDMARK, Act.CHECK_TABLE, Act.DISPUTE),
)
_COUNTS = (Act.NUMBER, Act.LIFTED, Act.NEAR_TASK)

ACTS: dict[Topic, tuple[Act, ...]] = {
    Topic.COUNT: (*_COUNTS, *_AT_TABLE),
    Topic.NUMBER: (Act.NUMBER, Act.AMOUNT, Act.LIFTED, Act.HOPPED, Act.DONE, *_AT_TABLE),
    Topic.HARE_CARD: (Act.CARD, Act.NUMBER, *_AT_TABLE),
    Topic.YES_NO: (Act.YES, Act.NO, *_COUNTS, *_AT_TABLE, Act.ANY_CHOICE),
    Topic.YES_NO_CARD: (Act.YES, Act.NO, Act.CARD, Act.NUMBER, *_AT_TABLE),
    Topic.ANIMAL: (Act.ANIMAL, Act.ANY_CHOICE, Act.NO, Act.WAIT, Act.CHANGE, *_ALWAYS),
    Topic.TRACK: (Act.TRACK, Act.ANY_CHOICE, Act.WAIT, *_ALWAYS),
    Topic.PAUSED: _ALWAYS,
    Topic.WAKE: (Act.WAKE,),
    Topic.ANYTHING: (Act.NUMBER,),
}

# The acts that the question invites, which the parser and the recogniser favour.
INVITED: dict[Topic, tuple[Act, ...]] = {
    Topic.HARE_CARD: (Act.CARD,),
    Topic.YES_NO: (Act.YES, Act.NO),
    Topic.YES_NO_CARD: (Act.YES, Act.NO),
    Topic.ANIMAL: (Act.ANIMAL, Act.ANY_CHOICE),
    Topic.TRACK: (Act.TRACK, Act.ANY_CHOICE),
    Topic.PAUSED: (Act.CONTINUE,),
    Topic.WAKE: (Act.WAKE,),
}
# The acts that are likely enough at any time to be favoured a little.
COMMON = (Act.UNDO, Act.REPEAT, Act.HELP, Act.PAUSE, Act.CONTINUE, Act.WAIT, Act.DONE)
NUMBER_TOPICS = (Topic.COUNT, Topic.NUMBER, Topic.ANYTHING)
