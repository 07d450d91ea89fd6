import random
from copy import deepcopy

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from assistant.game.race import Race
from assistant.game.records import Header, Record
from assistant.language import load
from assistant.messages.intents import Act, Intent
from assistant.messages.utterances import Topic, Utterance
from tests.support.table import DOUBTFUL, Table

PHASES = {
    "INTERVIEW": lambda: Table(quick=False),
    "TASK": lambda: Table(tasks="table"),
    "COUNT": Table,
    "HARE": lambda: Table(hare="table").say("14"),
    "CHECKING task": lambda: Table(tasks="table").say("30"),
    "CHECKING count": lambda: Table().say("30"),
    "CHECKING card": lambda: Table(hare="table").say("14").say("carrot", sure=False),
    "CHECKING mend": lambda: Table().say("14").say("no, thirteen", sure=False),
    "ASIDE": lambda: Table().say("new race"),
    "COUNT with an offer": lambda: Table().say("16").say("16"),
    "CHECKING again": lambda: Table().say("14").say("that's wrong"),
    "CHECKING recount": lambda: Table().say("14").say("he's cheating"),
    "INTERVIEW at the table": lambda: Table().say("14").say("check the table"),
    "FINISH": lambda: Table(finish=5).say("14").say("14"),
    "PAUSED": lambda: Table().say("pause"),
}


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("text", ["repeat", "help", "who is winning", "whose turn", "slower"])
def test_questions_are_answered_and_change_nothing(phase, text):
    table = PHASES[phase]()
    assert table.phase == phase.split()[0]
    assert table.say(text).sentences
    is_asked_about_the_card = (phase, text) == ("HARE", "help")
    assert table.phase == ("CHECKING" if is_asked_about_the_card else phase.split()[0])


@pytest.mark.parametrize("phase", PHASES)
def test_pause_and_quit(phase):
    table = PHASES[phase]()
    assert table.say("pause").phase == "PAUSED"
    assert table.say("go on").phase != "PAUSED"
    assert not table.say("quit").say("no").conversation.view.is_over
    assert table.say("quit").say("yes").conversation.view.is_over


def test_undo_in_the_set_up_asks_the_last_question_again():
    table = Table(quick=False).say("two").say("fox")
    assert table.say("undo").keys == ["undone", "youngest_animal"]
    assert table.say("fox").sentences[0].endswith("Fox!")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("what does the carrot do", "nearest carrot"),
        ("what if I take too many", "stays"),
        ("how far to the finish", "twenty seven steps"),
    ],
)
def test_rule_questions(text, answer):
    assert answer in Table().say("14").say(text).sentences[0]


WORKED_OUT = (Act.NUMBER, Act.AMOUNT, Act.CORRECT)
MEANINGS = sorted(
    {
        (p.act, p.name, p.slots > 0)
        for p in load("hu").phrases.all
        if p.act not in WORKED_OUT or not p.name
    }
)
WAY_ON = {
    Topic.NUMBER: ["no more", "8", "2", "20"],
    Topic.HARE_CARD: ["four"],
    Topic.YES_NO: ["no", "yes"],
    Topic.YES_NO_CARD: ["no"],
    Topic.ANIMAL: ["fox", "owl", "bear", "cat", "dog", "lion", "monkey", "penguin"],
    Topic.TRACK: ["short"],
    Topic.PAUSED: ["go on"],
    Topic.WAKE: ["hey tortoise", "szia teknős"],
}


class AnyIntentInAnyPhase(RuleBasedStateMachine):
    dealers = st.sampled_from(["assistant", "table"])

    @initialize(tasks=dealers, hare=dealers, quick=st.booleans())
    def begin(self, tasks, hare, quick):
        self.table = Table(finish=9, tasks=tasks, hare=hare, quick=quick, standby=quick)
        self.stored = None

    @rule(
        meaning=st.sampled_from(MEANINGS + [(Act.NUMBER, "", True), (Act.YES, "", False)] * 12),
        number=st.sampled_from([0, 1, 2, 4, 9, 13, 14, 15, 16, 32, 33, 99]),
        run_from=st.sampled_from([None, None, 1, 15]),
        flags=st.tuples(st.booleans(), st.booleans(), st.booleans()),
    )
    def say(self, meaning, number, run_from, flags):
        (act, name, numbered), (sure, spoken, early) = meaning, flags
        was_setting_up, was_over = self.table.phase == "INTERVIEW", self.table.phase == "GOODBYE"
        run_from = run_from if act is Act.NUMBER else None
        intent = Intent(act, number if numbered else None, name, run_from=run_from)
        confidence, early = 1 if sure else DOUBTFUL, early and spoken
        race = self.table.conversation.view.race
        before = race and deepcopy(race.position)
        self.table.hear(
            Utterance(
                "", intent, confidence=confidence, spoken=spoken, start=self.table.now, early=early
            )
        )
        view = self.table.conversation.view
        if race and not sure and not was_setting_up:
            assert (view.race, race.position, view.is_over) == (race, before, was_over)

    @rule(seconds=st.sampled_from([1, 9, 25, 300]))
    def wait(self, seconds):
        self.table.wait(seconds)

    @invariant()
    def the_records_alone_give_the_same_legal_race(self):
        for output in self.table.outputs:
            if isinstance(output, Header):
                self.stored = Race(output)
            elif isinstance(output, Record):
                self.stored.push(output)
        self.table.outputs = []
        if race := self.table.conversation.view.race:
            stored = self.stored
            assert (race.position, race.board) == (stored.position, stored.board)
            assert (race.players, race.seat) == (stored.players, stored.seat)
            assert len({player.name for player in race.players}) == len(race.players)
            assert min(race.position.tortoise, race.position.hare) >= 0
            assert max(race.position.tortoise, race.position.hare) <= race.board.finish

    def teardown(self):
        table = getattr(self, "table", None)
        for attempt in range(600 if table else 0):
            if table.phase in ("FINISH", "GOODBYE"):
                return
            topic = table.conversation.expectation().topic
            ways = [str(table.position.task)] if topic is Topic.COUNT else WAY_ON[topic]
            if table.family.language == "hu" and topic is not Topic.WAKE:
                ways = ["beszélj angolul"]
            table.type(random.Random(attempt).choice(ways))
        assert table is None, f"stuck in {table.phase}"


TestAnyIntentInAnyPhase = AnyIntentInAnyPhase.TestCase
TestAnyIntentInAnyPhase.settings = settings(
    max_examples=120,
    stateful_step_count=50,
    phases=[Phase.generate],  # Shrinking takes minutes.
)


@pytest.mark.parametrize("question", ["quit", "undo", "stop listening"])
def test_a_pause_survives_a_question_asked_during_it(question):
    table = Table().say("14").say("pause")
    assert table.say(question, sure=False).phase == "ASIDE"
    assert table.say("no").phase == "PAUSED"


def test_one_doubt_does_not_erase_another():
    table = Table().say("23").say("quit").say("no")
    assert table.keys == ["did_you_lift"]
    assert table.say("yes").counts == [23]


def test_a_count_is_taken_over_a_question_that_nobody_asked_for():
    assert Table().say("pause", sure=False).say("fourteen").counts == [14]
