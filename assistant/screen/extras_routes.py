"""The parents' page's downloads, the natural voice and Parakeet, and what is really in use."""

import threading
from collections.abc import Callable, Collection

import msgspec
from aiohttp import web

from .. import extras
from ..dialogue.family.family import Family
from ..errors import UnusableError, cause_of
from ..extras import Extra
from ..messages.events import Attention, Event, InUse
from ..messages.patches import Preference
from ..parakeet import install as parakeet
from ..session.inbox import Errand
from ..session.store import Store
from ..speaking import natural
from .replies import body_of, json_reply

_TROUBLES = {
    **dict.fromkeys(("parakeet_no_disk", "parakeet_no_memory", "parakeet_small_computer"), "room"),
    **dict.fromkeys(("packages_unbuilt", "no_installer", "no_windows_runtime"), "computer"),
    **dict.fromkeys(("parakeet_stopped", "parakeet_slow"), "stopped"),
    "parakeet_broken": "broken",
    "unwritable_file": "disk",
}
"""The page tells the kind of trouble, which else is "download". The terminal has the details."""


class _Wish(msgspec.Struct, forbid_unknown_fields=True):
    wanted: set[Extra]


class _CancelledError(Exception):
    pass


class ExtrasRoutes:
    def __init__(self, store: Store, family: Family, submit: Callable[[Errand], None]) -> None:
        self._store, self._family, self._submit = store, family, submit
        self._in_use = InUse()
        self._working: threading.Thread | None = None
        self._is_cancelled = False
        self._progress = 0.0
        self._faults: list[UnusableError] = []

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/extras", self._extras),
            web.post("/extras", self._get),
            web.post("/extras/cancel", self._cancel),
            web.post("/extras/remove", self._remove),
        ]

    def follow(self, event: Event) -> None:
        if isinstance(event, Attention):
            self._in_use = event.in_use

    @property
    def _is_working(self) -> bool:
        return self._working is not None and self._working.is_alive()

    def _has(self, extra: Extra) -> bool:
        """One that was tried, and does not work, counts as missing: getting it again mends it."""
        home, family, in_use = self._store.home, self._family, self._in_use
        if extra is Extra.PARAKEET:
            is_broken = in_use.parakeet_fault and in_use.parakeet_fault.key == "parakeet_broken"
            return parakeet.is_whole(home) and not is_broken
        is_chosen = family.settings.voice == "natural" and in_use.voice != "system"
        return is_chosen and natural.is_installed(home, family.language)

    async def _extras(self, _: web.Request) -> web.Response:
        home, code, in_use = self._store.home, self._family.language, self._in_use
        missing = [extra for extra in Extra if not self._has(extra)]
        faults = [*self._faults, in_use.parakeet_fault if parakeet.is_installed(home) else None]
        recogniser = "parakeet" if in_use.parakeet else "built_in"
        return json_reply(
            {
                "voice": in_use.voice,
                "recogniser": recogniser if in_use.microphone else "none",
                "missing": missing,
                "offered": [extra for extra in missing if extras.can_be_had(extra, home, code)],
                "removable": [extra for extra in Extra if extras.is_on_the_disk(extra, home)],
                "sizes": {key: round(size, 1) for key, size in parakeet.SIZES.items()},
                "is_working": self._is_working,
                "is_cancelled": self._is_cancelled,
                "progress": self._progress,
                "troubles": sorted({_TROUBLES.get(it.key, "download") for it in faults if it}),
            }
        )

    async def _get(self, request: web.Request) -> web.Response:
        self._begin(self._install, (await body_of(request, _Wish)).wanted)
        return await self._extras(request)

    async def _cancel(self, request: web.Request) -> web.Response:
        self._is_cancelled = True
        return await self._extras(request)

    async def _remove(self, request: web.Request) -> web.Response:
        self._begin(self._uninstall, (await body_of(request, _Wish)).wanted)
        return await self._extras(request)

    def _begin(self, work: Callable[[Collection[Extra]], None], wanted: Collection[Extra]) -> None:
        """One at a time. It is a daemon, so that the end of play does not wait for gigabytes."""

        def run() -> None:
            try:
                work(wanted)
            except _CancelledError:
                return
            except UnusableError as error:
                self._faults.append(error)
            except (OSError, web.HTTPError) as error:
                home, cause = self._store.home, cause_of(error)
                self._faults.append(UnusableError("unwritable_file", path=home, cause=cause))
            self._store.report(self._faults)

        if self._is_working:
            return
        self._progress, self._faults, self._is_cancelled = 0, [], False
        self._working = threading.Thread(target=run, daemon=True)
        self._working.start()

    def _note(self, progress: float) -> None:
        self._progress = progress
        if self._is_cancelled:
            raise _CancelledError

    def _wait_for(self, errand: Errand) -> None:
        self._submit(errand)
        errand.done.result()

    def _install(self, wanted: Collection[Extra]) -> None:
        """Each is put to use as soon as it is there, so that a cancel does not waste it."""
        home, code = self._store.home, self._family.language
        for extra, fault in extras.install(wanted, home, code, self._note):
            if fault:
                self._faults.append(fault)
            else:
                chosen = [Preference({"voice": "natural"})] if extra is Extra.VOICE else []
                self._wait_for(Errand(chosen.copy, installed=[extra]))

    def _uninstall(self, unwanted: Collection[Extra]) -> None:
        chosen = [Preference({"voice": "system"})] if Extra.VOICE in unwanted else []
        self._wait_for(Errand(chosen.copy, removed=unwanted))
        for extra in unwanted:
            extras.remove(extra, self._store.home)
