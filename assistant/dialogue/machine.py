"""The dialogue as one table: what each thing said does in each phase."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from transitions import Machine

from ..messages.intents import Act, Intent
from ..messages.utterances import Utterance
from . import etiquette
from .questions import Phase
from .referee import Referee
from .requests import changes, comfort, commands, queries, roster, undo, variants
from .setup import asking, postponed
from .turn import answers, corrections, lesson, moves

Handler = Callable[[Referee, Utterance, Intent], None]
Condition = Callable[[Referee, Utterance, Intent], bool]


class Rule(NamedTuple):
    said: tuple[Act, ...]
    phases: tuple[Phase, ...]
    condition: Condition | None
    handler: Handler


def is_sure(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return heard.is_taken


def is_racing(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return referee.is_racing


def is_typed_in_a_race(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return referee.is_racing and not heard.spoken


def is_soon(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return referee.question.seconds_before(heard.start) < etiquette.ECHO_ASKED_SECONDS


def is_a_remark(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """On the last move. Any later, a "no" may be a "nine" that we misheard."""
    return heard.spoken and bool(referee.last_move.lines) and is_soon(referee, heard, intent)


def is_sure_protest(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return heard.is_taken and corrections.can_mend(referee, heard, intent)


def is_prompt_protest(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return is_sure_protest(referee, heard, intent) and is_soon(referee, heard, intent)


def asks_to_lift_again(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return intent.name == "lift_again" and not heard.early


def choosing(*names: str) -> Condition:
    """What can be changed at any time."""
    return lambda referee, heard, intent: intent.name.startswith(names)


def changing(name: str) -> Condition:
    """What can be changed once a race has begun."""
    return lambda referee, heard, intent: intent.name == name and referee.is_racing


def is_about_a_child(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return bool(intent.name)


def is_about_a_move(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """A bare "why" asks about a question of the set-up, if that has a reason to give."""
    return referee.is_racing and bool(intent.name or not referee.question.explanation)


def repeats_the_command(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    return referee.question.confirms is intent.act


def is_early(referee: Referee, heard: Utterance, intent: Intent) -> bool:
    """ "Let's play" needs no question."""
    return heard.early and intent.name != "start"


def let_pass(referee: Referee, heard: Utterance, intent: Intent) -> None:
    """It was understood, and needs no reply."""


P, A = Phase, Act
TASK, COUNT, HARE = (
    (P.TASK, P.CHECKING_TASK),
    (P.COUNT, P.CHECKING_COUNT),
    (P.HARE, P.CHECKING_HARE),
)
TURN = (*TASK, *COUNT, *HARE, P.FINISH)
CHECKING = (P.CHECKING_TASK, P.CHECKING_COUNT, P.CHECKING_HARE, P.CHECKING_MEND)
MENDING, ASIDES = (P.MENDING, P.CHECKING_MEND), (P.CONFIRMING, P.OFFERING)
YES_OR_NO = (*CHECKING, *ASIDES, P.FINISH)
AWAKE = tuple(phase for phase in Phase if phase not in (P.ASLEEP, P.GOODBYE))

NUMBERS = (A.NUMBER, A.LIFTED, A.NEAR_TASK)
ANSWERS = (*NUMBERS, A.AMOUNT, A.CARD)
CORRECTIONS = (A.CORRECT, A.CORRECT_OR_DENY)
NO = (A.NO, A.DENY)
EXPLAINING = (A.EXPLAIN, A.ANY_CHOICE, A.WHY)
LEVELS = ("easier", "harder", "rulebook")
FOR_THE_TURN = (*ANSWERS, *CORRECTIONS, A.DENY, A.DONE, A.ANIMAL, A.TRACK)

# fmt: off
# The first rule that fits is followed. What fits none is a miss.
RULES = (
    # Said before the open question was presented
    Rule((A.CONTINUE,),                (P.SET_UP, *YES_OR_NO), is_early,                            queries.ask_again),
    Rule((A.NO,),                      (P.SET_UP, *TURN),      corrections.is_early_protest,        corrections.deny),
    Rule(NO,                           (P.SET_UP, P.FINISH),   is_early,                            let_pass),
    Rule(NUMBERS,                      (P.SET_UP,),            corrections.is_early,                corrections.protest),
    # Asleep, paused, or setting up
    Rule((A.WAKE, A.CONTINUE),         (P.ASLEEP,),            is_sure,                             commands.wake),
    Rule(tuple(Act),                   (P.ASLEEP,),            is_typed_in_a_race,                  commands.pass_on),
    Rule((A.WAKE, A.CONTINUE),         (P.PAUSED,),            None,                                commands.carry_on),
    Rule((A.CONTINUE,),                (P.SET_UP,),            asking.starts_now,                   asking.start_now),
    Rule(tuple(Act),                   (P.SET_UP,),            asking.takes_it,                     asking.answer),
    # Yes and no
    Rule((A.YES,),                     YES_OR_NO,              None,                                commands.accept),
    Rule((A.CONTINUE,),                (P.FINISH,),            None,                                commands.accept),
    Rule((A.QUIT, A.NEW_RACE),         (P.CONFIRMING,),        repeats_the_command,                 commands.accept),
    Rule((A.CONTINUE, *NO),            (P.CONFIRMING,),        None,                                commands.decline),
    Rule(NO,                           CHECKING,               None,                                commands.decline),
    Rule(CORRECTIONS,                  CHECKING,               answers.denies_it,                   commands.decline),
    Rule((A.NO,),                      (P.MENDING,),           None,                                commands.decline),
    Rule((A.NO,),                      (P.OFFERING,),          None,                                commands.drop_the_question),
    Rule((A.NO,),                      (P.FINISH,),            None,                                commands.sleep),
    Rule(FOR_THE_TURN,                 ASIDES,                 None,                                commands.pass_on),
    # Numbers that are no answer
    Rule((A.NUMBER,),                  TURN,                   corrections.counts_on,               corrections.mend_the_count),
    Rule((A.NUMBER,),                  (*TURN, *MENDING),      answers.counts_steps,                answers.follow_steps),
    Rule(NUMBERS,                      TURN,                   corrections.is_early,                corrections.protest),
    Rule(NUMBERS,                      (*TASK, *HARE),         answers.is_a_run,                    let_pass),
    Rule(ANSWERS,                      TURN,                   corrections.follows_a_missed_mend,   corrections.ask_which),
    Rule((A.NEAR_TASK,),               (*TASK, *HARE),         corrections.has_a_last_count,        corrections.lean_on_the_last_task),
    # A turn
    Rule((A.NUMBER, A.LIFTED, A.AMOUNT), TASK,                   None,                                answers.task),
    Rule(NUMBERS,                      COUNT,                  None,                                answers.count),
    Rule((A.CARD, A.NUMBER),           HARE,                   None,                                answers.hare_card),
    Rule(CORRECTIONS,                  CHECKING,               corrections.is_of_the_task,          corrections.mend),
    Rule(CORRECTIONS,                  (P.CHECKING_TASK,),     None,                                answers.task),
    Rule(CORRECTIONS,                  (P.CHECKING_COUNT,),    answers.has_a_number,                answers.count),
    Rule(CORRECTIONS,                  (P.CHECKING_HARE,),     None,                                answers.hare_card),
    Rule((A.WAIT,),                    COUNT,                  asks_to_lift_again,                  queries.lift_again),
    Rule((A.DONE,),                    (P.COUNT,),             is_sure,                             queries.ask_how_many),
    # Mending
    Rule(ANSWERS,                      (P.MENDING,),           None,                                corrections.mend),
    Rule(ANSWERS,                      (P.CHECKING_MEND,),     corrections.is_said_again,           corrections.mend),
    Rule(ANSWERS,                      (P.CHECKING_MEND,),     answers.is_a_run,                    commands.pass_on),
    Rule(ANSWERS,                      (P.CHECKING_MEND,),     None,                                corrections.ask_which),
    Rule(CORRECTIONS,                  AWAKE,                  corrections.is_of_the_set_up,        undo.mend_the_set_up),
    Rule((A.CORRECT,),                 (P.COUNT,),             answers.denies_the_task,             answers.check_count),
    Rule(CORRECTIONS,                  AWAKE,                  corrections.denies_the_last,         corrections.deny),
    Rule(CORRECTIONS,                  AWAKE,                  is_racing,                           corrections.mend),
    Rule((A.DENY,),                    TURN,                   is_sure_protest,                     corrections.deny),
    Rule((A.NO,),                      TURN,                   is_prompt_protest,                   corrections.hint_at_mending),
    Rule((A.UNDO, A.BACK),             AWAKE,                  None,                                undo.undo),
    Rule((A.PLACE, A.FINISHED),        AWAKE,                  is_racing,                           commands.place),
    # Questions
    Rule((A.REPEAT,),                  AWAKE,                  None,                                queries.repeat),
    Rule((A.WAKE, A.CONTINUE),         AWAKE,                  None,                                queries.ask_again),
    Rule((A.HELP,),                    AWAKE,                  comfort.has_offered_help,            queries.hint),
    Rule((A.HELP,),                    AWAKE,                  None,                                queries.help_out),
    Rule((A.WHY,),                     AWAKE,                  is_about_a_move,                     queries.explain_the_move),
    Rule(EXPLAINING,                   AWAKE,                  None,                                queries.explain),
    Rule((A.HINT,),                    AWAKE,                  None,                                queries.hint),
    Rule((A.CUP,),                     AWAKE,                  is_about_a_child,                    queries.challenge),
    Rule((A.CUP,),                     AWAKE,                  None,                                queries.cup_standing),
    Rule((A.UPSET,),                   AWAKE,                  None,                                comfort.comfort),
    Rule((A.POSITION,),                AWAKE,                  None,                                queries.position),
    Rule((A.WHOSE_TURN,),              AWAKE,                  None,                                queries.whose_turn),
    Rule((A.RULE,),                    AWAKE,                  None,                                queries.rule),
    Rule((A.NEXT_NUMBER,),             AWAKE,                  None,                                queries.next_number),
    Rule((A.COUNT_HELP,),              AWAKE,                  None,                                queries.help_to_count),
    Rule((A.WINS,),                    AWAKE,                  is_about_a_child,                    queries.feats),
    Rule((A.WINS,),                    AWAKE,                  None,                                queries.wins),
    Rule((A.THANKS,),                  AWAKE,                  is_sure,                             queries.cheer),
    # Commands
    Rule((A.VOICE,),                   AWAKE,                  is_sure,                             queries.adjust_voice),
    Rule((A.PAUSE,),                   AWAKE,                  None,                                commands.pause),
    Rule((A.SLEEP,),                   AWAKE,                  None,                                commands.sleep),
    Rule((A.QUIT,),                    AWAKE,                  None,                                commands.ask_to_quit),
    Rule((A.NEW_RACE,),                AWAKE,                  is_racing,                           changes.rematch),
    Rule((A.SKIP,),                    AWAKE,                  is_racing,                           roster.skip),
    Rule((A.CHANGE,),                  AWAKE,                  choosing("join"),                    roster.join),
    Rule((A.CHANGE,),                  AWAKE,                  choosing("leave"),                   roster.leave),
    Rule((A.CHANGE,),                  AWAKE,                  choosing("first"),                   roster.go_first),
    Rule((A.CHANGE,),                  AWAKE,                  changing("animal"),                  roster.change_animal),
    Rule((A.CHANGE,),                  AWAKE,                  changing("numbers"),                 roster.change_numbers),
    Rule((A.CHANGE,),                  AWAKE,                  choosing("too_"),                    comfort.ask_what_to_change),
    Rule((A.CHANGE,),                  AWAKE,                  choosing(*LEVELS),                   variants.change_level),
    Rule((A.CHANGE,),                  AWAKE,                  choosing("we_deal", "you_deal"),     variants.change_dealer),
    Rule((A.CHANGE,),                  AWAKE,                  changing("patience"),                roster.be_patient),
    Rule((A.CHANGE,),                  AWAKE,                  choosing("practice"),                changes.practise),
    Rule((A.CHANGE,),                  AWAKE,                  changing("board"),                   changes.board),
    Rule((A.CHANGE,),                  AWAKE,                  changing("players"),                 changes.players),
    Rule((A.CHANGE,),                  AWAKE,                  choosing("young", "grown"),          roster.set_young),
    Rule((A.CHANGE,),                  AWAKE,                  choosing("short", "long"),           changes.track),
    Rule((A.CHANGE,),                  AWAKE,                  choosing(changes.SPEAK),             changes.language),
    Rule((A.CHANGE, A.SKIP),           AWAKE,                  is_sure,                             queries.cannot),
    Rule((A.WAIT,),                    AWAKE,                  None,                                let_pass),
    Rule((A.YES, A.NO, A.DONE),        (*TURN, P.OFFERING),    is_a_remark,                         let_pass),
)
# fmt: on

# Where the race goes on after any change: the first question that is due.
FLOW: tuple[tuple[Callable[[Referee], bool] | None, Callable[[Referee], None]], ...] = (
    (moves.is_won, moves.ask_rematch),
    (postponed.track_is_due, postponed.ask_track),
    (postponed.animal_is_due, postponed.ask_animal),
    (lesson.feeling_is_due, lesson.ask_to_feel),
    (moves.hare_is_due, moves.ask_hare),
    (moves.count_is_due, moves.ask_count),
    (None, moves.ask_task),
)


def attach(referee: Referee) -> None:
    """Each act becomes a trigger, and `go_on` another.

    The machine reads the phase from the open question, so a handler changes it by asking one.
    """
    machine = Machine(
        model=None,
        states=Phase,
        initial=referee.phase,
        model_attribute="phase",
        auto_transitions=False,
        ignore_invalid_triggers=True,
    )
    for is_due, ask in FLOW:
        due = is_due and partial(is_due, referee)
        machine.add_transition("go_on", "*", None, conditions=due, after=partial(ask, referee))
    for said, phases, condition, handler in RULES:
        fits, handle = condition and partial(condition, referee), partial(handler, referee)
        for act in said:
            machine.add_transition(act, list(phases), None, conditions=fits, after=handle)
    referee.go_on = partial(machine.events["go_on"].trigger, referee)
    referee.follow = lambda heard, intent: machine.events[intent.act].trigger(
        referee, heard, intent
    )
