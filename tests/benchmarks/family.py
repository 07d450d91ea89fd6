"""A family made of dev recordings, which plays against `tortoise play --audio` in closed loop.

Each game has the speakers of one fold, and a confidence that was fitted without them.
It uses only what every release has, so that `whole_races` can run it against an older one.
"""

import json
import os
import sys
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

from assistant import files as home_files
from assistant.audio import files
from assistant.audio.devices import Captured
from assistant.cli import play, wiring
from assistant.cli.main import main as tortoise
from assistant.language.host import Host
from assistant.session.loop import Audience, EndOfInput, Typed
from models.recipe.child_players import Child
from models.recipe.folds import FOLDS, fold_of
from tests.support import held_out, recordings, rooms
from tests.support.recordings import RATE, silence
from tests.support.voices import spoken

LIFTS_A_RACE = 16
LIFTING_SECONDS = 9
PATIENCE_SECONDS = 6
MOST_TRIES = 5
COUNTS = (8, 25)
TALK_KINDS = ("chatter", "talk", "talk-with-number", "conversation")
# A game that hears no answer falls asleep, so talk alone is played to one game after another.
TALK_SECONDS_A_GAME = 180
LONGEST_NOISE_SECONDS = 10
CHILD_LIKE = "child-like"
"""A setting besides the rooms: simulated children, in the quiet one."""
SETTINGS = (*rooms.KINDS, CHILD_LIKE)
REAL_COUNTING = "real"
"""Voices besides each language's: English adults who count in one breath, cut at each total."""
SAID, COUNTED, NO_ANSWERS = "said", "counted", "no answers"
PARAKEET, ALONE, RELEASED = "parakeet", "alone", "released"
INSTALLED_MODELS = home_files.home() / "models"
QUESTIONS = ("did_you_", "is_", "ask_correction", "ask_count_again", "skipped", "ask_undo")
QUESTIONS += ("ask_pause", "ask_quit")
QUESTIONS += ("ask_new_race", "ask_placement", "ask_finished", "ask_practice", "how_far_can")
QUESTIONS += ("ask_skip", "ask_join", "ask_animal", "ask_track", "ask_language", "young_for")
QUESTIONS += ("ask_check_table", "ask_forgotten", "ask_place", "ask_recount", "recount")
QUESTIONS += ("ask_go_on", "ask_faster", "ask_quieter")
BACK_TO_THE_TURN = ("lift", "how_many", "take_your_time", "count", "say_count_slowly")


@cache
def _yes_or_no(code, is_yes, fold):
    """Dev has no Hungarian yes or no, so those two words are synthetic."""
    if code == "hu":
        return [spoken("igen" if is_yes else "nem", "hu", it) for it in ("m4", "linda", "belinda")]
    rows = [row for row in recordings.rows("yes-no") if (row["text"] == "yes") == is_yes]
    return [recordings.trimmed(recordings.sound(row), 20) for row in in_fold(rows, fold)]


def in_fold(rows, fold):
    return [row for row in rows if fold_of(row["speaker"]) == fold]


def talk(code):
    return [row for kind in TALK_KINDS for row in recordings.everywhere(kind, code)]


class Family:
    def __init__(self, voices, setting, seed, fold):
        self.only_counts = voices == REAL_COUNTING
        self.code, self.fold = "en" if self.only_counts else voices, fold
        self.rng = np.random.default_rng(seed)
        everyone = recordings.takes() if self.only_counts else recordings.players(voices).items()
        self.voices = [voice for speaker, voice in everyone if fold_of(speaker) == fold]
        self.is_child_like, self.child = setting == CHILD_LIKE, None
        self.room = rooms.Room("quiet" if self.is_child_like else setting, self.rng)
        self.tallies, self.manner, self.log = defaultdict(Counter), NO_ANSWERS, []
        self.task, self.steps, self.question = None, 0, None
        self.moves, self.questions = [], []
        self.is_resting = False

    @property
    def tally(self):
        return self.tallies[self.manner]

    @property
    def board(self):
        highest = max(self.voices[0]) if self.only_counts else COUNTS[1]
        return f"finish=99\ncarrots=[]\ntasks={[*range(COUNTS[0], highest + 1)]}\n[hare]\nrest=1"

    def notice_line(self, line):
        if line.key.startswith(QUESTIONS):
            self.question = line
            self.questions.append(line)
            self.tally["questions"] += 1
        elif line.key in BACK_TO_THE_TURN:
            self.question, self.is_resting = None, False
        elif line.key in ("paused", "asleep"):
            self.is_resting = True

    def notice(self, event):
        self.log.append(f"{self.room.now:.1f} {event}")
        if event.__struct_config__.tag == "task":
            self.task = event.number
        elif event.__struct_config__.tag == "tortoise":
            self.steps = event.steps
            self.moves.append(event.count)

    def say(self, sound):
        for piece in np.array_split(sound, len(sound) // (RATE // 5) + 1):
            yield Captured(self.room.heard(piece))

    def wait(self, seconds, until=lambda: False):
        end = self.room.now + seconds
        while self.room.now < end and not until():
            yield from self.say(silence(0.2))

    def voiced(self, sound):
        return self.child.says(sound, self.rng) if self.child else sound

    def counting(self, voice, total):
        if self.only_counts:
            return self.voiced(voice.counted(total))
        pauses = self.rng.uniform(0.1, 0.8, total)
        return np.concatenate(
            [it for n in range(total) for it in (silence(pauses[n]), self.voiced(voice[n + 1]))]
        )

    def reply(self, count):
        """Answers the open question truthfully."""
        line = self.question
        is_yes = line.key == "did_you_lift" and line.values["count"] == count
        yield from self.wait(self.rng.uniform(0.6, 2))
        words = _yes_or_no(self.code, is_yes, self.fold)
        self.log.append(f"{self.room.now:.1f} SAYS {'yes' if is_yes else 'no'}")
        yield from self.say(self.voiced(rooms.levelled(words[self.rng.integers(len(words))])))
        yield from self.wait(PATIENCE_SECONDS, until=lambda: self.question is not line)

    def between_turns(self, voice):
        asked_at, doing = self.room.now, self.rng.random()
        yield from self.wait(0.5)
        if doing < 0.4 and self.steps:
            yield from self.say(self.counting(voice, self.steps))
        elif doing > 0.7 and self.task in voice:
            yield from self.say(self.voiced(voice[self.task]))
        if self.rng.random() < 0.5:
            near = [
                row
                for row in in_fold(talk(self.code), self.fold)
                if float(row["seconds"]) < 6 and row["kind"] in TALK_KINDS[:2]
            ]
            yield from self.wait(self.rng.uniform(1, 3))
            yield from self.say(
                rooms.levelled(recordings.sound(near[self.rng.integers(len(near))]))
            )
        yield from self.wait(max(2.5, asked_at + LIFTING_SECONDS - self.room.now))
        for _ in range(2):
            if self.question:
                yield from self.reply(None)

    def lift(self, voice):
        yield from self.between_turns(voice)
        self.tally["wrong moves"] += len(self.moves)
        self.moves, self.questions = [], []
        if self.is_resting:
            yield Typed("go on" if self.code == "en" else "folytasd")
        count = int(np.clip(round(self.rng.normal(self.task - 0.5, self.task * 0.12)), *COUNTS))
        count = min(count, max(voice))
        is_counted = self.manner == COUNTED
        self.log.append(f"{self.room.now:.1f} LIFTS {count} {self.manner}")
        yield from self.say(
            self.counting(voice, count) if is_counted else self.voiced(voice[count])
        )
        at_the_end = len(self.questions)
        yield from self.wait(
            PATIENCE_SECONDS, until=lambda: self.moves or len(self.questions) > at_the_end
        )
        is_taken = self.moves[:1] == [count] and not self.questions
        asked = [it.values.get("count") for it in self.questions if it.key == "did_you_lift"]
        self.tally["first try"] += is_taken
        self.tally["taken or rightly asked"] += self.moves[:1] == [count] or asked[-1:] == [count]
        for _ in range(MOST_TRIES):
            if self.moves:
                break
            if self.question:
                yield from self.reply(count)
            else:
                yield from self.wait(1)
                self.log.append(f"{self.room.now:.1f} SAYS {count}")
                yield from self.say(self.voiced(voice[count]))
                yield from self.wait(PATIENCE_SECONDS, until=lambda: self.moves or self.question)
        self.tally["lifts"] += 1
        self.tally["given up"] += not self.moves
        self.tally["wrong moves"] += sum(moved != count for moved in self.moves)
        self.log.append(f"RESULT first={is_taken} moves={self.moves} count={count}")
        if not self.moves:
            yield from map(
                Typed, ["no" if self.code == "en" else "nem"] * bool(self.question) + [str(count)]
            )
        self.moves = []

    def race(self, lifts, first_voice):
        children = [Child.drawn(self.rng) if self.is_child_like else None for _ in range(2)]
        for turn in range(lifts):
            self.child = children[turn % 2]
            self.manner = COUNTED if self.only_counts or turn // 2 % 2 else SAID
            yield from self.lift(self.voices[(first_voice + turn % 2) % len(self.voices)])
        yield EndOfInput()

    def only_talk(self, rows, quiet_before):
        for row in rows:
            yield from self.wait(quiet_before)
            yield from self.say(rooms.levelled(recordings.sound(row)))
            yield from self.wait(self.rng.uniform(0.2, 1.5))
        yield from self.wait(2)
        self.tally.update({"seconds": self.room.now, "moves": len(self.moves)})
        yield EndOfInput()


def _play(family, messages, seed, set_up):
    class Inbox:
        def get(self, timeout):
            return next(messages)

        def put(self, message):
            """Nothing comes from the file."""

    def say(host, line, original=Host.say):
        family.notice_line(line)
        family.tally["misses answered"] += line.key == "missed"
        return original(host, line)

    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, TORTOISE_HOME=home),
        patch.object(play, "Inbox", Inbox),
        patch.object(files, "read", lambda _: iter(())),
        patch.object(wiring, "audience", lambda *_: Audience([family.notice])),
        patch.object(Host, "say", say),
    ):
        (board := Path(home, "board.toml")).write_text(family.board)
        options = (
            f"--new --mute --players Anna,Ben --seed {seed} --lang {family.code} --audio table"
        )
        words = ["tortoise", "play", *options.split(), "--board", str(board)]
        words += ["--model", str(held_out.model_without(family.fold))]
        if set_up == PARAKEET:
            assert (INSTALLED_MODELS / "parakeet").is_dir(), "run: tortoise models get parakeet"
            Path(home, "models").symlink_to(INSTALLED_MODELS)
        with patch.object(sys, "argv", words):
            assert tortoise() == 0
    if os.environ.get("TORTOISE_TRANSCRIPT"):
        print(*family.log, sep="\n", file=sys.stderr)
    return family.tallies


def races(voices, setting, seeds, set_up=ALONE, lifts=LIFTS_A_RACE):
    """Returns a tally for each manner of giving a count."""
    totals = defaultdict(Counter)
    for seed in seeds:
        family = Family(voices, setting, [seed, SETTINGS.index(setting)], FOLDS[seed % len(FOLDS)])
        for manner, tally in _play(family, family.race(lifts, seed // 2 * 2), seed, set_up).items():
            totals[manner] += tally
    return totals


def race(voices, setting, set_up=ALONE, lifts=LIFTS_A_RACE):
    """The first of those races, in one tally."""
    return sum(races(voices, setting, [0], set_up, lifts).values(), Counter())


def _unanswered(code, rows, set_up, quiet_before=0):
    """As loud as a player, and before any answer has shown how loud the players are."""
    total = Counter()
    for fold in FOLDS:
        games = [[]]
        for row in in_fold(rows, fold):
            if (
                sum(float(it["seconds"]) + 1 + quiet_before for it in games[-1])
                > TALK_SECONDS_A_GAME
            ):
                games.append([])
            games[-1].append(row)
        for seed, said in enumerate(games):
            family = Family(code, "quiet", seed, fold)
            total += _play(family, family.only_talk(said, quiet_before), seed, set_up)[NO_ANSWERS]
    return total


def talk_alone(code, set_up=ALONE, every=1):
    return _unanswered(code, talk(code)[::every], set_up)


def lone_words(code, set_up=ALONE, every=1):
    """Each comes out of a silence, when a count would."""
    words = [row for row in recordings.rows("chatter", code) if " " not in row["text"]]
    return _unanswered(code, words[::every], set_up, quiet_before=LIFTING_SECONDS)


def noises(code, set_up=ALONE, every=1):
    """Barks, cries, sneezes and the like, in the same way."""
    short = [
        row for row in recordings.rows("noise") if float(row["seconds"]) < LONGEST_NOISE_SECONDS
    ]
    return _unanswered(code, short[::every], set_up, quiet_before=LIFTING_SECONDS)


WITHOUT_ANSWERS = {"talk alone": talk_alone, "lone words": lone_words, "noises": noises}

if __name__ == "__main__":
    voices, setting, set_up, *seeds = sys.argv[1:]
    if measure := WITHOUT_ANSWERS.get(setting):
        print(json.dumps({NO_ANSWERS: measure(voices, set_up)}))
    else:
        print(json.dumps(races(voices, setting, map(int, seeds), set_up)))
