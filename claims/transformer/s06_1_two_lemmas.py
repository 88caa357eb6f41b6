"""Lemmas 1 and 2, in any norm."""

from claimbook import *
from claimbook.theory.any_norm import *
from claimbook.theory.norms import norm, sum_norm
from claimbook.theory.stochastic import stochastic

from .mixing import overlap


@claim("disagreement-shrinks", title="Disagreement shrinks", at="§6, Lemma 1", expect="proved", rebuilt=True)
def disagreement_shrinks() -> Formula:
    """In any norm, a stochastic matrix multiplies the diameter of the rows by at most 1 minus its overlap."""
    n, d = sizes("n d")
    N, A, X = any_norm(d), matrix("A", n, n), matrix("X", n, d)
    given(stochastic(A))
    return spread(N, A @ X) <= (1 - overlap(A)) * spread(N, X)


@disagreement_shrinks.proof
def _(proof: Proof, n: Real, N: Map, A: Matrix, X: Matrix) -> None:
    proof.have(spread(N, X) >= 0, by=spread_bounds(N=N, X=X))
    with proof.block():
        i, k = indices("i k", n)
        common = total(n, lambda j: smaller(A[i, j], A[k, j]))
        proof.have(every(n, lambda j: abs(A[i, j] - A[k, j]) == A[i, j] + A[k, j] - 2 * smaller(A[i, j], A[k, j])))
        proof.have((norm(A[i] - A[k], 1) == 2 * (1 - common)) & (overlap(A) <= common), by=unfold(sum_norm, overlap))
        proof.chain(
            N((A @ X)[i] - (A @ X)[k]),
            "<=", norm(A[i] - A[k], 1) / 2 * spread(N, X), zero_sum_lemma(N=N, c=A[i] - A[k], Y=X),
            "<=", (1 - overlap(A)) * spread(N, X),
        )


@disagreement_shrinks.example
def _(proof: Proof) -> None:
    proof.take(N=absolute_value(), A=[[0.75, 0.25], [0.25, 0.75]], X=[[0], [1]])


@claim("zero-sum-lemma", title="Combinations with a zero sum", at="§6, Lemma 2", expect="proved", rebuilt=True)
def zero_sum_lemma() -> Formula:
    """In any norm, a combination of rows whose coefficients sum to zero is at most half their sum norm times the
    diameter of the rows."""
    n, d = sizes("n d")
    N, c, Y = any_norm(d), vector("c", n), matrix("Y", n, d)
    given(total(n, lambda j: c[j]) == 0)
    return N(c @ Y) <= norm(c, 1) / 2 * spread(N, Y)


@zero_sum_lemma.proof
def _(proof: Proof, n: Real, N: Map, c: Vector, Y: Matrix) -> None:
    a, b = vector_of(n, lambda j: (abs(c[j]) + c[j]) / 2), vector_of(n, lambda j: (abs(c[j]) - c[j]) / 2)
    q, Δ = norm(c, 1) / 2, spread(N, Y)
    proof.have(every(n, lambda j: (abs(a[j]) == a[j]) & (abs(b[j]) == b[j])))
    proof.have((norm(a, 1) == q) & (norm(b, 1) == q), by=unfold(sum_norm), why="the two parts of c have one mass")
    Z = matrix_of(n, lambda j: q * Y[j] - b @ Y)
    with proof.block():
        j = index("j", n)
        differences = matrix_of(n, lambda l: Y[j] - Y[l])
        proof.have(every(n, lambda l: N(differences[l]) <= Δ), by=spread_bounds(N=N, X=Y))
        proof.have(Z[j] == b @ differences, by=unfold(sum_norm))
        proof.have(N(Z[j]) <= q * Δ, by=norm_of_combination(N=N, c=b, Y=differences, v=Z[j], B=Δ))
    proof.have(q * (c @ Y) == a @ Z, by=unfold(sum_norm))
    proof.have((q >= 0) & (N(q * (c @ Y)) == abs(q) * N(c @ Y)), by=norm_homogeneous(N=N, c=q, u=c @ Y))
    proof.have(q * N(c @ Y) <= q * (q * Δ), by=norm_of_combination(N=N, c=a, Y=Z, v=q * (c @ Y), B=q * Δ))
    B = maximum(n, lambda l: N(Y[l]))
    proof.have(N(c @ Y) <= 2 * q * B, by=norm_of_combination(N=N, c=c, Y=Y, v=c @ Y, B=B), why="for the case q = 0")


@zero_sum_lemma.example
def _(proof: Proof) -> None:
    proof.take(N=absolute_value(), c=[1, -1], Y=[[0], [1]])
