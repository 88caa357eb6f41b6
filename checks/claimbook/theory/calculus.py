"""The mean value theorem, in the forms that proofs use."""

from claimbook import *
from claimbook.authoring.hints import axiom


@lemma("mean-value")
def mean_value() -> Formula:
    """A function with slope g on an interval has its mean slope at some inner point."""
    f, g = function("f", Reals, Reals), function("g", Reals, Reals)
    a, b = reals("a b")
    given(a < b, every(Reals, lambda x: implies(a <= x, x <= b, has_derivative(f, x, g(x)))))
    return some(Reals, lambda c: both(a < c, c < b, f(b) - f(a) == g(c) * (b - a)))


@mean_value.proof
def _(proof: Proof, f: Map, g: Map, a: Real, b: Real) -> None:
    proof.conclude(by=axiom("mean_value")(f, g, a, b))
