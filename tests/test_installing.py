"""Extras install with the real pip and uv, from a folder of wheels; downloads are verified."""

import ctypes
import os
import socket
import subprocess
import sys
import threading
import time
import tomllib
import urllib.error
import venv
import zipfile
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from types import SimpleNamespace

import certifi
import msgspec
import platformdirs
import pytest
import uv
from packaging.requirements import Requirement

from assistant import extras, files, packages
from assistant.errors import UnusableError
from assistant.language import message
from assistant.parakeet import install as parakeet
from assistant.screen import certificate
from assistant.speaking import engine, natural
from assistant.storage.downloads import open_url
from tests.support.program import tortoise, typed

ROOT = Path(__file__).parents[1]
INSTALL = """
import sys
from pathlib import Path
from assistant import errors, packages, workers
try:
    packages.use(Path("home"))
    if sys.argv[1:]:
        packages.install(Path("home"), "garden", sys.argv[1:], lambda _: None)
    print(packages.are_installed("carrot") and not workers.WorkerProcess("-mcarrot").wait())
except errors.UnusableError as error:
    print(error.key, error.values.get("said", ""))
"""


@pytest.fixture(params=["uv", "neither"])
def install(request, tmp_path):
    """Installs into an environment with no pip, as uv and pipx make them, with or without uv."""
    venv.create(tmp_path / "venv", symlinks=True)
    for folder in ("wheels", "imports", "path"):
        (tmp_path / folder).mkdir()
    for needed in (msgspec, platformdirs):
        (tmp_path / "imports" / needed.__name__).symlink_to(Path(needed.__file__).parent)
    if request.param == "uv":
        (tmp_path / "path" / "uv").symlink_to(uv.find_uv_bin())
    with zipfile.ZipFile(tmp_path / "wheels" / "carrot-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("carrot.py", "")
        wheel.writestr(
            "carrot-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: carrot\nVersion: 1"
        )
        wheel.writestr(
            "carrot-1.dist-info/WHEEL",
            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any",
        )
        wheel.writestr("carrot-1.dist-info/RECORD", "")
    env = {
        "PATH": str(tmp_path / "path"),
        "HOME": str(tmp_path),
        "PYTHONPATH": f"{ROOT}:{tmp_path / 'imports'}",
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_RETRIES": "1",
        "UV_HTTP_RETRIES": "0",
    }

    def run(*arguments):
        command = [tmp_path / "venv" / "bin" / "python", "-c", INSTALL, *arguments]
        return subprocess.check_output(command, env=env, cwd=tmp_path, text=True)

    return run


@pytest.mark.slow
def test_a_package_installs_without_pip_outlasts_an_upgrade_or_names_its_fault(install, tmp_path):
    from_the_folder = ("--no-index", "--find-links=wheels")
    unbuilt = install("carrot>=2", *from_the_folder)
    assert unbuilt.startswith("packages_unbuilt") and "carrot>=2" in unbuilt
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"--index-url=http://127.0.0.1:{deaf.getsockname()[1]}"
        assert install("carrot", index) == "packages_offline \n"
    assert install() == "False\n"
    assert install("carrot", *from_the_folder) == "True\n"
    venv.create(tmp_path / "venv", symlinks=True, clear=True)  # An upgrade does no worse.
    assert install() == "True\n"


@pytest.mark.parametrize(
    ("python", "system", "machine", "release", "is_offered"),
    [
        ((3, 13), "darwin", "x86_64", "13.6", True),
        ((3, 14), "darwin", "x86_64", "15.1", False),
        ((3, 14), "darwin", "arm64", "13.6", False),
        ((3, 14), "darwin", "arm64", "14.0", True),
        ((3, 14), "linux", "aarch64", "", True),
        ((3, 15), "linux", "x86_64", "", False),
    ],
)
def test_an_extra_is_offered_only_where_it_has_wheels(
    home, monkeypatch, python, system, machine, release, is_offered
):
    computer = SimpleNamespace(machine=lambda: machine, mac_ver=lambda: [release])
    monkeypatch.setattr(packages, "sys", SimpleNamespace(version_info=python, platform=system))
    monkeypatch.setattr(packages, "platform", computer)
    assert extras.can_be_had(extras.Extra.VOICE, home, "en") == is_offered


def test_releases_without_a_wheel_are_left_out_where_they_lack_it():
    """`scripts/check-wheels` asks the registry. This holds what it found."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

    def wanted(name, **system):
        named = [it for it in map(Requirement, project["dependencies"]) if it.name == name]
        return [it.specifier for it in named if not it.marker or it.marker.evaluate(system)]

    for machine, has_wheel in (("x86_64", False), ("arm64", True)):
        bounds = wanted("cryptography", sys_platform="darwin", platform_machine=machine)
        assert all("49" in bound for bound in bounds) == has_wheel
    assert wanted("pywebrtc-audio", python_version="3.14")
    assert not wanted("pywebrtc-audio", python_version="3.15")


def test_a_windows_without_the_runtime_is_told_so_before_any_download(home, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", (home / "no-hub").as_uri())
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "WinDLL", ctypes.CDLL, raising=False)  # It finds no such library.
    for attempt in (
        lambda: natural.install(home, "en", lambda _: None),
        lambda: parakeet.install(home, lambda _: None),
        lambda: engine.first_of(iter(()), "hu"),
    ):
        with pytest.raises(UnusableError) as caught:
            attempt()
        assert "Visual C++" in message("en", caught.value.key)


def test_a_python_that_trusts_nobody_verifies_by_certifi(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(variable, os.devnull)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        secure = certificate.context(home, ["127.0.0.1"])
        server.socket = secure.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        url = f"https://127.0.0.1:{server.server_port}/"
        with pytest.raises(urllib.error.URLError, match="CERTIFICATE_VERIFY_FAILED"):
            open_url(url)
        monkeypatch.setattr(certifi, "where", lambda: home / "page.pem")
        with open_url(url) as reply:
            assert reply.status == 200
        server.shutdown()


KILLED_WHILE_WRITING = """
import os, sys
from pathlib import Path
from assistant import files
os.replace = lambda *_: os._exit(9)
download = files.draft_folder(Path(sys.argv[1], "voices"))
files.write_atomically(Path(sys.argv[1], sys.argv[2]), b"Anna")
"""


@pytest.mark.parametrize(
    "command", [lambda: typed("--new"), lambda: tortoise("history", "--erase", "--yes")]
)
def test_what_a_kill_left_is_cleared_but_not_a_download_that_can_go_on(home, command):
    (home / "voices").mkdir(parents=True)
    for name in ("settings.toml", "history/1.jsonl", "cache/speech/1.flac"):
        subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, home, name], cwd=ROOT)
    yesterday = time.time() - 86_400
    for draft in (left := list(home.rglob("*.part"))):
        os.utime(draft, (yesterday, yesterday))
    assert len(left) == 6
    resumable = home / "models" / ".parakeet.model.safetensors.part"
    resumable.parent.mkdir()
    resumable.touch()
    with files.draft_folder(home / "voices") as under_way:
        command()
        assert set(home.rglob("*.part")) == {resumable, Path(under_way)}
