"""The head of §5: two scalar tokens, with identity queries and keys, no mask and no bias."""

from claimbook import *
from claimbook.theory.logistic import σ
from claimbook.theory.softmax import softmax


@definition
def A(x1: Real, x2: Real) -> Matrix:
    """The attention matrix: the row softmax of the products of the tokens."""
    x = vector_of([x1, x2])
    return matrix_of(2, lambda i: softmax(x[i] * x))


@definition
def attained(p1: Real, p2: Real) -> Formula:
    """Some input makes (p1, p2) the first column of the attention matrix."""
    return some(Reals, lambda x1, x2: (A(x1, x2)[0, 0] == p1) & (A(x1, x2)[1, 0] == p2))


@lemma("two-token-entries")
def two_token_entries() -> Formula:
    """The first column is logistic in the tokens' difference, and the second is its complement."""
    x1, x2 = reals("x1 x2")
    p1, p2 = σ(x1 * (x1 - x2)), σ(x2 * (x1 - x2))
    return A(x1, x2) == matrix_of([[p1, 1 - p1], [p2, 1 - p2]])


@two_token_entries.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(A, softmax, σ))
