"""An offline voice referee for the Tortoise-and-Hare card race. Every module here is private."""

import os

__version__ = "0.1.0"

# ONNX Runtime reports to Microsoft unless this is set before it is imported. Children inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
