"""Proposition 6.9: jumps away from the anchor."""

from claimbook import *
from claimbook.theory.limits import geometric_limit, tends_to
from claimbook.theory.norms import euclidean_norm, norm

AT = "§6.6.1, Interpretation"

unformalised(
    "prior-jump-span", title="Jumps lie along secondary components", at="§6.6.1, Proposition 6.9",
    words="The perturbation of a prior jump is a combination of the principal components 2 to k.",
    reason="Definition 6.8 says so already, so there is nothing to check.",
    needs="a definition of a jump that does not mention the components.",
)
unformalised(
    "prior-jump-limit", title="Jumps return to the anchor", at=AT, rests_on=["yonglin"],
    words="Reasoning explores the secondary directions for a time, and its states tend to the anchor A.",
    reason="The text takes the limit from Theorem 3.3. If the states are an orbit of the reasoning operator, that step "
    "is sound, so this stands or falls with the theorem. A condition that suffices is in `prior-jump-limit.repaired`.",
    needs="a law for the jumps, or the conditions under which Theorem 3.3 is meant to hold.",
)


@claim("prior-jump-limit.repaired", title="Jumps that die away", at=AT, expect="proved", ours=True)
def damped_jumps() -> Formula:
    """In the process s(t + 1) = A + Δ(t), let each jump be at most λ < 1 times the distance of s(t) from A, plus a
    fresh disturbance of at most Cλᵗ. Then s(t) tends to A.

    So reasoning may leave the anchor again and again, provided that the disturbances fade.
    """
    d = size("d")
    A, (s, Δ), (λ, C) = vector("A", d), variables("s Δ", Maps(Integers, Vectors(d))), reals("λ C")
    given(0 < λ, λ < 1, C >= 0)
    given(every(Integers, lambda t: implies(
        t >= 0, (s(t + 1) == A + Δ(t)) & (norm(Δ(t)) <= λ * norm(s(t) - A) + C * λ**t)
    )))
    return tends_to(map_of(Integers, lambda t: norm(s(t) - A)), 0)


@damped_jumps.proof
def _(proof: Proof, A: Vector, s: Map, Δ: Map, λ: Real, C: Real) -> None:
    away = map_of(Integers, lambda t: norm(s(t) - A))
    r = proof.obtain(Reals, lambda r: (λ < r) & (r < 1), by=witness((1 + λ) / 2))
    B = proof.obtain(Reals, lambda B: (B >= away(0)) & (B * (r - λ) >= C), by=witness(away(0) + C / (r - λ)))
    slower = proof.induct(lambda t: (0 < λ**t) & (λ**t <= r**t))
    with proof.induction(lambda t: away(t) <= r**t * B) as t:
        proof.have((s(t + 1) == A + Δ(t)) & (norm(Δ(t)) <= λ * away(t) + C * λ**t), by=witness(t))
        proof.chain(
            away(t + 1),
            "==", norm(Δ(t)), unfold(euclidean_norm),
            "<=", λ * r**t * B + C * r**t, slower(t),
            "<=", r ** (t + 1) * B, slower(t),
        )
    proof.conclude(by=geometric_limit(a=away, limit=0, r=r, C=B))


@damped_jumps.example
def _(proof: Proof) -> None:
    proof.take(A=[1, 2], s=lambda t: [1, 2 + 2 * 0.5**t], Δ=lambda t: [0, 0.5**t], λ=0.5, C=1)
