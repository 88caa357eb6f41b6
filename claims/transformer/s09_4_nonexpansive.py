"""§9: with ε = 1 the same normalisation is nonexpansive."""

from claimbook import *
from claimbook.theory.calculus import bounded_slope
from claimbook.theory.normalisation import centred, normalised, rms_norm
from claimbook.theory.norms import euclidean_norm
from claimbook.theory.topology import converges_uniformly, real_distance, uniformly_within

from .width_two import INTERVAL, h


@claim("nonexpansive-iterates", title="At ε = 1 the iterates behave", at="§9", expect="proved")
def nonexpansive_iterates() -> Formula:
    """The map h is nonexpansive, its m-th iterate is t/√(1 + m t²), and on [-1, 1] that is largest at t = 1, where it
    is 1/√(1 + m)."""
    (s, t), m = reals("s t"), integer("m")
    given(m >= 0)
    return both(
        abs(h(s) - h(t)) <= abs(s - t),
        iterate(h, m)(t) == t / sqrt(1 + m * t**2),
        implies(abs(t) <= 1, abs(iterate(h, m)(t)) <= 1 / sqrt(1 + m)),
        iterate(h, m)(1) == 1 / sqrt(1 + m),
    )


@nonexpansive_iterates.proof
def _(proof: Proof, s: Real, t: Real, m: Real) -> None:
    proof.have(abs(h(s) - h(t)) <= abs(s - t), by=[bounded_slope(f=h, L=1, s=s, t=t), unfold(h)])
    with proof.block():
        x = real("x")
        with proof.induction(lambda k: iterate(h, k)(x) == x / sqrt(1 + k * x**2)) as k:
            proof.have(h(x / sqrt(1 + k * x**2)) == x / sqrt(1 + (k + 1) * x**2), by=h_step(x=x, k=k))
        proof.have(iterate(h, m)(x) == x / sqrt(1 + m * x**2), by=proof.last(m))
    closed_form = proof.last
    proof.have(implies(abs(t) <= 1, abs(t / sqrt(1 + m * t**2)) <= 1 / sqrt(1 + m)), by=h_largest(t=t, m=m))
    proof.conclude(by=[closed_form(t), closed_form(1)])


@lemma("h-step")
def h_step() -> Formula:
    """One more step of h adds 1 to the coefficient under the root."""
    x, k = reals("x k")
    given(k >= 0)
    return h(x / sqrt(1 + k * x**2)) == x / sqrt(1 + (k + 1) * x**2)


@lemma("h-largest")
def h_largest() -> Formula:
    """The closed form is largest at the ends of the interval."""
    t, m = reals("t m")
    given(m >= 0)
    return implies(abs(t) <= 1, abs(t / sqrt(1 + m * t**2)) <= 1 / sqrt(1 + m))


@claim("nonexpansive-iterates.layernorm", title="The map h is LayerNorm at ε = 1", at="§9", expect="proved")
def h_is_layernorm() -> Formula:
    """With ε = 1, unit gains and no bias, LayerNorm takes the row (t, -t) to (h(t), -h(t))."""
    t = real("t")
    return normalised(vector_of([t, -t]), 1) == [h(t), -h(t)]


@h_is_layernorm.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(rms_norm, centred, euclidean_norm, h))


@claim("nonexpansive-iterates.uniform", title="The iterates vanish uniformly", at="§9", expect="proved")
def vanish_uniformly() -> Formula:
    """On [-1, 1] the iterates of h converge uniformly to zero."""
    return converges_uniformly(
        real_distance(), map_of(Integers, lambda m: iterate(h, m)), map_of(Reals, lambda t: 0), INTERVAL
    )


@vanish_uniformly.proof
def _(proof: Proof) -> None:
    zero = map_of(Reals, lambda t: 0)
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        N = proof.obtain(Integers, lambda N: (N >= 0) & (N * ε**2 >= 1), by=witness(ceil(1 / ε**2)))
        with proof.block():
            k, t = integer("k"), real("t")
            given(k >= N, abs(t) <= 1)
            proof.chain(abs(iterate(h, k)(t)), "<=", 1 / sqrt(1 + k), nonexpansive_iterates(s=t, t=t, m=k), "<=", ε)
        proof.have(some(Integers, lambda N: (N >= 0) & every(
            Integers, lambda k: implies(k >= N, uniformly_within(real_distance(), iterate(h, k), zero, INTERVAL, ε))
        )), by=witness(N))
