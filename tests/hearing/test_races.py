"""A short, seeded form of the race benchmark. What it has reached may not be lost."""

import pytest

from tests.benchmarks import family

# Of 16 lifts: taken rightly at the first try, and taken or rightly asked back, each less a lift
# at most; and the wrong moves.
FLOORS = {
    ("en", "quiet"): (14, 15, 0),
    ("en", "kitchen"): (10, 13, 0),
    ("en", "talk"): (10, 14, 0),
    ("hu", "quiet"): (9, 14, 0),
    ("hu", "kitchen"): (5, 12, 0),
    ("hu", "talk"): (1, 8, 1),
}


@pytest.mark.parametrize(("code", "room"), FLOORS)
def test_a_whole_race(speech, code, room):
    first_try, taken_or_asked, wrong_moves = FLOORS[code, room]
    race = family.races(code, room, 1)
    assert race["wrong moves"] <= wrong_moves
    assert race["first try"] >= first_try
    assert race["taken or rightly asked"] >= taken_or_asked


@pytest.mark.parametrize("code", ["en", "hu"])
def test_talk_alone_moves_nothing(speech, code):
    heard = family.talk_alone(code, every=4)
    assert heard["moves"] == 0
    assert heard["questions"] <= 1 + heard["seconds"] / 300
