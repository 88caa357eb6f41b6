"""A matrix as one long vector, and the Frobenius norm."""

from claimbook import *
from claimbook.theory.norms import euclidean_norm, norm
from claimbook.theory.sums import sum_of_blocks


@definition(latex=r"{\left\lVert #1\right\rVert }_{F}")
def frobenius(X: Matrix) -> Real:
    """The Euclidean norm of all the entries together."""
    return sqrt(total(X.size, lambda i: X[i] @ X[i]))


@definition
def flattened(X: Matrix) -> Vector:
    """The rows, one after another."""
    return vector_of(X.size * X.width, lambda l: X[l // X.width, l % X.width])


@lemma("flattened-norm")
def flattened_norm() -> Formula:
    """The Frobenius norm is the Euclidean norm of the flattened matrix."""
    X = matrix("X", *sizes("n d"))
    return norm(flattened(X)) == frobenius(X)


@flattened_norm.proof
def _(proof: Proof, n: Real, d: Real, X: Matrix) -> None:
    x = flattened(X)
    with proof.block():
        i, j = index("i", n), index("j", d)
        l = j + i * d
        proof.have(both(0 <= l, l < n * d, i <= l / d, l / d < i + 1))
        proof.have((l // d == i) & (l % d == j))
        proof.have(x[l] == X[i, j], by=unfold(flattened))
    proof.chain(
        total(n * d, lambda l: x[l] ** 2),
        "==", total((n, d), lambda i, j: x[j + i * d] ** 2), sum_of_blocks(N=n, m=d, f=lambda l: x[l] ** 2),
        "==", total(n, lambda i: X[i] @ X[i]),
    )
    proof.conclude(by=unfold(euclidean_norm, frobenius))
