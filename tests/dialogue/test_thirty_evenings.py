import pytest

from assistant.messages.events import Heard
from tests.support import evenings
from tests.support.program import tortoise

HESITATIONS = ("um", "öö")
NO_ANSWER = ("pizza", "pizzát", "took my cards", "elvette")
NEW_EACH_EVENING = 3


@pytest.mark.parametrize("code", evenings.LANGUAGES)
@pytest.mark.slow
def test_every_one_of_thirty_evenings_has_something_new(code, home):
    heard, keys, races = set(), set(), 0
    for number in range(1, evenings.EVENINGS + 1):
        table = evenings.evening(home, code, number)
        unknown = [it.text for it in table.events if isinstance(it, Heard) and it.meaning is None]
        unknown = [text for text in unknown if text not in HESITATIONS]
        assert all(any(word in text for word in NO_ANSWER) for text in unknown), unknown
        for race in evenings.races_of(table.events):
            assert evenings.wordings(race, code) - heard, f"evening {number}"
        assert len(evenings.wordings(table.events, code) - heard) >= NEW_EACH_EVENING
        heard |= evenings.wordings(table.events, code)
        races += sum(table.lines[it].key.endswith("_wins") for it in table.sentences)
        keys |= {line.key for line in table.lines.values()}
    assert keys >= {"comfort", "offer_easier", "offer_harder", "cup_won", "challenge_done", "feel"}
    assert keys >= {"goodnight", "joke", "last_time", "ask_join_name", "carrot_win1_again"}
    assert not keys & {"missed", "not_now"}
    assert tortoise("history", "--lang", "en").stdout.count(f": {races} played") == 2
