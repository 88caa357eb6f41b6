"""Language models as products of conditional probabilities."""

from claimbook import *
from claimbook.theory.stochastic import distribution
from claimbook.theory.sums import product_of_certainties, sum_of_blocks

AT = "Language Modeling"


@claim("prefix-probability", title="The chain rule for prefixes", at=AT, expect="proved")
def prefix_probability() -> Formula:
    """The probability that a text begins with k given tokens is the product of each token's conditional probability.

    P(j) is the probability of the first j tokens, so P(j + 1)/P(j) is the conditional probability of the next.
    The text leaves implicit that what is conditioned on has a positive probability.

    The article uses this product to score how likely a string is to belong to a language. It does not say that the
    scores form one distribution on all strings; for that, a token would have to mark the end.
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


@claim("string-probability", title="The strings of one length", at=AT, expect="proved", ours=True)
def fixed_length() -> Formula:
    """Over the strings of any one length k, the products of conditional probabilities sum to 1.

    The strings of length j over m tokens are read as the numbers w below mʲ. T(j, w) is the distribution of the token
    that follows such a string, and P(j, w) is the string's product.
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
            sum_of_blocks(N=count, m=m, f=P(j + 1)),
            "==", mass(j),
        )
    proof.conclude(by=proof.last(k))


@fixed_length.example
def _(proof: Proof) -> None:
    proof.take(m=2, k=2, P=lambda j, w: 0.5**j, T=lambda j, w: [0.5, 0.5])


@lemma("one-certain-token")
def one_certain_token() -> Formula:
    """A distribution has no entry above 1, and at most one that is 1."""
    p = vector("p", m := size("m"))
    a, b = indices("a b", m)
    given(distribution(p))
    return both(0 <= p[a], p[a] <= 1, implies(p[a] == 1, p[b] == 1, a == b))


@one_certain_token.proof
def _(proof: Proof, m: Real, p: Vector, a: Real, b: Real) -> None:
    proof.have(every(m, lambda i: p[i] >= 0) & (total(m, lambda i: p[i]) == 1), by=unfold(distribution))
    with proof.block(a != b):
        proof.chain(
            p[a] + p[b],
            "==", total(m, lambda i: where(i == a, 1, 0) * p[i] + where(i == b, 1, 0) * p[i]),
            "<=", total(m, lambda i: p[i]),
        )


def prefix(u: Map, m: Real, length: Real) -> Real:
    """The first tokens of u, read as one number."""
    return recurrence(0, lambda j, w: w * m + u(j), Integers)(length)


def chance(T: Map, u: Map, m: Real) -> Map:
    """The conditional probability of each token of u."""
    return map_of(Integers, lambda j: T(j, prefix(u, m, j))[u(j)])


@claim("computable-by-product", title="The product is not the classifier", at=AT, expect="proved", ours=True)
def computable_by_product() -> Formula:
    """The product of conditional probabilities is 1 for at most one string of each length.

    The article calls a language computable if T is 1 on it and 0 elsewhere, and says that this T is a binary
    classifier. That definition is sound. Our remark shows why the classifier has to be another function than the
    product, though both are written T.
    """
    m, k = sizes("m k")
    T, (u, v) = function("T", Integers, Integers, Vectors(m)), variables("u v", Maps(Integers, Integers))
    given(every((k, Integers), lambda j, w: distribution(T(j, w))))
    given(every(k, lambda j: both(0 <= u(j), u(j) < m, 0 <= v(j), v(j) < m)))
    given(product(k, lambda j: chance(T, u, m)(j)) == 1, product(k, lambda j: chance(T, v, m)(j)) == 1)
    return every(k, lambda j: u(j) == v(j))


@computable_by_product.proof
def _(proof: Proof, m: Real, k: Real, T: Map, u: Map, v: Map) -> None:
    def certain(w: Map) -> Fact:
        with proof.block():
            j = index("j", k)
            p = chance(T, w, m)(j)
            proof.have((0 <= p) & (p <= 1), by=one_certain_token(p=T(j, prefix(w, m, j)), a=w(j), b=w(j)))
        chances = chance(T, w, m)
        return proof.have(every(k, lambda j: chances(j) == 1), by=product_of_certainties(k=k, p=chances))

    along_u, along_v = certain(u), certain(v)
    with proof.block(why="after one prefix, only one token is certain"):
        j = index("j", k)
        given(prefix(u, m, j) == prefix(v, m, j))
        following = T(j, prefix(u, m, j))
        proof.have(u(j) == v(j), by=[along_u(j), along_v(j), one_certain_token(p=following, a=u(j), b=v(j))])
    proof.induct(lambda l: implies(l <= k, prefix(u, m, l) == prefix(v, m, l)))


@computable_by_product.example
def _(proof: Proof) -> None:
    proof.take(m=2, k=2, T=lambda j, w: [0, 1], u=lambda j: 1, v=lambda j: 1)


unformalised(
    "space-uniform-definition", title="Space-uniform computability", at=AT,
    words="A language is (S(n), I(n))-space uniformly computable if a machine prints its circuits in space S(n).",
    reason="I(n) does not occur in the definition.",
    needs="a meaning for I(n).",
)
