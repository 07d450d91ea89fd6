"""The command line. Each command lives in the module of its name, which has a `run`."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from .. import __version__
from ..causes import Cause
from ..errors import cause_of
from ..language import SOURCE_LANGUAGE, available, code_for, explain, message, read

T = TypeVar("T")
Words = dict[str, str]
"""The contents of `help.toml`."""

DEFAULT_PORT = 8765
DEALERS = ("assistant", "table")
LONGEST_COMPLAINT = 300
MOST_MINUTES = 300
HEADINGS = {"usage": "usage", "positional arguments": "arguments", "options": "options"}
"""argparse's own, and their keys in `help.toml`."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, *, code: str, **options: Any) -> None:
        super().__init__(allow_abbrev=False, add_help=False, **options)
        self._code, self._words = code, read(code, "help", Words)
        self.add_argument("-h", "--help", action="help", help=self._words["help"])

    def format_help(self) -> str:
        text = super().format_help()
        for heading, key in HEADINGS.items():
            text = text.replace(f"{heading}:", f"{self._words[key]}:", 1)
        return text

    def error(self, complaint: str) -> NoReturn:
        cause = complaint[:LONGEST_COMPLAINT]
        self.exit(2, message(self._code, "bad_usage", command=self.prog, cause=cause) + "\n")

    def reading(self, convert: Callable[[str], T]) -> Callable[[str], T]:
        """An argument's `type`, whose ValueError is told in the parent's language."""

        def converted(given: str) -> T:
            try:
                return convert(given)
            except ValueError as error:
                raise argparse.ArgumentTypeError(explain(self._code, cause_of(error))) from error

        return converted


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) < 65536):
        raise ValueError(Cause("bad_port", value=repr(text[:50])))
    return int(text)


def _minutes(text: str) -> float:
    is_a_number = re.fullmatch(r"[0-9]*[.,]?[0-9]+", text)
    minutes = float(text.replace(",", ".")) if is_a_number else 0
    if not 0 < minutes <= MOST_MINUTES:
        raise ValueError(Cause("bad_minutes", most=MOST_MINUTES, value=repr(text[:50])))
    return minutes


def _name(given: str) -> str:
    """Python passes on bytes that are no text in the system's encoding. No file can hold them."""
    if given.encode(errors="replace").decode() != given:
        raise ValueError(Cause("not_text"))
    return given


def _language(parser: _Parser, words: Words) -> None:
    parser.add_argument(
        "--lang", type=parser.reading(code_for), metavar="|".join(available()), help=words["lang"]
    )


def _model(parser: _Parser, words: Words) -> None:
    parser.add_argument("--model", type=Path, metavar=words["PATH"], help=words["model"])
    parser.add_argument("--alone", action="store_true", help=words["alone"])


def _board(parser: _Parser, words: Words) -> None:
    parser.add_argument("--track", choices=("long", "short"), help=words["track"])
    parser.add_argument("--board", type=Path, metavar=words["FILE"], help=words["board"])


def _race(parser: _Parser, words: Words) -> None:
    add = parser.add_argument
    _board(parser, words)
    _model(parser, words)
    add(
        "--players",
        type=parser.reading(_name),
        metavar=words["NAMES"] + "|N",
        help=words["players"],
    )
    add("--young", action="store_true", help=words["young"])
    add("--tasks", choices=DEALERS, help=words["tasks"])
    add("--hare", choices=DEALERS, help=words["hare"])
    add("--practice", action="store_true", help=words["practice"])
    add("--seed", type=int, metavar="N", help=words["seed"])
    add("--json", action="store_true", help=words["json"])
    add(
        "--screen",
        type=parser.reading(_port),
        nargs="?",
        const=DEFAULT_PORT,
        metavar="PORT",
        help=words["screen"],
    )
    add("--network", action="store_true", help=words["network"])
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--mute", action="store_true", help=words["mute"])
    output.add_argument("--save-audio", type=Path, metavar=words["FILE"], help=words["save_audio"])


def _play(parser: _Parser, words: Words) -> None:
    add = parser.add_argument
    _race(parser, words)
    add("--new", action="store_true", help=words["new"])
    add("--resume", action="store_true", help=words["resume"])
    add("--standby", action="store_true", help=words["standby"])
    add("--minutes", type=parser.reading(_minutes), metavar="N", help=words["minutes"])
    parser.set_defaults(yes=False)  # The offer of the extras is always asked.
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--text", action="store_true", help=words["text"])
    source.add_argument("--audio", type=Path, metavar=words["FILE"], help=words["audio"])
    add("--sound", choices=("devices", "page"), help=words["sound"])


def _hear(parser: _Parser, words: Words) -> None:
    _model(parser, words)
    parser.add_argument(
        "--expect", required=True, choices=("count", "yes-no", "hare-card", "anything")
    )
    parser.add_argument("files", nargs="+", metavar=words["FILE"])


def _settings(parser: _Parser, words: Words) -> None:
    add = parser.add_argument
    add(
        "--players",
        type=parser.reading(_name),
        metavar=words["NAMES"],
        help=words["settings_players"],
    )
    add(
        "--rename",
        type=parser.reading(_name),
        nargs=2,
        metavar=(words["OLD"], words["NEW"]),
        help=words["settings_rename"],
    )
    add(
        "--microphone",
        type=parser.reading(_name),
        metavar=words["NAME"],
        help=words["settings_device"],
    )
    add(
        "--speaker",
        type=parser.reading(_name),
        metavar=words["NAME"],
        help=words["settings_device"],
    )
    add("--bedtime", metavar="HH:MM", help=words["settings_bedtime"])
    add("--voice", choices=("system", "natural"), help=words["settings_voice"])


def _history(parser: _Parser, words: Words) -> None:
    parser.add_argument("--export", type=Path, metavar=words["FILE"], help=words["history_export"])
    parser.add_argument("--erase", action="store_true", help=words["history_erase"])
    parser.add_argument("--yes", action="store_true", help=words["history_yes"])


def _models(parser: _Parser, words: Words) -> None:
    parser.add_argument(
        "action", nargs="?", default="list", choices=("list", "get", "use", "remove")
    )
    parser.add_argument("name", nargs="?", default="", metavar=words["NAME"])


def _record(parser: _Parser, words: Words) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar=words["FOLDER"], help=words["record_folder"])
    add(
        "--speaker",
        type=parser.reading(_name),
        default="child",
        metavar=words["NAME"],
        help=words["record_speaker"],
    )
    add("--age", type=int, metavar="N", help=words["record_age"])
    add("--test", action="store_true", help=words["record_test"])
    add("--yes", action="store_true", help=words["record_yes"])


def _doctor(parser: _Parser, words: Words) -> None:
    parser.add_argument("--voice", action="store_true", help=words["doctor_voice"])
    parser.add_argument("--yes", action="store_true", help=words["doctor_yes"])


def _service(parser: _Parser, words: Words) -> None:
    parser.add_argument("action", choices=("install", "remove"))


def _print(parser: _Parser, words: Words) -> None:
    _board(parser, words)
    parser.add_argument("file", type=Path, metavar=words["FILE"] + ".pdf")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")


COMMANDS = {
    "play": _play,
    "demo": _race,
    "hear": _hear,
    "settings": _settings,
    "history": _history,
    "models": _models,
    "record": _record,
    "doctor": _doctor,
    "service": _service,
    "print": _print,
}


def language_in(words: list[str]) -> str | None:
    """The value of --lang, even among words that cannot be parsed."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    name: str | None = parser.parse_known_args(words)[0].lang
    return name


def build(code: str) -> argparse.ArgumentParser:
    words = read(code, "help", Words)
    parser = _Parser(code=code, prog="tortoise", description=words["description"])
    _language(parser, words)
    parser.add_argument("--version", action="version", version=__version__, help=words["version"])
    commands = parser.add_subparsers(dest="command", metavar=words["COMMAND"])
    for name, define in COMMANDS.items():
        command = commands.add_parser(name, code=code, help=words[name], description=words[name])
        _language(command, words)
        define(command, words)
    return parser


def parse(words: list[str], code: str = SOURCE_LANGUAGE) -> argparse.Namespace:
    if words[:1] == ["--lang"] and words[2:3] and words[2] in (*COMMANDS, "-h", "--help"):
        words = [words[2], *words[:2], *words[3:]]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["play", *words]
    if "--players" in words[:-1]:  # A name may begin with a dash.
        at = words.index("--players")
        if not words[at + 1].startswith("--"):
            words = [*words[:at], f"--players={words[at + 1]}", *words[at + 2 :]]
    return build(code).parse_args(words)
