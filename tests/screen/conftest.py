import shutil

import pytest
from playwright.sync_api import sync_playwright

from assistant.messages.settings import SPEEDS
from tests.support.pages import TABLET, PagedTable


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield lambda **options: playwright.chromium.launch(
            executable_path=shutil.which("chromium"), **options
        )


@pytest.fixture(scope="module")
def browser(chromium):
    return chromium()


@pytest.fixture
def visit(browser):
    """Opens pages, and fails the test if one breaks or reaches for another address."""
    contexts, faults = [], []

    def open_page(url, size=TABLET, browser=browser, has_clock=False, **options):
        contexts.append(browser.new_context(viewport=size, has_touch=True, **options))
        page, origin = contexts[-1].new_page(), "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda it: it.url.startswith(origin) or faults.append(it.url))
        page.has_clock = has_clock
        if has_clock:
            page.clock.install()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def speaking(visit, home):
    """Starts the game in this process with its voice on, and opens a page at its first question."""
    tables = []

    def start(*options, as_a_parent=False, size=TABLET, **details):
        if tables:
            tables.pop().close()
        tables.append(table := PagedTable(home, *options, **details).listen())
        page = visit(
            table.screen.parents_url if as_a_parent else table.screen.urls[0], size, has_clock=True
        )
        table.page = None if as_a_parent else page
        return table, page

    yield start
    for table in tables:
        table.close()


@pytest.fixture
def fast_talker(home):
    """For tests that sit through the real voice, and are not about its sound."""
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(f"speed = {max(SPEEDS)}")


@pytest.fixture
def thirteen(speech):
    """Next to the task, which would itself be asked back as a possible echo.

    This voice's is clear even with 100 ms cut out of it, as a busy browser may do.
    """
    return speech.counters("en")["lynnor-en"][13]
