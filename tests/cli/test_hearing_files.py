"""`tortoise hear` and `--audio`, with real people's recordings."""

import shutil

import numpy as np
import pytest
import soundfile
import soxr

from assistant.resources import MODEL
from tests.support.program import MOVES, assert_refused, board_file, events_of, only, tortoise
from tests.support.recordings import RATE, joined, silence
from tests.support.voices import spoken


def test_every_usual_format_gives_the_same_answer(speech, tmp_path):
    sound = np.pad(speech.counters("en")["richard-en"][14], 4000) / 2
    files = []
    for name, rate, channels in [
        ("a.wav", 8000, 1),
        ("b.wav", 96000, 6),
        ("c.flac", 44100, 2),
        ("d.ogg", 48000, 2),
        ("ő e.mp3", 22050, 1),
    ]:
        files.append(str(tmp_path / name))
        soundfile.write(
            files[-1], np.tile(soxr.resample(sound, RATE, rate)[:, None], channels), rate
        )
    assert events_of(tortoise("hear", "--expect", "count", *files)) == [
        {"file": file, "text": "fourteen", "meaning": 14, "sure": True} for file in files
    ]


def test_silence_is_nothing_and_a_bad_file_is_named(tmp_path):
    soundfile.write(tmp_path / "empty.wav", silence(0), RATE)
    (tmp_path / "bad.wav").write_text("not sound")
    done = tortoise("hear", "--expect", "yes-no", tmp_path / "bad.wav", tmp_path / "empty.wav")
    assert_refused(done, "bad.wav", "WAV")
    assert '"text": "", "meaning": null, "sure": false' in done.stdout
    assert_refused(tortoise("--new", "--mute", "--audio", tmp_path / "bad.wav"), "bad.wav")


@pytest.mark.parametrize("damage", ["am/final.mdl", "graph/HCLr.fst", "words"])
def test_a_broken_model_is_refused(tmp_path, damage):
    model = shutil.copytree(MODEL, tmp_path / "model")
    if damage == "words":
        words = model / "graph" / "words.txt"
        words.write_text(words.read_text("utf-8").replace("thirteen", "x"), "utf-8")
    else:
        (model / damage).write_bytes((model / damage).read_bytes()[:5000])
    done = tortoise("hear", "--expect", "count", "--model", model, "any.wav")
    assert_refused(done, model, "thirteen" if damage == "words" else "broken")


def test_a_zipped_model(tmp_path):
    archive = shutil.make_archive(tmp_path / "model", "zip", MODEL.parent, MODEL.name)
    soundfile.write(tmp_path / "a.wav", spoken("répa", "hu"), RATE)
    options = ["--lang", "hu", "--expect", "hare-card", "--model", archive]
    assert events_of(tortoise("hear", *options, tmp_path / "a.wav"))[0]["meaning"] == "carrot"


def test_a_whole_race_of_real_voices(speech, tmp_path):
    richard, lynn = (speech.counters("en")[name] for name in ("richard-en", "lynnor-en"))
    chatter = speech.sound(speech.rows("chatter", "en")[0])
    parts = [
        *(silence(1), richard[14], silence(3), chatter, silence(4)),  # The task repeated, and talk.
        *(richard[13], silence(1), joined(richard, [1, 2, 3]), silence(6)),  # Then the steps.
        *(joined(lynn, range(1, 15)), silence(9)),
        *(lynn[16], silence(9)),
        joined(richard, range(1, 13)),  # The file's end closes it.
    ]
    soundfile.write(tmp_path / "race.flac", np.concatenate(parts), RATE)
    board = board_file(tmp_path, finish=9, tasks=[14], hare="hop2")
    options = ["--new", "--mute", "--json", "--board", board, "--audio", tmp_path / "race.flac"]
    events = only(events_of(tortoise(*options)), *MOVES)
    assert [(it["count"], it["space"]) for it in only(events, "tortoise")] == [
        (13, 3),
        (14, 7),
        (16, 7),
        (12, 9),
    ]
    assert [it["space"] for it in only(events, "hare")] == [2, 4, 6]
    assert events[-1] == {"event": "finish", "winner": "tortoise"}
