"""Time allowances for search, counted in CPU seconds so that a busy machine gets the same verdicts."""

from time import process_time

_excused = 0.0


def excuse(seconds: float) -> None:
    """Charge no budget for time that only some runs spend, such as a library's first import."""
    global _excused
    _excused += seconds


def _now() -> float:
    return process_time() - _excused


class Budget:
    def __init__(self, seconds: float) -> None:
        self.deadline = _now() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self.deadline - _now())

    @property
    def spent(self) -> bool:
        return _now() >= self.deadline

    def part(self, share: float = 1.0, *, at_most: float = float("inf")) -> "Budget":
        """A share of what is left, for one method among several."""
        return Budget(min(self.left * share, at_most))
