"""What may be said when. Where a phrase has two meanings, the act listed first wins."""

from ..messages import Act, Topic

_ALWAYS = (
    *(Act.REPEAT, Act.HELP, Act.POSITION, Act.WHOSE_TURN, Act.UNDO, Act.CONTINUE, Act.QUIT),
    *(Act.SLEEP, Act.WAKE, Act.CORRECT, Act.CORRECT_OR_DENY, Act.VOICE, Act.PAUSE, Act.RULE),
)
_AT_TABLE = (
    *_ALWAYS,
    *(Act.YES, Act.NO, Act.DENY, Act.BACK, Act.WAIT, Act.DONE, Act.PLACE, Act.FINISHED),
    *(Act.NEW_RACE, Act.CHANGE),
)

ACTS: dict[Topic, tuple[Act, ...]] = {
    Topic.COUNT: (Act.NUMBER, Act.LIFTED, *_AT_TABLE),
    Topic.NUMBER: (Act.NUMBER, Act.AMOUNT, *_AT_TABLE),
    Topic.HARE_CARD: (Act.CARD, Act.NUMBER, *_AT_TABLE),
    Topic.YES_NO: (Act.NUMBER, Act.LIFTED, *_AT_TABLE),
    Topic.YES_NO_CARD: (Act.CARD, Act.NUMBER, *_AT_TABLE),
    Topic.ANIMAL: (Act.ANIMAL, Act.NO, Act.WAIT, *_ALWAYS),
    Topic.TRACK: (Act.TRACK, Act.WAIT, *_ALWAYS),
    Topic.PAUSED: _ALWAYS,
    Topic.WAKE: (Act.WAKE,),
    Topic.ANYTHING: (Act.NUMBER,),
}

# The acts that the question invites, which the recogniser should favour.
INVITED: dict[Topic, tuple[Act, ...]] = {
    Topic.HARE_CARD: (Act.CARD,),
    Topic.YES_NO: (Act.YES, Act.NO),
    Topic.YES_NO_CARD: (Act.YES, Act.NO),
    Topic.ANIMAL: (Act.ANIMAL,),
    Topic.TRACK: (Act.TRACK,),
    Topic.PAUSED: (Act.CONTINUE,),
    Topic.WAKE: (Act.WAKE,),
}
# The acts that are likely enough at any time to be favoured a little.
COMMON = (Act.UNDO, Act.REPEAT, Act.HELP, Act.PAUSE, Act.CONTINUE, Act.WAIT, Act.DONE)
NUMBER_TOPICS = (Topic.COUNT, Topic.NUMBER, Topic.ANYTHING)
