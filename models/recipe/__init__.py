"""Rebuilds the embedded Vosk model. Run `python -m models.recipe --help`."""
