"""After any saves, set-up answers, prints and restarts, page, paper and race agree."""

import tempfile
from pathlib import Path
from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st

from assistant.cli import arguments
from assistant.cli import print as print_command
from assistant.cli.context import Context
from assistant.storage import boards
from tests.support.live_table import LiveTable
from tests.support.program import board_file

ANSWERS = {
    "how_many_players": "two",
    "youngest_animal": "fox",
    **dict.fromkeys(["have_box", "played_before", "offer_resume"], "no"),
    "next_animal": "you choose",
}
TRACKS = st.sampled_from(["long", "short"])
STEPS = st.one_of(
    st.tuples(st.just("answer"), st.integers(1, 3)),
    st.tuples(st.just("count"), TRACKS, st.integers(25, 40)),
    st.tuples(
        st.just("choose"), TRACKS, st.integers(-3, 2), st.sampled_from(["assistant", "table"])
    ),
    st.tuples(st.just("tick"), st.booleans()),
    st.tuples(
        st.just("print"), st.sampled_from([None, "long", "short"]), st.sampled_from([0, 7, 8])
    ),
    st.tuples(st.just("restart")),
)


class Household:
    """It has no box. `promised` is the track that a parent last saved or printed."""

    def __init__(self, home):
        self.home, self.promised = home, None
        self.table = LiveTable(home).listen()

    def page(self):
        shown = self.table.overview()
        return shown, shown["boards"][shown["settings"].track]

    def answer(self, questions):
        for _ in range(questions):
            if self.table.phase == "INTERVIEW":
                self.table.type(ANSWERS.get(self.table.asked, "yes"))

    def count(self, track, finish):
        self.table.save(board={"track": track, "finish": finish})
        self.promised = finish

    def choose(self, track, level, hare):
        self.promised = self.page()[0]["boards"][track].finish
        self.table.save(track=track, level=level, hare=hare)

    def tick(self, young):
        for row in self.page()[0]["players"][:1]:
            self.table.save(players=[{"key": row["key"], "young": young}])
            assert self.restart().page()[0]["players"][0]["young"] == young

    def print(self, track=None, finish=0):
        words = ["print", self.home / "set.pdf", *(["--track", track] if track else [])]
        words += ["--board", board_file(self.home, finish)] if finish else []
        with patch.object(print_command, "document", return_value=b"") as document:
            print_command.run(Context(arguments.parse([*map(str, words)]), self.home, "en"))
        paper = document.call_args.args[0]
        self.promised = paper.finish
        return paper

    def restart(self):
        self.table.close()
        self.table = LiveTable(self.home).listen()
        return self

    def next_race(self):
        if self.table.race:
            self.table.type("new race", "yes")
        self.answer(15)
        return self.table.race.lineup


@settings(max_examples=25)
@given(st.lists(STEPS, max_size=6))
@example([("count", "long", 26)])
@example([("answer", 3), ("print", None, 0)])
@example([("count", "short", 26), ("print", None, 7), ("restart",)])
def test_the_page_the_paper_and_the_next_race_agree(steps):
    with tempfile.TemporaryDirectory() as folder:
        family = Household(Path(folder))
        for name, *details in steps:
            getattr(family, name)(*details)
            assert family.promised in (None, family.page()[1].finish)
        race, promised = family.next_race(), family.promised
        shown, board = family.page()
        assert race.board == board == family.print()
        assert promised in (None, race.board.finish)
        assert (race.level, race.hare) == (shown["settings"].level, shown["settings"].hare)
        are_all_young = race.level in shown["young_levels"]
        assert [(it.name, it.young) for it in race.players] == [
            (it["name"], it["young"] or are_all_young) for it in shown["players"]
        ]
        family.table.close()


def test_printing_a_board_keeps_the_one_that_it_replaces(tmp_path):
    family = Household(tmp_path)
    family.count("long", 26)
    family.print(finish=7)
    family.table.close()
    assert boards.read(tmp_path / "boards" / "long-1.toml").finish == 26
