"""The derivatives of the metric and of its Christoffel symbols, in closed form and in every dimension."""

from claimbook import *
from claimbook.theory.calculus import local_derivative

from .geometry import (
    any_metric,
    christoffel,
    delta,
    differentiates_metric,
    differentiates_symbols,
    inverse,
    is_partial,
    metric,
    moved,
    scale,
    square,
)


@definition
def spokes(x: Vector, k: Integer, i: Integer, j: Integer) -> Real:
    """The pattern of the Christoffel symbols."""
    return delta(k, j) * x[i] + delta(k, i) * x[j] - delta(i, j) * x[k]


def metric_slope(α: Real, x: Vector, l: Real, i: Real, j: Real) -> Real:
    return -α * x[l] * inverse(square(x)) * metric(α, x, i, j)


def symbol_value(α: Real, x: Vector, k: Real, i: Real, j: Real) -> Real:
    return -α / 2 * inverse(square(x)) * spokes(x, k, i, j)


@definition
def spokes_slope(l: Integer, k: Integer, i: Integer, j: Integer) -> Real:
    """Its derivative along the axis l."""
    return delta(k, j) * delta(i, l) + delta(k, i) * delta(j, l) - delta(i, j) * delta(k, l)


def symbol_slope(α: Real, x: Vector, l: Real, k: Real, i: Real, j: Real) -> Real:
    u = inverse(square(x))
    return -α / 2 * (u * spokes_slope(l, k, i, j) - 2 * x[l] * u**2 * spokes(x, k, i, j))


@definition
def metric_slopes(α: Real, x: Vector) -> Array:
    """The partial derivatives of the metric, in closed form."""
    n = x.size
    return array_of(n, lambda l: matrix_of(n, n, lambda i, j: metric_slope(α, x, l, i, j)))


@definition
def symbol_slopes(α: Real, x: Vector) -> Array:
    """The partial derivatives of the Christoffel symbols, in closed form."""
    n = x.size
    return array_of(n, lambda l, k: matrix_of(n, n, lambda i, j: symbol_slope(α, x, l, k, i, j)))


@lemma("radial-slope")
def radial_slope() -> Formula:
    """The partial derivative of a function of r², times a linear factor."""
    x = vector("x", n := size("n"))
    l, f, F = index("l", n), function("f", Reals, Reals), function("F", Reals, Reals)
    D, P, Q = reals("D P Q")
    given(square(x) > 0, has_derivative(F, square(x), D))
    given(every(Reals, lambda t: implies(square(moved(x, l, t)) > 0, f(t) == F(square(moved(x, l, t))) * (P + t * Q))))
    return has_derivative(f, 0, 2 * x[l] * D * P + F(square(x)) * Q)


@radial_slope.proof
def _(proof: Proof, n: Real, x: Vector, l: Real, f: Map, F: Map, D: Real, P: Real, Q: Real) -> None:
    s, a = square(x), x[l]
    path = map_of(Reals, lambda t: s + 2 * t * a + t**2)
    along = proof.have(every(Reals, lambda t: square(moved(x, l, t)) == path(t)), by=unfold(square, moved))
    radius = proof.obtain(Reals, lambda r: (r > 0) & (2 * r * abs(a) <= s), by=witness(s / (2 * abs(a) + 1)))
    with proof.block():
        t = real("t")
        given(abs(t) < radius)
        proof.have(path(t) > 0)
        proof.have(f(t) == F(path(t)) * (P + t * Q), by=[along(t), witness(t)])
    slope = 2 * a * D * P + F(s) * Q
    proof.have(has_derivative(lambda t: F(path(t)) * (P + t * Q), 0, slope))
    proof.conclude(by=local_derivative(f=f, g=lambda t: F(path(t)) * (P + t * Q), x=0, slope=slope, radius=radius))


@lemma("scale-slopes")
def scale_slopes() -> Formula:
    """The derivatives of r^(−α) and of 1/r², with respect to r²."""
    α, s = reals("α s")
    given(s > 0)
    power = has_derivative(lambda u: scale(α, u), s, -α / 2 * inverse(s) * scale(α, s))
    return power & has_derivative(lambda u: inverse(u), s, -(inverse(s) ** 2))


@scale_slopes.proof
def _(proof: Proof, α: Real, s: Real) -> None:
    pairs = [
        (lambda u: scale(α, u), lambda u: exp(-α / 2 * log(u)), -α / 2 * inverse(s) * scale(α, s)),
        (lambda u: inverse(u), lambda u: 1 / u, -(inverse(s) ** 2)),
    ]
    for f, g, slope in pairs:
        proof.have(has_derivative(g, s, slope), by=unfold(scale, inverse))
        proof.have(has_derivative(f, s, slope), by=local_derivative(f=f, g=g, x=s, slope=slope, radius=s))


def any_point() -> tuple[Real, Vector, Real]:
    n, α = size("n"), real("α")
    x = vector("x", n)
    given(square(x) > 0)
    return n, x, α


@lemma("metric-partials")
def metric_partials() -> Formula:
    """The partial derivatives of the metric."""
    n, x, α = any_point()
    l, i, j = indices("l i j", n)
    return is_partial(lambda y: metric(α, y, i, j), x, l, metric_slope(α, x, l, i, j))


@metric_partials.proof
def _(proof: Proof, x: Vector, α: Real, l: Real, i: Real, j: Real) -> None:
    s = square(x)
    D = -α / 2 * inverse(s) * scale(α, s)
    proof.have(has_derivative(lambda u: scale(α, u), s, D), by=scale_slopes(α=α, s=s))
    proof.conclude(by=radial_slope(
        x=x, l=l, f=lambda t: metric(α, moved(x, l, t), i, j), F=lambda u: scale(α, u), D=D, P=delta(i, j), Q=0
    ))


@lemma("christoffel-values")
def christoffel_values() -> Formula:
    """The Christoffel symbols in closed form."""
    n, α, dg = any_metric()
    x, (k, i, j) = vector("x", n), indices("k i j", n)
    given(square(x) > 0)
    return christoffel(α, dg, x, k, i, j) == symbol_value(α, x, k, i, j)


@christoffel_values.proof
def _(proof: Proof, n: Real, α: Real, dg: Map, x: Vector, k: Real, i: Real, j: Real) -> None:
    known = proof.have(
        every(n, lambda l, a, b: is_partial(lambda y: metric(α, y, a, b), x, l, dg(x)[l, a, b])),
        by=[unfold(differentiates_metric), witness(x)],
    )
    for l, a, b in ((i, k, j), (j, k, i), (k, i, j)):
        proof.have(
            dg(x)[l, a, b] == metric_slope(α, x, l, a, b), by=[known(l, a, b), metric_partials(x=x, α=α, l=l, i=a, j=b)]
        )
    proof.chain(
        christoffel(α, dg, x, k, i, j),
        "==", (dg(x)[i, k, j] + dg(x)[j, k, i] - dg(x)[k, i, j]) / scale(α, square(x)) / 2, unfold(christoffel),
        "==", symbol_value(α, x, k, i, j), unfold(spokes),
    )


@lemma("christoffel-partials")
def christoffel_partials() -> Formula:
    """The partial derivatives of the Christoffel symbols."""
    n, α, dg = any_metric()
    x, (l, k, i, j) = vector("x", n), indices("l k i j", n)
    given(square(x) > 0)
    return is_partial(lambda y: christoffel(α, dg, y, k, i, j), x, l, symbol_slope(α, x, l, k, i, j))


@christoffel_partials.proof
def _(proof: Proof, α: Real, dg: Map, x: Vector, l: Real, k: Real, i: Real, j: Real) -> None:
    s, P, Q = square(x), -α / 2 * spokes(x, k, i, j), -α / 2 * spokes_slope(l, k, i, j)
    f = map_of(Reals, lambda t: christoffel(α, dg, moved(x, l, t), k, i, j))
    with proof.block():
        t = real("t")
        y = moved(x, l, t)
        given(square(y) > 0)
        proof.chain(
            f(t),
            "==", symbol_value(α, y, k, i, j), christoffel_values(α=α, dg=dg, x=y, k=k, i=i, j=j),
            "==", inverse(square(y)) * (P + t * Q), unfold(spokes, spokes_slope, moved),
        )
    proof.have(has_derivative(lambda u: inverse(u), s, -(inverse(s) ** 2)), by=scale_slopes(α=α, s=s))
    proof.conclude(by=radial_slope(x=x, l=l, f=f, F=lambda u: inverse(u), D=-(inverse(s) ** 2), P=P, Q=Q))


@lemma("spoke-sums")
def spoke_sums() -> Formula:
    """The four contractions that make up the Ricci tensor."""
    x = vector("x", n := size("n"))
    i, j = indices("i j", n)
    outer, trace = x[i] * x[j], square(x) * delta(i, j)
    return both(
        total(n, lambda k: spokes_slope(k, k, i, j) - spokes_slope(j, k, i, k)) == (2 - 2 * n) * delta(i, j),
        total(n, lambda k: x[k] * spokes(x, k, i, j) - x[j] * spokes(x, k, i, k)) == (2 - n) * outer - trace,
        total((n, n), lambda k, l: spokes(x, k, k, l) * spokes(x, l, i, j)) == n * (2 * outer - trace),
        total((n, n), lambda k, l: spokes(x, k, j, l) * spokes(x, l, i, k)) == (n + 2) * outer - 2 * trace,
    )


@spoke_sums.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(spokes, spokes_slope, square))


@lemma("closed-forms-differentiate")
def closed_forms() -> Formula:
    """The closed forms are the partial derivatives of the metric and of its Christoffel symbols."""
    n, α = size("n"), real("α")
    dg, dΓ = closed_form_maps(n, α)
    return differentiates_metric(α, dg) & differentiates_symbols(α, dg, dΓ)


def closed_form_maps(n: Real | int, α: Number) -> tuple[Map, Map]:
    return map_of(Vectors(n), lambda x: metric_slopes(α, x)), map_of(Vectors(n), lambda x: symbol_slopes(α, x))


@closed_forms.proof
def _(proof: Proof, n: Real, α: Real) -> None:
    dg, dΓ = closed_form_maps(n, α)
    with proof.block():
        x = vector("x", n)
        given(square(x) > 0)
        l, i, j = indices("l i j", n)
        proof.have(dg(x)[l, i, j] == metric_slope(α, x, l, i, j), by=unfold(metric_slopes))
        proof.have(
            is_partial(lambda y: metric(α, y, i, j), x, l, dg(x)[l, i, j]), by=metric_partials(x=x, α=α, l=l, i=i, j=j)
        )
    proof.have(differentiates_metric(α, dg), by=unfold(differentiates_metric))
    with proof.block():
        x = vector("x", n)
        given(square(x) > 0)
        l, k, i, j = indices("l k i j", n)
        proof.have(dΓ(x)[l, k, i, j] == symbol_slope(α, x, l, k, i, j), by=unfold(symbol_slopes))
        proof.have(
            is_partial(lambda y: christoffel(α, dg, y, k, i, j), x, l, dΓ(x)[l, k, i, j]),
            by=christoffel_partials(α=α, dg=dg, x=x, l=l, k=k, i=i, j=j),
        )
    proof.have(differentiates_symbols(α, dg, dΓ), by=unfold(differentiates_symbols))


def take_metric(proof: Proof, n: int, α: float, *, curvature: bool = True, **other: object) -> tuple[Map, Map]:
    dg, dΓ = closed_form_maps(n, α)
    proof.take(n=n, α=α, dg=dg, **({"dΓ": dΓ} if curvature else {}), **other)
    proof.have(differentiates_metric(α, dg) & differentiates_symbols(α, dg, dΓ), by=closed_forms(n=n, α=α))
    return dg, dΓ
