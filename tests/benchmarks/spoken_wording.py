"""A family's own wording by ear: `python -m tests.benchmarks.spoken_wording`.

The voices are synthetic, and neither the network nor its confidence has heard them.
"""

import argparse
import zlib
from functools import cache

import numpy as np
import soxr
from huggingface_hub import hf_hub_download

from assistant.files import home
from assistant.hearing.consulting import Consultant
from assistant.hearing.listener import Listener
from assistant.hearing.model import Model
from assistant.language import load
from assistant.messages.utterances import Utterance
from assistant.parakeet import folder_in
from assistant.parakeet.recogniser import Parakeet
from assistant.resources import MODEL
from tests.support import rooms
from tests.support.recordings import RATE, silence
from tests.support.voices import spoken

from . import report, wording

PIPER_VOICES = ("kristin", "norman")
ESPEAK_VARIANTS = ("m4", "m5", "m6", "linda", "belinda", "david", "Andrea", "Alicia")
TITLES = {"en": "English, Piper", "hu": "Hungarian, eSpeak NG"}


@cache
def _piper(name):
    from piper import PiperVoice

    path = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    return PiperVoice.load(
        *(hf_hub_download("rhasspy/piper-voices", it) for it in (path, f"{path}.json"))
    )


def _naturally(text, name):
    from piper import SynthesisConfig

    always_alike = SynthesisConfig(noise_scale=0, noise_w_scale=0)
    chunks = list(_piper(name).synthesize(text, always_alike))
    sound = np.concatenate([it.audio_float_array for it in chunks])
    return soxr.resample(sound, chunks[0].sample_rate, RATE)


@cache
def in_a_room(text, code):
    draw = zlib.crc32(text.encode())
    if code == "en":
        sound = _naturally(text, PIPER_VOICES[draw % len(PIPER_VOICES)])
    else:
        sound = spoken(text, code, ESPEAK_VARIANTS[draw % len(ESPEAK_VARIANTS)])
    room = rooms.Room("quiet", np.random.default_rng(draw))
    return room.heard(np.concatenate([silence(3), rooms.levelled(sound), silence(4)]))


def by_ear(model, row, second):
    """Through the live listener. Of several things heard, the surest counts."""
    listener = Listener(model, Consultant(second))
    listener.expectation = wording.expectation(row)
    heard = listener.feed(in_a_room(row["saying"], model.language.code))
    utterances = [it for it in heard if isinstance(it, Utterance)]
    return max(utterances, key=lambda it: it.confidence, default=Utterance("", None))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", nargs="?", choices=wording.LISTS, default="held-back")
    parser.add_argument("--misses", action="store_true", help="print them")
    parser.add_argument("--write", action="store_true", help="update docs/hearing.md")
    options, table = parser.parse_args(), []
    if not folder_in(home()).is_dir():
        parser.error("run this first: tortoise models get parakeet")
    parakeet = Parakeet(folder_in(home()))
    for code, title in TITLES.items():
        model, rows = Model(MODEL, load(code)), wording.rows(options.list, code)
        shares, wrong_moves = [], []
        for second in (parakeet, None):
            heard = [(row, by_ear(model, row, second)) for row in rows]
            right, total, misses, wrong = wording.score(heard)
            shares.append(f"{right / total:.0%}")
            wrong_moves.append(str(len(wrong)))
            for text in (*misses, *(f"WRONG MOVE {it}" for it in wrong)) if options.misses else ():
                print("with Parakeet" if second else "alone", text)
        table.append([title, total, " / ".join(shares), " / ".join(wrong_moves)])
    head = ["With Parakeet / Alone", "Sentences", "Understood", "Wrong moves or changes"]
    report.publish("hearing.md", "wording", report.table(head, table), options.write)


if __name__ == "__main__":
    main()
