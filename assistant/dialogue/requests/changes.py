"""A new race, and the changes that are the whole table's: track, players and language."""

from collections.abc import Callable
from functools import partial

from ...messages import Act, Intent, Preference, Speak, Utterance
from ..host.announce import line
from ..referee import Referee
from ..setup import asking, scripts
from ..setup.interview import Plan
from ..turn import moves
from . import queries, roster

SPEAK = "speak_"


def _leave_race(referee: Referee, heard: Utterance, action: Callable[[], object]) -> None:
    if moves.is_won(referee) and not referee.is_presented:
        referee.ask(referee.question.first)  # The winner comes first.
    elif moves.is_won(referee) and heard.is_taken:
        action()
    else:
        referee.confirm(line("ask_new_race"), action, command=Act.NEW_RACE, ends_the_race=True)


def rematch(referee: Referee, heard: Utterance, intent: Intent) -> None:
    def start() -> None:
        referee.family.change_options(practice=False)
        asking.later_race(referee)

    _leave_race(referee, heard, start)


def practise(referee: Referee, heard: Utterance, intent: Intent) -> None:
    def start() -> None:
        referee.family.change_options(practice=True)
        referee.new_race()

    referee.confirm(line("ask_practice"), start, ends_the_race=True)


def _set_up_anew(referee: Referee, script: Plan, **cleared: object) -> None:
    referee.family.change_options(**cleared)
    asking.hold(referee, script, lambda _: referee.new_race())


def board(referee: Referee, heard: Utterance, intent: Intent) -> None:
    _leave_race(referee, heard, partial(_set_up_anew, referee, scripts.learn_board, board=None))


def players(referee: Referee, heard: Utterance, intent: Intent) -> None:
    _leave_race(referee, heard, partial(_set_up_anew, referee, scripts.change_players, players=()))


def track(referee: Referee, heard: Utterance, intent: Intent) -> None:
    family, asked, chosen = referee.family, referee.question.first, line(f"{intent.name}_track")

    def take() -> None:
        family.change_options(track=None, board=None)
        to_ask = {*family.settings.to_ask, *(["board"] if family.settings.box else [])} - {"track"}
        referee.emit(Preference({"track": intent.name, "to_ask": tuple(sorted(to_ask))}))
        referee.say("track_now", track=chosen)
        if referee.is_racing:
            referee.new_race()
        else:
            asking.go_on_after_a_change(referee, asked)

    if referee.is_racing and referee.race.position.turns:
        _leave_race(referee, heard, take)
    else:
        referee.if_sure(heard.is_taken, line("ask_track", track=chosen), take)


def language(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """Heard, it is always asked back: nobody could undo a wrong one in the new language."""
    family, code = referee.family, intent.name.removeprefix(SPEAK)

    def take() -> None:
        before, after = family.names, family.names_in(code)
        names = {name: after.animals[key] for key, name in before.animals.items()}
        names |= dict(zip(before.numbered, after.numbered, strict=True))
        everyone = {it.key: it for it in (*family.settings.players, *referee.players)}
        taken = {player.name for player in everyone.values()}
        family.language = code
        referee.emit(Speak(code), Preference({"language": code}), line("speaking_this"))
        for player in everyone.values():
            if (name := names.get(player.name)) and name not in taken:
                roster.revise(referee, player, name=name, id=player.key)
        if not referee.is_racing:
            asking.begin(referee)
        elif moves.is_won(referee):
            referee.ask(referee.question.first)
        else:
            referee.go_on()

    if code == family.language:
        queries.reply(referee, heard, line("speaking_this"))
    else:
        asked = line("ask_language", language=line(f"language_{code}"))
        referee.if_sure(heard.is_taken and not heard.spoken, asked, take)
