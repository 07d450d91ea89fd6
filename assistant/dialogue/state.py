"""The family and its race. Every change goes through here, to be stored and to be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..game.race import Race
from ..game.records import Player, Record, Undo
from ..language import load
from ..language.names import named_in
from ..messages.events import Scene
from ..messages.outputs import Line, Output, Speak
from ..messages.patches import Patch
from ..messages.utterances import Utterance
from .family.family import Family
from .questions import Question, interview_of


@dataclass(kw_only=True)
class UndoEntry:
    """One thing that the family did. The first five fields are as they were before it."""

    question: Question
    race: Race | None
    unfinished: Race | None
    races_begun: int
    is_setting_up: bool
    is_an_answer: bool = False
    """It answered a question of an interview."""
    reversal: list[Patch | Record | Speak] = field(default_factory=list)
    """What takes it back, in that order."""


class GameState:
    def __init__(self, family: Family, unfinished: Race | None) -> None:
        self.family = family
        self.unfinished = unfinished
        family.meet(unfinished.players if unfinished else ())
        self._race: Race | None = None
        self.races_begun = 0
        self.is_setting_up = False
        """The next race is being asked about, so the last one is no longer on."""
        self.is_a_new_evening = False
        """The family has been greeted, and not yet reminded of the story."""
        self.changes = 0
        """How many times the race has changed, or a lift was begun anew."""
        self.outputs: list[Output] = []
        self.undo_stack: list[UndoEntry] = []
        self.doing: UndoEntry | None = None
        self._mentioned: set[tuple[str, str]] = set()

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
        return self.has_raced and not self.is_setting_up

    @property
    def is_won(self) -> bool:
        return self.race.position.winner is not None

    @property
    def players(self) -> list[Player]:
        return self.race.players if self.is_racing else list(self.family.players)

    def named(self, heard: Utterance, among: Sequence[Player] | None = None) -> list[Player]:
        """The players who were named, by name or by the animal that is a child's face."""
        family, players = self.family, self.players if among is None else among
        if heard.intent and heard.intent.child:
            return [it for it in players if it.name == heard.intent.child]
        faces = {family.names.animals.get(it.animal, it.name): it for it in players}
        called = faces | {it.name: it for it in players}
        names = named_in(heard.text, list(called), load(family.language))
        return list(dict.fromkeys(called[name] for name in names))

    def is_first_mention(self, subject: str, child: Player) -> bool:
        """True once an evening. It is for what would nag if it were said each time."""
        is_first = (subject, child.key) not in self._mentioned
        self._mentioned.add((subject, child.key))
        return is_first

    def refresh(self) -> None:
        """Takes in the files as a parent has edited them. Undo must not overwrite that."""
        stored = self.family.stored()
        if stored and self.family.adopt(stored, unsaved=self.outputs):
            self.undo_stack.clear()

    # Outputs.

    @property
    def has_a_reply(self) -> bool:
        return any(not isinstance(output, Scene) for output in self.outputs)

    def emit(self, *outputs: Output) -> None:
        for output in outputs:
            if isinstance(output, Patch | Speak):
                if self.doing:
                    self.doing.reversal[:0] = self.family.opposite(output)
                self.family.note(output)
            self.outputs.append(output)

    def say(self, key: str, **values: object) -> None:
        self.emit(Line(key, values))

    def record(self, *records: Record) -> None:
        for record in records:
            if self.doing and self.doing.race is self._race:
                reversal, opposite = self.doing.reversal, self.race.opposite(record)
                is_covered = (
                    reversal and isinstance(reversal[0], Undo) and isinstance(opposite, Undo)
                )
                reversal[:0] = [opposite] if opposite and not is_covered else []
            self.race.push(record)
            self.emit(record)
            self.changes += 1

    # Undo.

    def entry(self, question: Question) -> UndoEntry:
        return UndoEntry(
            question=question,
            race=self._race,
            unfinished=self.unfinished,
            races_begun=self.races_begun,
            is_setting_up=self.is_setting_up,
        )

    def begin_entry(self, question: Question) -> None:
        """One undo will take back all that is changed from here to `end_entry`."""
        self.doing = self.entry(question)

    def end_entry(self, question: Question) -> None:
        """What changed nothing, and moved no interview on, is left off the stack."""
        entry, self.doing = self.doing, None
        if entry is None:
            return
        has_moved_on = entry.question.first.id != question.first.id and bool(
            entry.is_an_answer or interview_of(question)
        )
        if entry.reversal or entry.race is not self._race or has_moved_on:
            self.undo_stack.append(entry)

    def start_afresh(self) -> None:
        """Nothing up to here can be undone, but for what the race's own records hold."""
        self.undo_stack.clear()
        self.doing = None
