"""Linear dependence."""

from collections.abc import Callable

from claimbook import *
from claimbook.authoring.hints import Use

_Rows, _Weights = Maps(Integers, Integers, Reals), Maps(Integers, Reals)


def _more_vectors_than_entries() -> Formula:
    m, p = sizes("m p")
    V = matrix("V", m, p)
    given(m > p)
    return some(Vectors(m), lambda c: (c != 0) & (c @ V == 0))


def _column(c: Map, V: Map, m: Real, j: Real) -> Real:
    return total(m, lambda i: c(i) * V(i, j))


def _cancels(c: Map, V: Map, m: Real, p: Real) -> Formula:
    """The weights c, not all zero, combine the first m rows of V to zero in the first p columns."""
    return some(m, lambda i: c(i) != 0) & every(p, lambda j: _column(c, V, m, j) == 0)


def _dependent(V: Map, m: Real, p: Real) -> Formula:
    return some(_Weights, lambda c: _cancels(c, V, m, p))


@lemma("eliminated-column")
def eliminated_column() -> Formula:
    """Gaussian elimination: if any n rows are dependent in p columns, then any n + 1 are in p + 1."""
    V, n, p = variable("V", _Rows), size("n"), integer("p")
    given(p >= 0, every(_Rows, lambda U: _dependent(U, n, p)))
    return _dependent(V, n + 1, p + 1)


@eliminated_column.proof
def _(proof: Proof, V: Map, n: Real, p: Real) -> None:
    def clears(k: Real, s: Real) -> Formula:
        """The last row plus s times row k is a pivot for column p, unless the rows above need none."""
        return every(n, lambda i: V(i, p) * (V(n, p) + s * V(k, p)) == V(i, p))

    has_pivot = some((n, Reals), lambda k, s: clears(k, s))
    with proof.block(every(n, lambda i: V(i, p) == 0)):
        proof.have(has_pivot, by=witness(0, 0))
    with proof.block(some(n, lambda i: V(i, p) != 0)):
        row = proof.obtain(n, lambda row: V(row, p) != 0)
        r = proof.obtain(Reals, lambda r: V(n, p) + r * V(row, p) == 1, by=witness((1 - V(n, p)) / V(row, p)))
        proof.have(clears(row, r))
        proof.have(has_pivot, by=witness(row, r))
    k, s = proof.obtain((n, Reals), lambda k, s: clears(k, s))
    U = map_of(Integers, lambda i, j: V(i, j) - V(i, p) * (V(n, j) + s * V(k, j)))
    e = proof.obtain(_Weights, lambda e: _cancels(e, U, n, p), by=witness(U))
    t = proof.obtain(Reals, lambda t: t == _column(e, V, n, p), by=witness(_column(e, V, n, p)))
    above = map_of(Integers, lambda i: e(i) - where(i == k, 1, 0) * s * t)
    c = map_of(Integers, lambda i: where(i < n, above(i), -t))
    with proof.block(why="a combination of the cleared rows is one of the rows themselves"):
        j = index("j", p + 1)
        proof.have(_column(c, V, n, j) == _column(above, V, n, j))
        proof.chain(_column(c, V, n + 1, j), "==", _column(above, V, n, j) - t * V(n, j), "==", _column(e, U, n, j))
        with proof.block(j == p):
            proof.have(every(n, lambda i: U(i, j) == 0))
            proof.have(every(n, lambda i: e(i) * U(i, j) == 0))
            proof.have(_column(e, U, n, j) == 0)
        proof.have(_column(c, V, n + 1, j) == 0, by=witness(j))
    used = proof.obtain(n, lambda used: e(used) != 0)
    proof.have((c(used) != 0) | (c(n) != 0))
    proof.have(some(n + 1, lambda i: c(i) != 0), by=witness(used, n))
    proof.conclude(by=witness(c))


@lemma("steinitz")
def steinitz() -> Formula:
    """More than p vectors of length p are linearly dependent."""
    return _more_vectors_than_entries()


@steinitz.proof
def _(proof: Proof, m: Real, p: Real, V: Matrix) -> None:
    def holds(q: Real) -> Formula:
        return every(_Rows, lambda U: _dependent(U, m - p + q, q))

    ones, rows = map_of(Integers, lambda i: 1), map_of(Integers, lambda i, j: V[i, j])
    with proof.block(why="with no columns, any weights will do"):
        U = variable("U", _Rows)
        proof.have(_cancels(ones, U, m - p, exact(0)), by=witness(0))
        proof.have(_dependent(U, m - p, exact(0)), by=witness(ones))
    with proof.induction(lambda q: holds(q)) as q, proof.block():
        U = variable("U", _Rows)
        proof.have(_dependent(U, m - p + q + 1, q + 1), by=eliminated_column(V=U, n=m - p + q, p=q))
    c = proof.obtain(_Weights, lambda c: _cancels(c, rows, m, p), by=proof.last(p, rows))
    weights = vector_of(m, lambda i: c(i))
    proof.have((weights != 0) & (weights @ V == 0))
    proof.conclude(by=witness(weights))


@cited("too-many-vectors", source="The Steinitz exchange lemma; S. Axler, Linear Algebra Done Right")
def too_many_vectors() -> Formula:
    """More than p vectors of length p are linearly dependent. `steinitz` proves it."""
    return _more_vectors_than_entries()


def _more_matrices_than_entries() -> Formula:
    m, r, s = sizes("m r s")
    A = variable("A", Arrays(m, Matrices(r, s)))
    given(m > r * s)
    return some(Vectors(m), lambda c: (c != 0) & every((r, s), lambda i, j: total(m, lambda k: c[k] * A[k, i, j]) == 0))


def _flatten(proof: Proof, m: Real, r: Real, s: Real, A: Array, for_vectors: Callable[..., Use]) -> None:
    flat = matrix_of(m, r * s, lambda k, l: A[k, l // s, l % s])
    proof.have(r * s >= 1)
    c = proof.obtain(Vectors(m), lambda c: (c != 0) & (c @ flat == 0), by=for_vectors(V=flat))
    combination = proof.have(c @ flat == 0)
    with proof.block():
        i, j = index("i", r), index("j", s)
        l = i * s + j
        proof.have(both(0 <= l, l < r * s, i <= l / s, l / s < i + 1))
        proof.have((l // s == i) & (l % s == j))
        proof.have(every(m, lambda k: flat[k, l] == A[k, i, j]))
        proof.have(total(m, lambda k: c[k] * A[k, i, j]) == 0, by=combination(l))
    proof.conclude(by=witness(c))


@lemma("steinitz-matrices")
def steinitz_matrices() -> Formula:
    """More than r s matrices with r rows and s columns are linearly dependent."""
    return _more_matrices_than_entries()


@steinitz_matrices.proof
def _(proof: Proof, m: Real, r: Real, s: Real, A: Array) -> None:
    _flatten(proof, m, r, s, A, steinitz)


@lemma("dependent-matrices")
def dependent_matrices() -> Formula:
    """The same as `steinitz-matrices`, from the citation, so whatever uses it is conditional."""
    return _more_matrices_than_entries()


@dependent_matrices.proof
def _(proof: Proof, m: Real, r: Real, s: Real, A: Array) -> None:
    _flatten(proof, m, r, s, A, too_many_vectors)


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
