"""NVIDIA's Parakeet as a second recogniser. Only its worker process imports ONNX Runtime."""

from pathlib import Path

from ..storage.models import SECOND_RECOGNISER

NAME = SECOND_RECOGNISER
ENCODER, ENCODER_WEIGHTS = "encoder.onnx", "encoder.weights"
DECODER, TOKENS = "decoder.npz", "tokenizer.json"
FILES = (ENCODER, ENCODER_WEIGHTS, DECODER, TOKENS)

WIDTH, HEADS = 1024, 8
"""Of the encoder's layers."""
MEMORY_NEEDED = 1_000_000_000


def folder_in(home: Path) -> Path:
    return home / "models" / NAME
