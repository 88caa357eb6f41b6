"""The reasoning semigroup of Appendix A.1, acting on states: its generators, orbits and holes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple


class State(NamedTuple):
    k: int  # the evidence
    n: int  # the length of the context


Generator = Callable[[State], State]


def add(state: State) -> State:
    return State(state.k + 1, state.n + 1)


def pad(state: State) -> State:
    return State(state.k, state.n + 1)


def mean(state: State) -> Fraction:
    return Fraction(state.k, state.n)


@dataclass(frozen=True)
class Simulator:
    θ: Fraction
    longest: int  # orbits are infinite, so they are followed only up to this length of context

    def threshold(self, m: Fraction) -> int:
        return int(m > self.θ)

    def output(self, state: State) -> int:
        return self.threshold(mean(state))

    def orbit(self, start: State, generators: Iterable[Generator]) -> set[State]:
        """The states that some word in the generators reaches."""
        steps, reached, frontier = list(generators), {start}, {start}
        while frontier:
            frontier = {new for state in frontier for step in steps if (new := step(state)).n <= self.longest} - reached
            reached |= frontier
        return reached

    def holes(self, k: int, generators: Iterable[Generator]) -> set[State]:
        """The states with evidence k whose whole orbit has the output 0."""
        steps, states = list(generators), (State(k, n) for n in range(max(k, 1), self.longest + 1))
        return {state for state in states if not any(map(self.output, self.orbit(state, steps)))}
