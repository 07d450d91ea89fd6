"""What the family has been told, which may be many seconds behind what has been decided."""

from dataclasses import dataclass, replace
from itertools import count

from ..game.board import Animal
from ..game.position import Due
from ..game.race import Race
from ..messages.events import Scene
from ..messages.intents import Act, Intent, Reference
from ..messages.utterances import DoubtKind, Utterance
from .etiquette import ECHO_IGNORED_SECONDS
from .questions import Question, QuestionId, QuestionKey, YesNo

MOMENTS_KEPT = 64

_COUNTS = (Act.NUMBER, Act.LIFTED, Act.NEAR_TASK)
_ABOUT_A_MOVE = (*_COUNTS, Act.CARD, Act.DENY)
_ONLY_FOR_ITS_QUESTION = (
    *_ABOUT_A_MOVE,
    *(Act.AMOUNT, Act.DONE, Act.ANIMAL, Act.TRACK, Act.ANY_CHOICE, Act.SKIP, Act.HOPPED),
)

Tokens = dict[Animal, int]


@dataclass(frozen=True, kw_only=True)
class Moment:
    """From the presenting of one question, or the start of an announcement, to the next."""

    question: QuestionId | None = None
    """None during an announcement."""
    about: QuestionKey | None = None
    """What a number that is given now is about."""
    presented: QuestionKey | None = None
    """The last question of a turn, or of an interview, that the family was asked."""
    lifts: int = 0


class Timeline:
    """It runs ahead with the dialogue. A reply cuts off what is unsaid, so it starts at `shown`."""

    def __init__(self) -> None:
        self._moments = {0: Moment()}
        self._numbers = count(1)
        self.prompt_id = 0
        """The number of the latest moment."""
        self.tokens: Tokens | None = None
        """Where the family is told to put them. None if that is still to be said."""
        self.latest: Scene | None = None
        self.shown: Scene | None = None
        """The last scene that has reached the family."""

    @property
    def moment(self) -> Moment:
        return self._moments[self.prompt_id]

    def add(self, moment: Moment) -> int:
        prompt_id = next(self._numbers)
        self._moments[prompt_id] = moment
        in_use = {self.prompt_id, self.shown.asked.prompt_id if self.shown else 0}
        for old in set(list(self._moments)[:-MOMENTS_KEPT]) - in_use:
            del self._moments[old]
        return prompt_id

    def begin(self, moment: Moment) -> None:
        if moment != self.moment:
            self.prompt_id = self.add(moment)

    def go_to(self, scene: Scene | None) -> None:
        if scene:
            self.prompt_id, self.tokens, self.latest = scene.asked.prompt_id, scene.told, scene

    def place(self, heard: Utterance, question: Question, race: Race | None) -> Utterance | None:
        """What it means, given when it began. None if it answers a question that has passed."""
        moment = None if heard.prompt_id is None else self._moments.get(heard.prompt_id)
        if heard.prompt_id is None or (moment and moment.question == question.id):
            return heard
        intent, early = heard.intent, replace(heard, early=True)
        is_same_subject = moment is not None and moment.about == question.first.key
        if intent is None:
            return heard if is_same_subject else early
        is_about_the_move = bool(moment and race and _is_about_the_last_move(moment, race))
        if intent.act in (Act.YES, Act.NO, isinstance(question, YesNo) and question.confirms):
            is_a_protest = intent.act is Act.NO and moment and moment.question is None
            return early if is_a_protest and is_about_the_move and heard.spoken else None
        if moment and race and _is_overtaken(heard, intent, moment, race):
            return None
        if is_same_subject and intent.act is not Act.CONTINUE:
            return heard
        if heard.spoken and intent.act in _COUNTS and (not moment or _outlasts(heard, question)):
            return replace(heard, doubts=(*heard.doubts, DoubtKind.MID_COUNT))
        if race and is_about_the_move and intent.act in _ABOUT_A_MOVE:
            return early if heard.spoken else _as_a_correction(heard, intent, race)
        return None if intent.act in _ONLY_FOR_ITS_QUESTION else early


def _is_about_the_last_move(moment: Moment, race: Race) -> bool:
    if not race.position.can_mend_the_last_lift or moment.about is None:
        return False
    lift = QuestionKey.of_last_lift(race)
    return moment.about in (lift, QuestionKey(race, due=Due.HARE, lifts=lift.lifts + 1))


def _is_overtaken(heard: Utterance, intent: Intent, moment: Moment, race: Race) -> bool:
    """It would take back, or mend, another lift than the one that was meant."""
    is_a_tapped_mend = intent.act is Act.CORRECT and not heard.spoken
    return (intent.act is Act.UNDO or is_a_tapped_mend) and moment.lifts != len(race.position.turns)


def _outlasts(heard: Utterance, question: Question) -> bool:
    """Footsteps that were counted aloud may run on into the next child's cards."""
    told_at, intent = question.first.told_at, heard.intent
    is_a_whole_run = intent is not None and intent.is_a_long_run and (intent.run_from or 0) <= 2
    return is_a_whole_run and told_at is not None and heard.end > told_at + ECHO_IGNORED_SECONDS


def _as_a_correction(heard: Utterance, intent: Intent, race: Race) -> Utterance | None:
    """A second number for the same lift."""
    if intent.act is not Act.NUMBER or intent.number == race.position.turns[-1].count:
        return None
    about = Reference(subjects=frozenset([Due.COUNT]), turn=len(race.position.turns) - 1)
    return replace(heard, intent=Intent(Act.CORRECT, intent.number, about=about))
