"""The parents' page, in real Chromium."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from assistant import register
from assistant.storage import boards, parents_code, settings
from tests.support.pages import PHONE, on_loopback
from tests.support.program import Running, tortoise, typed


@pytest.fixture
def parents(visit):
    """Starts the game with these options, and returns it with its parents' page."""
    games = []

    def start(*options):
        games.append(game := Running("--text", "--mute", "--screen", 0, *options))
        game.url = game.wait("screen")["parents_url"]
        page = visit(game.url, PHONE)
        expect(page.locator("#in-use")).not_to_be_empty()
        return game, page

    yield start
    for game in games:
        game.__exit__()


def add(page, *names):
    for name in names:
        page.tap("#add")
        page.locator('[name="name"]').last.fill(name)


def save(page, outcome="Saved"):
    page.tap("#save")
    expect(page.locator("output")).to_contain_text(outcome)


def answer(page, question, button):
    expect(page.locator("dialog")).to_contain_text(question)
    page.locator("dialog").get_by_role("button", name=button).tap()


def erase(page, question, code, button="Erase"):
    page.fill("#code-again", code)
    answer(page, question, button)


def expect_players(page, *names):
    expect(page.locator('[name="name"]')).to_have_count(len(names))
    for row, name in enumerate(names):
        expect(page.locator(f"#name-{row}")).to_have_value(name)


def tap_in_row(page, row, button):
    page.locator(".player").nth(row).get_by_role("button", name=button).tap()


def saved_names(home):
    return [player.name for player in register.playing(settings.read(home))]


def test_three_children_saved_on_a_first_start_race_at_once(parents, home):
    game, page = parents()
    add(page, "Zoë", "Ben", "Cleo")
    page.check("#young-0")
    page.fill("#finish", "26")
    for space in (4, 6):
        page.get_by_label(f"Space {space}", exact=True).tap()
    page.tap("#new")
    assert game.wait("task")["player"] == "Zoë"
    expect(page.locator("#players li")).to_have_text(["Zoë", "Ben", "Cleo"])
    assert settings.read(home).players[0].young
    assert (boards.own(home)["long"].finish, boards.own(home)["long"].carrots[:2]) == (26, (6, 9))


def test_an_open_set_up_sees_the_saved_children(parents):
    game, page = parents()
    add(page, "Zoë", "Ben")
    save(page)
    assert game.wait("said", saying="Are Zoë and Ben playing today?")


def test_a_page_left_open_keeps_what_was_changed_elsewhere(parents, visit, home):
    tortoise("settings", "--players", "Anna,Ben")
    ben = settings.read(home).players[1]
    game, stale = parents("--new")
    stale.fill("#name-1", "Benjamin")
    game.type("Young Tortoise for Ben")
    game.wait("said", saying="Young Tortoise for Ben")
    other = visit(game.url)
    expect(other.locator("#name-1")).to_have_value("Ben")
    add(other, "Cleo")
    other.check("#hare")
    save(other)
    stale.locator(".player").last.get_by_text("Move up").tap()
    save(stale)
    saved = settings.read(home)
    assert saved_names(home) == ["Benjamin", "Anna", "Cleo"]
    first = register.playing(saved)[0]
    assert (first.young, first.key, saved.hare) == (True, ben.key, "table")


def test_saved_is_shown_only_when_it_is_true(parents, home):
    game, page = parents("--new")
    add(page, "Zoë")
    (home / "settings.toml").mkdir()
    save(page, "settings.toml")
    game.process.kill()
    game.process.wait()
    save(page, "Not saved")
    expect(page.locator("#name-0")).to_have_value("Zoë")


def test_a_fault_marks_its_field_in_the_familys_language(parents, home):
    _, page = parents("--new", "--lang", "hu")
    add(page, "Anna", "anna")
    save(page, "nem lehet ugyanaz a neve")
    expect(page.locator('[aria-invalid="true"]')).to_have_id("name-1")
    page.fill("#name-1", "Bence")
    page.locator("summary").first.tap()
    page.fill("#highest_task-0", "40")
    page.locator("summary").first.tap()
    save(page, "3 és 32")
    expect(page.locator('[aria-invalid="true"]')).to_have_id("highest_task-0")
    expect(page.locator("#highest_task-0")).to_be_visible()
    assert saved_names(home) == []


def test_the_track_that_is_edited_is_the_one_chosen_and_drops_no_carrots_unasked(parents, home):
    _, page = parents("--new")
    expect(page.locator("#track option")).to_have_text(["Long (in use)", "Short"])
    page.select_option("#track", "short")
    expect(page.locator("#guess")).to_be_visible()
    page.fill("#finish", "12")
    save(page, "past the finish: 14")
    page.get_by_label("Space 14").tap()
    save(page)
    expect(page.locator("#guess")).to_be_hidden()
    assert (boards.own(home)["short"].carrots, settings.read(home).track) == ((4, 9), "short")


def test_a_second_device_follows_and_a_level_leaves_each_childs_own_tick(parents, family, visit):
    game, first = parents("--new")
    second = visit(game.url)
    second.check("#young-1")
    second.select_option("#level", "-2")
    save(second)
    expect(first.locator("#level")).to_have_value("-2")
    expect(first.locator("#all-young")).to_be_visible()
    expect(first.locator('[name="young"]:visible')).to_have_count(0)
    first.select_option("#level", "0")
    save(first)
    expect(second.locator('[name="young"]:visible:checked')).to_have_id("young-1")


def test_an_overriding_option_and_a_broken_board_are_named(parents, visit, home):
    game, _ = parents("--new", "--players", "Anna")
    (home / "boards").mkdir()
    (home / "boards" / "short.toml").write_text("finish = [")
    page = visit(game.url)
    expect(page.locator("#faults")).to_contain_text("short.toml")
    expect(page.locator("#overriding")).to_contain_text("--players")
    page.check("#practice")
    save(page)
    assert settings.read(home).practice


def test_progress_is_on_one_scale_and_one_childs_history_can_be_erased(parents, home):
    for _ in range(3):
        typed("--new", "--players", "<b>Bo,Cy", lines=["0", "12", "we reached the finish", "yes"])
    _, page = parents()
    expect(page.locator("figcaption")).to_have_text(["<b>Bo", "Cy"])
    expect(page.locator("figure").first).to_contain_text("3 races. You beat the Hare 3 times.")
    expect(page.locator("figure circle")).to_have_count(6)
    far, close = (it.locator("circle").first for it in page.locator("figure").all())
    assert float(far.get_attribute("cy")) > float(close.get_attribute("cy"))
    add(page, "Not saved yet")
    page.get_by_text("Erase…").first.tap()
    erase(page, "Forget <b>Bo", parents_code.of(home).code)
    expect(page.locator("figcaption")).to_have_text(["Cy"])
    expect(page.locator("output")).to_be_in_viewport(ratio=1)
    expect_players(page, "Not saved yet")
    report = tortoise("history").stdout
    assert ("Bo" in report, "Cy: 3 played, 3 won" in report) == (False, True)


@pytest.fixture
def family(home):
    home.mkdir()
    (home / "settings.toml").write_text('track = "short"\nplayers = ["Anna", "Ben", "Cili"]')


def say(game, *lines):
    for line in lines:
        game.type(line)
        game.wait("heard")


def racers(page, *names):
    expect(page.locator("#players li")).to_have_text(list(names))


def test_tonights_players_are_shown_chosen_from_the_register_and_one_begins(parents, family):
    game, page = parents("--new")
    say(game, "Cili is leaving", "yes")
    expect_players(page, "Anna", "Ben")
    expect(page.locator("#tonight-players")).to_be_visible()
    page.fill("#name-1", "Benjamin")
    page.locator(".other", has_text="Cili").get_by_text("Plays").tap()
    tap_in_row(page, 1, "Let them begin")
    expect_players(page, "Benjamin", "Cili", "Anna")
    save(page)
    tap_in_row(page, 2, "Not playing")
    expect(page.locator("output")).to_be_empty()
    page.tap("#new")
    racers(page, "Benjamin", "Cili")


def test_a_race_under_way_is_not_dropped_unasked(parents, family):
    game, page = parents("--new")
    say(game, "10")
    page.reload()
    expect(page.locator("figure")).to_have_count(1)
    page.tap("#new")
    answer(page, "under way", "Cancel")
    say(game, "10")
    assert game.wait("task")["player"] == "Cili"
    page.tap("#new")
    answer(page, "under way", "Start a new race")
    assert game.wait("task")["player"] == "Anna"


@pytest.mark.parametrize(
    ("button", "histories"), [("The same child", ["Anna"]), ("A new child", ["Anna (2)"])]
)
def test_a_known_name_is_asked_about(parents, family, home, button, histories):
    game, page = parents("--new")
    say(game, "10")
    tap_in_row(page, 0, "Not playing")
    add(page, "Anna")
    page.tap("#save")
    answer(page, "Is this the same child?", "Cancel")
    expect(page.locator("output")).to_have_text("Not saved yet.")
    page.tap("#save")
    answer(page, "Is this the same child?", button)
    expect(page.locator("output")).to_contain_text("Saved")
    expect(page.locator("figcaption")).to_have_text(histories)
    assert saved_names(home) == ["Ben", "Cili", "Anna"]


def test_a_child_removed_in_another_tab_is_not_saved_until_added_again(
    parents, family, visit, home
):
    game, stale = parents("--new")
    stale.locator("summary").nth(1).tap()
    stale.fill("#highest_task-1", "12")
    other = visit(game.url)
    tap_in_row(other, 1, "Not playing")
    save(other)
    save(stale, "Not saved")
    tap_in_row(stale, 1, "Not playing")
    stale.get_by_role("button", name="Plays").tap()
    save(stale)
    assert saved_names(home) == ["Anna", "Cili", "Ben"]


def test_a_child_who_no_longer_plays_can_be_forgotten(parents, family, home):
    _, page = parents()
    tap_in_row(page, 1, "Not playing")
    save(page)
    page.get_by_role("button", name="Forget").tap()
    erase(page, "Forget Ben", "wrong")
    expect(page.locator("output")).to_contain_text("not the parents' code")
    page.get_by_role("button", name="Forget").tap()
    erase(page, "Forget Ben", parents_code.of(home).code)
    expect(page.locator("#register")).to_be_hidden()
    assert "Ben" not in (home / "settings.toml").read_text()


def test_what_is_chosen_by_voice_comes_to_an_open_page(parents, family):
    game, page = parents("--new")
    say(game, "the long track")
    expect(page.locator("#track")).to_have_value("long")
    say(game, "let's practice", "yes")
    expect(page.locator("#practice")).to_be_checked()
    expect(page.locator(".note:visible:not(#guess)")).to_have_text(["This is for tonight only."])
    say(game, "10", "Cili goes first")
    expect_players(page, "Cili", "Anna", "Ben")


def test_the_tables_link_asks_for_the_code_once_and_a_device_stays_signed_in(visit, family):
    code = tortoise("settings").stdout.split()[-1]
    options = ["--new", "--text", "--mute", "--screen", 0, "--network"]
    with Running(*options) as game:
        page = visit(url := on_loopback(game.wait("screen")["url"]), ignore_https_errors=True)
        page.tap("#parents")
        page.fill("#code", "12345")
        page.tap("#sign-in button")
        expect(page.locator("#sign-in")).to_contain_text("not the parents' code")
        assert "Anna" not in page.content()
        page.fill("#code", code)
        page.tap("#sign-in button")
        expect_players(page, "Anna", "Ben", "Cili")
    options[-2] = urlsplit(url).port
    with Running(*options) as game:
        game.wait("screen")
        page.reload()
        expect_players(page, "Anna", "Ben", "Cili")
        page.tap("#sign-out")
        page.tap("#parents")
        expect(page.locator("#code")).to_be_visible()


def test_lessons_and_unfinished_races_are_set_apart_from_the_last_race(play, family):
    table = play("--new", "--players", "Anna")
    for off in (0, 2):
        table.type(str(table.race.position.task - off))
    table.type("we won", "yes", "yes", "0", "let's practice", "yes", "10", "0")
    assert table.overview()["progress"][0]["sentences"] == [
        *["Has finished one race.", "You beat the Hare once."],
        "In the last race, one lift was exactly right.",
        "A lift that missed was usually 2 cards off.",
        *["Has also had a lesson.", "One race is unfinished, and is not counted."],
    ]


@pytest.mark.parametrize(
    ("before", "phase"), [([], "COUNT"), (["pause"], "PAUSED"), (["stop listening"], "ASLEEP")]
)
def test_a_new_language_is_spoken_at_once_but_wakes_nobody(play, family, home, before, phase):
    table = play("--new").type("1", *before)
    told = len(table.sentences)
    table.save(language="hu").listen()
    assert (table.phase, len(table.sentences) > told) == (phase, not before)
    assert table.type(*["folytasd"] * len(before), "kettő").lifts == [("Anna", 1), ("Ben", 2)]
    assert settings.read(home).language == "hu"


def test_the_voice_is_set_the_set_is_printed_and_edits_are_not_lost_unasked(parents, family, home):
    game, page = parents("--new")
    for name, value in (("speed", "0.8"), ("volume", "0.4"), ("finish", "17")):
        page.fill(f"#{name}", value)
    page.select_option("#language", "hu")
    with page.expect_download() as printing:
        page.tap("#print")
    track = PdfReader(printing.value.path()).pages[0].extract_text()
    assert ("Rajt" in track, "17" in track, "18" in track) == (True, True, False)
    saved = settings.read(home)
    assert (saved.language, saved.speed, saved.volume) == ("hu", 0.8, 0.4)
    game.wait("said", saying="emelj")
    expect(page.locator("h2")).to_contain_text(["haladnak", "Kik játszanak", "A játék", "Hang"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    shown = page.inner_text("body").replace(page.inner_text("#about"), "")
    assert not re.findall(r"Vosk|Parakeet|Piper|GPL|http|tortoise ", shown)
    add(page, "Dev")
    page.tap("#back")
    answer(page, "nincsenek mentve", "Mentés")
    racers(page, "Anna", "Ben", "Cili")
    assert saved_names(home)[-1] == "Dev"
