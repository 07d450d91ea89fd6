import http.client
import json
import socket
import ssl
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from aiohttp import web

from assistant import files
from assistant.screen import sign_in
from assistant.storage import parents_code
from tests.support.program import Running, assert_refused, board_file, only, tortoise


def reply(url, path, body=None, **headers):
    if url.startswith("https"):
        trusted = ssl.create_default_context(cafile=files.home() / "page.pem")
        connection = http.client.HTTPSConnection("127.0.0.1", urlsplit(url).port, context=trusted)
    else:
        connection = http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=10)
    payload = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, payload, headers)
    with connection.getresponse() as response:
        connection.close()
        return response


def status(url, path, body=None, **headers):
    return reply(url, path, body, **headers).status


@pytest.fixture
def game(tmp_path):
    board = board_file(tmp_path, hare="rest")
    with Running("--new", "--text", "--mute", "--screen", 0, "--board", board) as running:
        screen = running.wait("screen")
        running.url, running.key = screen["url"], urlsplit(screen["parents_url"]).query
        running.wait("task")
        yield running


def test_refusals(game):
    nine = {"act": "number", "number": 9}
    assert game.url.startswith("http://127.0.0.1:")
    assert status(game.url, "/") == 200
    assert status(game.url, "/", Host="elsewhere.example") == 403
    assert status(game.url, "/tap", nine, Origin="http://elsewhere.example") == 403
    assert status(game.url, "/tap", nine, Origin="null") == 403
    assert status(game.url, "/static/../server.py") in (403, 404)
    assert status(game.url, "/tap", "x" * 20_000) == 413
    assert status(game.url, "/tap", nine | {"prompt_id": 7}) == 409
    for body in ("{", {"act": "number"}, {"act": "card", "name": "hop5"}, nine | {"number": -1}):
        assert status(game.url, "/tap", body) == 400
    assert status(game.url, "/opened", {"panel": "about"}) == 400
    for change in ({"track": "wide"}, {"bedtime": "24:00"}, {"bedtime": "19:30\n"}):
        assert status(game.url, f"/family?{game.key}", change) == 400
    game.type("help")
    assert game.wait("heard")["meaning"] == "help"


def test_the_network_needs_the_token():
    with Running("--new", "--text", "--mute", "--screen", 0, "--network") as game:
        url = game.wait("screen")["url"]
        for path in (
            "/",
            "/view",
            "/family",
            "/static/table.js",
            "/?token=guess",
            "/?token=%C5%91",
        ):
            assert status(url, path) == 403
        assert status(url, f"/?{urlsplit(url).query}") == 200
        assert (url[:6], status(url, f"/family?{urlsplit(url).query}")) == ("https:", 403)


def test_the_token_is_given_only_to_a_browser_that_lacks_it():
    """Otherwise a picture that is still loading would bring back a cookie that was cleared."""
    with Running("--new", "--text", "--mute", "--screen", 0, "--network") as game:
        url = game.wait("screen")["url"]
        scanned = f"/?{urlsplit(url).query}"
        cookie = reply(url, scanned).getheader("Set-Cookie").partition(";")[0]
        picture = reply(url, "/static/art/hare.svg", Cookie=cookie)
        assert (picture.status, picture.getheader("Set-Cookie")) == (200, None)
        after_a_restart = reply(url, scanned, Cookie=f"{cookie}-of-yesterday")
        assert after_a_restart.getheader("Set-Cookie").startswith(f"{cookie};")


def test_only_a_parent_gets_in_and_erasing_needs_the_code_again(game, home):
    code = parents_code.of(home).code
    erasure = {"key": "anna", "code": code}
    for path, body in (
        *[
            ("/family", None),
            ("/family", {}),
            ("/family?key=", None),
            (f"/family?key={code}", None),
        ],
        *[("/family/erase", erasure), ("/extras", None), ("/extras", {"wanted": []})],
        *[("/set.pdf", None), ("/extras/cancel", {}), ("/extras/remove", {"wanted": []})],
    ):
        assert status(game.url, path, body) == 403
    erase = f"/family/erase?{game.key}"
    assert status(game.url, erase, erasure) == 200
    assert status(game.url, erase, erasure | {"code": ""}) == 403
    guesses = [status(game.url, "/sign-in", {"code": "ő"}) for _ in range(5)]
    assert guesses == [403] * 4 + [429]
    assert status(game.url, "/sign-in", {"code": code}) == status(game.url, erase, erasure) == 429
    assert status(game.url, f"/family?{game.key}") == 200


def test_a_guess_comes_back_each_minute_and_they_do_not_pile_up(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(sign_in, "time", clock)
    door = sign_in.SignIn(parents_code.new(), lambda: "en")
    for clock.now, guesses in ((86_400, 5), (86_460, 1)):
        for refusal in (*[web.HTTPForbidden] * guesses, web.HTTPTooManyRequests):
            with pytest.raises(refusal):
                door.require_code("guess")


def test_idle_and_stuck_pages_neither_delay_the_game_nor_lock_others_out(game):
    port = urlsplit(game.url).port
    with ExitStack() as stack:
        pages = []
        for _ in range(80):
            pages.append(stack.enter_context(socket.create_connection(("127.0.0.1", port), 10)))
            pages[-1].sendall(f"GET /view HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
            assert pages[-1].recv(12) == b"HTTP/1.1 200"
        for _ in range(300):
            game.type("0")
        for _ in range(300):
            game.wait("hare")
        assert status(game.url, "/") == 200
        pages[0].settimeout(5)
        while pages[0].recv(1 << 20):  # It times out unless the server has hung up.
            pass
    assert len(only(game.events, "tortoise")) == 300


def test_a_port_that_is_taken(game, tmp_path, monkeypatch):
    monkeypatch.setenv("TORTOISE_HOME", str(tmp_path / "second"))
    port = urlsplit(game.url).port
    assert_refused(tortoise("--text", "--mute", "--screen", port), port)
