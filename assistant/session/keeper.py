"""Puts on disk what the dialogue decides, before it is announced."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..game.race import Race
from ..game.records import Header, Record
from ..messages import BoardLearnt, Line, Output, Preference, UnusableError, cause_of
from ..storage import boards, settings
from ..storage.journal import Journal

log = logging.getLogger(__name__)


class Keeper:
    """A disk that refuses gives one warning, and play goes on."""

    def __init__(self, home: Path, warn: Callable[..., object]) -> None:
        self.home = home
        self._warn = warn
        self._journal = Journal(home)
        self._lessons = settings.lessons(home)
        self.taught = set(self._lessons)
        self._trouble: Exception | None = None
        self._warned = False
        try:
            self._journal.claim()
        except OSError as error:
            self._trouble = error

    def close(self) -> None:
        self._journal.close()

    def unfinished(self, *, required: bool) -> Race | None:
        try:
            race = self._journal.unfinished()
        except (OSError, ValueError) as error:
            if required:
                path, cause = self._journal.path, cause_of(error)
                raise UnusableError("cannot_resume", path=path, cause=cause) from error
            log.warning("the last race cannot be read, and goes to the history: %s", error)
            return None
        if required and race is None:
            raise UnusableError("nothing_to_resume")
        return race

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnusableError) as error:
            self._trouble = error

    def keep(self, outputs: Sequence[Output]) -> list[Line]:
        """Returns the warning to say, if one is due."""
        header, records = None, list[Record]()
        for output in outputs:
            with self._trying():
                if isinstance(output, Header):
                    header, records = output, []
                elif isinstance(output, Record):
                    records.append(output)
                elif isinstance(output, Preference):
                    settings.save(self.home, output.values)
                elif isinstance(output, BoardLearnt):
                    boards.save(self.home, output.track, output.board)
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
        if self.taught != self._lessons:
            self._lessons = set(self.taught)
            with self._trying():
                settings.save_lessons(self.home, self.taught)
