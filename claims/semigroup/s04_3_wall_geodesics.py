"""Theorem 4.6: the wall as a barrier."""

from claimbook import *
from claimbook.theory.calculus import local_derivative, mean_value

from .closed_forms import (
    christoffel_values,
    spokes,
    take_metric,
)
from .geometry import (
    any_metric,
    christoffel,
    differentiates_metric,
    inverse,
    square,
)


@definition
def is_geodesic(α: Real, dg: Map, γ: Map, v: Map, a: Map) -> Formula:
    """The curve γ has the velocity v and the acceleration a, and obeys equation 15 wherever it is off the anchor."""
    n = Real(dg.domain.shape[0], Integers)

    def obeys(t: Real, k: Real) -> Formula:
        turning = total((n, n), lambda i, j: christoffel(α, dg, γ(t), k, i, j) * v(t)[i] * v(t)[j])
        return both(
            has_derivative(lambda u: γ(u)[k], t, v(t)[k]), has_derivative(lambda u: v(u)[k], t, a(t)[k]),
            implies(square(γ(t)) > 0, a(t)[k] + turning == 0),
        )

    return every((Reals, n), lambda t, k: obeys(t, k))


def keeps_out(α: Number, dg: Map, n: Real | int, ε: Real) -> Formula:
    return every(Maps(Reals, Vectors(n)), lambda γ, v, a: implies(
        is_geodesic(α, dg, γ, v, a), square(γ(0)) > ε**2, square(γ(1)) > ε**2
    ))


@claim(
    "wall-barrier", title="No geodesic crosses the wall", at="§4.3.1, Theorem 4.6; Remark 4.7", expect="refuted",
    rebuilt=True, rests_on=["wall-curvature"],
)
def wall_barrier() -> Formula:
    """For the metric r^(−α) δ_ij with α > 1, there is a sphere around the anchor such that every geodesic that starts
    outside it stays outside.

    The metric is equation 13 as `wall-curvature` reads it, and we keep to the cases where its curvature diverges. The
    sphere may have radius 0, which is the anchor itself. Geodesics are smooth, so this is the least that "no smooth
    path" says. For α = 3/2 in three dimensions, the ray at the distance R(1 − t)⁴ is a geodesic that crosses every
    sphere inside its start, and reaches the anchor at t = 1. The large symbols change its speed, and do not turn it.
    For α ≥ 2 the anchor itself is out of reach: see `wall-barrier.repaired`.
    """
    n, α, dg = any_metric()
    given(α > 1, n >= 3, α != 4)
    return some(Reals, lambda ε: (ε >= 0) & keeps_out(α, dg, n, ε))


@lemma("geodesic-on-a-ray")
def on_a_ray() -> Formula:
    """For α = 3/2, motion along an axis of space obeys the geodesic equation if 4ra = 3v²."""
    dg, (r, v, a) = function("dg", Vectors(3), Arrays(3, Matrices(3, 3))), reals("r v a")
    x = vector_of([r, 0, 0])
    given(differentiates_metric(1.5, dg), square(x) > 0, 4 * r * a == 3 * v**2)
    along, *across = (christoffel(1.5, dg, x, k, 0, 0) for k in range(3))
    return both(a + along * v**2 == 0, *(each == 0 for each in across))


@on_a_ray.proof
def _(proof: Proof, dg: Map, r: Real) -> None:
    x = vector_of([r, 0, 0])
    proof.have(r != 0, by=unfold(square))
    for k, value in enumerate([-0.75 / r, exact(0), exact(0)]):
        proof.chain(
            christoffel(1.5, dg, x, k, 0, 0),
            "==", -0.75 * inverse(square(x)) * spokes(x, k, 0, 0),
            christoffel_values(n=3, α=1.5, dg=dg, x=x, k=k, i=0, j=0),
            "==", value, unfold(inverse, square, spokes),
        )


@wall_barrier.counterexample
def _(proof: Proof) -> None:
    dg, _ = take_metric(proof, 3, 1.5, curvature=False)
    with proof.block():
        ε = real("ε")
        given(ε >= 0)
        γ, v, a = (
            map_of(Reals, lambda t, c=c, p=p: vector_of([c * (ε + 1) * (1 - t) ** p, 0, 0]))
            for c, p in ((1, 4), (-4, 3), (12, 2))
        )
        with proof.block():
            t = real("t")
            given(square(γ(t)) > 0)
            proof.have(
                every(3, lambda k: a(t)[k] + christoffel(1.5, dg, γ(t), k, 0, 0) * v(t)[0] ** 2 == 0),
                by=on_a_ray(dg=dg, r=γ(t)[0], v=v(t)[0], a=a(t)[0]),
            )
        proof.have(is_geodesic(1.5, dg, γ, v, a), by=unfold(is_geodesic))
        proof.have((square(γ(0)) > ε**2) & (square(γ(1)) == 0), by=unfold(square))
        with proof.block(keeps_out(1.5, dg, 3, ε)):
            proof.have(false, by=proof.last(γ, v, a))


@claim(
    "wall-barrier.repaired", title="When the anchor is infinitely far", at="§4.3.1, Theorem 4.6",
    expect="proved", ours=True,
)
def infinitely_far() -> Formula:
    """If α ≥ 2, a ray's length from the distance 1 in to the distance r is at least −log r, so it is unbounded.

    The arc length L along a ray grows at the rate r^(−α/2). The converse is `wall-barrier.finite-distance`.
    """
    (α, r), L = reals("α r"), function("L", Reals, Reals)
    given(α >= 2, r > 0, r < 1, every(Reals, lambda u: implies(u > 0, has_derivative(L, u, u ** (-α / 2)))))
    return L(1) - L(r) >= -log(r)


@infinitely_far.proof
def _(proof: Proof, α: Real, r: Real, L: Map) -> None:
    def slope(u: Real) -> Real:
        return u ** (-α / 2) - 1 / u

    proof.have(every(Reals, lambda u: implies(u > 0, has_derivative(lambda w: L(w) - log(w), u, slope(u)))))
    c = proof.obtain(
        Reals, lambda c: both(r < c, c < 1, L(1) - L(r) + log(r) == slope(c) * (1 - r)),
        by=mean_value(f=lambda w: L(w) - log(w), g=slope, a=r, b=1),
    )
    proof.have(log(c) < 0)
    proof.chain(1 / c, "==", exp(-log(c)), "<=", exp(-α / 2 * log(c)), "==", c ** (-α / 2))


@infinitely_far.example
def _(proof: Proof) -> None:
    proof.take(α=2, r=0.5, L=lambda u: where(u > 0, log(u), 0))
    with proof.block():
        u = real("u")
        given(u > 0)
        proof.have(
            has_derivative(lambda w: where(w > 0, log(w), 0), u, 1 / u),
            by=local_derivative(f=lambda w: where(w > 0, log(w), 0), g=lambda w: log(w), x=u, slope=1 / u, radius=u),
        )


@claim(
    "wall-barrier.finite-distance", title="When the anchor is in reach", at="§4.3.1, Theorem 4.6",
    expect="proved", ours=True,
)
def finitely_far() -> Formula:
    """If α < 2, a ray's length from the distance 1 in to any distance r is below 2/(2 − α).

    This is the converse of `wall-barrier.repaired`.
    """
    (α, r), L = reals("α r"), function("L", Reals, Reals)
    given(α < 2, r > 0, r < 1, every(Reals, lambda u: implies(u > 0, has_derivative(L, u, u ** (-α / 2)))))
    return L(1) - L(r) < 2 / (2 - α)


@finitely_far.proof
def _(proof: Proof, α: Real, r: Real, L: Map) -> None:
    def excess(w: Real) -> Real:
        return (1 - α / 2) * L(w) - w ** (1 - α / 2)

    proof.have(every(Reals, lambda u: implies(u > 0, has_derivative(lambda w: excess(w), u, 0))))
    proof.have(excess(exact(1)) == excess(r), by=mean_value(f=excess, g=lambda u: 0, a=r, b=1))
    proof.have((1 - α / 2) * (L(1) - L(r)) < 1)


@finitely_far.example
def _(proof: Proof) -> None:
    proof.take(α=0, r=0.5, L=lambda u: u)
