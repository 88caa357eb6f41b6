"""Masks: which supports are closed under products."""

from claimbook import *
from claimbook.theory.stochastic import identity, stochastic, stochastic_product


@definition
def on_mask(A: Matrix, E: Array) -> Formula:
    """A is stochastic, and zero wherever the mask E forbids."""
    return stochastic(A) & every(A.size, lambda i, j: implies(~E[i, j], A[i, j] == 0))


@claim("mask-transitivity", title="Masks and products", at="§4", expect="proved", headline=True)
def mask_transitivity() -> Formula:
    """Closed iff transitive."""
    n = size("n")
    E = variable("E", Arrays(n, Arrays(n, Truths)))
    given(every(n, lambda i: some(n, lambda j: E[i, j])))
    closed = every(Matrices(n, n), lambda A, B: implies(on_mask(A, E), on_mask(B, E), on_mask(A @ B, E)))
    transitive = every(n, lambda i, k, j: implies(E[i, k], E[k, j], E[i, j]))
    return iff(closed, transitive) & iff(on_mask(identity(n), E), every(n, lambda i: E[i, i]))


@mask_transitivity.proof
def _(proof: Proof, n: Real, E: Array) -> None:
    def through(row: Real, key: Real) -> Matrix:
        return matrix_of(n, n, lambda r, c: where(c == where(r == row, key, choose(n, lambda l: E[r, l])), 1, 0))

    closed = every(Matrices(n, n), lambda A, B: implies(on_mask(A, E), on_mask(B, E), on_mask(A @ B, E)))
    transitive = every(n, lambda i, k, j: implies(E[i, k], E[k, j], E[i, j]))
    with proof.block(transitive):
        A, B = matrices("A B", n, n)
        given(on_mask(A, E), on_mask(B, E))
        proof.have(on_mask(A @ B, E), by=stochastic_product(A=A, B=B))
    with proof.block(closed):
        i, k, j = indices("i k j", n)
        given(E[i, k], E[k, j])
        A, B = through(i, k), through(k, j)
        proof.have(on_mask(A, E) & on_mask(B, E))
        proof.have((A @ B)[i, j] == 1)
        proof.have(on_mask(A @ B, E), by=witness(A, B))
        proof.have(E[i, j], by=proof.last)
