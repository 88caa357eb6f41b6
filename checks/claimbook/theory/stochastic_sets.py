"""Limits of stochastic matrices, and compact sets of them."""

from claimbook import *
from claimbook.theory.compactness import S
from claimbook.theory.heine_borel import heine_borel_matrices
from claimbook.theory.operators import entry_below_row_norm, row_norm, row_norm_from_entries
from claimbook.theory.stochastic import stochastic, term_below_sum
from claimbook.theory.topology import bounded, closed, compact, in_closure, row_distance


@lemma("closure-bound")
def closure_bound() -> Formula:
    """A number that is at most a multiple of the distance from a point of the closure to the set is not positive."""
    d, K, a = function("d", S, S, Reals), function("K", S, Truths), variable("a", S)
    v, L = reals("v L")
    given(in_closure(d, K, a), L > 0, every(S, lambda x: implies(K(x), v <= L * d(x, a))))
    return v <= 0


@closure_bound.proof
def _(proof: Proof, d: Map, K: Map, a: Value, v: Real, L: Real) -> None:
    with proof.block(v > 0):
        x = proof.obtain(S, lambda x: K(x) & (d(x, a) < v / L), by=witness(v / L))
        proof.have(L * d(x, a) < v)
        proof.have(false)


def at_most_in_the_limit(proof: Proof, K: Map, A: Matrix, excess: Real, L: Real | int = 1) -> None:
    """Steps that show `excess <= 0` for A in the closure of K, from how far each entry is from those of a member."""
    n, m = A.size, A.width
    with proof.block():
        X = matrix("X", n, m)
        given(K(X))
        proof.have(
            every((n, m), lambda p, q: abs(X[p, q] - A[p, q]) <= row_norm(X - A)), by=entry_below_row_norm(X=X - A)
        )
        proof.have(excess <= L * row_norm(X - A))
    proof.have(excess <= 0, by=closure_bound(d=row_distance(n, m), K=K, a=A, v=excess, L=exact(L)))


@lemma("stochastic-entries")
def stochastic_entries() -> Formula:
    """The entries of a stochastic matrix lie between 0 and 1."""
    A = matrix("A", *sizes("n m"))
    given(stochastic(A))
    return (A >= 0) & (A <= 1)


@stochastic_entries.proof
def _(proof: Proof, n: Real, m: Real, A: Matrix) -> None:
    with proof.block():
        i, j = index("i", n), index("j", m)
        proof.have(A[i, j] <= 1, by=[term_below_sum(x=A[i], j=j), unfold(stochastic)])


def stochastic_family() -> tuple[Real, Real, Map]:
    """Declare a set K of stochastic matrices of one shape."""
    n, m = sizes("n m")
    K = function("K", Matrices(n, m), Truths)
    given(every(Matrices(n, m), lambda X: implies(K(X), stochastic(X))))
    return n, m, K


@lemma("stochastic-limit")
def stochastic_limit() -> Formula:
    """A limit of stochastic matrices is stochastic."""
    n, m, K = stochastic_family()
    A = matrix("A", n, m)
    given(in_closure(row_distance(n, m), K, A))
    return stochastic(A)


@stochastic_limit.proof
def _(proof: Proof, n: Real, m: Real, K: Map, A: Matrix) -> None:
    with proof.block():
        i, j = index("i", n), index("j", m)
        at_most_in_the_limit(proof, K, A, -A[i, j])
        proof.have(A[i, j] >= 0)
    with proof.block():
        i = index("i", n)
        excess = abs(total(m, lambda j: A[i, j]) - 1)
        with proof.block():
            X = matrix("X", n, m)
            given(K(X))
            proof.have(total(m, lambda j: X[i, j]) == 1)
            δ = row_norm(X - A)
            proof.have(
                every(m, lambda j: (X[i, j] - A[i, j] <= δ) & (A[i, j] - X[i, j] <= δ)),
                by=entry_below_row_norm(X=X - A),
            )
            proof.have(excess <= m * row_norm(X - A))
        proof.have(total(m, lambda j: A[i, j]) == 1, by=closure_bound(d=row_distance(n, m), K=K, a=A, v=excess, L=m))


@lemma("closed-stochastic-compact")
def closed_stochastic_compact() -> Formula:
    """A closed set of stochastic matrices is compact."""
    n, m, K = stochastic_family()
    given(closed(row_distance(n, m), K))
    return compact(row_distance(n, m), K)


@closed_stochastic_compact.proof
def _(proof: Proof, n: Real, m: Real, K: Map) -> None:
    with proof.block():
        A, B = matrices("A B", n, m)
        given(K(A) & K(B))
        proof.have(
            every((n, m), lambda i, j: abs(A[i, j] - B[i, j]) <= 1),
            by=[stochastic_entries(A=A), stochastic_entries(A=B)],
        )
        proof.have(row_norm(A - B) <= sqrt(m), by=row_norm_from_entries(X=A - B, B=1))
    proof.have(bounded(row_distance(n, m), K), by=[unfold(bounded), witness(sqrt(m))])
    proof.conclude(by=heine_borel_matrices(K=K))


@lemma("stochastic-box-compact")
def stochastic_box_compact() -> Formula:
    """The stochastic matrices whose entries lie within given closed ranges form a compact set."""
    n, m = sizes("n m")
    K, (low, high) = function("K", Matrices(n, m), Truths), matrices("low high", n, m)
    given(every(Matrices(n, m), lambda X: iff(K(X), both(stochastic(X), X >= low, X <= high))))
    return compact(row_distance(n, m), K)


@stochastic_box_compact.proof
def _(proof: Proof, n: Real, m: Real, K: Map, low: Matrix, high: Matrix) -> None:
    proof.have(every(Matrices(n, m), lambda X: implies(K(X), both(stochastic(X), X >= low, X <= high))))
    with proof.block():
        A = matrix("A", n, m)
        given(in_closure(row_distance(n, m), K, A))
        with proof.block():
            i, j = index("i", n), index("j", m)
            at_most_in_the_limit(proof, K, A, larger(low[i, j] - A[i, j], A[i, j] - high[i, j]))
            proof.have((A[i, j] >= low[i, j]) & (A[i, j] <= high[i, j]))
        proof.have(both(stochastic(A), A >= low, A <= high), by=stochastic_limit(K=K, A=A))
        proof.have(K(A))
    proof.have(closed(row_distance(n, m), K), by=unfold(closed))
    proof.conclude(by=closed_stochastic_compact(K=K))


@lemma("stochastic-compact")
def stochastic_compact() -> Formula:
    """The stochastic matrices of one shape form a compact set."""
    n, m = sizes("n m")
    return compact(row_distance(n, m), map_of(Matrices(n, m), lambda A: stochastic(A)))


@stochastic_compact.proof
def _(proof: Proof, n: Real, m: Real) -> None:
    K = map_of(Matrices(n, m), lambda A: stochastic(A))
    with proof.block():
        A = matrix("A", n, m)
        given(in_closure(row_distance(n, m), K, A))
        proof.have(stochastic(A), by=stochastic_limit(K=K, A=A))
    proof.have(closed(row_distance(n, m), K), by=unfold(closed))
    proof.conclude(by=closed_stochastic_compact(K=K))
