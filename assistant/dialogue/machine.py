"""The turn, as one table of phases and triggers."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from transitions import Machine

from ..game.race import Due, Race
from .interview import Interview


class Phase(Enum):
    GREETING = auto()
    SET_UP = auto()
    AT_THE_TABLE = auto()
    """Passed through after any interruption, to find where the race stands."""
    TASK = auto()
    COUNT = auto()
    TORTOISE = auto()
    HARE = auto()
    FINISH = auto()
    ASKING_BACK = auto()
    CORRECTING = auto()
    PAUSED = auto()
    ASLEEP = auto()
    GOODBYE = auto()


class Walker:
    """What the machine moves. `transitions` adds the triggers."""

    phase: Phase
    race: Race | None = None
    interview: Interview | None = None

    greet: Callable[[], bool]
    go_on: Callable[[], bool]
    find_place: Callable[[], bool]
    task_known: Callable[[], bool]
    counted: Callable[[], bool]
    moved: Callable[[], bool]
    ask_back: Callable[[], bool]
    deny: Callable[[], bool]
    pause: Callable[[], bool]
    doze: Callable[[], bool]
    quit: Callable[[], bool]


def in_set_up(walker: Walker) -> bool:
    return walker.interview is not None


def race_over(walker: Walker) -> bool:
    return walker.race is not None and walker.race.position.winner is not None


def hare_due(walker: Walker) -> bool:
    return walker.race is not None and walker.race.position.due is Due.HARE


def count_due(walker: Walker) -> bool:
    return walker.race is not None and walker.race.position.due is Due.COUNT


class Rule(NamedTuple):
    trigger: str
    sources: tuple[Phase, ...]
    target: Phase
    condition: Callable[[Walker], bool] | None = None


P = Phase
TURN_QUESTIONS = (P.TASK, P.COUNT, P.HARE)
LISTENING = tuple(p for p in Phase if p not in (P.GREETING, P.AT_THE_TABLE, P.TORTOISE, P.GOODBYE))

# For each trigger, the first rule whose condition holds is taken.
RULES = (
    Rule("greet", (P.GREETING, P.ASLEEP), P.GREETING),
    # One turn.
    Rule("task_known", (P.TASK, P.ASKING_BACK), P.COUNT),
    Rule("counted", (P.COUNT, P.ASKING_BACK), P.TORTOISE),
    Rule("moved", (P.TORTOISE, P.HARE, P.ASKING_BACK), P.FINISH, race_over),
    Rule("moved", (P.TORTOISE,), P.HARE, hare_due),
    Rule("moved", (P.TORTOISE, P.HARE, P.ASKING_BACK), P.TASK),
    # Interruptions.
    Rule("ask_back", LISTENING, P.ASKING_BACK),
    Rule("deny", LISTENING, P.CORRECTING),
    Rule("pause", LISTENING, P.PAUSED),
    Rule("doze", (*LISTENING, P.GREETING), P.ASLEEP),
    Rule("quit", (P.ASKING_BACK,), P.GOODBYE),
    # Back to the race, which an undo or a correction may have changed.
    Rule("go_on", (*LISTENING, P.GREETING), P.AT_THE_TABLE),
    Rule("find_place", (P.AT_THE_TABLE,), P.SET_UP, in_set_up),
    Rule("find_place", (P.AT_THE_TABLE,), P.FINISH, race_over),
    Rule("find_place", (P.AT_THE_TABLE,), P.HARE, hare_due),
    Rule("find_place", (P.AT_THE_TABLE,), P.COUNT, count_due),
    Rule("find_place", (P.AT_THE_TABLE,), P.TASK),
)


def attach(walker: Walker, on_enter: dict[Phase, Callable[[], object]]) -> Machine:
    machine = Machine(
        walker,
        states=[{"name": phase, "on_enter": on_enter.get(phase)} for phase in Phase],
        initial=Phase.GREETING,
        model_attribute="phase",
        auto_transitions=False,
        queued=True,
    )
    for trigger, sources, target, condition in RULES:
        guard = condition and partial(condition, walker)
        machine.add_transition(trigger, list(sources), target, conditions=guard)
    return machine


def diagram() -> str:
    """The table as Mermaid. Arrows that leave every listening phase are drawn once."""
    lines = ["stateDiagram-v2", f"    [*] --> {Phase.GREETING.name}"]
    lines.append('    state "any phase that listens" as ANY')
    for trigger, sources, target, condition in RULES:
        names = [source.name for source in sources]
        if set(LISTENING) <= set(sources):
            names = ["ANY", *(source.name for source in sources if source not in LISTENING)]
        label = f"{trigger} [{condition.__name__}]" if condition else trigger
        lines += [f"    {name} --> {target.name}: {label}" for name in names]
    return "\n".join(lines)
