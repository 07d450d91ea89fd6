"""What is said and shown. Nothing here changes the race or the open question."""
