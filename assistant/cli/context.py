"""What every command starts from: its options, the home folder and the language."""

import argparse
import sys
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from .. import language
from ..game.board import Board
from ..game.records import MOST_PLAYERS, Player
from ..messages import Settings, UnusableError, cause_of
from ..resources import MODEL
from ..storage import boards, models, settings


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

    def write(self, path: Path, content: bytes) -> None:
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

    def given_board(self) -> Board | None:
        return boards.read(self.options.board) if self.options.board else None

    def players(self, names: list[str]) -> tuple[Player, ...]:
        """A name that is in the settings keeps that child's variants."""
        saved = {player.name.casefold(): player for player in self.settings.players}
        names = [unicodedata.normalize("NFC", name.strip()) for name in names]
        try:
            if not 1 <= len(names) <= MOST_PLAYERS:
                raise ValueError(f"1 to {MOST_PLAYERS} players can play")
            return tuple(replace(saved.get(n.casefold()) or Player(n), name=n) for n in names)
        except ValueError as error:
            raise UnusableError("bad_option", option="--players", cause=error) from error
