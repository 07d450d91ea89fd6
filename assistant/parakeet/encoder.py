"""Runs the converted encoder."""

from pathlib import Path

import numpy as np
import onnxruntime

from . import ENCODER, HEADS, WIDTH
from .features import HOPS_A_FRAME, normalised

_RATES = 10000.0 ** -(np.arange(0, WIDTH, 2) / WIDTH)


class Encoder:
    def __init__(self, folder: Path, *, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        # Or its threads would keep a core busy for a while after each answer.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            folder / ENCODER, options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, mel_power: np.ndarray) -> np.ndarray:
        """One frame for each 80 ms."""
        frames = -(-len(mel_power) // HOPS_A_FRAME)
        angles = np.arange(frames - 1, -frames, -1)[:, None] * _RATES
        positions = np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, WIDTH)
        index = np.arange(frames, dtype=np.int64)
        inputs = {
            "mel": normalised(mel_power),
            "positions": positions.astype(np.float32),
            "distances": np.tile(frames - 1 - index[:, None] + index, (HEADS, 1, 1)),
        }
        return np.asarray(self._session.run(None, inputs)[0])
