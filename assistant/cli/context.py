"""What every command starts from: its options, the home folder and the language."""

import argparse
import sys
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .. import language, register
from ..causes import Cause
from ..errors import UnusableError, cause_of
from ..files import make_private, own_paths
from ..game import results
from ..game.board import Board
from ..game.records import MOST_PLAYERS, Player
from ..messages.settings import Settings
from ..resources import MODEL
from ..storage import boards, journal, models, settings


@dataclass
class Context:
    options: argparse.Namespace
    home: Path
    code: str

    @cached_property
    def settings(self) -> Settings:
        return settings.read(self.home)

    @property
    def language(self) -> language.Language:
        return language.load(self.code)

    def text(self, key: str, /, **values: object) -> str:
        return language.message(self.code, key, **values)

    def tell(self, key: str, /, **values: object) -> None:
        print(self.text(key, **values))

    def warn(self, key: str, /, **values: object) -> None:
        print(self.text(key, **values), file=sys.stderr)

    def refuse_own_file(self, path: Path) -> None:
        """What is written for the family must not replace what is kept for them."""
        own, target = own_paths(self.home), path.resolve()
        is_ours = any(target.is_relative_to(it.resolve()) for it in own)
        stored = filter(Path.is_file, [*own, *journal.race_files(self.home)])
        if is_ours or (path.exists() and any(map(path.samefile, stored))):
            raise UnusableError("own_file", path=path, home=self.home)

    def write(self, path: Path, content: bytes) -> None:
        self.refuse_own_file(path)
        make_private(path)
        try:
            path.write_bytes(content)
        except OSError as error:
            raise UnusableError("unwritable_file", path=path, cause=cause_of(error)) from error
        self.tell("written", path=path)

    def agrees(self, question: str) -> bool:
        """True with --yes, or when someone at the keyboard says so."""
        if self.options.yes or not sys.stdin.isatty():
            return bool(self.options.yes)
        yes = self.text("yes_letter")
        print(f"{question} [{yes}/n] ", end="", flush=True)
        return sys.stdin.readline().strip().lower().startswith(yes)

    def require_agreement(self, key: str, /, **values: object) -> None:
        question = self.text(key, **values)
        if not self.agrees(question):
            raise UnusableError(
                "declined" if sys.stdin.isatty() else "needs_yes", question=question
            )

    def model_folder(self) -> Path:
        if given := getattr(self.options, "model", None):
            return models.folder_of(given, self.home)
        name = self.settings.models.get(self.code)
        if name and name not in models.installed(self.home):
            raise UnusableError("unknown_model", name=name)
        return models.installed(self.home)[name] if name else MODEL

    def register_if_readable(self) -> tuple[Player, ...]:
        """For a command that must work beside a broken settings file."""
        try:
            return tuple(register.everyone(self.settings))
        except UnusableError as error:
            self.warn(error.key, **error.values)
            return ()

    def given_board(self) -> Board | None:
        return boards.read(self.options.board) if self.options.board else None

    def players(self, names: list[str]) -> tuple[Player, ...]:
        """A name that is in the register is that child."""
        names = [unicodedata.normalize("NFC", name.strip()) for name in names]
        try:
            if not 1 <= len(names) <= MOST_PLAYERS:
                raise ValueError(Cause("player_count", most=MOST_PLAYERS))
            known = register.everyone(self.settings)
            players = tuple(register.named(name, known) for name in names)
            results.require_different_names(players)
            return players
        except ValueError as error:
            raise UnusableError("bad_option", option="--players", cause=cause_of(error)) from error
