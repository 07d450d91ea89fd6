"""What the referee asks a family about itself."""

from collections.abc import Callable
from contextlib import suppress

from ...game.race import Race
from ...game.records import Dealer
from ...messages.intents import Act
from ...messages.patches import ChildChange, Preference
from ...messages.utterances import Topic
from ..family.family import Family
from ..host.announce import line
from ..questions import Changed
from . import children, levels, track
from .children import Choices
from .interview import CutShortError, Script
from .prompts import agrees, question, yes_no

DEALERS: dict[str, dict[str, Dealer]] = {
    "we_deal": {"tasks": "table", "hare": "table"},
    "we_deal_tasks": {"tasks": "table"},
    "we_deal_hare": {"hare": "table"},
    "you_deal": {"tasks": "assistant", "hare": "assistant"},
    "you_deal_tasks": {"tasks": "assistant"},
    "you_deal_hare": {"hare": "assistant"},
}
"""What each wish sets. "We" are the family."""


def _who_deals(family: Family) -> Script[None]:
    """ "You deal the tasks" leaves the Hare's cards to the family."""
    if family.options.tasks or family.options.hare:
        return
    answer = yield question(
        line("own_cards"),
        Topic.YES_NO,
        takes=(Act.YES, Act.CONTINUE, Act.NO, Act.DENY),
        wishes=tuple(DEALERS),
        explanation=line("explain_own_cards"),
    )
    wish = (
        DEALERS.get(answer.name)
        or DEALERS["you_deal" if answer.act in (Act.NO, Act.DENY) else "we_deal"]
    )
    others = DEALERS["you_deal" if "table" in wish.values() else "we_deal"]
    yield Preference({**others, **wish})


def _first_choices(family: Family, chosen: Choices) -> Script[None]:
    values = chosen.settings
    values["to_ask"] = ("box",)
    yield from children.confirm_or_choose(family, chosen)
    values["box"] = yield from yes_no("have_box")
    values["to_ask"] = ("track", "board", "decks") if values["box"] else ()
    if values["box"]:
        yield from _who_deals(family)
        values["to_ask"] = ("track", "board")
    yield from children.can_all_count(family, chosen)


def _other_choices(family: Family, chosen: Choices) -> Script[None]:
    values = chosen.settings
    yield from children.confirm_or_choose(family, chosen)
    if not track.is_given(family):
        values["track"] = yield from track.which("which_track")
        values["to_ask"] = tuple(it for it in values["to_ask"] if it != "track")
    yield from children.can_all_count(family, chosen)
    values["box"] = yield from yes_no("have_box")
    if values["box"]:
        values["to_ask"] += ("board", "decks")
    else:
        values |= {**DEALERS["you_deal"], "to_ask": ()}


def _new_players(family: Family, chosen: Choices) -> Script[None]:
    yield from children.choose(family, chosen)
    yield from children.can_all_count(family, chosen)


def first_settings(family: Family, *, makes_a_track: bool = False) -> Preference:
    """A family that has to make its track gets the short one, unless a parent has chosen."""
    settings, is_free = family.settings, makes_a_track and "long" not in family.boards
    default = "short" if is_free else "long"
    first = {"track": settings.printed or default, "language": family.language}
    return Preference({key: it for key, it in first.items() if not getattr(settings, key)})


def _choose(family: Family, choices: Callable[[Family, Choices], Script[None]]) -> Script[bool]:
    """Saves what `choices` notes, also when it is cut short. Returns whether all were answered."""
    chosen, is_whole = Choices({"to_ask": family.settings.to_ask}), True
    try:
        yield from choices(family, chosen)
    except CutShortError:
        is_whole = False
        chosen.players = yield from children.with_animals(family, chosen.players)
    if chosen.players:
        yield from family.seating(chosen.players)
    first = first_settings(family, makes_a_track=chosen.settings.get("box") is False)
    to_ask = tuple(dict.fromkeys(chosen.settings["to_ask"]))
    yield Preference(first.values | chosen.settings | {"to_ask": to_ask})
    return is_whole


def change_players(family: Family) -> Script[bool]:
    return _choose(family, _new_players)


def evening(family: Family, *, unfinished: bool, last: Race | None) -> Script[bool]:
    """Returns whether to go on with the unfinished race."""
    try:
        if unfinished and (yield from agrees(line("offer_resume"), ends_the_race=True)):
            return True
    except CutShortError:  # Only a clear no gives up a race.
        return True
    if not family.settings.is_set_up:
        if (yield from _choose(family, _first_choices)):
            yield from (track.offer_to_count if family.settings.box else track.lay)(family)
        return False
    names = tuple(player.name for player in family.players)
    if not (yield from agrees(line("same_as_last_time", names=names), settled_by=tuple(Changed))):
        before = family.evening.track
        if not (yield from _choose(family, _other_choices)):
            return False
        is_new = family.evening.track != before and not family.settings.box
        if is_new and (yield from yes_no("make_track")):
            yield from track.make(family)
    yield from before_a_later_race(family, last=last)
    return False


def before_a_later_race(family: Family, *, last: Race | None) -> Script[None]:
    """What the first race could do without; or else the offer of a fairer race."""
    yield from track.offer_to_count(family)
    if not family.has_to_ask("reach", "decks"):
        yield from levels.offer(family, last)
        return
    with suppress(CutShortError):
        for player in family.usual if family.has_to_ask("reach") else ():
            highest = yield from children.highest_task(player)
            yield ChildChange(player.key, {"highest_task": highest})
        if family.has_to_ask("decks"):
            yield from _who_deals(family)
    yield family.asked("reach", "decks")
