"""The scripts about the family's track: making one, and counting the one in the box."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ...game.board import LONGEST_TRACK, RACE_CARDS, SHORTEST_TRACK
from ...messages.intents import Act
from ...messages.patches import BoardLearnt, Preference
from ...messages.utterances import Topic
from ..family.family import Family
from ..host.announce import line
from .interview import CutShortError, Script
from .prompts import agrees, number, question, some_numbers, yes_no


def is_given(family: Family) -> bool:
    """What the command line gives is not asked."""
    return bool(family.options.track) or family.evening.source == "given"


def which(key: str) -> Script[str]:
    takes = (Act.TRACK, Act.ANY_CHOICE)
    answer = yield question(line(key), Topic.TRACK, takes, explanation=line("explain_track"))
    return answer.name or "short"


def lay(family: Family) -> Script[None]:
    """For a family without the box. The track that it is told of is the one refereed."""
    if family.settings.printed == family.evening.track:
        yield line("use_printed", finish=family.evening.board.finish)
    elif family.options.has_screen:
        yield line("use_screen", cards=RACE_CARDS)
    else:
        yield from make(family)


def make(family: Family) -> Script[None]:
    """Each step waits for the family. A carrot is counted on from the one before it."""
    board, takes = family.evening.board, (Act.YES, Act.DONE, Act.CONTINUE, Act.NO)
    steps = [(line("no_box_needed", cards=RACE_CARDS), line("lay_track", finish=board.finish))]
    for before, carrot in pairwise((0, *board.carrots)):
        key = "lay_next_carrot" if before else "lay_first_carrot"
        steps.append((line(key, steps=carrot - before), line("lay_carrot")))
    for done, told in enumerate(steps):
        asked = line("say_when_laid", done=done)
        explanation = line("other_tracks")
        answer = yield question(asked, Topic.YES_NO, takes, lead_in=told, explanation=explanation)
        if answer.act is Act.NO:
            yield explanation
            return


def count(family: Family) -> Script[None]:
    while True:
        finish = yield from number(line("ask_finish"), SHORTEST_TRACK, LONGEST_TRACK)
        board, ask = replace(family.evening.board, finish=finish, carrots=()), line("first_carrot")
        while more := (yield from some_numbers(ask, 1, finish - 1, Act.DONE, Act.NO, board=board)):
            board = replace(board, carrots=tuple(sorted({*board.carrots, *more})))
            ask = line("next_carrot", carrots=board.carrots)
            yield line("count", count=more)
        key = "read_back" if board.carrots else "read_back_bare"
        if (yield from agrees(line(key, finish=finish, carrots=board.carrots), board=board)):
            break
    yield BoardLearnt(family.evening.track, board)
    yield line("board_kept")


def offer_to_count(family: Family, *, has_agreed: bool = False) -> Script[None]:
    """It is offered once, before a race."""
    if not family.has_to_ask("track", "board"):
        return
    with suppress(CutShortError):
        if has_agreed or not family.evening.is_guessed or (yield from yes_no("offer_board")):
            if family.has_to_ask("track") and not is_given(family):
                yield Preference({"track": (yield from which("which_track_is_laid"))})
            if family.evening.is_guessed:
                yield from count(family)
    yield family.asked("track", "board")
