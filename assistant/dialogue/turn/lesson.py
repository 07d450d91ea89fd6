"""A lesson's one step of its own: before their first lift, a child counts out the pile."""

from ...game.race import Due
from ...game.records import Task
from ...messages.intents import Act
from ...messages.outputs import Hold, Line
from ...messages.utterances import Topic
from ..family.evening import Family
from ..host.announce import line
from ..questions import Phase, Question
from ..referee import Referee
from ..setup import asking
from ..setup.interview import Script


def feeling_is_due(referee: Referee) -> bool:
    race = referee.race
    has_lifted = any(turn.player.key == race.player.key for turn in race.position.turns)
    return race.lineup.is_lesson and race.position.due is Due.TASK and not has_lifted


def _count_out(asked: Line, pile: int) -> Script[None]:
    """Another number is put right once. It may only have been misheard."""
    takes = (Act.NUMBER, Act.LIFTED, Act.YES, Act.DONE, Act.CONTINUE)
    answer = yield Question(Phase.SET_UP, asked, Topic.COUNT, takes=takes)
    if answer.skipped:
        yield line("feel_skipped", skipped=answer.skipped)
    if answer.skipped or answer.number not in (None, pile):
        again = line("feel_again", pile=pile)
        yield Question(Phase.SET_UP, again, Topic.COUNT, takes=takes)
    yield from (line("feel_them"), Hold(), line("feel_put_back"))


def ask_to_feel(referee: Referee) -> None:
    race = referee.race
    (task,) = race.deal()
    assert isinstance(task, Task)
    asked = line("feel", name=race.player.name, pile=task.number)

    def script(_: Family) -> Script[None]:
        return _count_out(asked, task.number)

    def lift(_: None) -> None:
        referee.changes += 1  # The counting so far was not the lift's.
        referee.record(*(race.deal() if race.position.due is Due.TASK else ()))
        referee.go_on()

    asking.hold(referee, script, lift, purpose=("feel", race.player.key))
