import shutil
import time
from pathlib import Path

import pytest

from assistant import register
from assistant.errors import UnusableError
from assistant.game.records import Player, Skip
from assistant.game.results import by_child
from assistant.storage import boards, history, journal, lessons, parents_code, settings, tonight
from tests.support.program import assert_refused, only, said, tortoise, typed

SAMPLES = Path(__file__).parents[1] / "samples" / "version-1"
CLEAN = '# Répák\nfinish = 20\ncarrots = [4, 9]\ncarrot_tie = "forward"\n[hare]\nhop1 = 2\n'
SLOPPY = (
    "FINISH = '20'\nCarrots = [\"9\", 4, 4]\ncarrot-tie = \u201cForward\u201d\n[Hare]\nHop1 = 2"
)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode("cp1250"),
        SLOPPY.encode(),
    ],
)
def test_a_board_as_people_save_it(tmp_path, saved):
    (tmp_path / "clean").write_text(CLEAN, "utf-8")
    (tmp_path / "saved").write_bytes(saved)
    assert boards.read(tmp_path / "saved") == boards.read(tmp_path / "clean")


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("boards/long.toml", "finnish = 20\ncarrots = []", "did you mean finish"),
        ("boards/long.toml", "finish = 20\ncarrots = [21]", "carrots"),
        ("boards/long.toml", "finish = 4\ncarrots = []", "finish"),
        ("boards/long.toml", "finish = true\ncarrots = []", "finish"),
        ("boards/long.toml", "finish = 20\ncarrots = []\ntasks = [33]", "tasks"),
        ("boards/long.toml", "finish = 20\ncarrots = []\ntasks = []", "tasks"),
        ("boards/long.toml", "finish = 20\ncarrots = []\n[hare]\nrest = 0", "hare"),
        ("boards/long.toml", "finish = 20\ncarrots = []\n[hare]\nhop5 = 1", "hare.hop5"),
        ("boards/long.toml", "finish = [", "long.toml"),
        pytest.param("boards/long.toml", "#" * 1_000_001, "1 MB", id="large"),
        pytest.param("boards/long.toml", "a=" + "[" * 9999, "long.toml", id="deep"),
        ("settings.toml", "version = 5", "version"),
        ("settings.toml", "version = 2\nplayers = ['Bo', 'bo']", "two are named bo"),
        ("settings.toml", "language = 'klingon'", "language: "),
        ("settings.toml", "volume = 11", "volume"),
        ("settings.toml", "[[players]]\nname = 'A'\nyuong = true", "did you mean young"),
    ],
)
@pytest.mark.slow
def test_a_mistake_is_named_and_the_file_is_left_alone(home, name, text, key):
    (home / "boards").mkdir(parents=True)
    (home / name).write_text(text)
    assert_refused(tortoise("--text", "--mute", lines=["1", "fox", "long"]), name, key)
    assert (home / name).read_text() == text


@pytest.mark.parametrize("name", ["hu-HU", "Magyar"])
def test_a_language_by_another_name(home, name):
    home.mkdir()
    (home / "settings.toml").write_text(f'language = "{name}"')
    assert "Hányan játszotok?" in said(typed())


def test_saving_keeps_comments_and_other_keys(home):
    home.mkdir()
    text = "# Ours\r\nSpeed = '0.8' # slow\r\n[[Players]]\r\nname = 'Győző'\r\nYoung = True\r\n"
    (home / "settings.toml").write_bytes(text.encode("cp1250"))
    settings.save(home, {"speed": 0.9, "track": "short"})
    saved = settings.read(home)
    assert (saved.speed, saved.track, saved.players) == (
        0.9,
        "short",
        (Player("Győző", young=True, id="győző"),),
    )
    assert "# Ours" in (home / "settings.toml").read_text("utf-8")


def test_files_of_format_version_1_open_whole(home):
    shutil.copytree(SAMPLES, home)
    saved, race = settings.read(home), journal.read(home / "race.jsonl")
    assert saved.players == (
        Player("Róka", True, 12, 5.0, "róka"),
        Player("Cica", False, 30, id="cica"),
    )
    assert (saved.language, saved.hare, saved.volume) == ("hu", "table", 0.49)
    assert boards.own(home)["short"].carrots == (5, 11)
    assert "lift" in lessons.read(home).taught
    assert race.intact == (SAMPLES / "race.jsonl").read_bytes()
    now = race.race.position
    assert (now.tortoise, now.hare, len(now.turns), race.race.players[0].patience) == (12, 9, 3, 5)


def test_play_goes_on_from_files_of_version_1(home):
    shutil.copytree(SAMPLES, home)
    before = settings.read(home)
    assert only(typed("--resume", lines=["kihagyom", "lassabban"]), "task")[-1]["player"] == "Róka"
    assert only(typed("--resume"), "position") == [{"event": "position", "tortoise": 12, "hare": 9}]
    after = settings.read(home)
    assert [(it.key, it.young, it.highest_task, it.patience) for it in after.players] == [
        (it.key, it.young, it.highest_task, it.patience) for it in before.players
    ]
    assert (after.box, after.volume, "lift" in lessons.read(home).taught) == (True, 0.49, True)


def test_two_children_of_one_name_in_version_1_both_stay(home):
    home.mkdir()
    (home / "settings.toml").write_text('version = 1\nplayers = ["Bo", "bo"]')
    settings.save(home, {"speed": 0.9})
    assert [player.name for player in settings.read(home).players] == ["Bo", "bo 2"]


def test_files_of_format_version_2_open_whole(home):
    shutil.copytree(SAMPLES.with_name("version-2"), home)
    saved, stored = settings.read(home), journal.read(home / "race.jsonl")
    assert [(it.name, it.key) for it in saved.players] == [("Anna", "fox"), ("Ben", "owl")]
    assert (saved.box, saved.to_ask) == (True, ("decks",))
    assert lessons.read(home).uses["hare_hops"] > 0
    assert stored.intact == (home / "race.jsonl").read_bytes()
    assert [it.name for it in stored.race.players] == ["Lion", "Owl"]
    assert (stored.race.board.finish, stored.race.last_done.record) == (22, Skip())


def test_files_of_format_version_3_open_whole(home):
    shutil.copytree(SAMPLES.with_name("version-3"), home)
    saved, stored = settings.read(home), journal.read(home / "race.jsonl")
    assert [(it.name, it.animal) for it in saved.players] == [
        ("Anna", "fox"),
        ("Ben", "owl"),
        ("Cili", ""),
    ]
    assert [it.name for it in register.playing(saved)] == ["Ben", "Anna"]
    assert stored.intact == (home / "race.jsonl").read_bytes()
    assert ([it.name for it in stored.race.players], stored.race.position.task) == (
        ["Ben", "Anna"],
        16,
    )


def test_files_of_format_version_4_open_whole(home, monkeypatch):
    shutil.copytree(SAMPLES.with_name("version-4"), home)
    saved, stored = settings.read(home), journal.read(home / "race.jsonl")
    assert (saved.box, [it.animal for it in saved.players]) == (True, ["fox", "owl"])
    assert stored.intact == (home / "race.jsonl").read_bytes()
    now = stored.race.position
    assert [(it.count, it.card) for it in now.turns] == [(13, "carrot"), (12, None)]
    assert (now.tortoise, now.hare, now.winner) == (6, 7, "tortoise")
    assert parents_code.of(home).code == "012345"
    monkeypatch.setattr(time, "time", lambda: 1798740100)
    kept = tonight.read(home, register.checksum(saved.players))
    assert (kept, saved.bedtime) == (tonight.Kept((saved.players[1].key,), 1798740664), "19:30")


def test_a_child_called_by_an_animals_former_name_keeps_the_name_and_the_animal(play, home):
    home.mkdir()
    (home / "settings.toml").write_text('version = 2\nplayers = ["Kutya", "Majom"]', "utf-8")
    for _ in range(2):
        children = [(it.name, it.animal) for it in settings.read(home).players]
        assert children == [("Kutya", "dog"), ("Majom", "monkey")]
        settings.save(home, {"speed": 0.9})
    assert "version = 4" in (home / "settings.toml").read_text("utf-8")


@pytest.mark.parametrize(("kind", "lines"), [("alone", ["10"] * 2), ("lesson", ["11", "9"])])
def test_a_practice_of_version_3_is_played_to_its_end(play, home, kind, lines):
    shutil.copytree(SAMPLES.with_name(f"version-3-{kind}"), home)
    table = play("--resume").type(*lines)
    assert (table.phase, len(table.lifts), table.race.position.hare) == ("FINISH", 3, 0)


def lifts_by_name(home):
    found = history.results(journal.race_files(home))[0]
    children = by_child(found, register.everyone(settings.read(home)))
    return {
        it.name: [lift.count for outing in own for lift in outing.lifts]
        for it, own in children.items()
    }


def test_two_children_who_shared_an_id_in_version_2_each_get_their_own_lifts(play, home):
    """Anna lifted 1. Then she was renamed Anna K, and another Anna was added."""
    shutil.copytree(SAMPLES.with_name("version-2-shared-id"), home)
    assert lifts_by_name(home) == {"Anna K": [1, 2], "Anna": [3]}
    table = play("--resume").type("4", "young tortoise for Anna", "5")
    assert [it.young for it in table.race.players] == [False, True]
    table.save(players=[{"key": table.race.players[1].key, "name": "Annie"}])
    assert play("--new").type("6", "7").names == ["Anna K", "Annie"]
    assert lifts_by_name(home) == {"Anna K": [1, 2, 4, 6], "Annie": [3, 5, 7]}


def test_a_child_who_is_written_in_or_copied_by_hand_plays_and_is_a_child_of_their_own(home):
    shutil.copytree(SAMPLES.with_name("version-3"), home)
    anna = settings.read(home).players[0]
    with (home / "settings.toml").open("a") as file:
        file.write(f'\n[[players]]\nname = "Dev"\n[[players]]\nname = "Eve"\nid = "{anna.id}"\n')
    settings.save(home, {"speed": 0.9})
    playing = register.playing(settings.read(home))
    assert [it.name for it in playing] == ["Ben", "Anna", "Eve", "Dev"]
    assert len(set(register.keys(playing))) == 4


def test_comments_inside_a_child_and_inside_the_carrots_are_kept(play, home):
    (home / "boards").mkdir(parents=True)
    children = '[[players]]\n# our eldest\nname = "Anna"  # Annie\n\n'
    children += '[[players]]\nname = "Ben"\npatience = 6 # slow\n'
    (home / "settings.toml").write_text(children)
    carrots = "finish = 30 # measured\ncarrots = [\n  4, # by the gate\n  9,\n  14, # pond\n]\n"
    (home / "boards" / "long.toml").write_text(carrots)
    rows = [{"key": "ben", "patience": 7}, {"key": "anna", "young": True}, {"name": "Cy"}]
    change = {"track": "long", "finish": 28, "add": [6], "remove": [9]}
    play("--new").save(players=rows, reordered=True, board=change)
    text = (home / "settings.toml").read_text() + (home / "boards" / "long.toml").read_text()
    for comment in ("our eldest", "Annie", "slow", "measured", "by the gate", "pond"):
        assert f"# {comment}" in text
    assert boards.own(home)["long"].carrots == (4, 6, 14)
    assert [(it.name, it.young, it.patience) for it in register.playing(settings.read(home))] == [
        ("Ben", False, 7),
        ("Anna", True, 3),
        ("Cy", False, 3),
    ]


@pytest.mark.parametrize(
    "written", ['"19:30"', "19:30", "19:30:00", '" 19.30"', '"7:30 PM"', "7:30pm # school nights"]
)
def test_bedtime_as_people_write_it(home, written):
    home.mkdir()
    (home / "settings.toml").write_text(f"bedtime = {written}\n", "utf-8")
    settings.save(home, {"speed": 0.9})
    assert settings.read(home).bedtime == "19:30"


@pytest.mark.parametrize(
    "written", ['"7:30"', "8", "19.30", '"24:00"', '"19:60"', '"soon"', "true"]
)
def test_a_bedtime_that_is_no_clear_time_is_refused(home, written):
    home.mkdir()
    (home / "settings.toml").write_text(f"bedtime = {written}\n", "utf-8")
    with pytest.raises(UnusableError, match="bedtime: must be a time of day"):
        settings.read(home)
