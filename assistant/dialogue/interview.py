"""The spoken set-up. Each interview is a generator: it yields questions, and is sent answers."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from msgspec.structs import replace as changed

from ..game.board import LONGEST_TRACK, RACE_CARDS, SHORTEST_TRACK, Board
from ..game.records import MOST_PLAYERS, SMALLEST_HIGHEST_TASK, Dealer, Player
from ..messages import Act, BoardLearnt, Intent, Line, Output, Preference, Topic
from .announce import line
from .family import Family, Options

T = TypeVar("T")


@dataclass(frozen=True)
class Question:
    line: Line
    topic: Topic
    answers: tuple[Act, ...]
    hint: Line


Script = Generator[Question | Output, Intent, T]
Plan = Callable[[Family], Script[Any]]


def yes_no(key: str, **values: object) -> Script[bool]:
    answers = (Act.YES, Act.CONTINUE, Act.NO)
    answer = yield Question(line(key, **values), Topic.YES_NO, answers, line("say_yes_no"))
    return answer.act is not Act.NO


def _number(ask: Line, lowest: int, highest: int, *, or_none: bool = False) -> Script[int]:
    """Zero stands for "no more"."""
    answers = (Act.NUMBER, Act.AMOUNT, *((Act.DONE, Act.NO) if or_none else ()))
    while True:
        answer = yield Question(ask, Topic.NUMBER, answers, line("say_number"))
        if answer.number is None or lowest <= answer.number <= highest:
            return answer.number or 0
        yield line("number_range", lowest=lowest, highest=highest)


def _players(family: Family) -> Script[tuple[Player, ...]]:
    how_many = yield from _number(line("how_many_players"), 1, MOST_PLAYERS)
    free, players = dict(family.animals), list[Player]()
    while len(players) < how_many:
        first, second, third, *_ = free.values()
        offer = line("choice_of_three", first=first, second=second, third=third)
        ask = line("next_animal" if players else "youngest_animal", animals=offer)
        answer = yield Question(ask, Topic.ANIMAL, (Act.ANIMAL,), line("say_animal", animals=offer))
        if answer.name in free:
            players.append(Player(free.pop(answer.name)))
            yield line("welcome_player", name=players[-1].name)
        else:
            yield line("animal_taken", animals=offer)
    return tuple(players)


def _young(players: tuple[Player, ...]) -> Script[tuple[Player, ...]]:
    anyone = yield from yes_no("want_young")
    chosen = []
    for player in players:
        young = anyone and (len(players) == 1 or (yield from yes_no("young_for", name=player.name)))
        chosen.append(changed(player, young=young))
    return tuple(chosen)


def highest_task(player: Player) -> Script[Player]:
    ask = line("how_far_can_count", name=player.name)
    highest = min((yield from _number(ask, SMALLEST_HIGHEST_TASK, 99)), RACE_CARDS)
    yield line("will_go_up_to", name=player.name, highest=highest)
    return changed(player, highest_task=highest)


def _reach(players: tuple[Player, ...], board: Board) -> Script[tuple[Player, ...]]:
    if (yield from yes_no("all_can_count", highest=max(board.tasks))):
        return tuple(changed(player, highest_task=RACE_CARDS) for player in players)
    chosen = []
    for player in players:
        chosen.append((yield from highest_task(player)))  # noqa: PERF401 (no yield in comprehensions)
    return tuple(chosen)


def _decks(options: Options) -> Script[dict[str, Dealer]]:
    open_decks = [deck for deck in ("hare", "tasks") if getattr(options, deck) is None]
    box = bool(open_decks) and (yield from yes_no("have_box"))
    dealers: dict[str, Dealer] = {}
    for deck in open_decks:
        dealers[deck] = "table" if box and (yield from yes_no(f"{deck}_on_table")) else "assistant"
    return dealers


def learn_board(family: Family) -> Script[None]:
    while True:
        finish = yield from _number(line("ask_finish"), SHORTEST_TRACK, LONGEST_TRACK)
        found: set[int] = set()
        ask = line("first_carrot")
        while carrot := (yield from _number(ask, 1, finish - 1, or_none=True)):
            found.add(carrot)
            ask = line("next_carrot")
            yield line("count", count=carrot)
        carrots = tuple(sorted(found))
        key = "read_back" if carrots else "read_back_bare"
        if (yield from yes_no(key, finish=finish, carrots=carrots)):
            break
    yield BoardLearnt(family.track, replace(family.board, finish=finish, carrots=carrots))
    yield line("board_kept")


def choose_game(family: Family) -> Script[None]:
    """Asks all that the command line leaves open."""
    options, players = family.options, family.settings.players
    names = tuple(player.name for player in players)
    if not options.players and not (
        names and (yield from yes_no("are_these_playing", names=names))
    ):
        players = yield from _players(family)
    track = family.settings.track
    if not (options.track or options.board):
        answer = yield Question(line("which_track"), Topic.TRACK, (Act.TRACK,), line("say_track"))
        track = "short" if answer.name == "short" else "long"
    if not options.players:
        players = players if options.young else (yield from _young(players))
        players = yield from _reach(players, family.board)
    dealers = yield from _decks(options)
    yield Preference({"players": players, "track": track or "long", **dealers})
    if family.own_board:
        return
    if (yield from yes_no("offer_board")):
        yield from learn_board(family)
    else:
        yield line("track_is_guess", finish=family.board.finish)


def evening(family: Family, *, unfinished: bool) -> Script[bool]:
    """Returns whether to go on with the unfinished race."""
    if unfinished and (yield from yes_no("offer_resume")):
        return True
    names = tuple(player.name for player in family.lineup().players)
    if not (family.settings.track and (yield from yes_no("same_as_last_time", names=names))):
        yield from choose_game(family)
    return False


class Interview:
    """Walks a script. Taking an answer back replays the script without it."""

    def __init__(
        self,
        script: Plan,
        family: Family,
        emit: Callable[[Output], object],
        then: Callable[[Any], object],
    ) -> None:
        self._make, self._emit, self.then = script, emit, then
        self._family_at_start = replace(family)
        self._answers: list[Intent] = []
        self.question: Question | None = None
        self.result: object = None
        self._replay(emit)

    def answer(self, intent: Intent) -> None:
        self._answers.append(intent)
        self._advance(intent, self._emit)

    def take_back(self) -> bool:
        if not self._answers:
            return False
        self._answers.pop()
        self._replay(lambda _: None)
        return True

    def _replay(self, emit: Callable[[Output], object]) -> None:
        self._family = replace(self._family_at_start)
        self._script = self._make(self._family)
        for answer in (None, *self._answers):
            self._advance(answer, emit)

    def _advance(self, answer: Intent | None, emit: Callable[[Output], object]) -> None:
        try:
            step = next(self._script) if answer is None else self._script.send(answer)
            while not isinstance(step, Question):
                emit(self._family.note(step))
                step = next(self._script)
            self.question = step
        except StopIteration as end:
            self.question, self.result = None, end.value
