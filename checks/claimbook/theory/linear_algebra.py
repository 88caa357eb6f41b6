"""Linear dependence."""

from claimbook import *


@cited("too-many-vectors", source="The Steinitz exchange lemma; S. Axler, Linear Algebra Done Right")
def too_many_vectors() -> Formula:
    """More than p vectors of length p are linearly dependent."""
    m, p = sizes("m p")
    V = matrix("V", m, p)
    given(m > p)
    return some(Vectors(m), lambda c: (c != 0) & (c @ V == 0))


@lemma("dependent-matrices")
def dependent_matrices() -> Formula:
    """More than r s matrices with r rows and s columns are linearly dependent."""
    m, r, s = sizes("m r s")
    A = variable("A", Arrays(m, Matrices(r, s)))
    given(m > r * s)
    return some(Vectors(m), lambda c: (c != 0) & every((r, s), lambda i, j: total(m, lambda k: c[k] * A[k, i, j]) == 0))


@dependent_matrices.proof
def _(proof: Proof, m: Real, r: Real, s: Real, A: Array) -> None:
    flat = matrix_of(m, r * s, lambda k, l: A[k, l // s, l % s])
    proof.have(r * s >= 1)
    c = proof.obtain(Vectors(m), lambda c: (c != 0) & (c @ flat == 0), by=too_many_vectors(V=flat))
    combination = proof.have(c @ flat == 0)
    with proof.block():
        i, j = index("i", r), index("j", s)
        l = i * s + j
        proof.have(both(0 <= l, l < r * s, i <= l / s, l / s < i + 1))
        proof.have((l // s == i) & (l % s == j))
        proof.have(every(m, lambda k: flat[k, l] == A[k, i, j]))
        proof.have(total(m, lambda k: c[k] * A[k, i, j]) == 0, by=combination(l))
    proof.conclude(by=witness(c))


@lemma("vandermonde")
def vandermonde() -> Formula:
    """Geometric sequences with distinct ratios sum to zero throughout only if each starts at zero."""
    x, T = vector("x", n := size("n")), function("T", Integers, Integers, Reals)
    given(every(n, lambda i, j: implies(i < j, x[i] != x[j])), _geometric(n, x, T), _cancel(n, T))
    return every(n, lambda m: T(0, m) == 0)


def _geometric(n: Real, x: Vector, T: Map) -> Formula:
    return every((Integers, n), lambda k, m: implies(k >= 0, T(k + 1, m) == x[m] * T(k, m)))


def _cancel(n: Real, T: Map) -> Formula:
    return every(Integers, lambda k: implies(k >= 0, total(n, lambda m: T(k, m)) == 0))


@vandermonde.proof
def _(proof: Proof, n: Real, x: Vector, T: Map) -> None:
    def holds(l: Real) -> Formula:
        return every(
            T.kind, lambda U: implies(l <= n, _geometric(l, x, U), _cancel(l, U), every(l, lambda m: U(0, m) == 0))
        )

    with proof.induction(lambda l: holds(l), why="eliminate the last sequence") as l:
        shorter = proof.last
        with proof.block():
            U = variable("U", T.kind)
            given(l + 1 <= n, _geometric(l + 1, x, U), _cancel(l + 1, U))
            V = map_of(Integers, lambda k, m: (x[m] - x[l]) * U(k, m))
            cancel = proof.have(_cancel(l + 1, U))
            with proof.block():
                k = integer("k")
                given(k >= 0)
                proof.have(every(l + 1, lambda m: V(k, m) == U(k + 1, m) - x[l] * U(k, m)))
                proof.have(total(l, lambda m: V(k, m)) == 0, by=[cancel(k), cancel(k + 1)])
            proof.have(_geometric(l, x, V))
            proof.have(every(l, lambda m: V(0, m) == 0), by=shorter(V))
            proof.have(every(l, lambda m: U(0, m) == 0))
            proof.have(every(l + 1, lambda m: U(0, m) == 0), by=cancel(0))
    proof.conclude(by=proof.last(n, T))
