"""Assembles the Vosk model's folder."""

from copy import deepcopy
from pathlib import Path

import numpy as np
import torch

from assistant import language
from assistant.hearing.counts.network import BLANK
from assistant.language import grammar

from . import count_graph, features, graph, kaldi, voices
from .network import Network

# CTC prefers silence when in doubt, which drops children's soft words.
BLANK_PENALTY = 4.0

# Table talk makes dense lattices; the two determinising options keep them from taking seconds.
# The endpoint rules cut unbroken talk at a gap between words: the longer it has run, the shorter.
MODEL_CONF = """\
--acoustic-scale=1.0
--frame-subsampling-factor=3
--frames-per-chunk=21
--beam=12
--lattice-beam=7
--phone-determinize=false
--max-mem=2000000
--max-active=400
--min-active=40
--endpoint.silence-phones=1:2
--endpoint.rule2.min-trailing-silence=0.38
--endpoint.rule2.max-relative-cost=8
--endpoint.rule3.min-trailing-silence=0.23
--endpoint.rule3.min-utterance-length=3
--endpoint.rule4.min-trailing-silence=0.11
--endpoint.rule4.min-utterance-length=6
"""


def write_network(network: Network, folder: Path) -> None:
    for name in ("am", "conf"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    model = kaldi.acoustic_model(network, graph.PHONE_OUTPUTS, BLANK_PENALTY)
    (folder / "am" / "final.mdl").write_bytes(model)
    (folder / "conf" / "fbank.conf").write_text(features.FBANK_CONF)
    (folder / "conf" / "model.conf").write_text(MODEL_CONF)
    _write_reference(network, folder / "am" / "reference.npz")


def _write_reference(network: Network, path: Path) -> None:
    """An input and its output, against which the tests check the count decoder's network."""
    mel = features.log_mel(voices.espeak_as("twelve, thirteen", "en-us", speed=150))
    penalised = deepcopy(network)
    penalised.output.bias.data[BLANK] -= BLANK_PENALTY
    with torch.no_grad():
        [log_chances], _ = penalised(torch.from_numpy(mel)[None])
    np.savez_compressed(path, mel=mel, log_chances=log_chances.numpy())


def write_words(folder: Path) -> None:
    """Needs no training: new words in `grammars/` are spelled in the sounds already learnt."""
    vocabulary = {
        code: grammar.vocabulary(language.load(code).phrases) for code in language.available()
    }
    graph.write_graph(vocabulary, folder / "graph")
    for code in vocabulary:
        count_graph.write(language.load(code), folder)
