"""Binomial coefficients."""

from claimbook import *


@lemma("binomial-absorption")
def binomial_absorption() -> Formula:
    """Lowering both arguments by 1 takes out a factor n/k."""
    n, k = real("n"), integer("k")
    given(k >= 1)
    return k * binomial(n, k) == n * binomial(n - 1, k - 1)


@binomial_absorption.proof
def _(proof: Proof, n: Real) -> None:
    proof.induct(lambda j: j * _falling(n, j) == n * _falling(n - 1, j - 1), start=1)


def _falling(n: Real, k: Real) -> Real:
    return product(k, lambda i: (n - i) / (i + 1))


@lemma("pascal", automatic=True)
def pascal() -> Formula:
    """Each entry of Pascal's triangle is the sum of the two above it."""
    n, k = real("n"), integer("k")
    given(k >= 1)
    return binomial(n, k) == binomial(n - 1, k) + binomial(n - 1, k - 1)


@pascal.proof
def _(proof: Proof, n: Real, k: Real) -> None:
    proof.have(k * binomial(n - 1, k) == (n - k) * binomial(n - 1, k - 1))
    proof.conclude(by=binomial_absorption(n=n, k=k))
