"""§13: when generation stops."""

from claimbook import *
from claimbook.theory.compactness import S
from claimbook.theory.limits import geometric_limit, tends_to
from claimbook.theory.softmax import softmax
from claimbook.theory.stochastic import distribution
from claimbook.theory.sums import geometric_bound, sum_split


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
    """If no history gives the end token less than a > 0, then generation outlasts t steps with probability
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
    which tends to 1/2. Those stopping probabilities fall below every floor.

    What that means for the logits is `eos-pointwise-insufficient.logits`.
    """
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


@claim(
    "eos-pointwise-insufficient.logits", title="Finite logits, with no common bound", at="§13", expect="proved",
    rests_on=["eos-floor"],
)
def no_common_envelope() -> Formula:
    """Each stopping probability 1/(t + 1)² is a softmax of two finite logits. Yet whatever the vocabulary, the
    temperature and the bound B, some step's probability cannot come from logits within that bound."""
    M, t = sizes("M t")
    e, (B, τ) = index("e", M), reals("B τ")
    given(τ > 0)
    return some(Vectors(2), lambda z: softmax(z)[0] == 1 / (t + 1) ** 2) & some(
        Integers, lambda s: (s >= 1) & out_of_reach(M, e, B, τ, 1 / (s + 1) ** 2)
    )


def out_of_reach(M: Real, e: Real, B: Real, τ: Real, p: Real) -> Formula:
    return every(Vectors(M), lambda z: implies(every(M, lambda j: abs(z[j]) <= B), softmax(z / τ)[e] > p))


@no_common_envelope.proof
def _(proof: Proof, M: Real, t: Real, e: Real, B: Real, τ: Real) -> None:
    a, logits = 1 / (1 + (M - 1) * exp(2 * B / τ)), vector_of([0, log(t * (t + 2))])
    proof.have(softmax(logits)[0] == 1 / (t + 1) ** 2, by=unfold(softmax))
    proof.have(some(Vectors(2), lambda z: softmax(z)[0] == 1 / (t + 1) ** 2), by=witness(logits))
    proof.have(a > 0)
    s = proof.obtain(Integers, lambda s: (s >= 1) & (1 / (s + 1) ** 2 < a), by=pointwise_insufficient(N=0, a=a))
    with proof.block():
        z = vector("z", M)
        given(every(M, lambda j: abs(z[j]) <= B))
        proof.have(softmax(z / τ)[e] > 1 / (s + 1) ** 2, by=eos_floor(z=z, e=e, B=B, τ=τ))
    proof.have(some(Integers, lambda s: (s >= 1) & out_of_reach(M, e, B, τ, 1 / (s + 1) ** 2)), by=witness(s))
