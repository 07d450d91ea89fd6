"""The rulebook: no input or output, no clock, no words."""
