"""Only what was asserted is acted on, and a transcript reads like clean typed text."""

import re

import pytest

from assistant.language import load
from assistant.language.parser import parser_for
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Expectation, Topic
from tests.benchmarks import wording

QUESTIONS = {
    "count": Expectation(Topic.COUNT, question="lift"),
    "task": Expectation(Topic.NUMBER, question="read_task"),
    "players": Expectation(Topic.NUMBER, question="how_many_players"),
    "hare": Expectation(Topic.HARE_CARD, question="read_hare"),
    "animal": Expectation(Topic.ANIMAL, question="youngest_animal"),
    "track": Expectation(Topic.TRACK, question="which_track"),
    "yes-no": Expectation(Topic.YES_NO, question="have_box"),
}


def heard(code, text, asked="count"):
    return parser_for(load(code)).utterance(text, QUESTIONS[asked])


def sure_meanings(english, hungarian, asked):
    both = (heard("en", english, asked), heard("hu", hungarian, asked))
    return [it.meaning if it.sure else None for it in both]


@pytest.mark.parametrize(
    ("asked", "english", "hungarian"),
    [
        # Denials
        ("count", "Ben is not leaving", "Ben nem ment el"),
        ("count", "nobody is leaving", "senki sem megy haza"),
        ("count", "Ben doesn't go first", "Ben nem kezd"),
        ("count", "we haven't won", "sosem nyertünk"),
        ("count", "don't speak Hungarian", "ne beszélj angolul"),
        ("hare", "it's not a carrot", "ez nem répa"),
        ("animal", "I'm not the cat or the dog", "csak a cica ne"),
        # Questions
        ("count", "is Ben leaving", "Ben elmegy-e"),
        ("count", "so is mum leaving", "vajon elment"),
        ("count", "why did you skip me", "miért Ben kezd"),
        ("count", "is it twelve", "vajon tizenkettő lett"),
        ("count", "is the tortoise on five", "a teknős az ötösön van-e"),
        ("hare", "is it a carrot", "vajon répa"),
        # Sums
        ("count", "what's twelve plus three", "mennyi tizenkettő meg három"),
        ("task", "twelve plus three", "tizenkettő plusz három"),
        ("count", "12 plus 3", "12 meg 3"),
        # Somebody else
        ("count", "Ben's mum is leaving", "Ben anyukája elment"),
        ("count", "Fox's big sister went home", "Bennek a húga hazament"),
        ("count", "Ben's friend got twelve", "Ben barátja tizenkettőt emelt"),
        # The task card
        ("count", "I have to lift nine", "kilencet kell emelnem"),
        # No number at all
        ("task", "that's a hard one", "hozz egy almát"),
    ],
)
def test_what_was_not_asserted_changes_nothing(asked, english, hungarian):
    for code, text in (("en", english), ("hu", hungarian)):
        intent = heard(code, text, asked).intent
        assert intent is None or intent.act is Act.NO, text


@pytest.mark.parametrize(
    ("english", "hungarian"),
    [
        ("Ben is leaving?", "Ben elmegy?"),
        ("This is the short track?", "Ez a rövid pálya?"),
        ("We won?", "Nyertünk?"),
        ("one and two makes three", "egy meg kettő az három"),
        ("turn left", "az első kártya leesett"),
        ("we nearly won", "majdnem nyertünk"),
        ("Ben is leaving tomorrow", "Ben holnap elmegy"),
        ("school starts at nine", "kezd hideg lenni"),
    ],
)
def test_what_may_not_be_meant_is_not_sure(english, hungarian):
    assert sure_meanings(english, hungarian, "count") == [None, None]


def test_a_question_and_an_article_leave_no_number_to_guess():
    assert heard("en", "what's twelve plus three").guess is None
    assert heard("hu", "hozz egy almát", "task").guess is None


@pytest.mark.parametrize(
    ("asked", "expected", "english", "hungarian"),
    [
        # What is denied gives way to what follows it.
        ("animal", "dog", "not the cat the dog", "nem a cica hanem a kutya"),
        ("hare", "carrot", "not three, carrot", "nem három, répa"),
        ("count", "long", "not the short track", "ne a rövid pálya"),
        ("track", "long", "not the short track", "ne a rövid pálya"),
        # Self-corrections
        ("hare", "hop4", "one oh no four", "egy, jaj nem, négy"),
        ("hare", "copy", "carrot, I mean copy", "répa, vagyis utánoz"),
        ("animal", "bear", "the owl no wait the bear", "bagoly, nem, inkább medve"),
        ("track", "short", "long sorry short", "hosszú, bocsi, rövid"),
        ("hare", "hop3", "I flipped a three", "egy hármast fordítottam"),
        ("count", "leave", "Ben has gone home", "Ben hazament"),
    ],
)
def test_the_choice_that_is_meant(asked, expected, english, hungarian):
    both = (heard("en", english, asked), heard("hu", hungarian, asked))
    assert [it.sure and it.intent.name for it in both] == [expected, expected]


@pytest.mark.parametrize(
    ("asked", "expected", "english", "hungarian"),
    [
        ("count", 12, "ten oh wait it's twelve", "tíz ja nem tizenkettő"),
        ("count", 9, "ten sorry eight no nine", "tíz bocsi nyolc vagyis kilenc"),
        ("yes-no", "no", "yes I mean no", "igen vagyis nem"),
        ("task", 9, "Anna has to lift nine", "Annának kilencet kell emelnie"),
        ("task", 14, "the task card says fourteen", "a feladatkártyán tizennégy van"),
        ("task", 15, "I drew a fifteen", "egy tizenötöst húztam"),
        ("players", 3, "me and my brother and mummy", "én meg a tesóm meg anya"),
        ("players", 4, "dad and me and my two sisters", "apa, én és a két húgom"),
        ("players", 3, "Anna, Ben and Cili", "Anna, Ben és Cili"),
        ("count", 5, "one two three four five umm", "egy kettő három négy öt ööö"),
        ("count", 9, "Tim got nine", "Tim kilencet emelt"),
        ("count", 1, "one card", "egy lap"),
        # Transcripts
        ("count", 14, "Fourteen?", "Tizennégy?"),
        ("count", 14, "14, wow, so many!", "14, de sok."),
        ("count", 14, "14.", "14-et emeltem."),
        ("count", 21, "Twenty-one.", "Huszon egy."),
        ("count", 15, "Fif teen!", "15-öt."),
        ("count", 6, "1,2,3,4,5,6", "Hat van."),
        ("hare", "hop3", "The hare hops 3.", "A nyúl 3-at ugrik."),
    ],
)
def test_the_answer_that_is_meant(asked, expected, english, hungarian):
    assert sure_meanings(english, hungarian, asked) == [expected, expected]


@pytest.mark.parametrize(
    ("asked", "number", "name", "english", "hungarian"),
    [
        ("count", 9, "count", "no I didn't I got nine", "nem, kilencet emeltem"),
        ("count", 14, "task", "no the task card is 14", "nem, a feladatkártyán 14 van"),
        ("count", 8, "", "no it was nine sorry eight", "bocsi, kilenc volt, vagyis nyolc"),
        ("animal", 3, "", "no, three", "bocsi, három"),
        ("animal", 3, "", "no, three of us", "nem, hárman vagyunk"),
    ],
)
def test_corrections(asked, number, name, english, hungarian):
    both = (heard("en", english, asked), heard("hu", hungarian, asked))
    assert [it.sure and it.intent for it in both] == [Intent(Act.CORRECT, number)] * 2
    assert ["".join(it.intent.about.subjects) for it in both] == [name] * 2


def test_a_number_that_is_left_out_of_a_typed_run_is_noticed():
    run = "one two three four five six seven eight ten eleven"
    assert heard("en", run).intent == Intent(Act.NUMBER, 11, run_from=1, skipped=9)


def in_digits(code, text):
    """Hungarian numbers with an ending, and any that may be "a" or "the one", stay words."""
    numbers = load(code).numbers
    for number in range(30, 1, -1):
        text = re.sub(rf"\b{numbers.spell(number)}\b", str(number), text)
    return text


@pytest.mark.parametrize("code", ["en", "hu"])
def test_capitals_stops_and_digits_change_no_meaning(code):
    changed = []
    for row in wording.rows("third", code):
        clean = row["saying"]
        transcript = in_digits(code, clean).capitalize() + "." * clean[-1].isalpha()
        if (
            wording.typed(code, row).intent
            != wording.typed(code, {**row, "saying": transcript}).intent
        ):
            changed.append(transcript)
    assert changed == []
