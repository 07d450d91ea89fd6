"""What the referee asks a family about itself. Before a first lift that is five at most."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ...game.board import LONGEST_TRACK, RACE_CARDS, SHORTEST_TRACK
from ...game.race import Race
from ...game.records import Dealer
from ...messages.intents import Act
from ...messages.patches import BoardLearnt, ChildChange, Preference
from ...messages.utterances import Topic
from ..family.evening import Family
from ..host import announce
from ..host.announce import line
from ..questions import Change, Phase, Question
from . import children, levels
from .children import Choices
from .interview import CutShortError, Script
from .prompts import agrees, number, some_numbers, yes_no

DEALERS: dict[str, dict[str, Dealer]] = {
    "we_deal": {"tasks": "table", "hare": "table"},
    "we_deal_tasks": {"tasks": "table"},
    "we_deal_hare": {"hare": "table"},
    "you_deal": {"tasks": "assistant", "hare": "assistant"},
    "you_deal_tasks": {"tasks": "assistant"},
    "you_deal_hare": {"hare": "assistant"},
}
"""What each wish sets. "We" are the family."""


def _who_deals(family: Family) -> Script[None]:
    """ "You deal the tasks" leaves the Hare's cards to the family."""
    if family.options.tasks or family.options.hare:
        return
    answer = yield Question(
        Phase.SET_UP,
        line("own_cards"),
        Topic.YES_NO,
        takes=(Act.YES, Act.CONTINUE, Act.NO, Act.DENY),
        wishes=tuple(DEALERS),
        explanation=line("explain_own_cards"),
    )
    wish = (
        DEALERS.get(answer.name)
        or DEALERS["you_deal" if answer.act in (Act.NO, Act.DENY) else "we_deal"]
    )
    others = DEALERS["you_deal" if "table" in wish.values() else "we_deal"]
    yield Preference({**others, **wish})


def _lay_the_table(family: Family) -> Script[None]:
    """For a family without the box. The track that it is told of is the one refereed."""
    board = family.board
    if family.settings.printed == family.track:
        yield line("use_printed", finish=board.finish)
    elif family.options.has_screen:
        yield line("use_screen", cards=RACE_CARDS)
    else:
        yield from _make_a_track(family)


def _make_a_track(family: Family) -> Script[None]:
    answer = yield Question(
        Phase.SET_UP,
        line("say_when_laid"),
        Topic.YES_NO,
        lead_in=(line("no_box_needed", cards=RACE_CARDS), *announce.how_to_make(family.board)),
        takes=(Act.YES, Act.DONE, Act.CONTINUE, Act.NO),
        explanation=line("other_tracks"),
    )
    if answer.act is Act.NO:
        yield line("other_tracks")


def _which_track(key: str) -> Script[str]:
    takes, explanation = (Act.TRACK, Act.ANY_CHOICE), line("explain_track")
    answer = yield Question(
        Phase.SET_UP, line(key), Topic.TRACK, takes=takes, explanation=explanation
    )
    return answer.name or "short"


def _first_choices(family: Family, chosen: Choices) -> Script[None]:
    values = chosen.settings
    values["to_ask"] = ("box",)
    yield from children.confirm_or_choose(family, chosen)
    values["box"] = yield from yes_no("have_box")
    values["to_ask"] = ("track", "board", "decks") if values["box"] else ()
    if values["box"]:
        yield from _who_deals(family)
        values["to_ask"] = ("track", "board")
    else:
        values["track"] = family.settings.track or family.settings.printed or "short"
    yield from children.can_all_count(family, chosen)


def _other_choices(family: Family, chosen: Choices) -> Script[None]:
    values = chosen.settings
    yield from children.confirm_or_choose(family, chosen)
    if not (family.options.track or family.given_board):
        values["track"] = yield from _which_track("which_track")
        values["to_ask"] = tuple(it for it in values["to_ask"] if it != "track")
    yield from children.can_all_count(family, chosen)
    values["box"] = yield from yes_no("have_box")
    if values["box"]:
        values["to_ask"] += ("board", "decks")
    else:
        values |= {**DEALERS["you_deal"], "to_ask": ()}


def _new_players(family: Family, chosen: Choices) -> Script[None]:
    yield from children.choose(family, chosen)
    yield from children.can_all_count(family, chosen)


def first_settings(family: Family) -> Preference:
    """A family that has a track has been set up."""
    settings = family.settings
    first = {"track": settings.printed or "long", "language": family.language}
    return Preference({key: it for key, it in first.items() if not getattr(settings, key)})


def _choose(family: Family, choices: Callable[[Family, Choices], Script[None]]) -> Script[bool]:
    """Saves what `choices` notes, also when it is cut short. Returns whether all were answered."""
    chosen, is_whole = Choices({"to_ask": family.settings.to_ask}), True
    try:
        yield from choices(family, chosen)
    except CutShortError:
        is_whole = False
        chosen.players = yield from children.with_animals(family, chosen.players)
    if chosen.players:
        yield from family.seating(chosen.players)
    to_ask = tuple(dict.fromkeys(chosen.settings["to_ask"]))
    yield Preference(first_settings(family).values | chosen.settings | {"to_ask": to_ask})
    return is_whole


def change_players(family: Family) -> Script[bool]:
    return _choose(family, _new_players)


def evening(family: Family, *, unfinished: bool, last: Race | None) -> Script[bool]:
    """Returns whether to go on with the unfinished race."""
    try:
        if unfinished and (yield from agrees(line("offer_resume"), ends_the_race=True)):
            return True
    except CutShortError:  # Only a clear no gives up a race.
        return True
    if not family.settings.track:
        if (yield from _choose(family, _first_choices)) and not family.settings.box:
            yield from _lay_the_table(family)
        return False
    names = tuple(player.name for player in family.players)
    if not (yield from agrees(line("same_as_last_time", names=names), settled_by=tuple(Change))):
        track = family.track
        if not (yield from _choose(family, _other_choices)):
            return False
        is_new = family.track != track and not family.settings.box
        if is_new and (yield from yes_no("make_track")):
            yield from _make_a_track(family)
    yield from before_a_later_race(family, last=last)
    return False


def before_a_later_race(family: Family, *, last: Race | None) -> Script[None]:
    """What the first race could do without; or else the offer of a fairer race."""
    if not family.has_to_ask("reach", "decks"):
        yield from levels.offer(family, last)
        return
    with suppress(CutShortError):
        for player in family.usual if family.has_to_ask("reach") else ():
            highest = yield from children.highest_task(player)
            yield ChildChange(player.key, {"highest_task": highest})
        if family.has_to_ask("decks"):
            yield from _who_deals(family)
    yield family.asked("reach", "decks")


def learn_board(family: Family, shortest: int = SHORTEST_TRACK) -> Script[None]:
    while True:
        finish = yield from number(line("ask_finish"), shortest, LONGEST_TRACK)
        board, ask = replace(family.board, finish=finish, carrots=()), line("first_carrot")
        while more := (yield from some_numbers(ask, 1, finish - 1, Act.DONE, Act.NO, board=board)):
            board = replace(board, carrots=tuple(sorted({*board.carrots, *more})))
            ask = line("next_carrot", carrots=board.carrots)
            yield line("count", count=more)
        key = "read_back" if board.carrots else "read_back_bare"
        if (yield from agrees(line(key, finish=finish, carrots=board.carrots), board=board)):
            break
    yield BoardLearnt(family.track, board)
    yield line("board_kept")


def survey(family: Family, *, farthest: int, has_agreed: bool) -> Script[None]:
    """In mid-race, with the leading token on `farthest`."""
    with suppress(CutShortError):
        if family.has_to_ask("track", "box") and not family.options.track:
            yield Preference({"track": (yield from _which_track("which_track_is_laid"))})
        if not family.own_board and (has_agreed or (yield from yes_no("offer_board"))):
            yield from learn_board(family, max(SHORTEST_TRACK, farthest + 1))
    if not family.own_board:
        yield line("track_is_guess", finish=family.board.finish)
    yield family.asked("track", "board", "box")
