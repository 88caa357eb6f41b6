"""The family on a mask is compact, and a floor on a causal mask does not survive products."""

from claimbook import *
from claimbook.theory.stochastic import stochastic
from claimbook.theory.stochastic_sets import stochastic_box_compact, stochastic_entries
from claimbook.theory.topology import compact, row_distance

from .s04_mask_transitivity import mask, on_mask, transitive


@claim("mask-transitivity.compact", title="The family on a mask is compact", at="§4, masks", expect="proved")
def mask_compact() -> Formula:
    """The stochastic matrices supported within a mask form a compact set."""
    E = mask(n := size("n"))
    return compact(row_distance(n, n), map_of(Matrices(n, n), lambda A: on_mask(A, E)))


@mask_compact.proof
def _(proof: Proof, n: Real, E: Array) -> None:
    low, high = matrix_of(n, n, lambda i, j: 0), matrix_of(n, n, lambda i, j: where(E[i, j], 1, 0))
    with proof.block():
        X = matrix("X", n, n)
        proof.have(
            iff(on_mask(X, E), both(stochastic(X), X >= low, X <= high)), by=[stochastic_entries(A=X), unfold(on_mask)]
        )
    proof.conclude(by=stochastic_box_compact(K=map_of(Matrices(n, n), lambda A: on_mask(A, E)), low=low, high=high))


@notation
def causal(n: Integer) -> Array:
    """Each row may attend to itself and to the rows before it."""
    return array_of(n, lambda i, j: j <= i)


@claim("causal-floor", title="A causal floor need not survive products", at="§4, masks", expect="proved", rebuilt=True)
def causal_floor() -> Formula:
    """A causal mask is transitive and reflexive. Yet a floor on its permitted entries need not survive
    products: [[1, 0], [1/2, 1/2]] has the floor 1/2, and its square has a permitted entry of 1/4.

    The document's own matrix is lost from our copy. We chose this one.
    """
    n, A, E = size("n"), matrix_of([[1, 0], [0.5, 0.5]]), causal(2)

    def has_floor(M: Matrix) -> Formula:
        return every(2, lambda i, j: implies(E[i, j], M[i, j] >= 0.5))

    return both(
        transitive(causal(n)), every(n, lambda i: causal(n)[i, i]),
        on_mask(A, E), has_floor(A), A @ A == [[1, 0], [0.75, 0.25]], ~has_floor(A @ A),
    )
