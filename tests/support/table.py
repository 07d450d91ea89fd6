"""The dialogue alone, with a clock that the test turns."""

from dataclasses import replace
from datetime import datetime

from assistant.cli.wiring import names_in
from assistant.dialogue.conversation import Conversation
from assistant.dialogue.family.evening import Options
from assistant.dialogue.family.family import Family
from assistant.game.board import Card
from assistant.game.records import Player
from assistant.language import load
from assistant.language.host import Host
from assistant.language.parser import parser_for
from assistant.messages.outputs import Line
from assistant.messages.settings import Settings
from assistant.storage.boards import assumed

EVENING = datetime(2026, 3, 2, 19).timestamp()
DOUBTFUL = 0.75
LAYING_THE_TRACK = ("ready",) * 4
"""The short track's row, and its three carrots."""


class Table:
    def __init__(
        self, code="en", task=15, card="hop2", finish=30, quick=True, settings=None, **options
    ):
        self.language = load(code)
        self.host = Host(self.language, set())
        board = replace(
            assumed()["long"], finish=finish, carrots=(4,), tasks=(task,), hare={Card(card): 1}
        )
        chosen = Options(board=board if quick else None, quick=quick, **{"seed": 0} | options)
        self.family = Family(
            settings=settings or Settings(players=(Player("Anna"),) if quick else ()),
            assumed=assumed(),
            language=code,
            names_in=names_in,
            options=chosen,
            clock=lambda: EVENING + self.now,
        )
        self.now = 0.0
        self.conversation = Conversation(self.family)
        self._take(self.conversation.start())

    @property
    def position(self):
        return self.conversation.view.race.position

    @property
    def race(self):
        return self.conversation.view.race

    @property
    def names(self):
        return [player.name for player in self.race.players]

    @property
    def counts(self):
        return [turn.count for turn in self.position.turns]

    @property
    def phase(self):
        return self.conversation.view.phase.name

    def _take(self, outputs):
        self.outputs = outputs
        for output in outputs:
            self.conversation.presented(output)
        self.language = self.host.language = load(self.family.language)
        self.lines = lines = [output for output in outputs if isinstance(output, Line)]
        self.keys = [line.key for line in lines]
        self.sentences = list(filter(None, map(self.host.say, lines)))
        if lines:
            self.conversation.finished_speaking(self.now)
        return self

    def hear(self, utterance):
        return self._take(self.conversation.hear(utterance, self.now))

    def say(self, *args, **details):
        return self.hear(self.heard(*args, **details))

    def heard(self, text, after=10, spoken=True, sure=True, **details):
        self.now += after
        heard = parser_for(self.language).utterance(text, self.conversation.expectation())
        details = {"confidence": heard.confidence if sure else DOUBTFUL} | details
        return replace(heard, spoken=spoken, start=self.now, end=self.now, **details)

    def type(self, text):
        return self.say(text, after=0, spoken=False)

    def wait(self, seconds, counting=False):
        self.now += seconds
        return self._take(self.conversation.tick(self.now, someone_is_answering=counting))
