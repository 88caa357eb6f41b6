"""Language models as products of conditional probabilities."""

from claimbook import *
from claimbook.theory.stochastic import distribution, stochastic

AT = "Language Modeling"


@claim("prefix-probability", title="The chain rule for prefixes", at=AT, expect="proved")
def prefix_probability() -> Formula:
    """The probability that a text begins with k given tokens is the product of each token's conditional probability.

    P(j) is the probability of the first j tokens, so P(j + 1)/P(j) is the conditional probability of the next.
    The text leaves implicit that what is conditioned on has a positive probability.
    """
    k, P = size("k"), function("P", Integers, Reals)
    given(P(0) == 1, every(k, lambda j: P(j) > 0))
    return product(k, lambda j: P(j + 1) / P(j)) == P(k)


@prefix_probability.proof
def _(proof: Proof, k: Real, P: Map) -> None:
    proof.conclude(by=proof.induct(lambda l: implies(l <= k, product(l, lambda j: P(j + 1) / P(j)) == P(l)))(k))


@prefix_probability.example
def _(proof: Proof) -> None:
    proof.take(k=2, P=lambda j: 0.5**j)


@claim(
    "string-probability", title="The product is a string's probability", at=AT,
    expect="refuted", rests_on=["prefix-probability"],
)
def string_probability() -> Formula:
    """The product of conditional probabilities is a probability of strings, so over the strings of one or two tokens it
    sums to at most 1.

    The article says that the product scores the probability of a string in Σ*; that it means one distribution on all
    strings is our reading. The strings of each length already sum to 1 (`string-probability.repaired`). The product is
    the probability of a prefix (`prefix-probability`), and becomes that of a string once a token marks the end.
    """
    m = size("m")
    first, second = vector("first", m), matrix("second", m, m)
    given(distribution(first), stochastic(second))
    return total(m, lambda a: first[a]) + total((m, m), lambda a, b: first[a] * second[a, b]) <= 1


@string_probability.counterexample
def _(proof: Proof) -> None:
    proof.take(first=[0.5, 0.5], second=[[0.5, 0.5], [0.5, 0.5]])


@lemma("sum-by-blocks")
def sum_by_blocks() -> Formula:
    """A sum of N·m terms may be taken in N blocks of m."""
    N, m, f = integer("N"), size("m"), function("f", Integers, Reals)
    given(N >= 0)
    return total(N * m, lambda i: f(i)) == total((N, m), lambda w, a: f(w * m + a))


@sum_by_blocks.proof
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


@claim("string-probability.repaired", title="The strings of one length", at="Language Modeling", expect="proved")
def fixed_length() -> Formula:
    """Over the strings of any one length k, the products of conditional probabilities sum to 1.

    The repair is ours. The strings of length j over m tokens are read as the numbers w below mʲ. T(j, w) is the
    distribution of the token that follows such a string, and P(j, w) is the string's product.
    """
    m, k = sizes("m k")
    P, T = function("P", Integers, Integers, Reals), function("T", Integers, Integers, Vectors(m))
    given(P(0, 0) == 1, every(k, lambda j: every(strings(m, j), lambda w: distribution(T(j, w)))))
    given(every(k, lambda j: every((strings(m, j), m), lambda w, a: P(j + 1, w * m + a) == P(j, w) * T(j, w)[a])))
    return total(strings(m, k), lambda w: P(k, w)) == 1


def strings(m: Real, length: Real) -> Real:
    """How many strings have this length."""
    return recurrence(1, lambda j, count: count * m, Integers)(length)


@fixed_length.proof
def _(proof: Proof, m: Real, k: Real, P: Map, T: Map) -> None:
    def mass(j: Real) -> Real:
        return total(strings(m, j), lambda w: P(j, w))

    counted = proof.induct(lambda j: strings(m, j) >= 0)
    with proof.induction(lambda j: implies(j <= k, mass(j) == 1)) as j, proof.block(j < k):
        count = strings(m, j)
        with proof.block():
            w = index("w", count)
            proof.chain(
                total(m, lambda a: P(j + 1, w * m + a)),
                "==", total(m, lambda a: P(j, w) * T(j, w)[a]),
                "==", P(j, w),
                by=witness(j, w),
            )
        proof.chain(
            mass(j + 1),
            "==", total(count * m, lambda i: P(j + 1, i)),
            "==", total((count, m), lambda w, a: P(j + 1, w * m + a)), counted(j),
            sum_by_blocks(N=count, m=m, f=P(j + 1)),
            "==", mass(j),
        )
    proof.conclude(by=proof.last(k))


@fixed_length.example
def _(proof: Proof) -> None:
    proof.take(m=2, k=2, P=lambda j, w: 0.5**j, T=lambda j, w: [0.5, 0.5])


@claim("computable-by-product", title="The product decides languages", at=AT, expect="refuted")
def computable_by_product() -> Formula:
    """For any nonempty language L of one-token strings, some language model scores 1 on L and 0 on the other tokens.

    The article defines computability by T(w) = 1 on L, just after defining T as a product of probabilities. Taking the
    two to be one T is our reading, and then even {a, b} is not computable. The definition is sound if T is a separate
    classifier, as the article goes on to call it, so its theorems are not affected.
    """
    m = size("m")
    L = variable("L", Arrays(m, Truths))
    given(some(m, lambda a: L[a]))
    return some(Vectors(m), lambda T: distribution(T) & every(m, lambda a: T[a] == where(L[a], 1, 0)))


@computable_by_product.counterexample
def _(proof: Proof) -> None:
    proof.take(L=[true, true])


unformalised(
    "space-uniform-definition", title="Space-uniform computability", at=AT,
    words="A language is (S(n), I(n))-space uniformly computable if a machine prints its circuits in space S(n).",
    reason="I(n) does not occur in the definition.",
    needs="a meaning for I(n).",
)
