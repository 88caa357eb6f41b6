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


@lemma("bounded-slope")
def bounded_slope() -> Formula:
    """A function whose derivative is at most L in magnitude is L-Lipschitz."""
    f, (L, s, t) = function("f", Reals, Reals), reals("L s t")
    given(every(Reals, lambda x: has_derivative(f, x, derivative(f, x)) & (abs(derivative(f, x)) <= L)))
    return abs(f(s) - f(t)) <= L * abs(s - t)


@bounded_slope.proof
def _(proof: Proof, f: Map, L: Real, s: Real, t: Real) -> None:
    with proof.block():
        a, b = reals("a b")
        given(a < b)
        c = proof.obtain(
            Reals,
            lambda c: f(b) - f(a) == derivative(f, c) * (b - a),
            by=mean_value(f=f, g=lambda x: derivative(f, x), a=a, b=b),
        )
        proof.have(abs(derivative(f, c)) <= L)
        proof.have(abs(f(b) - f(a)) <= L * (b - a))
    proof.conclude(by=[proof.last(s, t), proof.last(t, s)])


@bounded_slope.example
def _(proof: Proof) -> None:
    proof.take(f=lambda x: x, L=1, s=0, t=1)


@lemma("locally-zero")
def locally_zero() -> Formula:
    """A function that vanishes on an open interval has no slope there."""
    f, (a, b, x, slope) = function("f", Reals, Reals), reals("a b x slope")
    given(a < x, x < b, every(Reals, lambda y: implies(a < y, y < b, f(y) == 0)), has_derivative(f, x, slope))
    return slope == 0


@locally_zero.proof
def _(proof: Proof, f: Map, b: Real, x: Real, slope: Real) -> None:
    differentiable = proof.last
    with proof.block(slope != 0):
        δ = proof.obtain(Reals, lambda δ: (δ > 0) & every(Reals, lambda y: implies(
            abs(y - x) < δ, abs(f(y) - f(x) - slope * (y - x)) <= abs(slope) / 2 * abs(y - x)
        )), by=differentiable(abs(slope) / 2))
        y = proof.obtain(Reals, lambda y: both(x < y, y < b, y - x < δ), by=witness(x + smaller(δ, b - x) / 2))
        proof.have(abs(slope * (y - x)) <= abs(slope) / 2 * abs(y - x), by=witness(y))
        proof.have(false)


@lemma("chain-rule")
def chain_rule() -> Formula:
    """The slope of a composite is the product of the slopes."""
    f, g = function("f", Reals, Reals), function("g", Reals, Reals)
    x, outer, inner = reals("x outer inner")
    given(has_derivative(g, x, inner), has_derivative(f, g(x), outer))
    return has_derivative(lambda t: f(g(t)), x, outer * inner)


@chain_rule.proof
def _(proof: Proof, f: Map, g: Map, x: Real, outer: Real, inner: Real) -> None:
    proof.have((derivative(g, x) == inner) & (derivative(f, g(x)) == outer))
    proof.have(has_derivative(lambda t: f(g(t)), x, derivative(f, g(x)) * derivative(g, x)))


@lemma("local-derivative")
def local_derivative() -> Formula:
    """Functions that agree near a point have the same derivative there."""
    f, g = function("f", Reals, Reals), function("g", Reals, Reals)
    x, slope, radius = reals("x slope radius")
    given(radius > 0, every(Reals, lambda y: implies(abs(y - x) < radius, f(y) == g(y))), has_derivative(g, x, slope))
    return has_derivative(f, x, slope)


@local_derivative.proof
def _(proof: Proof, f: Map, g: Map, x: Real, slope: Real, radius: Real) -> None:
    def close(h: Map, ε: Real, δ: Real) -> Formula:
        return (δ > 0) & every(
            Reals, lambda y: implies(abs(y - x) < δ, abs(h(y) - h(x) - slope * (y - x)) <= ε * abs(y - x))
        )

    opened = unfold(has_derivative(f, x, slope))
    spelled = proof.have(every(Reals, lambda ε: implies(ε > 0, some(Reals, lambda δ: close(g, ε, δ)))), by=opened)
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        δ = proof.obtain(Reals, lambda δ: close(g, ε, δ), by=spelled(ε))
        proof.have(some(Reals, lambda η: close(f, ε, η)), by=witness(smaller(δ, radius)))
    proof.conclude(by=opened)
