import http.client
import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.support.program import Running, assert_refused, board_file, only, tortoise


def status(url, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=10)
    payload = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, payload, headers)
    with connection.getresponse() as response:
        connection.close()
        return response.status


@pytest.fixture
def game(tmp_path):
    board = board_file(tmp_path, hare="rest")
    with Running("--new", "--text", "--mute", "--screen", 0, "--board", board) as running:
        running.url = running.wait("screen")["url"]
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
    assert status(game.url, "/family", {"track": "wide"}) == 400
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
