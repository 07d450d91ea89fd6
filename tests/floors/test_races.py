"""A short, seeded form of the race benchmark. What it has reached may not be lost."""

from collections import Counter
from typing import NamedTuple

import pytest

from tests.benchmarks import family
from tests.support import rooms


class Floor(NamedTuple):
    first_try: int
    taken_or_rightly_asked: int
    most_wrong_moves: int


# Any change to hearing sends a race down another path, which moves these sums by three or four.
# Of 48 lifts, a race in each room.
ALONE = {"en": Floor(32, 38, 1), "hu": Floor(15, 32, 2)}
# Of 16 lifts, in the quiet room.
WITH_PARAKEET = {"en": Floor(13, 14, 0), "hu": Floor(13, 14, 0)}


def assert_reaches(floor, played):
    assert played["wrong moves"] <= floor.most_wrong_moves, played
    assert played["first try"] >= floor.first_try, played
    assert played["taken or rightly asked"] >= floor.taken_or_rightly_asked, played


@pytest.mark.parametrize("code", ALONE)
def test_a_whole_race_in_each_room(speech, code):
    played = sum((family.race(code, room) for room in rooms.KINDS), Counter())
    assert_reaches(ALONE[code], played)


@pytest.mark.parametrize("code", WITH_PARAKEET)
def test_a_whole_race_with_parakeet(speech, installed_parakeet, code):
    assert_reaches(WITH_PARAKEET[code], family.race(code, "quiet", family.PARAKEET))


@pytest.mark.parametrize("code", ["en", "hu"])
def test_talk_alone_moves_nothing(speech, code):
    heard = family.talk_alone(code, every=4)
    assert heard["moves"] == 0
    assert heard["questions"] <= 1 + heard["seconds"] / 300
