"""Probability vectors and stochastic matrices."""

from claimbook import *


@definition
def distribution(p: Vector) -> Formula:
    """The entries are non-negative and sum to 1."""
    return (p >= 0) & (total(p.size, lambda i: p[i]) == 1)


@definition
def stochastic(A: Matrix) -> Formula:
    """The entries are non-negative, and each row sums to 1."""
    return (A >= 0) & every(A.size, lambda i: total(A.width, lambda j: A[i, j]) == 1)


@notation
def identity(n: Integer) -> Matrix:
    """The identity matrix."""
    return matrix_of(n, n, lambda i, j: where(i == j, 1, 0))


@lemma("stochastic-product")
def stochastic_product() -> Formula:
    """A product of stochastic matrices is stochastic."""
    n, m, l = sizes("n m l")
    A, B = matrix("A", n, m), matrix("B", m, l)
    given(stochastic(A), stochastic(B))
    return stochastic(A @ B)
