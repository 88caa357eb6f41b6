"""RMSNorm and LayerNorm are bounded and Lipschitz, and RMSNorm is injective."""

from claimbook import *
from claimbook.theory.inequalities import inner_product_bound
from claimbook.theory.normalisation import centred, centring_projects, normalised, rms_norm, rms_norm_radius, zero_sum
from claimbook.theory.norms import norm


@lemma("equal-norms")
def equal_norms() -> Formula:
    """Equal vectors have equal norms."""
    x, y = vectors("x y", size("n"))
    given(x == y)
    return norm(x) == norm(y)


@equal_norms.proof
def _(proof: Proof, x: Vector, y: Vector) -> None:
    proof.have(x @ x == y @ y)


@lemma("centred-already")
def centred_already() -> Formula:
    """Centring a zero-sum vector changes nothing."""
    u, γ = vectors("u γ", size("d"))
    given(zero_sum(u))
    return norm(γ * centred(u)) == norm(γ * u)


@centred_already.proof
def _(proof: Proof, u: Vector, γ: Vector) -> None:
    proof.have(γ * centred(u) == γ * u, by=unfold(centred))
    proof.conclude(by=equal_norms(x=γ * centred(u), y=γ * u))


@lemma("zero-sum-functional")
def zero_sum_functional() -> Formula:
    """On the zero-sum subspace, an inner product with any vector is one with a zero-sum vector."""
    a = vector("a", d := size("d"))
    return some(Vectors(d), lambda g: zero_sum(g) & every(Vectors(d), lambda v: implies(zero_sum(v), a @ v == g @ v)))


@zero_sum_functional.proof
def _(proof: Proof, d: Real, a: Vector) -> None:
    proof.have(zero_sum(centred(a)), by=centring_projects(z=a))
    with proof.block():
        v = vector("v", d)
        given(zero_sum(v))
        proof.have(
            centred(a) @ v == a @ v - total(d, lambda i: a[i]) / d * total(d, lambda i: v[i]), by=unfold(centred)
        )
        proof.have(a @ v == centred(a) @ v)
    proof.conclude(by=witness(centred(a)))


@lemma("normalised-inside")
def normalised_inside() -> Formula:
    """A normalised vector sums to zero, and is shorter than √d."""
    z, ε = vector("z", d := size("d")), real("ε")
    given(ε > 0)
    return zero_sum(normalised(z, ε)) & (norm(normalised(z, ε)) < sqrt(d))


@normalised_inside.proof
def _(proof: Proof, d: Real, z: Vector, ε: Real) -> None:
    r = norm(centred(z))
    proof.have(r / sqrt(r**2 / d + ε) < sqrt(d), by=radius_below_root(r=r, d=d, ε=ε))
    proof.conclude(by=[centring_projects(z=z), rms_norm_radius(z=centred(z), ε=ε)])


@lemma("radius-below-root")
def radius_below_root() -> Formula:
    """The radius after normalisation is below √d."""
    r, d, ε = reals("r d ε")
    given(r >= 0, d >= 1, ε > 0)
    return r / sqrt(r**2 / d + ε) < sqrt(d)


@lemma("radial-lipschitz")
def radial_lipschitz() -> Formula:
    """The law of cosines for a radial map: r and s are two lengths, p the inner product, a and b the divisors."""
    r, s, p, a, b, k, e = reals("r s p a b k e")
    given(r >= 0, s >= 0, p <= r * s, k >= 0, e > 0, a > 0, b > 0, a**2 == k * r**2 + e**2, b**2 == k * s**2 + e**2)
    return (r**2 / a**2 - 2 * p / (a * b) + s**2 / b**2) * e**2 <= r**2 - 2 * p + s**2


@radial_lipschitz.proof
def _(proof: Proof, r: Real, s: Real, p: Real, a: Real, b: Real, e: Real) -> None:
    proof.have((a >= e) & (b >= e))
    proof.have(a * b >= e**2)
    proof.have((r * b - s * a) * (r * b + s * a) == e**2 * (r - s) * (r + s))
    proof.have(r * b + s * a >= e * (r + s))
    proof.have(
        (r * b - s * a) ** 2 <= e**2 * (r - s) ** 2,
        by=shared_factor(x=r * b - s * a, y=e * (r - s), big=r * b + s * a, small=e * (r + s)),
    )
    t = proof.obtain(Reals, lambda t: both(t > 0, t <= 1, t == e**2 / (a * b)), by=witness(e**2 / (a * b)))
    proof.chain(
        (r / a - s / b) ** 2 * e**4,
        "==", (r * b - s * a) ** 2 * t**2,
        "<=", (r * b - s * a) ** 2,
        "<=", e**2 * (r - s) ** 2,
    )
    proof.have((r / a - s / b) ** 2 * e**2 <= (r - s) ** 2, why="the radial part")
    proof.chain((r * s - p) * e**2 / (a * b), "==", (r * s - p) * t, "<=", r * s - p, why="the tangential part")


@lemma("shared-factor")
def shared_factor() -> Formula:
    """Of two equal products, the one with the larger cofactor has the smaller factor."""
    x, y, big, small = reals("x y big small")
    given(x * big == y * small, big >= small, small >= 0, abs(x) <= big)
    return x**2 <= y**2


@lemma("rms-norm-lipschitz")
def rms_norm_lipschitz() -> Formula:
    """RMSNorm is 1/√ε-Lipschitz."""
    (x, y), ε = vectors("x y", size("d")), real("ε")
    given(ε > 0)
    return norm(rms_norm(x, ε) - rms_norm(y, ε)) <= norm(x - y) / sqrt(ε)


@rms_norm_lipschitz.proof
def _(proof: Proof, d: Real, x: Vector, y: Vector, ε: Real) -> None:
    r, s, h = norm(x), norm(y), rms_norm(x, ε) - rms_norm(y, ε)
    a, b = sqrt(r**2 / d + ε), sqrt(s**2 / d + ε)
    proof.have(both(r**2 / d + ε > 0, s**2 / d + ε > 0, x @ y <= r * s), by=inner_product_bound(x=x, y=y))
    proof.have(h @ h == (x @ x) / a**2 - 2 * (x @ y) / (a * b) + (y @ y) / b**2, by=unfold(rms_norm))
    proof.chain(
        norm(h) ** 2 * sqrt(ε) ** 2,
        "==", (r**2 / a**2 - 2 * (x @ y) / (a * b) + s**2 / b**2) * sqrt(ε) ** 2,
        "<=", r**2 - 2 * (x @ y) + s**2, radial_lipschitz(r=r, s=s, p=x @ y, a=a, b=b, k=1 / d, e=sqrt(ε)),
        "==", norm(x - y) ** 2,
    )
    proof.have(norm(h) * sqrt(ε) <= norm(x - y))


@lemma("normalised-lipschitz")
def normalised_lipschitz() -> Formula:
    """Centring and normalising is 1/√ε-Lipschitz."""
    (x, y), ε = vectors("x y", size("d")), real("ε")
    given(ε > 0)
    return norm(normalised(x, ε) - normalised(y, ε)) <= norm(x - y) / sqrt(ε)


@normalised_lipschitz.proof
def _(proof: Proof, x: Vector, y: Vector, ε: Real) -> None:
    u, v = centred(x), centred(y)
    proof.have(u - v == centred(x - y), by=unfold(centred))
    proof.have(norm(u - v) <= norm(x - y), by=[equal_norms(x=u - v, y=centred(x - y)), centring_projects(z=x - y)])
    proof.chain(
        norm(rms_norm(u, ε) - rms_norm(v, ε)),
        "<=", norm(u - v) / sqrt(ε), rms_norm_lipschitz(x=u, y=v, ε=ε),
        "<=", norm(x - y) / sqrt(ε),
    )


@lemma("rms-norm-injective")
def rms_norm_injective() -> Formula:
    """With a positive stabiliser, RMSNorm agrees on two vectors just when they are equal."""
    (u, v), ε = vectors("u v", size("d")), real("ε")
    given(ε > 0)
    return iff(rms_norm(u, ε) == rms_norm(v, ε), u == v)


@rms_norm_injective.proof
def _(proof: Proof, d: Real, u: Vector, v: Vector, ε: Real) -> None:
    r, s = norm(u), norm(v)
    proof.have((r**2 / d + ε > 0) & (s**2 / d + ε > 0))
    with proof.block(u == v):
        proof.have(r == s, by=equal_norms(x=u, y=v))
        proof.have(rms_norm(u, ε) == rms_norm(v, ε), by=unfold(rms_norm))
    with proof.block(rms_norm(u, ε) == rms_norm(v, ε)):
        proof.have(
            r / sqrt(r**2 / d + ε) == s / sqrt(s**2 / d + ε),
            by=[equal_norms(x=rms_norm(u, ε), y=rms_norm(v, ε)), rms_norm_radius(z=u, ε=ε), rms_norm_radius(z=v, ε=ε)],
        )
        proof.have(r == s, by=radius_injective(r=r, s=s, k=1 / d, ε=ε))
        proof.have(sqrt(r**2 / d + ε) == sqrt(s**2 / d + ε))
        proof.have(u == v, by=unfold(rms_norm))


@lemma("radius-injective")
def radius_injective() -> Formula:
    """Different radii stay different."""
    r, s, k, ε = reals("r s k ε")
    given(r >= 0, s >= 0, k >= 0, ε > 0, r / sqrt(r**2 * k + ε) == s / sqrt(s**2 * k + ε))
    return r == s
