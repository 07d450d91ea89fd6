"""A turn: its questions, their answers, and corrections."""
