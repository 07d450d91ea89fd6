"""Five questions at most, and the rest when it first matters."""

import pytest

from assistant.game.records import Player
from assistant.messages.intents import Act, Intent
from assistant.messages.settings import Settings
from assistant.messages.utterances import Utterance
from tests.support.program import tortoise
from tests.support.table import LAYING_THE_TRACK, Table


def begun(box, players="2", can_count="yes"):
    table = Table(quick=False)
    last = ("you deal", can_count, "no") if box == "yes" else (can_count, *LAYING_THE_TRACK)
    for answer in (players, "fox", box, *last):
        table.type(answer)
    return table


def lift_exactly(table):
    return table.type(str(table.position.task))


@pytest.mark.parametrize("players", ["1", "2", "8"])
@pytest.mark.parametrize("box", ["yes", "no"])
@pytest.mark.parametrize("can_count", ["yes", "no"])
def test_five_answers_and_the_track_lead_to_the_first_lift(players, box, can_count):
    table = begun(box, players, can_count)
    assert (table.phase, len(table.names)) == ("COUNT", int(players))
    assert table.family.settings.language == "en"


def without_the_box(code="en", answers=("1", "fox", "no", "yes"), **details):
    table = Table(code, quick=False, **details)
    for answer in answers:
        table.type(answer)
    return table


def test_without_the_box_the_track_that_is_described_is_the_one_refereed():
    table = without_the_box()
    told = " ".join(table.sentences)
    assert all(it in told for it in ("two toys", "twenty things"))
    assert "carrot" not in told
    assert " ".join(table.type("say that again").sentences) == told
    assert table.wait(25).keys == ["take_your_time", "say_when_laid"]
    steps = [table.type("done").sentences[0] for _ in range(3)]
    assert steps == [
        "Now count four things from Start.",
        *["Count on five more from that carrot."] * 2,
    ]
    board = table.type("done").race.board
    assert (table.phase, board.finish, board.carrots) == ("COUNT", 20, (4, 9, 14))


def test_a_screen_or_a_printed_set_needs_no_laying():
    assert without_the_box(has_screen=True).keys[0] == "use_screen"
    table = without_the_box(settings=Settings(printed="long"))
    assert (table.keys[0], table.race.board.finish) == ("use_printed", 30)


@pytest.mark.parametrize(
    ("answer", "dealers"),
    [
        ("yes", ("table", "table")),
        ("no", ("assistant", "assistant")),
        ("we'll turn the hare's cards", ("assistant", "table")),
        ("you deal the tasks", ("assistant", "table")),
    ],
)
def test_the_boxs_own_cards_can_be_used_from_the_first_race(answer, dealers):
    table = without_the_box(answers=("1", "fox", "yes", answer, "let's play"))
    assert (table.race.lineup.tasks, table.race.lineup.hare) == dealers


@pytest.mark.parametrize("answers", range(5))
def test_lets_play_skips_all_that_is_left(answers):
    table = without_the_box(answers=(*("1", "fox", "no", "yes")[:answers], "let's play"))
    assert table.phase == "COUNT"


def test_a_child_chooses_an_animal_at_their_turn_and_a_count_can_still_be_mended():
    table = begun("no").type("12")
    assert table.keys[-1] == "next_animal"
    assert (table.type("no, thirteen").counts, table.keys[-1]) == ([13], "next_animal")
    assert table.type("owl").names == ["Fox", "Owl"]
    assert [player.name for player in table.family.settings.players] == ["Fox", "Owl"]


def test_a_family_that_skipped_the_questions_is_offered_its_track_once_and_need_not_answer():
    table, offers = Table(quick=False).type("let's play"), 1
    assert table.keys[-2:] == ["offer_own_track", "lift"]
    while table.phase != "FINISH":
        offers += "offer_own_track" in lift_exactly(table).keys
    assert offers == 1


def test_how_far_each_child_counts_is_asked_after_the_first_race():
    table = begun("no", players="1", can_count="no")
    assert table.position.task <= 10
    assert table.type("we reached the finish").type("yes").type("again").keys == [
        "how_far_can_count"
    ]
    assert table.type("fifteen").race.player.highest_task == 15
    assert table.type("we reached the finish").type("yes").type("again").phase == "COUNT"


def test_a_real_card_above_a_childs_highest_brings_an_offer_that_can_be_ignored():
    def dealt():
        small = Settings(players=(Player("Anna", highest_task=12),))
        return Table(tasks="table", settings=small).type("20")

    assert dealt().keys == ["offer_smaller", "lift"]
    assert dealt().type("19").position.tortoise == 3
    assert dealt().type("19").type("21").keys == ["lift"]  # It is asked only once.
    table = dealt().type("yes")
    assert table.position.task == 10
    assert (table.type("9").type("21").keys, table.position.task) == (["lift"], 9)


def test_a_child_who_keeps_missing_gets_their_own_tip():
    table = Table(settings=Settings(players=(Player("Anna"), Player("Ben"))))
    tips = [table.type(count).keys[-2] for count in ("5", "15", "5", "15", "5", "15")]
    assert [key for key in tips if key.startswith("last_two")] == ["last_two_thin"]


def test_help_in_mid_count_goes_on_from_the_tally():
    table = Table().hear(Utterance("", Intent(Act.COUNT_HELP, 12), spoken=True))
    assert table.sentences == ["You got to twelve. Next comes thirteen."]


@pytest.mark.parametrize(("box", "finish"), [("false", 30), ("true", 20)])
def test_a_track_that_is_printed_later_is_refereed_unless_there_is_a_box(play, home, box, finish):
    home.mkdir()
    (home / "settings.toml").write_text(f'version = 3\ntrack = "short"\nbox = {box}')
    tortoise("print", home.parent / "set.pdf", "--track", "long")
    assert play("--new").race.lineup.board.finish == finish
