"""Answers to what a family asks. None changes the race or the open question."""

from collections.abc import Sequence

from ...game.board import Animal
from ...game.race import Due
from ...game.records import Player
from ...language import load
from ...language.names import named_in
from ...language.numbers import HIGHEST
from ...messages.intents import Intent
from ...messages.outputs import Output
from ...messages.patches import Preference
from ...messages.settings import SPEEDS, VOLUMES
from ...messages.utterances import Utterance
from .. import etiquette
from ..host import announce, coaching, cup, why
from ..host.announce import line
from ..questions import Phase
from ..referee import Referee

_VOICE_CHANGES = {
    "slower": ("speed", 0.85, SPEEDS),
    "faster": ("speed", 1 / 0.85, SPEEDS),
    "quieter": ("volume", 0.7, VOLUMES),
    "louder": ("volume", 1 / 0.7, VOLUMES),
}


def reply(referee: Referee, heard: Utterance, *outputs: Output) -> None:
    """Then the question comes again, unless a child is busy with a task that they have heard."""
    referee.emit(*outputs)
    asked = referee.question.first
    is_lifting = asked.phase is Phase.COUNT and asked.told_at is not None
    is_at_the_lift = referee.phase in (Phase.COUNT, Phase.OFFERING) and is_lifting
    if not (is_at_the_lift or referee.phase in (Phase.PAUSED, Phase.ASLEEP)):
        referee.repeat()


def _reply_at_length(referee: Referee, *outputs: Output) -> None:
    """By its end even a task has been forgotten."""
    referee.emit(*outputs)
    if referee.is_at_play:
        referee.repeat()


def repeat(referee: Referee, heard: Utterance, intent: Intent) -> None:
    asked, move = referee.question.first, referee.last_move.lines
    is_turn = referee.phase in (Phase.TASK, Phase.COUNT, Phase.HARE, Phase.OFFERING)
    is_soon = asked.seconds_before(heard.start) < etiquette.ECHO_ASKED_SECONDS
    if intent.name == "move" or (is_turn and is_soon and not intent.name):
        if referee.is_racing and referee.timeline.tokens != referee.race.position.spaces:
            move = ()  # What was cut off is told before the question.
        referee.emit(*move)
    if intent.name == "task" and asked.phase is Phase.COUNT and not is_turn:
        referee.emit(asked.line)
    if referee.phase is Phase.SET_UP:
        referee.emit(*asked.lead_in)
    referee.repeat()


def ask_again(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.repeat()


def help_out(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.emit(referee.question.hint, line("help"))
    referee.repeat()


def explain(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.emit(referee.question.explanation or referee.question.hint)
    referee.repeat()


def position(referee: Referee, heard: Utterance, intent: Intent) -> None:
    if referee.has_raced:
        referee.say_standing()
    reply(
        referee, heard, *(announce.leader(referee.race) if referee.has_raced else [line("no_race")])
    )


def whose_turn(referee: Referee, heard: Utterance, intent: Intent) -> None:
    said = (
        line("whose_turn", name=referee.race.player.name) if referee.has_raced else line("no_race")
    )
    reply(referee, heard, said)


def rule(referee: Referee, heard: Utterance, intent: Intent) -> None:
    race = referee.race if referee.is_racing else None
    board = race.board if race else referee.family.board
    reply(referee, heard, *announce.rule(intent.name, race, board))


def explain_the_move(referee: Referee, heard: Utterance, intent: Intent) -> None:
    animal = Animal(intent.name) if intent.name else None
    _reply_at_length(referee, *why.last_move(referee.race, animal))


def next_number(referee: Referee, heard: Utterance, intent: Intent) -> None:
    number = min(intent.number or 0, HIGHEST - 1)
    reply(referee, heard, line("next_number", number=number, next=number + 1))


def help_to_count(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """The number is how far the child has counted."""
    if so_far := intent.number:
        reply(referee, heard, line("count_on", number=so_far, next=min(so_far + 1, HIGHEST)))
    else:
        reply(referee, heard, line("count_help"))


def named(referee: Referee, heard: Utterance, players: Sequence[Player]) -> list[Player]:
    """By name, or by the animal that is a child's face."""
    if heard.intent and heard.intent.child:
        return [it for it in players if it.name == heard.intent.child]
    family = referee.family
    faces = {family.names.animals.get(it.animal, it.name): it for it in players}
    called = faces | {it.name: it for it in players}
    names = named_in(heard.text, list(called), load(family.language))
    return list(dict.fromkeys(called[name] for name in names))


def wins(referee: Referee, heard: Utterance, intent: Intent) -> None:
    won = referee.family.memory.wins(referee.latest_race)
    reply(referee, heard, line("wins" if won else "no_wins_yet", wins=won))


def _asked_about(referee: Referee, heard: Utterance) -> Player:
    """The child who is named, or else the one whose turn it is."""
    players = referee.players
    present = players[referee.race.seat if referee.is_racing else 0]
    return next(iter(named(referee, heard, players)), present)


def hint(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """After an offer of help it is for the child who lifted last, and the race goes on."""
    race, player = referee.latest_race, _asked_about(referee, heard)
    was_offered = bool(referee.question.choices)
    if was_offered and race and race.position.turns and not named(referee, heard, referee.players):
        player = race.position.turns[-1].player
    is_lifting = race and race.position.due is Due.COUNT and race.player.key == player.key
    task = race.position.task if race and is_lifting else None
    hints = coaching.hints(player, referee.family.habit(player, race), task)
    referee.is_first_mention("tip", player)  # It need not be given unasked as well.
    if was_offered:
        referee.emit(*(hints if referee.is_racing else [referee.question.first.hint]))
        referee.ask(referee.question.first)
    else:
        _reply_at_length(referee, *hints)


def cup_standing(referee: Referee, heard: Utterance, intent: Intent) -> None:
    reply(referee, heard, *cup.standing(referee.family.memory.cup(referee.latest_race)))


def challenge(referee: Referee, heard: Utterance, intent: Intent) -> None:
    told = cup.challenge_of(_asked_about(referee, heard), referee.family, referee.latest_race)
    reply(referee, heard, *told)


def feats(referee: Referee, heard: Utterance, intent: Intent) -> None:
    player = _asked_about(referee, heard)
    known = referee.family.feats(player, referee.latest_race)
    if not known.exact_lifts:
        said = line("no_exact_yet", name=player.name)
    elif intent.name == "best":
        best = max(known.best_earlier_race, known.exact_today)
        said = line("best_race", name=player.name, number=best)
    else:
        longest = max(known.longest_earlier_streak, known.streak)
        said = line("longest_streak", name=player.name, streak=longest)
    reply(referee, heard, said)


def cheer(referee: Referee, heard: Utterance, intent: Intent) -> None:
    reply(referee, heard, line("glad"))


def lift_again(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.changes += 1  # What was counted so far is void.
    referee.say("lift_again")
    referee.ask(referee.question.first)


def ask_how_many(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.return_to(referee.question)


def adjust_voice(referee: Referee, heard: Utterance, intent: Intent) -> None:
    key, factor, (lowest, highest) = _VOICE_CHANGES[intent.name]
    before = getattr(referee.family.settings, key)
    after = round(min(max(before * factor, lowest), highest), 2)
    said = line("voice_limit" if after == before else "voice_changed")
    reply(referee, heard, Preference({key: after}), said)


def cannot(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """A wish that we cannot grant is told what is possible."""
    reply(referee, heard, line("cannot_language" if intent.name == "language" else "cannot_yet"))
