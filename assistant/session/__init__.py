"""The loop that wires hearing, the dialogue, storage and speech together."""
