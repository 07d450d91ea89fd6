import os

import pytest
from hypothesis import settings

from tests.support import recordings
from tests.support.room import Room

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORTOISE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return tmp_path / "home"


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
