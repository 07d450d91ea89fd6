"""The count decoder by itself: its network, its streaming, and what its graph allows."""

import numpy as np
import pytest

from assistant.hearing.counts.decoder import CountDecoder, CountModel
from assistant.hearing.counts.emissions import Levels
from assistant.hearing.counts.graph import Role, path_in, read_graph
from assistant.hearing.counts.network import Network, read_weights
from assistant.language import available, load
from assistant.resources import MODEL
from models.recipe import alignment, count_graph
from tests.support.recordings import joined, silence
from tests.support.voices import spoken

WEIGHTS = MODEL / "am" / "final.mdl"


@pytest.fixture
def voice(speech):
    return speech.players("en")["lynnor-en"]


def decoded(*pieces, counted=0, code="en"):
    model = CountModel(read_weights(WEIGHTS), read_graph(path_in(MODEL, code)))
    decoder = CountDecoder(model, 0, Levels(voice=-22, room=-70), counted=counted)
    for piece in (silence(0.5), *pieces):
        decoder.feed(piece)
    decoder.finish(silence(0.5))
    return decoder


def likeliest(decoder):
    odds = decoder.odds()
    return max((odds[it].max(), it, odds[it].argmax()) for it in (Role.SAID, Role.COUNTED))[1:]


@pytest.mark.parametrize("hops_a_piece", [1, 7, 1000])
def test_its_network_agrees_with_the_recipes(hops_a_piece):
    with np.load(MODEL / "am" / "reference.npz") as reference:
        mel, expected = reference["mel"], reference["log_chances"]
    network = Network(read_weights(WEIGHTS), streams=2)
    pieces = np.split(mel, range(hops_a_piece, len(mel), hops_a_piece))
    outputs = [network.feed([it, it[::2]], is_last=it is pieces[-1])[0] for it in pieces]
    found = alignment.log_chances(np.concatenate(outputs))
    assert np.exp(found) == pytest.approx(np.exp(expected), abs=0.02)  # The weights have 16 bits.


@pytest.mark.parametrize("seed", range(3))
def test_the_totals_are_the_same_however_the_sound_is_cut(seed):
    sound = spoken("one, two, three, four, five, six")
    cuts = np.sort(np.random.default_rng(seed).integers(len(sound), size=4**seed))
    whole, in_pieces = decoded(sound), decoded(*np.split(sound, cuts))
    assert likeliest(whole) == (Role.COUNTED, 6)
    assert np.array_equal(whole.odds(), in_pieces.odds())


@pytest.mark.parametrize("code", available())
def test_the_stored_graph_is_the_one_that_the_language_gives(code, tmp_path):
    count_graph.write(load(code), tmp_path)
    stored, fresh = (vars(read_graph(path_in(it, code))) for it in (MODEL, tmp_path))
    for name, array in fresh.items():
        assert np.array_equal(stored[name], array), "python -m models.recipe --words-only"


@pytest.mark.parametrize(
    "numbers",
    [
        [*range(1, 7), *range(8, 13)],
        [*range(1, 9), 8, 8, *range(9, 13)],
        [2, 4, 6, 8, 10, 12],
        [2, 4, 6, 8, 10, 11, 12],
        [*range(1, 15), *range(1, 13)],
        [*range(1, 13), 1],
        [*range(7, 13)],
        [15, *range(1, 13)],
    ],
    ids=[
        "a number left out",
        "a stammer",
        "in twos",
        "in twos and then in ones",
        "starting again",
        "a stray one",
        "its first numbers unheard",
        "after the task's echo",
    ],
)
def test_every_way_of_counting_to_twelve(voice, numbers):
    assert likeliest(decoded(joined(voice, numbers))) == (Role.COUNTED, 12)


def test_a_mumbled_number_and_a_closing_word(voice):
    mumble, done = spoken("bubble") / 2, spoken("done") / 2
    parts = [joined(voice, range(1, 6)), mumble, joined(voice, range(7, 10)), done]
    assert likeliest(decoded(*parts)) == (Role.COUNTED, 9)


@pytest.mark.parametrize(("counted", "role"), [(0, Role.SAID), (12, Role.COUNTED)])
def test_one_number_is_counting_only_if_it_goes_on_from_the_last_total(voice, counted, role):
    assert likeliest(decoded(voice[13], counted=counted)) == (role, 13)


def test_a_number_after_footsteps_is_an_answer_of_its_own(voice):
    assert likeliest(decoded(joined(voice, [1, 2, 3]), silence(1), voice[17])) == (Role.SAID, 17)


def test_far_talk_does_not_become_the_voice_while_a_count_is_waited_out(voice):
    counting, far = joined(voice, range(1, 11)), joined(voice, [17, 5, 19, 3, 16, 2, 18]) / 10
    assert decoded(counting, silence(1), far).near_level > decoded(counting).near_level - 3


def test_hungarian_counting_and_a_count_in_another_form(speech):
    voice = speech.players("hu")["gcompris-hu"]
    assert likeliest(decoded(joined(voice, range(1, 15)), code="hu")) == (Role.COUNTED, 14)
    assert likeliest(decoded(spoken("tizenhármat", "hu") / 2, code="hu")) == (Role.SAID, 13)


def test_a_clear_tizennegy_leaves_tizenegy_well_behind(speech):
    odds = decoded(speech.players("hu")["gcompris-hu"][14], code="hu").odds()[Role.SAID]
    assert odds[14] - odds[11] > 2
