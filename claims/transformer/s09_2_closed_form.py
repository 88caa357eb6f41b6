"""Proposition 4: the iterates of width-two LayerNorm, in closed form."""

from claimbook import *

from .width_two import g


def closed_form(t: Real, m: Real) -> Formula:
    decay = (exact(1) / 4) ** m
    return (iterate(g, m)(t) * t > 0) & (1 / iterate(g, m)(t) ** 2 == decay / t**2 + 4 * (1 - decay) / 3)


@claim(
    "iterate-closed-form",
    title="The iterates in closed form",
    at="§9, Proposition 4",
    expect="proved",
    rebuilt=True,
    headline=True,
)
def iterate_closed_form() -> Formula:
    """Each iterate of g keeps the sign of t, and its inverse square moves from 1/t² towards 4/3 by a factor 4 a
    step."""
    t, m = real("t"), integer("m")
    given(t != 0, m >= 0)
    return closed_form(t, m)


@iterate_closed_form.proof
def _(proof: Proof, t: Real) -> None:
    with proof.block():
        u = real("u")
        given(u != 0)
        proof.have((g(u) * u > 0) & (1 / g(u) ** 2 == 1 + 1 / (4 * u**2)), why="by substitution")
    proof.induct(lambda k: closed_form(t, k))
