"""What is said, shown and sounded about the race."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...game.board import HOPS, Animal, Board, Card
from ...game.position import Due, Slot, Turn
from ...game.race import Race
from ...game.records import Lineup, Player
from ...game.rules import EXACT_STEPS, tortoise_steps
from ...messages.events import HareMoved, Step, TortoiseMoved
from ...messages.outputs import Cue, Line, Output


def line(key: str, **values: object) -> Line:
    return Line(key, values)


def space(number: int, board: Board, preposition: str) -> Line:
    """`preposition` is "on" or "to", which some languages say with a suffix."""
    name = "start" if number == 0 else "finish" if number == board.finish else "space"
    return line(f"{preposition}_{name}", number=number)


class Walk(NamedTuple):
    """It follows the line that tells a token's move."""

    animal: Animal
    start: int
    end: int

    def footsteps(self) -> Iterator[Step]:
        direction = 1 if self.end > self.start else -1
        spaces = range(self.start, self.end, direction)
        return (Step(self.animal, start=at, space=at + direction) for at in spaces)


def _suspense(animal: Animal, start: int, end: int, board: Board) -> Iterator[Output]:
    if start < board.finish - EXACT_STEPS <= end < board.finish:
        yield from (Cue.SUSPENSE, line(f"{animal}_near"))


def reason(turn: Turn) -> Line:
    off = abs(turn.task - turn.count)
    if turn.count > turn.task:
        key = "over_young" if turn.steps else "over" if off < EXACT_STEPS else "far_over"
        return line(key, off=off)
    return line("exact" if off == 0 else "short" if turn.steps else "far_short", off=off)


def tortoise_event(turn: Turn, player: Player) -> TortoiseMoved:
    return TortoiseMoved(turn.task, turn.count, turn.steps, turn.tortoise[1], player.name)


def tortoise_move(turn: Turn, board: Board) -> Iterator[Output | Walk]:
    start, end = turn.tortoise
    yield tortoise_event(turn, turn.player)
    yield from (line("count", count=turn.count), reason(turn))
    if turn.steps:
        yield line("tortoise_steps", steps=turn.steps, space=space(end, board, "to"))
    else:
        yield line("tortoise_stays", space=space(end, board, "on"))
    yield Walk(Animal.TORTOISE, start, end)
    yield from _suspense(Animal.TORTOISE, start, end, board)


def lesson_lift(turn: Turn) -> Iterator[Output]:
    off = abs(turn.task - turn.count)
    key = "exact" if off == 0 else "over" if turn.count > turn.task else "short"
    yield tortoise_event(turn, turn.player)
    yield from (line("count", count=turn.count), line(f"lesson_{key}", off=off))


def likely(race: Race) -> list[Line]:
    """What is said of the likeliest counts, the first line of each first."""
    task, start, player = race.position.task, race.position.tortoise, race.player
    replies: list[list[Line]] = []
    for count in (max(task + off, 0) for off in (0, -1, 1, -2, 2, -3)):
        steps = tortoise_steps(task, count, young=player.young)
        turn = Turn(player, task, count, steps, (start, min(start + steps, race.board.finish)))
        replies.append([said for said in tortoise_move(turn, race.board) if isinstance(said, Line)])
    return [said for same_place in zip(*replies, strict=False) for said in same_place]


def hare_move(turn: Turn, board: Board) -> Iterator[Output | Walk]:
    assert turn.card
    start, end = turn.hare
    yield HareMoved(turn.card, end)
    target = space(end, board, "to")
    if turn.card in HOPS:
        yield line("hare_hops", distance=HOPS[turn.card], space=target)
    elif end == start:
        key = "hare_rest" if turn.card == "rest" else f"hare_{turn.card}_stays"
        yield line(key, space=space(end, board, "on"))
    else:
        direction = "jump_forward" if end > start else "jump_back"
        way = {"distance": abs(end - start), "space": target}
        jump, steps = line(direction, **way), line(f"{direction}_steps", **way)
        yield line(f"hare_{turn.card}", jump=jump, steps=steps)
    yield Walk(Animal.HARE, start, end)
    yield from _suspense(Animal.HARE, start, end, board)


def steps_to_count(told: Iterable[Output | Walk]) -> int:
    """How far a child may count along while moving the tokens."""
    return max((abs(it.end - it.start) for it in told if isinstance(it, Walk)), default=0)


def _named(value: int | Card | None) -> Line | int:
    return value if isinstance(value, int) else line(f"card_{value or 'unknown'}")


def slot_holding(slot: Slot, value: int | Card) -> Line:
    return line(f"slot_{slot.due}", name=slot.player.name, value=_named(value))


def ask_to_mend(slot: Slot, value: int | Card) -> Line:
    key = "did_you_correct" if slot.due is Due.COUNT else f"did_you_correct_{slot.due}"
    return line(key, name=slot.player.name, old=_named(slot.value), value=_named(value))


def token_moves(
    before: dict[Animal, int], race: Race, *, only_those_that_move: bool = False
) -> Iterator[Output | Walk]:
    """Each token's way from where it stands, told so that the spaces need no numbers."""
    for animal in race.lineup.animals:
        start, end = before[animal], race.position.spaces[animal]
        token = line(f"the_{animal}")
        if start == end:
            stays = line("token_stays", animal=token, space=space(end, race.board, "on"))
            yield from [] if only_those_that_move else [stays]
        else:
            key = "token_forward" if end > start else "token_back"
            yield line(
                key, animal=token, distance=abs(end - start), space=space(end, race.board, "to")
            )
            yield Walk(animal, start, end)


def start(race: Race) -> Line:
    if race.lineup.is_lesson:
        return line("lesson_begins")
    if any(race.lineup.head_starts):
        return line("set_head_start", **spaces(*race.lineup.head_starts, race.board, "on"))
    return line("set_the_table")


def opening(race: Race) -> Iterator[Output]:
    if race.lineup.practice:
        return
    deals = (race.lineup.tasks == "assistant", race.lineup.hare == "assistant")
    keys = {
        (False, False): "you_deal",
        (True, False): "i_deal_tasks",
        (False, True): "i_deal_hare",
    }
    if deals in keys:
        yield line(keys[deals])
    if race.lineup.is_uncounted:
        yield line("tell_me_the_finish")


def where(race: Race) -> Line:
    key = ("standing_lesson", "standing_alone", "standing")[len(race.lineup.animals)]
    return line(key, **spaces(race.position.tortoise, race.position.hare, race.board, "on"))


def spaces(tortoise: int, hare: int, board: Board, preposition: str) -> dict[str, Line]:
    return {
        "tortoise": space(tortoise, board, preposition),
        "hare": space(hare, board, preposition),
    }


def leader(race: Race) -> Iterator[Output]:
    lead = race.position.tortoise - race.position.hare
    if not race.lineup.practice:
        key = "level" if lead == 0 else "tortoise_leads" if lead > 0 else "hare_leads"
        yield line(key, lead=abs(lead))


def victory(race: Race) -> tuple[Output, ...]:
    winner = race.position.winner
    cue = Cue.VICTORY if winner is Animal.TORTOISE else Cue.COMFORT
    if race.lineup.is_lesson:
        return cue, line("lesson_done")
    if race.lineup.practice:
        return cue, line("practice_done", turns=len(race.position.turns))
    return cue, line(f"{winner}_wins")


def rule(name: str, race: Race | None, lineup: Lineup) -> tuple[Line, ...]:
    board = race.board if race else lineup.board
    carrots = line("rule_carrots" if board.carrots else "rule_no_carrots", carrots=board.carrots)
    match name:
        case "track" | "carrots" | "distance" if lineup.is_uncounted:
            return (line("track_is_uncounted"),)
        case "track":
            return line("lay_track", finish=board.finish), carrots
        case "carrots":
            return (carrots,)
        case "distance" if race is None:
            return (line("no_race"),)
        case "distance" if race:
            distance = line("rule_distance", steps=board.finish - race.position.tortoise)
            return (where(race) if race.lineup.is_lesson else distance,)
        case "too_many" if race and race.player.young:
            return (line("rule_too_many_young"),)
    return (line(f"rule_{name}"),)
