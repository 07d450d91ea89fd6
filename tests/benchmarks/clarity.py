"""How clear each voice is: a large recogniser writes down a sample of the referee's lines.

python -m tests.benchmarks.clarity [--lines N] [--voices en-system ...] [--say TEXT ...] [--write]
"""

import argparse
import re
import zlib
from contextlib import closing
from string import Formatter
from typing import NamedTuple

import soxr
import torch
from transformers import AutoModelForTDT, AutoProcessor

from assistant.errors import UnusableError
from assistant.files import home
from assistant.language import available, load
from assistant.messages.outputs import Line
from assistant.speaking import VOICE_RATE, natural
from assistant.speaking.engine import first_working
from tests.support.generated_docs import table
from tests.support.recordings import RATE

from .report import publish

RECOGNISER = "nvidia/parakeet-tdt-0.6b-v3"
# On fewer words the recogniser has to guess the language.
FEWEST_WORDS, MOST_WORDS = 4, 12
SHOWN = 12
BATCH = 8
VOICES = [f"{code}-{kind}" for code in available() for kind in ("system", "natural")]


class Score(NamedTuple):
    said: str
    heard: str
    wrong: int
    words: int


class Judge:
    def __init__(self):
        self._processor = AutoProcessor.from_pretrained(RECOGNISER)
        self._model = AutoModelForTDT.from_pretrained(RECOGNISER, dtype=torch.bfloat16).eval()

    def _transcribe(self, sounds):
        samples = [soxr.resample(sound, VOICE_RATE, RATE) for sound in sounds]
        given = self._processor(samples, sampling_rate=RATE, return_tensors="pt").to(torch.bfloat16)
        with torch.inference_mode():
            found = self._model.generate(**given, max_new_tokens=200, return_dict_in_generate=True)
        return self._processor.batch_decode(found.sequences, skip_special_tokens=True)

    def scores(self, language, sounds):
        """`sounds` holds each text's sound. Those of a like length are heard together."""
        texts = sorted(sounds, key=lambda text: len(sounds[text]))
        for start in range(0, len(texts), BATCH):
            batch = texts[start : start + BATCH]
            for text, heard in zip(batch, self._transcribe(map(sounds.get, batch)), strict=True):
                said = words_of(language, text)
                yield Score(text, heard, distance(said, words_of(language, heard)), len(said))


def words_of(language, text):
    """The judge's way of spelling does not count: "hair" is "Hare", and "12-esre" a word."""

    def spelled(found):
        number, ending = int(found[1]), found[2] or ""
        forms = (
            language.numbers.spell(number, form) for form in ("plain", *language.numbers.forms)
        )
        return next((word for word in forms if word.endswith(ending)), found[0])

    text = re.sub(r"\b(\d\d?)\b(?:-(\w+))?", spelled, text.lower())
    return re.findall(r"[\w']+", re.sub(r"\bhair\b", "hare", text))


def distance(said, heard):
    """The fewest words to change, add or drop."""
    row = list(range(len(heard) + 1))
    for done, word in enumerate(said, 1):
        above, row = row, [done]
        for at, other in enumerate(heard):
            row.append(min(above[at] + (word != other), above[at + 1] + 1, row[at] + 1))
    return row[-1]


def filled(language, key, wording):
    stands = re.search("stays|rest|placement", key)
    space = Line("on_space" if stands else "to_space", {"number": 12})
    examples = {
        "name": "Anna",
        "names": ("Anna",),
        "animal": Line("the_hare"),
        "animals": Line("animal_fox"),
        "space": space,
        "jump": Line("jump_forward", {"distance": 3, "space": space}),
        "card": Line("card_carrot"),
    }
    blanks = (blank.lower() for _, blank, _, _ in Formatter().parse(wording) if blank)
    values = {blank: examples.get(blank, 3) for blank in blanks}
    return language.lines.fill(wording, values, language.numbers)


def sample(language, amount):
    """In the order of a checksum, so that a new line displaces one line at most."""
    lines = language.lines
    texts = {
        filled(language, key, wording)
        for key in lines.lines
        for wording in filter(None, (*lines.wordings(key), lines.lesson(key)))
    }
    fitting = (text for text in texts if FEWEST_WORDS <= len(text.split()) <= MOST_WORDS)
    return sorted(fitting, key=lambda text: zlib.crc32(text.encode()))[:amount]


def measure(judge, voice, amount, texts):
    code, kind = voice.split("-")
    language, piper = load(code), natural.path(home(), code) if kind == "natural" else None
    if piper:
        natural.install(home(), code, lambda _: None)
    with closing(first_working(code, piper)) as engine:
        sounds = {text: engine.render(text, 1) for text in texts or sample(language, amount)}
    return engine.voice, list(judge.scores(language, sounds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=40)
    parser.add_argument("--voices", nargs="+", choices=VOICES, default=VOICES)
    parser.add_argument("--say", nargs="+", help="try these wordings in place of the sample")
    parser.add_argument("--write", action="store_true")
    given, judge, rows = parser.parse_args(), Judge(), []
    for voice in given.voices:
        try:
            name, scores = measure(judge, voice, given.lines, given.say)
        except UnusableError as error:
            print(f"{voice} is left out: {error.values}")
            continue
        wrong, words = sum(it.wrong for it in scores), sum(it.words for it in scores)
        rows.append([f"`{name}`", len(scores), words, f"{wrong / words:.0%}"])
        print(f"The least clear lines of {name}:")
        worst_first = sorted(scores, key=lambda it: -it.wrong / it.words)
        for it in worst_first[: None if given.say else SHOWN]:
            print(f"  {it.wrong}/{it.words}  {it.said}  ->  {it.heard}", flush=True)
    results = table(["Voice", "Lines", "Words", "Words wrong"], rows)
    publish("voices.md", "clarity", results, given.write)


if __name__ == "__main__":
    main()
