"""A new race, and the changes that are the whole table's: track, players and language."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ... import register
from ...messages.intents import Act, Intent
from ...messages.outputs import Speak
from ...messages.patches import ChildChange, ForTonight, Patch, Preference
from ...messages.utterances import Utterance
from .. import races
from ..host.announce import line
from ..questions import Change, Plan
from ..referee import Referee
from ..setup import asking, scripts
from ..turn import moves
from . import queries

SPEAK = "speak_"


def _leave_race(referee: Referee, heard: Utterance, action: Callable[[], object]) -> None:
    if moves.is_won(referee) and not referee.is_presented:
        referee.ask(referee.question.first)  # The winner comes first.
    elif moves.is_won(referee) and heard.is_taken:
        action()
    else:
        referee.confirm(line("ask_new_race"), action, command=Act.NEW_RACE, ends_the_race=True)


def rematch(referee: Referee, heard: Utterance, intent: Intent) -> None:
    start = partial(moves.race_again, referee)
    if referee.race.lineup.is_lesson and heard.is_taken:
        start()
    else:
        _leave_race(referee, heard, start)


def practise(referee: Referee, heard: Utterance, intent: Intent) -> None:
    def start() -> None:
        with referee.undoable():
            referee.emit(ForTonight({"practice": True}))
            if referee.is_racing:
                races.new_race(referee)
            else:
                referee.say("lesson_first")
                asking.go_on_after_a_change(referee, asked, Change.RULES)

    asked = referee.question.first
    if referee.is_racing and not (moves.is_won(referee) and referee.is_presented):
        key = "ask_practice" if referee.race.position.turns else "ask_lesson"
        referee.confirm(line(key), start, ends_the_race=True)
    else:
        referee.if_sure(heard.is_taken, line("ask_lesson"), start)


def _set_up_anew(referee: Referee, plan: Plan, *patches: Patch) -> None:
    with referee.undoable():
        races.refresh(referee)
        referee.emit(*patches)
        asking.hold(referee, plan, lambda _: races.new_race(referee))


def board(referee: Referee, heard: Utterance, intent: Intent) -> None:
    own = ForTonight({"drops_the_board": True})
    _leave_race(referee, heard, partial(_set_up_anew, referee, scripts.learn_board, own))


def players(referee: Referee, heard: Utterance, intent: Intent) -> None:
    _leave_race(referee, heard, partial(_set_up_anew, referee, scripts.change_players))


def track(referee: Referee, heard: Utterance, intent: Intent) -> None:
    family, asked, chosen = referee.family, referee.question.first, line(f"{intent.name}_track")

    def take() -> None:
        to_ask = {*family.settings.to_ask, *(["board"] if family.settings.box else [])} - {"track"}
        with referee.undoable():
            referee.emit(*family.choosing(track=intent.name))
            referee.emit(Preference({"to_ask": tuple(sorted(to_ask))}))
            referee.say("track_now", track=chosen)
            if referee.is_racing:
                races.new_race(referee)
            else:
                asking.go_on_after_a_change(referee, asked, Change.RULES)

    if referee.is_racing and referee.race.depth:
        _leave_race(referee, heard, take)
    else:
        referee.if_sure(heard.is_taken, line("ask_track", track=chosen), take)


def language(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """Heard, it is always asked back: nobody could undo a wrong one in the new language."""
    family, code = referee.family, intent.name.removeprefix(SPEAK)

    def take() -> None:
        races.refresh(referee)
        before, after = family.names, family.names_in(code)
        names = {name: after.animals[key] for key, name in before.animals.items()}
        names |= {name: after.animals[key] for name, key in before.former.items()}
        names |= dict(zip(before.numbered, after.numbered, strict=True))
        known = [*family.children.values(), *referee.players]
        names = {old: new for old, new in names.items() if not register.with_name(new, known)}
        family.language = code
        referee.deeds.clear()  # Their questions and names are in the other language.
        referee.emit(Speak(code), Preference({"language": code}), line("speaking_this"))
        for player in (it for it in referee.players if it.name in names):
            races.revise_seat(referee, player.key, name=names[player.name])
        for child in (it for it in family.children.values() if it.name in names):
            referee.emit(ChildChange(child.key, {"name": names[child.name]}))
        if not referee.is_racing:
            asking.begin(referee)
        elif moves.is_won(referee):
            referee.ask(referee.question.first)
        else:
            referee.question = replace(referee.question.first, interview=None)
            referee.go_on()

    if code == family.language:
        queries.reply(referee, heard, line("speaking_this"))
    else:
        asked = line("ask_language", language=line(f"language_{code}"))
        referee.if_sure(heard.is_taken and not heard.spoken, asked, take)
