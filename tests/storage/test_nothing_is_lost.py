import multiprocessing
import os
import random
import resource
import signal
import sys
import time
from pathlib import Path

import pytest

from assistant.cli import play  # noqa: F401 (loaded once, before the 200 forks)
from assistant.cli.main import main
from assistant.game.race import shuffle_decks
from assistant.game.records import Lineup, Player
from assistant.language import load
from assistant.storage import journal
from assistant.storage.boards import assumed
from tests.support.program import (
    Running,
    assert_refused,
    board_file,
    events_of,
    only,
    said,
    tortoise,
    typed,
)


def _play_in_child(arguments, stdin, stdout):
    sys.stdin, sys.stdout = stdin.open(), stdout.open("w")
    sys.argv = ["tortoise", *map(str, arguments)]
    os._exit(main())


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.slow
def test_200_kills_lose_no_announced_move(tmp_path, monkeypatch):
    rng, answers, out = random.Random(0), tmp_path / "answers", tmp_path / "out"
    answers.write_text("0\n" * 5000)
    new = ["--new", "--board", board_file(tmp_path, hare="rest", tasks=(8, 9, 10))]
    load("en")
    for attempt in range(200):
        home = tmp_path / f"home{attempt // 10}"
        monkeypatch.setenv("TORTOISE_HOME", str(home))
        before = len(journal.read(home / "race.jsonl").race.position.turns) if attempt % 10 else 0
        arguments = ["--text", "--mute", "--json", *(["--resume"] if attempt % 10 else new)]
        out.write_text("")
        child = multiprocessing.get_context("fork").Process(
            target=_play_in_child, args=(arguments, answers, out)
        )
        child.start()
        while child.is_alive() and not out.stat().st_size:
            time.sleep(0.002)
        time.sleep(rng.uniform(0, 0.05))
        child.kill()
        child.join()
        assert child.exitcode == -signal.SIGKILL
        announced = out.read_text().count('"event": "tortoise"')
        stored = len(journal.read(home / "race.jsonl").race.position.turns)
        assert before + announced <= stored <= before + announced + 1


@pytest.mark.slow
def test_a_torn_last_record_costs_that_record_only(home, tmp_path):
    typed("--new", "--board", board_file(tmp_path, 30), lines=["10", "9"])
    whole = (home / "race.jsonl").read_bytes()
    for cut in range(2, len(whole.splitlines()[-1])):
        (home / "race.jsonl").write_bytes(whole[:-cut])
        assert journal.read(home / "race.jsonl").race.position.tortoise == 4
    assert only(typed("--resume", lines=["8"]), "tortoise")[0]["space"] == 6
    assert only(typed("--resume"), "position")[0]["tortoise"] == 6


def test_a_race_damaged_in_the_middle_is_kept_as_it_was(home, tmp_path):
    typed("--new", "--board", board_file(tmp_path, 30), lines=["10", "9", "8"])
    damaged = (home / "race.jsonl").read_bytes().replace(b'"number":9', b'"number":99')
    (home / "race.jsonl").write_bytes(damaged)
    assert only(typed("--resume", lines=["10"]), "tortoise")[0]["space"] == 8
    assert [path.read_bytes() for path in (home / "history").iterdir()] == [damaged]


@pytest.mark.parametrize("option", ["--resume", "--new"])
def test_a_race_from_a_later_version_is_refused_and_left_where_it_is(home, option):
    home.mkdir()
    (home / "race.jsonl").write_text('{"version": 5}\n')
    assert_refused(tortoise(option, "--text", "--mute"), "version 5")
    assert (home / "race.jsonl").read_text() == '{"version": 5}\n'


@pytest.mark.parametrize(
    "text", ['{"version": 3}', '{"version": 1}' + " " * 10**5], ids=["later", "large"]
)
def test_lessons_that_are_not_ours_to_rewrite_are_left_alone(home, text):
    home.mkdir()
    (home / "lessons.json").write_text(text)
    assert only(typed(lines=["let's play", "0"]), "tortoise")
    assert (home / "lessons.json").read_text() == text


@pytest.mark.slow
def test_nothing_is_written_over_a_stored_file(home, tmp_path):
    typed("--new", lines=["0"])
    before = (home / "race.jsonl").read_bytes()
    (tmp_path / "link").symlink_to(home / "race.jsonl")
    for path in (home / "race.jsonl", tmp_path / "link", home / "settings.toml"):
        assert_refused(tortoise("history", "--export", path), path)
        assert_refused(tortoise("--resume", "--text", "--save-audio", path), path)
    assert (home / "race.jsonl").read_bytes() == before


def test_a_clock_that_is_set_back_keeps_the_races_in_order(home, monkeypatch):
    home.mkdir()
    writer, lineup = journal.Journal(home), Lineup(assumed()["long"], (Player("Anna"),))
    for seed, now in enumerate([5000, 4000, 10, 3000]):
        monkeypatch.setattr(time, "time_ns", lambda now=now: now)
        writer.add(shuffle_decks(lineup, seed), [])
        writer.flush()
    writer.close()
    assert [journal.read(it).race.header.seed for it in journal.race_files(home)] == [0, 1, 2, 3]


def _fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (700, 700))


@pytest.mark.parametrize("disk", ["full", "unwritable"])
def test_a_disk_that_refuses_gives_one_warning(home, tmp_path, disk):
    if disk == "unwritable":
        home.write_text("a file, where the folder should be")
    options = ["--new", "--text", "--mute", "--json", "--board", board_file(tmp_path, 30)]
    done = tortoise(
        *options, lines=["10"] * 8, preexec_fn=_fill_the_disk if disk == "full" else None
    )
    assert only(events_of(done), "finish")
    assert said(events_of(done)).count("can't save") == len(done.stderr.splitlines()) == 1


def test_a_second_copy_is_refused(home):
    with Running("--new", "--text", "--mute") as first:
        first.wait("task")
        before = Path(home / "race.jsonl").read_bytes()
        assert_refused(tortoise("--new", "--text", "--mute", lines=["9"]), "already playing")
        assert_refused(tortoise("history", "--erase", "--yes"), "already playing")
        assert (home / "race.jsonl").read_bytes() == before
