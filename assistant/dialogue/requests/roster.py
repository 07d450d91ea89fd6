"""Children come, go and skip, and one of them has something changed."""

from collections.abc import Callable, Sequence
from functools import partial

from ... import register
from ...game.race import Due
from ...game.records import MOST_PLAYERS, Join, Leave, Player, Skip
from ...messages.intents import Intent
from ...messages.patches import ForTonight
from ...messages.utterances import Topic, Utterance
from .. import races
from ..family.evening import Family
from ..host.announce import line
from ..questions import Change, Phase, Question
from ..referee import Referee
from ..setup import asking, children
from ..setup.interview import Script
from ..turn import moves
from . import queries

MORE_PATIENCE = 2.0
MOST_PATIENCE = 15.0


def _pick(
    referee: Referee,
    heard: Utterance,
    key: str,
    action: Callable[[Player], object],
    *,
    is_costly: bool = False,
) -> None:
    """The child who was named. Typed names cannot be heard, so otherwise each is asked about."""

    def act(player: Player) -> None:
        with referee.undoable():
            action(player)

    players = referee.players
    named = queries.named(referee, heard, players)
    seat = referee.race.seat if referee.is_racing else 0
    if heard.is_taken and not is_costly and len(named or players) == 1:
        act((named or players)[0])
    else:
        _ask_each(referee, key, act, named or players[seat:] + players[:seat])


def _ask_each(
    referee: Referee, key: str, action: Callable[[Player], object], players: Sequence[Player]
) -> None:
    first, *others = players
    question = Question(
        Phase.CONFIRMING,
        line(key, name=first.name),
        Topic.YES_NO,
        on_yes=partial(action, first),
        on_no=partial(_ask_each, referee, key, action, others) if others else None,
    )
    referee.interrupt(question)


def skip(referee: Referee, heard: Utterance, intent: Intent) -> None:
    race = referee.race

    def pass_the_turn() -> None:
        referee.say("skipping", name=race.player.name)
        referee.record(Skip())
        referee.go_on()

    if len(race.players) == 1:
        queries.reply(referee, heard, line("cannot_skip_alone"))
    elif race.position.due is Due.HARE or moves.is_won(referee):
        queries.reply(referee, heard, line("cannot_skip_now"))
    else:
        referee.if_sure(heard.is_taken, line("ask_skip", name=race.player.name), pass_the_turn)


def seat_for_tonight(referee: Referee, child: Player, *, plays: bool) -> None:
    """In the races to come. One who is back gets their usual place."""
    family = referee.family
    family.meet([child])
    others = [it for it in family.players if it.key != child.key]
    if plays and not (children.may_join(child, others) and len(others) < MOST_PLAYERS):
        return
    keys = register.keys([*others, child] if plays else others)
    seated = register.keys(referee.players)
    if plays and tuple(key for key in seated if key != child.key) == register.keys(others):
        keys = seated if child.key in seated else keys
    is_as_usual = plays and set(keys) == set(register.keys(family.options.players or family.usual))
    if keys:
        referee.emit(ForTonight({"playing": None if is_as_usual else keys}))


def join(referee: Referee, heard: Utterance, intent: Intent) -> None:
    asking.resume_if_offered(referee, heard)
    family, asked, players = referee.family, referee.question.first, referee.players
    known = (*family.children.values(), *family.former_guests)
    returning = queries.named(
        referee, heard, [it for it in known if children.may_join(it, players)]
    )

    def seat(child: Player | None) -> None:
        if child is None:
            child = asking.at_once(referee, partial(_any_newcomer, seated=players))
        if child.key not in family.children:
            referee.emit(*register.enrolled(family.settings, child))
        if referee.is_racing:
            referee.record(Join(family.as_a_player(child)))
            referee.say("joined", name=child.name)
        seat_for_tonight(referee, child, plays=True)
        asking.go_on_after_a_change(referee, asked, Change.PLAYERS)

    def welcome() -> None:
        with referee.undoable():
            if returning:
                seat(returning[0])
            else:
                script = partial(children.newcomer, seated=players)
                asking.hold(referee, script, seat, purpose="newcomer")

    if len(players) == MOST_PLAYERS:
        queries.reply(referee, heard, line("table_is_full", highest=MOST_PLAYERS))
    elif not (referee.is_racing or returning):
        queries.cannot(referee, heard, intent)
    else:
        referee.if_sure(heard.is_taken and not heard.spoken, line("ask_join"), welcome)


def _any_newcomer(family: Family, seated: Sequence[Player]) -> Script[Player]:
    return children.new_child(family, next(iter(family.free_animals(seated))))


def leave(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """In a race it is always asked back."""
    asking.resume_if_offered(referee, heard)
    asked = referee.question.first

    def see_off(player: Player) -> None:
        seat_for_tonight(referee, player, plays=False)
        if referee.is_racing:
            referee.record(Leave(register.keys(referee.players).index(player.key)))
        referee.say("left" if referee.is_racing else "not_playing", name=player.name)
        asking.go_on_after_a_change(referee, asked, Change.PLAYERS)

    if not (referee.is_racing or referee.family.chosen):
        queries.cannot(referee, heard, intent)
    elif len(referee.players) == 1:
        queries.reply(referee, heard, line("last_player"))
    else:
        _pick(referee, heard, "is_leaving", see_off, is_costly=referee.is_racing)


def go_first(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """The others follow in their order. A race that has had a lift goes on as it is."""
    family, asked = referee.family, referee.question.first

    def lead(player: Player) -> None:
        keys = register.keys(family.players)
        keys = keys if player.key in keys else register.keys(referee.players)
        seat = keys.index(player.key)
        referee.emit(ForTonight({"playing": keys[seat:] + keys[:seat]}))
        is_under_way = referee.is_racing and referee.race.position.answers > 0
        referee.say("first_next_time" if is_under_way else "goes_first", name=player.name)
        if referee.is_racing and not is_under_way and referee.race.player.key != player.key:
            races.new_race(referee, referee.race.header.seed)
        else:
            asking.go_on_after_a_change(referee, asked, Change.PLAYERS)

    if referee.is_racing or family.chosen:
        _pick(referee, heard, "is_first", lead)
    else:
        queries.cannot(referee, heard, intent)


def set_young(referee: Referee, heard: Utterance, intent: Intent) -> None:
    family, asked = referee.family, referee.question.first
    young = intent.name.startswith("young")

    def apply(*players: Player) -> None:
        with referee.undoable():
            family.meet(players)
            for player in players:
                races.revise(referee, player.key, young=young)
            if not young:
                referee.emit(ForTonight({"grown": family.tonight.grown + register.keys(players)}))
            names = tuple(player.name for player in players)
            referee.say("young_now" if young else "grown_now", names=names)
            asking.go_on_after_a_change(referee, asked, Change.RULES)

    if intent.name == "young_all":
        referee.if_sure(heard.is_taken, line("young_for_all"), partial(apply, *referee.players))
    else:
        _pick(referee, heard, "young_for" if young else "grown_for", apply)


def change_animal(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """A child with a typed name gets only a new face."""
    family, asked, player = referee.family, referee.question.first, referee.race.player
    others = [*referee.race.players, *family.chosen, *family.usual]

    def script(family: Family) -> Script[Player]:
        kind = yield from children.animal(family, "which_animal", others)
        return (yield from children.new_child(family, kind))

    def take(chosen: Player | None) -> None:
        races.refresh(referee)
        child = family.children.get(player.key, player)
        if chosen and family.has_a_typed_name(child):
            races.revise(referee, player.key, animal=chosen.animal)
            referee.say("new_face", name=player.name, animal=chosen.name)
        elif chosen:
            races.revise(referee, player.key, name=chosen.name, animal=chosen.animal)
            referee.say("welcome_player", name=chosen.name)
        moves.ask_anew(referee, asked, player)

    def hold() -> None:
        with referee.undoable():
            asking.hold(referee, script, take, purpose=("new animal", player.key))

    if family.free_animals(others):
        sure = heard.is_taken and not heard.spoken
        referee.if_sure(sure, line("ask_animal", name=player.name), hold)
    else:
        queries.reply(referee, heard, line("no_animals_left"))


def change_numbers(referee: Referee, heard: Utterance, intent: Intent) -> None:
    named = queries.named(referee, heard, referee.players)
    player, asked = named[0] if named else referee.race.player, referee.question.first

    def take(highest: int | None) -> None:
        if highest:
            races.revise(referee, player.key, highest_task=highest)
        referee.return_to(asked)

    with referee.undoable():
        purpose = ("highest task", player.key)
        asking.hold(referee, lambda _: children.highest_task(player), take, purpose=purpose)


def be_patient(referee: Referee, heard: Utterance, intent: Intent) -> None:
    races.refresh(referee)
    player = referee.race.player
    so_far = max(player.patience, referee.family.children.get(player.key, player).patience)
    with referee.undoable():
        referee.say("more_time", name=player.name)
        races.revise(referee, player.key, patience=min(so_far + MORE_PATIENCE, MOST_PATIENCE))
        referee.return_to(referee.question.first)
