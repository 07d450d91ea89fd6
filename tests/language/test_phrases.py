import pytest

from assistant.language import available, load
from assistant.language.parser import parser_for
from assistant.language.phrases import SLOT
from assistant.language.topics import ACTS
from assistant.messages import Act, Topic


def meaning(code, text, topic="count"):
    intent = parser_for(load(code)).typed(text, Topic(topic))
    return intent and intent.meaning


@pytest.mark.parametrize("code", available())
def test_every_phrase_parses_to_its_meaning(code):
    language = load(code)
    for phrase in language.phrases.all:
        topics = [topic for topic, acts in ACTS.items() if phrase.act in acts]
        for number in (5, 14, 21, 32) if SLOT in phrase.shape else (None,):
            text = language.phrases.example(phrase, number)
            intents = [parser_for(language).typed(text, topic) for topic in topics]
            found = {(it.act, it.name, it.number) for it in intents if it}
            bare_number = phrase.act is Act.AMOUNT and (Act.NUMBER, "", number) in found
            assert (phrase.act, phrase.name, number) in found or bare_number, text


@pytest.mark.parametrize("code", available())
def test_every_language_has_every_meaning(code):
    def meanings(code):
        return {(p.act, p.name) for p in load(code).phrases.all if p.act is not Act.CORRECT_OR_DENY}

    assert meanings(code) == meanings("en")


@pytest.mark.parametrize("code", available())
def test_every_number_reads_back(code):
    for number in range(100):
        for spelling in load(code).numbers.spellings(number):
            assert meaning(code, spelling) == number


@pytest.mark.parametrize(
    ("expected", "english", "hungarian"),
    [
        (14, "fourteen", "tizennégy"),
        (14, "I have fourteen cards", "tizennégy lapom van"),
        (14, "Um, 14!", "hát tizennégyet emeltem"),
        (14, "fourteen okay", "TIZENNEGY lett"),
        (22, "twenty-two", "huszonkét lap"),
        ("undo", "undo", "vond vissza"),
        ("correct", "no it was thirteen", "javítás tizenhárom"),
        ("correct", "not fourteen, thirteen", "nem tizennégy, hanem tizenhárom"),
        ("position", "who is winning", "ki vezet"),
        ("position", "who\u2019s ahead?", "hol tartunk"),
        ("yes", "yes", "igen"),
        ("yes", "yeah", "aha"),
        ("no", "no", "nem"),
        ("repeat", "repeat", "ismételd"),
        ("repeat", "pardon", "tessék"),
        ("help", "help", "segítség"),
        ("pause", "pause", "szünet"),
        ("pause", "take a break", "pihenjünk"),
        ("continue", "go on", "folytasd"),
        ("wait", "one moment", "egy pillanat"),
        ("wait", "hang on", "leesett"),
        (None, "put them back under the deck", "tedd vissza a pakli alá"),
        (None, "one hundred", "száz"),
        (None, "-3", "3,5"),
        (None, "fourteen bananas", "14 20"),
    ],
)
def test_at_the_count(expected, english, hungarian):
    assert (meaning("en", english), meaning("hu", hungarian)) == (expected, expected)


@pytest.mark.parametrize(
    ("card", "english", "hungarian"),
    [
        ("hop1", "one", "egy"),
        ("hop2", "2", "kettőt"),
        ("hop3", "three", "hármat"),
        ("hop4", "four", "négy"),
        ("join", "go to the tortoise", "a teknőshöz"),
        ("join", "turtle", "vissza a teknősbékához"),
        ("rest", "rest", "pihen"),
        ("rest", "he is sleeping", "a nyuszi alszik"),
        ("copy", "copy", "ugyanannyit"),
        ("carrot", "carrot", "répa"),
        ("carrot", "a carrot", "egy répa"),
    ],
)
def test_hare_cards(card, english, hungarian):
    assert meaning("en", english, "hare-card") == meaning("hu", hungarian, "hare-card") == card


@pytest.mark.parametrize("filler", ["hát", "húzz", "megy", "őt", "nézd"])
def test_hungarian_fillers_are_no_numbers(filler):
    assert meaning("hu", filler) is None
    assert meaning("hu", f"{filler} kilenc") == 9


def test_the_grammar_favours_no_teen_over_another():
    words = " ".join(load("en").phrases.grammar(Topic.COUNT)).split()
    assert len({words.count(load("en").numbers.spell(n)) for n in range(11, 20)}) == 1
