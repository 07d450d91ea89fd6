"""Our 8-bit Parakeet against `transformers`: `python -m tests.benchmarks.conversion`."""

import sys
import time

import numpy as np
import torch
from transformers import AutoModelForTDT, AutoProcessor

from assistant.files import home
from assistant.language.words import split
from assistant.parakeet import TOKENS, folder_in
from assistant.parakeet.encoder import Encoder
from assistant.parakeet.features import mel_power, normalised
from assistant.parakeet.install import REPOSITORY, REVISION
from assistant.parakeet.tokens import Vocabulary
from assistant.parakeet.transducer import Transducer
from tests.support import recordings

from .trials import word_errors

CLIPS_A_LANGUAGE = 6
MOST_FEATURE_ERROR = 0.01
LEAST_SIMILARITY = 0.97
MOST_WORDS_CHANGED = 0.1


def main():
    torch.set_num_threads(1)
    processor = AutoProcessor.from_pretrained(REPOSITORY, revision=REVISION)
    reference = AutoModelForTDT.from_pretrained(REPOSITORY, revision=REVISION).eval()
    folder = folder_in(home())
    encoder, transducer = Encoder(folder, threads=1), Transducer(folder)
    vocabulary = Vocabulary(folder / TOKENS)
    rows = [
        it for code in ("en", "hu") for it in recordings.everywhere("talk", code)[:CLIPS_A_LANGUAGE]
    ]
    feature_errors, similarities, changed, words, seconds = [], [], 0, 0, np.zeros(2)
    for sound in map(recordings.sound, rows):
        given = processor(sound, sampling_rate=recordings.RATE, return_tensors="pt")
        began = time.process_time()
        frames = encoder(power := mel_power(sound))
        ours = vocabulary.text(transducer.transcribe(frames, transducer.after(())).tokens)
        middle = time.process_time()
        with torch.no_grad():
            [theirs] = processor.batch_decode(
                reference.generate(**given).sequences, skip_special_tokens=True
            )
            seconds += middle - began, time.process_time() - middle
            hidden = reference.encoder(**given).last_hidden_state
            wanted = reference.encoder_projector(hidden)[0, : len(frames)].numpy().ravel()
        features = given["input_features"][0, : len(power)].numpy()
        feature_errors.append(np.abs(normalised(power) - features).max())
        similarities.append(np.corrcoef(frames.ravel(), wanted)[0, 1])
        said = [[word.text for word in split(text)] for text in (ours, theirs)]
        changed, words = changed + word_errors(*said), words + len(said[1])
        tokens = processor.tokenizer(theirs, add_special_tokens=False)["input_ids"]
        assert list(vocabulary.tokens(theirs)) == tokens, theirs
    print(f"{len(rows)} sentences. Features differ by at most {max(feature_errors):.4f}.")
    print(f"The encoders' outputs correlate by at least {min(similarities):.3f}.")
    print(f"{changed} of {words} words differ. CPU: {seconds[0]:.1f} s against {seconds[1]:.1f} s.")
    is_alike = max(feature_errors) < MOST_FEATURE_ERROR and min(similarities) > LEAST_SIMILARITY
    sys.exit(not (is_alike and changed <= MOST_WORDS_CHANGED * words))


if __name__ == "__main__":
    main()
