"""§9: LayerNorm at width two leaves an interval invariant."""

from claimbook import *
from claimbook.theory.normalisation import centred, normalised, rms_norm
from claimbook.theory.norms import euclidean_norm

from .width_two import g


@claim("invariant-interval", title="An invariant interval", at="§9", expect="proved", rebuilt=True)
def invariant_interval() -> Formula:
    """With ε = 1/4, LayerNorm takes the row (t, -t) to (g(t), -g(t)), and on [-1, 1] the magnitude of g is at most
    1/√(5/4), which is below 1."""
    t, bound = real("t"), 1 / sqrt(1.25)
    return both(
        normalised(vector_of([t, -t]), 0.25) == [g(t), -g(t)], implies(abs(t) <= 1, abs(g(t)) <= bound), bound < 1
    )


@invariant_interval.proof
def _(proof: Proof, t: Real) -> None:
    proof.have(implies(abs(t) <= 1, g(t) ** 2 <= 0.8), by=unfold(g))
    proof.conclude(by=unfold(rms_norm, centred, euclidean_norm))
