"""Time allowances for search, counted in CPU seconds so that a busy machine gets the same verdicts."""

from time import process_time


class Budget:
    def __init__(self, seconds: float) -> None:
        self.deadline = process_time() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self.deadline - process_time())

    @property
    def spent(self) -> bool:
        return process_time() >= self.deadline

    def part(self, share: float = 1.0, *, at_most: float = float("inf")) -> "Budget":
        """A share of what is left, for one method among several."""
        return Budget(min(self.left * share, at_most))
