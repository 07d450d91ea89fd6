"""All that reaches the session from other threads."""

import queue
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from ..audio.devices import Report
from ..extras import Extra
from ..messages.outputs import Speak
from ..messages.patches import Patch
from ..messages.utterances import Utterance
from .playback import Presenter
from .ports import EndOfInput

SIZE = 64


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Label:
    """The name of a picture that was tapped. It is spoken, and the dialogue is not told."""

    text: str


@dataclass(frozen=True)
class Microphone:
    """A page has been given its microphone, or has not."""

    works: bool


@dataclass(frozen=True)
class Switch:
    """Speak through this from now on."""

    presenter: Presenter


@dataclass(frozen=True)
class Errand:
    """A parent's change to the stored files. The session makes it, as it is their only writer."""

    changes: Callable[[], Sequence[Patch | Speak]] = tuple
    """It is called in the session's thread, and may raise what the parent is to be told."""
    erase_child: str = ""
    """The child's key."""
    forgets: bool = False
    """The child goes altogether, even if they are one of the players."""
    starts_a_race: bool = False
    installed: Collection[Extra] = ()
    """What has just been downloaded, and is to be used from now on."""
    removed: Collection[Extra] = ()
    """What is about to be deleted, and must no longer be used."""
    done: Future[None] = field(default_factory=Future)


Message = Typed | Label | Utterance | Report | Microphone | Switch | Errand | EndOfInput


class Inbox(queue.Queue[Message]):
    """Bounded, so that a file is read no faster than it is heard."""

    def __init__(self) -> None:
        super().__init__(SIZE)
