import os

import pytest
from filelock import FileLock
from hypothesis import settings

from assistant import files
from assistant.errors import UnusableError
from assistant.parakeet import folder_in
from assistant.parakeet.recogniser import Parakeet
from assistant.speaking import natural
from tests.support import recordings
from tests.support.live_table import LiveTable
from tests.support.room import Room

SLOW_FIXTURES = {"room", "speech", "browser", "installed_parakeet", "english_voice"}
SLOW_FOLDERS = {"cli", "screen", "speaking"}
"""Nearly all their tests start programs."""
LONGEST_FILES = {"test_sampled_floors.py", "test_races.py", "test_clips.py"}
"""They start first, so that no core is idle at the end."""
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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "room" in item.fixturenames:
            item.add_marker("live")
        if SLOW_FIXTURES.intersection(item.fixturenames) or item.path.parent.name in SLOW_FOLDERS:
            item.add_marker("slow")
    items.sort(key=lambda item: item.path.name not in LONGEST_FILES)


@pytest.fixture
def speech():
    """Real people's recordings. CI must have them; elsewhere the test is skipped."""
    if not recordings.folder():
        reason = "set TORTOISE_SPEECH to the folder of recordings (docs/development.md)"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return recordings


@pytest.fixture
def room():
    with Room(buffer_ms=300) as opened:  # Enough for a busy machine.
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


@pytest.fixture(params=["alone", "with Parakeet"])
def second(request):
    """The second recogniser of each set-up."""
    return None if request.param == "alone" else request.getfixturevalue("parakeet_in_process")


@pytest.fixture(scope="module")
def parakeet_in_process(installed_parakeet):
    return Parakeet(installed_parakeet)
