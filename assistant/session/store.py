"""Every stored file of a game goes through here. What the disk refuses is kept, and tried again."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from pathlib import Path

from .. import register
from ..dialogue.family.family import Family, Stored
from ..dialogue.family.memory import Memory
from ..errors import UnusableError, cause_of
from ..files import clear_drafts
from ..game.board import Board, Track
from ..game.race import Race
from ..game.records import Header, Player, Record
from ..game.results import Result
from ..messages.outputs import Line, Output, Reopen
from ..messages.patches import BoardLearnt, ForTonight, SettingsPatch
from ..storage import boards, erasing, history, journal, lessons, settings, tonight

LATEST_RACES = 5
RETRY_SECONDS = 2


class Store:
    """Only the session's thread may call what writes. A refusal gives one warning."""

    def __init__(self, home: Path, warn: Callable[..., object]) -> None:
        self.home = home
        self._warn = warn
        self._reported: list[str] = []
        self._journal = journal.Journal(home)
        self._finished: Race | None = None
        """The race in the journal, if it was over before this start."""
        self._family: Family | None = None
        self._saved_tonight: tuple[tonight.Kept, int] | None = None
        self._patches: list[SettingsPatch] = []
        self._boards: dict[Track, Board | None] = {}
        """These and the patches are still to be written."""
        self.refusal: UnusableError | None = None
        """Why something is still to be written."""
        self._has_warned, self._tried_at = False, 0.0
        self.faults: list[UnusableError] = []
        """Those of the files that are read only once, and that are left as they are."""
        with suppress(OSError):  # The first write will meet it again.
            self._journal.claim()
            clear_drafts(home)
        self.lessons, self._saved_lessons = lessons.Lessons(), None
        try:
            self._saved_lessons = lessons.read(home)
            self.lessons = deepcopy(self._saved_lessons)
        except UnusableError as error:
            self.faults.append(error)
        self.report(self.faults)

    def close(self) -> None:
        self.flush()
        self._warn_once()
        self._journal.close()

    # Reading.

    def report(self, faults: Iterable[UnusableError]) -> None:
        """Each is told once, in the terminal. Any thread may call it."""
        for fault in faults:
            if str(fault) not in self._reported:
                self._reported.append(str(fault))
                self._warn(fault.key, **fault.values)

    def unfinished(self, *, required: bool) -> Race | None:
        try:
            stored = self._journal.last_race()
        except UnusableError as error:
            if required or error.key == "later_race":
                raise
            self.report([error])
            return None
        race = stored.race if stored else None
        self.report([stored.damage] if stored and stored.damage else [])
        if race and (race.position.winner or race.is_deserted):
            self._finished, race = race, None
        if required and race is None:
            raise UnusableError("nothing_to_resume")
        return race

    def inform(self, family: Family) -> None:
        """Gives the family its history, tonight's choices, and the files as they are edited."""
        family.memory, family.stored = self._memory(), self._stored
        try:
            kept = tonight.read(self.home, register.checksum(family.usual))
        except UnusableError as error:
            self.faults.append(error)
            self.report([error])
            return
        self._family = family
        family.note(ForTonight({"bedtime": kept.bedtime, "limit": kept.limit}))
        if kept.playing and not family.options.players:
            family.note(ForTonight({"playing": kept.playing}))
            self._saved_tonight = kept, register.checksum(family.usual)

    def _results(self, files: Sequence[Path]) -> list[Result]:
        found, faults = history.results(files)
        with suppress(OSError):  # A terminal that has gone must not end the thread.
            self.report(faults)
        return found

    def _memory(self) -> Memory:
        """The history is read in the background, so that a long one does not delay the start."""
        files, whole = journal.earlier_files(self.home), Future[list[Result]]()
        last = [Result.of(self._finished)] if self._finished else []
        latest = self._results(files[-LATEST_RACES:]) + last
        threading.Thread(
            target=lambda: whole.set_result(self._results(files[:-LATEST_RACES])), daemon=True
        ).start()
        return Memory(whole.result, latest)

    def read(self) -> tuple[Stored, list[UnusableError]]:
        """The settings and boards as they will be once all is written, and their mistakes."""
        patches, learnt = list(self._patches), dict(self._boards)
        saved, own, faults = None, dict[Track, Board | None](), []
        try:
            saved = reduce(register.patched, patches, settings.read(self.home))
        except UnusableError as error:
            faults.append(error)
        for track in boards.own_tracks(self.home):
            try:
                own[track] = boards.of_track(self.home, track)
            except UnusableError as error:
                own[track] = None
                faults.append(error)
        own = {track: it for track, it in (own | learnt).items() if it or track not in learnt}
        return Stored(saved, own), faults

    def _stored(self) -> Stored:
        stored, faults = self.read()
        self.report(faults)
        return stored

    # Writing.

    def keep(self, outputs: Sequence[Output]) -> list[Line]:
        """Stores what the dialogue has decided. Returns the warning to say, if one is due."""
        header, records = None, list[Record]()
        for output in outputs:
            if isinstance(output, Header):
                header, records = output, []
            elif isinstance(output, Record):
                records.append(output)
            elif isinstance(output, Reopen):
                self._journal.reopen()
            elif isinstance(output, BoardLearnt):
                self._boards[output.track] = output.board
            elif isinstance(output, SettingsPatch):
                self._patches.append(output)
        self._journal.add(header, records)
        self.flush()
        return [Line("not_saving")] if self._warn_once() else []

    def save(self, changes: Sequence[Output]) -> None:
        """A parent waits for the outcome, so these are written now, or else it raises."""
        self._write_settings()
        self._write_boards()
        settings.apply(self.home, [it for it in changes if isinstance(it, SettingsPatch)])
        for learnt in (it for it in changes if isinstance(it, BoardLearnt)):
            boards.save(self.home, learnt.track, learnt.board)

    def erase_child(
        self, key: str, known: Sequence[Player], *, stays: bool
    ) -> tuple[Callable[[Player], Player], list[UnusableError]]:
        """Raises, and erases nothing, while a race or a name is still to be written."""
        self._journal.flush()
        self._write_settings()
        outcome = erasing.one_child(self.home, key, known, stays=stays)
        self._saved_tonight = None
        with suppress(UnusableError):  # One that cannot be read goes to the history as it is.
            self._journal.last_race()
        return outcome

    def retry(self) -> None:
        """It may be called at any rate."""
        if self.refusal and time.monotonic() > self._tried_at + RETRY_SECONDS:
            self.flush()

    def flush(self) -> None:
        """One file that is refused does not hold up the others."""
        refusal, self._tried_at = None, time.monotonic()
        writes = self._journal.flush, self._write_settings, self._write_boards, self._write_lessons
        for write in (*writes, self._write_tonight):
            try:
                write()
            except (OSError, UnusableError) as error:
                cause = error.values.get("cause") if isinstance(error, UnusableError) else None
                refusal = UnusableError(
                    "not_saving", path=self.home, cause=cause or cause_of(error)
                )
        self.refusal = refusal

    def _warn_once(self) -> bool:
        if self.refusal is None or self._has_warned:
            return False
        self._has_warned = True
        self.report([self.refusal])
        return True

    def _write_settings(self) -> None:
        if self._patches:
            settings.read(self.home)  # They wait while the file has a mistake in it.
            try:
                settings.apply(self.home, self._patches)
            except UnusableError:  # They clash with what a parent has written, which stands.
                self._patches = []
                raise
            self._patches = []

    def _write_boards(self) -> None:
        for track, board in list(self._boards.items()):
            boards.save(self.home, track, board)
            del self._boards[track]

    def _write_tonight(self) -> None:
        if family := self._family:
            limit = None if family.tonight.has_ended else family.tonight.limit
            kept = tonight.Kept(family.unusual_players, family.tonight.bedtime, limit)
            if (now := (kept, register.checksum(family.usual))) != self._saved_tonight:
                tonight.save(self.home, *now)
                self._saved_tonight = now

    def _write_lessons(self) -> None:
        if self._saved_lessons not in (None, self.lessons):
            lessons.save(self.home, self.lessons)
            self._saved_lessons = deepcopy(self.lessons)
