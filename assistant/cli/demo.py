"""`tortoise demo`: a synthetic player speaks, and the real recogniser listens."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import soxr

from ..audio import SAMPLE_RATE
from ..audio.devices import Captured
from ..dialogue.conversation import Conversation
from ..dialogue.etiquette import ECHO_ASKED_SECONDS
from ..dialogue.questions import Phase
from ..errors import UnusableError
from ..game.board import RACE_CARDS, Card
from ..hearing.listener import Listener
from ..hearing.model import Model
from ..language import Language
from ..language.host import Host
from ..messages.intents import Act
from ..messages.patches import Preference
from ..session.ear import Ear
from ..session.inbox import Inbox, Message
from ..session.loop import Session
from ..session.playback import Presenter
from ..session.ports import EndOfInput, Sink
from ..session.store import Store
from ..speaking import VOICE_RATE
from ..speaking.engine import Engine, first_working
from . import second, voices, wiring
from .context import Context

MOST_ANSWERS = 400
SPREAD = 0.1


def _phrase(language: Language, act: Act, name: str = "", number: int = 0) -> str:
    phrases = language.phrases
    return phrases.example(next(p for p in phrases.of(act) if p.name == name), number)


def _answers(conversation: Conversation, language: Language, rng: random.Random) -> Iterator[str]:
    meant: int | Card = 0
    spell = language.numbers.spell
    for _ in range(MOST_ANSWERS):
        view = conversation.view
        assert view.race
        match view.phase:
            case Phase.FINISH:
                return
            case Phase.TASK:
                yield spell(meant := rng.choice(view.race.board.tasks))
            case Phase.HARE:
                meant = rng.choice(view.race.board.hare_cards())
                yield _phrase(language, Act.CARD, meant)
            case Phase.COUNT:
                task = view.race.position.task
                meant = min(RACE_CARDS, max(1, round(rng.gauss(task - 0.7, task * SPREAD))))
                counted = ", ".join(spell(n + 1) for n in range(meant))
                outright = rng.choice([spell(meant), _phrase(language, Act.LIFTED, number=meant)])
                yield counted if meant < 13 else outright
            case _:
                right = view.asked.value == meant
                yield language.phrases.of(Act.YES if right else Act.NO)[0].words[0]
    raise UnusableError("demo_stuck")


def _sounds(answers: Iterator[str], engine: Engine, sink: Sink | None) -> Iterator[Message]:
    def silence(seconds: float) -> Captured:
        return Captured(np.zeros(int(seconds * SAMPLE_RATE), np.float32))

    for answer in answers:
        yield silence(ECHO_ASKED_SECONDS + 0.5)  # The time that a lift takes.
        if (sound := engine.render(answer, 0.9)) is not None:
            if sink:
                sink.play(sound * 0.4, VOICE_RATE)
            yield Captured(soxr.resample(sound * 0.4, VOICE_RATE, SAMPLE_RATE))
        yield silence(4)
    yield EndOfInput()


class _PlayersInbox(Inbox):
    """Asks the player for more only when all else has been dealt with."""

    player: Iterator[Message]

    def get(self, block: bool = True, timeout: float | None = None) -> Message:
        return next(self.player) if self.empty() else super().get()


def run(context: Context) -> None:
    given = context.options
    given.track = given.track or "short"
    family = wiring.family(context, quick=True)
    family.note(Preference({"bedtime": ""}))  # It is for the children, and is not saved.
    model = Model(context.model_folder(), context.language)
    with ExitStack() as stack:
        listener = Listener(model, second.consultant(context, stack, is_live=False))
        engine = stack.enter_context(closing(first_working(context.code)))
        sink = None
        try:
            sink = None if given.mute else wiring.patient_sink(context, stack)
        except UnusableError:
            if given.save_audio:
                raise
            context.warn("silent")
        # A demonstration must not push the family's own race into the history.
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store = stack.enter_context(closing(Store(scratch, context.warn)))
        conversation, inbox = Conversation(family), _PlayersInbox()
        answers = _answers(conversation, context.language, random.Random(given.seed))
        inbox.player = _sounds(answers, engine, sink)
        publish = wiring.audience(context, inbox, store, family, stack)
        Session(
            conversation=conversation,
            store=store,
            host=Host(context.language),
            inbox=inbox,
            publish=publish,
            presenter=Presenter(publish, sink),
            voice=voices.start(context, stack) if sink else None,
            ear=Ear(listener, cancel_echo=False, is_live=False),
        ).run()
