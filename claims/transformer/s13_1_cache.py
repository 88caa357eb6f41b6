"""§13: a growing cache."""

from claimbook import *
from claimbook.theory.balls import ball, compact_ball
from claimbook.theory.limits import geometric_decay
from claimbook.theory.norms import norm
from claimbook.theory.operators import norm_from_entries
from claimbook.theory.topology import bounded, closed, compact, in_closure, real_distance, vector_distance

from .s12_1_nets import frobenius_norm


@claim("cache-unbounded", title="A full cache is unbounded", at="§13", expect="proved")
def cache_unbounded() -> Formula:
    """A cache of m equal rows v has norm √m times that of v, which passes every bound unless v is zero."""
    m, d = sizes("m d")
    v, B = vector("v", d), real("B")
    return (frobenius_norm(matrix_of(m, lambda i: v)) == sqrt(m) * norm(v)) & implies(
        norm(v) > 0, some(Integers, lambda k: (k >= 1) & (sqrt(k) * norm(v) > B))
    )


@cache_unbounded.proof
def _(proof: Proof, m: Real, v: Vector, B: Real) -> None:
    proof.have(total(m, lambda i: v @ v) == m * norm(v) ** 2)
    proof.have(frobenius_norm(matrix_of(m, lambda i: v)) == sqrt(m) * norm(v), by=unfold(frobenius_norm))
    with proof.block(norm(v) > 0):
        k = proof.obtain(
            Integers, lambda k: (k >= 1) & (k * norm(v) ** 2 > B**2), by=witness(ceil((B / norm(v)) ** 2) + 1)
        )
        proof.have(some(Integers, lambda k: (k >= 1) & (sqrt(k) * norm(v) > B)), by=witness(k))


@claim("cache-unbounded.bounded-context", title="A bounded cache has a compact envelope", at="§13", expect="proved")
def bounded_context() -> Formula:
    """All vectors of finitely many coordinates under one bound lie in one compact set, a closed ball.

    For recomputing from a bounded number of tokens, each length has a compact set of inputs by
    `attained-states-compact`.
    """
    p, B = size("p"), real("B")
    K = ball(p, sqrt(p) * B)
    holds_all = every(Vectors(p), lambda x: implies(every(p, lambda i: abs(x[i]) <= B), K(x)))
    return compact(vector_distance(p), K) & holds_all


@bounded_context.proof
def _(proof: Proof, p: Real, B: Real) -> None:
    with proof.block():
        x = vector("x", p)
        given(every(p, lambda i: abs(x[i]) <= B))
        proof.have(norm(x) <= sqrt(p) * B, by=norm_from_entries(x=x, B=B))
    proof.conclude(by=compact_ball(p=p, R=sqrt(p) * B))


@claim("cache-unbounded.not-closed", title="A bounded orbit need not be closed", at="§13", expect="proved")
def orbit_not_closed() -> Formula:
    """The points that halving visits from 1 are bounded, and miss their limit 0. The example is ours."""
    visited = map_of(Reals, lambda t: some(Integers, lambda m: (m >= 0) & (t == 0.5**m)))
    return bounded(real_distance(), visited) & ~closed(real_distance(), visited)


@orbit_not_closed.proof
def _(proof: Proof) -> None:
    visited = map_of(Reals, lambda t: some(Integers, lambda m: (m >= 0) & (t == 0.5**m)))
    proof.have(every(Reals, lambda t: implies(visited(t), (t > 0) & (t <= 1))))
    proof.have(bounded(real_distance(), visited), by=[unfold(bounded), witness(1)])
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        m = proof.obtain(Integers, lambda m: (m >= 0) & (0.5**m < ε), by=geometric_decay(r=0.5, C=1, ε=ε))
        proof.have(some(Reals, lambda t: visited(t) & (abs(t - 0) < ε)), by=witness(0.5**m, m))
    proof.have(in_closure(real_distance(), visited, exact(0)), by=unfold(in_closure))
    proof.have(~visited(0))
    proof.have(~closed(real_distance(), visited), by=[unfold(closed), witness(0)])
