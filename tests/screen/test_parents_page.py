"""The parents' page, in real Chromium."""

import socket

import pytest
from playwright.sync_api import expect

from assistant import register
from assistant.storage import boards, settings
from tests.support.pages import PHONE
from tests.support.program import Running, tortoise, typed


@pytest.fixture
def parents(visit):
    """Starts the game with these options, and returns it with its parents' page."""
    games = []

    def start(*options):
        games.append(game := Running("--text", "--mute", "--screen", 0, *options))
        game.url = game.wait("screen")["url"] + "parents"
        page = visit(game.url, PHONE)
        expect(page.locator("#voice")).not_to_be_empty()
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


def saved_names(home):
    return [player.name for player in register.playing(settings.read(home))]


def test_three_children_saved_on_a_first_start_race_at_once(parents, home):
    game, page = parents()
    add(page, "Zoë", "Ben", "Cleo")
    page.get_by_label("Young Tortoise").first.check()
    page.fill("#finish-long", "26")
    for space in (4, 6):
        page.locator("#board-long").get_by_label(f"Space {space}", exact=True).tap()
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
    game, stale = parents("--new")
    game.type("Young Tortoise for Ben")
    game.wait("said", saying="Young Tortoise for Ben")
    other = visit(game.url)
    expect(other.locator("#name-1")).to_have_value("Ben")
    add(other, "Cleo")
    other.check("#hare")
    save(other)
    stale.fill("#name-1", "Benjamin")
    stale.locator(".player").last.get_by_text("Move up").tap()
    save(stale)
    saved = settings.read(home)
    assert saved_names(home) == ["Benjamin", "Anna", "Cleo"]
    assert (saved.players[0].young, saved.players[0].key, saved.hare) == (True, "ben", "table")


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
    page.fill("#highest_task-0", "40")
    save(page, "3 és 32")
    expect(page.locator('[aria-invalid="true"]')).to_have_id("highest_task-0")
    assert saved_names(home) == []


def test_editing_a_track_neither_selects_it_nor_drops_carrots_unasked(parents, home):
    _, page = parents("--new")
    page.fill("#finish-short", "12")
    save(page, "past the finish: 14")
    page.locator("#board-short").get_by_label("Space 14").tap()
    save(page)
    assert (boards.own(home)["short"].carrots, settings.read(home).track) == ((4, 9), None)


def test_an_overriding_option_and_a_broken_board_are_named(parents, visit, home):
    game, _ = parents("--new", "--players", "Anna")
    (home / "boards").mkdir()
    (home / "boards" / "short.toml").write_text("finish = [")
    page = visit(game.url)
    expect(page.locator("#faults p")).to_contain_text(["short.toml", "--players"])
    page.check("#practice")
    save(page)
    assert settings.read(home).practice


def test_progress_is_on_one_scale_and_one_childs_history_can_be_erased(parents):
    for _ in range(3):
        typed("--new", "--players", "<b>Bo,Cy", lines=["0", "12", "we reached the finish", "yes"])
    _, page = parents()
    expect(page.locator("figcaption")).to_have_text(["<b>Bo", "Cy"])
    expect(page.locator("figure").first).to_contain_text("Races: 3. Won: 3.")
    expect(page.locator("figure circle")).to_have_count(6)
    assert len(set(page.locator("figure text:nth-of-type(3)").all_text_contents())) == 1
    page.get_by_text("Erase this history").first.tap()
    page.get_by_text("Really erase <b>Bo").tap()
    expect(page.locator("figcaption")).to_have_text(["Cy"])
    report = tortoise("history").stdout
    assert ("Bo" in report, "Cy: 3 played, 3 won" in report) == (False, True)


def test_a_natural_voice_that_cannot_be_fetched_is_reported(parents, monkeypatch, home):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
    _, page = parents("--new")
    page.tap("#get-voice")
    expect(page.locator("#voice")).to_contain_text("refused")
    assert settings.read(home).voice == "system"
