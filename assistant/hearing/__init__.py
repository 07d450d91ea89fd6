"""Vosk, the end of an answer, and how sure we are of it."""
