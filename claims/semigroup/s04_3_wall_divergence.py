"""Theorem 4.6: where the curvature diverges, and where it does not."""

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


@claim("wall-curvature.scalar", title="The scalar curvature", at=AT, expect="proved", ours=True, rebuilt=True)
def scalar_formula() -> Formula:
    """In dimension n, the scalar curvature of the metric r^(−α) δ_ij is (n − 1)(n − 2)α(4 − α)/4 times r^(α − 2)."""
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
    take_metric(proof, 3, 2, x=[1, 2, 2])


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


@claim(
    "wall-curvature.at-the-anchor", title="When the curvature diverges", at=AT,
    expect="proved", ours=True, rebuilt=True,
)
def diverges_at_anchor() -> Formula:
    """For α > 1, the scalar curvature tends to infinity at the anchor if n ≥ 3 and α < 2. In every other case it is
    bounded on the unit ball.

    So the theorem's limit holds for these n and α, if the wall is taken to be the anchor itself.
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


def exceeds_near(α: Number, dg: Map, dΓ: Map, n: Real | int, ε: Real, M: Real, δ: Real) -> Formula:
    """Within δ of the sphere of radius ε, the scalar curvature exceeds M, or an entry of the tensor does and ε > 0."""
    return some((Vectors(n), n, n), lambda x, i, j: both(
        square(x) > 0, abs(sqrt(square(x)) - ε) < δ,
        (abs(scalar_curvature(α, dg, dΓ, x)) > M) | ((ε > 0) & (abs(ricci(α, dg, dΓ, x, i, j)) > M)),
    ))


@claim(
    "wall-curvature", title="Curvature diverges at the wall", at=AT, expect="proved", rebuilt=True,
    rests_on=["prior-separation", "boundary-wall"],
)
def entries_diverge() -> Formula:
    """For the metric r^(−α) δ_ij with α > 1, the entries of the Ricci tensor are unbounded near the anchor.

    We follow the proof, which takes the wall to be the anchor itself, and works in coordinates. We leave out the plane
    and α = 4, where the space is flat. Equation 13 prints no δ_ij; we supply it, since a matrix of equal entries is no
    metric. For a reading that does not depend on the coordinates, see `wall-curvature.intrinsic`.
    """
    n, α, dg, dΓ = any_curvature()
    M, δ = reals("M δ")
    given(α > 1, n >= 3, α != 4, δ > 0)
    return some(Vectors(n), lambda x: both(square(x) > 0, square(x) < δ, abs(ricci(α, dg, dΓ, x, 1, 1)) > M))


@entries_diverge.proof
def _(proof: Proof, n: Real, α: Real, dg: Map, dΓ: Map, M: Real, δ: Real) -> None:
    c = (n - 2) * α * (4 - α) / 4
    proof.have(c != 0)
    s = proof.obtain(Reals, lambda s: both(s > 0, s < δ, abs(c / s) > M), by=reciprocal_unbounded(c=c, M=M, δ=δ))
    x = vector_of(n, lambda i: where(i == 0, sqrt(s), 0))
    proof.have(square(x) == s, by=unfold(square))
    proof.have(ricci(α, dg, dΓ, x, 1, 1) == c / s, by=ricci_formula(α=α, dg=dg, dΓ=dΓ, x=x, i=1, j=1))
    proof.conclude(by=witness(x))


@entries_diverge.example
def _(proof: Proof) -> None:
    take_metric(proof, 3, 2, M=10, δ=1)


@lemma("reciprocal-unbounded")
def reciprocal_unbounded() -> Formula:
    """A nonzero multiple of 1/s is unbounded near 0."""
    c, M, δ = reals("c M δ")
    given(c != 0, δ > 0)
    return some(Reals, lambda s: both(s > 0, s < δ, abs(c / s) > M))


@reciprocal_unbounded.proof
def _(proof: Proof, c: Real, M: Real, δ: Real) -> None:
    s = smaller(δ / 2, abs(c) / (abs(M) + 1))
    proof.have(both(s > 0, s < δ, abs(c / s) > M))
    proof.conclude(by=witness(s))


@claim(
    "wall-curvature.intrinsic", title="Divergence in any coordinates", at=AT, expect="refuted", ours=True, rebuilt=True,
)
def wall_curvature() -> Formula:
    """For every α > 1, the curvature is unbounded near some sphere around the anchor, whatever the coordinates.

    This reading is ours, and stricter than the paper's. Theorem 4.5 puts the wall at a distance from the anchor. There
    the metric is smooth, and the curvature is finite for every n and α (`wall-curvature.repaired`). We let either the
    scalar curvature or any entry of the tensor diverge.

    The proof moves from the wall to the anchor, so we allow the radius 0 too. There the entries do grow like 1/r², if
    n ≥ 3 and α ≠ 4, but that depends on the coordinates, so we ask it of the scalar curvature. That stays bounded for
    every α ≥ 2; in the witness it is 3r/2. For n ≥ 3 and α < 2 it diverges, as the paper says: see
    `wall-curvature.at-the-anchor`.
    """
    n, α, dg, dΓ = any_curvature()
    given(α > 1)
    return some(Reals, lambda ε: (ε >= 0) & every(
        Reals, lambda M, δ: implies(δ > 0, exceeds_near(α, dg, dΓ, n, ε, M, δ))
    ))


@lemma("curvature-in-space")
def curvature_in_space() -> Formula:
    """For α = 3 in three dimensions, the scalar curvature is 3r/2, and no entry of the Ricci tensor exceeds 2/r²."""
    n, α, dg, dΓ = any_curvature()
    x, (i, j) = vector("x", n), indices("i j", n)
    given(n == 3, α == 3, square(x) > 0)
    return (scalar_curvature(α, dg, dΓ, x) == 1.5 * sqrt(square(x))) & (
        abs(ricci(α, dg, dΓ, x, i, j)) * square(x) <= 2
    )


@curvature_in_space.proof
def _(proof: Proof, n: Real, α: Real, dg: Map, dΓ: Map, x: Vector, i: Real, j: Real) -> None:
    s = square(x)
    proof.have(growth(α, s) == sqrt(s))
    proof.have(scalar_curvature(α, dg, dΓ, x) == 1.5 * sqrt(s), by=scalar_formula(α=α, dg=dg, dΓ=dΓ, x=x))
    proof.have((x[i] ** 2 <= s) & (x[j] ** 2 <= s), by=unfold(square))
    proof.have(abs(x[i] * x[j] / s) <= 1)
    proof.have(
        ricci(α, dg, dΓ, x, i, j) * s == 0.75 * (delta(i, j) - x[i] * x[j] / s),
        by=ricci_formula(α=α, dg=dg, dΓ=dΓ, x=x, i=i, j=j),
    )
    proof.have(abs(ricci(α, dg, dΓ, x, i, j) * s) <= 2)


@wall_curvature.counterexample
def _(proof: Proof) -> None:
    dg, dΓ = take_metric(proof, 3, 3)
    with proof.block():
        ε = real("ε")
        given(ε >= 0)
        M, δ = proof.obtain(
            Reals, lambda M, δ: both(δ > 0, M >= 1.5 * (ε + δ), implies(ε > 0, (2 * δ == ε) & (M * δ**2 >= 2))),
            by=witness(where(ε > 0, 3 * ε + 8 / ε**2, 2), where(ε > 0, ε / 2, 1)),
        )
        with proof.block():
            x, (i, j) = vector("x", 3), indices("i j", 3)
            given(square(x) > 0, abs(sqrt(square(x)) - ε) < δ)
            R, entry = scalar_curvature(3, dg, dΓ, x), ricci(3, dg, dΓ, x, i, j)
            proof.have(
                (R == 1.5 * sqrt(square(x))) & (abs(entry) * square(x) <= 2),
                by=curvature_in_space(n=3, α=3, dg=dg, dΓ=dΓ, x=x, i=i, j=j),
            )
            proof.have(implies(ε > 0, square(x) >= δ**2))
            proof.have((abs(R) <= M) & implies(ε > 0, abs(entry) <= M))
        proof.have(~exceeds_near(3, dg, dΓ, 3, ε, M, δ))
        proof.have(~every(Reals, lambda M, δ: implies(δ > 0, exceeds_near(3, dg, dΓ, 3, ε, M, δ))), by=witness(M, δ))
