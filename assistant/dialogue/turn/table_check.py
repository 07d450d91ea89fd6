"""Brings the referee and the table together again: places, whose turn it is, and disputes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from ...game.board import Animal
from ...game.position import Due
from ...game.records import Crossed, Hare, Placement, Player
from ...game.rules import EXACT_STEPS
from ...messages.intents import Act, Intent
from ...messages.utterances import Topic, Utterance
from ..host import announce, places
from ..host.announce import line
from ..host.places import Track
from ..narrator import Narrator
from ..prompter import Prompter
from ..questions import AskedAgain, Phase, Plan
from ..setup.interview import Script
from ..setup.interviewer import Interviewer
from ..setup.prompts import question, yes_no
from ..state import GameState
from .moves import Moves

_PLACES = (Act.PLACE, Act.LANDMARK)
_GIVING_UP = (Act.NO, Act.CONTINUE)


@dataclass
class _Findings:
    track: Track
    """Its spaces change as the family tells them."""
    player: Player | None = None
    """Whose turn it is, if it is not the one that the referee is at."""
    asked_about: list[Animal] = field(default_factory=list)


def _whose_turn(players: Sequence[Player]) -> Script[Player | None]:
    """The present player is asked about first."""
    for player in players if players[1:] else ():
        if (yield from yes_no("is_turn_of", name=player.name)):
            return None if player is players[0] else player
    return None


def _place(found: _Findings, animal: Animal, said: Intent | None = None) -> Script[None]:
    """Has the family say where the animal stands, unless it has `said` so already."""
    track, the_animal = found.track, line(f"the_{animal}")
    takes = (Act.NUMBER, Act.AMOUNT, Act.LIFTED, *_PLACES, *_GIVING_UP)
    spaces = range(track.board.finish + 1)
    while True:
        asked = question(line("ask_place", animal=the_animal), Topic.NUMBER, takes, numbers=spaces)
        said = said or (yield asked)
        if said.act in _GIVING_UP:
            yield line("belongs_at", animal=the_animal, place=track.describe(track.spaces[animal]))
            return
        if places.leans_on_the_other(said):
            yield from _check(found, places.other(animal))
        space = track.space_of(said, animal)
        if space is not None and places.animal_of(said) in (None, animal):
            track.spaces[animal] = space
            return
        said = None
        yield line("count_from_start")


def _check(found: _Findings, animal: Animal) -> Script[None]:
    """Where the two differ, the table is right, unless a move was never made on it."""
    if animal in found.asked_about:
        return
    track, the_animal = found.track, line(f"the_{animal}")
    found.asked_about.append(animal)
    place = track.describe(space := track.spaces[animal])
    asked = line("is_animal_at", animal=the_animal, place=place, space=space)
    answer = yield question(asked, Topic.YES_NO, (Act.YES, Act.NO, Act.DENY, *_PLACES))
    if answer.act in _PLACES:
        yield from _place(found, animal, answer)
    elif answer.act is not Act.YES:
        if (yield from yes_no("ask_forgotten", animal=the_animal)):
            yield line("belongs_at", animal=the_animal, place=place)
        else:
            yield from _place(found, animal)


@dataclass(frozen=True)
class TableCheck:
    state: GameState
    narrator: Narrator
    prompter: Prompter
    interviewer: Interviewer
    moves: Moves

    def offer(self) -> None:
        self.prompter.confirm(line("ask_check_table"), self._begin)

    def check(self, heard: Utterance, intent: Intent) -> None:
        if intent.name == "moved_on" and self.prompter.question.first.phase is Phase.HARE:
            self._offer_to_go_on(self._in_turn_order[1:] or self._in_turn_order)
        else:
            self.prompter.if_sure(heard.is_taken, line("ask_check_table"), self._begin)

    @property
    def _in_turn_order(self) -> list[Player]:
        race = self.state.race
        return race.players[race.seat :] + race.players[: race.seat]

    def _begin(self) -> None:
        race = self.state.race
        track, players = places.track_of(race), [] if self.state.is_won else self._in_turn_order

        def script(_: object) -> Script[_Findings]:
            found = _Findings(track._replace(spaces=dict(track.spaces)))
            yield line("lets_check")
            found.player = yield from _whose_turn(players)
            for animal in race.lineup.animals:
                yield from _check(found, animal)
            return found

        self._interview(script, "check")

    def _interview(self, script: Plan, name: str) -> None:
        """The family compares the table with the race, so no move that was cut off is told."""
        self.narrator.put_tokens()
        self.interviewer.hold(script, self._agree, purpose=(name, self.state.changes))

    def _agree(self, found: _Findings | None) -> None:
        state, race = self.state, self.state.race
        if found and found.player:
            self.moves.pass_the_turn_to(found.player)
        spaces = found.track.spaces.items() if found else ()
        if moved := [Placement(*it) for it in spaces if it not in race.position.spaces.items()]:
            self.moves.place(*moved)
        else:
            state.say("all_is_well" if found else "resumed")
            self.narrator.report_position()
            self.prompter.go_on()

    def whose_turn(self, heard: Utterance, intent: Intent) -> None:
        """A child who says that it is another's turn may be right."""
        state, phase = self.state, self.prompter.question.first.phase
        present, *others = self._in_turn_order
        named = [it for it in state.named(heard) if it in others]
        if intent.name and phase is Phase.HARE and present not in state.named(heard):
            self._offer_to_go_on(named or others or [present])
        elif intent.name and named and not state.is_won:
            asked = line("ask_go_on", name=named[0].name)
            self.prompter.confirm(asked, partial(self._go_on_with, named[0]))
        else:
            self.prompter.reply(line("whose_turn", name=present.name))

    def _offer_to_go_on(self, players: Sequence[Player]) -> None:
        self.state.say("hare_card_is_missing")
        asked = line("ask_go_on", name=players[0].name)
        self.prompter.confirm(asked, partial(self._go_on_with, players[0]))

    def _go_on_with(self, player: Player) -> None:
        """Without the Hare's card, only the family knows where he is."""
        state, race = self.state, self.state.race
        lacks_the_card = race.position.due is Due.HARE
        if lacks_the_card:
            state.record(Hare(None))
        self.moves.pass_the_turn_to(player)
        if not lacks_the_card:
            self.prompter.go_on()
            return
        track = places.track_of(race)

        def script(_: object) -> Script[_Findings]:
            found = _Findings(track._replace(spaces=dict(track.spaces)), None, [Animal.TORTOISE])
            yield from _place(found, Animal.HARE)
            return found

        self._interview(script, "hare")

    def place(self, heard: Utterance, intent: Intent) -> None:
        """ "The Hare is on the second carrot", or "we reached the finish"."""
        state, race, animal = self.state, self.state.race, places.animal_of(intent)
        track, finish = places.track_of(race), race.board.finish
        space = track.space_of(intent, animal) if animal else None
        space = finish if intent.act is Act.FINISHED else space
        if race.lineup.is_lesson:
            self.prompter.reply(announce.where(race))
        elif intent.act is Act.PLACE and space is None:
            state.say("off_track", finish=finish)
        elif animal is None or space is None:
            self.offer()
        elif space == finish and state.is_won:
            self.prompter.ask(self.prompter.question.first)
        elif space == finish:
            is_near = finish - race.position.spaces[animal] <= EXACT_STEPS
            placed = Placement(animal, space) if track.is_counted else Crossed(animal)
            asked = line("ask_finished", animal=line(f"the_{animal}"))
            is_sure = heard.is_taken and is_near and not heard.spoken
            self.prompter.if_sure(is_sure, asked, partial(self.moves.place, placed))
        else:
            place = track.describe(space)
            asked = line("is_animal_at", animal=line(f"the_{animal}"), place=place, space=space)
            is_sure = heard.is_taken and not places.is_vague(intent)
            self.prompter.if_sure(
                is_sure, asked, partial(self.moves.place, Placement(animal, space))
            )

    def dispute(self, heard: Utterance, intent: Intent) -> None:
        """It is about the last lift, unless a name or a number points to another."""
        state, race, focus = self.state, self.state.race, self.prompter.question.focus
        slots = [*([focus.slot] if focus else []), *reversed(race.slots), race.open_slot]
        counts = [it for it in slots if it and it.due is Due.COUNT]
        named = [it for it in counts if it.player in state.named(heard)]
        holding = [it for it in named or counts if it.value == intent.about.old is not None]
        if not counts:
            is_settled = race.position.turns  # A token has been placed by hand since.
            self.prompter.reply(line("nothing_to_correct" if is_settled else "nothing_to_recount"))
            return
        slot = (holding or named or counts)[0]
        asked = line("recount", name=slot.player.name)

        def recount() -> None:
            state.changes += 1  # What was counted so far is void.
            state.say("lets_recount")
            self.prompter.interrupt(
                AskedAgain(Phase.CHECKING, asked, Topic.COUNT, slot=slot, is_a_recount=True)
            )

        self.prompter.if_sure(heard.is_taken, line("ask_recount", name=slot.player.name), recount)
