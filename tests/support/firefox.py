"""The system's own Firefox, over WebDriver BiDi. Playwright needs a build of its own."""

import itertools
import json
import shutil
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

PROGRAM = shutil.which("firefox-esr")
GIVE_UP_SECONDS = 60
PREFERENCES = {
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.push.connection.enabled": False,
    "media.navigator.permission.disabled": True,  # The microphone is allowed.
}


class Firefox:
    def __init__(self, connection):
        self._connection, self._ids = connection, itertools.count()
        self.faults = []
        self._ask("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self.tab = self.new_tab()

    def _ask(self, method, **params):
        asked = next(self._ids)
        self._connection.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (reply := json.loads(self._connection.recv(GIVE_UP_SECONDS))).get("id") != asked:
            if reply["params"]["type"] == "javascript":
                self.faults.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def new_tab(self):
        """It comes to the front, and hides the others."""
        self.tab = self._ask("browsingContext.create", type="tab")["context"]
        return self.tab

    def return_to(self, tab):
        self.tab = tab
        self._ask("browsingContext.activate", context=tab)

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def wait_for(self, selector):
        """Returns the element, once it can be seen and used."""
        script = f"[...document.querySelectorAll({json.dumps(selector)})]"
        script += ".find((it) => it.checkVisibility() && !it.matches(':disabled'))"
        request = {"expression": script, "target": {"context": self.tab}, "awaitPromise": False}
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while (found := self._ask("script.evaluate", **request)["result"])["type"] != "node":
            assert time.monotonic() < deadline, f"no {selector}; {self.faults}"
            time.sleep(0.1)
        return {"sharedId": found["sharedId"]}

    def click(self, selector):
        origin = {"type": "element", "element": self.wait_for(selector)}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self.tab, actions=[mouse])


@contextmanager
def firefox(profile, env):
    profile.mkdir()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(it)});\n' for key, it in PREFERENCES.items())
    )
    command = [PROGRAM, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]
    env = env | {"HOME": str(profile), "MOZ_CRASHREPORTER_DISABLE": "1"}
    env["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"  # Or it ignores the choice of that server.
    with subprocess.Popen([*command, profile], env=env, stderr=subprocess.PIPE, text=True) as it:
        try:
            address = next(line.split()[-1] for line in it.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None) as connection:
                browser = Firefox(connection)
                yield browser
                assert browser.faults == []
        finally:
            it.terminate()
