from claimbook import *


@claim("adagrad-sum", title="The AdaGrad sum", expect="proved")
def adagrad_sum() -> Formula:
    """Each term over the root of the running total sums to at most twice the root of the whole."""
    a = vector("a", n := size("n"))
    given(a > 0)
    return total(n, lambda t: a[t] / sqrt(total(t + 1, lambda j: a[j]))) <= 2 * sqrt(total(n, lambda t: a[t]))
