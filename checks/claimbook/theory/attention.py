"""Scaled dot-product attention under a fixed mask. A state is a matrix with one row for each token."""

from claimbook import *
from claimbook.theory.calculus import mean_value
from claimbook.theory.inequalities import inner_product_bound
from claimbook.theory.norms import norm
from claimbook.theory.stochastic import covariance_bound, distribution, term_below_sum


def Masks(n: Real | int) -> Kind[Array]:
    """Which keys each of n queries may attend to."""
    return Arrays(n, Arrays(n, Truths))


@definition
def masked_softmax(s: Vector, allowed: Array) -> Vector:
    """The softmax of the permitted entries, with zero elsewhere."""
    normaliser = total(s.size, lambda k: where(allowed[k], exp(s[k]), 0))
    return vector_of(s.size, lambda j: where(allowed[j], exp(s[j]), 0) / normaliser)


@definition
def count(allowed: Array) -> Real:
    """The number of permitted entries."""
    return total(allowed.size, lambda j: where(allowed[j], 1, 0))


@definition
def scores(Q: Matrix, K: Matrix, B: Matrix) -> Matrix:
    """Each query's inner product with each key, scaled by the root of the key width, plus a bias."""
    return matrix_of(Q.size, K.size, lambda i, j: Q[i] @ K[j] / sqrt(Q.width) + B[i, j])


@definition(latex=r"\mathrm{softmax}_{#2}{\left(#1\right)}")
def attention_weights(s: Matrix, E: Array) -> Matrix:
    """The softmax of each row of scores, over the keys that the mask E permits."""
    return matrix_of(s.size, lambda i: masked_softmax(s[i], E[i]))


def scores_on_a_mask(names: str) -> tuple[Real, Array, tuple[Vector, ...]]:
    """Declare rows of n scores, and a set of permitted keys that is not empty."""
    n = size("n")
    allowed, rows = variable("allowed", Arrays(n, Truths)), vectors(names, n)
    given(some(n, lambda j: allowed[j]))
    return n, allowed, rows


@lemma("masked-normaliser", about=masked_softmax)
def masked_normaliser() -> Formula:
    """The denominator of a masked softmax is positive."""
    n, allowed, (s,) = scores_on_a_mask("s")
    return total(n, lambda k: where(allowed[k], exp(s[k]), 0)) > 0


@masked_normaliser.proof
def _(proof: Proof, n: Real, allowed: Array, s: Vector) -> None:
    j = proof.obtain(n, lambda j: allowed[j])
    proof.have(total(n, lambda k: where(allowed[k], exp(s[k]), 0)) >= exp(s[j]))


@lemma("masked-softmax-distribution")
def masked_softmax_distribution() -> Formula:
    """A masked softmax is a probability vector that vanishes on the forbidden entries."""
    n, allowed, (s,) = scores_on_a_mask("s")
    p = masked_softmax(s, allowed)
    return distribution(p) & every(n, lambda j: implies(~allowed[j], p[j] == 0))


@masked_softmax_distribution.proof
def _(proof: Proof, n: Real, allowed: Array, s: Vector) -> None:
    proof.have(total(n, lambda k: where(allowed[k], exp(s[k]), 0)) > 0, by=masked_normaliser(allowed=allowed, s=s))
    proof.conclude(by=unfold(masked_softmax, distribution))


@lemma("masked-softmax-floor")
def masked_softmax_floor() -> Formula:
    """Among m permitted scores of magnitude at most S, each gets a weight of at least 1/(1 + (m - 1)exp(2S))."""
    n, allowed, (s,) = scores_on_a_mask("s")
    j, S = index("j", n), real("S")
    given(allowed[j], every(n, lambda k: implies(allowed[k], abs(s[k]) <= S)))
    return (count(allowed) >= 1) & (masked_softmax(s, allowed)[j] >= 1 / (1 + (count(allowed) - 1) * exp(2 * S)))


@masked_softmax_floor.proof
def _(proof: Proof, n: Real, allowed: Array, s: Vector, j: Real, S: Real) -> None:
    Z, top = total(n, lambda k: where(allowed[k], exp(s[k]), 0)), exp(s[j]) * exp(2 * S)
    proof.have(Z > 0, by=masked_normaliser(allowed=allowed, s=s))
    proof.have(total(n, lambda k: where(allowed[k], 1, 0)) >= 1)
    with proof.block(why="each ratio is at most exp(2S)"):
        k = index("k", n)
        given(allowed[k])
        proof.chain(exp(s[k]), "<=", exp(s[j] + 2 * S), "==", top)
    slack = vector_of(n, lambda k: top * where(allowed[k], 1, 0) - where(allowed[k], exp(s[k]), 0))
    proof.have(slack >= 0)
    proof.have(slack[j] <= total(n, lambda k: slack[k]), by=term_below_sum(x=slack, j=j))
    proof.have(Z <= exp(s[j]) * (1 + (count(allowed) - 1) * exp(2 * S)), by=unfold(count))
    proof.have(count(allowed) >= 1, by=unfold(count))
    proof.chain(masked_softmax(s, allowed)[j], "==", exp(s[j]) / Z, ">=", 1 / (1 + (count(allowed) - 1) * exp(2 * S)))


@lemma("masked-softmax-lipschitz")
def masked_softmax_lipschitz() -> Formula:
    """If no permitted score moves by more than M, the weights move by at most M in the sum norm."""
    n, allowed, (x, y) = scores_on_a_mask("x y")
    M = real("M")
    given(every(n, lambda j: implies(allowed[j], abs(x[j] - y[j]) <= M)))
    return norm(masked_softmax(x, allowed) - masked_softmax(y, allowed), 1) <= M


@masked_softmax_lipschitz.proof
def _(proof: Proof, n: Real, allowed: Array, x: Vector, y: Vector, M: Real) -> None:
    w = proof.let("w", vector_of(n, lambda j: where(allowed[j], 1, 0)))
    h = proof.let("h", vector_of(n, lambda j: where(allowed[j], x[j] - y[j], 0)))
    first, second = masked_softmax(x, allowed), masked_softmax(y, allowed)
    s = proof.let("s", vector_of(n, lambda j: where(first[j] >= second[j], 1, -1)), why="the signs")

    def Z(t: Real | int) -> Real:
        return total(n, lambda k: w[k] * exp(y[k] + t * h[k]))

    def p(t: Real | int) -> Vector:
        return vector_of(n, lambda j: w[j] * exp(y[j] + t * h[j]) / Z(t))

    def slope(t: Real) -> Real:
        return p(t) @ (s * h) - (p(t) @ s) * (p(t) @ h)

    proof.have((w >= 0) & every(n, lambda j: (abs(s[j]) <= 1) & (abs(h[j]) <= M)), by=unfold(w, h, s))
    with proof.block():
        u = real("u")
        proof.chain(
            Z(u),
            "==", total(n, lambda k: where(allowed[k], exp(y[k] + u * h[k]), 0)), unfold(w),
            ">", 0, masked_normaliser(allowed=allowed, s=y + u * h),
        )
    positive = proof.last
    proof.have(every(Reals, lambda t: has_derivative(lambda u: s @ p(u), t, slope(t))))
    t = proof.obtain(
        Reals, lambda t: s @ p(1) - s @ p(0) == slope(t), by=mean_value(f=lambda u: s @ p(u), g=slope, a=0, b=1)
    )
    proof.have(distribution(p(t)), by=[positive(t), unfold(distribution)])
    for end, scores_there, weights in ((1, x, first), (0, y, second)):
        proof.have(
            every(
                n, lambda k, end=end, z=scores_there: w[k] * exp(y[k] + end * h[k]) == where(allowed[k], exp(z[k]), 0)
            ),
            by=unfold(w, h),
        )
        proof.have(p(end) == weights, by=unfold(masked_softmax))
    proof.chain(
        norm(first - second, 1),
        "==", s @ first - s @ second,
        "==", s @ p(1) - s @ p(0),
        "<=", M, covariance_bound(p=p(t), s=s, h=h, M=M),
    )


@lemma("inner-product-radii")
def inner_product_radii() -> Formula:
    """An inner product is at most the product of any bounds on the two norms."""
    (x, y), (r, s) = vectors("x y", size("d")), reals("r s")
    given(norm(x) <= r, norm(y) <= s)
    return abs(x @ y) <= r * s


@inner_product_radii.proof
def _(proof: Proof, x: Vector, y: Vector, r: Real, s: Real) -> None:
    proof.chain(abs(x @ y), "<=", norm(x) * norm(y), inner_product_bound(x=x, y=y), "<=", r * s)
