"""What is true of Theorem 4.6: when the curvature diverges at the anchor."""

from collections.abc import Callable

from claimbook import *

from .closed_forms import take_metric
from .geometry import any_curvature, delta, off_anchor, ricci, scale, square
from .s04_3_wall_curvature import AT, ricci_formula


@definition
def scalar_curvature(α: Real, dg: Map, dΓ: Map, x: Vector) -> Real:
    """The trace of the Ricci tensor in the metric. Unlike the tensor's entries, it is the same in all coordinates."""
    return total(x.size, lambda i: ricci(α, dg, dΓ, x, i, i)) / scale(α, square(x))


def coefficient(n: Real, α: Real) -> Real:
    return (n - 1) * (n - 2) * α * (4 - α) / 4


def growth(α: Real, s: Real) -> Real:
    """r^(α − 2), from the square s of r."""
    return exp((α / 2 - 1) * log(s))


@lemma("growth-and-scale")
def growth_and_scale() -> Formula:
    """Dividing by r² and by r^(−α) is multiplying by r^(α − 2)."""
    c, α, s = reals("c α s")
    given(s > 0)
    return c / s / scale(α, s) == c * growth(α, s)


@growth_and_scale.proof
def _(proof: Proof, α: Real, s: Real) -> None:
    proof.have(scale(α, s) == exp(-α / 2 * log(s)), by=unfold(scale))
    proof.chain(growth(α, s) * exp(-α / 2 * log(s)), "==", exp(-log(s)), "==", 1 / s)


@claim("wall-curvature.scalar", title="The scalar curvature", at=AT, expect="proved", rebuilt=True)
def scalar_formula() -> Formula:
    """In dimension n, the scalar curvature of the metric r^(−α) δ_ij is (n − 1)(n − 2)α(4 − α)/4 times r^(α − 2).

    This statement is ours.
    """
    n, α, dg, dΓ = any_curvature()
    x = vector("x", n)
    given(square(x) > 0)
    return scalar_curvature(α, dg, dΓ, x) == coefficient(n, α) * growth(α, square(x))


@scalar_formula.proof
def _(proof: Proof, n: Real, α: Real, dg: Map, dΓ: Map, x: Vector) -> None:
    s, c = square(x), (n - 2) * α * (4 - α) / 4
    with proof.block():
        i = index("i", n)
        proof.chain(
            ricci(α, dg, dΓ, x, i, i),
            "==", c * (delta(i, i) - x[i] * x[i] / s) / s, ricci_formula(α=α, dg=dg, dΓ=dΓ, x=x, i=i, j=i),
            "==", c / s - c / s**2 * x[i] ** 2,
        )
    proof.have(total(n, lambda i: x[i] ** 2) == s, by=unfold(square))
    trace = total(n, lambda i: ricci(α, dg, dΓ, x, i, i))
    proof.chain(trace, "==", n * c / s - c / s**2 * total(n, lambda i: x[i] ** 2), "==", coefficient(n, α) / s)
    proof.chain(
        scalar_curvature(α, dg, dΓ, x),
        "==", trace / scale(α, s), unfold(scalar_curvature),
        "==", coefficient(n, α) / s / scale(α, s),
        "==", coefficient(n, α) * growth(α, s), growth_and_scale(c=coefficient(n, α), α=α, s=s),
    )


@scalar_formula.example
def _(proof: Proof) -> None:
    take_metric(proof, 3, 2, x=[1, 0, 0])


@lemma("negative-power-diverges")
def power_diverges() -> Formula:
    """A positive multiple of r^(α − 2) tends to infinity at r = 0, if α < 2."""
    c, α, M = reals("c α M")
    given(c > 0, α < 2)
    return some(Reals, lambda δ: (δ > 0) & every(Reals, lambda s: implies(0 < s, s < δ, c * growth(α, s) > M)))


@power_diverges.proof
def _(proof: Proof, c: Real, α: Real, M: Real) -> None:
    t = proof.obtain(Reals, lambda t: c * (α / 2 - 1) * t == M, by=witness(M / (c * (α / 2 - 1))))
    with proof.block():
        s = real("s")
        given(0 < s, s < exp(t))
        proof.have(log(s) < t)
        proof.chain(growth(α, s), ">", (α / 2 - 1) * log(s), ">", (α / 2 - 1) * t)
        proof.have(c * growth(α, s) > M)
    proof.conclude(by=witness(exp(t)))


@claim("wall-curvature.at-the-anchor", title="When the curvature diverges", at=AT, expect="proved", rebuilt=True)
def diverges_at_anchor() -> Formula:
    """For α > 1, the scalar curvature tends to infinity at the anchor if n ≥ 3 and α < 2. In every other case it is
    bounded on the unit ball.

    The repair is ours. So the theorem's limit holds for these n and α, if the wall is taken to be the anchor itself.
    """
    n, α, dg, dΓ = any_curvature()
    given(α > 1)

    def near(δ: Number, holds: Callable[[Real], Formula]) -> Formula:
        return off_anchor(n, lambda x: implies(square(x) < δ, holds(scalar_curvature(α, dg, dΓ, x))))

    diverges = every(Reals, lambda M: some(Reals, lambda δ: (δ > 0) & near(δ, lambda R: R > M)))
    return implies(n >= 3, α < 2, diverges) & implies(
        (n <= 2) | (α >= 2), near(1, lambda R: abs(R) <= abs(coefficient(n, α)))
    )


@diverges_at_anchor.proof
def _(proof: Proof, n: Real, α: Real, dg: Map, dΓ: Map) -> None:
    c = coefficient(n, α)
    with proof.block(n >= 3, α < 2):
        M = real("M")
        proof.have(c > 0)
        δ = proof.obtain(
            Reals, lambda δ: (δ > 0) & every(Reals, lambda s: implies(0 < s, s < δ, c * growth(α, s) > M)),
            by=power_diverges(c=c, α=α, M=M),
        )
        with proof.block():
            x = vector("x", n)
            given(square(x) > 0, square(x) < δ)
            proof.chain(
                scalar_curvature(α, dg, dΓ, x),
                "==", c * growth(α, square(x)), scalar_formula(α=α, dg=dg, dΓ=dΓ, x=x),
                ">", M, witness(square(x)),
            )
        proof.have(
            some(
                Reals,
                lambda r: (r > 0) & off_anchor(n, lambda x: implies(square(x) < r, scalar_curvature(α, dg, dΓ, x) > M)),
            ),
            by=witness(δ),
        )
    with proof.block((n <= 2) | (α >= 2)):
        x = vector("x", n)
        given(square(x) > 0, square(x) < 1)
        proof.have(implies(n <= 2, c == 0), by=proof.have(implies(n <= 2, (n == 1) | (n == 2))))
        proof.have(log(square(x)) < 0)
        proof.have(implies(α >= 2, growth(α, square(x)) <= 1))
        proof.chain(
            abs(scalar_curvature(α, dg, dΓ, x)),
            "==", abs(c * growth(α, square(x))), scalar_formula(α=α, dg=dg, dΓ=dΓ, x=x),
            "<=", abs(c),
        )


@diverges_at_anchor.example
def _(proof: Proof) -> None:
    take_metric(proof, 3, 1.5)
