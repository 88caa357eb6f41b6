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
    """The product of conditional probabilities is a probability of strings, so over the strings of one or two tokens
    it sums to at most 1.

    The strings of each length already sum to 1. The product is the probability of a prefix (`prefix-probability`), and
    becomes that of a string once a token marks the end.
    """
    m = size("m")
    first, second = vector("first", m), matrix("second", m, m)
    given(distribution(first), stochastic(second))
    return total(m, lambda a: first[a]) + total((m, m), lambda a, b: first[a] * second[a, b]) <= 1


@string_probability.counterexample
def _(proof: Proof) -> None:
    proof.take(first=[0.5, 0.5], second=[[0.5, 0.5], [0.5, 0.5]])


@claim("computable-by-product", title="The product decides languages", at=AT, expect="refuted")
def computable_by_product() -> Formula:
    """For any nonempty language L of one-token strings, some language model scores 1 on L and 0 on the other tokens.

    The article defines computability by T(w) = 1 on L, just after defining T as a product of probabilities. We test
    that reading on the simplest languages, and even {a, b} is not computable. The definition is sound if T is a
    separate classifier, as the rest of the article treats it.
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
