"""The parents' page's offer of the natural voice and Parakeet, and what is really in use."""

import threading
from collections.abc import Callable, Collection
from pathlib import Path

import msgspec
from aiohttp import web

from .. import extras
from ..dialogue.family.family import Family
from ..errors import UnusableError
from ..extras import Extra
from ..language import message
from ..messages.events import Attention, Event, InUse
from ..messages.patches import Preference
from ..parakeet import install as parakeet
from ..session.inbox import Errand
from ..speaking import natural
from .parents_routes import worded
from .replies import body_of, json_reply


class _Wish(msgspec.Struct, forbid_unknown_fields=True):
    wanted: set[Extra]


class ExtrasRoutes:
    def __init__(self, home: Path, family: Family, submit: Callable[[Errand], None]) -> None:
        self._home, self._family, self._submit = home, family, submit
        self._in_use, self._hears = InUse(), False
        self._installing: threading.Thread | None = None
        self._progress = 0.0
        self._faults: list[Exception] = []

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/extras", self._extras), web.post("/extras", self._get_extras)]

    def follow(self, event: Event) -> None:
        if isinstance(event, Attention):
            self._in_use, self._hears = event.in_use, event.hears

    @property
    def _is_installing(self) -> bool:
        return self._installing is not None and self._installing.is_alive()

    def _has(self, extra: Extra) -> bool:
        """One that was tried, and does not work, counts as missing: getting it again mends it."""
        home, family, in_use = self._home, self._family, self._in_use
        if extra is Extra.PARAKEET:
            is_broken = in_use.parakeet_fault and in_use.parakeet_fault.key == "parakeet_broken"
            return parakeet.is_installed(home) and not is_broken
        is_chosen = family.settings.voice == "natural" and in_use.voice != "system"
        return is_chosen and natural.is_installed(home, family.language)

    def _download(self, *more_faults: Exception | None) -> dict[str, object]:
        faults = filter(None, [*self._faults, *more_faults])
        said = dict.fromkeys(worded(it, self._home, self._family.language) for it in faults)
        return {
            "is_installing": self._is_installing,
            "progress": self._progress,
            "fault": " ".join(said),
        }

    async def _extras(self, _: web.Request) -> web.Response:
        home, code, in_use = self._home, self._family.language, self._in_use
        download = self._download(in_use.parakeet_fault)
        missing = [extra for extra in Extra if not self._has(extra)]
        offered = [extra for extra in missing if extras.can_be_had(extra, home, code)]
        recogniser = "parakeet" if in_use.parakeet else "built_in"
        question = message(code, extras.offer_key(offered), **parakeet.SIZES) if offered else ""
        return json_reply(
            download
            | {
                "voice": in_use.voice,
                "recogniser": recogniser if self._hears else "none",
                "missing": missing,
                "offered": offered,
                "question": question,
            }
        )

    async def _get_extras(self, request: web.Request) -> web.Response:
        wish = await body_of(request, _Wish)
        self._begin(wish.wanted)
        return await self._extras(request)

    def _begin(self, wanted: Collection[Extra]) -> None:
        """In a daemon, so that the end of play does not wait for gigabytes."""
        if not self._is_installing:
            self._progress, self._faults = 0, []
            self._installing = threading.Thread(target=self._install, args=[wanted], daemon=True)
            self._installing.start()

    def _install(self, wanted: Collection[Extra]) -> None:
        def note(progress: float) -> None:
            self._progress = progress

        try:
            faults = extras.install(wanted, self._home, self._family.language, note)
            self._faults += faults.values()
            installed = set(wanted) - set(faults)
            chosen = [Preference({"voice": "natural"})] if Extra.VOICE in installed else []
            errand = Errand(lambda: chosen, installed=installed)
            self._submit(errand)
            errand.done.result()
        except (OSError, UnusableError, web.HTTPError) as error:
            self._faults.append(error)
