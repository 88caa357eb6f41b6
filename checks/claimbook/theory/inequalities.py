"""The classical inequalities between sums, for every length."""

from math import inf

from claimbook import (
    Formula,
    Proof,
    Real,
    Reals,
    Vector,
    every,
    exp,
    function,
    given,
    lemma,
    log,
    product,
    real,
    reals,
    size,
    sqrt,
    total,
    vector,
    vectors,
)
from claimbook.theory.norms import norm


@lemma("triangle")
def triangle() -> Formula:
    """A sum is at most the sum of its terms' magnitudes."""
    x = vector("x", n := size("n"))
    return abs(total(n, lambda i: x[i])) <= total(n, lambda i: abs(x[i]))


@lemma("weighted-cauchy-schwarz")
def weighted_cauchy_schwarz() -> Formula:
    """The Cauchy-Schwarz inequality, with non-negative weights."""
    w, x, y = vectors("w x y", n := size("n"))
    given(w >= 0)
    squares = total(n, lambda i: w[i] * x[i] ** 2) * total(n, lambda i: w[i] * y[i] ** 2)
    return total(n, lambda i: w[i] * x[i] * y[i]) ** 2 <= squares


@weighted_cauchy_schwarz.proof
def _(proof: Proof, n: Real, w: Vector, x: Vector, y: Vector) -> None:
    proof.have(total((n, n), lambda i, j: w[i] * w[j] * (x[i] * y[j] - x[j] * y[i]) ** 2) >= 0)


@lemma("cauchy-schwarz")
def cauchy_schwarz() -> Formula:
    """The square of an inner product is at most the product of the sums of squares."""
    x, y = vectors("x y", n := size("n"))
    return total(n, lambda i: x[i] * y[i]) ** 2 <= total(n, lambda i: x[i] ** 2) * total(n, lambda i: y[i] ** 2)


@cauchy_schwarz.proof
def _(proof: Proof, n: Real, x: Vector, y: Vector) -> None:
    proof.have(total((n, n), lambda i, j: (x[i] * y[j] - x[j] * y[i]) ** 2) >= 0)


@lemma("inner-product-bound")
def inner_product_bound() -> Formula:
    """An inner product is at most the product of the Euclidean norms."""
    x, y = vectors("x y", n := size("n"))
    return abs(total(n, lambda i: x[i] * y[i])) <= norm(x) * norm(y)


@inner_product_bound.proof
def _(proof: Proof, x: Vector, y: Vector) -> None:
    proof.conclude(by=cauchy_schwarz(x=x, y=y))


@lemma("minkowski")
def minkowski() -> Formula:
    """The triangle inequality for the Euclidean norm."""
    x, y = vectors("x y", size("n"))
    return norm(x + y) <= norm(x) + norm(y)


@minkowski.proof
def _(proof: Proof, x: Vector, y: Vector) -> None:
    proof.conclude(by=inner_product_bound(x=x, y=y))


@lemma("holder-sum-max")
def holder_sum_max() -> Formula:
    """An inner product is at most the sum norm of one vector times the max norm of the other."""
    x, y = vectors("x y", n := size("n"))
    return abs(total(n, lambda i: x[i] * y[i])) <= norm(x, 1) * norm(y, inf)


@lemma("holder")
def holder() -> Formula:
    """Hölder's inequality, as a bound on a sum of weighted geometric means."""
    x, y = vectors("x y", n := size("n"))
    t = real("t")
    given(x > 0, y > 0, t >= 0, t <= 1)
    bound = total(n, lambda i: x[i]) ** t * total(n, lambda i: y[i]) ** (1 - t)
    return total(n, lambda i: x[i] ** t * y[i] ** (1 - t)) <= bound


@lemma("jensen")
def jensen() -> Formula:
    """A function that lies above a line through its value at the mean has a mean of at least that value."""
    p, x = vectors("p x", n := size("n"))
    f = function("f", Reals, Reals)
    mean, slope = reals("mean slope")
    given(p >= 0, total(n, lambda i: p[i]) == 1, total(n, lambda i: p[i] * x[i]) == mean)
    given(every(n, lambda i: f(mean) + slope * (x[i] - mean) <= f(x[i])))
    return f(mean) <= total(n, lambda i: p[i] * f(x[i]))


@lemma("jensen-exp")
def jensen_exp() -> Formula:
    """The exponential of a mean is at most the mean of the exponentials."""
    p, x = vectors("p x", n := size("n"))
    given(p >= 0, total(n, lambda i: p[i]) == 1)
    return exp(total(n, lambda i: p[i] * x[i])) <= total(n, lambda i: p[i] * exp(x[i]))


@lemma("jensen-log")
def jensen_log() -> Formula:
    """The mean of the logarithms is at most the logarithm of the mean."""
    p, x = vectors("p x", n := size("n"))
    given(p >= 0, total(n, lambda i: p[i]) == 1, x > 0)
    return total(n, lambda i: p[i] * log(x[i])) <= log(total(n, lambda i: p[i] * x[i]))


@lemma("am-gm")
def am_gm() -> Formula:
    """A product of n positive numbers is at most the nth power of their mean."""
    x = vector("x", n := size("n"))
    given(x > 0)
    return product(n, lambda i: x[i]) <= (total(n, lambda i: x[i]) / n) ** n


@lemma("norms-in-order")
def norms_in_order() -> Formula:
    """The max norm is at most the Euclidean norm, which is at most the sum norm."""
    x = vector("x", size("n"))
    return (norm(x, inf) <= norm(x)) & (norm(x) <= norm(x, 1))


@lemma("norms-within-root")
def norms_within_root() -> Formula:
    """Each of the sum, Euclidean and max norms is within a factor of the root of the length of the next."""
    x = vector("x", n := size("n"))
    return (norm(x, 1) <= sqrt(n) * norm(x)) & (norm(x) <= sqrt(n) * norm(x, inf))
