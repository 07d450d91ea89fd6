"""A parent's changes, from the page or the command line."""

from typing import Any

from ... import register
from ...game.records import Player
from ...messages.patches import ChildChange, ForTonight, Patch
from .family import Family


class Draft:
    """The patches of one save, tried on a family of its own before any is written."""

    def __init__(self, family: Family) -> None:
        self.family, self.patches = family, list[Patch]()

    def add(self, *patches: Patch) -> None:
        for patch in patches:
            self.family.note(patch)
            self.patches.append(patch)

    def enrol(self, *children: Player) -> None:
        self.add(*register.enrolled(self.family.settings, *children))

    def change(self, child: Player, values: dict[str, Any]) -> None:
        family = self.family
        if "name" in values and family.has_a_typed_name(child):
            namesake = register.with_name(values["name"], family.former_guests)
            self.enrol(*filter(None, [namesake]))  # Or the name would give them one history.
        self.enrol(child)
        self.add(ChildChange(child.key, values))
        if values.get("young") is False and family.options.young:
            self.add(ForTonight({"grown": (*family.tonight.grown, child.key)}))
