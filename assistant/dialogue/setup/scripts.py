"""What the referee asks a family about itself. Before a first lift that is four questions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as changed

from ...game.board import LONGEST_TRACK, RACE_CARDS, SHORTEST_TRACK, Board
from ...game.records import MOST_PLAYERS, SMALLEST_HIGHEST_TASK, Player
from ...messages import Act, BoardLearnt, Line, Preference, Topic
from ..family.evening import Family
from ..host.announce import line
from ..questions import Phase, Question
from .interview import CutShortError, Script

SMALL_NUMBERS = 10
"""The highest task at a table where not everyone counts far, until each child has been asked."""
FARTHEST_COUNTED = 1000

Players = tuple[Player, ...]


def _agrees(asked: Line, **details: Any) -> Script[bool]:
    takes = (Act.YES, Act.CONTINUE, Act.NO, Act.DENY)
    answer = yield Question(Phase.SET_UP, asked, Topic.YES_NO, takes=takes, **details)
    return answer.act in (Act.YES, Act.CONTINUE)


def yes_no(key: str, **values: object) -> Script[bool]:
    return _agrees(line(key, **values))


def _numbers(
    asked: Line,
    lowest: int,
    highest: int,
    *or_none: Act,
    refusal: str = "number_range",
    board: Board | None = None,
) -> Script[tuple[int, ...]]:
    """Several may be said at once. `or_none` are the acts that mean "no more"."""
    takes, possible = (Act.NUMBER, Act.AMOUNT, Act.LIFTED, *or_none), range(lowest, highest + 1)
    question = Question(
        Phase.SET_UP, asked, Topic.NUMBER, takes=takes, numbers=possible, board=board
    )
    while True:
        answer = yield question
        numbers = () if answer.number is None else (*answer.earlier, answer.number)
        if all(number in possible for number in numbers):
            return numbers
        yield line(refusal, lowest=lowest, highest=min(highest, LONGEST_TRACK))


def _number(asked: Line, lowest: int, highest: int, refusal: str = "number_range") -> Script[int]:
    return (yield from _numbers(asked, lowest, highest, refusal=refusal))[-1]


def animal(family: Family, key: str, others: Sequence[Player]) -> Script[str]:
    """Returns the child's new name. One who would rather play at once gets the first."""
    free = family.free_animals(others)
    first, second, *rest = free.values()
    offer = line("choice_of_three", first=first, second=second, third=rest[0]) if rest else first
    question = Question(
        Phase.SET_UP,
        line(key, animals=offer),
        Topic.ANIMAL,
        takes=(Act.ANIMAL, Act.ANY_CHOICE),
        explanation=line("say_animal", animals=offer),
        animals=tuple(free),
    )
    while (choice := (yield question).name or next(iter(free))) not in free:
        yield line(
            "animal_taken" if choice in family.names.animals else "no_such_animal", animals=offer
        )
    yield line("welcome_player", name=free[choice])
    return free[choice]


def with_animals(family: Family, players: Players) -> Players:
    """Those who have not chosen yet get the animals that are left."""
    free = iter(family.free_animals(players).values())
    return tuple(
        changed(family.child(next(free)), highest_task=it.highest_task)
        if it.name in family.names.numbered
        else it
        for it in players
    )


def _players(family: Family, chosen: dict[str, Any]) -> Script[None]:
    """Only the youngest chooses an animal now. The others do at their first turns."""
    how_many = yield from _number(line("how_many_players"), 1, MOST_PLAYERS, "players_range")
    chosen["players"] = tuple(map(Player, family.names.numbered[:how_many]))
    name = yield from animal(family, "youngest_animal" if how_many > 1 else "which_animal", ())
    chosen["players"] = (family.child(name), *chosen["players"][1:])


def _can_all_count(family: Family, chosen: dict[str, Any]) -> Script[None]:
    if family.lineup().tasks == "table" or max(family.board.tasks) <= SMALL_NUMBERS:
        return
    can = yield from yes_no("all_can_count", highest=max(family.board.tasks))
    highest = RACE_CARDS if can else SMALL_NUMBERS
    chosen["players"] = tuple(changed(it, highest_task=highest) for it in chosen["players"])
    if not can:
        chosen["to_ask"] += ("reach",)
        yield line("small_numbers", highest=highest)


def _which_track(key: str) -> Script[str]:
    takes, explanation = (Act.TRACK, Act.ANY_CHOICE), line("explain_track")
    answer = yield Question(
        Phase.SET_UP, line(key), Topic.TRACK, takes=takes, explanation=explanation
    )
    return answer.name or "short"


def _who_plays(family: Family, chosen: dict[str, Any]) -> Script[bool]:
    """Returns whether it is still to be asked how far they count."""
    saved = family.settings.players
    if family.options.players:
        return False
    names = tuple(player.name for player in saved)
    if saved and (yield from yes_no("are_these_playing", names=names)):
        chosen["players"] = saved
        return not family.settings.track and all(it.highest_task == RACE_CARDS for it in saved)
    yield from _players(family, chosen)
    return True


def _first_choices(family: Family, chosen: dict[str, Any]) -> Script[None]:
    chosen["to_ask"] = ("box",)
    are_new = yield from _who_plays(family, chosen)
    chosen["box"] = yield from yes_no("have_box")
    chosen["to_ask"] = ("track", "board", "decks") if chosen["box"] else ()
    if not chosen["box"]:
        chosen["track"] = family.settings.track or "short"
        yield line("no_box_needed", cards=RACE_CARDS)
    if are_new:
        yield from _can_all_count(family, chosen)


def _other_choices(family: Family, chosen: dict[str, Any]) -> Script[None]:
    are_new = yield from _who_plays(family, chosen)
    if not (family.options.track or family.options.board):
        chosen["track"] = yield from _which_track("which_track")
        chosen["to_ask"] = tuple(it for it in chosen["to_ask"] if it != "track")
    if are_new:
        yield from _can_all_count(family, chosen)
    chosen["box"] = yield from yes_no("have_box")
    if chosen["box"]:
        chosen["to_ask"] += ("board", "decks")
    else:
        chosen |= {"tasks": "assistant", "hare": "assistant", "to_ask": ()}


def _new_players(family: Family, chosen: dict[str, Any]) -> Script[None]:
    yield from _players(family, chosen)
    yield from _can_all_count(family, chosen)


def first_settings(family: Family) -> Preference:
    """A family that has a track has been set up."""
    settings = family.settings
    track, language = settings.track or "long", settings.language or family.language
    return Preference({"track": track, "language": language})


def _choose(
    family: Family, choices: Callable[[Family, dict[str, Any]], Script[None]]
) -> Script[None]:
    """Saves what `choices` notes, also when it is cut short."""
    chosen: dict[str, Any] = {"to_ask": family.settings.to_ask}
    try:
        yield from choices(family, chosen)
    except CutShortError:
        if "players" in chosen:
            chosen["players"] = with_animals(family, chosen["players"])
    yield Preference(
        first_settings(family).values | chosen | {"to_ask": tuple(dict.fromkeys(chosen["to_ask"]))}
    )


def change_players(family: Family) -> Script[None]:
    return _choose(family, _new_players)


def evening(family: Family, *, unfinished: bool) -> Script[bool]:
    """Returns whether to go on with the unfinished race."""
    try:
        if unfinished and (yield from _agrees(line("offer_resume"), ends_the_race=True)):
            return True
    except CutShortError:  # Only a clear no gives up a race.
        return True
    if not family.settings.track:
        yield from _choose(family, _first_choices)
        return False
    names = tuple(player.name for player in family.players)
    if not (yield from _agrees(line("same_as_last_time", names=names), is_about_the_usual=True)):
        yield from _choose(family, _other_choices)
    yield from before_a_later_race(family)
    return False


def highest_task(player: Player) -> Script[int]:
    ask = line("how_far_can_count", name=player.name)
    highest = min((yield from _number(ask, SMALLEST_HIGHEST_TASK, FARTHEST_COUNTED)), RACE_CARDS)
    yield line("will_go_up_to", name=player.name, highest=highest)
    return highest


def before_a_later_race(family: Family) -> Script[None]:
    """What the first race could do without."""
    if not family.has_to_ask("reach", "decks"):
        return
    with suppress(CutShortError):
        for player in family.settings.players if family.has_to_ask("reach") else ():
            yield from family.revise(player.key, highest_task=(yield from highest_task(player)))
        for deck in ("hare", "tasks") if family.has_to_ask("decks") else ():
            if getattr(family.options, deck) is None:
                is_theirs = yield from yes_no(f"{deck}_on_table")
                yield Preference({deck: "table" if is_theirs else "assistant"})
    yield family.asked("reach", "decks")


def learn_board(family: Family, shortest: int = SHORTEST_TRACK) -> Script[None]:
    while True:
        finish = yield from _number(line("ask_finish"), shortest, LONGEST_TRACK)
        board, ask = replace(family.board, finish=finish, carrots=()), line("first_carrot")
        while more := (yield from _numbers(ask, 1, finish - 1, Act.DONE, Act.NO, board=board)):
            board = replace(board, carrots=tuple(sorted({*board.carrots, *more})))
            ask = line("next_carrot", carrots=board.carrots)
            yield line("count", count=more)
        key = "read_back" if board.carrots else "read_back_bare"
        if (yield from _agrees(line(key, finish=finish, carrots=board.carrots), board=board)):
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
