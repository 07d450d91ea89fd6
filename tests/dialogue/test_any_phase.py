import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from assistant.game.race import Race
from assistant.game.records import Header, Record
from assistant.language import load
from assistant.language.phrases import SLOT
from assistant.messages import Act, Intent, Topic, Utterance
from tests.support.table import Table

PHASES = {
    "SET_UP": lambda: Table(quick=False),
    "TASK": lambda: Table(tasks="table"),
    "COUNT": Table,
    "HARE": lambda: Table(hare="table").say("14"),
    "ASKING_BACK": lambda: Table().say("30"),
    "CORRECTING": lambda: Table().say("14").say("that's wrong"),
    "FINISH": lambda: Table(finish=5).say("14").say("14"),
    "PAUSED": lambda: Table().say("pause"),
}


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("text", ["repeat", "help", "who is winning", "whose turn", "slower"])
def test_questions_are_answered_and_change_nothing(phase, text):
    table = PHASES[phase]()
    assert table.phase == phase
    assert table.say(text).sentences
    assert table.phase == phase


@pytest.mark.parametrize("phase", PHASES)
def test_pause_and_quit(phase):
    table = PHASES[phase]()
    assert table.say("pause").phase == "PAUSED"
    assert table.say("go on").phase != "PAUSED"
    assert not table.say("quit").say("no").conversation.is_over
    assert table.say("quit").say("yes").conversation.is_over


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


MEANINGS = sorted({(p.act, p.name, SLOT in p.shape) for p in load("hu").phrases.all})
WAY_ON = {
    Topic.COUNT: ["15"],
    Topic.NUMBER: ["no more", "8", "2"],
    Topic.HARE_CARD: ["four"],
    Topic.YES_NO: ["no", "yes"],
    Topic.YES_NO_CARD: ["no"],
    Topic.ANIMAL: ["fox", "owl", "bear", "cat", "dog", "lion", "monkey", "penguin"],
    Topic.TRACK: ["short"],
    Topic.PAUSED: ["go on"],
    Topic.WAKE: ["hey tortoise"],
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
        intent = Intent(
            act, number if numbered else None, name, run_from if act is Act.NUMBER else None
        )
        self.table.hear(Utterance("", intent, sure, spoken, self.table.now, early=early and spoken))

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
        if race := self.table.referee.race:
            assert race.position == self.stored.position
            assert min(race.position.tortoise, race.position.hare) >= 0
            assert max(race.position.tortoise, race.position.hare) <= race.board.finish

    def teardown(self):
        table = getattr(self, "table", None)
        for attempt in range(600 if table else 0):
            if table.phase in ("FINISH", "GOODBYE"):
                return
            ways = WAY_ON[table.conversation.expectation().topic]
            table.type(ways[attempt * attempt // 7 % len(ways)])
        assert table is None, f"stuck in {table.phase}"


TestAnyIntentInAnyPhase = AnyIntentInAnyPhase.TestCase
TestAnyIntentInAnyPhase.settings = settings(max_examples=120, stateful_step_count=50)
