"""The command line. Each command lives in the module of its name, which has a `run`."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from .. import __version__
from ..language import SOURCE_LANGUAGE, available, code_for, message, translate
from ..text import TYPED, decoded

DEFAULT_PORT = 8765
DEALERS = ("assistant", "table")
LONGEST_COMPLAINT = 300


class _Formatter(argparse.HelpFormatter):
    """Translates argparse's own words and ours, as the help is laid out."""

    def __init__(self, prog: str, *, code: str) -> None:
        super().__init__(prog)
        self._translate = partial(translate, code)

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        prefix = self._translate("usage") + ": " if prefix is None else prefix
        super().add_usage(usage, actions, groups, prefix)

    def start_section(self, heading: str | None) -> None:
        super().start_section(heading and self._translate(heading))

    def add_text(self, text: str | None) -> None:
        super().add_text(text and self._translate(text))

    def _get_help_string(self, action: argparse.Action) -> str:
        return self._translate(action.help or "")

    def _metavar_formatter(self, action: argparse.Action, default_metavar: str) -> Any:
        names = super()._metavar_formatter(action, default_metavar)
        return lambda amount: tuple(map(self._translate, names(amount)))


class _Parser(argparse.ArgumentParser):
    def __init__(self, *, code: str, **options: Any) -> None:
        formatter: Any = partial(_Formatter, code=code)
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)
        self._code = code

    def error(self, complaint: str) -> NoReturn:
        cause = complaint[:LONGEST_COMPLAINT]
        self.exit(2, message(self._code, "bad_usage", command=self.prog, cause=cause) + "\n")


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {text[:50]!r}")
    return int(text)


def _code(name: str) -> str:
    try:
        return code_for(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from error


def _name(given: str) -> str:
    """A terminal that is not UTF-8 hands over bytes, which no file of ours could hold."""
    try:
        return decoded(given.encode(errors="surrogateescape"), TYPED)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from error


def _language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        type=_code,
        metavar="|".join(available()),
        help="default: saved, else the system's",
    )


def _model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, metavar="PATH", help="a Vosk model's folder or zip")
    parser.add_argument("--alone", action="store_true", help="listen without Parakeet")


def _board(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--track", choices=("long", "short"), help="default: saved, else long")
    parser.add_argument(
        "--board", type=Path, metavar="FILE", help="a TOML file, in place of a track"
    )


def _race(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _board(parser)
    _model(parser)
    add(
        "--players",
        type=_name,
        metavar="NAMES|N",
        help="Anna,Ben or a number: 1 to 8, in turn order",
    )
    add("--young", action="store_true", help="Young Tortoise: a few too many still scores")
    add("--tasks", choices=DEALERS, help="who deals the task cards")
    add("--hare", choices=DEALERS, help="who deals the Hare's cards")
    add("--practice", action="store_true", help="the Tortoise runs alone")
    add("--seed", type=int, metavar="N", help="fix every turn's task and Hare card")
    add("--json", action="store_true", help="print events as JSON Lines, and nothing else")
    add("--screen", type=_port, nargs="?", const=DEFAULT_PORT, metavar="PORT", help="serve a page")
    add("--network", action="store_true", help="open that page to the home network")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--mute", action="store_true", help="render no speech")
    output.add_argument(
        "--save-audio", type=Path, metavar="FILE", help="write speech to a WAV file"
    )


def _play(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _race(parser)
    add("--new", action="store_true", help="start at once, with no questions and no lessons")
    add("--resume", action="store_true", help="go on at once with the unfinished race")
    add("--standby", action="store_true", help="wait for the wake phrase; never exit")
    parser.set_defaults(yes=False)  # The offer of the extras is always asked.
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--text", action="store_true", help="read answers from stdin")
    source.add_argument("--audio", type=Path, metavar="FILE", help="listen to a recording")
    add("--sound", choices=("devices", "page"), help="page: a phone is the microphone and speaker")


def _hear(parser: argparse.ArgumentParser) -> None:
    _model(parser)
    parser.add_argument(
        "--expect", required=True, choices=("count", "yes-no", "hare-card", "anything")
    )
    parser.add_argument("files", nargs="+", metavar="FILE")


def _settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=_name, metavar="NAMES", help="Anna,Ben: youngest first")
    add(
        "--rename", type=_name, nargs=2, metavar=("OLD", "NEW"), help="a player keeps their history"
    )
    add(
        "--microphone",
        type=_name,
        metavar="NAME",
        help="part of its name; '' for the system's default",
    )
    add(
        "--speaker",
        type=_name,
        metavar="NAME",
        help="part of its name; '' for the system's default",
    )
    add("--voice", choices=("system", "natural"), help="natural downloads a Piper voice")


def _history(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--export", type=Path, metavar="FILE", help="write every lift as CSV")
    parser.add_argument("--erase", action="store_true", help="delete every stored race")
    parser.add_argument("--yes", action="store_true", help="erase without asking")


def _models(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action", nargs="?", default="list", choices=("list", "get", "use", "remove")
    )
    parser.add_argument("name", nargs="?", default="", metavar="NAME")


def _record(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="where the recordings go; an earlier sitting is continued",
    )
    add("--speaker", type=_name, default="child", metavar="NAME", help="who is speaking")
    add("--age", type=int, metavar="N", help="the speaker's age")
    add("--test", action="store_true", help="keep this speaker for measuring, not for training")
    add("--yes", action="store_true", help="everyone has agreed")


def _doctor(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--voice", action="store_true", help="have a child count to twenty")
    parser.add_argument("--yes", action="store_true", help="make the best model the default")


def _service(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("install", "remove"))


def _print(parser: argparse.ArgumentParser) -> None:
    _board(parser)
    parser.add_argument("file", type=Path, metavar="FILE.pdf")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")


COMMANDS = {
    "play": (_play, "play a race (the default)"),
    "demo": (_race, "watch a synthetic player race through the real recogniser"),
    "hear": (_hear, "show what the listener makes of recordings"),
    "settings": (_settings, "show the settings, or save some"),
    "history": (_history, "show, export or erase the races played"),
    "models": (_models, "list, get, use or remove speech models"),
    "record": (_record, "record a family's voices, to measure or train a model"),
    "doctor": (_doctor, "check the packages, devices, voices and model"),
    "service": (_service, "start at boot, as a systemd user service"),
    "print": (_print, "make a set to print"),
}


def language_in(words: list[str]) -> str | None:
    """The value of --lang, even among words that cannot be parsed."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    name: str | None = parser.parse_known_args(words)[0].lang
    return name


def build(code: str) -> argparse.ArgumentParser:
    """The help is written here in English, and shown in the language of `code`."""
    description = "A voice referee for the Tortoise-and-Hare race."
    parser = _Parser(code=code, prog="tortoise", description=description)
    _language(parser)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (define, summary) in COMMANDS.items():
        command = commands.add_parser(name, code=code, help=summary, description=summary)
        _language(command)
        define(command)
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
