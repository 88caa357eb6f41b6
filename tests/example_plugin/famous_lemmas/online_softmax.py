from claimbook import *


@claim("online-softmax", title="Softmax in one pass", expect="proved")
def online_softmax() -> Formula:
    """Rescaling a running sum whenever the running maximum changes gives the stable softmax denominator."""
    x, m, d = vectors("x m d", n := size("n"))
    given(m[0] == x[0], every(n - 1, lambda k: m[k + 1] == larger(m[k], x[k + 1])))
    given(d[0] == 1, every(n - 1, lambda k: d[k + 1] == d[k] * exp(m[k] - m[k + 1]) + exp(x[k + 1] - m[k + 1])))
    return (m[n - 1] == maximum(n, lambda j: x[j])) & (d[n - 1] == total(n, lambda j: exp(x[j] - m[n - 1])))
