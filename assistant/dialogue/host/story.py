"""The Hare's remarks, the children's news, and the recap. None is said in an ordinary turn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...game.board import Animal, Board, Card
from ...game.position import Turn
from ...game.race import Race
from ...game.records import Player
from ...game.results import Result
from ...game.rules import EXACT_STEPS
from ...messages.outputs import Line
from ..family.family import Family
from . import cup, journey
from .announce import line

QUIET_TURNS = 4
"""At least this many pass from one of the Hare's remarks to the next."""
BIG_LEAD = 3
SHORTEST_RECORD_STREAK = 3
MOST_PRAISED_ALONE = 3
MILESTONES = (10, 25, 50, 75, 100)
"""Of wins in all."""


def news(race: Race, family: Family) -> Iterator[Line]:
    """About the lift that was just made."""
    lift = race.position.turns[-1]
    if done := cup.challenge_done(race, family):
        yield done
    if done or lift.count != lift.task or race.position.winner:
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


def _merits(player: Player, race: Race) -> Iterator[tuple[str, int]]:
    """What a child did for the Tortoise in this race."""
    lifts = [turn for turn in race.position.turns if turn.player.key == player.key]
    exact = [lift.count for lift in lifts if lift.count == lift.task]
    if lifts and lifts[-1].tortoise[1] == race.board.finish:
        yield "did_finish", 0
    if exact:
        yield ("did_exact", len(exact)) if exact[1:] else ("did_one_exact", exact[0])
    elif any(abs(lift.count - lift.task) == 1 for lift in lifts):
        yield "did_close", 0
    if steps := sum(lift.steps for lift in lifts):
        yield "did_steps", steps


def _praise(player: Player, race: Race, family: Family, said: Sequence[Line]) -> Line:
    """A record; else a merit that changes from race to race, and that no other child has got."""
    feats = family.feats(player, race)
    if feats.exact_today > feats.best_earlier_race > 0:
        return line("did_best_ever", name=player.name)
    merits, taken = list(_merits(player, race)), {it.key for it in said}
    if not merits:
        counts = [it.count for it in race.position.turns if it.player.key == player.key]
        is_fresh = any(counts) and "did_count" not in taken
        return line("did_count" if is_fresh else "did_try", name=player.name, number=max(counts))
    fresh = [it for it in merits if it[0] not in taken] or merits
    key, number = fresh[len(race.position.turns) % len(fresh)]
    return line(key, name=player.name, number=number)


def _shared_praise(player: Player, race: Race) -> str:
    lifts = [turn for turn in race.position.turns if turn.player.key == player.key]
    if any(lift.count == lift.task for lift in lifts):
        return "all_did_exact"
    return "all_did_steps" if any(it.steps for it in lifts) else "all_did_try"


def _recap(race: Race, family: Family) -> list[Line]:
    """A few children are each praised for something else. More share a breath."""
    lifters = {turn.player.key for turn in race.position.turns}
    players = [it for it in race.players if it.key in lifters]
    deeds: list[Line] = []
    if len(players) > MOST_PRAISED_ALONE:
        groups = defaultdict(list)
        for player in players:
            groups[_shared_praise(player, race)].append(player.name)
        deeds = [line(key, names=tuple(names)) for key, names in groups.items()]
    else:
        for player in players:
            deeds.append(_praise(player, race, family, said=deeds))
    return [line("recap", deeds=tuple(deeds))] if deeds else []


def ending(race: Race, family: Family) -> Iterator[Line]:
    yield from _recap(race, family)
    winner, at_stake = Result.of(race).cup_winner, race.lineup.cup
    if winner is None:
        return
    wins = family.memory.wins(race)
    if winner is Animal.TORTOISE and (wins == 1 or wins in MILESTONES):
        yield line("first_win" if wins == 1 else "milestone", wins=wins)
    yield from journey.after(at_stake, winner) if at_stake else ()
    yield from cup.ending(race)
