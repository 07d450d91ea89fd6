"""How well we have heard each child since the program started."""

from collections import defaultdict

# In log odds.
CONFIRMED = 0.3
DENIED = -0.3
CORRECTED = -0.8
MOST = 0.9
LEAST = -1.2


class Trust:
    """It is not stored: tomorrow the room and the microphone's place are different."""

    def __init__(self) -> None:
        self._of_child: dict[str, float] = defaultdict(float)

    def of(self, child: str) -> float:
        return self._of_child[child]

    def confirmed(self, child: str) -> None:
        """A count that was asked back got a yes."""
        self._of_child[child] = min(self.of(child) + CONFIRMED, MOST)

    def denied(self, child: str) -> None:
        """One got a no. We were right to doubt it, so it counts for less than a wrong move."""
        self._of_child[child] = max(self.of(child) + DENIED, min(self.of(child), DENIED))

    def corrected(self, child: str) -> None:
        """A spoken count was taken, and had to be mended."""
        self._of_child[child] = max(min(self.of(child), 0) + CORRECTED, LEAST)
