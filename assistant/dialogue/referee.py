"""The race, the open question, and what is to be said: all that the rules' handlers work on."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..game.race import Race, shuffle_decks
from ..game.records import Player, Record
from ..messages import Intent, Line, Output, Scene, Topic, Utterance
from .family.evening import Family
from .host import announce, scenes, story
from .host.announce import line
from .questions import Phase, Question
from .trust import Trust


@dataclass(frozen=True)
class LastMove:
    lines: tuple[Line, ...] = ()
    steps: int = 0
    """How far a child may count along while moving the tokens."""
    count: Utterance | None = None
    """What it was made for."""


class Referee:
    # `machine.attach` sets these.
    follow: Callable[[Utterance, Intent], bool]
    """Follows the rule for what was said, if there is one."""
    go_on: Callable[[], bool]
    """Asks the question that the race has come to."""

    def __init__(self, family: Family, unfinished: Race | None) -> None:
        self.family = family
        self.unfinished = unfinished
        self.question = Question(Phase.ASLEEP, line("asleep"), Topic.WAKE)
        self.askings = 0
        self.changes = 0
        """How many times the race has changed, or a lift was begun anew."""
        self._race: Race | None = None
        self.races_begun = 0
        self.last_move = LastMove()
        self.trust = Trust()
        self.outputs: list[Output] = []
        self._shown: Scene | None = None

    @property
    def phase(self) -> Phase:
        return self.question.phase

    @property
    def race(self) -> Race:
        assert self._race
        return self._race

    @property
    def has_raced(self) -> bool:
        return self._race is not None

    @property
    def latest_race(self) -> Race | None:
        """The one that the family's memory does not hold yet."""
        return self._race or self.unfinished

    @property
    def is_racing(self) -> bool:
        held = self.question.first.interview
        return self.has_raced and (held is None or held.is_in_a_race)

    @property
    def players(self) -> list[Player]:
        return self.race.players if self.is_racing else list(self.family.players)

    @property
    def has_a_reply(self) -> bool:
        return any(not isinstance(output, Scene) for output in self.outputs)

    def emit(self, *outputs: Output) -> None:
        self.outputs += map(self.family.note, outputs)

    def say(self, key: str, **values: object) -> None:
        self.emit(Line(key, values))

    def record(self, *records: Record) -> None:
        for record in records:
            self.race.push(record)
            self.emit(record)
            self.changes += 1

    # Questions.

    def open(self, question: Question) -> None:
        """Makes it the open question, without saying it."""
        self.question = question
        self.askings += 1
        self.show()

    def show(self, told: Sequence[Output] = ()) -> None:
        """The table as it is before the footsteps in `told`."""
        if self.is_racing:
            scene = scenes.of_race(self.race, told)
        else:
            scene = scenes.of_family(self.family, self.question.first.line)
        if scene != self._shown:
            self._shown = scene
            self.emit(scene)

    def ask(self, question: Question) -> None:
        self.open(replace(question, told_at=None))
        self.emit(question.line)

    def interrupt(self, question: Question) -> None:
        """Asks it before the open one. Asked twice, a question does not wait behind itself."""
        behind: Question | None = self.question
        for waiting in self.question.chain():
            is_other_command = (
                waiting.phase is Phase.CONFIRMING and waiting.line.key != question.line.key
            )
            if waiting.phase is question.phase and not is_other_command:
                behind = waiting.behind
        self.ask(replace(question, behind=behind))

    def confirm(
        self, asked: Line, action: Callable[[], object], *, ends_the_race: bool = False
    ) -> None:
        self.interrupt(
            Question(
                Phase.CONFIRMING, asked, Topic.YES_NO, on_yes=action, ends_the_race=ends_the_race
            )
        )

    def if_sure(self, sure: bool, asked: Line, action: Callable[[], object]) -> None:
        if sure:
            action()
        else:
            self.confirm(asked, action)

    def repeat(self) -> None:
        question = self.question
        if question.phase is Phase.OFFERING and question.behind:
            self.question = replace(question, behind=replace(question.behind, told_at=None))
            self.emit(question.behind.line)
        else:
            self.question = replace(question, told_at=None)
            self.emit(question.line)

    def return_to(self, question: Question) -> None:
        """A task that was heard is not said again: an exact count would then pass for an echo."""
        if question.phase is Phase.OFFERING and question.behind:
            question = question.behind
        if question.phase is Phase.COUNT and question.told_at is not None:
            self.open(question)
            self.say("how_many", name=self.race.player.name)
        else:
            self.ask(question)

    def go_back(self) -> None:
        self.return_to(self.question.behind or self.question)

    def doze(self) -> None:
        waiting = self.question.first
        behind = None if waiting.phase is Phase.ASLEEP else waiting
        self.open(Question(Phase.ASLEEP, line("asleep"), Topic.WAKE, behind=behind))

    # Races.

    def begin(self, race: Race) -> None:
        for earlier in (self._race, self.unfinished):
            if earlier and earlier is not race:
                self.family.memory.add(earlier)
        self._race, self.unfinished, self.last_move = race, None, LastMove()
        self.races_begun += 1
        self.question = replace(self.question.first, interview=None)
        self.show()

    def refresh(self) -> None:
        """Takes in the files as a parent has edited them, under what is still to be saved."""
        self.family.refresh()
        for output in self.outputs:
            self.family.note(output)

    def new_race(self) -> None:
        self.refresh()
        seed = self.family.options.seed
        seed = secrets.randbits(32) if seed is None else seed + self.races_begun
        self.begin(Race(shuffle_decks(self.family.lineup(), seed)))
        self.emit(self.race.header, *announce.opening(self.race))
        self.emit(*story.challenge(self.race, self.family.memory))
        self.go_on()

    def resume(self) -> None:
        assert self.unfinished
        self.begin(self.unfinished)
        self.emit(line("resumed"), *announce.standing(self.race))
        self.go_on()
