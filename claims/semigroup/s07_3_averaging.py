"""Propositions 7.6 and 7.7: dilution as averaging, and the threshold as a boundary."""

from claimbook import *
from claimbook.theory.limits import kept_from_limit, tends_to

from .dilution import mean, threshold


def averaged(a: Vector, times: Real) -> Vector:
    """Each entry replaced by the mean, so many times."""
    return recurrence(a, lambda k, b: vector_of(a.size, lambda i: mean(b)))(times)


@claim(
    "dilution-by-averaging.repaired", title="Averaging again changes nothing", at="§7.3, Proposition 7.6",
    expect="proved",
)
def averaging_keeps_mean() -> Formula:
    """However often a state is averaged, its mean stays the same."""
    a, times = vector("a", size("n")), integer("times")
    given(times >= 0)
    return mean(averaged(a, times)) == mean(a)


@averaging_keeps_mean.proof
def _(proof: Proof, a: Vector) -> None:
    proof.induct(lambda k: mean(averaged(a, k)) == mean(a), by=unfold(mean))


@claim("dilution-by-averaging", title="Dilution is repeated averaging", at="§7.3, Proposition 7.6", expect="refuted")
def dilution_by_averaging() -> Formula:
    """Applying the averaging generator again and again dilutes the mean of a state to 0.

    This reading of the proposition's first sentence is ours: so that it can be repeated, averaging puts the mean in
    each entry. Dilution comes from padding, as the rest of the proposition says: see `dilution-limit`.
    """
    a = vector("a", size("n"))
    return tends_to(map_of(Integers, lambda k: mean(averaged(a, k))), 0)


@dilution_by_averaging.counterexample
def _(proof: Proof) -> None:
    a = proof.take(a=[1, 0])
    proof.have(mean(a) == 0.5)
    proof.have(every(Integers, lambda k: implies(k >= 0, mean(averaged(a, k)) == 0.5)), by=averaging_keeps_mean(a=a))
    proof.conclude(by=kept_from_limit(a=lambda k: mean(averaged(a, k)), limit=0, gap=0.5))


@claim("dilution-limit", title="A fixed sum is diluted", at="§7.3, Proposition 7.6", expect="proved")
def dilution_limit() -> Formula:
    """If the entries have a fixed sum k, their mean k/n tends to 0 as the length n = 1, 2, … grows."""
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
