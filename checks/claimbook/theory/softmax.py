"""Softmax."""

from claimbook import *


@definition
def softmax(x: Vector) -> Vector:
    """Each entry's exponential, as a share of their sum."""
    return vector_of(x.size, lambda i: exp(x[i]) / total(x.size, lambda j: exp(x[j])))


@lemma("softmax-distribution", about=softmax)
def softmax_distribution() -> Formula:
    """The entries of a softmax are positive and sum to 1."""
    x = vector("x", n := size("n"))
    return (softmax(x) > 0) & (total(n, lambda i: softmax(x)[i]) == 1)


@softmax_distribution.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(softmax))
