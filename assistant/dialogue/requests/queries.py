"""Answers to what a family asks. Each only reads the race, and returns what is to be said."""

from collections.abc import Callable, Iterable

from ...game.records import Player
from ...language.numbers import HIGHEST
from ...messages.intents import Act, Intent
from ...messages.outputs import Line
from ...messages.utterances import Utterance
from ..host import announce, cup
from ..host.announce import line
from ..state import GameState


def asked_about(state: GameState, heard: Utterance) -> Player:
    """The child who is named, or else the one whose turn it is."""
    return next(iter(state.named(heard)), state.players[state.race.seat if state.is_racing else 0])


def _rule(state: GameState, heard: Utterance, intent: Intent) -> Iterable[Line]:
    race = state.race if state.is_racing else None
    return announce.rule(intent.name, race, race.lineup if race else state.family.evening.lineup())


def _next_number(state: GameState, heard: Utterance, intent: Intent) -> Iterable[Line]:
    number = min(intent.number or 0, HIGHEST - 1)
    yield line("next_number", number=number, next=number + 1)


def _help_to_count(state: GameState, heard: Utterance, intent: Intent) -> Iterable[Line]:
    """The number is how far the child has counted."""
    if so_far := intent.number:
        yield line("count_on", number=so_far, next=min(so_far + 1, HIGHEST))
    else:
        yield line("count_help")


def _cup(state: GameState, heard: Utterance, intent: Intent) -> Iterable[Line]:
    if intent.name:
        return cup.challenge_of(asked_about(state, heard), state.family, state.latest_race)
    return cup.standing(state.family.memory.cup(state.latest_race))


def _wins(state: GameState, heard: Utterance, intent: Intent) -> Iterable[Line]:
    if not intent.name:
        won = state.family.memory.wins(state.latest_race)
        return [line("wins" if won else "no_wins_yet", wins=won)]
    player = asked_about(state, heard)
    known = state.family.feats(player, state.latest_race)
    if not known.exact_lifts:
        return [line("no_exact_yet", name=player.name)]
    if intent.name == "best":
        best = max(known.best_earlier_race, known.exact_today)
        return [line("best_race", name=player.name, number=best)]
    longest = max(known.longest_earlier_streak, known.streak)
    return [line("longest_streak", name=player.name, streak=longest)]


QUERIES: dict[Act, Callable[[GameState, Utterance, Intent], Iterable[Line]]] = {
    Act.RULE: _rule,
    Act.NEXT_NUMBER: _next_number,
    Act.COUNT_HELP: _help_to_count,
    Act.CUP: _cup,
    Act.WINS: _wins,
}
