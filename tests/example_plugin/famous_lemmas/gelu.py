from claimbook import *


@definition
def gelu(x: Real) -> Real:
    """x times the standard normal distribution function at x."""
    return x * (1 + erf(x / sqrt(2))) / 2


@claim("gelu-lipschitz", title="GELU is 1-Lipschitz", expect="refuted")
def gelu_lipschitz() -> Formula:
    """GELU never moves by more than its argument does."""
    x, y = reals("x y")
    return abs(gelu(x) - gelu(y)) <= abs(x - y)


@claim("gelu-lipschitz.repaired", title="GELU is 1.129-Lipschitz", expect="proved")
def gelu_true_bound() -> Formula:
    """The true constant is the slope at √2, which is just below 1.129."""
    x, y = reals("x y")
    return abs(gelu(x) - gelu(y)) <= 1.129 * abs(x - y)
