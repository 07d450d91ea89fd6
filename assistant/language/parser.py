"""Words to intents."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import get_args

from ..game.board import RACE_CARDS, Track
from ..messages.intents import CORRECTIONS, Act, Intent
from ..messages.utterances import DoubtKind, Expectation, Topic, Utterance
from . import Language, headcount
from .asserting import ABOUT_A_PLAYER
from .claims import ClaimReader
from .counting import HeardNumber, align
from .cues import Marked, places
from .doubting import Doubt
from .matching import Match, Matcher, Sentence
from .phrases import UNLISTED
from .readings import Reader, Reading
from .topics import ACTS, INVITED
from .words import Lexicon, Token, Word

LONGEST_UTTERANCE = 2000
LONGEST_SENTENCE = 30
"""Tokens. Anything longer can only be counting."""
_AMOUNTS = (Act.NUMBER, Act.AMOUNT, Act.LIFTED)


class Parser:
    def __init__(self, language: Language) -> None:
        self._phrases = phrases = language.phrases
        self._matcher = Matcher(phrases)
        self.lexicon = Lexicon(phrases)
        while_counting = phrases.of(Act.NUMBER, Act.LIFTED, Act.DONE, Act.WAIT, Act.CORRECT)
        self._count_talk = {
            word for it in while_counting for word in it.words
        } | phrases.retractions
        spelled = [language.numbers.spell(count) for count in range(RACE_CARDS + 1)]
        self._beginnings = {
            count
            for count, word in enumerate(spelled)
            if sum(it.startswith(word) for it in spelled) > 1
        }

    def utterance(self, text: str, wanted: Expectation) -> Utterance:
        """A typed line, as if it had been heard."""
        reading, text = self.typed(text, wanted.topic, wanted.question), text[:LONGEST_UTTERANCE]
        if reading:
            doubts = (DoubtKind.WORDING,) if reading.doubt else ()
            return Utterance(text, reading.intent, doubts=doubts, reason="typed")
        numbers = self._asserted_numbers(self._sentence(self.lexicon.words(text)))
        guess = numbers[-1].number if numbers else None
        return Utterance(text, None, guess=guess, may_mend=True, reason="typed")

    def typed(self, text: str, topic: Topic, question: str = "") -> Reading | None:
        """Accents are optional, and a phrase that is out of turn is still understood."""
        if len(text) > LONGEST_UTTERANCE:
            return None
        sentence = self._sentence(self.lexicon.words(text))
        reading = self._in_or_out_of_turn(sentence, topic, question)
        # A rising "Fourteen?" is still a count, but only its mark tells that "Ben elmegy?" asks.
        if reading and _is_news(reading.intent) and text.rstrip(" !").endswith("?"):
            return replace(reading, doubt=max(reading.doubt, Doubt.WORTH_ASKING))
        return reading

    def _in_or_out_of_turn(self, sentence: Sentence, topic: Topic, question: str) -> Reading | None:
        found = self._best(sentence, topic, question)
        is_whole = found is not None and not found.strays
        if not is_whole and Act.NUMBER in ACTS[topic] and (counted := self._counted(sentence)):
            return counted
        if found and not found.doubt:
            return found
        out_of_turn = self._out_of_turn(sentence, topic, question)
        if out_of_turn and not out_of_turn.strays:
            return out_of_turn
        if found and found.doubt < Doubt.TALK:
            return found
        has_a_number = any(token.number is not None for token in sentence.tokens)
        if out_of_turn and _is_a_choice(out_of_turn) and not has_a_number:
            return replace(out_of_turn, doubt=Doubt.WORTH_ASKING)
        return self._last_resort(sentence, topic)

    def _out_of_turn(self, sentence: Sentence, topic: Topic, question: str) -> Reading | None:
        reading = self._best(sentence, None, question)
        if reading is None or reading.doubt >= Doubt.TALK or reading.intent.act in ACTS[topic]:
            return None
        # "The task card says fourteen" is only talk where cards are being counted.
        is_talk = reading.intent.act is Act.AMOUNT and sentence.other_matters
        return None if is_talk and topic in (Topic.COUNT, Topic.HARE_CARD) else reading

    def read(self, words: Sequence[Word], topic: Topic, question: str = "") -> Reading | None:
        """The likeliest phrase among heard words, however much doubt the others cast on it."""
        sentence = self._sentence(words)
        found = self._best(sentence, topic, question)
        if found is None and len(words) == 1 and words[0].text in self._phrases.homophones:
            return self.read([Word(self._phrases.homophones[words[0].text])], topic, question)
        if found and found.strays and Act.LIFTED in ACTS[topic]:
            counted = self._counted(sentence)  # Runs that are heard go to the tally.
            return counted if counted and counted.intent.run_from is None else found
        return found

    def is_only_hesitation(self, text: str, *, is_exact: bool) -> bool:
        """Any filler will do in an exact text. From Vosk, "the" may be a mumbled "three"."""
        sentence = self._sentence(self.lexicon.words(text))
        asides = sentence.asides if is_exact else sentence.find(self._phrases.hesitations)
        return 0 < len(sentence.tokens) == len(places(asides))

    def numbers(self, words: Sequence[Word]) -> list[int]:
        return [token.number for token in self.lexicon.tokens(words) if token.number is not None]

    def may_go_on(self, number: int) -> bool:
        """Whether it is the start of another count, as "twenty" and "six" are."""
        return number in self._beginnings

    def _sentence(self, words: Sequence[Word]) -> Sentence:
        return Sentence(self.lexicon.in_context(words), self._phrases)

    def _best(self, sentence: Sentence, topic: Topic | None, question: str) -> Reading | None:
        """With no topic, any act will do."""
        if len(sentence.tokens) > LONGEST_SENTENCE:
            return None
        acts, invited = (ACTS[topic], INVITED.get(topic, ())) if topic else (tuple(Act), ())
        reader = Reader(self._phrases, self.lexicon, acts, invited, Act.CARD in acts)
        find = partial(self._matches, question=question)
        matches = find(sentence)
        whole = reader.best(sentence, matches)
        if question == headcount.QUESTION and (whole is None or whole.intent.act in _AMOUNTS):
            whole = headcount.headcount(sentence, self._phrases, self.lexicon.known) or whole
        return ClaimReader(Marked(sentence, matches, self._phrases), reader, find).read(whole)

    def _matches(self, sentence: Sentence, question: str) -> list[Match]:
        found = self._matcher.matches(sentence)
        return [it for it in found if it.phrase.question in ("", question)]

    def _asserted_numbers(self, sentence: Sentence) -> list[Token]:
        """None is, in a question or in talk about somebody's relative."""
        is_a_question = sentence.questions or sentence.question_tags
        if is_a_question or any(token.is_an_owner for token in sentence.tokens):
            return []
        said = (it for at, it in enumerate(sentence.tokens) if at not in sentence.fillers)
        return [token for token in said if token.number is not None]

    def _last_resort(self, sentence: Sentence, topic: Topic) -> Reading | None:
        """What is worth asking back, where the question leaves little else that could be meant."""
        numbers = self._asserted_numbers(sentence)
        negations = [token for token in sentence.tokens if token.text in self._phrases.negations]
        if (
            topic is Topic.NUMBER
            and len(numbers) == 1
            and not (negations or sentence.other_matters)
        ):
            intent, token = Intent(Act.AMOUNT, numbers[0].number), numbers[0]
        elif Act.NO in INVITED.get(topic, ()) and negations:
            intent, token = Intent(Act.NO), negations[0]
        else:
            return None
        return Reading(intent, tuple(token.words), Doubt.WORTH_ASKING)

    def _counted(self, sentence: Sentence) -> Reading | None:
        """Reads several numbers, with what children say while they count."""
        tokens = [it for at, it in enumerate(sentence.tokens) if at not in sentence.fillers]
        counts = [token.count for token in tokens if token.count is not None]
        is_a_sum = any(sentence.tokens[it.start].count for it in sentence.other_matters)
        has_other_words = any(it.count is None and it.text not in self._count_talk for it in tokens)
        if len(counts) < 2 or has_other_words or is_a_sum or sentence.questions:
            return None
        words = tuple(at for token in tokens for at in token.words)
        *_, before, last = (at for at, token in enumerate(tokens) if token.count is not None)
        turns = self._phrases.retractions | self._phrases.negations
        if any(token.text in turns for token in tokens[before:last]):
            return None
        if len(set(counts)) == 1:
            return Reading(Intent(Act.NUMBER, counts[0]), words)
        run = align([HeardNumber(count) for count in counts])[0]
        intent = Intent(Act.NUMBER, run.total, run_from=run.first, skipped=run.skipped)
        return Reading(intent, words, Doubt(run.total != counts[-1])) if run.is_counting else None


def _is_news(intent: Intent) -> bool:
    if intent.about.subjects and not intent.about.is_speakers:
        return True
    return intent.act in (Act.PLACE, Act.LANDMARK, Act.FINISHED, *CORRECTIONS) or (
        intent.act is Act.CHANGE and intent.name in (*ABOUT_A_PLAYER, *get_args(Track))
    )


def _is_a_choice(reading: Reading) -> bool:
    intent = reading.intent
    return intent.act in (Act.CARD, Act.ANIMAL) and intent.name != UNLISTED and not reading.doubt


@cache
def parser_for(language: Language) -> Parser:
    return Parser(language)
