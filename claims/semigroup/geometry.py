"""The metric of equation 13, with its Christoffel symbols and Ricci tensor, in the coordinates of Rⁿ.

The anchor is the origin. The partial derivatives are variables that hypotheses pin down away from it:
dg(x)[l, i, j] is that of g_ij along the axis l, and dΓ(x)[l, k, i, j] that of the symbol with the upper index k.
"""

from collections.abc import Callable

from claimbook import *


def delta(i: Real, j: Real) -> Real:
    return exact(where(i == j, 1, 0))


@definition
def square(x: Vector) -> Real:
    """The square of the distance r from the anchor."""
    return total(x.size, lambda a: x[a] ** 2)


@definition
def moved(x: Vector, l: Integer, t: Real) -> Vector:
    """The point x, moved by t along the axis l."""
    return vector_of(x.size, lambda a: x[a] + t * delta(a, l))


@definition
def scale(α: Real, s: Real) -> Real:
    """The power r^(−α), from the square s of r. Its value at the anchor is never used."""
    return exact(where(s > 0, exp(-α / 2 * log(s)), 1))


@lemma("scale-positive", about=scale)
def scale_positive() -> Formula:
    """The scale of the metric is positive."""
    return scale(*reals("α s")) > 0


@scale_positive.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(scale))


@definition
def inverse(s: Real) -> Real:
    """1/s. Its value at the anchor is never used."""
    return exact(where(s > 0, 1 / s, 0))


def metric(α: Real, x: Vector, i: Real, j: Real) -> Real:
    return scale(α, square(x)) * delta(i, j)


def is_partial(f: Callable[[Vector], Real], x: Vector, l: Real, slope: Real) -> Formula:
    return has_derivative(lambda t: f(moved(x, l, t)), 0, slope)


def off_anchor(n: Real, holds: Callable[[Vector], Formula]) -> Formula:
    return every(Vectors(n), lambda x: implies(square(x) > 0, holds(x)))


@definition
def christoffel(α: Real, dg: Map, x: Vector, k: Integer, i: Integer, j: Integer) -> Real:
    """Half the sum over l of g^kl (∂_i g_lj + ∂_j g_li − ∂_l g_ij). The inverse of the metric is δ_kl r^α."""
    D = dg(x)
    return total(x.size, lambda l: delta(k, l) / scale(α, square(x)) * (D[i, l, j] + D[j, l, i] - D[l, i, j])) / 2


@definition
def ricci(α: Real, dg: Map, dΓ: Map, x: Vector, i: Integer, j: Integer) -> Real:
    """The Ricci tensor, from the Christoffel symbols and their derivatives."""

    def Γ(k: Real, a: Real, b: Real) -> Real:
        return christoffel(α, dg, x, k, a, b)

    linear = total(x.size, lambda k: dΓ(x)[k, k, i, j] - dΓ(x)[j, k, i, k])
    return linear + total((x.size, x.size), lambda k, l: Γ(k, k, l) * Γ(l, i, j) - Γ(k, j, l) * Γ(l, i, k))


@definition
def differentiates_metric(α: Real, dg: Map) -> Formula:
    """Away from the anchor, dg holds the partial derivatives of the metric g_ij = r^(−α) δ_ij."""
    n = Real(dg.domain.shape[0], Integers)
    return off_anchor(n, lambda x: every(
        n, lambda l, i, j: is_partial(lambda y: metric(α, y, i, j), x, l, dg(x)[l, i, j])
    ))


@definition
def differentiates_symbols(α: Real, dg: Map, dΓ: Map) -> Formula:
    """Away from the anchor, dΓ holds the partial derivatives of the Christoffel symbols."""
    n = Real(dg.domain.shape[0], Integers)
    return off_anchor(n, lambda x: every(
        n, lambda l, k, i, j: is_partial(lambda y: christoffel(α, dg, y, k, i, j), x, l, dΓ(x)[l, k, i, j])
    ))


def any_metric() -> tuple[Real, Real, Map]:
    """Declare the dimension, the exponent and the derivatives of the metric."""
    n, α = size("n"), real("α")
    dg = function("dg", Vectors(n), Arrays(n, Matrices(n, n)))
    given(differentiates_metric(α, dg))
    return n, α, dg


def any_curvature() -> tuple[Real, Real, Map, Map]:
    """Declare the derivatives of the Christoffel symbols too."""
    n, α, dg = any_metric()
    dΓ = function("dΓ", Vectors(n), Arrays(n, Arrays(n, Matrices(n, n))))
    given(differentiates_symbols(α, dg, dΓ))
    return n, α, dg, dΓ
