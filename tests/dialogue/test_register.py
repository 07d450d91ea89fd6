"""One register of children, changed by voice, page and command line alike."""

import pytest

from assistant import register
from assistant.screen.parents import FieldError
from assistant.storage import settings
from tests.support.program import tortoise
from tests.support.table import LAYING_THE_TRACK


@pytest.fixture
def family(home):
    home.mkdir()
    (home / "settings.toml").write_text('track = "short"\nplayers = ["Anna", "Ben", "Cili"]')


def saved(home):
    return [child.name for child in register.playing(settings.read(home))]


def key(table, name):
    return register.with_name(name, table.family.children.values()).key


def lifts(table):
    return {child["name"]: child["lifts"] for child in table.overview()["progress"]}


def test_typed_names_outlast_the_animal_questions_and_the_voice(play, home):
    table = play().type("three", "fox", "no", "yes", *LAYING_THE_TRACK, "10")
    assert table.asked == "next_animal"
    rows = zip(table.overview()["players"], ("Anna", "Ben", "Cili"), strict=True)
    table.save(players=[{"key": it["key"], "name": name, "patience": 8} for it, name in rows])
    assert (table.listen().asked, table.names) == ("lift", ["Anna", "Ben", "Cili"])
    table.type("10", "I count slowly", "change my animal", "lion", "speak Hungarian")
    children = settings.read(home).players
    assert [(it.name, it.animal, it.patience) for it in children] == [
        ("Anna", "fox", 8),
        ("Ben", "", 8),
        ("Cili", "lion", 10),
    ]


@pytest.mark.parametrize("ending", [["let's play"], ["yes", "yes"]])
def test_changing_the_players_keeps_those_who_are_known(play, home, family, ending):
    table = play().type("yes", "10", "change the players", "yes", "two", *ending)
    assert (table.names, table.lifts, saved(home)) == (["Anna", "Ben"], [], ["Anna", "Ben"])
    assert lifts(table) == {"Anna": 1}


@pytest.mark.parametrize(
    ("answer", "histories"), [("yes", {"Fox": 2}), ("no", {"Fox": 1, "Fox (2)": 1})]
)
def test_an_animal_that_a_known_child_has_is_asked_about(play, answer, histories):
    table = play().type("one", "fox", "no", "yes", *LAYING_THE_TRACK, "10")
    table.type("change the players", "yes", "one", "no")
    assert table.type("fox").asked == "played_before"
    assert lifts(table.type(answer, "let's play", "10")) == histories


@pytest.mark.parametrize(
    ("code", "words", "names"),
    [
        ("en", "yes but Ben isn't playing", ["Anna", "Cili"]),
        ("en", "Ben goes first", ["Ben", "Cili", "Anna"]),
        ("hu", "igen, de Ben nem játszik", ["Anna", "Cili"]),
        ("hu", "Ben kezd", ["Ben", "Cili", "Anna"]),
    ],
)
def test_one_change_at_same_as_last_time_is_for_tonight(play, home, family, code, words, names):
    table = play(code=code).type(words)
    assert (table.phase, table.names, saved(home)) == ("COUNT", names, ["Anna", "Ben", "Cili"])
    assert table.overview()["for_tonight"] == ["players"]


def test_who_goes_first_in_a_race(play, family):
    table = play("--new")
    task = table.race.position.task
    assert table.type("Cili goes first").scene.task == task
    assert table.type("10", "Ben goes first").lifts == [("Cili", 10)]
    assert table.type("new race", "yes").names == ["Ben", "Cili", "Anna"]


def test_one_who_is_away_may_leave_a_race_that_is_resumed(play, family):
    play("--new").type("10")
    table = play().type("yes but Ben isn't playing", "yes")
    assert (table.names, table.lifts) == (["Anna", "Cili"], [("Anna", 10)])


def test_a_child_who_has_left_is_asked_for_when_somebody_joins(play, family):
    table = play("--new").type("Cili is leaving", "yes", "can I play too")
    assert table.sentences[-1] == "Is it Cili?"
    assert table.type("yes", "new race", "yes").names == ["Anna", "Ben", "Cili"]


def test_saved_means_that_the_next_race_has_it(play, home, family):
    table = play("--new").type("Cili is leaving", "yes")
    table.save(players=[{"key": "ben", "name": "Benjamin"}], starts_a_race=True)
    assert (table.names, saved(home)) == (["Anna", "Benjamin"], ["Anna", "Benjamin", "Cili"])
    rows = [{"key": "cili", "joins": True}, {"key": "anna"}, {"key": "ben"}]
    assert table.save(players=rows, reordered=True, starts_a_race=True).names[0] == "Cili"


def test_what_a_parent_saves_goes_before_the_command_line_and_the_voice(play):
    table = play("--new", "--players", "Anna,Ben", "--track", "long", "--young")
    assert table.type("let's practice", "yes").overview()["settings"].practice
    assert "--practice" not in table.overview()["overriding"]
    rows = [{"key": "anna", "young": False}, {"name": "Zoë"}]
    table.save(players=rows, removed=["ben"], track="short", practice=False, starts_a_race=True)
    lineup = table.race.lineup
    assert (table.names, lineup.board.finish, lineup.practice) == (["Anna", "Zoë"], 20, False)
    assert not lineup.players[0].young


def test_a_typo_in_the_other_track_holds_nothing_up(play, home, family):
    table = play("--new")
    (home / "boards").mkdir()
    (home / "boards" / "long.toml").write_text("finish = [")
    assert table.save(removed=["ben"], starts_a_race=True).names == ["Anna", "Cili"]


def test_a_name_that_is_freed_in_one_save_is_a_new_child(play, family):
    table = play("--new").type("10")
    table.save(players=[{"name": "Anna"}, {"key": "anna", "name": "Anna K"}])
    assert key(table, "Anna") != key(table, "Anna K")
    assert lifts(table) == {"Anna K": 1}


def test_a_child_who_is_added_again_is_asked_about_and_has_her_history(play, family):
    table = play("--new").type("10").save(players=[{"key": "anna", "name": "Annie"}])
    with pytest.raises(FieldError, match="is_namesake"):
        table.save(removed=["anna"]).save(players=[{"name": "Annie"}])
    table.save(players=[{"name": "Annie", "is_new": False}])
    assert (key(table, "Annie"), lifts(table)) == ("anna", {"Annie": 1})


@pytest.mark.parametrize("guests", [(), ("--players", "Anna,Dev,Cili")])
def test_taking_the_name_of_one_who_has_gone_is_not_taking_their_history(play, family, guests):
    gone = play("--new", *guests).type("10", "10", "10", "10", "10").names[1]
    table = play().save(players=[{"key": "cili", "name": gone}], removed=["ben"])
    assert lifts(table) == {"Anna": 2, gone: 1, f"{gone} (2)": 2}


def test_an_edit_to_a_child_who_was_removed_elsewhere_is_refused(play, home, family):
    table = play("--new").save(removed=["ben"])
    with pytest.raises(FieldError, match="removed_elsewhere"):
        table.save(players=[{"key": "anna", "young": True}, {"key": "ben", "young": True}])
    assert not any(child.young for child in settings.read(home).players)


def test_an_erased_child_is_in_no_race_and_no_record(play, home, family):
    table = play("--new").type("10", "Cili is leaving", "yes", "new race", "yes")
    table.type(str(table.race.position.task)).save(removed=["ben"]).erase("Anna")
    assert table.type("what's Anna's record").sentences[-1].endswith("still to come.")
    assert lifts(table.type("10", "9")) == lifts(play("--resume")) == {"Ben": 1, "Anna": 1}
    play().erase("Cili")
    files = [home / "settings.toml", *home.glob("**/*.jsonl")]
    assert not any("cili" in path.read_text().lower() for path in files)


def test_the_command_line_removes_a_child_and_knows_her_again(play, home):
    tortoise("settings", "--players", "Anna,Ben")
    table = play("--new").type("10", "young tortoise for Anna")
    tortoise("settings", "--players", "Ben,Cili")
    tortoise("settings", "--players", "Cili,Anna")
    assert (saved(home), lifts(table)) == (["Cili", "Anna"], {"Anna": 1})
    assert table.type("new race", "yes").race.players[1].young


@pytest.mark.parametrize(("options", "finish"), [((), 30), (("--track", "short"), 20)])
def test_the_first_race_fits_the_printed_track(play, tmp_path, options, finish):
    tortoise("print", tmp_path / "set.pdf", *options)
    assert play().type("one", "fox", "no", "yes").race.board.finish == finish
