"""The help and every error reach a parent in the parent's language.

A library's own text follows our sentence as it is.
"""

import ast
import os
import re
import socket
import subprocess
from pathlib import Path
from string import Formatter

import msgspec
import pytest

import assistant
from assistant.cli import arguments
from assistant.errors import cause_of
from assistant.game.records import Player
from assistant.language import SOURCE_LANGUAGE, available, code_for, explain, read
from assistant.messages.settings import Settings
from tests.support.program import assert_refused, tortoise

OTHERS = [code for code in available() if code != SOURCE_LANGUAGE]
SOURCE = Path(assistant.__file__).parent
ERRORS_WITH_A_CAUSE = {"ValueError", "LookupError", "ConnectionError", "ArgumentTypeError"}
ENGLISH_WORDS = re.compile(r"\b(the|it|not|of|to|at|from|got|expected|invalid|cannot)\b", re.I)


def nodes():
    for path in SOURCE.rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text("utf-8")))


def written_out(node):
    """The strings that an expression can give, with nothing in their blanks."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(part.value for part in parts if isinstance(part, ast.Constant))
        case ast.IfExp(_, first, second):
            yield from (*written_out(first), *written_out(second))


def blanks(template):
    return {blank for _, blank, _, _ in Formatter().parse(template) if blank}


def test_no_cause_or_help_is_written_out_in_the_code():
    found = []
    for node in nodes():
        match node:
            case ast.keyword("cause" | "help", value) | ast.Assign([ast.Name("cause")], value):
                found += written_out(value)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), [value]):
                found += written_out(value) if name in ERRORS_WITH_A_CAUSE else ()
    assert not found, "give each a key in causes.toml or help.toml"


def test_every_cause_has_its_line_and_every_line_is_used():
    given = {}
    for node in nodes():
        match node:
            case ast.Call(ast.Name("Cause"), [keys], values):
                for key in written_out(keys):
                    given.setdefault(key, set()).add(frozenset(it.arg for it in values))
    lines = read(SOURCE_LANGUAGE, "causes", dict[str, str])
    assert given == {key: {frozenset(blanks(line))} for key, line in lines.items()}


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize("name", ["causes", "help"])
def test_each_language_has_the_same_keys_and_blanks(code, name):
    ours, theirs = (read(it, name, dict[str, str]) for it in (SOURCE_LANGUAGE, code))
    assert {key: blanks(theirs[key]) for key in theirs} == {key: blanks(ours[key]) for key in ours}


def test_a_cause_is_english_in_an_exception_and_is_found_by_key_through_msgspec():
    with pytest.raises(ValueError, match=r"^name: must not hold control characters$"):
        Player("a\x07b")
    with pytest.raises(msgspec.ValidationError) as caught:
        msgspec.convert({"players": [{"name": "a\x07b"}]}, Settings)
    cause = cause_of(caught.value)
    assert str(cause) == "players[0]: name: must not hold control characters"
    assert explain("hu", cause) == "players[0]: name: nem lehet benne vezérlőkarakter"


@pytest.mark.parametrize("command", [[], *([name] for name in arguments.COMMANDS)])
def test_the_help_is_hungarian(command, capsys):
    with pytest.raises(SystemExit):
        arguments.parse([*command, "--help"], "hu")
    shown = capsys.readouterr().out
    assert shown.startswith("használat: tortoise")
    assert not ENGLISH_WORDS.findall(shown)
    assert not re.findall("FILE|NAME|PATH|COMMAND|FOLDER|options", shown)


def assert_hungarian(done, sentence, words):
    """Our sentence comes before those words, and nothing before them is English."""
    assert_refused(done, words)
    before = done.stderr.partition(words)[0].lower()
    assert sentence in before
    assert not ENGLISH_WORDS.findall(re.sub(r"\S*/\S*", "", before)), done.stderr


@pytest.mark.parametrize(
    ("given", "sentence", "words"),
    [
        ("--fly", "hiba van a parancsban", "unrecognized arguments: --fly"),
        ("--lang de", "hiba van a parancsban", "nincs ilyen nyelv: 'de'"),
        ("--text --mute --players 9", "hibás kapcsoló", "legfeljebb 8 játékos"),
        ("hear --expect count none.wav", "nem olvasható a felvétel", "No such file"),
        ("print /dev/null/set.pdf", "nem írható", "Not a directory"),
    ],
)
@pytest.mark.slow
def test_a_mistake_on_the_command_line(monkeypatch, given, sentence, words):
    monkeypatch.setenv("LC_ALL", "hu_HU.UTF-8")
    assert_hungarian(tortoise(*given.split()), sentence, words)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("track = short", "2. sor nem értelmezhető: 'track = short'"),
        ("track = 'medium'", "track: nem választható érték: 'medium'"),
        ("speed = 0,8", "a tizedes jel a pont"),
        ("speed = 'gyors'", "Expected `float`, got `str` - at `$.speed`"),
        ("sped = 1", "talán erre gondoltál: speed"),
        ("players = ['']", "name: legalább 1"),
    ],
)
def test_a_broken_settings_file_still_gives_its_language(home, mistake, words):
    home.mkdir()
    (home / "settings.toml").write_text(f"Language = 'hu'\n{mistake}\n")
    assert_hungarian(tortoise("settings"), "settings.toml", words)


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = tortoise("--lang", "hu", "--text", "--mute", "--screen", port)
    assert_hungarian(done, "nem nyitható meg", "Address already in use")


def test_doctor_is_hungarian():
    tortoise("settings", "--microphone", "Sehol")
    done = tortoise("--lang", "Magyar", "doctor")
    assert "'Sehol': nincs csatlakoztatva" in done.stdout
    assert not ENGLISH_WORDS.findall(re.sub(r"\S*/\S*", "", done.stdout))


def test_the_set_up_script_speaks_the_systems_language():
    script = SOURCE.parent / "scripts" / "setup.sh"
    for locale, words in (("hu_HU.UTF-8", "Így telepítheted"), ("de_DE", "Install them")):
        command = ["bash", "-c", 'source "$0"; stop setup_cure "a b"', script]
        env = os.environ | {"LC_ALL": "", "LC_MESSAGES": "", "LANG": locale}
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        assert_refused(done, words, "sudo apt install a b\n")


def test_the_names_of_a_language():
    names = ("hu", " HU-hu", "hu_HU.UTF-8", "Magyar", "Hungarian_Hungary")
    assert {code_for(name) for name in names} == {"hu"}
    assert {code_for(name) for name in ("en-GB", "English_United States", "angol")} == {"en"}
    for name in ("", "hun gry", "de"):
        with pytest.raises(ValueError, match="choose from en, hu"):
            code_for(name)
