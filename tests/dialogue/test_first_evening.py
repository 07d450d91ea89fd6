"""Four questions, and the rest when it first matters."""

import pytest

from assistant.game.records import Player
from assistant.messages import Act, Intent, Settings, Utterance
from tests.support.table import Table


def begun(box, players="2", can_count="yes"):
    table = Table(quick=False)
    for answer in (players, "fox", box, can_count):
        table.type(answer)
    return table


def lift_exactly(table):
    return table.type(str(table.position.task))


@pytest.mark.parametrize("players", ["1", "2", "8"])
@pytest.mark.parametrize("box", ["yes", "no"])
@pytest.mark.parametrize("can_count", ["yes", "no"])
def test_four_answers_lead_to_the_first_lift(players, box, can_count):
    table = begun(box, players, can_count)
    assert (table.phase, len(table.names)) == ("COUNT", int(players))
    assert table.family.settings.language == "en"


def test_a_family_without_the_box_is_told_what_will_do():
    assert "two toys" in Table(quick=False).type("1").type("fox").type("no").sentences[0]


def test_a_child_chooses_an_animal_at_their_turn_and_a_count_can_still_be_mended():
    table = begun("no").type("12")
    assert table.keys[-1] == "next_animal"
    assert (table.type("no, thirteen").counts, table.keys[-1]) == ([13], "next_animal")
    assert table.type("owl").names == ["Fox", "Owl"]
    assert [player.name for player in table.family.settings.players] == ["Fox", "Owl"]


def test_the_box_is_asked_for_its_track_before_a_carrot_or_the_finish_can_matter():
    table = begun("yes", players="1")
    while table.phase == "COUNT":
        lift_exactly(table)
    assert table.keys[-1] == "which_track_is_laid"
    assert max(table.position.tortoise, table.position.hare) <= 12
    assert all(turn.card != "carrot" for turn in table.position.turns)
    for answer in ("short", "yes", "14", "3", "no more", "yes"):
        table.type(answer)
    while table.phase == "COUNT":
        lift_exactly(table)
    assert (table.phase, max(table.position.tortoise, table.position.hare)) == ("FINISH", 14)
    assert table.family.boards["short"].carrots == (3,)


def test_a_family_that_skipped_the_questions_is_offered_its_track_once_and_need_not_answer():
    table, offers = Table(quick=False).type("let's play"), 0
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

    assert "To lift ten instead" in dealt().sentences[0]
    assert dealt().type("yes").position.task == 10
    assert dealt().type("19").position.tortoise == 3


def test_a_child_who_keeps_missing_gets_their_own_tip():
    table = Table(settings=Settings(players=(Player("Anna"), Player("Ben"))))
    tips = [table.type(count).keys[-2] for count in ("5", "15", "5", "15", "5", "15")]
    assert [key for key in tips if key.startswith("tip")] == ["tip_lift_more_for"]


def test_help_in_mid_count_goes_on_from_the_tally():
    table = Table().hear(Utterance("", Intent(Act.COUNT_HELP, 12), spoken=True))
    assert table.sentences == ["You got to twelve. Next comes thirteen."]
