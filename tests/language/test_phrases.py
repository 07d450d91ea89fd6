import pytest

from assistant.game.position import Due
from assistant.language import available, grammar, load, read
from assistant.language.parser import parser_for
from assistant.language.phrases import PhrasesFile
from assistant.language.topics import ACTS
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Topic


def meaning(code, text, topic="count"):
    reading = parser_for(load(code)).typed(text, Topic(topic))
    return reading and reading.intent.meaning


@pytest.mark.parametrize("code", available())
@pytest.mark.slow
def test_every_phrase_parses_to_its_meaning(code):
    language = load(code)
    wrong = []
    for phrase in language.phrases.all:
        topics = [topic for topic, acts in ACTS.items() if phrase.act in acts]
        topics = [it for it in topics if not phrase.question or it.startswith("yes-no")]
        for number in (5, 21) if phrase.slots else (None,):
            text = language.phrases.example(phrase, number)
            readings = (parser_for(language).typed(text, it, phrase.question) for it in topics)
            if not any(it and not it.doubt and says(it.intent, phrase, number) for it in readings):
                wrong.append(f"{phrase.act} {phrase.name}: {text}")
    assert wrong == []


@pytest.mark.parametrize("code", available())
def test_the_examples_mean_what_they_are_shown_for(code):
    language, wrong = load(code), []
    for meant, examples in read(code, "phrases", PhrasesFile).examples.items():
        act, _, name = meant.partition(" ")
        topic = next(topic for topic, acts in ACTS.items() if act in acts)
        name = "" if name in ("sum", "digits", "and_one", "list", "former") else name
        name = "" if act == "correct" else name
        acts = ("number", "amount") if act == "amount" else (act,)
        for text in examples:
            found = parser_for(language).typed(text, topic)
            if (
                not found
                or found.doubt
                or found.intent.act not in acts
                or found.intent.name != name
            ):
                wrong.append(text)
    assert wrong == []


def says(intent, phrase, number):
    """Counts and amounts may be worded alike. Some names only say how a number is worked out."""
    act = phrase.act
    worked_out = {
        "sum": 2 * (number or 0) + 1,
        "and_one": (number or 0) + 1,
        "digits": int(f"{(number or 0) + 1}{number or 0}"),
        "list": number,
        "former": (number or 0) + 1,
    }
    if phrase.name in worked_out or phrase.name.isdecimal():
        name, number = "", worked_out.get(phrase.name) or int(phrase.name)
    else:
        name = phrase.name
    if phrase.is_read_by_cues:
        subjects = {it.value for it in intent.about.subjects}
        is_about_it = name in subjects or name not in tuple(Due)
        return (intent.meaning, intent.number) == (Intent(act).meaning, number) and is_about_it
    counts = {Act.NUMBER, Act.AMOUNT, Act.LIFTED}
    return (intent.act is act or {intent.act, act} <= counts) and (intent.name, intent.number) == (
        name,
        number,
    )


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


def test_what_is_only_read_stays_out_of_the_grammar():
    assert meaning("en", "let me recount") == "wait"
    assert "recount" not in grammar.vocabulary(load("en").phrases)


def test_the_grammar_favours_no_teen_over_another():
    words = " ".join(grammar.for_topic(load("en").phrases, Topic.COUNT)).split()
    assert len({words.count(load("en").numbers.spell(n)) for n in range(11, 20)}) == 1
