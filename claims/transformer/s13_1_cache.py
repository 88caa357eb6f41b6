"""§13: a growing cache."""

from claimbook import *
from claimbook.theory.balls import ball, compact_ball
from claimbook.theory.compactness import compact_image, lipschitz_continuous
from claimbook.theory.flattening import frobenius
from claimbook.theory.limits import geometric_decay
from claimbook.theory.norms import norm
from claimbook.theory.operators import entry_below_row_norm, norm_from_entries, row_norm, row_norm_from_entries
from claimbook.theory.topology import *

from .s02_attained_states import embedding, relaxed, relaxed_compact
from .s02_finite_depth import finite_unions


@claim("cache-unbounded", title="A full cache is unbounded", at="§13", expect="proved")
def cache_unbounded() -> Formula:
    """A cache of m equal rows v has norm √m times that of v, which passes every bound unless v is zero."""
    m, d = sizes("m d")
    v, B = vector("v", d), real("B")
    return (frobenius(matrix_of(m, lambda i: v)) == sqrt(m) * norm(v)) & implies(
        norm(v) > 0, some(Integers, lambda k: (k >= 1) & (sqrt(k) * norm(v) > B))
    )


@cache_unbounded.proof
def _(proof: Proof, m: Real, v: Vector, B: Real) -> None:
    proof.have(total(m, lambda i: v @ v) == m * norm(v) ** 2)
    proof.have(frobenius(matrix_of(m, lambda i: v)) == sqrt(m) * norm(v), by=unfold(frobenius))
    with proof.block(norm(v) > 0):
        k = proof.obtain(
            Integers, lambda k: (k >= 1) & (k * norm(v) ** 2 > B**2), by=witness(ceil((B / norm(v)) ** 2) + 1)
        )
        proof.have(some(Integers, lambda k: (k >= 1) & (sqrt(k) * norm(v) > B)), by=witness(k))


@definition
def padded(X: Matrix, length: Integer) -> Matrix:
    """The first rows of X, and then rows of zeros."""
    return matrix_of(X.size, X.width, lambda i, j: where(i < length, 1, 0) * X[i, j])


def inputs_of_length(P: Matrix, E: Matrix, length: Real) -> Map:
    """The relaxed inputs of §2 that have this many tokens, padded to the size of P."""
    return image(row_distance(P.size, P.width), map_of(P.kind, lambda X: padded(X, length)), relaxed(P, E))


@lemma("padded-inputs-compact")
def padded_inputs_compact() -> Formula:
    """The padded inputs of one length form a compact set."""
    n, d, P, E = embedding()
    return compact(row_distance(n, d), inputs_of_length(P, E, integer("length")))


@padded_inputs_compact.proof
def _(proof: Proof, n: Real, d: Real, P: Matrix, E: Matrix, length: Real) -> None:
    apart, pad, K = row_distance(n, d), map_of(P.kind, lambda X: padded(X, length)), relaxed(P, E)
    with proof.block():
        X, Y = matrices("X Y", n, d)
        gap = row_norm(X - Y)
        proof.have(every((n, d), lambda i, j: abs(X[i, j] - Y[i, j]) <= gap), by=entry_below_row_norm(X=X - Y))
        proof.have(every((n, d), lambda i, j: abs(pad(X)[i, j] - pad(Y)[i, j]) <= gap), by=unfold(padded))
        proof.have(apart(pad(X), pad(Y)) <= sqrt(d) * gap, by=row_norm_from_entries(X=pad(X) - pad(Y), B=gap))
    proof.have(lipschitz_on(apart, apart, pad, K, sqrt(d)), by=unfold(lipschitz_on))
    proof.have(continuous_on(apart, apart, pad, K), by=lipschitz_continuous(d=apart, e=apart, f=pad, K=K, L=sqrt(d)))
    proof.have(is_pseudometric(apart), by=row_pseudometric(n=n, m=d))
    proof.have(compact(apart, K), by=relaxed_compact(P=P, E=E))
    proof.conclude(by=compact_image(d=apart, e=apart, f=pad, K=K))


@claim("cache-unbounded.bounded-context", title="A bounded context has compact inputs", at="§13", expect="proved")
def bounded_context() -> Formula:
    """Take finitely many contexts, each with its own length and positional rows P(c), and pad them with zeros to N
    tokens. Their relaxed inputs together form a compact set.

    The contexts may be all the lengths up to N, with each choice of positions from a finite family. What a fixed depth
    attains from each is compact by `attained-states-compact.nodes`.
    """
    N, d, M, m = sizes("N d M m")
    P, E, length = function("P", Integers, Matrices(N, d)), matrix("E", M, d), function("length", Integers, Integers)
    inputs = map_of(Matrices(N, d), lambda X: some(m, lambda c: inputs_of_length(P(c), E, length(c))(X)))
    return compact(row_distance(N, d), inputs)


@bounded_context.proof
def _(proof: Proof, N: Real, d: Real, m: Real, P: Map, E: Matrix, length: Map) -> None:
    K = map_of(Integers, lambda c: inputs_of_length(P(c), E, length(c)))
    with proof.block():
        c = index("c", m)
        proof.have(compact(row_distance(N, d), K(c)), by=padded_inputs_compact(P=P(c), E=E, length=length(c)))
    proof.conclude(by=finite_unions(m=m, d=row_distance(N, d), K=K))


@claim("cache-unbounded.bounded-cache", title="A bounded cache has a compact envelope", at="§13", expect="proved")
def bounded_cache() -> Formula:
    """All vectors of finitely many coordinates under one bound lie in one compact set, a closed ball."""
    p, B = size("p"), real("B")
    K = ball(p, sqrt(p) * B)
    holds_all = every(Vectors(p), lambda x: implies(every(p, lambda i: abs(x[i]) <= B), K(x)))
    return compact(vector_distance(p), K) & holds_all


@bounded_cache.proof
def _(proof: Proof, p: Real, B: Real) -> None:
    with proof.block():
        x = vector("x", p)
        given(every(p, lambda i: abs(x[i]) <= B))
        proof.have(norm(x) <= sqrt(p) * B, by=norm_from_entries(x=x, B=B))
    proof.conclude(by=compact_ball(p=p, R=sqrt(p) * B))


@claim("cache-unbounded.not-closed", title="A bounded orbit need not be closed", at="§13", expect="proved")
def orbit_not_closed() -> Formula:
    """The points that halving visits from 1 are bounded, and miss their limit 0. We chose the example."""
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
