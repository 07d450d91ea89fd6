"""What Parakeet hears before each clip: the spectrogram of a sentence and a lone number."""

from pathlib import Path

import numpy as np
import soundfile

from assistant.parakeet.features import HOP, HOPS_A_FRAME, LEAST_POWER, mel_power
from assistant.resources import LEAD_INS

from .corpus import rows, trimmed

# The start of a training speaker's name, and their words as Parakeet would write them.
SAID = {
    "en": ("robotutor", ("The baby is sleeping.", "Zero.")),
    "hu": ("antura", ("Egy könyv van az asztalon.", "Nulla.")),
}


def write(speech: Path) -> None:
    recordings = rows(speech / "more" / "train.tsv")
    LEAD_INS.mkdir(exist_ok=True)
    for code, (speaker, sentences) in SAID.items():
        paths = {it["text"]: it["path"] for it in recordings if it["speaker"].startswith(speaker)}
        sounds = (soundfile.read(paths[it.lower()[:-1]], dtype="float32")[0] for it in sentences)
        power = mel_power(np.concatenate([trimmed(it)[8 * HOP :] for it in sounds]))
        log_mel = np.log(power[len(power) % HOPS_A_FRAME :] + LEAST_POWER).astype(np.float16)
        np.savez(LEAD_INS / f"{code}.npz", log_mel=log_mel, text=" ".join(sentences))
