"""Masks: which supports are closed under products, and which hold the identity."""

from claimbook import *
from claimbook.theory.stochastic import identity, stochastic, stochastic_product


@definition
def on_mask(A: Matrix, E: Array) -> Formula:
    """A is stochastic, and zero wherever the mask E forbids."""
    return stochastic(A) & every(A.size, lambda i, j: implies(~E[i, j], A[i, j] == 0))


def closed(E: Array) -> Formula:
    return every(Matrices(E.size, E.size), lambda A, B: implies(on_mask(A, E), on_mask(B, E), on_mask(A @ B, E)))


def transitive(E: Array) -> Formula:
    return every(E.size, lambda i, k, j: implies(E[i, k], E[k, j], E[i, j]))


def mask(n: Real) -> Array:
    E = variable("E", Arrays(n, Arrays(n, Truths)))
    given(every(n, lambda i: some(n, lambda j: E[i, j])))
    return E


@lemma("mask-concentrated-row")
def concentrated_row() -> Formula:
    """Some matrix on a mask puts all of row i on the permitted key k."""
    E, (i, k) = mask(n := size("n")), indices("i k", n)
    given(E[i, k])
    return some(Matrices(n, n), lambda A: on_mask(A, E) & every(n, lambda c: A[i, c] == where(c == k, 1, 0)))


@concentrated_row.proof
def _(proof: Proof, n: Real, E: Array, i: Real, k: Real) -> None:
    key = proof.let("key", array_of(n, lambda r: where(r == i, k, choose(n, lambda c: E[r, c]))))
    proof.have(every(n, lambda r: both(0 <= key[r], key[r] < n, E[r, key[r]])), by=unfold(key))
    proof.conclude(by=witness(matrix_of(n, n, lambda r, c: where(c == key[r], 1, 0))))


@claim("mask-transitivity", title="Masks and products", at="§4, masks", expect="proved", headline=True)
def mask_transitivity() -> Formula:
    """The stochastic matrices on a mask with no empty row are closed under products exactly when the mask is
    transitive, and include the identity exactly when the mask has the diagonal.

    That they form a compact set is `mask-transitivity.compact`.
    """
    E = mask(n := size("n"))
    return iff(closed(E), transitive(E)) & iff(on_mask(identity(n), E), every(n, lambda i: E[i, i]))


@mask_transitivity.proof
def _(proof: Proof, n: Real, E: Array) -> None:
    proof.have(iff(on_mask(identity(n), E), every(n, lambda i: E[i, i])), by=unfold(on_mask))
    with proof.block(transitive(E), why="a nonzero entry of a product comes from a permitted path of two steps"):
        A, B = matrices("A B", n, n)
        given(on_mask(A, E), on_mask(B, E))
        proof.have(on_mask(A @ B, E), by=[stochastic_product(A=A, B=B), unfold(on_mask)])
    with proof.block(closed(E), why="matrices that follow a path i, k, j multiply to 1 at (i, j)"):
        i, k, j = indices("i k j", n)
        given(E[i, k], E[k, j])
        A = proof.obtain(
            Matrices(n, n),
            lambda A: on_mask(A, E) & (A[i] == identity(n).T[k]),
            by=concentrated_row(n=n, E=E, i=i, k=k),
        )
        B = proof.obtain(
            Matrices(n, n),
            lambda B: on_mask(B, E) & (B[k] == identity(n).T[j]),
            by=concentrated_row(n=n, E=E, i=k, k=j),
        )
        proof.chain((A @ B)[i, j], "==", identity(n).T[k] @ B.T[j], "==", 1)
        proof.have(on_mask(A @ B, E), by=witness(A, B))
        proof.have(E[i, j])
