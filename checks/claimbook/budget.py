"""Allowances for search, counted in work, so that a slow or busy machine reaches the same verdicts.

The unit is a nominal second: the work that a reference machine does in one second. Whatever is done many times, such
as making a term or a step of Z3's, calls `charge` with its cost there. The CPU clock is only a backstop for work that
nothing counts, and an answer that it may have changed must not stand: see `clock_stops`.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from math import inf
from time import process_time

PATIENCE, GRACE_SECONDS = 3.0, 0.1  # the backstop, as a multiple of an allowance's expected time, and on top of that
_LOOK_COST = 2e-5  # of a look at a budget, so that a loop which counts nothing else still ends
_PROBE_SIZE, _PROBE_SECONDS = 10_000, 0.0009


@dataclass(slots=True)
class _Meter:
    worked: float = 0.0
    excused: float = 0.0  # of CPU time
    real_time: bool = False
    stops: int = 0


_meter = _Meter()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_meter.__init__)  # type: ignore[misc]


def charge(seconds: float) -> None:
    _meter.worked += seconds


def worked() -> float:
    """The nominal seconds that this process has counted."""
    return _meter.worked


def clock_stops() -> int:
    """Grows whenever the clock ends an allowance in this process, so that a faster machine might find more."""
    return _meter.stops


@contextmanager
def excused(flat_cost: float = 0.0) -> Iterator[None]:
    """Charge only a flat cost for what cannot be counted or stopped, such as a library's first import."""
    start, before = _cpu(), _meter.worked
    try:
        yield
    finally:
        _meter.worked = before + flat_cost
        if not _meter.real_time:
            _meter.excused = process_time() - start


@contextmanager
def in_real_time() -> Iterator[None]:
    """Measure new budgets by the CPU clock, for an answer that is due within so many real seconds."""
    before, _meter.real_time = _meter.real_time, True
    try:
        yield
    finally:
        _meter.real_time = before


def backstop(seconds: float) -> float:
    """The CPU time after which the clock stops an allowance of so many nominal seconds."""
    return PATIENCE * _slowness() * seconds + GRACE_SECONDS


@cache
def _slowness() -> float:
    """How many times slower than the reference this machine is. Only the backstop depends on it."""

    def probe() -> float:
        start = process_time()
        sorted({k * k % _PROBE_SIZE: str(k) for k in range(_PROBE_SIZE)}.values())
        return process_time() - start

    return max(1.0, min(probe(), probe(), probe()) / _PROBE_SECONDS)


def _cpu() -> float:
    return process_time() - _meter.excused


class Budget:
    def __init__(self, seconds: float) -> None:
        self._counted, self._empty = not _meter.real_time, seconds <= 0
        self._work_deadline = _meter.worked + seconds if self._counted else inf
        self._cpu_deadline = (backstop(seconds) if self._counted else seconds) + _cpu()

    @property
    def left(self) -> float:
        charge(_LOOK_COST)
        if self._empty or (work_left := self._work_deadline - _meter.worked) <= 0:
            return 0.0
        if (cpu_left := self.cpu_left) > 0:
            return work_left if self._counted else cpu_left
        _meter.stops += 1
        if self._counted:  # so that the budgets which hold this one go on as if its work had been done
            _meter.worked = self._work_deadline
        return 0.0

    @property
    def spent(self) -> bool:
        return self.left <= 0

    @property
    def cpu_left(self) -> float:
        """The CPU time until the clock stops it."""
        return self._cpu_deadline - _cpu()

    def steps(self, cost: float, at_most: int) -> int:
        """How many steps of this cost to allow a routine that counts them itself, and is stopped after `cpu_left`."""
        return max(1, int(min(at_most, (self._work_deadline - _meter.worked) / cost)))

    def part(self, share: float = 1.0, *, at_most: float = inf) -> "Budget":
        """A share of what is left, for one method among several."""
        return Budget(min(self.left * share, at_most))
