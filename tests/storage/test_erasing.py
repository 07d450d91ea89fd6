"""What is erased is gone from every file, and nothing of anybody else's goes with it."""

import json
import os
import stat
import threading
import urllib.request

import numpy as np
import pytest

from assistant.speaking.voice import PhraseCache, Voice
from assistant.storage import history, journal, parents_code
from tests.support.program import Running, assert_refused, tortoise


@pytest.fixture
def family(home):
    home.mkdir()
    (home / "settings.toml").write_text('track = "short"\nplayers = ["Zsófi", "Zsófi K", "Ben"]')


def naming(home, name):
    files = (path for path in home.rglob("*") if path.is_file())
    texts = {it.name: it.read_text(errors="replace").lower().replace("zsófi k", "") for it in files}
    return [file for file, text in texts.items() if name.lower() in text]


def lifts(home):
    found = history.results(journal.race_files(home))[0]
    return [(turn.player.name, turn.count) for result in found for turn in result.turns]


@pytest.mark.slow
def test_a_child_who_has_played_is_in_no_file_and_no_rendering(home, family, tmp_path):
    with Running("--new", "--text", "--screen", 0, "--save-audio", tmp_path / "said.wav") as game:
        url = game.wait("screen")["parents_url"].replace("/parents", "/family/erase")
        for line in ("Zsófi lifted 1", "we won", "yes"):
            game.type(line)
        game.wait("said", saying="again")
        game.type("thank you")
        game.wait("heard")
        assert {"tortoise.log", "race.jsonl", "settings.toml"} <= {*naming(home, "Zsófi")}
        rendered = {*(home / "cache" / "speech").glob("*.flac")}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        code = parents_code.of(home).code
        wish = json.dumps({"key": "zsófi", "forgets": True, "code": code}).encode()
        assert direct.open(url, wish).status == 200
        assert (len(rendered) > 3, naming(home, "Zsófi")) == (True, [])
        assert not any(path.exists() for path in rendered)
        game.type("slower")
        game.wait("heard")
        game.process.stdin.close()
        assert game.process.wait() == 0
    assert "slower" in (home / "tortoise.log").read_text()


def test_a_phrase_that_is_being_rendered_at_an_erasure_is_not_kept(tmp_path):
    class SlowEngine:
        voice, may_finish = "slow", threading.Event()

        def render(self, text, speed):
            return np.ones(100, np.float32) if self.may_finish.wait() else None

        def close(self):
            pass

    voice = Voice(SlowEngine(), PhraseCache(tmp_path))
    voice.render("Zsófi, lift ten cards!")
    voice.forget()
    SlowEngine.may_finish.set()
    for text in ("Ben, lift ten cards!", "..."):
        voice.render(text).result()
    voice.close()
    assert len(os.listdir(tmp_path)) == 1


@pytest.mark.parametrize("line", [0, 2], ids=["the header", "a lift"])
@pytest.mark.parametrize("then", ["--new", "--resume"])
def test_erasing_from_a_damaged_race_keeps_the_damage_and_the_others_lifts(
    play, home, family, line, then
):
    play("--new").type("1", "2", "young tortoise for Zsófi", "3", "4").close()
    lines = (home / "race.jsonl").read_bytes().splitlines(keepends=True)
    lines[line] = b"\xffxx" + lines[line]
    (home / "race.jsonl").write_bytes(b"".join(lines))
    play(then if line else "--new").type("5").erase("Zsófi", forgets=True).close()
    assert naming(home, "Zsófi") == []
    [kept] = (home / "history").iterdir()
    assert b"\xffxx" in kept.read_bytes()
    kept.write_bytes(kept.read_bytes().replace(b"\xffxx", b""))
    turns = journal.read(kept).race.position.turns
    assert [(it.player.name, it.count) for it in turns] == [
        *[("-", 1), ("Zsófi K", 2), ("Ben", 3), ("-", 4)]
    ]


@pytest.mark.parametrize("players", [(), ("--players", "Zsófi,Ben"), ("--players", "Zsófi")])
@pytest.mark.parametrize("moment", ["in the race", "in a pause", "after it", "next evening"])
def test_a_child_is_forgotten_at_the_first_try_whenever_it_is(play, home, family, players, moment):
    table = play("--new", *players).type("1")
    if moment == "next evening":
        table = play()
    table.type(*{"in a pause": ["pause"], "after it": ["we won", "yes"]}.get(moment, []))
    told = len(table.sentences)
    table.erase("Zsófi", forgets=True).listen()
    assert (table.phase == "PAUSED") == (moment == "in a pause")
    table.type("go on" if moment == "in a pause" else "undo" if moment == "in the race" else "yes")
    table.type("2", "3")
    said = " ".join(table.sentences[told:]).replace("Zsófi K", "")
    assert ("Zsófi" in said, "-" in table.names, naming(home, "Zsófi")) == (False, False, [])
    assert [count for name, count in lifts(home) if name != "-"] == [2, 3]


def test_what_cannot_be_erased_is_named_and_the_rest_goes(play, home, family):
    table = play("--new").type("1", "we won", "yes")
    (home / "history").mkdir()
    (home / "history" / "1.jsonl").write_text('{"version": 9, "name": "Zsófi"}')
    with (home / "settings.toml").open("a") as file:
        file.write("\n# Zsófi is the youngest\n")
    with pytest.raises(ExceptionGroup) as caught:
        table.erase("Zsófi", forgets=True)
    assert [it.key for it in caught.value.exceptions] == ["later_race", "named_in_a_comment"]
    assert sorted(naming(home, "Zsófi")) == ["1.jsonl", "settings.toml"]


@pytest.mark.slow
def test_erasing_all_beside_a_typo_says_so_and_then_completes(play, home, family):
    play("--new").type("1").save(removed=["zsófi"]).close()
    for name in ("history/1.damaged", "cache/speech/1.flac", "tortoise.log", "tortoise.log.1"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("Zsófi")
    whole = (home / "settings.toml").read_text()
    (home / "settings.toml").write_text(f"sped = 1\n{whole}")
    assert_refused(tortoise("history", "--erase", "--yes"), "settings.toml", "Not everything")
    assert naming(home, "Zsófi") == ["settings.toml"]
    (home / "settings.toml").write_text(whole)
    done = tortoise("history", "--erase", "--yes")
    assert (done.returncode, naming(home, "Zsófi")) == (0, [])
    assert "stay in the settings: Zsófi K, Ben" in done.stdout


@pytest.mark.slow
def test_an_older_home_and_an_export_are_closed_to_other_users(home, family, tmp_path):
    paths = [home, home / "tortoise.log", tmp_path / "lifts.csv"]
    for path in paths:
        path.touch()
        path.chmod(0o755)
    assert tortoise("history", "--export", tmp_path / "lifts.csv").returncode == 0
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700] * 3
    for name in ("tortoise.log", "models/lifts.csv"):
        assert_refused(tortoise("history", "--export", home / name), "own files")
