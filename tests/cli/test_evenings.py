"""A family's first evening, and their return the next day."""

import csv

import pytest

from tests.support.program import Running, assert_refused, board_file, only, said, tortoise, typed

SCRIPTS = {
    "en": {
        "set-up": "two, fox, yes, no, no",
        "board": "yes, short, 200, nine, seven, four, no more, no, nine, four, seven, no more, yes",
        "first lifts": "0, fox, owl, the tortoise is on eight, 0",
        "race": "banana, 0, no it was 1, undo, undo, 0, where are the carrots",
        "end": "we reached the finish, yes, yes, ten, thirty, use our own hare cards, 0, carrot",
        "yes": "yes",
        "no": "no",
        "lesson": "Don't count yet",
        "read back": "The finish is on nine, with carrots on four and seven.",
        "names": ("Fox", "Owl"),
    },
    "hu": {
        "set-up": "ketten, róka, igen, nem, nem",
        "board": "igen, rövid, 200, 9, hét, négy, nincs több, nem, 9, négy, hét, nincs több, ja",
        "first lifts": "0, róka, bagoly, a teknős a nyolcason áll, 0",
        "race": "banán, 0, javítás 1, vond vissza, vond vissza, 0, hol vannak a répák",
        "end": "célba értünk, igen, igen, tízig, 30, mi fordítjuk a nyúl lapjait, 0, répa",
        "yes": "igen",
        "no": "nem",
        "lesson": "Még ne számolj",
        "read back": "A cél a kilences mező, répa pedig a négyes és a hetes mezőn van.",
        "names": ("Róka", "Bagoly"),
    },
}


@pytest.mark.parametrize("code", SCRIPTS)
def test_first_evening_and_the_next_day(code, home, tmp_path):
    script = SCRIPTS[code]
    first, _ = script["names"]
    lines = ", ".join(
        script[part] for part in ("set-up", "board", "first lifts", "race", "end")
    ).split(", ")
    evening = typed("--lang", code, "--seed", 0, lines=lines)
    assert script["read back"] in said(evening)
    assert said(evening).count(script["lesson"]) == 1
    assert all(it["number"] <= 10 for it in only(evening, "task") if it["player"] == first)
    assert [it["winner"] for it in only(evening, "finish")] == ["tortoise"]
    assert only(evening, "hare")[-1] == {"event": "hare", "card": "carrot", "space": 4}

    going_on = typed("--lang", code, lines=[script["yes"]])
    assert only(going_on, "position") == [{"event": "position", "tortoise": 0, "hare": 4}]
    assert only(going_on, "task")[0]["player"] == first

    same_again = typed("--lang", code, lines=[script["no"], script["yes"]])
    assert only(same_again, "task")[0]["player"] == first
    assert script["lesson"] not in said(same_again)
    assert len(list((home / "history").iterdir())) == 2

    assert f"{first}: 1 played, 1 won" in (report := tortoise("history", "--lang", "en").stdout)
    assert "0 in practice, 1 unfinished" in report
    tortoise("history", "--export", tmp_path / "lifts.csv")
    with (tmp_path / "lifts.csv").open(encoding="utf-8-sig") as file:
        assert [row["count"] for row in csv.DictReader(file)] == ["0"] * 4
    assert tortoise("history", "--erase").returncode == 2
    assert "erased: 3" in tortoise("history", "--lang", "en", "--erase", "--yes").stdout
    assert "No races" in tortoise("history", "--lang", "en").stdout


def test_typed_names_are_offered_and_an_uncounted_track_is_said_to_be_unknown():
    tortoise("settings", "--players", 'Zoë "Z",Ben')
    events = typed("--hare", "table", lines=["yes", "yes", "yes", "no"])
    assert 'Are Zoë "Z" and Ben playing today?' in said(events)
    assert "I can't see your track" in said(events)
    assert only(events, "task")[0]["player"] == 'Zoë "Z"'


def test_the_voice_stays_as_it_was_asked_to_be():
    typed("--new", lines=["slower", "quieter"])
    assert "85% speed and 49% volume" in tortoise("settings").stdout


def test_standby_is_silent_until_the_wake_phrase():
    assert said(typed("--standby")) == ""
    assert "How many are playing?" in said(typed("--standby", lines=["hey tortoise"]))


def test_a_child_keeps_one_history_through_changes_of_name(home):
    typed(
        lines=[
            "2",
            "fox",
            "no",
            "yes",
            *["ok"] * 4,
            "0",
            "owl",
            "0",
            "we reached the finish",
            "yes",
        ]
    )
    tortoise("settings", "--players", "Anna,Ben")
    typed("--new", lines=["0", "the hare won", "yes"])
    tortoise("settings", "--rename", "anna", "Annie")
    path = home / "settings.toml"
    path.write_text(path.read_text().replace('"Ben"', '"Benjamin"'))
    typed("--new", "--players", "Fox", lines=["0", "the hare won", "yes"])
    headlines = [line for line in tortoise("history").stdout.splitlines() if "played" in line]
    assert headlines == [
        "Annie: 2 played, 1 won",
        "Benjamin: 1 played, 1 won",
        "Fox: 1 played, 0 won",
    ]


def test_two_children_cannot_have_one_name(home):
    assert_refused(tortoise("--new", "--text", "--mute", "--players", "Anna, anna"), "anna")
    tortoise("settings", "--players", "Anna,Ben")
    assert_refused(tortoise("settings", "--rename", "Ben", "ANNA"), "--rename", "ANNA")
    assert_refused(tortoise("settings", "--rename", "Cleo", "Dev"), "Cleo")


def test_closer_guessing_has_the_longer_bar(tmp_path):
    for count in ("5", "10"):
        typed("--new", "--board", board_file(tmp_path), lines=[count])
    far, close = (it.count("#") for it in tortoise("history").stdout.splitlines() if "#" in it)
    assert close > far


def test_a_name_stays_text_however_a_spreadsheet_splits_it(tmp_path):
    typed("--new", "--players", "a;=2+2,=1+1", lines=["0", "0"])
    tortoise("history", "--export", tmp_path / "lifts.csv")
    for separator in ",;":
        with (tmp_path / "lifts.csv").open(encoding="utf-8-sig") as file:
            cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
        assert any("2+2" in cell for cell in cells)
        assert not any(cell.startswith("=") for cell in cells)


def test_a_file_edited_in_mid_play_counts_from_the_next_race(home):
    with Running("--new", "--text", "--mute") as game:
        game.wait("task")
        (home / "settings.toml").write_text('players = ["Zoë"]')
        for line in ("slower", "new race", "yes"):
            game.type(line)
        assert game.wait("task")["player"] == "Zoë"
