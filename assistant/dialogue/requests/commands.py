"""Yes and no, and what a player may ask us to do."""

from dataclasses import replace
from functools import partial

from ...game.board import Animal
from ...game.rules import EXACT_STEPS
from ...messages.intents import Act, Intent
from ...messages.outputs import Cue
from ...messages.utterances import Topic, Utterance, Verdict
from ..host import announce
from ..host.announce import line
from ..questions import Phase, Question
from ..referee import Referee
from ..setup import asking
from ..turn import corrections, misses, moves
from . import queries


def accept(referee: Referee, heard: Utterance, intent: Intent) -> None:
    if referee.question.on_yes and heard.is_taken:
        referee.question.on_yes()
    else:
        misses.answer(referee, heard)


def decline(referee: Referee, heard: Utterance, intent: Intent) -> None:
    question = referee.question
    if question.on_no and not (heard.is_taken or question.is_no_harmless):
        misses.answer(referee, heard)
    else:
        (question.on_no or referee.go_back)()


def drop_the_question(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.open(referee.question.behind or referee.question)


def pass_on(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """The answer is for the question behind. If that one lets it pass, this one stays open."""
    waiting = referee.question
    if waiting.choices:  # "Twenty" may be the bigger number that was offered.
        heard = replace(heard, verdict=Verdict.ASK_BACK)
    drop_the_question(referee, heard, intent)
    referee.follow(heard, intent)
    if not referee.has_a_reply:
        referee.open(waiting)


def pause(referee: Referee, heard: Utterance, intent: Intent) -> None:
    def take_a_break() -> None:
        referee.ask(
            Question(Phase.PAUSED, line("paused"), Topic.PAUSED, behind=referee.question.first)
        )

    referee.if_sure(heard.is_taken, line("ask_pause"), take_a_break)


def carry_on(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.announce(referee.timeline.moment.presented)
    referee.say("resumed")
    if referee.is_racing:
        referee.put_tokens(announce.where(referee.race))
    referee.ask(referee.question.first)


def wake(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.emit(Cue.WAKE)
    if referee.question.first.phase in (Phase.ASLEEP, Phase.FINISH):
        asking.greet(referee)
    else:
        carry_on(referee, heard, intent)


def fall_asleep(referee: Referee) -> None:
    referee.say("asleep")
    referee.doze()


def sleep(referee: Referee, heard: Utterance, intent: Intent) -> None:
    referee.if_sure(heard.is_taken, line("ask_pause"), partial(fall_asleep, referee))


def ask_to_quit(referee: Referee, heard: Utterance, intent: Intent) -> None:
    def leave() -> None:
        if referee.family.options.standby:
            fall_asleep(referee)
        else:
            referee.ask(Question(Phase.GOODBYE, line("goodbye"), Topic.WAKE))

    referee.confirm(line("ask_quit"), leave, command=Act.QUIT, ends_the_race=True)


def place(referee: Referee, heard: Utterance, intent: Intent) -> None:
    board, animal = referee.race.board, Animal(intent.name)
    space = board.finish if intent.act is Act.FINISHED else intent.number or 0
    if referee.race.lineup.is_lesson:
        queries.reply(referee, heard, announce.where(referee.race))
    elif space > board.finish:
        referee.say("off_track", finish=board.finish)
    elif space == board.finish and moves.is_won(referee):
        referee.ask(referee.question.first)
    else:
        finishes = space == board.finish
        asked = line(
            "ask_finished" if finishes else "ask_placement",
            animal=line(f"the_{animal}"),
            space=announce.space(space, board, "on"),
        )
        is_far = board.finish - referee.race.position.spaces[animal] > EXACT_STEPS
        sure = heard.is_taken and not (finishes and (heard.spoken or is_far))
        referee.if_sure(sure, asked, partial(corrections.place, referee, animal, space))
