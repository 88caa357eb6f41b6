"""Propositions 7.6 and 7.7: dilution as averaging, and the threshold as a boundary."""

from claimbook import *
from claimbook.theory.limits import tends_to

from .dilution import mean, threshold


def averaged(a: Vector, times: Real) -> Vector:
    """Each entry replaced by the mean, so many times."""
    return recurrence(a, lambda k, b: vector_of(a.size, lambda i: mean(b)))(times)


@claim(
    "dilution-limit.repeated", title="Averaging again changes nothing", at="§7.3, Proposition 7.6",
    expect="proved", ours=True,
)
def averaging_keeps_mean() -> Formula:
    """However often a state is averaged, its mean stays the same.

    So that it can be repeated, we let averaging put the mean in each entry.
    """
    a, times = vector("a", size("n")), integer("times")
    given(times >= 0)
    return mean(averaged(a, times)) == mean(a)


@averaging_keeps_mean.proof
def _(proof: Proof, a: Vector) -> None:
    proof.induct(lambda k: mean(averaged(a, k)) == mean(a), by=unfold(mean))


@claim("dilution-limit", title="A fixed sum is diluted", at="§7.3, Proposition 7.6", expect="proved")
def dilution_limit() -> Formula:
    """If the entries have a fixed sum k, their mean k/n tends to 0 as the length n = 1, 2, … grows.

    The proposition opens by speaking of repeated averaging, and its list explains that as a growing context with a
    fixed sum. At a fixed length nothing is diluted: see `dilution-limit.repeated`.
    """
    k = real("k")
    return tends_to(map_of(Integers, lambda j: k / (j + 1)), 0)


@dilution_limit.proof
def _(proof: Proof, k: Real) -> None:
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        N = proof.obtain(Integers, lambda N: (N >= 0) & (N * ε >= abs(k)), by=witness(ceil(abs(k) / ε)))
        proof.have(
            some(Integers, lambda M: (M >= 0) & every(Integers, lambda j: implies(j >= M, abs(k / (j + 1)) < ε))),
            by=witness(N),
        )


@claim("threshold-boundary", title="The threshold is a hard boundary", at="§7.4, Proposition 7.7", expect="proved")
def threshold_boundary() -> Formula:
    """The threshold sends states above θ to 1, and those at or below θ to 0, where further thresholding leaves them.

    The text leaves θ ≥ 0 implicit: at θ = −1, the state −1 goes to 0 and then to 1. The orbit is that of the threshold
    alone; for added evidence see `dilution-hole.any-operation`.
    """
    (x, θ), times = reals("x θ"), size("times")
    given(θ >= 0)
    stays = iterate(lambda y: threshold(y, θ), times)(x) == 0
    return implies(x > θ, threshold(x, θ) == 1) & implies(x <= θ, stays)


@threshold_boundary.proof
def _(proof: Proof, x: Real, θ: Real) -> None:
    proof.induct(lambda k: implies(x <= θ, iterate(lambda y: threshold(y, θ), k)(x) == 0), start=1)
