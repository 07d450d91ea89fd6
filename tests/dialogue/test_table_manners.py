"""Numbers that are not answers, asking back, silences and misses."""

from dataclasses import replace

import pytest

from assistant.messages.events import TaskSet
from assistant.messages.intents import Act, Intent
from assistant.messages.outputs import Hold
from assistant.messages.utterances import DoubtKind, Utterance
from tests.support.table import Table


def run(last, first=1):
    return " ".join(map(str, range(first, last + 1)))


@pytest.mark.parametrize("task", [8, 9, 10, 11, 15])
def test_counting_steps_and_repeating_the_task_move_nothing(task):
    table = Table(task=task).say(str(task))
    for text, after in ((run(4), 0.5), (run(2), 0.5), (f"{task} okay", 1), ("one", 5)):
        assert table.say(text, after).keys == []
    assert table.counts == [task]


@pytest.mark.parametrize("task", [8, 9, 10, 11])
def test_counting_a_long_jump_moves_nothing_but_the_cards_after_it_do(task):
    table = Table(task=task, card="join")
    table.type(f"the tortoise is on {task - 4}")
    table.say(f"I have {task} cards")
    assert table.position.hare == task
    assert table.say(run(task), 1).counts == [task]
    assert table.say(run(task), 3).counts == [task, task]


def test_a_late_run_as_long_as_the_jump_is_asked_back():
    table = Table(task=10, card="join")
    table.type("the tortoise is on 8")
    assert table.say("I have ten cards").say(run(10), 12).keys == ["did_you_lift"]


def test_the_next_question_is_held_for_those_who_count_steps():
    kinds = [type(output) for output in Table().say("14").outputs]
    assert kinds.index(Hold) < kinds.index(TaskSet)


@pytest.mark.parametrize(("after", "keys"), [(2.9, []), (3.1, ["did_you_lift"]), (8.1, ["count"])])
def test_the_tasks_own_number_alone(after, keys):
    assert Table().say("fifteen", after).keys[:1] == keys


@pytest.mark.parametrize("text", ["I have fifteen cards", run(15)])
def test_an_exact_count_that_is_no_echo_is_taken_at_once(text):
    assert Table().say(text, 1).counts == [15]


@pytest.mark.parametrize(("count", "sure"), [(4, True), (7, True), (23, True), (14, False)])
def test_asked_back(count, sure):
    table = Table(task=15 if count > 4 else 5).say(str(count), sure=sure)
    assert (table.keys, table.counts) == (["did_you_lift"], [])
    assert table.say("yes").counts == [count]


@pytest.mark.parametrize("count", [0, 4, 15, 32])
def test_typed_numbers_are_never_second_guessed(count):
    assert Table().type(str(count)).counts == [count]


def test_no_or_silence_leaves_the_turn_open_and_no_thirteen_answers():
    table = Table().say("14").say("23")
    assert (table.say("no").phase, table.counts) == ("COUNT", [14])
    assert (table.say("23").wait(21).phase, table.counts) == ("COUNT", [14])
    assert table.say("23").say("no, thirteen").counts == [14, 13]


def test_counting_on_is_a_correction():
    assert Table().say(run(12)).say("thirteen fourteen", 1).counts == [14]
    assert Table().say(run(12)).say("thirteen", 1).counts == [13]
    assert Table().say(run(12)).say("thirteen", 10).counts == [12, 13]


def test_a_skipped_number_gets_an_offer_to_count_again():
    skipping = Utterance("", Intent(Act.NUMBER, 14, run_from=1, skipped=13), spoken=True, start=9)
    assert Table().hear(skipping).say("yes").counts == []
    assert Table().hear(skipping).say("no").counts == [14]


def test_a_run_is_never_a_hare_card():
    table = Table(hare="table").say("13")
    for text in (run(2), run(4), "3 4"):
        assert table.say(text, 1).phase == "HARE"
    assert table.say("two").position.hare == 2


def test_a_number_over_the_announcement_is_no_count():
    table = Table().say("14")
    assert table.say("fourteen", 1, early=True).keys == []
    assert table.say("thirteen", 1, early=True).keys == ["did_you_correct"]
    assert table.say("yes").counts == [13]


def test_a_doubtful_protest_is_asked_back_only_near_the_task():
    table = Table().say("14")
    assert table.say("three", 1, sure=False, early=True).keys == []
    assert table.say("thirty", 1, sure=False, early=True).keys == []
    assert table.say("thirteen", 1, confidence=0.3, early=True).keys == []
    assert table.say("thirteen", 1, sure=False, early=True).keys == ["did_you_correct"]


def test_a_run_whose_first_word_was_taken_as_the_count():
    table = Table("hu", task=14).say("hét").say(run(14, first=2), 0, early=True)
    assert table.say("igen").counts == [14]


def test_hungarian_denial_and_correction():
    table = Table("hu").say("tizenhárom")
    assert table.say("nem tizenhárom volt").keys == ["ask_count_again"]
    assert table.say("tizennégy").counts == [14]
    assert table.say("nem tizennégy, hanem tizenhárom").counts == [13]
    assert table.say("nem, tizenkettő volt").counts == [12]


def test_hungarian_back_alone_is_asked_back():
    table = Table("hu").say("tizenhárom")
    assert table.say("tedd vissza", chance_addressed=0).keys == []
    assert table.say("vissza").keys == ["ask_undo"]
    assert table.say("igen").counts == []


@pytest.mark.parametrize("text", ["stop", "stop listening", "undo", "the tortoise is on five"])
def test_an_unsure_command_is_asked_back(text):
    assert Table().say("14").say(text, sure=False).phase == "ASIDE"


@pytest.mark.parametrize("text", ["say that again", "help", "who is winning", "whose turn is it"])
def test_a_doubtful_question_is_answered_unless_the_answer_would_intrude(text):
    doubtful = {"confidence": 0.45, "chance_addressed": 0}
    assert Table().say(text, **doubtful).keys == Table().say(text).keys != []
    assert Table().say(text, confidence=0.3, chance_addressed=0).keys == []
    assert Table().say("14").say(text, 1, early=True, **doubtful).keys == []
    assert Table().say("pause").say(text, **doubtful).keys == []


def test_a_command_needs_more_confidence_than_a_question():
    assert Table().say("14").say("undo", confidence=0.45, chance_addressed=0).keys == []


def test_reminders_then_a_doze_then_waking_in_place():
    table = Table().say("14")
    assert table.wait(19).keys == []
    assert table.wait(5, counting=True).keys == []
    assert table.wait(20).keys == ["remind_count"]
    assert table.wait(300).phase == "ASLEEP"
    assert table.say("thirteen").keys == []
    assert (table.say("hey tortoise").keys[-1], table.counts) == ("lift", [14])


def test_a_miss_gets_a_better_prompt_and_chatter_none():
    table, miss = Table(), Utterance("", None, spoken=True, guess=14)
    assert table.hear(replace(miss, chance_addressed=0)).keys == []
    assert table.hear(miss).keys == ["missed", "say_count"]
    assert table.hear(miss).hear(miss).keys == ["did_you_lift"]


@pytest.mark.parametrize(("options", "text"), [({}, "33"), ({"tasks": "table"}, "0")])
def test_impossible_numbers_are_asked_again(options, text):
    table = Table(**options)
    before = replace(table.position)
    assert table.say(text).keys
    assert table.position == before


def test_young_tortoise_is_offered_once_and_play_does_not_wait():
    table = Table(card="rest").type("16")
    assert table.type("16").keys[-2:] == ["offer_young", "lift"]
    assert "offer_young" not in table.type("16").keys
    table = Table(card="rest").type("16").type("16").type("yes")
    assert table.type("16").position.tortoise == 3


def test_a_task_that_is_repeated_and_half_heard_is_still_an_echo():
    assert Table(task=24).say("twenty", 2).keys == []
    assert Table(task=24).say("twenty", 9).counts == [20]


def test_a_small_count_needs_a_yes():
    table = Table().say("three").say("three", 2)
    assert (table.keys, table.counts) == (["did_you_lift"], [])
    assert table.say("yes", 2).counts == [3]


def test_a_long_run_is_asked_back_where_a_lone_number_would_pass():
    assert Table().say(run(14), confidence=0.3, chance_addressed=0).keys == ["did_you_lift"]
    assert Table().say("14", confidence=0.3, chance_addressed=0).keys == []


def test_a_count_that_is_misheard_twice_brings_the_advice_to_count_aloud():
    table = Table().say("17", sure=False).say("no", 2)
    assert table.keys == ["how_many"]
    assert table.say("17", 2, sure=False).say("no", 2).keys == ["say_count_slowly"]
    assert table.say(run(15)).counts == [15]


def test_talk_keeps_no_question_alive():
    table = Table().say("14", sure=False)
    assert table.say("the dog is under the table", 5).keys[-1] == "did_you_lift"
    assert table.say("the dog is under the table", 15).keys == []


def test_only_misses_in_a_row_bring_a_guess():
    def third_reply(after):
        table = Table()
        return [table.say("mumble", after, guess=14, confidence=0).keys for _ in range(3)][-1]

    assert third_reply(after=5) == ["did_you_lift"]
    assert third_reply(after=30) == ["missed", "say_count"]


def test_a_count_that_was_denied_gives_way_to_its_rival():
    table = Table().say("17", sure=False).say("no", 2).say("17", 2, rivals=(15, 11))
    assert table.say("yes", 2).counts == [15]


def test_a_doubtful_count_far_from_the_task_is_asked_back_unless_it_is_tiny():
    assert Table(task=25).say("12", sure=False, chance_addressed=0).keys == ["did_you_lift"]
    assert Table(task=25).say("3", sure=False, chance_addressed=0).keys == []


@pytest.mark.parametrize(("text", "sure"), [("no", True), ("yes", True), ("one", False)])
def test_a_voice_that_answered_gets_a_reply_whatever_it_was_taken_for(text, sure):
    assert Table().say(text, 4, sure=sure).keys == ["missed", "say_count"]
    assert Table().say("14").say(text, 10, sure=sure).keys == ["missed", "say_count"]
    assert Table().say("14").say(text, 10, sure=sure, chance_addressed=0).keys == []


def test_a_cheer_after_the_move_gets_no_reply():
    assert Table().say("15").say("yes", 2).keys == []


def test_a_named_doubt_is_asked_back_however_clear_the_sound():
    assert Table().say("14", doubts=(DoubtKind.MID_COUNT,)).keys == ["did_you_lift"]


def test_a_yes_that_began_at_an_earlier_question_answers_no_later_one():
    table = Table(quick=False)
    prompt_id = table.conversation.expectation().prompt_id
    assert table.say("two", prompt_id=prompt_id).say("yes", 0, prompt_id=prompt_id).keys == []


@pytest.mark.parametrize(
    ("count", "after", "is_cued"), [(14, 1, True), (15, 1, False), (15, 10, True)]
)
def test_the_early_cue_is_only_held_back_for_an_echo_of_the_task(count, after, is_cued):
    said = Utterance("", Intent(Act.NUMBER, count), spoken=True, start=after, end=after)
    assert Table(task=15).conversation.would_take(said) is is_cued
