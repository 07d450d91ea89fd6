import os
from contextlib import suppress

import pytest
from filelock import FileLock
from hypothesis import settings

from assistant import files
from assistant.messages import UnusableError
from assistant.parakeet import folder_in
from assistant.speaking import natural
from tests.support import recordings
from tests.support.live_table import LiveTable
from tests.support.room import Room

URGENT = -10
PARAKEET = folder_in(files.home())
"""In the developer's own home, before each test is given another."""

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORTOISE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return tmp_path / "home"


@pytest.fixture
def play(home):
    """Starts the game in this process, after ending the one before."""
    tables = []

    def start(*options, **details):
        if tables:
            tables.pop().close()
        tables.append(LiveTable(home, *options, **details))
        return tables[0].listen()

    yield start
    for table in tables:
        table.close()


def _set_niceness(niceness):
    with suppress(PermissionError):  # Only root may go below zero.
        os.setpriority(os.PRIO_PROCESS, 0, niceness)


@pytest.fixture(autouse=True)
def live_sound_comes_first(request):
    """A room that waits for the processor drops sound, and its echo moves.

    It stays urgent between tests, where the fixtures that they share start the browser.
    """
    _set_niceness(URGENT if "room" in request.fixturenames else 0)
    yield
    _set_niceness(URGENT)


@pytest.fixture
def speech():
    """Real people's recordings. CI must have them; elsewhere the test is skipped."""
    if not recordings.folder():
        reason = "set TORTOISE_SPEECH to the folder of recordings (docs/development.md)"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return recordings


@pytest.fixture
def room():
    with Room() as opened:
        yield opened


@pytest.fixture(scope="session")
def english_voice(request):
    """A home with the real natural voice, fetched once from the hub."""
    folder = request.config.cache.mkdir("piper")
    with FileLock(folder / "lock"):
        try:
            if not natural.is_installed(folder, "en"):
                natural.install(folder, "en", lambda _: None)
        except UnusableError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return folder


@pytest.fixture(scope="session")
def installed_parakeet():
    """CI must have it; elsewhere the test is skipped."""
    if not PARAKEET.is_dir():
        reason = "Parakeet is not installed: scripts/play models get parakeet"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return PARAKEET


@pytest.fixture
def parakeet(installed_parakeet, home):
    """Links the real Parakeet into the test's home."""
    folder_in(home).parent.mkdir(parents=True)
    folder_in(home).symlink_to(installed_parakeet)
    return folder_in(home)
