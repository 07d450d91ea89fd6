"""Children come, go and skip, and one of them has something changed."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace as changed

from ...game.race import Due
from ...game.records import MOST_PLAYERS, Handicap, Join, Leave, Player, Skip
from ...messages import Intent, Topic, Utterance
from ..host.announce import line
from ..questions import Phase, Question
from ..referee import Referee
from ..setup import asking, scripts
from ..turn import moves
from . import queries

MORE_PATIENCE = 2.0
MOST_PATIENCE = 15.0


def _carry_on(referee: Referee, asked: Question, player: Player) -> None:
    """`asked` was open, and it was `player`'s turn, before the change."""
    if referee.race.player.name == player.name or moves.is_won(referee):
        referee.return_to(asked)
    else:
        referee.go_on()


def revise(referee: Referee, player: Player, **changes: object) -> None:
    """Changes a child in this race, in the next ones and in the settings."""
    for seat, other in enumerate(referee.race.players if referee.is_racing else ()):
        if other.key == player.key:
            referee.record(Handicap(seat, changed(other, **changes)))
    referee.emit(*referee.family.revise(player.key, **changes))


def _pick(referee: Referee, heard: Utterance, key: str, action: Callable[[Player], object]) -> None:
    """The child who was named. Typed names cannot be heard, so otherwise each is asked about."""
    players = referee.players
    named = queries.named_in(heard, players)
    seat = referee.race.seat if referee.is_racing else 0
    if heard.is_taken and (named or len(players) == 1):
        action(named or players[0])
    else:
        _ask_each(referee, key, action, [named] if named else players[seat:] + players[:seat])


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


def join(referee: Referee, heard: Utterance, intent: Intent) -> None:
    race, family, asked = referee.race, referee.family, referee.question.first
    playing = {player.key for player in race.players}
    known = (*family.options.players, *family.settings.players, *family.memory.children)
    returning = queries.named_in(heard, [it for it in known if it.key not in playing])

    def seat(child: Player) -> None:
        referee.record(Join(changed(child, young=child.young or family.options.young)))
        family.at_the_table = tuple(race.players)
        referee.say("joined", name=child.name)
        referee.return_to(asked)

    def welcome() -> None:
        def take(name: str | None) -> None:
            seat(family.child(name or next(iter(family.free_animals(race.players).values()))))

        if returning and all(it.name != returning.name for it in race.players):
            seat(returning)
        else:
            script = partial(scripts.animal, key="which_animal", others=race.players)
            asking.hold(referee, script, take, is_in_a_race=True)

    if len(race.players) == MOST_PLAYERS:
        queries.reply(referee, heard, line("table_is_full", highest=MOST_PLAYERS))
    else:
        referee.if_sure(heard.is_taken and not heard.spoken, line("ask_join"), welcome)


def leave(referee: Referee, heard: Utterance, intent: Intent) -> None:
    race, asked, playing = referee.race, referee.question.first, referee.race.player

    def see_off(player: Player) -> None:
        referee.record(Leave(race.players.index(player)))
        referee.family.at_the_table = tuple(race.players)
        referee.say("left", name=player.name)
        _carry_on(referee, asked, playing)

    if len(race.players) == 1:
        queries.reply(referee, heard, line("last_player"))
    else:
        _pick(referee, heard, "is_leaving", see_off)


def set_young(referee: Referee, heard: Utterance, intent: Intent) -> None:
    young, asked = intent.name.startswith("young"), referee.question.first

    def apply(*players: Player) -> None:
        for player in players:
            revise(referee, player, young=young)
        names = tuple(player.name for player in players)
        referee.say("young_now" if young else "grown_now", names=names)
        asking.go_on_after_a_change(referee, asked)

    if intent.name == "young_all":
        referee.if_sure(heard.is_taken, line("young_for_all"), partial(apply, *referee.players))
    else:
        _pick(referee, heard, "young_for" if young else "grown_for", apply)


def change_animal(referee: Referee, heard: Utterance, intent: Intent) -> None:
    race, asked = referee.race, referee.question.first
    player = race.player

    def take(name: str | None) -> None:
        if name:
            revise(referee, player, name=name, id=player.key)
        _carry_on(referee, asked, player)

    others = [*race.players, *referee.family.settings.players]
    script = partial(scripts.animal, key="which_animal", others=others)
    if len(referee.family.free_animals(others)) < 2:
        queries.reply(referee, heard, line("no_animals_left"))
    else:
        hold = partial(asking.hold, referee, script, take, is_in_a_race=True)
        referee.if_sure(
            heard.is_taken and not heard.spoken, line("ask_animal", name=player.name), hold
        )


def change_numbers(referee: Referee, heard: Utterance, intent: Intent) -> None:
    player, asked = referee.race.player, referee.question.first

    def take(highest: int | None) -> None:
        if highest:
            revise(referee, player, highest_task=highest)
        referee.return_to(asked)

    asking.hold(referee, lambda _: scripts.highest_task(player), take, is_in_a_race=True)


def be_patient(referee: Referee, heard: Utterance, intent: Intent) -> None:
    player = referee.race.player
    referee.say("more_time", name=player.name)
    revise(referee, player, patience=min(player.patience + MORE_PATIENCE, MOST_PATIENCE))
    referee.return_to(referee.question.first)
