import pytest

from assistant.messages.events import Heard
from tests.support import evenings
from tests.support.program import tortoise

NO_ANSWER = ("pizza", "pizzát", "took my cards", "elvette")
NEW_EACH_EVENING = 3


@pytest.mark.parametrize("code", evenings.LANGUAGES)
@pytest.mark.slow
def test_every_one_of_twenty_evenings_has_something_new(code, home):
    heard, keys = set(), set()
    for number in range(1, evenings.EVENINGS + 1):
        table = evenings.evening(home, code, number)
        unknown = [it.text for it in table.events if isinstance(it, Heard) and it.meaning is None]
        assert all(any(word in text for word in NO_ANSWER) for text in unknown), unknown
        for race in evenings.races_of(table.events):
            assert evenings.wordings(race, code) - heard, f"evening {number}"
        assert len(evenings.wordings(table.events, code) - heard) >= NEW_EACH_EVENING
        heard |= evenings.wordings(table.events, code)
        keys |= {line.key for line in table.lines.values()}
    assert keys >= {"comfort", "offer_easier", "offer_harder", "cup_won", "challenge_done", "feel"}
    assert not keys & {"missed", "not_now"}
    assert tortoise("history", "--lang", "en").stdout.count(": 40 played") == 2
