"""Which address the QR code has, on networks made for the test in a namespace of their own."""

import os
import subprocess
import sys
import threading

import pytest

from tests.support.program import COMMAND, NO_NETWORK

GET = """
import ssl, sys
from urllib.request import HTTPSHandler, ProxyHandler, build_opener
trusted = ssl.create_default_context(cafile=sys.argv[2])
trusted.check_hostname = False  # The certificate is older than the address.
print(build_opener(ProxyHandler({}), HTTPSHandler(context=trusted)).open(sys.argv[1]).status)
"""


def adapter(name, address):
    return f"ip link add {name} up type veth && ip address add {address} dev {name}"


@pytest.fixture
def game():
    """Starts the game after some shell commands. It can run more of them in its namespace."""
    isolated = [*NO_NETWORK, "--keep-caps"]
    trial = subprocess.run([*isolated, "sh", "-c", adapter("wifi", "10.0.0.5/24")])
    if trial.returncode and not os.environ.get("CI"):
        pytest.skip("this system does not let a user make a network")
    started = []
    give_up = threading.Timer(60, lambda: started[0].kill())

    def start(*commands):
        script = " && ".join(["ip link set lo up", *commands, 'exec "$@"'])
        play = [*COMMAND, "--new", "--text", "--mute", "--network", "--screen", "0"]
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE) | {"stderr": subprocess.STDOUT}
        started.append(
            subprocess.Popen([*isolated, "sh", "-c", script, "sh", *play], text=True, **pipes)
        )
        give_up.start()
        return started[0]

    yield start
    give_up.cancel()
    started[0].kill()
    started[0].communicate()


def next_url(game):
    return next(line.split()[-1] for line in game.stdout if "https://" in line)


def beside(game, *command):
    as_user = [] if os.geteuid() == 0 else ["--user", "--preserve-credentials", "--keep-caps"]
    inside = ["nsenter", "--target", str(game.pid), "--net", *as_user]
    return subprocess.check_output([*inside, *command], text=True)


@pytest.mark.parametrize(
    ("other", "route"),
    [("192.168.56.1/24", "wifi"), ("10.8.0.2/32", "other")],
    ids=["a virtual machine's adapter", "a VPN"],
)
def test_the_homes_address_comes_first_and_the_others_are_printed(game, other, route):
    running = game(
        adapter("other", other), adapter("wifi", "10.0.0.5/24"), f"ip route add default dev {route}"
    )
    assert next_url(running).startswith("https://10.0.0.5:")
    assert next_url(running).startswith(f"https://{other.partition('/')[0]}:")


def test_an_address_gained_later_is_printed_and_served(game, home):
    running = game()
    assert next_url(running).startswith("https://127.0.0.1:")
    beside(running, "sh", "-c", adapter("wifi", "10.0.0.5/24"))
    assert (url := next_url(running)).startswith("https://10.0.0.5:")
    assert beside(running, sys.executable, "-c", GET, url, home / "page.pem") == "200\n"
