"""Reads a sentence that corrects, denies or takes back: the cues give its stance and its subject,
and the matcher reads what is left. Every "no, thirteen" and "twelve, sorry, ten" is read here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ..game.board import CARD_FOR_HOPS, HOPS, Card
from ..game.position import Due
from ..messages.intents import VALUES, Act, Intent, Reference
from .cues import Marked, Mention, places
from .doubting import Doubt
from .matching import Match, Sentence
from .readings import Reader, Reading

_CHOICES = ({Act.ANIMAL}, {Act.TRACK}, {Act.PLACE, Act.LANDMARK}, {Act.YES, Act.NO})
"""A choice can only take the place of one of its own kind."""
_REFERRING = (*VALUES, Act.DENY, Act.DISPUTE, Act.LANDMARK, Act.POSITION)
_COUNT = frozenset([Due.COUNT])


@dataclass(frozen=True)
class ClaimReader:
    marked: Marked
    reader: Reader
    find: Callable[[Sentence], list[Match]]
    """Finds the phrases in a part of the sentence."""

    def read(self, whole: Reading | None) -> Reading | None:
        """`whole` is what the matcher alone makes of the sentence."""
        best = whole
        if whole is None or whole.strays or whole.doubt:
            claim = self._dispute() or self._later_choice() or self._claim()
            best = claim if claim and not (whole and _outweighs(whole, claim)) else whole
        if best and best.intent.act in _REFERRING and best.intent.about == Reference():
            return _with(best, about=self.marked.reference)
        return best

    def _dispute(self) -> Reading | None:
        """An accusation settles nothing, whatever number comes with it."""
        marked = self.marked
        accusations = (it for it in marked.matches if it.phrase.act is Act.DISPUTE)
        own = [it for it in accusations if not marked.is_part_of_more(it.places, [Act.DISPUTE])]
        return self.reader.best(marked.sentence, own)

    def _later_choice(self) -> Reading | None:
        """Reads "the owl, no wait, the bear" as the bear."""
        sentence = self.marked.sentence
        turns = [
            it for it in sentence.second_thoughts if it.start and it.stop < len(sentence.texts)
        ]
        stop = max((it.stop for it in turns), default=0)
        if not turns or self.marked.denial_of(range(stop, stop + 1)):
            return None
        start = max(set(range(stop)) - places(turns)) + 1
        parts = (sentence.part(0, start), sentence.part(stop, None))
        old, new = (self.reader.best(part, self.find(part)) for part in parts)
        if not (old and new) or max(old.doubt, new.doubt) >= Doubt.TALK:
            return None
        words = (*old.words, *sentence.words_of(range(start, stop)), *new.words)
        is_alike = any({old.intent.act, new.intent.act} <= kind for kind in _CHOICES)
        return replace(new, words=words) if is_alike else None

    def _claim(self) -> Reading | None:
        marked, mentions = self.marked, self.marked.mentions
        if (
            Act.CORRECT not in self.reader.acts
            or not mentions
            or marked.is_asked(mentions[-1].span)
        ):
            return None
        denials = {it: denial for it in mentions if (denial := marked.denial_of(it.span))}
        cues = [*marked.retractions, *marked.corrections, *denials.values()]
        is_unclear = self._may_be_no_or_not(denials.get(mentions[-1]))
        if is_unclear:
            del denials[mentions[-1]]
        standing = [it for it in mentions if it not in denials]
        if not standing:
            return self._denial(mentions[-1], cues)
        # A comparison beside a number only explains it: "twelve, one too many".
        *rivals, chosen = [it for it in standing if it.value is not None] or standing
        turns = [*cues, *marked.sentence.second_thoughts]
        gap = range(rivals[-1].span.stop, chosen.span.start) if rivals else range(0)
        is_retracted = any(it.start in gap for it in turns)
        has_denied = any(it.value is not None for it in denials)
        is_a_correction = has_denied or self._is_marked_as_a_correction(is_retracted)
        if not (is_a_correction or is_retracted or self._looks_back):
            return None
        dropped = (it.span for it in mentions if is_retracted or it not in rivals)
        reading = self._rest([*turns, *dropped], chosen)
        if reading is None:
            return None
        olds = [it.value for it in (*denials, *(rivals[:1] if is_retracted else ()))]
        about = replace(reading.intent.about, old=next(iter(olds), None))
        if is_unclear and not rivals:
            reading = replace(
                reading, doubt=max(reading.doubt, Doubt(all(it.start for it in cues)))
            )
            return self._no_or_not(_with(reading, about=replace(about, old=chosen.value)))
        if self._answers_the_question(reading.intent, about, is_a_correction):
            return self._as_an_answer(replace(reading, doubt=max(reading.doubt, Doubt(is_unclear))))
        about = replace(about, old=about.old if denials else None, may_be_new=not is_a_correction)
        return _with(reading, act=Act.CORRECT, about=about)

    # The stance.

    def _may_be_no_or_not(self, denial: range | None) -> bool:
        """Hungarian "nem" is both. It is unclear before a lone value, and squeezed between two."""
        marked = self.marked
        if denial is None or denial not in (*marked.retractions, *marked.corrections):
            return False
        *others, _ = marked.mentions
        tokens = marked.sentence.tokens
        return not others or (
            others[-1].span.stop == denial.start
            and tokens[denial.start - 1].clause == tokens[denial.start].clause
        )

    def _is_marked_as_a_correction(self, is_retracted: bool) -> bool:
        """A cue between two values corrects only the sentence itself."""
        marked = self.marked
        first, last = marked.mentions[0].span, marked.mentions[-1].span
        leads = any(it.start < first.start for it in (*marked.retractions, *marked.corrections))
        denials = marked.sentence.find(self.reader.phrases.claims.denials)
        follows = any(it.stop > last.stop and it not in denials for it in marked.corrections)
        return leads or (follows and not is_retracted)

    @property
    def _is_past(self) -> bool:
        sentence = self.marked.sentence
        clauses = {sentence.tokens[it.span.start].clause for it in self.marked.mentions}
        cues = sentence.find(self.reader.phrases.claims.recollections)
        return any(sentence.tokens[it.start].clause <= max(clauses) for it in cues)

    @property
    def _looks_back(self) -> bool:
        """True for "it was twelve", "the last lift ..." and "the task card ..."."""
        subjects = self.marked.reference.subjects
        is_of_a_card = bool(subjects) and Due.COUNT not in subjects
        value = self.marked.mentions[0].span
        is_of_a_turn = any(it.start < value.start for it, _ in self.marked.turns_back)
        return self._is_past or is_of_a_card or is_of_a_turn

    def _answers_the_question(
        self, intent: Intent, about: Reference, is_a_correction: bool
    ) -> bool:
        """True where the sentence mends only itself, or is about the card that is asked for."""
        if about.turns_back or (is_a_correction and self._is_past):
            return False
        if Act.CARD in self.reader.invited:
            is_of_the_hare = Due.HARE in about.subjects or about.old in (*Card, *CARD_FOR_HOPS)
            if intent.act is Act.CARD or (is_of_the_hare and intent.number in CARD_FOR_HOPS):
                return True
        is_the_task = Act.AMOUNT in self.reader.acts and Due.TASK in about.subjects
        return not is_a_correction and ((is_the_task and not self._is_past) or not self._looks_back)

    # The value.

    def _rest(self, cues: Iterable[range], chosen: Mention) -> Reading | None:
        """What the matcher makes of the chosen value, once all cues are taken out."""
        marked, sentence, claims = self.marked, self.marked.sentence, self.reader.phrases.claims
        frames = (claims.frames, claims.recollections, claims.holding, claims.earlier)
        labelled = (span for span, _ in (*marked.subjects, *marked.turns_back))
        taken_out = places([*cues, *labelled, *(it for of in frames for it in sentence.find(of))])
        rest = sentence.without(taken_out := taken_out - set(chosen.span))
        own = set(sentence.words_of(chosen.span))
        matches = [it for it in self.find(rest) if _is_a_value(it, own)]
        reading = Reader(self.reader.phrases, self.reader.lexicon, VALUES).best(rest, matches)
        if reading is None or any(chosen.span.start in it for it in sentence.other_matters):
            return None
        about = self._about(reading.intent.act)
        strays = [it for it in rest.tokens if it.words.start in reading.strays]
        has_only_a_name = len(strays) == 1 and strays[0].text not in self.reader.lexicon.known
        is_named = has_only_a_name and about.subjects and strays[0].words.start < min(own)
        has_odd_words = reading.intent.act is Act.CARD and reading.strays
        return replace(
            _with(reading, about=about),
            words=tuple(sorted({*reading.words, *sentence.words_of(sorted(taken_out))})),
            doubt=Doubt.NONE if is_named else max(reading.doubt, Doubt(bool(has_odd_words))),
            points=reading.points + len(taken_out),
        )

    def _about(self, act: Act) -> Reference:
        """In a correction "I got" and "twelve cards" are about a count, unless more is said."""
        about = self.marked.reference
        is_held = act is Act.LIFTED or self.marked.sentence.find(self.reader.phrases.claims.holding)
        return replace(about, subjects=_COUNT) if is_held and not about.subjects else about

    def _as_an_answer(self, reading: Reading) -> Reading | None:
        """A number becomes the act that cannot be taken for a footstep or an echo."""
        intent, acts = replace(reading.intent, about=self.marked.reference), self.reader.acts
        if intent.act in (Act.NEAR_TASK, Act.CARD):
            return replace(reading, intent=intent) if intent.act in acts else None
        if self.reader.numbers_are_cards and intent.number in CARD_FOR_HOPS:
            return replace(reading, intent=Intent(Act.CARD, name=CARD_FOR_HOPS[intent.number]))
        act = next((it for it in (Act.AMOUNT, Act.LIFTED, Act.NUMBER) if it in acts), None)
        return replace(reading, intent=replace(intent, act=act)) if act else None

    def _denial(self, denied: Mention, cues: Sequence[range]) -> Reading | None:
        reading = self._rest(cues, denied)
        if reading is None or Act.DENY not in self.reader.acts or self._is_asked_for(reading):
            return None
        about = replace(reading.intent.about, old=denied.value)
        act = Act.DISPUTE if self._accuses(about) else Act.DENY
        return replace(reading, intent=Intent(act, reading.intent.number, about=about))

    def _no_or_not(self, reading: Reading) -> Reading | None:
        if self._is_asked_for(reading):
            return None
        is_a_dispute = self._accuses(reading.intent.about)
        return _with(reading, act=Act.DISPUTE if is_a_dispute else Act.CORRECT_OR_DENY)

    def _is_asked_for(self, reading: Reading) -> bool:
        """ "It's not a carrot" says nothing while the Hare's card is asked for."""
        return reading.intent.act is Act.CARD and Act.CARD in self.reader.invited

    def _accuses(self, about: Reference) -> bool:
        """True if it is somebody else's count that is denied."""
        is_of_another = self.marked.sentence.find(self.reader.phrases.claims.others)
        return bool(is_of_another) and about.subjects == _COUNT and not about.is_speakers


def _with(reading: Reading, *, act: Act | None = None, about: Reference | None = None) -> Reading:
    intent = reading.intent
    return replace(
        reading, intent=replace(intent, act=act or intent.act, about=about or intent.about)
    )


def _is_a_value(match: Match, words: set[int]) -> bool:
    """Steps and hops are left out, so that "no, two steps" mends no count."""
    is_steps = match.phrase.name in HOPS or (
        match.phrase.act is Act.AMOUNT and not match.is_a_bare_number
    )
    return not is_steps and not words.isdisjoint(match.sentence.words_of(match.places))


def _outweighs(whole: Reading, claim: Reading) -> bool:
    """A doubtful claim gives way to a better reading, but a correction never to a plain answer."""
    if whole.intent.act in VALUES:
        is_weak = claim.intent.act in VALUES or claim.intent.about.may_be_new
        return is_weak and claim.doubt > whole.doubt
    return claim.doubt >= Doubt.TALK or (bool(claim.doubt) and whole.points > claim.points)
