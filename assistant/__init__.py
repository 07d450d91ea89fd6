"""An offline voice referee for the Tortoise-and-Hare card race. Every module here is private."""

__version__ = "0.1.0"
