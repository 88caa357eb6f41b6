"""§13: a growing cache, and when generation stops."""

from claimbook import *
from claimbook.theory.compactness import S
from claimbook.theory.heine_borel import heine_borel_vectors
from claimbook.theory.inequalities import minkowski
from claimbook.theory.limits import geometric_decay, geometric_limit, tends_to
from claimbook.theory.norms import euclidean_norm, norm
from claimbook.theory.softmax import softmax
from claimbook.theory.stochastic import distribution
from claimbook.theory.sums import geometric_bound, sum_split
from claimbook.theory.topology import (
    bounded,
    closed,
    compact,
    in_closure,
    real_distance,
    vector_distance,
)

from .s12_resolution import frobenius_norm


@claim("cache-unbounded", title="A full cache is unbounded", at="§13", expect="proved")
def cache_unbounded() -> Formula:
    """A cache of m equal rows v has norm √m times that of v, which passes every bound unless v is zero."""
    m, d = sizes("m d")
    v, B = vector("v", d), real("B")
    return (frobenius_norm(matrix_of(m, lambda i: v)) == sqrt(m) * norm(v)) & implies(
        norm(v) > 0, some(Integers, lambda k: (k >= 1) & (sqrt(k) * norm(v) > B))
    )


@cache_unbounded.proof
def _(proof: Proof, m: Real, v: Vector, B: Real) -> None:
    proof.have(total(m, lambda i: v @ v) == m * norm(v) ** 2)
    proof.have(frobenius_norm(matrix_of(m, lambda i: v)) == sqrt(m) * norm(v), by=unfold(frobenius_norm))
    with proof.block(norm(v) > 0):
        k = proof.obtain(
            Integers, lambda k: (k >= 1) & (k * norm(v) ** 2 > B**2), by=witness(ceil((B / norm(v)) ** 2) + 1)
        )
        proof.have(some(Integers, lambda k: (k >= 1) & (sqrt(k) * norm(v) > B)), by=witness(k))


@claim("cache-unbounded.bounded-context", title="A bounded cache has a compact envelope", at="§13", expect="proved")
def bounded_context() -> Formula:
    """Finitely many coordinates under one bound lie in a compact set: a closed ball."""
    p, R = size("p"), real("R")
    return compact(vector_distance(p), map_of(Vectors(p), lambda x: norm(x) <= R))


@bounded_context.proof
def _(proof: Proof, p: Real, R: Real) -> None:
    d, ball = vector_distance(p), map_of(Vectors(p), lambda x: norm(x) <= R)
    with proof.block():
        x, y = vectors("x y", p)
        proof.have(norm(y - x) == norm(x - y), by=unfold(euclidean_norm))
        proof.have(norm(-y) == norm(y), by=unfold(euclidean_norm))
        proof.have(
            (norm(x - y) <= norm(x) + norm(y)) & (norm(y) <= norm(x) + norm(x - y)),
            by=[minkowski(x=x, y=-y), minkowski(x=x, y=y - x)],
        )
    triangle = proof.last
    proof.have(bounded(d, ball), by=[unfold(bounded), witness(2 * R)])
    with proof.block():
        a = vector("a", p)
        given(in_closure(d, ball, a))
        approached = proof.last
        with proof.block(norm(a) > R):
            z = proof.obtain(Vectors(p), lambda z: ball(z) & (norm(z - a) < norm(a) - R), by=approached(norm(a) - R))
            proof.have(false, by=triangle(z, a))
        proof.have(ball(a))
    proof.have(closed(d, ball), by=unfold(closed))
    proof.conclude(by=heine_borel_vectors(n=p, K=ball))


@claim("cache-unbounded.not-closed", title="A bounded orbit need not be closed", at="§13", expect="proved")
def orbit_not_closed() -> Formula:
    """The points that halving visits from 1 are bounded, and miss their limit 0. The example is ours."""
    visited = map_of(Reals, lambda t: some(Integers, lambda m: (m >= 0) & (t == 0.5**m)))
    return bounded(real_distance(), visited) & ~closed(real_distance(), visited)


@orbit_not_closed.proof
def _(proof: Proof) -> None:
    visited = map_of(Reals, lambda t: some(Integers, lambda m: (m >= 0) & (t == 0.5**m)))
    proof.have(every(Reals, lambda t: implies(visited(t), (t > 0) & (t <= 1))))
    proof.have(bounded(real_distance(), visited), by=[unfold(bounded), witness(1)])
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        m = proof.obtain(Integers, lambda m: (m >= 0) & (0.5**m < ε), by=geometric_decay(r=0.5, C=1, ε=ε))
        proof.have(some(Reals, lambda t: visited(t) & (abs(t - 0) < ε)), by=witness(0.5**m, m))
    proof.have(in_closure(real_distance(), visited, exact(0)), by=unfold(in_closure))
    proof.have(~visited(0))
    proof.have(~closed(real_distance(), visited), by=[unfold(closed), witness(0)])


@definition
def survival(p: Map, extend: Map, t: Integer) -> Map:
    """From each history, the probability that none of the next t tokens is token 0, which ends the text."""
    return recurrence(map_of(p.domain, lambda h: 1), lambda k, later: map_of(
        p.domain, lambda h: total(span(1, p(h).size), lambda j: p(h)[j] * later(extend(h, j)))
    ))(t)


@claim(
    "eos-termination",
    title="A floor on stopping ends generation",
    at="§13, Proposition 6",
    expect="proved",
    rebuilt=True,
)
def eos_termination() -> Formula:
    """If the end token has probability at least a > 0 after every history, generation outlasts t steps with probability
    at most (1 - a)^t. That tends to zero, and the tail probabilities, whose sum is the mean length, never sum to more
    than 1/a.

    A history is any state that the next distribution depends on, so no independence is assumed.
    """
    p, extend = function("p", S, Vectors(size("M"))), function("extend", S, Integers, S)
    a, start, t = real("a"), variable("start", S), integer("t")
    given(a > 0, every(S, lambda h: distribution(p(h)) & (p(h)[0] >= a)), t >= 0)
    tail = map_of(Integers, lambda k: survival(p, extend, k)(start))
    return both(tail(t) <= (1 - a) ** t, tends_to(tail, 0), total(t, lambda k: tail(k)) <= 1 / a)


@eos_termination.proof
def _(proof: Proof, M: Real, p: Map, extend: Map, a: Real, start: Value, t: Real) -> None:
    with proof.block():
        h = variable("h", S)
        proof.have(both(p(h) >= 0, p(h)[0] >= a, total(M, lambda j: p(h)[j]) == 1))
        proof.have(
            total(span(1, M), lambda j: p(h)[j]) == 1 - p(h)[0], by=sum_split(f=lambda j: p(h)[j], a=0, b=1, c=M)
        )
        proof.have(
            both(every(span(1, M), lambda j: p(h)[j] >= 0), total(span(1, M), lambda j: p(h)[j]) <= 1 - a, a <= 1)
        )
    going_on = proof.last

    def within(k: Real, h: Value) -> Formula:
        return (survival(p, extend, k)(h) >= 0) & (survival(p, extend, k)(h) <= (1 - a) ** k)

    with proof.induction(lambda k: every(S, lambda h: within(k, h)), by=unfold(survival)) as k, proof.block():
        h = variable("h", S)
        mean = total(span(1, M), lambda j: p(h)[j] * survival(p, extend, k)(extend(h, j)))
        proof.have(survival(p, extend, k + 1)(h) == mean, by=unfold(survival))
        proof.have((mean >= 0) & (mean <= (1 - a) ** k * total(span(1, M), lambda j: p(h)[j])), by=going_on(h))
        proof.have(within(k + 1, h), by=going_on(h))
    tail = map_of(Integers, lambda k: survival(p, extend, k)(start))
    proof.have(a <= 1, by=going_on(start))
    proof.have(tends_to(tail, 0), by=geometric_limit(a=tail, limit=0, r=1 - a, C=1))
    proof.chain(
        total(t, lambda k: tail(k)), "<=", total(t, lambda k: (1 - a) ** k), "<=", 1 / a, geometric_bound(r=1 - a, n=t)
    )


@eos_termination.example
def _(proof: Proof) -> None:
    proof.take(S=Integers, M=2, p=lambda h: [0.5, 0.5], extend=lambda h, j: h + 1, a=0.5, start=0, t=3)


@claim("eos-floor", title="Bounded logits give a floor", at="§13", expect="proved")
def eos_floor() -> Formula:
    """With M logits of magnitude at most B, the end token among them, softmax at temperature τ gives that token at
    least 1/(1 + (M - 1) exp(2B/τ))."""
    z, e, (B, τ) = vector("z", M := size("M")), index("e", M), reals("B τ")
    given(τ > 0, every(M, lambda j: abs(z[j]) <= B))
    return softmax(z / τ)[e] >= 1 / (1 + (M - 1) * exp(2 * B / τ))


@eos_floor.proof
def _(proof: Proof, M: Real, z: Vector, e: Real, B: Real, τ: Real) -> None:
    own, ratio = exp(z[e] / τ), exp(2 * B / τ)
    proof.have(every(M, lambda j: z[j] / τ <= z[e] / τ + 2 * B / τ))
    proof.have(every(M, lambda j: exp(z[j] / τ) <= exp(z[e] / τ + 2 * B / τ)))
    proof.have(exp(z[e] / τ + 2 * B / τ) == own * ratio)
    proof.have(every(M, lambda j: exp(z[j] / τ) <= where(j == e, own, own * ratio)))
    proof.have(total(M, lambda j: exp(z[j] / τ)) <= own * (1 + (M - 1) * ratio))
    proof.conclude(by=unfold(softmax))


@claim("eos-pointwise-insufficient", title="A positive chance is not enough", at="§13", expect="proved", rebuilt=True)
def pointwise_insufficient() -> Formula:
    """If step t stops with probability 1/(t + 1)², generation outlasts N steps with probability (N + 2)/(2(N + 1)),
    which tends to 1/2. Those stopping probabilities fall below every floor, so by `eos-floor` the logits have no common
    bound."""
    N, a = integer("N"), real("a")
    given(N >= 0, a > 0)
    return both(
        outlasts(N) == (N + 2) / (2 * (N + 1)),
        tends_to(lambda k: outlasts(k), 0.5),
        some(Integers, lambda t: (t >= 1) & (1 / (t + 1) ** 2 < a)),
    )


@definition
def outlasts(N: Integer) -> Real:
    """The probability of surviving the steps 1, ..., N."""
    return product(span(1, N + 1), lambda t: 1 - 1 / (t + 1) ** 2)


@pointwise_insufficient.proof
def _(proof: Proof, a: Real) -> None:
    closed_form = proof.induct(lambda k: outlasts(k) == (k + 2) / (2 * (k + 1)), by=unfold(outlasts))
    s = proof.obtain(Integers, lambda s: (s >= 1) & (s * a >= 1), by=witness(ceil(1 / a)))
    proof.have(some(Integers, lambda t: (t >= 1) & (1 / (t + 1) ** 2 < a)), by=witness(s))
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        l = proof.obtain(Integers, lambda l: (l >= 0) & (l * ε >= 1), by=witness(ceil(1 / ε)))
        with proof.block():
            k = integer("k")
            given(k >= l)
            proof.have(abs(outlasts(k) - 0.5) < ε, by=closed_form(k))
        proof.have(some(Integers, lambda l: (l >= 0) & every(
            Integers, lambda k: implies(k >= l, abs(outlasts(k) - 0.5) < ε)
        )), by=witness(l))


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
    floor enters through the tail bound of `eos-termination`.
    """
    p, count, a = function("p", Integers, Laws), function("count", Integers, Integers), real("a")
    given(a > 0, a <= 1, every(Integers, lambda k: implies(k >= 0, is_law(p(k)))))
    given(every(Integers, lambda t, k: implies(t >= 0, k >= 0, total(count(t), lambda i: p(k, i)) >= 1 - (1 - a) ** t)))
    return some(Laws, lambda q: is_law(q) & clusters_in_variation(p, q))


@string_laws_compact.proof
def _(proof: Proof, p: Map, count: Map, a: Real) -> None:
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
    proof.take(p=lambda k, i: where(i == 0, 1, 0), count=lambda t: 1, a=1)
    proof.conclude(by=[unfold(is_law, tends_to), witness(1)])
