"""Rearranging finite sums and products, and the geometric series. A sequence is a map on the integers."""

from claimbook import *


@lemma("sum-split", automatic=True)
def sum_split() -> Formula:
    """A sum may be cut at any point of its range."""
    f = function("f", Integers, Reals)
    a, b, c = integers("a b c")
    given(a <= b, b <= c)
    return total(span(a, c), lambda i: f(i)) == total(span(a, b), lambda i: f(i)) + total(span(b, c), lambda i: f(i))


@sum_split.proof
def _(proof: Proof, f: Map, a: Real, b: Real) -> None:
    def between(low: Real, high: Real) -> Real:
        return total(span(low, high), lambda i: f(i))

    proof.induct(lambda k: between(a, k) == between(a, b) + between(b, k), start=b)


@lemma("sum-shift", automatic=True)
def sum_shift() -> Formula:
    """Shifting the index is shifting the range."""
    f = function("f", Integers, Reals)
    a, b, d = integers("a b d")
    given(a <= b)
    return total(span(a, b), lambda i: f(i + d)) == total(span(a + d, b + d), lambda i: f(i))


@sum_shift.proof
def _(proof: Proof, f: Map, a: Real, d: Real) -> None:
    proof.induct(lambda k: total(span(a, k), lambda i: f(i + d)) == total(span(a + d, k + d), lambda i: f(i)), start=a)


@lemma("sum-reverse", automatic=True)
def sum_reverse() -> Formula:
    """A sum may be taken in the opposite order."""
    f, n = function("f", Integers, Reals), integer("n")
    given(n >= 0)
    return total(n, lambda i: f(n - 1 - i)) == total(n, lambda i: f(i))


@lemma("sum-telescope", automatic=True)
def sum_telescope() -> Formula:
    """Successive differences sum to the difference of the ends."""
    f = function("f", Integers, Reals)
    a, b = integers("a b")
    given(a <= b)
    return total(span(a, b), lambda i: f(i + 1) - f(i)) == f(b) - f(a)


@sum_telescope.proof
def _(proof: Proof, f: Map, a: Real) -> None:
    proof.induct(lambda k: total(span(a, k), lambda i: f(i + 1) - f(i)) == f(k) - f(a), start=a)


@lemma("geometric-sum", automatic=True)
def geometric_sum() -> Formula:
    """The sum of the first n powers of r, in a form that holds at r = 1 too."""
    r, n = real("r"), integer("n")
    given(n >= 0)
    return (1 - r) * total(n, lambda i: r**i) == 1 - r**n


@geometric_sum.proof
def _(proof: Proof, r: Real) -> None:
    proof.induct(lambda k: (1 - r) * total(k, lambda i: r**i) == 1 - r**k)


@lemma("geometric-bound", automatic=True)
def geometric_bound() -> Formula:
    """The powers of a ratio below 1 never sum to more than the whole series."""
    r, n = real("r"), integer("n")
    given(n >= 0, r >= 0, r < 1)
    return total(n, lambda i: r**i) <= 1 / (1 - r)


@geometric_bound.proof
def _(proof: Proof, r: Real, n: Real) -> None:
    proof.conclude(by=geometric_sum(r=r, n=n))


@lemma("product-of-exponentials", automatic=True)
def product_of_exponentials() -> Formula:
    """A product of exponentials is the exponential of the sum."""
    x = vector("x", n := size("n"))
    return product(n, lambda i: exp(x[i])) == exp(total(n, lambda i: x[i]))


@lemma("log-of-product", automatic=True)
def log_of_product() -> Formula:
    """The logarithm of a product of positive factors is the sum of their logarithms."""
    x = vector("x", n := size("n"))
    given(x > 0)
    return log(product(n, lambda i: x[i])) == total(n, lambda i: log(x[i]))


@lemma("zero-sum", automatic=True)
def zero_sum() -> Formula:
    """Non-negative terms sum to zero only if each is zero."""
    x = vector("x", n := size("n"))
    given(x >= 0, total(n, lambda i: x[i]) == 0)
    return every(n, lambda i: x[i] == 0)


@lemma("sum-of-blocks", automatic=True)
def sum_of_blocks() -> Formula:
    """A sum of N·m terms may be taken in N blocks of m."""
    N, m, f = integer("N"), size("m"), function("f", Integers, Reals)
    given(N >= 0)
    return total(N * m, lambda i: f(i)) == total((N, m), lambda w, a: f(w * m + a))


@sum_of_blocks.proof
def _(proof: Proof, N: Real, m: Real, f: Map) -> None:
    with proof.induction(lambda k: total(k * m, lambda i: f(i)) == total((k, m), lambda w, a: f(w * m + a))) as k:
        proof.have(k * m >= 0)
        more = proof.induct(
            lambda l: (
                total(k * m + l, lambda i: f(i)) == total(k * m, lambda i: f(i)) + total(l, lambda a: f(k * m + a))
            )
        )
        proof.have(
            total((k + 1) * m, lambda i: f(i)) == total(k * m, lambda i: f(i)) + total(m, lambda a: f(k * m + a)),
            by=more(m),
        )
    proof.conclude(by=proof.last(N))


@lemma("product-of-certainties")
def product_of_certainties() -> Formula:
    """A product of probabilities is 1 only if each of them is."""
    k, p = size("k"), function("p", Integers, Reals)
    given(every(k, lambda j: (0 <= p(j)) & (p(j) <= 1)), product(k, lambda j: p(j)) == 1)
    return every(k, lambda j: p(j) == 1)


@product_of_certainties.proof
def _(proof: Proof, k: Real, p: Map) -> None:
    def first(l: Real) -> Real:
        return product(l, lambda j: p(j))

    with proof.block():
        j = index("j", k)
        bounded = proof.induct(lambda l: implies(l <= k, (0 <= first(l)) & (first(l) <= 1)))
        with proof.induction(lambda l: implies(l <= k, l > j, first(l) <= p(j))) as l, proof.block(l < k, l >= j):
            proof.have((first(l) * p(l) <= first(l)) & (first(l) * p(l) <= p(l)), by=[bounded(l), witness(l)])
            proof.have(first(l + 1) <= p(j))
        proof.have(p(j) == 1, by=proof.last(k))
