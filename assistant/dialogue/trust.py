"""How well we have heard each child since the program started."""

from collections import defaultdict

# In log odds.
CONFIRMED = 0.3
MISHEARD = -0.8
MOST = 0.9
LEAST = -1.6


class Trust:
    """It is not stored: tomorrow the room and the microphone's place are different."""

    def __init__(self) -> None:
        self._of_child: dict[str, float] = defaultdict(float)

    def of(self, child: str) -> float:
        return self._of_child[child]

    def confirmed(self, child: str) -> None:
        """A count that was asked back got a yes."""
        self._of_child[child] = min(self.of(child) + CONFIRMED, MOST)

    def misheard(self, child: str) -> None:
        """A spoken count was denied, or corrected."""
        self._of_child[child] = max(min(self.of(child), 0) + MISHEARD, LEAST)
