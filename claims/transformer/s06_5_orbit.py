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
    """Whether m steps of the two-token softmax head from (-1, 1) give exactly (0, 0) in double precision."""

    def attended(query: float, tokens: list[float]) -> float:
        weights = [math.exp(query * key) for key in tokens]
        return sum(weight / sum(weights) * value for weight, value in zip(weights, tokens, strict=True))

    state = [-1.0, 1.0]
    for _ in range(m):
        state = [attended(token, state) for token in state]
    return state == [0, 0]


@claim(
    "antisymmetric-orbit.rounded", title="Floating point does reach zero", at="§6", expect="bounded",
    sizes={"m": range(1, 8)},
)
def rounded_orbit() -> Formula:
    """In double precision, the head's orbit from a = 1 is nonzero for five steps, and zero from the sixth.

    We chose the starting point and the format. The head is computed as written, by softmax and a weighted sum. Once a²
    is too small to change exp(a²), both weights are exactly 1/2.
    """
    m = size("m")
    return iff(rounds_to_zero(m), m >= 6)
