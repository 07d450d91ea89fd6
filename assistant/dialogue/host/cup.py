"""What is said of the cup and of each child's challenge: when it is news, and when asked."""

from collections.abc import Iterator

from ...game import cups
from ...game.board import Animal
from ...game.cups import TIMES_A_CHALLENGE, WINS_A_CUP, Challenge
from ...game.race import Race
from ...game.records import Cup, Player
from ...game.results import Result
from ...messages.outputs import Line
from ..family.family import Family
from .announce import line


def _at_stake(race: Race) -> Cup | None:
    return None if race.lineup.practice else race.lineup.cup


def _line(key: str, cup: Cup, **values: object) -> Line:
    name = line(f"cup_{cups.name(cup.number)}")
    return line(key, cup=name, ours=cup.tortoise, his=cup.hare, wins=WINS_A_CUP, **values)


def _score(cup: Cup) -> Line:
    key = "level" if cup.tortoise == cup.hare else "ours" if not cup.hare else "both"
    return _line(f"cup_score_{key if cup.tortoise else 'his'}", cup)


def opening(race: Race, family: Family) -> list[Line]:
    """A new cup, or one race from winning it. The first cup is explained after its first race."""
    cup = _at_stake(race)
    if cup and cup.number and not cup.tortoise + cup.hare:
        return [_line("new_cup", cup)]
    if cup and cup.tortoise == WINS_A_CUP - 1 and family.memory.last_outcome == "won":
        return [_line("cup_in_reach", cup)]
    return []


def ending(race: Race) -> Iterator[Line]:
    """A lost race leaves the cup unmentioned, unless it loses the cup."""
    before, winner = _at_stake(race), Result.of(race).cup_winner
    if not (before and winner):
        return
    cup, has_won = cups.after(before, winner), winner is Animal.TORTOISE
    if cups.is_decided(cup) and has_won:
        yield _line("cup_won", cup)
        yield from [line("cups_held", cups=len(cup.won))] if cup.won[1:] else []
    elif cups.is_decided(cup):
        yield _line("cup_lost", cup)
    elif before.number == before.tortoise == before.hare == 0:
        yield from (_line("first_cup", cup), _score(cup))
    elif has_won:
        yield _line("cup_win", cup)


def standing(cup: Cup) -> Iterator[Line]:
    if cups.is_decided(cup):
        yield _line("cup_won" if cup.tortoise > cup.hare else "cup_lost", cup)
    else:
        yield _line("cup_is", cup)
        yield from [_score(cup)] if cup.tortoise + cup.hare else []
    if cup.won:
        yield line("cups_held", cups=len(cup.won))


def _told(key: str, player: Player, challenge: Challenge) -> Line:
    feat = line(f"feat_{challenge.feat}")
    return line(key, name=player.name, feat=feat, to_go=challenge.to_go)


def new_challenge(race: Race, family: Family) -> Line | None:
    """Before the child's first lift that counts for it."""
    cup, player = _at_stake(race), race.player
    if not (cup and cups.has_challenges(cup)):
        return None
    if any(lift.player.key == player.key for lift in race.position.turns):
        return None
    challenge = family.challenge(player, cup, race)
    return None if challenge.has_begun else _told("challenge", player, challenge)


def challenge_done(race: Race, family: Family) -> Line | None:
    """By the lift that was just made."""
    cup, player = _at_stake(race), race.position.turns[-1].player
    if not (cup and cups.has_challenges(cup)):
        return None
    challenge = family.challenge(player, cup, race)
    is_news = challenge.done == TIMES_A_CHALLENGE and challenge.has_just_counted
    return _told("challenge_done", player, challenge) if is_news else None


def challenge_of(player: Player, family: Family, present: Race | None) -> Iterator[Line]:
    cup = family.memory.cup(present)
    if not cups.has_challenges(cup):
        yield line("no_challenge_yet")
        return
    challenge = family.challenge(player, cup, present)
    yield _told("challenge" if challenge.to_go else "challenge_done", player, challenge)
    if challenge.done and challenge.to_go:
        yield _told("challenge_to_go", player, challenge)
