"""The context length at which a thresholded mean fails."""

from claimbook import *

from .dilution import any_state, critical, output


@claim("critical-length", title="The critical context length", at="§2.2, equations 1–3", expect="proved")
def critical_length() -> Formula:
    """The mean k/n exceeds θ exactly when n < k/θ, so the output is 0 exactly from the length ⌈k/θ⌉ on.

    The text leaves θ > 0 and n ≥ 1 implicit. Failure begins at the critical length itself, where the text has "beyond".
    """
    k, n, θ = any_state()
    return iff(k / n > θ, n < k / θ) & iff(output(k, n, θ) == 0, n >= critical(k, θ))


@critical_length.proof
def _(proof: Proof, k: Real, n: Real, θ: Real) -> None:
    proof.have(iff(k / n > θ, n < k / θ), why="both say that k > θn")
    proof.have(iff(n >= k / θ, n >= critical(k, θ)), why="n is an integer")
