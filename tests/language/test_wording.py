"""The typed half of the wording benchmark."""

import pytest

from tests.benchmarks import claims, wording

# Per cent understood: what docs/phrases.md reports, less a saying or two.
FLOORS = {"first": 98, "second": 98, "third": 98, "unseen": 93, "host": 98}


@pytest.mark.parametrize("code", ["en", "hu"])
@pytest.mark.parametrize("name", FLOORS)
def test_a_familys_own_words(code, name):
    heard = [(row, wording.typed(code, row)) for row in wording.rows(name, code)]
    right, total, _, wrong_moves = wording.score(heard)
    assert 100 * right / total >= FLOORS[name]
    assert wrong_moves == []


@pytest.mark.parametrize("code", ["en", "hu"])
@pytest.mark.parametrize("name", ["claims-first", "claims-second"])
def test_corrections_in_a_race(code, name):
    meant, misses, wrong = claims.score(code, name)
    assert (wrong, len(misses) <= 0.1 * meant) == ([], True), misses
