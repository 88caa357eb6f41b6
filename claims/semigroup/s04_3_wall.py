"""Holes, and the boundary wall as an absorbing ball."""

from claimbook import *
from claimbook.theory.compactness import lipschitz_continuous
from claimbook.theory.continuity import continuous_at
from claimbook.theory.limits import geometric_limit, real_line_metric
from claimbook.theory.topology import continuous_on

from .dynamics import LINE, any_system, attracts, contracts_towards, converges
from .s03_yonglin import yonglin_repaired

unformalised(
    "reasoning-manifold", title="The reasoning manifold", at="§4.1, Definition 4.1",
    words="The states, with the cost of inference as their distance, form a manifold whose origin is A.",
    reason="No metric axioms or smooth structure are given, and the paper's own space of pairs (k, n) is discrete.",
    needs="a choice of charts, and a cost that is shown to be a metric.",
)
unformalised(
    "unreachable-holes", title="Unreachable holes exist", at="§4.2, Lemma 4.3", rests_on=["prior-separation"],
    words="Every non-trivial reasoning manifold with bounded prior complexity has a nonempty unreachable hole.",
    reason="Neither hypothesis is defined, and the proof assumes that its hole is nonempty. If Π fixes A, every other "
    "state is unreachable (`basin-is-reach.repaired`). If not, there may be no hole, as when Π swaps the only "
    "two states.",
    needs="definitions of non-trivial and of bounded prior complexity.",
)


@definition
def absorbs(d: Map, Π: Map, A: Value, ε: Real) -> Formula:
    """No orbit leaves the ball of radius ε around A."""
    return every(d.domain, lambda s: implies(d(s, A) < ε, d(Π(s), A) < ε))


@definition
def is_wall(d: Map, Π: Map, A: Value, ε: Real) -> Formula:
    """Definition 4.4: as s nears the sphere of radius ε from within, Π(s) tends to A."""
    return every(Reals, lambda η: implies(η > 0, some(Reals, lambda δ: (δ > 0) & every(
        d.domain, lambda s: implies(ε - δ < d(s, A), d(s, A) < ε, d(Π(s), A) < η)
    ))))


@claim(
    "boundary-wall", title="The ball's boundary is a wall", at="§4.3, proof of Theorem 4.5", expect="refuted",
    rests_on=["yonglin"],
)
def boundary_wall() -> Formula:
    """If every orbit converges to A, some ball of positive radius around A is absorbing, and its boundary is a wall in
    the sense of Definition 4.4.

    This is a sentence of the proof, and not the theorem. We grant convergence as a hypothesis, and ask for the limit of
    Definition 4.4 only from within. Halving on the line meets the two conditions that the proof lists, but it sends the
    sphere to distance ε/2, which is never 0. The proof then lets ε tend to 0, and at that radius the theorem holds for
    continuous Π: see `boundary-wall.at-the-anchor`.
    """
    d, Π, A = any_system()
    given(attracts(d, Π, A))
    return some(Reals, lambda ε: both(ε > 0, absorbs(d, Π, A, ε), is_wall(d, Π, A, ε)))


@boundary_wall.counterexample
def _(proof: Proof) -> None:
    d, Π, A = proof.take(**LINE, Π=lambda x: x / 2, A=0)
    proof.have(attracts(d, Π, A), by=[real_line_metric, yonglin_repaired(S=Reals, d=d, Π=Π, A=A, λ=0.5)])
    with proof.block():
        ε = real("ε")
        given(ε > 0, is_wall(d, Π, A, ε))
        δ = proof.obtain(Reals, lambda δ: (δ > 0) & every(
            Reals, lambda s: implies(ε - δ < d(s, A), d(s, A) < ε, d(Π(s), A) < ε / 4)
        ), by=[unfold(is_wall), witness(ε / 4)])
        proof.have(false, by=witness(ε - smaller(δ, ε) / 2))
    proof.conclude(by=real_line_metric)


@claim(
    "boundary-wall.absorbing", title="An absorbing ball from convergence alone", at="§4.3, proof of Theorem 4.5",
    expect="refuted", ours=True,
)
def absorbing_ball() -> Formula:
    """If every orbit converges to A, then some ball around A is never left.

    We ask whether convergence is enough. The witness is continuous and reaches 0 in two steps from anywhere, but first
    throws each positive state twice as far. Under the paper's equation 7, which has Π contract near A, the step holds.
    """
    d, Π, A = any_system()
    given(attracts(d, Π, A))
    return some(Reals, lambda ε: (ε > 0) & absorbs(d, Π, A, ε))


@absorbing_ball.counterexample
def _(proof: Proof) -> None:
    d, Π, A = proof.take(**LINE, Π=lambda x: -2 * larger(x, 0), A=0)
    with proof.block():
        s = real("s")
        proof.induct(lambda k: (0.5**k > 0) & either(
            (k == 0) & (iterate(Π, k)(s) == s), (k == 1) & (iterate(Π, k)(s) == Π(s)), iterate(Π, k)(s) == 0
        ), why="two steps reach 0")
        proof.have(
            converges(d, Π, s, A), by=geometric_limit(a=lambda n: d(iterate(Π, n)(s), A), limit=0, r=0.5, C=4 * abs(s))
        )
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        proof.have(~absorbs(d, Π, A, ε), by=witness(3 * ε / 4))
    proof.conclude(by=real_line_metric)


@claim(
    "boundary-wall.repaired", title="Contraction makes every ball absorbing", at="§4.3, Theorem 4.5",
    expect="proved", ours=True,
)
def boundary_wall_repaired() -> Formula:
    """If Π shrinks every distance to A, as in `yonglin.repaired`, then no orbit leaves any ball around A.

    This singles out no radius.
    """
    d, Π, A = any_system()
    λ, ε = reals("λ ε")
    given(contracts_towards(d, Π, A, λ))
    return absorbs(d, Π, A, ε)


@boundary_wall_repaired.proof
def _(proof: Proof, d: Map, Π: Map, A: Value, λ: Real) -> None:
    with proof.block():
        s = variable("s", d.domain)
        proof.have(d(s, A) >= 0)
        proof.chain(d(Π(s), A), "<=", λ * d(s, A), "<=", d(s, A))


@boundary_wall_repaired.example
def _(proof: Proof) -> None:
    proof.take(**LINE, Π=lambda x: x / 2, A=0, λ=0.5, ε=1)


@claim("boundary-wall.at-the-anchor", title="The wall of radius 0", at="§4.3, Theorem 4.5", expect="proved", ours=True)
def wall_at_anchor() -> Formula:
    """If Π is continuous and fixes A, then Π(s) tends to A as s does, so the anchor alone meets Definition 4.4.

    This follows the proof's last line, which lets ε tend to 0. Such a wall encloses nothing, and does not depend on
    convergence.
    """
    d, Π, A = any_system()
    η = real("η")
    given(continuous_on(d, d, Π, map_of(d.domain, lambda s: true)), Π(A) == A, η > 0)
    return some(Reals, lambda δ: (δ > 0) & every(d.domain, lambda s: implies(d(s, A) < δ, d(Π(s), A) < η)))


@wall_at_anchor.proof
def _(proof: Proof, d: Map, Π: Map, A: Value, η: Real) -> None:
    proof.conclude(by=continuous_at(d=d, K=map_of(d.domain, lambda s: true), e=d, f=Π, x=A, ε=η))


@wall_at_anchor.example
def _(proof: Proof) -> None:
    d, Π, *_ = proof.take(**LINE, Π=lambda x: x / 2, A=0, η=1)
    proof.conclude(by=[real_line_metric, lipschitz_continuous(d=d, e=d, f=Π, K=lambda s: true, L=1)])
