"""The table screen and the printable set."""
