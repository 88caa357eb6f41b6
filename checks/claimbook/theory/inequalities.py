"""The classical inequalities between sums, for every length."""

from math import inf

from claimbook import (
    Formula,
    Map,
    Proof,
    Real,
    Reals,
    Vector,
    both,
    every,
    exp,
    function,
    given,
    index,
    lemma,
    log,
    product,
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


@lemma("weighted-cauchy-schwarz", automatic=True)
def weighted_cauchy_schwarz() -> Formula:
    """The Cauchy-Schwarz inequality, with non-negative weights."""
    w, x, y = vectors("w x y", n := size("n"))
    given(w >= 0)
    squares = total(n, lambda i: w[i] * x[i] ** 2) * total(n, lambda i: w[i] * y[i] ** 2)
    return total(n, lambda i: w[i] * x[i] * y[i]) ** 2 <= squares


@weighted_cauchy_schwarz.proof
def _(proof: Proof, n: Real, w: Vector, x: Vector, y: Vector) -> None:
    proof.have(total((n, n), lambda i, j: w[i] * w[j] * (x[i] * y[j] - x[j] * y[i]) ** 2) >= 0)


@lemma("cauchy-schwarz", automatic=True)
def cauchy_schwarz() -> Formula:
    """The square of an inner product is at most the product of the sums of squares."""
    x, y = vectors("x y", n := size("n"))
    return total(n, lambda i: x[i] * y[i]) ** 2 <= total(n, lambda i: x[i] ** 2) * total(n, lambda i: y[i] ** 2)


@cauchy_schwarz.proof
def _(proof: Proof, n: Real, x: Vector, y: Vector) -> None:
    proof.have(total((n, n), lambda i, j: (x[i] * y[j] - x[j] * y[i]) ** 2) >= 0)


@lemma("inner-product-bound", automatic=True)
def inner_product_bound() -> Formula:
    """An inner product is at most the product of the Euclidean norms."""
    x, y = vectors("x y", n := size("n"))
    return abs(total(n, lambda i: x[i] * y[i])) <= norm(x) * norm(y)


@inner_product_bound.proof
def _(proof: Proof, x: Vector, y: Vector) -> None:
    proof.conclude(by=cauchy_schwarz(x=x, y=y))


@lemma("minkowski", automatic=True)
def minkowski() -> Formula:
    """The triangle inequality for the Euclidean norm."""
    x, y = vectors("x y", size("n"))
    return norm(x + y) <= norm(x) + norm(y)


@minkowski.proof
def _(proof: Proof, x: Vector, y: Vector) -> None:
    proof.conclude(by=inner_product_bound(x=x, y=y))


@lemma("holder-sum-max", automatic=True)
def holder_sum_max() -> Formula:
    """An inner product is at most the sum norm of one vector times the max norm of the other."""
    x, y = vectors("x y", n := size("n"))
    return abs(total(n, lambda i: x[i] * y[i])) <= norm(x, 1) * norm(y, inf)


@lemma("young", automatic=True)
def young() -> Formula:
    """Young's inequality for a product."""
    u, v, p, q = reals("u v p q")
    given(u >= 0, v >= 0, p > 1, q > 1, 1 / p + 1 / q == 1)
    return u * v <= u**p / p + v**q / q


@lemma("scaled-young")
def scaled_young() -> Formula:
    """Young's inequality, with each factor scaled by a root."""
    a, b, S, T, p, q = reals("a b S T p q")
    given(a >= 0, b >= 0, S > 0, T > 0, p > 1, q > 1, 1 / p + 1 / q == 1)
    return a * b <= S ** (1 / p) * T ** (1 / q) * (a**p / (p * S) + b**q / (q * T))


@scaled_young.proof
def _(proof: Proof, a: Real, b: Real, S: Real, T: Real, p: Real, q: Real) -> None:
    u, v = a / S ** (1 / p), b / T ** (1 / q)
    proof.have(both(S ** (1 / p) > 0, T ** (1 / q) > 0, (S ** (1 / p)) ** p == S, (T ** (1 / q)) ** q == T))
    proof.have(both(u**p * (S ** (1 / p)) ** p == a**p, v**q * (T ** (1 / q)) ** q == b**q))
    proof.have(both(u >= 0, v >= 0, u**p == a**p / S, v**q == b**q / T))
    proof.have(u * v <= u**p / p + v**q / q, by=young(u=u, v=v, p=p, q=q))
    proof.have(u * v <= a**p / (p * S) + b**q / (q * T))


@lemma("holder", automatic=True)
def holder() -> Formula:
    """Hölder's inequality, for conjugate exponents."""
    x, y = vectors("x y", n := size("n"))
    p, q = reals("p q")
    given(x >= 0, y >= 0, p > 1, q > 1, 1 / p + 1 / q == 1)
    S, T = total(n, lambda i: x[i] ** p), total(n, lambda i: y[i] ** q)
    return total(n, lambda i: x[i] * y[i]) <= S ** (1 / p) * T ** (1 / q)


@holder.proof
def _(proof: Proof, n: Real, x: Vector, y: Vector, p: Real, q: Real) -> None:
    S, T = total(n, lambda i: x[i] ** p), total(n, lambda i: y[i] ** q)
    inner, bound = total(n, lambda i: x[i] * y[i]), S ** (1 / p) * T ** (1 / q)
    proof.have((S >= 0) & (T >= 0))
    with proof.block(S > 0, T > 0):
        with proof.block():
            i = index("i", n)
            share = x[i] ** p / (p * S) + y[i] ** q / (q * T)
            proof.have(x[i] * y[i] <= bound * share, by=scaled_young(a=x[i], b=y[i], S=S, T=T, p=p, q=q))
        proof.chain(inner, "<=", bound * (S / (p * S) + T / (q * T)), "==", bound)
    with proof.block((S == 0) | (T == 0)):
        proof.have(every(n, lambda i: (x[i] == 0) | (y[i] == 0)))
        proof.have((inner == 0) & (bound >= 0))


@lemma("jensen")
def jensen() -> Formula:
    """A function that lies above a line through its value at the mean has a mean of at least that value."""
    p, x = vectors("p x", n := size("n"))
    f = function("f", Reals, Reals)
    mean, slope = reals("mean slope")
    given(p >= 0, total(n, lambda i: p[i]) == 1, total(n, lambda i: p[i] * x[i]) == mean)
    given(every(n, lambda i: f(mean) + slope * (x[i] - mean) <= f(x[i])))
    return f(mean) <= total(n, lambda i: p[i] * f(x[i]))


@jensen.proof
def _(proof: Proof, n: Real, p: Vector, x: Vector, f: Map, mean: Real, slope: Real) -> None:
    proof.have(every(n, lambda i: p[i] * (f(mean) + slope * (x[i] - mean)) <= p[i] * f(x[i])))


@lemma("jensen-exp", automatic=True)
def jensen_exp() -> Formula:
    """The exponential of a mean is at most the mean of the exponentials."""
    p, x = vectors("p x", n := size("n"))
    given(p >= 0, total(n, lambda i: p[i]) == 1)
    return exp(total(n, lambda i: p[i] * x[i])) <= total(n, lambda i: p[i] * exp(x[i]))


@lemma("jensen-log", automatic=True)
def jensen_log() -> Formula:
    """The mean of the logarithms is at most the logarithm of the mean."""
    p, x = vectors("p x", n := size("n"))
    given(p >= 0, total(n, lambda i: p[i]) == 1, x > 0)
    return total(n, lambda i: p[i] * log(x[i])) <= log(total(n, lambda i: p[i] * x[i]))


@lemma("am-gm", automatic=True)
def am_gm() -> Formula:
    """A product of n positive numbers is at most the nth power of their mean."""
    x = vector("x", n := size("n"))
    given(x > 0)
    return product(n, lambda i: x[i]) <= (total(n, lambda i: x[i]) / n) ** n


@lemma("norms-in-order", automatic=True)
def norms_in_order() -> Formula:
    """The max norm is at most the Euclidean norm, which is at most the sum norm."""
    x = vector("x", size("n"))
    return (norm(x, inf) <= norm(x)) & (norm(x) <= norm(x, 1))


@lemma("norms-within-root", automatic=True)
def norms_within_root() -> Formula:
    """Each of the sum, Euclidean and max norms is within a factor of the root of the length of the next."""
    x = vector("x", n := size("n"))
    return (norm(x, 1) <= sqrt(n) * norm(x)) & (norm(x) <= sqrt(n) * norm(x, inf))
