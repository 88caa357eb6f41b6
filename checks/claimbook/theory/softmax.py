"""Softmax."""

from claimbook import *
from claimbook.theory.calculus import mean_value
from claimbook.theory.stochastic import covariance


@definition
def softmax(x: Vector) -> Vector:
    """Each entry's exponential, as a share of their sum."""
    return vector_of(x.size, lambda i: exp(x[i]) / total(x.size, lambda j: exp(x[j])))


@lemma("softmax-distribution", about=softmax)
def softmax_distribution() -> Formula:
    """The entries of a softmax are positive and sum to 1."""
    x = vector("x", n := size("n"))
    return (softmax(x) > 0) & (total(n, lambda i: softmax(x)[i]) == 1)


@softmax_distribution.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(softmax))


@lemma("softmax-mean-value")
def softmax_mean_value() -> Formula:
    """A combination of softmax weights changes by a covariance under the softmax of some logits."""
    x, y, s = vectors("x y s", n := size("n"))
    return some(Vectors(n), lambda z: s @ (softmax(x) - softmax(y)) == covariance(softmax(z), s, x - y))


@softmax_mean_value.proof
def _(proof: Proof, x: Vector, y: Vector, s: Vector) -> None:
    mean = map_of(Reals, lambda t: s @ softmax(y + t * (x - y)))
    slope = map_of(Reals, lambda t: covariance(softmax(y + t * (x - y)), s, x - y))
    proof.have(every(Reals, lambda t: has_derivative(mean, t, slope(t))), by=unfold(softmax, covariance))
    t = proof.obtain(Reals, lambda t: mean(1) - mean(0) == slope(t), by=mean_value(f=mean, g=slope, a=0, b=1))
    proof.conclude(by=witness(y + t * (x - y)))
