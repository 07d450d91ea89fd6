"""Runs `tortoise` as a user would."""

import json
import os
import queue
import subprocess
import sys
import threading
import time

COMMAND = [sys.executable, "-m", "assistant"]
NO_NETWORK = ["unshare", "--net", *([] if os.geteuid() == 0 else ["--map-current-user"])]
MOVES = ("task", "tortoise", "hare", "position", "finish")


def tortoise(*arguments, lines=(), **options):
    given = "".join(f"{line}\n" for line in lines)
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, input=given, capture_output=True, text=True, timeout=200, **options
    )


def events_of(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def typed(*arguments, lines=()):
    return events_of(tortoise("play", "--text", "--mute", "--json", *arguments, lines=lines))


def only(events, *kinds):
    return [event for event in events if event["event"] in kinds]


def said(events):
    return " ".join(event["text"] for event in only(events, "said"))


def assert_refused(done, *naming):
    assert done.returncode == 2, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    assert len(done.stderr) < 700
    for word in naming:
        assert str(word) in done.stderr


def board_file(folder, finish=12, tasks=(10,), hare="hop1", carrots=()):
    path = folder / "board.toml"
    path.write_text(
        f"finish={finish}\ncarrots={list(carrots)}\ntasks={list(tasks)}\n[hare]\n{hare}=1"
    )
    return path


class Running:
    """`tortoise play --json`, followed while it runs."""

    def __init__(self, *arguments, env=None, before=()):
        self.process = subprocess.Popen(
            [*before, *COMMAND, "play", "--json", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=env,
        )
        self.events = []
        self._unread = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            if line.endswith("\n"):
                self.events.append(event := json.loads(line) | {"at": time.monotonic()})
                self._unread.put(event)

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def wait(self, *kinds, saying="", seconds=40):
        deadline = time.monotonic() + seconds
        while True:
            try:
                event = self._unread.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise TimeoutError(f"no {kinds} {saying!r} after {self.events[-8:]}") from None
            if event["event"] in kinds and saying in event.get("text", ""):
                return event

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdin.close()
        self.process.stdout.close()
