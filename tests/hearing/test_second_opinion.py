"""What is made of a second recogniser's opinion, whatever the fitted weights."""

import numpy as np
import pytest

from assistant.hearing import choices
from assistant.hearing.candidates import Candidate, KeyWord
from assistant.hearing.confidence import Evidence, Kind
from assistant.hearing.proposal import Proposal
from assistant.hearing.rescoring import Clip, Opinion
from assistant.hearing.second_opinion import SecondOpinion
from assistant.hearing.transcriber import HeardWord
from assistant.language import load
from assistant.language.parser import parser_for
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import DoubtKind, Expectation, Topic

UNSEEN = -20


def opinion(scores, transcript=""):
    numbered = {Intent(Act.NUMBER, number): score for number, score in scores.items()}
    return Opinion(scores=numbered, unseen=UNSEEN, transcript=transcript, certainty=0.95)


def candidates(heard, second, look=None):
    """`heard` is Vosk's words, and `look` the count decoder's scores."""
    english = load("en")
    words = [HeardWord(text, at, at + 1) for at, text in enumerate(heard.split())]
    intent = parser_for(english).read(words, Topic.COUNT).intent
    meaning = Intent(Act.NUMBER, intent.number) if intent.number else None
    key = KeyWord(words[-1], meaning, opinion(look or {intent.number or 1: 0}), False)
    kind = Kind.NUMBER if meaning else Kind.PHRASE
    subject = Candidate(kind, intent, words, Evidence(), key=key if meaning else None)
    clip = Clip(sound=np.zeros(1), code="en", choices=choices.for_a_word(english), focus=(0, 1))
    return reconsidered(subject, second, key=key, clip=clip)


def reconsidered(subject, second, *, key=None, clip=None):
    proposal = Proposal(
        wanted=Expectation(Topic.COUNT),
        candidates=[subject],
        subject=subject,
        key=key,
        clip=clip,
        surroundings=Evidence(),
    )
    return SecondOpinion(proposal, second, parser_for(load("en"))).candidates()


@pytest.mark.parametrize(
    ("heard", "transcript", "act"),
    [
        ("is the hare ahead", "Is the hair ahead of us?", Act.POSITION),
        ("we're done playing", "We're done plain.", Act.QUIT),
    ],
)
def test_a_sound_alike_in_the_transcript_is_read_as_the_games_word(heard, transcript, act):
    found = candidates(heard, opinion({1: -15}, transcript))
    assert [it.intent.act for it in found if it.kind is Kind.SENTENCE] == [act]


@pytest.mark.parametrize(
    ("heard", "transcript"), [("i got twenty", "I got twenny."), ("pause", "Paws.")]
)
def test_a_number_or_a_lone_word_is_not_mended(heard, transcript):
    found = candidates(heard, opinion({20: -9}, transcript))
    assert not any(it.evidence.in_transcript for it in found)


@pytest.mark.parametrize(
    ("transcript", "doubts"),
    [("I hope I get eleven.", (DoubtKind.WORDING,)), ("I think I got eleven.", ())],
)
def test_a_number_in_a_sentence_that_does_not_assert_it_is_never_taken(transcript, doubts):
    assert candidates("i got eleven", opinion({11: -1}, transcript))[0].doubts == doubts


def test_a_number_that_only_the_transcript_has_is_a_candidate():
    found = candidates("twenty", opinion({20: -1, 24: -2}, "Twenty four."))
    assert [it.intent.number for it in found] == [20, 24]


@pytest.mark.parametrize(("best_score", "is_followed"), [(0, True), (-8, False)])
def test_it_outvotes_vosk_only_where_it_made_out_a_choice(best_score, is_followed):
    second = opinion({15: best_score, 16: best_score - 3})
    found = candidates("sixteen", second, look={16: 0, 15: -3})
    leader = max(found, key=lambda it: it.evidence.joint_lead)
    assert leader.intent.number == (15 if is_followed else 16)


def test_each_total_that_it_finds_likely_for_a_run_is_a_candidate():
    words = [HeardWord("nine", 0, 1), HeardWord("ten", 1, 2)]
    run = Candidate(Kind.RUN, Intent(Act.NUMBER, 10, run_from=1), words, Evidence())
    found = reconsidered(run, opinion({11: 0, 10: -4, 12: -9}))
    assert [(it.intent.number, it.evidence.is_other_total) for it in found] == [
        (10, False),
        (11, True),
    ]


@pytest.mark.parametrize(("doubted", "rivals"), [((), (11,)), ((9,), (9, 11))])
def test_it_brings_back_no_lower_total_that_the_count_decoder_ruled_out(doubted, rivals):
    words = [HeardWord("nine", 0, 1), HeardWord("ten", 1, 2)]
    run = Candidate(Kind.RUN, Intent(Act.NUMBER, 10, run_from=1), words, Evidence(), rivals=doubted)
    [ten, *_] = reconsidered(run, opinion({10: -11, 9: -12, 8: -12, 11: -14}))
    assert ten.rivals == rivals
