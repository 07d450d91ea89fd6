"""The smart speaker in the virtual room: `python -m tests.benchmarks.speaker [PART...] [--write]`.

Times are taken by recording the virtual microphone and the virtual speaker.
"""

import argparse
import http.client
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, pairwise
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import psutil

from assistant.language import load
from assistant.messages.outputs import Cue
from assistant.resources import MODEL
from assistant.speaking import VOICE_RATE
from assistant.speaking.cues import tune
from tests.support import recordings, rooms
from tests.support.program import Running, board_file, only
from tests.support.room import Room
from tests.support.voices import spoken

from . import report, trials, waking
from .family import INSTALLED_MODELS
from .whole_races import RELEASE, unpack

ANSWERS = 24
INTERRUPTIONS = 24
PROMPTS = 100
TASK = 15
CUE_SECONDS = len(tune(Cue.TAKEN)) / VOICE_RATE
# Near the task, as a family's are. The task itself would pass for an echo of the prompt.
COUNTS = (8, 17, 12, 19, 14, 9, 16, 11, 18, 13, 10)


def _answers(count):
    """Never in rising order, which would be heard as one child counting on."""
    voices = list(recordings.counters("en").values())
    return [voices[n % len(voices)][9 + 7 * n % 10] for n in range(count)]


def _lifts(room, game, voices):
    """Each count and its sound, when the referee has asked for it."""
    game.wait("task")
    for count, voice in islice(zip(cycle(COUNTS), cycle(voices.values())), ANSWERS):
        room.wait_for_quiet(1)
        while only(game.events, "task", "tortoise")[-1]["event"] != "task":
            room.wait_for_quiet(1)
        yield count, voice[count]


def _spread(delays, tries):
    if not delays:
        return f"none of {tries} answered"
    middle, slow = np.percentile(delays, [50, 95]) * 1000
    return f"median {middle:.0f} ms, 95% within {slow:.0f} ms ({len(delays)} of {tries} answered)"


def _first_sound(room, since):
    time.sleep(0.3)
    while not (loud := room.loud_times(since)) and time.monotonic() < since + 3:
        time.sleep(0.05)
    return [loud[0] - since] if loud else []


def _end_of(room, sound):
    """Says it, and returns when its last sample reached the microphone."""
    room.say(sound)
    time.sleep(0.3)
    return room.arrival(sound) + len(sound) / recordings.RATE


def _tap(url, **intent):
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("POST", "/tap", json.dumps(intent))
    assert connection.getresponse().status == 204


def _words_time(room, game, *, ended, cue):
    """They cannot begin before the cue is over."""
    while not (lines := [it for it in only(game.events, "said") if it["at"] > ended]):
        if time.monotonic() > ended + 4:
            return []
        time.sleep(0.05)
    start = max(lines[0]["at"], ended + cue + CUE_SECONDS)
    return [start - ended + it for it in _first_sound(room, start)]


def _times_of_replies(folder, *options, env=None):
    """The sounds that were said, and the delays until the cue and until the words."""
    sounds, cues, words = [], [], []
    options = ["--new", "--board", board_file(folder, 99, [TASK], "rest"), *options]
    with Room() as room, Running(*options, env=room.env | (env or {})) as game:
        for _, sound in _lifts(room, game, recordings.counters("en")):
            sounds.append(sound)
            ended = _end_of(room, sound)
            for cue in _first_sound(room, ended):
                cues.append(cue)
                words += _words_time(room, game, ended=ended, cue=cue)
    return sounds, cues, words


def answer_time(folder):
    """The last release's times are printed, and stay out of the docs."""
    if not shutil.which("aplay"):
        sys.exit("The peer speaks through aplay. Install it with: sudo apt install alsa-utils")
    released = {
        "PYTHONPATH": str(unpack(RELEASE, folder / RELEASE)),
        "PYTHONSAFEPATH": "1",
        "TORTOISE_HOME": str(folder / RELEASE),
    }
    _, cues, words = _times_of_replies(folder, env=released)
    print(f"{RELEASE}: cue {_spread(cues, ANSWERS)}; words {_spread(words, ANSWERS)}")
    set_ups = {"alone": ["--alone"]}
    if (INSTALLED_MODELS / "parakeet").is_dir():
        (folder / "models").symlink_to(INSTALLED_MODELS)
        set_ups["with Parakeet"] = []
    for title, options in set_ups.items():
        sounds, cues, words = _times_of_replies(folder, *options)
        yield f"Last syllable to the cue, {title}", _spread(cues, ANSWERS)
        yield f"Last syllable to the words, {title}", _spread(words, ANSWERS)
    stock = []
    grammar = json.dumps([load("en").numbers.spell(n) for n in range(33)])
    command = [sys.executable, Path(__file__).with_name("stock_assistant.py"), MODEL, grammar]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with Room() as room, subprocess.Popen(command, env=room.env, **pipes) as peer:
        peer.stdout.readline()
        for sound in sounds:
            room.wait_for_quiet(1)
            stock += _first_sound(room, _end_of(room, sound))
        peer.kill()
    yield "To the words, with Vosk's stock endpointing and plain pyttsx3", _spread(stock, ANSWERS)


def _counts_taken(room, game):
    """The delays, and how many were sure and right."""
    quiet, delays, right = rooms.Room("quiet", np.random.default_rng(0)), [], 0
    for count, word in _lifts(room, game, recordings.players("en")):
        before = len(game.events)
        sound = quiet.heard(np.pad(word, recordings.RATE // 2))
        room.say(sound)
        time.sleep(0.3)
        delays += _first_sound(room, room.arrival(sound) + len(word) / recordings.RATE + 0.5)
        heard = only(game.events[before:], "heard")
        right += any(it["meaning"] == count and it["sure"] for it in heard)
    return f"{_spread(delays, ANSWERS)}; {right} sure and right"


def through_a_page(folder):
    from playwright.sync_api import sync_playwright

    options = ["--new", "--board", board_file(folder, 99, [TASK], "rest")]
    with Room() as room, Running(*options, env=room.env) as game:
        yield "Last syllable to first sound, with devices", _counts_taken(room, game)
    with (
        Room() as room,
        Running(*options, "--sound", "page", "--screen", 0) as game,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            **room.for_chromium(),
        )
        page = browser.new_page(permissions=["microphone"])
        page.goto(game.wait("screen")["url"])
        page.click("#start")
        yield "The same through the page", _counts_taken(room, game)


def start_and_standby(folder):
    with Room() as room:
        starts = []
        for _ in range(6):
            room.wait_for_quiet()
            began = time.monotonic()
            with Running("--new", env=room.env) as game:
                game.wait("said")
                starts += _first_sound(room, began)
        yield "Start to first word, later starts", f"median {np.median(starts[1:]):.2f} s"
        with Running("--new", "--standby", env=room.env) as game:
            game.wait("task")
            room.wait_for_quiet(1)
            room.say(_answers(1)[0])
            time.sleep(14)
            room.wait_for_quiet(1.5)
            room.say(spoken("stop listening"))
            game.wait("said", saying="nap")
            room.wait_for_quiet(4)
            main = psutil.Process(game.process.pid)
            family = [main, *main.children()]
            before = sum(sum(process.cpu_times()[:2]) for process in family)
            time.sleep(40)
            cpu = (sum(sum(process.cpu_times()[:2]) for process in family) - before) / 40
            memory = [
                sum(getattr(p.memory_full_info(), k) for p in family) / 2**20
                for k in ("pss", "rss")
            ]
    yield "Standby in a quiet room, all three processes", f"{cpu:.1%} of one core"
    yield "Memory, all three processes", "{:.0f} MB (PSS); {:.0f} MB summing RSS".format(*memory)


def _echoing_room(room, voice):
    """The echo comes through a simulated kitchen, as loud as the player."""
    response = trials.in_room(np.pad(np.ones(1, np.float32), (0, 400)))
    ours = spoken("The Tortoise takes three steps", variant="m1")
    ours *= 0.95 * 0.7 / np.abs(ours).max()
    room.echo = response * voice.std() / np.convolve(ours, response).std()


def _recorded(word, count):
    rows = [row for row in recordings.rows("yes-no") if row["text"] == word][:count]
    # These clips have a hiss before the word, which is not the player's first sound.
    sounds = [recordings.trimmed(recordings.sound(row), 18) for row in rows]
    return [sound * 0.06 / sound.std() for sound in sounds]


def interruption(folder):
    """A real "no", then a real number, over a long answer to a rule question."""
    delays, tries = (
        [],
        list(zip(_recorded("no", INTERRUPTIONS), _answers(INTERRUPTIONS), strict=True)),
    )
    with Room() as room, Running("--new", "--screen", 0, env=room.env) as game:
        url = game.wait("screen")["url"]
        _echoing_room(room, tries[0][0])
        game.wait("task")
        for no, number in tries:
            room.wait_for_quiet(1.5)
            _tap(url, act="rule", name="goal")
            game.wait("said", saying="I say a number")
            time.sleep(2.2)
            sound = np.concatenate([no, recordings.silence(0.1), number * 0.06 / number.std()])
            room.say(sound)
            time.sleep(0.8)
            began = room.arrival(sound)
            loud = [began, *room.loud_times(began), time.monotonic()]
            stops = [at for at, then in pairwise(loud) if then - at > 0.45]
            delays.append(stops[0] - began if stops else np.inf)
    within = [sum(delay <= limit for delay in delays) for limit in (0.5, 1)]
    yield (
        "Interruption, from the player's first sound until speech stops",
        f"{within[0]} of {len(delays)} within 500 ms, {within[1]} within 1 s",
    )


def own_voice(folder):
    with (
        Room() as room,
        Running(
            "--new",
            "--screen",
            0,
            "--board",
            board_file(folder, 99, range(8, 26), "rest"),
            env=room.env,
        ) as game,
    ):
        url = game.wait("screen")["url"]
        _echoing_room(room, _recorded("no", 1)[0])
        game.wait("task")
        taps = 0
        while len(only(game.events, "said")) < PROMPTS:
            _tap(url, act="number", number=26 + taps % 7)
            taps += 1
            game.wait("task")
            room.wait_for_quiet(1)
    stray = len(only(game.events, "tortoise")) - taps
    yield f"Moves caused by its own voice in {PROMPTS} spoken lines, in that room", stray


PARTS = {
    "answer": answer_time,
    "page": through_a_page,
    "standby": start_and_standby,
    "interruption": interruption,
    "own-voice": own_voice,
    "waking": waking.measure,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    if not recordings.folder():
        parser.error("TORTOISE_SPEECH must name a folder with a dev.tsv")
    for part in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TORTOISE_HOME"] = folder
            text = report.table(["", "Measured"], PARTS[part](Path(folder)))
        report.publish("speaker.md", part, text, options.write)


if __name__ == "__main__":
    main()
