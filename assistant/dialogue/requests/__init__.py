"""What a player may ask for at any time."""
