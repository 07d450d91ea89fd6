"""Puts on disk what the dialogue decides, before it is announced; and reads what is there."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import TypeVar

from ..dialogue.family.evening import Stored
from ..dialogue.family.memory import Memory
from ..errors import UnusableError, cause_of
from ..files import clear_drafts
from ..game.race import Race
from ..game.records import Header, Player, Record
from ..game.results import Result
from ..messages.outputs import Line, Output, Reopen
from ..messages.patches import BoardLearnt, ForTonight, Patch
from ..storage import boards, history, journal, lessons, settings

LATEST_RACES = 5

T = TypeVar("T")

log = logging.getLogger(__name__)


class Store:
    """A disk that refuses gives one warning, and play goes on."""

    def __init__(self, home: Path, warn: Callable[..., object]) -> None:
        self.home = home
        self._warn = warn
        self._journal = journal.Journal(home)
        self._saved_lessons = lessons.read(home)
        self.lessons = deepcopy(self._saved_lessons) or lessons.Lessons()
        self._finished: Race | None = None
        """The race in the journal, if it was over before this start."""
        self._edited: Stored | None = None
        self._faults: list[tuple[str, dict[str, object]]] = []
        self._trouble: Exception | None = None
        self._warned = False
        try:
            self._journal.claim()
            clear_drafts(home)
        except OSError as error:
            self._trouble = error

    def close(self) -> None:
        self._journal.close()

    def unfinished(self, *, required: bool) -> Race | None:
        path = self._journal.path
        try:
            race = self._journal.last_race()
        except journal.LaterVersionError as error:
            raise UnusableError("later_race", path=path, version=error.version) from error
        except (OSError, ValueError) as error:
            if required:
                raise UnusableError("cannot_resume", path=path, cause=cause_of(error)) from error
            log.warning("the last race cannot be read, and goes to the history: %s", error)
            return None
        if race and race.position.winner:
            self._finished, race = race, None
        if required and race is None:
            raise UnusableError("nothing_to_resume")
        return race

    def memory(self) -> Memory:
        """The history is read in the background, so that a long one does not delay the start."""
        files, whole = journal.earlier_files(self.home), Future[list[Result]]()
        last = [Result.of(self._finished)] if self._finished else []
        latest = history.results(files[-LATEST_RACES:])[0] + last
        threading.Thread(
            target=lambda: whole.set_result(history.results(files[:-LATEST_RACES])[0]), daemon=True
        ).start()
        return Memory(whole.result, latest)

    def erase_child(self, key: str, *, plays_tonight: bool) -> Callable[[Player], Player]:
        forgotten = history.erase_child(self.home, key, plays_tonight=plays_tonight)
        with suppress(ValueError):  # One that cannot be read goes to the history as it is.
            self._journal.last_race()
        return forgotten

    def _readable(self, read: Callable[..., T], *arguments: object) -> T | None:
        try:
            return read(self.home, *arguments)
        except UnusableError as error:
            if (error.key, error.values) not in self._faults:
                self._faults.append((error.key, error.values))
                self._warn(error.key, **error.values)
            return None

    def edited(self) -> Stored | None:
        """The settings and boards, unless they are as at the last call, with no write since."""
        tracks = boards.own_tracks(self.home)
        stored = Stored(
            self._readable(settings.read),
            {track: self._readable(boards.of_track, track) for track in tracks},
        )
        before, self._edited = self._edited, stored
        return None if stored == before else stored

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnusableError) as error:
            self._trouble = error

    def keep(self, outputs: Sequence[Output]) -> list[Line]:
        """Returns the warning to say, if one is due."""
        header, records, patches = None, list[Record](), list[Patch]()
        for output in outputs:
            with self._trying():
                if isinstance(output, Header):
                    header, records = output, []
                elif isinstance(output, Record):
                    records.append(output)
                elif isinstance(output, Reopen):
                    self._journal.reopen()
                elif isinstance(output, BoardLearnt):
                    boards.save(self.home, output.track, output.board)
                    self._edited = None
                elif isinstance(output, Patch):
                    patches.append(output)
        if any(not isinstance(patch, ForTonight) for patch in patches):
            with self._trying():
                settings.apply(self.home, patches)
                self._edited = None
        if header or records:
            with self._trying():
                self._journal.write(header, records)
        if self._trouble is None or self._warned:
            return []
        self._warned = True
        trouble = self._trouble
        cause = trouble.values.get("cause") if isinstance(trouble, UnusableError) else None
        self._warn("not_saving", path=self.home, cause=cause or cause_of(trouble))
        return [Line("not_saving")]

    def keep_lessons(self) -> None:
        if self._saved_lessons not in (None, self.lessons):
            self._saved_lessons = deepcopy(self.lessons)
            with self._trying():
                lessons.save(self.home, self.lessons)
