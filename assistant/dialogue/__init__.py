"""The conversation: utterances and time in; lines, events and records out."""
