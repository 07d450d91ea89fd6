"""A family's first evening, and their return the next day."""

import csv

import pytest

from tests.support.program import only, said, tortoise, typed

SCRIPTS = {
    "en": {
        "set-up": "two, fox, fox, owl, short, yes, yes, no, no, ten, thirty, yes, yes, no",
        "board": "yes, 200, nine, seven, four, no more, no, nine, four, seven, no more, yes",
        "race": "banana, 0, no it was 1, undo, 0, rest, where are the carrots",
        "end": "the tortoise is on eight, we reached the finish, yes, 0, carrot",
        "yes": "yes",
        "no": "no",
        "lesson": "Don't count yet",
        "read back": "The finish is on nine, with carrots on four and seven.",
        "names": ("Fox", "Owl"),
    },
    "hu": {
        "set-up": "ketten, róka, róka, bagoly, rövid, igen, ja, nem, nem, tízig, 30, ja, ja, nem",
        "board": "igen, 200, kilenc, hét, négy, nincs több, nem, 9, négy, hét, nincs több, igen",
        "race": "banán, 0, javítás 1, vond vissza, 0, pihen, hol vannak a répák",
        "end": "a teknős a nyolcason áll, célba értünk, igen, 0, répa",
        "yes": "igen",
        "no": "nem",
        "lesson": "Még ne számolj",
        "read back": "A cél a kilences mező, répa pedig a négyes és hetes mezőn van.",
        "names": ("Róka", "Bagoly"),
    },
}


@pytest.mark.parametrize("code", SCRIPTS)
def test_first_evening_and_the_next_day(code, home, tmp_path):
    script = SCRIPTS[code]
    first, second = script["names"]
    lines = ", ".join(script[part] for part in ("set-up", "board", "race", "end")).split(", ")
    evening = typed("--lang", code, lines=lines)
    assert script["read back"] in said(evening)
    assert said(evening).count(script["lesson"]) == 1
    assert all(it["number"] <= 10 for it in only(evening, "task") if it["player"] == first)
    assert [it["winner"] for it in only(evening, "finish")] == ["tortoise"]
    assert only(evening, "hare")[-1] == {"event": "hare", "card": "carrot", "space": 4}

    going_on = typed("--lang", code, lines=[script["yes"]])
    assert only(going_on, "position") == [{"event": "position", "tortoise": 0, "hare": 4}]
    assert only(going_on, "task")[0]["player"] == second

    same_again = typed("--lang", code, lines=[script["no"], script["yes"]])
    assert only(same_again, "task")[0]["player"] == first
    assert script["lesson"] not in said(same_again)
    assert len(list((home / "history").iterdir())) == 2

    assert f"{first}: 2 played, 1 won" in tortoise("history").stdout
    tortoise("history", "--export", tmp_path / "lifts.csv")
    with (tmp_path / "lifts.csv").open(encoding="utf-8-sig") as file:
        assert [row["count"] for row in csv.DictReader(file)] == ["0", "0"]
    assert tortoise("history", "--erase").returncode == 2
    assert "erased: 3" in tortoise("history", "--erase", "--yes").stdout
    assert "No races" in tortoise("history").stdout


def test_typed_names_are_offered_and_a_skipped_board_is_called_a_guess():
    tortoise("settings", "--players", 'Zoë "Z",Ben')
    events = typed(lines=["yes", "long", "no", "yes", "no", "no"])
    assert 'Are Zoë "Z" and Ben playing today?' in said(events)
    assert "My track is a guess" in said(events)
    assert only(events, "task")[0]["player"] == 'Zoë "Z"'


def test_the_voice_stays_as_it_was_asked_to_be():
    typed("--new", lines=["slower", "quieter"])
    assert "speed: 0.85\nvolume: 0.49" in tortoise("settings").stdout


def test_standby_is_silent_until_the_wake_phrase():
    assert said(typed("--standby")) == ""
    assert "How many are playing?" in said(typed("--standby", lines=["hey tortoise"]))
