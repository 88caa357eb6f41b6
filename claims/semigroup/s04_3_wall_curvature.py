"""Theorem 4.6: the wall as a singularity of curvature."""

from claimbook import *

from .closed_forms import (
    christoffel_partials,
    christoffel_values,
    radial_slope,
    scale_slopes,
    spoke_sums,
    symbol_slope,
    symbol_value,
    take_metric,
)
from .geometry import (
    any_curvature,
    christoffel,
    delta,
    differentiates_symbols,
    inverse,
    is_partial,
    moved,
    off_anchor,
    ricci,
    scale,
    square,
)

AT = "§4.3.1, Theorem 4.6"


@claim(
    "wall-curvature.repaired", title="The Ricci tensor of the metric", at=AT, expect="proved", ours=True, rebuilt=True,
)
def ricci_formula() -> Formula:
    """In dimension n, the Ricci tensor of the metric r^(−α) δ_ij is (n − 2)α(4 − α)/4 times (δ_ij − x_i x_j/r²)/r².

    The curvature is finite wherever r > 0, and zero in the plane or when α = 4.
    """
    n, α, dg, dΓ = any_curvature()
    x, (i, j) = vector("x", n), indices("i j", n)
    given(square(x) > 0)
    return ricci(α, dg, dΓ, x, i, j) == (n - 2) * α * (4 - α) / 4 * (delta(i, j) - x[i] * x[j] / square(x)) / square(x)


@ricci_formula.proof
def _(proof: Proof, n: Real, α: Real, dg: Map, dΓ: Map, x: Vector, i: Real, j: Real) -> None:
    s, u = square(x), inverse(square(x))

    def Γ(k: Real, a: Real, b: Real) -> Real:
        return symbol_value(α, x, k, a, b)

    known = proof.have(
        every(n, lambda l, k, a, b: is_partial(lambda y: christoffel(α, dg, y, k, a, b), x, l, dΓ(x)[l, k, a, b])),
        by=[unfold(differentiates_symbols), witness(x)],
    )
    with proof.block():
        l, k, a, b = indices("l k a b", n)
        proof.have(
            dΓ(x)[l, k, a, b] == symbol_slope(α, x, l, k, a, b),
            by=[known(l, k, a, b), christoffel_partials(α=α, dg=dg, x=x, l=l, k=k, i=a, j=b)],
        )
    proof.have(
        every(n, lambda k, a, b: christoffel(α, dg, x, k, a, b) == Γ(k, a, b)), by=christoffel_values(α=α, dg=dg, x=x)
    )
    linear = total(n, lambda k: symbol_slope(α, x, k, k, i, j) - symbol_slope(α, x, j, k, i, k))
    quadratic = total((n, n), lambda k, l: Γ(k, k, l) * Γ(l, i, j) - Γ(k, j, l) * Γ(l, i, k))
    outer, δ = x[i] * x[j], delta(i, j)
    proof.have(s * u == 1, by=unfold(inverse))
    proof.chain(
        ricci(α, dg, dΓ, x, i, j),
        "==", linear + quadratic, unfold(ricci),
        "==", α * u * ((n - 1) * δ - u * (s * δ + (n - 2) * outer)) + (α * u / 2) ** 2 * (n - 2) * (outer - s * δ),
        spoke_sums(x=x, i=i, j=j),
        "==", (n - 2) * α * (4 - α) / 4 * (δ - outer * u) * u,
        "==", (n - 2) * α * (4 - α) / 4 * (δ - outer / s) / s, unfold(inverse),
    )


@ricci_formula.example
def _(proof: Proof) -> None:
    take_metric(proof, 3, 2, x=[1, 2, 2], i=1, j=1)


def take_flat(proof: Proof, **other: object) -> tuple[Map, Map]:
    """Take n = 3 and α = 4, and show that the Ricci tensor is zero."""
    dg, dΓ = take_metric(proof, 3, 4, **other)  # type: ignore[arg-type]
    with proof.block():
        y = vector("y", 3)
        given(square(y) > 0)
        i, j = indices("i j", 3)
        proof.have(ricci(4, dg, dΓ, y, i, j) == 0, by=ricci_formula(n=3, α=4, dg=dg, dΓ=dΓ, x=y, i=i, j=j))
    return dg, dΓ


def log_volume(α: Number, x: Vector) -> Real:
    """The logarithm of the root of the metric's determinant."""
    return x.size / 2 * log(scale(α, square(x)))


@claim(
    "wall-curvature.equation-14", title="Equation 14 with no exception", at="§4.3.1, equation 14",
    expect="refuted", ours=True, rebuilt=True,
)
def equation_14() -> Formula:
    """The Ricci tensor is nonzero wherever −Δ log √det g is.

    The paper writes only ∼, which may mean the same order of growth. In that sense it is right about the tensor's
    entries when n ≥ 3 and α ≠ 4: both sides are of order 1/r² (`wall-curvature.repaired`). Our stricter reading shows
    that the Laplacian depends on the coordinates. For n = 3 and α = 4 it is 6/r², while the space is flat.
    """
    n, α, dg, dΓ = any_curvature()
    x, first, second = vector("x", n), function("first", Vectors(n), Vectors(n)), vector("second", n)
    given(α > 1, square(x) > 0)
    given(off_anchor(n, lambda y: every(n, lambda l: is_partial(lambda z: log_volume(α, z), y, l, first(y)[l]))))
    given(every(n, lambda l: is_partial(lambda z: first(z)[l], x, l, second[l])), total(n, lambda l: second[l]) != 0)
    return some(n, lambda i, j: ricci(α, dg, dΓ, x, i, j) != 0)


@equation_14.counterexample
def _(proof: Proof) -> None:
    x, second = vector_of([1, 0, 0]), vector_of([6, -6, -6])
    first = map_of(Vectors(3), lambda y: -6 * inverse(square(y)) * y)
    take_flat(proof, x=x, first=first, second=second)
    with proof.block():
        y = vector("y", 3)
        given(square(y) > 0)
        l = index("l", 3)
        f = map_of(Reals, lambda t: log_volume(4, moved(y, l, t)))
        proof.have(every(Reals, lambda s: implies(s > 0, log(scale(4, s)) == -2 * log(s))), by=unfold(scale))
        proof.have(has_derivative(lambda s: log(s), square(y), inverse(square(y))), by=unfold(inverse))
        proof.have(
            has_derivative(f, 0, first(y)[l]),
            by=radial_slope(x=y, l=l, f=f, F=lambda s: log(s), D=inverse(square(y)), P=-3, Q=0),
        )
    proof.have((square(x) == 1) & (inverse(1) == 1))
    proof.have(has_derivative(lambda s: inverse(s), square(x), -1), by=scale_slopes(α=4, s=1))
    for k in range(3):
        f = map_of(Reals, lambda t, k=k: first(moved(x, k, t))[k])
        proof.have(every(Reals, lambda t, k=k: moved(x, k, t)[k] == x[k] + t), by=unfold(moved))
        proof.have(
            has_derivative(f, 0, second[k]),
            by=radial_slope(x=x, l=k, f=f, F=lambda s: inverse(s), D=-1, P=-6 * x[k], Q=-6),
        )
