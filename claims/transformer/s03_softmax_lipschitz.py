"""The softmax lemma."""

from math import inf

from claimbook import *
from claimbook.theory.calculus import mean_value
from claimbook.theory.norms import norm
from claimbook.theory.softmax import softmax
from claimbook.theory.stochastic import distribution


@lemma("covariance-bound")
def covariance_bound() -> Formula:
    """If one random variable is bounded by 1 and another by M, their covariance is at most M."""
    p, s, h = vectors("p s h", n := size("n"))
    M = real("M")
    given(distribution(p), every(n, lambda i: (abs(s[i]) <= 1) & (abs(h[i]) <= M)))
    return p @ (s * h) - (p @ s) * (p @ h) <= M


@covariance_bound.proof
def _(proof: Proof, n: Real, p: Vector, s: Vector, h: Vector, M: Real) -> None:
    a, b = p @ s, p @ h
    proof.have(every(n, lambda i: p[i] * ((1 - s[i]) * (M + h[i])) >= 0))
    proof.have(every(n, lambda i: p[i] * ((1 + s[i]) * (M - h[i])) >= 0))
    proof.have((abs(a) <= 1) & (abs(b) <= M))
    proof.have(p @ (s * h) <= M - abs(M * a - b))


@claim("softmax-lipschitz", title="Softmax is 1-Lipschitz", at="§3a, Softmax lemma", expect="proved", headline=True)
def softmax_lipschitz() -> Formula:
    """Softmax is 1-Lipschitz from the max norm to the sum norm, however many keys there are."""
    x, y = vectors("x y", size("n"))
    return norm(softmax(x) - softmax(y), 1) <= norm(x - y, inf)


@softmax_lipschitz.proof
def _(proof: Proof, n: Real, x: Vector, y: Vector) -> None:
    h = x - y
    s = proof.let("s", vector_of(n, lambda i: where(softmax(x)[i] >= softmax(y)[i], 1, -1)), why="the signs")

    def p(t: Real) -> Vector:
        return softmax(y + t * h)

    def slope(t: Real) -> Real:
        return p(t) @ (s * h) - (p(t) @ s) * (p(t) @ h)

    proof.have(every(Reals, lambda t: has_derivative(lambda u: s @ p(u), t, slope(t))), by=unfold(softmax))
    t = proof.obtain(Reals, lambda t: s @ softmax(x) - s @ softmax(y) == slope(t), by=mean_value(f=lambda u: s @ p(u), g=slope, a=0, b=1))
    proof.chain(
        norm(softmax(x) - softmax(y), 1),
        "==", s @ softmax(x) - s @ softmax(y),
        "==", slope(t),
        "<=", norm(h, inf), covariance_bound(p=p(t), s=s, h=h, M=norm(h, inf)),
    )
