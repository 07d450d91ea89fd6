"""`tortoise service`: a systemd user unit."""

import getpass
import os
import subprocess
import sys
from pathlib import Path

from ..causes import Cause
from ..errors import UnusableError, cause_of
from ..files import write_atomically
from .context import Context

NAME = "tortoise.service"

# -P: a service starts in the home folder, and nothing there may be imported.
UNIT = """\
[Unit]
Description=Tortoise, the voice referee
After=pipewire-pulse.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
ExecStart=:{python} -P -m assistant play --standby{language}
Environment={home}
StandardOutput=null
Restart=always
RestartSec=5

[Install]
WantedBy=default.target
"""


def _quoted(text: str) -> str:
    for special, escaped in (("\\", "\\\\"), ('"', '\\"'), ("%", "%%"), ("\n", "\\n")):
        text = text.replace(special, escaped)
    return f'"{text}"'


def _call(*command: str) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = Cause("about", name=command[0], cause=cause_of(error))
        raise UnusableError("no_systemd", cause=cause) from error
    if done.returncode:
        raise UnusableError("no_systemd", cause=done.stderr.strip().rstrip("."))
    return done.stdout.strip()


def _install(context: Context, path: Path) -> None:
    # A service may not get the login's LANG, so the language is fixed unless it is a setting.
    follows_settings = context.settings.language and not context.options.lang
    unit = UNIT.format(
        python=_quoted(sys.executable),
        language="" if follows_settings else f" --lang {context.code}",
        home=_quoted(f"TORTOISE_HOME={context.home.absolute()}"),
    )
    try:
        write_atomically(path, unit.encode())
    except UnicodeEncodeError as error:
        raise UnusableError("no_systemd", cause=Cause("path_encoding")) from error
    _call("systemd-analyze", "verify", str(path))
    _call("systemctl", "--user", "daemon-reload")
    _call("systemctl", "--user", "enable", NAME)
    _call("systemctl", "--user", "restart", NAME)
    context.tell("service_installed", path=path)
    user = getpass.getuser()
    try:
        if _call("loginctl", "show-user", user, "--property=Linger", "--value") != "yes":
            _call("loginctl", "--no-ask-password", "enable-linger", user)
    except UnusableError:
        context.warn("service_linger", user=user)


def run(context: Context) -> None:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    path = config / "systemd" / "user" / NAME
    if context.options.action == "install":
        _install(context, path)
        return
    if path.exists():
        try:
            _call("systemctl", "--user", "disable", "--now", NAME)
        except UnusableError as error:
            context.warn(error.key, **error.values)
        path.unlink()
    context.tell("service_removed")
