"""Rebuilds the embedded Vosk model. Run `python -m models.recipe --help`."""

import assistant  # noqa: F401  First, because it turns off ONNX Runtime's telemetry.
