"""The counting model of context dilution: k pieces of evidence in a context of length n."""

from claimbook import *

THETA = 0.15
"""The threshold of the paper's experiments."""


@definition
def mean(a: Vector) -> Real:
    """The average of the entries."""
    return total(a.size, lambda i: a[i]) / a.size


@definition
def threshold(x: Real, θ: Real) -> Real:
    """1 above θ, and 0 otherwise."""
    return exact(where(x > θ, 1, 0))


def output(k: Number, n: Number, θ: Number) -> Real:
    """The decision in the state (k, n): the mean, then the threshold."""
    return threshold(exact(k) / n, θ)


def critical(k: Number, θ: Number) -> Real:
    """The critical length n*, where the hole begins."""
    return ceil(exact(k) / θ)


def any_state() -> tuple[Real, Real, Real]:
    """Declare a state with a nonempty context, and a positive threshold."""
    k, n, θ = integer("k"), size("n"), real("θ")
    given(k >= 0, θ > 0)
    return k, n, θ
