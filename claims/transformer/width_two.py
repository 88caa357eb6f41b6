"""LayerNorm at width two, on the rows (t, -t), with unit gains and no bias: the scalar maps of §9."""

from claimbook import *


@definition
def g(t: Real) -> Real:
    """Width-two LayerNorm with ε = 1/4."""
    return t / sqrt(t**2 + exact(1) / 4)


@definition
def h(t: Real) -> Real:
    """Width-two LayerNorm with ε = 1."""
    return t / sqrt(1 + t**2)


INTERVAL = map_of(Reals, lambda t: abs(t) <= 1)


@definition
def powers(f: Map) -> Map:
    """The set of the iterates of f."""
    return map_of(f.kind, lambda u: some(Integers, lambda m: (m >= 0) & (u == iterate(f, m))))
