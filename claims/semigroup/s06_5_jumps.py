"""Proposition 6.9: jumps away from the anchor."""

from collections.abc import Callable

from claimbook import *
from claimbook.theory.limits import tends_to
from claimbook.theory.norms import euclidean_norm, norm

unformalised(
    "prior-jump-span", title="Jumps lie along secondary components", at="§6.6.1, Proposition 6.9",
    words="The perturbation of a prior jump is a combination of the principal components 2 to k.",
    reason="Definition 6.8 says so already, so there is nothing to check.",
    needs="a definition of a jump that does not mention the components.",
)


def any_jumps() -> tuple[Vector, Map, Map]:
    """Declare a process of Definition 6.8: its anchor, states and jumps."""
    d = size("d")
    A, (s, Δ) = vector("A", d), variables("s Δ", Maps(Integers, Vectors(d)))
    given(every(Integers, lambda t: s(t + 1) == A + Δ(t)))
    return A, s, Δ


def vanishes(x: Callable[[Real], Vector]) -> Formula:
    return tends_to(map_of(Integers, lambda t: norm(x(t))), 0)


@claim(
    "prior-jump-limit", title="Jumps return to the anchor", at="§6.6.1, Interpretation",
    expect="proved", rests_on=["yonglin"],
)
def prior_jump_limit() -> Formula:
    """The process s(t + 1) = A + Δ(t) tends to A exactly when the jumps Δ(t) tend to 0.

    The condition on the jumps is ours. That each jump is temporary, as the text has it, is not enough: see
    `prior-jump-limit.as-printed`.
    """
    A, s, Δ = any_jumps()
    return iff(vanishes(lambda t: s(t + 1) - A), vanishes(Δ))


@prior_jump_limit.proof
def _(proof: Proof, A: Vector, s: Map, Δ: Map) -> None:
    proof.have(every(Integers, lambda t: norm(s(t + 1) - A) == norm(Δ(t))), by=unfold(euclidean_norm))
    proof.have(map_of(Integers, lambda t: norm(s(t + 1) - A)) == map_of(Integers, lambda t: norm(Δ(t))))


@prior_jump_limit.example
def _(proof: Proof) -> None:
    proof.take(A=[1, 0], s=lambda t: [1, 0], Δ=lambda t: [0, 0])


@claim(
    "prior-jump-limit.as-printed", title="Temporary jumps are enough", at="§6.6.1, Interpretation", expect="refuted",
    rests_on=["yonglin"],
)
def prior_jump_as_printed() -> Formula:
    """If every jump is followed at once by a return to A, the process s(t + 1) = A + Δ(t) tends to A.

    The text calls each jump temporary, and takes the limit from Theorem 3.3. We grant the first in a strong form. The
    witness jumps along v₂ at every other step, for ever.
    """
    A, s, _ = any_jumps()
    given(every(Integers, lambda t: (s(t) == A) | (s(t + 1) == A)))
    return vanishes(lambda t: s(t + 1) - A)


@prior_jump_as_printed.counterexample
def _(proof: Proof) -> None:
    def parity(t: Real) -> Real:
        return t - 2 * floor(t / 2)

    A, s, _ = proof.take(A=[1, 0], s=lambda t: [1, parity(t)], Δ=lambda t: [0, parity(t + 1)])
    with proof.block(vanishes(lambda t: s(t + 1) - A)):
        N = proof.obtain(
            Integers, lambda N: every(Integers, lambda t: implies(t >= N, abs(norm(s(t + 1) - A)) < 1)), by=witness(1)
        )
        proof.have(norm(s(2 * abs(N) + 1) - A) == 1, by=unfold(euclidean_norm))
        proof.have(false, by=witness(2 * abs(N)))
