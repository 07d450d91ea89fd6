"""What the tests of the pages share."""

import queue
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import expect

from assistant.screen.server import Screen
from assistant.session.inbox import Label
from tests.support.live_table import LiveTable

TABLET, PHONE = {"width": 1180, "height": 820}, {"width": 360, "height": 740}
REST_MS = 2000
"""The longest that a key rests."""
expect.set_options(timeout=30_000)


def on_loopback(url):
    return urlsplit(url)._replace(netloc=f"127.0.0.1:{urlsplit(url).port}").geturl()


def press(page, what):
    """Once the key has had its rest. A page with a clock need not wait for that."""
    key = page.locator(f'[data-tap="{what}"]')
    if page.has_clock:
        key.wait_for()
        page.clock.run_for(REST_MS)
    key.tap()


def tap(page, what):
    answers = int(page.locator("body[data-answers]").get_attribute("data-answers"))
    press(page, what)
    expect(page.locator("body")).to_have_attribute("data-answers", str(answers + 1))


def numbers_on(page):
    return [int(it) for it in page.locator("#pad .number").all_text_contents()]


def expect_spaces(page, tortoise, hare):
    expect(page.locator("#tortoise")).to_have_attribute("data-space", str(tortoise))
    expect(page.locator("#hare")).to_have_attribute("data-space", str(hare))


def expect_moment(page, child, task, count):
    expect(page.locator('#players [aria-current="true"]')).to_have_text(child)
    expect(page.locator("#task b")).to_have_text(str(task))
    expect(page.locator("#count b")).to_have_text(str(count))


@contextmanager
def time_stopped(page):
    """No timer of the page runs out, however slow the machine is. It must have a clock."""
    expect(page.locator("#pad button").first).to_be_enabled()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    yield
    page.clock.resume()


def finger_on(page, selector):
    """Returns a function that taps where that is now, whatever has come there since."""
    box = page.locator(selector).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return lambda: page.touchscreen.tap(x, y)


class PagedTable(LiveTable):
    """With the real server and a page. The voice stays where it is until the test lets it go on."""

    def __init__(self, home, *options, **details):
        super().__init__(home, *options, **details)
        self.sent, self.page = queue.SimpleQueue(), None
        start = partial(Screen, self.store, self.sent.put, self.family, None, port=0, network=False)
        with ThreadPoolExecutor() as other_thread:  # Playwright's event loop runs in this one.
            self.screen = other_thread.submit(start).result()
        for event in self.events:
            self.screen(event)
        self._session.publish.append(self.screen)

    def _shown(self):
        if self.page:
            prompt_id = str(self.scene.asked.prompt_id)
            expect(self.page.locator("body")).to_have_attribute("data-prompt-id", prompt_id)
        return self

    def listen(self, *arguments, **details):
        return super().listen(*arguments, **details) and self._shown()

    def take(self):
        """What the page has sent, up to its next answer."""
        while isinstance(sent := self.sent.get(timeout=30), Label):
            self.send(sent)
        return self.send(sent)._shown()

    def open(self, *keys):
        """Each opens a panel, which has its name said."""
        for key in keys:
            press(self.page, key)
            self.send(self.sent.get(timeout=30))
        return self

    def touch(self, *keys):
        """Only the last is sent. Those before it open a panel. A far number takes one more tap."""
        self._shown().open(*keys[:-1])
        if isinstance(keys[-1], int) and keys[-1] not in numbers_on(self.page):
            press(self.page, "more")
        press(self.page, keys[-1])
        return self.take()

    def agree(self, *keys):
        """For a tool that is asked back."""
        return self.touch(*keys).listen().touch("yes")

    def close(self):
        self.screen.close()
        super().close()
