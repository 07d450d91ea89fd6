"""Our listener and its peers, each as a function from sound to what `tortoise hear` prints."""

import re
from functools import cache
from pathlib import Path

from assistant.cli.hear import report
from assistant.hearing.listener import hear_whole
from assistant.hearing.model import Model
from assistant.language import load
from assistant.language.parser import parser_for
from assistant.language.words import split
from assistant.messages.utterances import Topic
from assistant.resources import MODEL
from models.recipe.folds import fold_of
from tests.support import held_out

from . import trials

WORK = Path("build/benchmarks")


@cache
def _model(folder, language):
    return Model(folder, load(language))


def tortoise(samples, trial, folder=MODEL):
    topic = Topic(trial.expect)
    return report(hear_whole(_model(folder, trial.language), [samples], topic), topic)


def model_for(trial, name):
    """With a confidence whose fit did not see that clip's speaker."""
    return held_out.model_without(fold_of(trials.speaker_of(trial, name)))


def _generously(text, trial):
    """A peer gets our parser and our alignment, and failing those its last number or yes or no."""
    language = load(trial.language)
    parser, spell = parser_for(language), language.numbers.spell
    text = text.lower()
    if trial.expect == "anything":
        text = re.sub(r"\d{3,}", lambda digits: " ".join(digits[0]), text)
    text = re.sub(r"(?<=\d)[-.,:/](?=\d)", " ", text)
    if trial.scoring != "nothing" and trial.language == "en":
        alike = {"oh": "0", "o": "0", "to": "2", "too": "2", "for": "4", "won": "1", "ate": "8"}
        text = " ".join(alike.get(word.text, word.text) for word in split(text))
    reading, numbers = parser.typed(text, Topic(trial.expect)), parser.numbers(split(text))
    meaning = reading and reading.intent.meaning
    if trial.expect == "yes-no" and meaning not in ("yes", "no"):
        found = re.search(r"\b(?:(yes|yeah)|no|know)\b", text)
        meaning = found and ("yes" if found[1] else "no")
    elif trial.expect == "count" and numbers and trial.scoring != "nothing":
        meaning = meaning if isinstance(meaning, int) else numbers[-1]
    return {"text": " ".join(map(spell, numbers)), "meaning": meaning, "sure": meaning is not None}


@cache
def sphinx(expect):
    """With only the numbers, or yes and no, which suits it better than the game's phrases."""
    from pocketsphinx import Decoder

    decoder, spell = Decoder(lm=None, bestpath=False, loglevel="FATAL"), load("en").numbers.spell
    numbers = " | ".join(map(spell, range(100 if expect == "anything" else 33)))
    top = "yes | no" if expect == "yes-no" else f"({numbers})+"
    decoder.add_jsgf_string("game", f"#JSGF V1.0; grammar game; public <top> = {top};")
    decoder.activate_search("game")
    return decoder


def pocketsphinx(samples, trial):
    if trial.language != "en":
        return None
    decoder = sphinx(trial.expect)
    decoder.start_utt()
    decoder.process_raw((samples * 32767).astype("<i2").tobytes(), full_utt=True)
    decoder.end_utt()
    return _generously(decoder.hyp().hypstr if decoder.hyp() else "", trial)


def converted(size):
    """OpenAI's weights in CTranslate2's form, the quickest way to run them on a CPU."""
    folder = WORK / f"whisper-{size}"
    if not folder.exists():
        from ctranslate2.converters import TransformersConverter

        converter = TransformersConverter(f"openai/whisper-{size}", copy_files=["tokenizer.json"])
        converter.convert(str(folder), quantization="int8")
    return folder


@cache
def _whisper_model(size):
    from faster_whisper import WhisperModel

    return WhisperModel(str(converted(size)), "cpu", compute_type="int8", cpu_threads=1)


def _whisper(size):
    def hear(samples, trial):
        spell = load(trial.language).numbers.spell
        words = [spell(n) for n in (7, 14, 2, 20, 9, 0, 13, 5, 18, 11)]
        prompt = "Yes. No. No. Yes." if trial.expect == "yes-no" else ", ".join(words) + "."
        segments, _ = _whisper_model(size).transcribe(
            samples,
            trial.language,
            initial_prompt=prompt,
            beam_size=1,
            temperature=0,
            without_timestamps=True,
            max_new_tokens=20 + len(samples) // 2000,
        )
        return _generously(" ".join(segment.text for segment in segments), trial)

    return hear


HEARERS = {
    "Tortoise": tortoise,
    "PocketSphinx": pocketsphinx,
    "Whisper tiny": _whisper("tiny"),
}
