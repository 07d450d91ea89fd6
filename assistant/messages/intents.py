"""What players mean."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from ..game.rules import EXACT_STEPS


class Act(StrEnum):
    NUMBER = auto()
    LIFTED = auto()
    """A number that can only be a count: "I have fourteen cards"."""
    AMOUNT = auto()
    """A number that cannot be a count: "three players"."""
    NEAR_TASK = auto()
    """A count that leans on the task: "one short"."""
    CARD = auto()
    YES = auto()
    NO = auto()
    CORRECT = auto()
    CORRECT_OR_DENY = auto()
    """Hungarian "nem tizenhárom volt": a denial if thirteen was just said, else a correction."""
    DENY = auto()
    UNDO = auto()
    BACK = auto()
    """May be undo, or only talk about the cards or the Hare."""
    PLACE = auto()
    FINISHED = auto()
    REPEAT = auto()
    HELP = auto()
    POSITION = auto()
    WHOSE_TURN = auto()
    RULE = auto()
    WAIT = auto()
    DONE = auto()
    PAUSE = auto()
    CONTINUE = auto()
    QUIT = auto()
    SLEEP = auto()
    WAKE = auto()
    VOICE = auto()
    NEW_RACE = auto()
    CHANGE = auto()
    ANIMAL = auto()
    TRACK = auto()
    ANY_CHOICE = auto()
    EXPLAIN = auto()
    SKIP = auto()
    NEXT_NUMBER = auto()
    COUNT_HELP = auto()
    WINS = auto()
    THANKS = auto()
    WHY = auto()
    """About the last move. Its name is the animal, if one was meant."""
    UPSET = auto()
    HINT = auto()
    CUP = auto()


CARD_WITH_TORTOISE = "with_tortoise"
"""The name of a Hare card that may be either of the two that show the Tortoise."""


@dataclass(frozen=True)
class Intent:
    act: Act
    number: int | None = None
    name: str = ""
    """Which card, animal, rule or track; or what a correction says that it mends."""
    _: KW_ONLY
    earlier: tuple[int, ...] = ()
    """The sentence's other numbers: the nine of "nine and fourteen", and of "not nine, ten"."""
    run_from: int | None = None
    """The first number, if the number was reached by counting aloud."""
    skipped: int = 0
    """A number that the child left out while counting."""
    child: str = ""
    """The name of the player whose face was tapped."""

    @property
    def is_a_long_run(self) -> bool:
        """Longer than footsteps are, and than the runs that talk is misheard as."""
        return self.run_from is not None and (self.number or 0) - self.run_from >= EXACT_STEPS

    @property
    def meaning(self) -> int | str | None:
        if self.act in (Act.NUMBER, Act.LIFTED, Act.AMOUNT) or (
            self.act is Act.NEAR_TASK and not self.name
        ):
            return self.number
        if self.act is Act.CARD:
            return self.name
        return {Act.CORRECT_OR_DENY: Act.CORRECT, Act.BACK: Act.UNDO}.get(self.act, self.act).value
