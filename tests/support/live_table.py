"""The session, its files and its live playback in this process. The test plays each clip out."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import msgspec
import numpy as np

from assistant.cli import arguments, wiring
from assistant.cli.context import Context
from assistant.dialogue.conversation import Conversation
from assistant.language.host import Host
from assistant.language.parser import parser_for
from assistant.messages.events import Said, Scene
from assistant.messages.outputs import Line
from assistant.messages.utterances import Utterance
from assistant.screen import parents
from assistant.session import playback
from assistant.session.inbox import Errand, Inbox, Typed
from assistant.session.loop import Audience, Session
from assistant.session.store import Store


class _Voice:
    def render(self, text):
        rendering = Future()
        rendering.set_result(np.zeros(1, np.float32))
        return rendering

    def forget(self):
        """It keeps nothing."""


class _NotingHost(Host):
    def __init__(self, language, lines, lessons):
        super().__init__(language, *([lessons.taught, lessons.uses] if lessons else []))
        self._noted, self._said = lines, []

    def say(self, line):
        is_replayed = any(line is earlier for earlier in self._said)
        self._noted[text := super().say(line)] = Line("replay") if is_replayed else line
        self._said.append(line)
        return text


class LiveTable:
    """Nothing is said until `listen` is called, so a test can act at any moment of a speech."""

    def __init__(self, home, *options, code="en", teaches=False):
        """With `teaches` the rules are explained, and the wordings go on from the last start."""
        given = arguments.parse(["play", *map(str, options)], code)
        self.family = family = wiring.family(
            Context(given, home, code), quick=given.new or given.resume
        )
        self.home, self.lines = home, {}
        """`lines` holds the line behind each sentence."""
        self.warnings, self.events, self.sentences = [], [], []
        """`sentences` are those that were said to their end."""
        self.store = store = Store(home, lambda key, **_: self.warnings.append(key))
        self.conversation = Conversation(family, store.unfinished(required=given.resume))
        store.inform(family)
        audience = Audience([self.events.append])
        sink = SimpleNamespace(play=lambda *_: None, cut=self._cut)
        self._presenter, self._is_cut = playback.LivePresenter(audience, sink), False
        self._clock = SimpleNamespace(monotonic=count(10, 10).__next__)
        language = Context(given, home, code).language
        self._session = Session(
            conversation=self.conversation,
            store=store,
            host=_NotingHost(language, self.lines, store.lessons if teaches else None),
            inbox=Inbox(),
            publish=audience,
            presenter=self._presenter,
            voice=_Voice(),
        )
        with patch.object(playback, "time", self._clock):
            self._session._act(self.conversation.start(resume=given.resume))

    def _cut(self):
        self._is_cut = True

    def close(self):
        self.store.close()

    @property
    def race(self):
        return self.conversation.view.race

    @property
    def names(self):
        return [player.name for player in self.race.players]

    @property
    def asked(self):
        return self.scene.asked.key

    @property
    def lifts(self):
        return [(turn.player.name, turn.count) for turn in self.race.position.turns]

    @property
    def phase(self):
        return self.conversation.view.phase.name

    @property
    def scene(self):
        """What the page shows."""
        return next(event for event in reversed(self.events) if isinstance(event, Scene))

    @property
    def is_speaking(self):
        return self._presenter.is_busy

    def listen(self, clips=1000, until=None):
        """Stops while a sentence that holds `until` is being said."""
        with patch.object(playback, "time", self._clock):
            for _ in range(clips):
                words = self._presenter.playing[1] if self._presenter.playing else ""
                if not self.is_speaking or (until and until in words and not self._is_cut):
                    break
                self.sentences += [words] if words and not self._is_cut else []
                self._is_cut = False
                self._presenter.clip_ended()
                self._session._speak()
        assert not until or until in words, [it for it in self.events if isinstance(it, Said)]
        return self

    def send(self, message):
        with patch.object(playback, "time", self._clock):
            self._session._take(message)
            self._session._speak()
        return self

    def tap(self, intent, prompt_id=None):
        prompt_id = self.scene.asked.prompt_id if prompt_id is None else prompt_id
        return self.send(Utterance("", intent, prompt_id=prompt_id))

    def say(self, text, prompt_id=None, after=10):
        """`after` is the time since the last question was told."""
        early = self._presenter.is_announcing
        wanted = self.conversation.expectation(early=early)
        heard = parser_for(self._session.host.language).utterance(text, wanted)
        prompt_id = wanted.prompt_id if prompt_id is None else prompt_id
        return self.send(
            replace(heard, spoken=True, start=after, end=after, prompt_id=prompt_id, early=early)
        )

    def type(self, *lines):
        """Each once the last reply has been said to its end."""
        for line in lines:
            self.listen().send(Typed(line))
        return self.listen()

    def _run(self, errand):
        self.send(errand)
        errand.done.result(0)
        return self

    def overview(self):
        return parents.overview(self.store, self.family)[0]

    def save(self, **change):
        """As the parents' page does. Raises what the page would be told."""
        change = msgspec.convert(change, parents.Change)
        save = partial(parents.patches, self.store, self.family, change)
        return self._run(Errand(save, starts_a_race=change.starts_a_race))

    def erase(self, name, *, forgets=False):
        shown = self.overview()
        children = [*shown["progress"], *shown["players"], *shown["others"]]
        key = next(it["key"] for it in children if it["name"] == name)
        return self._run(Errand(erase_child=key, forgets=forgets))
