"""The table's page for a child who cannot read, in real Chromium with the voice on."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from assistant.game import cups
from assistant.storage import settings
from tests.support.pages import finger_on, numbers_on, press, time_stopped
from tests.support.program import board_file

from .looks import SIZES, look

BOX = ("--tasks", "table", "--hare", "table")
LOOKS_OF_A_KEY = """(keys) => keys.map((key) => {
  const { backgroundColor, color, fontSize, border } = getComputedStyle(key);
  return [backgroundColor, color, fontSize, border, key.children.length].join();
})"""
ALL_LOADED = """async (selector) => {
  const nodes = [...document.querySelectorAll(selector)];
  const files = nodes.map((node) => node.getAttribute("src") ?? node.getAttribute("href")
    ?? getComputedStyle(node).backgroundImage.split('"')[1]);
  await Promise.all(files.map((src) => Object.assign(new Image(), { src }).decode()));
  return files;
}"""


@pytest.fixture
def race(speaking, tmp_path):
    def start(*options, players="Anna,Ben", **details):
        board = board_file(tmp_path, 30, [15], "rest")
        return speaking("--new", "--players", players, "--board", board, *options, **details)

    return start


def test_the_pad_has_the_rows_of_five_near_the_task_and_the_rest_a_tap_away(race):
    table, page = race("--tasks", "table")
    for task, lowest, highest in ((3, 0, 15), (11, 6, 20), (15, 6, 20), (20, 11, 25), (32, 16, 32)):
        table.touch(task).listen()
        near = numbers_on(page)
        assert sorted(near) == list(range(lowest, highest + 1))
        first_row = page.locator("#pad .number").evaluate_all(
            "(keys) => keys.filter((key) => key.offsetTop === keys[0].offsetTop).length"
        )
        assert first_row == 5
        looks = dict(
            zip(near, page.locator("#pad .number").evaluate_all(LOOKS_OF_A_KEY), strict=True)
        )
        assert looks[task] == looks[task + 1 if task % 10 == 1 else task - 1]
        press(page, "more")
        assert sorted(near + numbers_on(page)) == list(range(33))
        table.touch(0).listen()
    assert [count for _, count in table.lifts] == [0] * 5


@pytest.mark.parametrize("seconds", [0.65, 1.5])
def test_a_slow_second_tap_is_no_move(race, seconds):
    def tap_twice(key):
        with time_stopped(page):
            finger = finger_on(page, f'[data-tap="{key}"]')
            finger()
            table.take().listen()
            page.clock.run_for(round(1000 * seconds))
            finger()
        table.touch("repeat").listen()

    table, page = race(*BOX)
    tap_twice(15)
    assert (table.asked, table.lifts) == ("lift", [])
    for key in ("why", "hint"):
        table.open("menu")
        tap_twice(key)
        assert (table.asked, table.lifts) == ("lift", [])
    tap_twice(12)
    assert (table.asked, table.lifts) == ("read_hare", [("Anna", 12)])
    tap_twice("hop2")
    assert table.asked == "read_task"


def test_keys_that_come_by_themselves_or_behind_a_closed_panel_are_no_move_at_first(race):
    table, page = race()
    table.open("menu")
    with time_stopped(page):
        finger_on(page, '[data-tap="close"]')()
        page.clock.run_for(650)
        finger_on(page, '[data-tap="7"]')()
        page.clock.run_for(3000)
        table.type("14")
        page.clock.run_for(650)
        finger_on(page, '[data-tap="7"]')()
    assert table.touch(9).lifts == [("Anna", 14), ("Ben", 9)]


def test_a_tool_says_what_it_does_before_it_changes_anything(race, home):
    table, _ = race()
    table.touch(14).listen()
    before = table.scene, settings.read(home)
    for keys, question in {
        ("undo",): "ask_undo",
        ("menu", "skip"): "ask_skip",
        ("menu", "join"): "ask_join",
        ("menu", "new_race"): "ask_new_race",
        ("menu", "game", "easier"): "ask_easier",
        ("menu", "game", "harder"): "ask_harder",
        ("menu", "game", "practice"): "ask_practice",
        ("menu", "bedtime", "last_round"): "ask_bedtime",
        ("menu", "bedtime", "ten_minutes"): "ask_bedtime_in",
        ("mend", "which_to_mend", "check_table"): "ask_check_table",
        ("mend", "which_to_mend", "dispute"): "ask_recount",
    }.items():
        assert table.lines[table.touch(*keys).listen().sentences[-1]].key == question
        after = replace(table.touch("no").listen().scene, asked=before[0].asked)
        assert (after, settings.read(home)) == before


def test_a_panel_is_named_at_once_and_the_announcement_is_not_lost(race):
    table, _ = race()
    told = len(table.touch(14).listen(until="Tortoise").sentences)
    table.open("menu", "game").listen()
    name, interrupted, *_, question = table.sentences[told:]
    assert (name, question) == ("The game. Tap a picture.", "Ben, lift fifteen cards!")
    assert "Tortoise" in interrupted


def test_no_two_tools_have_one_picture_and_who_deals_is_left_to_the_parents(race):
    table, page = race()
    table.touch(14).listen()
    pictures = page.evaluate(ALL_LOADED, "#answers img")
    for keys in (["mend"], ["which_to_mend"], ["menu"], ["game"], ["menu", "bedtime"]):
        table.open(*keys)
        pictures += page.evaluate(ALL_LOADED, "#pad :not(.more) > img")
        expect(page.locator('[data-tap$="_deal"]')).to_have_count(0)
    assert len(set(pictures)) == len(pictures) > 25


@pytest.mark.parametrize("since", [("two",), ("two", "skip my turn")])
def test_undo_takes_back_a_fix_and_nothing_that_came_before_it(race, since):
    table, _ = race(*BOX)
    before = table.type("15", "15", *since).scene
    assert table.touch("mend", 3).listen().lifts == [("Anna", 3)]
    assert replace(table.agree("undo").listen().scene, asked=before.asked) == before


@pytest.mark.parametrize("code", ["en", "hu"])
def test_a_story_a_joke_and_bedtime_by_touch(race, code):
    def told_after(*keys):
        before = len(table.sentences)
        return [table.lines[it].key for it in table.touch(*keys).listen().sentences[before:]]

    table, page = race(code=code)
    assert "joke" in told_after("menu", "joke")
    assert any("carrot" in key for key in told_after("menu", "story"))
    table.open("menu")
    look(page)
    table.touch("bedtime", "ten_minutes").listen()
    assert "bedtime_in" in told_after("yes")
    table.touch(14).listen().touch("menu", "bedtime", "last_round").listen()
    assert "last_round" in told_after("yes")
    assert "goodnight" in told_after(14)


def test_a_bedtime_that_a_parent_has_set_is_not_offered(race):
    table, page = race("--minutes", 30)
    table.open("menu")
    expect(page.locator('[data-tap="story"]')).to_be_visible()
    expect(page.locator('[data-tap="bedtime"]')).to_have_count(0)


def test_each_cup_has_a_place_of_its_own_and_a_spot_on_the_shelf(race):
    table, page = race()
    seen = set()
    for number, name in enumerate((*cups.NAMES, cups.NAMES[0])):
        won = tuple(map(cups.name, range(number)))
        table.screen(replace(table.scene, cup=replace(table.scene.cup, name=name, won=won)))
        expect(page.locator("#cup .shelf .cup")).to_have_count(number)
        seen.add(frozenset(page.evaluate(ALL_LOADED, "#field, #garden image")))
    assert len(seen) == len(cups.NAMES)
    table.screen(replace(table.scene, cup=replace(table.scene.cup, won=(*won, name))))
    expect(page.locator("#cup .shelf b")).to_have_text(["2"])
    look(page)


def test_siblings_whose_long_names_begin_alike_are_told_apart(speaking, home):
    given = ("Anna", "Anne", "Alma", "Alme", "Annabella", "Annabelle", "Ann", "Bo")
    children = [f"Annamária-Szilvia Kovács Maxim {it}" for it in given]
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(f"track = 'long'\nplayers = {children}", "utf-8")
    table, page = speaking()
    expect(page.locator("#question .face")).to_have_count(len(given))
    look(page)
    table.touch("yes").listen().open("menu", "leave")
    faces = page.locator("#pad .face").evaluate_all("(all) => all.map((it) => it.dataset.face)")
    names = page.locator("#pad .child span").all_text_contents()
    assert len(set(faces)) == len(set(names)) == len(given)
    look(page)


def test_a_name_is_not_broken_inside_a_word(race):
    _, page = race(players="Unicorn,Elephant,Penguin")
    name = page.locator('#players [aria-current="true"] span')
    expect(name).to_have_text("Unicorn")
    for size in SIZES:
        look(page, [size])
        assert name.evaluate(
            "(it) => it.offsetHeight < 2 * parseFloat(getComputedStyle(it).fontSize)"
        )
