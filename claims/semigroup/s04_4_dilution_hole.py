"""Proposition 4.8, the dilution hole, with its proof in the appendix."""

from fractions import Fraction

from claimbook import *

from . import simulator
from .dilution import THETA, any_state, critical, output
from .s02_critical_length import critical_length


@claim(
    "dilution-hole", title="The dilution hole", at="§4.4, Proposition 4.8",
    expect="proved",
)
def dilution_hole() -> Formula:
    """In every state (k, n) with n ≥ ⌈k/θ⌉, the thresholded mean is 0.

    The text leaves θ > 0 and n ≥ 1 implicit. By `critical-length` the converse holds too.
    """
    k, n, θ = any_state()
    given(n >= critical(k, θ))
    return output(k, n, θ) == 0


@dilution_hole.proof
def _(proof: Proof, k: Real, n: Real, θ: Real) -> None:
    proof.conclude(by=critical_length(k=k, n=n, θ=θ))


@claim("dilution-hole.equation-17", title="The strict inequality", at="§4.4, equation 17", expect="refuted")
def equation_17() -> Formula:
    """At the critical length the mean is strictly below θ.

    It equals θ whenever k/θ is an integer. The slip is harmless, and the appendix has it right:
    see `dilution-hole.equality-case`.
    """
    k, θ = size("k"), real("θ")
    given(θ > 0)
    return k / critical(k, θ) < θ


@equation_17.counterexample
def _(proof: Proof) -> None:
    proof.take(k=3, θ=THETA)


def any_operations() -> tuple[Real, Real]:
    """Declare how often g_add and g_pad are applied. They commute, so their order does not matter."""
    adds, pads = integers("adds pads")
    given(adds >= 0, pads >= 0)
    return adds, pads


@claim(
    "dilution-hole.any-operation", title="If evidence may be added too", at="Appendix A.1", expect="refuted", ours=True,
)
def any_operation() -> Formula:
    """From a state in the hole, the output is 0 whatever additions and padding come before the threshold.

    The paper claims less. Its proposition is "for fixed k", and the appendix rules out further operations because
    "thresholding is final". Both hold: see `dilution-hole` and `threshold-boundary`. Our wider reading shows that the
    qualifiers are needed. The appendix's g_add takes the critical state (2, 14) to (3, 15), whose mean is 0.2.
    """
    k, n, θ = any_state()
    adds, pads = any_operations()
    given(n >= critical(k, θ))
    return output(k + adds, n + adds + pads, θ) == 0


@any_operation.counterexample
def _(proof: Proof) -> None:
    proof.take(k=2, n=14, θ=THETA, adds=1, pads=0)


@claim(
    "dilution-hole.repaired", title="Padding never leaves the hole", at="§4.4; Appendix A.1",
    expect="proved", ours=True,
)
def repaired() -> Formula:
    """Padding never leaves the hole. But if θ < 1, enough additions leave it from every state.

    The statement gives the exact number of additions.
    """
    k, n, θ = any_state()
    adds, pads = any_operations()
    given(n >= critical(k, θ))
    escapes = iff(output(k + adds, n + adds, θ) == 1, adds > (θ * n - k) / (1 - θ))
    return (output(k, n + pads, θ) == 0) & implies(θ < 1, escapes)


@repaired.proof
def _(proof: Proof, k: Real, n: Real, θ: Real, adds: Real, pads: Real) -> None:
    proof.have(output(k, n + pads, θ) == 0, by=dilution_hole(k=k, n=n + pads, θ=θ))
    proof.have(iff((k + adds) / (n + adds) > θ, adds * (1 - θ) > θ * n - k))
    proof.have(implies(θ < 1, iff(adds * (1 - θ) > θ * n - k, adds > (θ * n - k) / (1 - θ))))


@claim(
    "dilution-hole.equation-81", title="The appendix's first bound", at="Appendix A.1, equation 81", expect="refuted",
)
def equation_81() -> Formula:
    """For k > θ, the ratio θk/(k − θ) is below θ.

    It is always above θ: see `dilution-hole.equation-81-reversed`. The appendix goes on to a second argument, which
    holds.
    """
    k, θ = size("k"), real("θ")
    given(θ > 0, k > θ)
    return θ * k / (k - θ) < θ


@equation_81.counterexample
def _(proof: Proof) -> None:
    proof.take(k=2, θ=THETA)


@claim(
    "dilution-hole.equation-81-reversed", title="The first bound, reversed", at="Appendix A.1, equation 81",
    expect="proved", ours=True,
)
def equation_81_reversed() -> Formula:
    """For k > θ > 0, the ratio θk/(k − θ) is above θ."""
    k, θ = size("k"), real("θ")
    given(θ > 0, k > θ)
    return θ * k / (k - θ) > θ


@claim(
    "dilution-hole.equation-82", title="The appendix's second bound", at="Appendix A.1, equation 82", expect="proved",
)
def equation_82() -> Formula:
    """If n ≥ k/θ, then the mean k/n is below k/(k/θ − 1).

    This needs k > θ, which the text states only for equation 81. The bound exceeds θ, so it does not give the
    proposition.
    """
    k, n, θ = any_state()
    given(k > θ, n >= k / θ)
    return k / n < k / (k / θ - 1)


@claim(
    "dilution-hole.equality-case", title="When the mean equals θ", at="Appendix A.1, equations 83–85", expect="proved",
)
def equality_case() -> Formula:
    """In the hole, the mean is at most θ, with equality only if k/θ is an integer, and the output is 0."""
    k, n, θ = any_state()
    given(k >= 1, n >= critical(k, θ))
    return both(k / n <= θ, implies(k / n == θ, k / θ == floor(k / θ)), output(k, n, θ) == 0)


@equality_case.proof
def _(proof: Proof, k: Real, n: Real, θ: Real) -> None:
    proof.have(output(k, n, θ) == 0, by=dilution_hole(k=k, n=n, θ=θ))
    with proof.block(k / n == θ):
        proof.chain(k / θ, "==", n, "==", floor(k / θ))


@computed
def simulated_hole(k: int, percent: int) -> int:
    """The shortest context, up to 200, from which the simulator's padding, mean and threshold never output 1."""
    machine = simulator.Simulator(Fraction(percent, 100), longest=200)
    return min(state.n for state in machine.holes(k, [simulator.pad]))


@claim(
    "dilution-hole.simulator", title="The simulator finds the same hole", at="§8.1, Experiment 3; Appendix A.1",
    expect="bounded", sizes={"k": [1, 2, 3, 7], "percent": [15, 35, 50]},
)
def simulator_agrees() -> Formula:
    """The hole that a search of the semigroup's orbits finds begins at ⌈k/θ⌉, for a threshold θ in percent.

    The paper's simulator is on pages that our copy lacks. Ours is built from the four generators of the appendix, in
    exact arithmetic. It shows what the model predicts, and nothing about a trained network.
    """
    k, percent = sizes("k percent")
    given(percent < 100, 100 * k <= 200 * percent)
    return critical(k, percent / 100) == simulated_hole(k, percent)
