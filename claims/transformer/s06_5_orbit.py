"""§6: an orbit that never collapses over the reals, and soon does in floating point."""

import math

from claimbook import *
from claimbook.theory.softmax import softmax

from .two_tokens import A as two_token_matrix


@claim("antisymmetric-orbit", title="The antisymmetric orbit", at="§6", expect="proved")
def antisymmetric_orbit() -> Formula:
    """The two-token head takes (-a, a) to (-a tanh a², a tanh a²), and from a > 0 the orbit is never zero.

    That rounding can take the orbit to zero is `antisymmetric-orbit.rounded`.
    """
    a, m = real("a"), integer("m")
    given(m >= 0)
    step = map_of(Reals, lambda b: b * tanh(b**2))
    return (two_token_matrix(-a, a) @ vector_of([-a, a]) == [-step(a), step(a)]) & implies(
        a > 0, iterate(step, m)(a) > 0
    )


@antisymmetric_orbit.proof
def _(proof: Proof, a: Real) -> None:
    step = map_of(Reals, lambda b: b * tanh(b**2))
    proof.have(tanh(a**2) == (exp(a**2) - exp(-(a**2))) / (exp(a**2) + exp(-(a**2))))
    proof.have(
        two_token_matrix(-a, a) @ vector_of([-a, a]) == [-step(a), step(a)], by=unfold(two_token_matrix, softmax)
    )
    proof.induct(lambda k: implies(a > 0, iterate(step, k)(a) > 0))


@computed
def rounds_to_zero(m: int) -> bool:
    """Whether m steps of a ↦ a tanh a² from 1 give exactly zero in double precision."""
    a = 1.0
    for _ in range(m):
        a *= math.tanh(a * a)
    return a == 0


@claim(
    "antisymmetric-orbit.rounded", title="Floating point does reach zero", at="§6", expect="bounded",
    sizes={"m": [8, 9]},
)
def rounded_orbit() -> Formula:
    """In double precision, the orbit from a = 1 is nonzero after eight steps and zero after nine.

    The starting point and the format are ours.
    """
    m = size("m")
    return iff(rounds_to_zero(m), m >= 9)
