"""Damage is reported and kept, and what the disk refused is written later."""

import os
import resource
from contextlib import contextmanager

import pytest

from assistant.errors import UnusableError
from assistant.language import message
from assistant.screen import parents
from assistant.session import store
from assistant.storage import boards, history, journal, lessons, settings
from tests.support.program import tortoise
from tests.support.table import LAYING_THE_TRACK

NEW = ("--new", "--seed", 1, "--players", "Anna,Győző")


def counts(home):
    found, _ = history.results(journal.race_files(home))
    return [[turn.count for turn in result.turns] for result in found]


def with_lines(home, change):
    path = home / "race.jsonl"
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))
    return path.read_bytes()


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: [b"\n", *lines[:3], b"\n", b" \t\r\n", *lines[3:], b"\n\n"],
        lambda lines: [b"\xef\xbb\xbf", *lines],
        lambda lines: [b"".join(lines).decode().replace("\n", "\r\n").encode("utf-16")],
        lambda lines: [b"".join(lines).rstrip()],
    ],
    ids=["blank lines", "BOM", "UTF-16", "no last line end"],
)
def test_a_race_as_an_editor_saves_it_is_whole(play, home, change):
    play(*NEW).type("1", "2", "3")
    with_lines(home, change)
    table = play("--resume").type("4")
    assert (table.names, table.warnings, counts(home)) == (["Anna", "Győző"], [], [[1, 2, 3, 4]])


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: [*lines[:3], b"xx\n", *lines[3:]],
        lambda lines: [*lines[:3], bytes(len(b"".join(lines[3:])))],
        lambda lines: [*lines[:3], lines[3][:20]],
        lambda lines: [*lines[:3], b'[{"record":"count","x":' + b"[" * 200_000 + b"\n"],
        lambda lines: [*lines[:3], b"\xff" + lines[3], *lines[4:]],
    ],
    ids=["junk", "NULs", "torn", "deep", "no text"],
)
@pytest.mark.parametrize(("start", "after"), [("--resume", [[1, 4]]), ("--new", [[1], [4]])])
def test_damage_is_named_by_line_and_kept_and_no_lift_counts_twice(
    play, home, change, start, after
):
    play(*NEW).type("1", "2", "3")
    damaged = with_lines(home, change)
    [fault] = history.results(journal.race_files(home))[1]
    assert "race.jsonl: line 4 is damaged" in message("en", fault.key, **fault.values)
    assert play(start).type("4").warnings == ["damaged_race"]
    assert [path.read_bytes() for path in (home / "history").iterdir()] == [damaged]
    assert counts(home) == after


def test_a_damaged_header_is_told_of_at_each_place_and_stops_no_game(play, home):
    home.mkdir()
    (home / "race.jsonl").write_bytes(b'{"version":4,"x":' + b"[" * 200_000)
    assert play(*NEW).warnings == ["damaged_race"]
    table = play(*NEW)
    [shown] = parents.overview(table.store, table.family)[1]
    assert (table.warnings, shown.values["line"]) == (["damaged_race"], 1)
    assert f"{shown.values['path']}: line 1" in tortoise("history").stderr


def test_damaged_lessons_are_told_of_and_left_but_a_bom_is_no_damage(play, home):
    home.mkdir()
    (home / "lessons.json").write_text('{"version": 2, "taught": ["lift"]}', "utf-8-sig")
    assert lessons.read(home).taught == {"lift"}
    (home / "lessons.json").write_text('{"version": 2,\n"taught": [xx')
    assert play(*NEW, teaches=True).type("1").warnings == ["bad_own_file"]
    assert (home / "lessons.json").read_text().endswith("[xx")


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("settings.toml", "volume = 1\nspeed = 0,8", "line 2 cannot be read: 'speed = 0,8'"),
        ("settings.toml", "players = ['Anna', 'Ben']\nplaying = ['Ana', 'Ben']", "'Ana' is none"),
        ("settings.toml", "to_ask = ['box', 'bored']", "to_ask: must be one of set_up, box"),
        ("long.toml", "finish = 9\ncarrots = []\ncarrot_tie = 'forward.'", "of back, forward"),
        ("long.toml", "a" + ".a" * 40_000 + " = 1", "more than 16 levels"),
        ("long.toml", "[" + '"a".' * 40_000 + "a]", "more than 16 levels"),
        ("long.toml", "a = " + "{a = " * 17, "more than 16 levels"),
    ],
    ids=lambda it: it[:30],
)
def test_a_mistake_is_told_with_what_would_mend_it(tmp_path, name, text, told):
    (tmp_path / name).write_text(text)
    with pytest.raises(UnusableError) as caught:
        settings.read(tmp_path) if name == "settings.toml" else boards.read(tmp_path / name)
    assert told in message("en", caught.value.key, **caught.value.values)


def test_brackets_and_dots_in_names_and_comments_are_no_nesting(tmp_path):
    name = "[" * 20 + "." * 20
    (tmp_path / "settings.toml").write_text(f"# it's {name}\nplayers = ['{name}']")
    assert settings.read(tmp_path).players[0].name == name


@contextmanager
def full_disk():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("then", ["waits", "quits"])
def test_all_that_a_full_disk_refused_is_written_when_it_can_be(play, home, monkeypatch, then):
    monkeypatch.setattr(store, "RETRY_SECONDS", 0)
    with full_disk():
        table = play(teaches=True).type("one", "fox", "no", "yes", *LAYING_THE_TRACK, "1", "slower")
        table.type("we won", "yes", "set up the board", "nine", "four", "no more", "yes", "2")
        assert table.overview()["settings"].speed == 0.85
    assert (table.warnings, table.race.board.finish) == (["not_saving"], 9)
    assert not any(path.is_file() and path.stat().st_size for path in home.rglob("*"))
    table._session._settle() if then == "waits" else table.close()
    saved = settings.read(home)
    assert (saved.speed, saved.players[0].name) == (0.85, "Fox")
    assert (boards.own(home)["short"].finish, counts(home)) == (9, [[1], [2]])
    assert "lift" in lessons.read(home).taught


def test_a_new_race_that_is_undone_on_a_full_disk_leaves_the_old_one(play, home):
    table = play(*NEW).type("1")
    with full_disk():
        table.type("2", "new race", "yes", "undo")
    table.type("3")
    assert (counts(home), os.listdir(home / "history")) == ([[1, 2, 3]], [])


def test_a_change_waits_for_a_mistake_in_the_settings_to_be_mended(play, home):
    table = play(*NEW)
    (home / "settings.toml").write_text("volume = 0,5")
    table.type("slower")
    (home / "settings.toml").write_text("volume = 0.5")
    table.close()
    assert (settings.read(home).volume, settings.read(home).speed) == (0.5, 0.85)
