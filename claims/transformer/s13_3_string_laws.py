"""§13: the laws of the generated strings."""

from claimbook import *
from claimbook.theory.limits import geometric_decay, tends_to

Laws = Maps(Integers, Reals)


@definition
def is_law(p: Map) -> Formula:
    """The masses p(0), p(1), ... are non-negative, and sum to 1."""
    return every(Integers, lambda i: implies(i >= 0, p(i) >= 0)) & tends_to(lambda m: total(m, lambda i: p(i)), 1)


@definition
def clusters_in_variation(p: Map, q: Map) -> Formula:
    """A subsequence of the laws p(0), p(1), ... converges to q in total variation."""
    return every((Reals, Integers), lambda ε, N: implies(ε > 0, N >= 0, some(Integers, lambda k: (k >= N) & every(
        Integers, lambda m: total(m, lambda i: abs(p(k, i) - q(i))) <= ε
    ))))


@cited(
    "prokhorov",
    source="Prokhorov's theorem and Scheffé's lemma; P. Billingsley, Convergence of Probability Measures",
)
def prokhorov() -> Formula:
    """A tight sequence of laws on the whole numbers has a subsequence that converges to a law in total variation."""
    p = function("p", Integers, Laws)
    given(every(Integers, lambda k: implies(k >= 0, is_law(p(k)))))
    given(every(Reals, lambda ε: implies(ε > 0, some(Integers, lambda m: every(
        Integers, lambda k: implies(k >= 0, total(m, lambda i: p(k, i)) >= 1 - ε)
    )))))
    return some(Laws, lambda q: is_law(q) & clusters_in_variation(p, q))


@claim(
    "string-laws-compact",
    title="The laws of strings are relatively compact",
    at="§13",
    expect="conditional",
    rests_on=["eos-termination"],
)
def string_laws_compact() -> Formula:
    """Any sequence of laws on finite strings that share a floor a on stopping has a subsequence that converges to a law
    in total variation.

    Strings are numbered by length. The alphabet is finite, so those that end within t steps are the first count(t). The
    floor says that of the mass that outlasts t steps, a share of at least a ends at the next. A floor after each single
    history implies that. That the masses sum to 1 is `eos-termination`, and is assumed here.
    """
    p, count, a = function("p", Integers, Laws), function("count", Integers, Integers), real("a")
    given(a > 0, a <= 1, count(0) == 0, every(Integers, lambda k: implies(k >= 0, is_law(p(k)))))
    given(every(Integers, lambda k, t: implies(
        k >= 0, t >= 0, ended(p(k), count, t + 1) - ended(p(k), count, t) >= a * (1 - ended(p(k), count, t))
    )))
    return some(Laws, lambda q: is_law(q) & clusters_in_variation(p, q))


def ended(p: Map, count: Map, t: Real) -> Real:
    return total(count(t), lambda i: p(i))


@string_laws_compact.proof
def _(proof: Proof, p: Map, count: Map, a: Real) -> None:
    floor = proof.last
    with proof.block(why="the tail decays geometrically"):
        l = integer("l")
        given(l >= 0)
        with proof.induction(lambda j: 1 - ended(p(l), count, j) <= (1 - a) ** j) as j:
            proof.chain(
                1 - ended(p(l), count, j + 1),
                "<=", (1 - a) * (1 - ended(p(l), count, j)), floor(l, j),
                "<=", (1 - a) ** (j + 1),
            )
    with proof.block(why="the laws are tight"):
        ε = real("ε")
        given(ε > 0)
        t = proof.obtain(Integers, lambda t: (t >= 0) & ((1 - a) ** t < ε), by=geometric_decay(r=1 - a, C=1, ε=ε))
        proof.have(some(Integers, lambda m: every(
            Integers, lambda k: implies(k >= 0, total(m, lambda i: p(k, i)) >= 1 - ε)
        )), by=witness(count(t)))
    proof.conclude(by=prokhorov(p=p))


@string_laws_compact.example
def _(proof: Proof) -> None:
    proof.take(p=lambda k, i: where(i == 0, 1, 0), count=lambda t: where(t >= 1, 1, 0), a=1)
    proof.conclude(by=[unfold(is_law, tends_to), witness(1)])
