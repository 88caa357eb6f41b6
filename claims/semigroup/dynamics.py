"""Reasoning systems (Definition 3.1): a metric space of states, an operator Π on it, and an anchor A."""

from claimbook import *
from claimbook.theory.limits import is_metric, kept_from_limit, tends_to

LINE = {"S": Reals, "d": lambda x, y: abs(x - y)}
"""The real line as the state space, which is the paper's neural example in dimension 1."""


def any_system() -> tuple[Map, Map, Value]:
    """Declare a metric d on any set S, an operator Π and an anchor A."""
    S = space("S")
    d, Π, A = function("d", S, S, Reals), function("Π", S, S), variable("A", S)
    given(is_metric(d))
    return d, Π, A


def converges(d: Map, Π: Map, s: Value, A: Value) -> Formula:
    """The orbit of s tends to A."""
    return tends_to(map_of(Integers, lambda n: d(iterate(Π, n)(s), A)), 0)


def contracts_towards(d: Map, Π: Map, A: Value, λ: Real) -> Formula:
    """Π shrinks every distance to A by the factor λ < 1."""
    return both(0 <= λ, λ < 1, every(d.domain, lambda x: d(Π(x), A) <= λ * d(x, A)))


def attracts(d: Map, Π: Map, A: Value) -> Formula:
    """Every orbit tends to A: the conclusion of Theorem 3.3."""
    return every(d.domain, lambda s: converges(d, Π, s, A))


def take_flip(proof: Proof, **other: object) -> None:
    """Take the line with Π(x) = −x, and show that the orbit of s = 1 does not tend to A = 0."""
    d, Π, A, s, *_ = proof.take(**LINE, Π=lambda x: -x, A=0, s=1, **other)
    proof.induct(lambda k: d(iterate(Π, k)(s), A) == 1, why="the orbit stays at distance 1")
    proof.have(~converges(d, Π, s, A), by=kept_from_limit(a=lambda n: d(iterate(Π, n)(s), A), limit=0, gap=1))
