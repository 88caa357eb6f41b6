"""§9: the iterates of g steepen without bound."""

from claimbook import *
from claimbook.theory.limits import geometric_decay, geometric_limit, tends_to
from claimbook.theory.topology import *

from .s09_2_closed_form import iterate_closed_form
from .width_two import INTERVAL, g, powers


@claim(
    "iterates-not-equicontinuous",
    title="The iterates are not equicontinuous",
    at="§9",
    expect="proved",
    rebuilt=True,
    rests_on=["iterate-closed-form"],
)
def not_equicontinuous() -> Formula:
    """The m-th iterate of g takes 2^-m to values that tend to √(3/7), while it fixes 0. So the iterates are not
    equicontinuous on [-1, 1], and their uniform closure is not compact."""
    d = real_distance()
    return both(
        tends_to(lambda m: iterate(g, m)(0.5**m), sqrt(exact(3) / 7)),
        ~equicontinuous(d, d, powers(g), INTERVAL),
        ~uniformly_compact(d, uniform_closure(d, powers(g), INTERVAL), INTERVAL),
    )


@not_equicontinuous.proof
def _(proof: Proof) -> None:
    d, closure = real_distance(), uniform_closure(real_distance(), powers(g), INTERVAL)
    with proof.block():
        m = integer("m")
        given(m >= 0)
        a = iterate(g, m)(0.5**m)
        proof.have(
            both(a > 0, a <= 1, 1 / a**2 == exact(7) / 3 - exact(4) / 3 * 0.25**m), by=small_inputs_grow(k=m, m=m)
        )
    proof.have(
        tends_to(lambda m: iterate(g, m)(0.5**m), sqrt(exact(3) / 7)),
        by=root_limit(a=lambda m: iterate(g, m)(0.5**m), s=sqrt(exact(3) / 7), c=exact(7) / 3, C=exact(-4) / 3, B=1),
    )
    with proof.block(equicontinuous(d, d, powers(g), INTERVAL)):
        δ = proof.obtain(Reals, lambda δ: (δ > 0) & every((Maps(Reals, Reals), Reals), lambda f, t: implies(
            powers(g)(f), abs(t) <= 1, abs(t - 0) < δ, abs(f(t) - f(0)) < 0.5
        )), by=[unfold(equicontinuous), witness(0, 0.5)])
        close = proof.last
        m = proof.obtain(Integers, lambda m: (m >= 0) & (0.5**m < δ), by=geometric_decay(r=0.5, C=1, ε=δ))
        proof.have(powers(g)(iterate(g, m)), by=[unfold(powers), witness(m)])
        proof.have(false, by=[close, witness(iterate(g, m), 0.5**m), separation(k=0, m=m), zero_is_fixed(m=m)])
    with proof.block(uniformly_compact(d, closure, INTERVAL), why="two iterates far apart are never uniformly close"):
        compactness = proof.last
        sequence = map_of(Integers, lambda k: iterate(g, k))
        proof.have(every(Integers, lambda k: implies(k >= 0, closure(sequence(k)))), by=iterates_in_closure)
        G = proof.obtain(Maps(Reals, Reals), lambda G: closure(G) & every((Reals, Integers), lambda ε, N: implies(
            ε > 0, N >= 0, some(Integers, lambda k: (k >= N) & uniformly_within(d, sequence(k), G, INTERVAL, ε))
        )), by=compactness(sequence))
        j = proof.obtain(
            Integers, lambda j: (j >= 0) & uniformly_within(d, sequence(j), G, INTERVAL, 0.1), by=witness(0.1, 0)
        )
        l = proof.obtain(
            Integers,
            lambda l: (l >= j + 2) & uniformly_within(d, sequence(l), G, INTERVAL, 0.1),
            by=witness(0.1, j + 2),
        )
        proof.have(false, by=[separation(k=j, m=l), unfold(uniformly_within), witness(0.5**l)])


@not_equicontinuous.figure
def _() -> Figure:
    return Figure(
        "The iterates of g steepen at 0, towards a jump from -√3/2 to √3/2.",
        curves(lambda t, m: iterate(g, m)(t), -1, 1, each=[1, 2, 4, 8]),
        x="t",
    )


@claim("iterates-not-equicontinuous.slope", title="The slope at zero doubles", at="§9", expect="proved")
def slope_at_zero() -> Formula:
    """The m-th iterate of g has derivative 2^m at zero."""
    m = integer("m")
    given(m >= 0)
    return has_derivative(iterate(g, m), 0, 2**m)


@slope_at_zero.proof
def _(proof: Proof, m: Real) -> None:
    with proof.induction(lambda k: has_derivative(iterate(g, k), 0, 2**k)) as k:
        proof.have(has_derivative(lambda t: g(iterate(g, k)(t)), 0, 2 ** (k + 1)), by=[zero_is_fixed(m=k), unfold(g)])
        proof.have(iterate(g, k + 1) == map_of(Reals, lambda t: g(iterate(g, k)(t))))
    proof.conclude(by=proof.last(m))


@claim("iterates-not-equicontinuous.limit", title="The pointwise limit jumps", at="§9", expect="proved")
def pointwise_limit() -> Formula:
    """The iterates of g tend to √3/2 from a positive start, to -√3/2 from a negative one, and stay at zero from
    zero."""
    t = real("t")
    return tends_to(lambda m: iterate(g, m)(t), where(t > 0, 1, where(t < 0, -1, 0)) * sqrt(3) / 2)


@pointwise_limit.proof
def _(proof: Proof, t: Real) -> None:
    orbit = map_of(Integers, lambda m: iterate(g, m)(t))
    with proof.block(t == 0):
        proof.induct(lambda m: orbit(m) == 0, by=unfold(g))
        proof.have(tends_to(orbit, 0), by=geometric_limit(a=orbit, limit=0, r=0, C=0))
    with proof.block():
        s = real("s")
        given(s * t > 0, s**2 == 0.75)
        c, C = exact(4) / 3, 1 / t**2 - exact(4) / 3
        with proof.block():
            m = integer("m")
            given(m >= 0)
            proof.have((orbit(m) * t > 0) & (1 / orbit(m) ** 2 == c + C * 0.25**m), by=iterate_closed_form(t=t, m=m))
            proof.have(orbit(m) ** 2 <= 1 + t**2, by=between_limits(a=orbit(m), t=t, q=0.25**m))
            proof.have(both(orbit(m) * s > 0, abs(orbit(m)) <= 1 + abs(t), 1 / orbit(m) ** 2 == c + C * 0.25**m))
        proof.have(tends_to(orbit, s), by=root_limit(a=orbit, s=s, c=c, C=C, B=1 + abs(t)))
    limits = proof.last
    for sign in (1, -1):
        with proof.block(sign * t > 0):
            proof.have(tends_to(orbit, sign * sqrt(3) / 2), by=limits(sign * sqrt(3) / 2))


@lemma("between-limits")
def between_limits() -> Formula:
    """An inverse square between 1/t² and 4/3 belongs to a number no larger than t or 1."""
    a, t, q = reals("a t q")
    given(a != 0, t != 0, q >= 0, q <= 1, 1 / a**2 == exact(4) / 3 + (1 / t**2 - exact(4) / 3) * q)
    return a**2 <= 1 + t**2


@lemma("zero-is-fixed")
def zero_is_fixed() -> Formula:
    """Every iterate of g fixes zero."""
    m = integer("m")
    given(m >= 0)
    return iterate(g, m)(0) == 0


@zero_is_fixed.proof
def _(proof: Proof) -> None:
    proof.induct(lambda k: iterate(g, k)(0) == 0, by=unfold(g))


@lemma("small-inputs-grow")
def small_inputs_grow() -> Formula:
    """The value of the k-th iterate at 2^-m."""
    k, m = integers("k m")
    given(k >= 0, m >= 0)
    value, quarter = iterate(g, k)(0.5**m), exact(0.25)
    return (value > 0) & (1 / value**2 == quarter**k / quarter**m + 4 * (1 - quarter**k) / 3)


@small_inputs_grow.proof
def _(proof: Proof, k: Real, m: Real) -> None:
    squares = proof.induct(lambda j: (0.5**j > 0) & ((0.5**j) ** 2 == 0.25**j))
    proof.conclude(by=[squares(m), iterate_closed_form(t=0.5**m, m=k)])


@lemma("iterates-separate")
def separation() -> Formula:
    """At 2^-m the m-th iterate exceeds 0.6, while an iterate two or more steps earlier is at most 1/4."""
    k, m = integers("k m")
    given(k >= 0, m >= 0)
    return both(
        0.5**m > 0, 0.5**m <= 1, iterate(g, m)(0.5**m) > 0.6, implies(m >= k + 2, iterate(g, k)(0.5**m) <= 0.25)
    )


@separation.proof
def _(proof: Proof, k: Real, m: Real) -> None:
    proof.have(iterate(g, m)(0.5**m) > 0.6, by=small_inputs_grow(k=m, m=m))
    proof.induct(lambda j: 16 * 0.25**j <= 0.25**k, start=k + 2)
    proof.have(implies(m >= k + 2, iterate(g, k)(0.5**m) <= 0.25), by=[proof.last(m), small_inputs_grow(k=k, m=m)])


@lemma("iterates-in-closure")
def iterates_in_closure() -> Formula:
    """Each iterate of g is a map of the interval, so it lies in the uniform closure of them all."""
    m = integer("m")
    given(m >= 0)
    return uniform_closure(real_distance(), powers(g), INTERVAL)(iterate(g, m))


@iterates_in_closure.proof
def _(proof: Proof, m: Real) -> None:
    proof.have(every(Reals, lambda t: abs(g(t)) <= 1), by=unfold(g))
    proof.have(maps_into(iterate(g, m), INTERVAL, INTERVAL))
    proof.have(powers(g)(iterate(g, m)), by=[unfold(powers), witness(m)])
    proof.conclude(by=[unfold(uniform_closure), witness(iterate(g, m))])


@lemma("root-limit")
def root_limit() -> Formula:
    """A bounded sequence with the sign of s, whose inverse square approaches 1/s² geometrically, tends to s."""
    a, (s, c, C, B) = function("a", Integers, Reals), reals("s c C B")
    given(c * s**2 == 1, every(Integers, lambda m: implies(
        m >= 0, both(a(m) * s > 0, abs(a(m)) <= B, 1 / a(m) ** 2 == c + C * 0.25**m)
    )))
    return tends_to(a, s)


@root_limit.proof
def _(proof: Proof, a: Map, s: Real, c: Real, C: Real, B: Real) -> None:
    with proof.block():
        m = integer("m")
        given(m >= 0)
        x, q = a(m), 0.25**m
        proof.have(both(x * s > 0, abs(x) <= B, q > 0, s**2 - x**2 == C * q * x**2 * s**2))
        proof.chain(abs(x - s) * abs(x), "<=", abs(s**2 - x**2), "==", q * abs(C) * x**2 * s**2)
        proof.chain(abs(x - s), "<=", q * abs(C) * abs(x) * s**2, "<=", q * (abs(C) * B * s**2))
    proof.conclude(by=geometric_limit(a=a, limit=s, r=0.25, C=abs(C) * B * s**2))
