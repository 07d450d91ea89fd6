"""The Hare's remarks, the children's news, and the recap. None is said in an ordinary turn."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ...game.board import Animal, Board, Card
from ...game.race import Race, Turn
from ...game.records import Player
from ...game.rules import EXACT_STEPS
from ...messages import Line
from ..family.evening import Family
from .announce import line

QUIET_TURNS = 4
"""At least this many pass from one of the Hare's remarks to the next."""
BIG_LEAD = 3
SHORTEST_RECORD_STREAK = 3
MOST_PRAISED_ALONE = 3
WINS_A_MILESTONE = 5


def challenge(race: Race, family: Family) -> Iterator[Line]:
    """The Hare remembers the last race. A family's first begins without him."""
    if family.memory.last_outcome and not race.lineup.practice:
        yield line(f"hare_after_we_{family.memory.last_outcome}")


def news(race: Race, family: Family) -> Iterator[Line]:
    """About the lift that was just made."""
    lift = race.position.turns[-1]
    if lift.count != lift.task or race.position.winner:
        return
    feats, name = family.feats(lift.player, race), lift.player.name
    if feats.exact_lifts == 1:
        yield line("first_exact", name=name)
    elif feats.streak == max(feats.longest_earlier_streak + 1, SHORTEST_RECORD_STREAK):
        yield line("record_streak", name=name, streak=feats.streak)
    elif feats.streak > 1:
        yield line("streak", name=name, streak=feats.streak)


def _occasion(before: Turn, turn: Turn, board: Board) -> str | None:
    lead, earlier_lead = (it.hare[1] - it.tortoise[1] for it in (turn, before))
    if abs(lead) <= 1 and turn.tortoise[1] >= board.finish - 2 * EXACT_STEPS:
        return "near_thing"
    if lead >= BIG_LEAD and turn.card is Card.REST:
        return "hare_naps"
    if turn.card is Card.CARROT and turn.hare[1] < turn.hare[0]:
        return "hare_greedy"
    if lead > 0 >= earlier_lead:
        return "hare_boasts"
    return "hare_worries" if lead <= -BIG_LEAD < earlier_lead else None


def remark(race: Race) -> Iterator[Line]:
    """On the Hare's move that was just made."""
    turns, last_remark = race.position.turns, -1
    for number, (before, turn) in enumerate(pairwise(turns), start=2):
        key = _occasion(before, turn, race.board)
        if key and number - last_remark >= QUIET_TURNS:
            last_remark = number
            if turn is turns[-1] and max(turn.tortoise[1], turn.hare[1]) < _home_stretch(race):
                yield line(key)


def _home_stretch(race: Race) -> int:
    """From here on the suspense speaks for itself."""
    return race.board.finish - EXACT_STEPS


def _merits(player: Player, race: Race, family: Family) -> Iterator[tuple[str, int]]:
    """All that is true and good of a child's race, the best first. There is always one."""
    lifts = [turn for turn in race.position.turns if turn.player.key == player.key]
    feats = family.feats(player, race)
    if feats.exact_today > feats.best_earlier_race > 0:
        yield "did_best_ever", feats.exact_today
    if lifts and lifts[-1].tortoise[1] == race.board.finish:
        yield "did_finish", 0
    if feats.exact_today:
        yield "did_exact", feats.exact_today
    if steps := sum(lift.steps for lift in lifts):
        yield "did_steps", steps
    if highest := max((lift.count for lift in lifts), default=0):
        yield "did_count", highest
    yield "did_try" if lifts else "did_cheer", 0


def _recap(race: Race, family: Family) -> Line:
    """A few children are each praised for something else. More share a breath."""
    merits = {player.name: dict(_merits(player, race, family)) for player in race.players}
    if len(merits) > MOST_PRAISED_ALONE:
        groups = defaultdict(list)
        for name, own in merits.items():
            shared = ("did_exact", "did_steps", "did_try", "did_cheer")
            groups[next(key for key in shared if key in own)].append(name)
        deeds = [line(f"all_{key}", names=tuple(names)) for key, names in groups.items()]
    else:
        deeds = []
        for name, own in merits.items():
            fresh = own.keys() - {deed.key for deed in deeds} - {"did_try"}
            key = next(key for key in own if key in fresh or not fresh)
            deeds.append(line(key, name=name, number=own[key]))
    return line("recap", deeds=tuple(deeds))


def ending(race: Race, family: Family) -> Iterator[Line]:
    yield _recap(race, family)
    if race.lineup.practice:
        return
    has_won, wins = race.position.winner is Animal.TORTOISE, family.memory.wins(race)
    if has_won and (wins == 1 or wins % WINS_A_MILESTONE == 0):
        yield line("first_win" if wins == 1 else "milestone", wins=wins)
    else:
        yield line("hare_after_losing" if has_won else "hare_after_winning")
