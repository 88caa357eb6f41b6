"""Entropy, divergences and log-sum-exp, in nats. An entry of probability zero adds nothing to a sum."""

from math import inf

from claimbook import (
    Formula,
    Proof,
    Real,
    Vector,
    both,
    definition,
    exp,
    given,
    index,
    lemma,
    log,
    maximum,
    real,
    reals,
    size,
    total,
    true,
    unfold,
    vector,
    vectors,
    where,
)
from claimbook.theory.attention import masked_softmax, masked_softmax_lipschitz
from claimbook.theory.norms import norm
from claimbook.theory.softmax import softmax
from claimbook.theory.stochastic import distribution


@definition
def entropy(p: Vector) -> Real:
    """The mean surprise of a draw from p."""
    return total(p.size, lambda i: where(p[i] > 0, -p[i] * log(p[i]), 0))


@definition
def kl_divergence(p: Vector, q: Vector) -> Real:
    """The Kullback-Leibler divergence of p from q. It is defined where q is positive wherever p is."""
    return total(p.size, lambda i: where(p[i] > 0, p[i] * log(p[i] / q[i]), 0))


@definition
def total_variation(p: Vector, q: Vector) -> Real:
    """Half the sum of the gaps between two distributions."""
    return total(p.size, lambda i: abs(p[i] - q[i])) / 2


@definition
def log_sum_exp(x: Vector) -> Real:
    """The logarithm of the sum of the entries' exponentials."""
    return log(total(x.size, lambda i: exp(x[i])))


@lemma("entropy-range", automatic=True)
def entropy_range() -> Formula:
    """The entropy of a distribution on n points is between 0 and log n."""
    p = vector("p", n := size("n"))
    given(distribution(p))
    return (entropy(p) >= 0) & (entropy(p) <= log(n))


@lemma("gibbs", automatic=True)
def gibbs() -> Formula:
    """The divergence between two distributions is never negative."""
    p, q = vectors("p q", size("n"))
    given(distribution(p), distribution(q), q > 0)
    return kl_divergence(p, q) >= 0


@lemma("log-sum", automatic=True)
def log_sum() -> Formula:
    """Merging entries never raises a divergence."""
    a, b = vectors("a b", n := size("n"))
    given(a > 0, b > 0)
    A, B = total(n, lambda i: a[i]), total(n, lambda i: b[i])
    return A * log(A / B) <= total(n, lambda i: a[i] * log(a[i] / b[i]))


def _weighted_gaps(p: Vector, q: Vector) -> Real:
    return total(p.size, lambda i: 3 * (p[i] - q[i]) ** 2 / (2 * p[i] + 4 * q[i]))


@lemma("divergence-above-gaps")
def divergence_above_gaps() -> Formula:
    """The divergence is at least a weighted sum of squared gaps."""
    p, q = vectors("p q", n := size("n"))
    given(p > 0, q > 0, distribution(p), distribution(q))
    return _weighted_gaps(p, q) <= total(n, lambda i: p[i] * log(p[i] / q[i]))


@lemma("variation-below-gaps")
def variation_below_gaps() -> Formula:
    """The sum of the gaps is bounded by the same weighted squares."""
    p, q = vectors("p q", n := size("n"))
    given(p > 0, q > 0)
    weights = total(n, lambda i: (2 * p[i] + 4 * q[i]) / 3)
    return total(n, lambda i: abs(p[i] - q[i])) ** 2 <= _weighted_gaps(p, q) * weights


@lemma("pinsker", automatic=True)
def pinsker() -> Formula:
    """Pinsker's inequality: twice the squared total variation is at most the divergence."""
    p, q = vectors("p q", n := size("n"))
    given(p > 0, q > 0, distribution(p), distribution(q))
    return 2 * total_variation(p, q) ** 2 <= total(n, lambda i: p[i] * log(p[i] / q[i]))


@pinsker.proof
def _(proof: Proof, p: Vector, q: Vector) -> None:
    proof.conclude(
        by=[divergence_above_gaps(p=p, q=q), variation_below_gaps(p=p, q=q), unfold(total_variation, distribution)]
    )


@lemma("log-sum-exp-range", automatic=True)
def log_sum_exp_range() -> Formula:
    """Log-sum-exp is at least the largest entry, and exceeds it by at most log n."""
    x = vector("x", n := size("n"))
    top = maximum(n, lambda i: x[i])
    return (top <= log_sum_exp(x)) & (log_sum_exp(x) <= top + log(n))


@lemma("log-sum-exp-nonexpansive", automatic=True)
def log_sum_exp_nonexpansive() -> Formula:
    """Log-sum-exp moves by no more than the largest change of an entry."""
    x, y = vectors("x y", n := size("n"))
    return abs(log_sum_exp(x) - log_sum_exp(y)) <= maximum(n, lambda i: abs(x[i] - y[i]))


@lemma("exp-convex")
def exp_convex() -> Formula:
    """The exponential lies below its chords."""
    a, b, t = reals("a b t")
    given(t >= 0, t <= 1)
    return exp(t * a + (1 - t) * b) <= t * exp(a) + (1 - t) * exp(b)


@lemma("exp-share")
def exp_share() -> Formula:
    """Taking a logarithm from the exponent divides the exponential."""
    a, S = reals("a S")
    given(S > 0)
    return exp(a - log(S)) == exp(a) / S


@lemma("log-sum-exp-convex", automatic=True)
def log_sum_exp_convex() -> Formula:
    """Log-sum-exp lies below its chords."""
    x, y = vectors("x y", size("n"))
    t = real("t")
    given(t >= 0, t <= 1)
    return log_sum_exp(t * x + (1 - t) * y) <= t * log_sum_exp(x) + (1 - t) * log_sum_exp(y)


@log_sum_exp_convex.proof
def _(proof: Proof, n: Real, x: Vector, y: Vector, t: Real) -> None:
    X, Y = total(n, lambda i: exp(x[i])), total(n, lambda i: exp(y[i]))
    mixed, chord = total(n, lambda i: exp(t * x[i] + (1 - t) * y[i])), t * log(X) + (1 - t) * log(Y)
    proof.have(both(X > 0, Y > 0, mixed > 0))
    with proof.block():
        i = index("i", n)
        a, b = x[i] - log(X), y[i] - log(Y)
        proof.have(
            both(exp(a) == exp(x[i]) / X, exp(b) == exp(y[i]) / Y), by=[exp_share(a=x[i], S=X), exp_share(a=y[i], S=Y)]
        )
        proof.chain(
            exp(t * x[i] + (1 - t) * y[i]),
            "==", exp(chord) * exp(t * a + (1 - t) * b),
            "<=", exp(chord) * (t * exp(a) + (1 - t) * exp(b)), exp_convex(a=a, b=b, t=t),
            "==", exp(chord) * (t * exp(x[i]) / X + (1 - t) * exp(y[i]) / Y),
        )  # fmt: skip
    proof.chain(mixed, "<=", exp(chord) * (t * X / X + (1 - t) * Y / Y), "==", exp(chord))
    proof.conclude(by=unfold(log_sum_exp))


@lemma("softmax-mean-floor", automatic=True)
def softmax_mean_floor() -> Formula:
    """The mean score under softmax weights is within log n of log-sum-exp."""
    x = vector("x", n := size("n"))
    Z = total(n, lambda i: exp(x[i]))
    return Z * (log(Z) - log(n)) <= total(n, lambda i: x[i] * exp(x[i]))


@lemma("gibbs-variational", automatic=True)
def gibbs_variational() -> Formula:
    """A mean score plus the entropy of its weights is at most log-sum-exp."""
    p, x = vectors("p x", n := size("n"))
    given(distribution(p))
    return total(n, lambda i: p[i] * x[i]) + entropy(p) <= log_sum_exp(x)


@lemma("softmax-nonexpansive", automatic=True)
def softmax_nonexpansive() -> Formula:
    """The gradient of log-sum-exp moves, in the sum norm, by no more than the largest change of an entry."""
    x, y = vectors("x y", size("n"))
    return norm(softmax(x) - softmax(y), 1) <= norm(x - y, inf)


@softmax_nonexpansive.proof
def _(proof: Proof, n: Real, x: Vector, y: Vector) -> None:
    unmasked = masked_softmax_lipschitz(x=x, y=y, allowed=lambda j: true, M=norm(x - y, inf))
    proof.conclude(by=[unmasked, unfold(softmax, masked_softmax)])
