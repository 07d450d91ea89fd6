"""The race, the open question, and what is to be said: all that the rules' handlers work on."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from msgspec.structs import replace as changed

from ..game.board import Animal
from ..game.race import Due, Race
from ..game.records import Player, Record
from ..messages.events import Scene, Standing
from ..messages.intents import Act, Intent
from ..messages.outputs import Line, Output
from ..messages.patches import Patch
from ..messages.utterances import Topic, Utterance
from . import deeds
from .deeds import Deed
from .family.evening import Family
from .host import announce, scenes
from .host.announce import Walk, line
from .questions import Matter, Phase, Question
from .timeline import Moment, Timeline, Tokens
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
        family.meet(unfinished.players if unfinished else ())
        self.question = Question(Phase.ASLEEP, line("asleep"), Topic.WAKE)
        self.timeline = Timeline()
        self.changes = 0
        """How many times the race has changed, or a lift was begun anew."""
        self._race: Race | None = None
        self.races_begun = 0
        self.last_move = LastMove()
        self.trust = Trust()
        self._mentioned: set[tuple[str, str]] = set()
        self.wants_smaller: set[str] = set()
        """The children whose real task cards are swapped when they are too big, by their keys."""
        self.outputs: list[Output] = []
        self.deeds: list[Deed] = []
        self._doing: Deed | None = None

    @property
    def phase(self) -> Phase:
        return self.question.phase

    @property
    def race(self) -> Race:
        assert self._race
        return self._race

    def set_race(self, race: Race | None, *, unfinished: Race | None) -> None:
        self._race, self.unfinished = race, unfinished
        self.changes += 1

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
        return self.has_raced and (held is None or held.purpose is not None)

    @property
    def players(self) -> list[Player]:
        return self.race.players if self.is_racing else list(self.family.players)

    @property
    def is_at_play(self) -> bool:
        return self.phase not in (Phase.PAUSED, Phase.ASLEEP, Phase.GOODBYE)

    @property
    def has_a_reply(self) -> bool:
        return any(not isinstance(output, Scene) for output in self.outputs)

    def emit(self, *outputs: Output) -> None:
        for output in outputs:
            if isinstance(output, Patch):
                if self._doing:
                    self._doing.reversal[:0] = self.family.opposite(output)
                self.family.note(output)
            self.outputs.append(output)

    def say(self, key: str, **values: object) -> None:
        self.emit(Line(key, values))

    def is_first_mention(self, subject: str, child: Player) -> bool:
        """True once an evening. It is for what would nag if it were said each time."""
        is_first = (subject, child.key) not in self._mentioned
        self._mentioned.add((subject, child.key))
        return is_first

    def record(self, *records: Record) -> None:
        for record in records:
            if self._doing and self._doing.race is self._race:
                self._doing.reversal[:0] = deeds.opposite(record, self.race)
            self.race.push(record)
            self.emit(record)
            self.changes += 1

    @contextmanager
    def undoable(self, *, is_an_answer: bool = False) -> Iterator[None]:
        """One undo takes back all that is changed inside, and asks the open question again."""
        if self._doing:
            yield
            return
        self._doing = deed = Deed(
            question=self.question.first,
            race=self._race,
            unfinished=self.unfinished,
            races_begun=self.races_begun,
            is_an_answer=is_an_answer,
        )
        was_won = bool(self._race and self._race.position.winner)
        yield
        race, self._doing = self._race, None
        deed.depth = race.depth if race else 0
        has_ended_it = race and race is deed.race and race.position.winner and not was_won
        is_idle = not deed.reversal and race is deed.race and self.question.id == deed.question.id
        if has_ended_it or (race and race is deed.unfinished):  # What matters now is the last move.
            self.deeds.clear()
        elif not is_idle:
            self.deeds.append(deed)

    @property
    def last_deed(self) -> Deed | None:
        """Unless a move has come since."""
        depth = self._race.depth if self._race else 0
        return self.deeds[-1] if self.deeds and self.deeds[-1].depth >= depth else None

    # What the family is told and shown.

    @property
    def _lifts(self) -> int:
        return len(self._race.position.turns) if self._race else 0

    @property
    def is_presented(self) -> bool:
        """Whether the family has been asked the question of this turn, or of the set-up."""
        return self.timeline.moment.presented == self.question.first.matter

    def show(self, drawn: Tokens | None = None) -> None:
        """`drawn` are the tokens before their footsteps."""
        timeline, question = self.timeline, self.question
        moment = timeline.moment
        race = self.race if self.is_racing else self.unfinished
        if race:
            scene = scenes.of_race(race, moment, drawn or timeline.tokens)
        else:
            scene = scenes.of_family(self.family)
        if moment.question == question.id:
            asked = scenes.asked(question, timeline.asking)
        else:
            asked = scenes.announcement(timeline.asking, moment, race)
        board = question.first.board or scene.board
        scene = changed(scene, board=board, asked=asked, told=timeline.tokens)
        if scene != timeline.latest:
            timeline.latest = scene
            self.emit(scene)

    def announce(self, about: Matter | None = None) -> None:
        """No question is open to the family from here until the next is asked."""
        presented = self.timeline.moment.presented
        self.timeline.begin(Moment(about=about, presented=presented, lifts=self._lifts))
        self.show()

    def tell(self, outputs: Iterable[Output | Walk]) -> None:
        for output in outputs:
            if isinstance(output, Walk):
                before = self.timeline.tokens or self.race.position.spaces
                self.timeline.tokens = before | {output.animal: output.end}
                self.show(drawn=before)
                self.emit(*output.footsteps())
                self.show()
            else:
                self.emit(output)

    def note_token(self, animal: Animal, space: int) -> None:
        """The family has said where it stands."""
        self.timeline.tokens = self.timeline.tokens and self.timeline.tokens | {animal: space}

    def put_tokens(self, *said: Output) -> None:
        """`said` names the spaces of both."""
        self.emit(*said)
        self.timeline.tokens = self.race.position.spaces
        self.show()

    def say_standing(self) -> None:
        self.emit(Standing(self.race.position.tortoise, self.race.position.hare))
        self.put_tokens(announce.where(self.race))

    def catch_up(self) -> None:
        """Tells the moves whose announcement was cut off."""
        tokens = self.timeline.tokens
        if not self.is_racing or tokens == self.race.position.spaces:
            return
        self.announce(self.timeline.moment.about)
        if tokens:
            self.tell(announce.token_moves(tokens, self.race, only_those_that_move=True))
        self.put_tokens(*([] if tokens else [announce.where(self.race)]))

    # Questions.

    def open(self, question: Question, *, presented: Matter | None = None) -> None:
        """Makes it the open question, without saying it."""
        self.question, before = question, self.timeline.moment
        presented = presented or before.presented
        if question.mends:
            about = None if question.mends is Due.TASK else Matter.of_last_lift(self.race)
        else:
            about = presented if presented == question.first.matter else before.about
        self.timeline.begin(
            Moment(question=question.id, about=about, presented=presented, lifts=self._lifts)
        )
        self.show()

    def ask(self, question: Question, *before: Output) -> None:
        """An offer is asked with the question behind it. `before` is said as a part of it."""
        first = question.first
        if question is not first and question.phase is not Phase.OFFERING:
            self.open(replace(question, told_at=None))
            self.emit(question.line)
            return
        is_new = self.timeline.moment.presented != first.matter
        self.question = first = replace(first, told_at=None)
        self.catch_up()
        self.emit(*(it for it in first.lead_in if is_new and it not in self.outputs))
        offer = replace(question, behind=first) if question.behind else None
        self.open(offer or first, presented=first.matter)
        self.emit(*before, first.line)

    def interrupt(self, question: Question) -> None:
        """Asks it before the open one. Asked twice, a question does not wait behind itself."""
        behind: Question | None = self.question
        for waiting in self.question.chain():
            is_other_command = (
                waiting.phase is Phase.CONFIRMING and waiting.line.key != question.line.key
            )
            if waiting.choices or (waiting.phase is question.phase and not is_other_command):
                behind = waiting.behind
        self.ask(replace(question, behind=behind))

    def confirm(
        self,
        asked: Line,
        action: Callable[[], object],
        *,
        on_no: Callable[[], object] | None = None,
        command: Act | None = None,
        ends_the_race: bool = False,
    ) -> None:
        self.interrupt(
            Question(
                Phase.CONFIRMING,
                asked,
                Topic.YES_NO,
                on_yes=action,
                on_no=on_no,
                confirms=command,
                ends_the_race=ends_the_race,
            )
        )

    def if_sure(self, sure: bool, asked: Line, action: Callable[[], object]) -> None:
        if sure:
            action()
        else:
            self.confirm(asked, action)

    def repeat(self) -> None:
        self.ask(self.question)

    def return_to(self, question: Question) -> None:
        """A task that was heard is not said again: an exact count would then pass for an echo."""
        if question.phase is Phase.OFFERING and question.behind:
            question = question.behind
        matter = question.first.matter
        is_known = question.told_at is not None and self.timeline.moment.presented == matter
        if isinstance(matter.within, Race) and matter != Matter.of_turn(self.race):
            self.go_on()  # The race has moved on since it was asked.
        elif question.phase is Phase.COUNT and is_known:
            self.catch_up()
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
