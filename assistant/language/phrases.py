"""The phrase templates, expanded once. Both the parser and Vosk's grammars are made from them."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec
from hassil import parse_sentence
from hassil.sample import sample_expression

from ..game.board import RACE_CARDS, Animal
from ..game.position import Due
from ..messages.intents import CORRECTIONS, Act
from .numbers import Numbers

UNKNOWN = "[unk]"
SLOT = "#"
NAME = "*"
"""Stands for `{name}`: a word that is not listed, or that is a word for a person."""
ALONE = "="
OPENS_A_CLAUSE = "^"
READ_ONLY = "~"
"""Marks what is understood in typed text and transcripts, but which Vosk does not listen for."""
SAMPLE_NAME = "Ben"
NO_NAME = "plain"
UNLISTED = "other"
"""The name for a choice that we do not offer."""

Words = tuple[str, ...]


class NameGrammar(msgspec.Struct, forbid_unknown_fields=True):
    """How a player's name stands in a sentence."""

    endings: list[str] = []
    doubling_endings: list[str] = []
    stems: dict[str, str] = {}
    introductions: list[str] = []
    grown_ups: list[str] = []
    inflecting: frozenset[str] = frozenset()
    base_forms: dict[str, str] = {}
    possessives: list[str] = []
    relatives: list[str] = []
    before_relatives: list[str] = []


class People(msgspec.Struct, forbid_unknown_fields=True):
    """The words with which players are listed."""

    one: frozenset[str] = frozenset()
    several: frozenset[str] = frozenset()


class ClaimWords(msgspec.Struct, forbid_unknown_fields=True):
    """The cues by which a sentence's stance and subject are found. docs/languages.md has each."""

    values: tuple[str, ...] = ("{n}",)
    corrections: list[str] = []
    recollections: list[str] = []
    denials: list[str] = []
    denials_after: list[str] = []
    frames: list[str] = []
    holding: list[str] = []
    task: list[str] = []
    count: list[str] = []
    hare: list[str] = []
    card: list[str] = []
    earlier: list[str] = []
    last_turn: list[str] = []
    turn_before: list[str] = []
    speaker: list[str] = []
    others: list[str] = []
    the_tortoise: list[str] = []
    the_hare: list[str] = []
    ordinals: list[str] = []
    last: list[str] = []


class PhrasesFile(msgspec.Struct, forbid_unknown_fields=True):
    """The contents of `phrases.toml`."""

    free_word_order: bool
    fillers: list[str]
    other_matters: list[str]
    negations: list[str]
    retractions: list[str]
    decoys: list[str]
    endings: list[str]
    homophones: dict[str, str]
    say: dict[Act, list[str] | dict[str, list[str]]]
    echo: dict[str, dict[Act, list[str]]] = {}
    hesitations: list[str] = []
    questions: list[str] = []
    question_tags: list[str] = []
    suppositions: list[str] = []
    second_thoughts: list[str] = []
    contrasts: list[str] = []
    conjunctions: list[str] = []
    articles: list[str] = []
    examples: dict[str, list[str]] = {}
    claims: ClaimWords = msgspec.field(default_factory=ClaimWords)
    people: People = msgspec.field(default_factory=People)
    names: NameGrammar = msgspec.field(default_factory=NameGrammar)


@dataclass(frozen=True, slots=True)
class Phrase:
    act: Act
    name: str
    template: str
    words: Words
    """A number's place is `#`, or `#form`."""
    question: str = ""
    """The only question that it answers, if it is made of that question's own words."""

    @property
    def alone(self) -> bool:
        """It must be all that was said, fillers aside."""
        return self.template.removeprefix(READ_ONLY).startswith(ALONE)

    @property
    def slots(self) -> int:
        return sum(word.startswith(SLOT) for word in self.words)

    @property
    def is_read_by_cues(self) -> bool:
        """Vosk needs a template for a correction, but the parser finds it by its cues."""
        return self.act in CORRECTIONS or (self.act in (Act.DENY, Act.DISPUTE) and self.slots > 0)


def _expand(templates: Iterable[str]) -> Iterator[tuple[str, Words]]:
    for template in templates:
        unmarked = template.lstrip(READ_ONLY + ALONE + OPENS_A_CLAUSE)
        with_slots = re.sub(r"\{n:?(\w*)\}", SLOT + r"\1", unmarked.replace("{name}", NAME))
        for text in sample_expression(parse_sentence(with_slots).expression):
            yield template, tuple(map(sys.intern, text.split()))


class Cues:
    """Words that mean nothing themselves, but tell how to take a phrase near them."""

    def __init__(self, templates: Iterable[str]) -> None:
        self._all = list(_expand(templates))
        self.by_first_word: dict[str, list[tuple[Words, bool]]] = {}
        """Each with whether it must open a clause."""
        for template, words in self._all:
            first = SLOT if words[0].startswith(SLOT) else words[0]
            self.by_first_word.setdefault(first, []).append((words, OPENS_A_CLAUSE in template))

    def __iter__(self) -> Iterator[Words]:
        """Those that Vosk listens for."""
        listened_for = (words for it, words in self._all if not it.startswith(READ_ONLY))
        return iter(dict.fromkeys(listened_for))

    def __len__(self) -> int:
        return len(list(iter(self)))

    @property
    def words(self) -> set[str]:
        return {word for _, words in self._all for word in words}


class ClaimCues:
    def __init__(self, source: ClaimWords, retractions: list[str]) -> None:
        self.values = Cues(source.values)
        self.retractions = Cues(retractions)
        self.corrections = Cues(source.corrections)
        self.recollections = Cues(source.recollections)
        self.denials = Cues(source.denials)
        self.denials_after = Cues(source.denials_after)
        self.frames = Cues(source.frames)
        self.holding = Cues(source.holding)
        self.subjects = {
            frozenset([Due.TASK]): Cues(source.task),
            frozenset([Due.COUNT]): Cues(source.count),
            frozenset([Due.HARE]): Cues(source.hare),
            frozenset([Due.TASK, Due.HARE]): Cues(source.card),
        }
        self.earlier = Cues(source.earlier)
        self.turns_back = {1: Cues(source.last_turn), 2: Cues(source.turn_before)}
        self.speaker = Cues(source.speaker)
        self.others = Cues(source.others)
        self.animals = {
            Animal.TORTOISE: Cues(source.the_tortoise),
            Animal.HARE: Cues(source.the_hare),
        }
        self.ordinals = {nth: Cues([it]) for nth, it in enumerate(source.ordinals, start=1)}
        self.ordinals[-1] = Cues(source.last)
        self.words = Cues(
            it for name in source.__struct_fields__ for it in getattr(source, name)
        ).words


class Phrases:
    def __init__(self, source: PhrasesFile, numbers: Numbers) -> None:
        self.numbers = numbers
        self.free_word_order = source.free_word_order
        self.hesitations = Cues(source.hesitations)
        self.fillers = Cues([*source.hesitations, *source.fillers])
        self.other_matters = Cues(source.other_matters)
        self.questions = Cues(source.questions)
        self.question_tags = Cues(source.question_tags)
        self.suppositions = Cues(source.suppositions)
        self.second_thoughts = Cues([*source.retractions, *source.second_thoughts])
        self.claims = ClaimCues(source.claims, source.retractions)
        self.contrasts = frozenset(source.contrasts)
        self.conjunctions = frozenset(source.conjunctions)
        self.articles = frozenset(source.articles)
        self.people = source.people
        self._shown = source.examples
        self.negations = frozenset(source.negations)
        self.retractions = frozenset(source.retractions)
        self.decoys = frozenset(source.decoys)
        self.endings = source.endings
        self.homophones = source.homophones
        self.names_grammar = source.names
        self.introductions = [words for _, words in _expand(source.names.introductions)]
        self.all = [
            Phrase(act, "" if name == NO_NAME else name, template, words)
            for act, entry in source.say.items()
            for name, templates in (entry if isinstance(entry, dict) else {"": entry}).items()
            for template, words in _expand(templates)
        ]
        self.all += [
            Phrase(act, "", template, words, question)
            for question, answers in source.echo.items()
            for act, templates in answers.items()
            for template, words in _expand(templates)
        ]
        self._listened_for = [it for it in self.all if not it.template.startswith(READ_ONLY)]

    def of(self, *acts: Act) -> list[Phrase]:
        """Those that Vosk listens for."""
        return [phrase for act in acts for phrase in self._listened_for if phrase.act is act]

    def names(self, act: Act) -> list[str]:
        return list(dict.fromkeys(it.name for it in self.of(act) if it.name != UNLISTED))

    @property
    def loose_words(self) -> list[str]:
        """What is listened for besides the phrases."""
        several = (" ".join(words) for cues in self._cues for words in cues)
        return sorted({*several, *self.negations, *self.decoys})

    @property
    def words(self) -> set[str]:
        """Every word of the file that a typed one may stand for, the numbers aside."""
        names = self.names_grammar
        return set().union(
            *(phrase.words for phrase in self.all),
            *(cues.words for cues in self._cues),
            *(self.claims.words, self.negations, self.decoys, self.contrasts, self.conjunctions),
            *(self.people.one, self.people.several, names.relatives, names.before_relatives),
        )

    @property
    def _cues(self) -> tuple[Cues, ...]:
        asking = (self.questions, self.question_tags, self.suppositions)
        return (self.fillers, self.other_matters, self.second_thoughts, *asking)

    def example(self, phrase: Phrase, number: int) -> str:
        """The phrase with `number` in its last slot, and a neighbour in any slot before that."""
        numbers = [number + earlier for earlier in range(phrase.slots)]
        return " ".join(
            self.numbers.spell(numbers.pop(), word[1:] or "plain") if word[0] == SLOT else word
            for word in phrase.words
        ).replace(NAME, SAMPLE_NAME)

    def samples(self, act: Act, name: str, number: int) -> list[str]:
        """To show to people: a meaning's own examples, or one saying from each of its templates."""
        if written := self._shown.get(f"{act} {name}".strip()):
            return written
        listed = [it for it in self.of(act) if it.name == name and not it.question]
        firsts = {phrase.template: phrase for phrase in reversed(listed)}
        return [self.example(phrase, number) for phrase in listed if phrase in firsts.values()]

    def examples(self) -> list[list[str]]:
        """For each meaning, every way to say it that Vosk listens for."""
        groups: dict[tuple[Act, str], list[str]] = {}
        for index, phrase in enumerate(self._listened_for):
            said = self.example(phrase, index % RACE_CARDS + 1)
            groups.setdefault((phrase.act, phrase.name), []).append(said)
        return list(groups.values())
