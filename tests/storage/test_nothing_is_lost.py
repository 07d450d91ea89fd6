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
from assistant.language import load
from assistant.storage import journal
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


def test_a_race_from_a_later_version_is_refused_and_kept(home):
    home.mkdir()
    (home / "race.jsonl").write_text('{"version": 2}\n')
    assert_refused(tortoise("--resume", "--text", "--mute"), "version 2")
    typed("--new")
    assert [path.read_text() for path in (home / "history").iterdir()] == ['{"version": 2}\n']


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
