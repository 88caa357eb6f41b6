"""Which thing is compact: two inferences that do not hold."""

from claimbook import *
from claimbook.theory.compactness import lipschitz_continuous
from claimbook.theory.heine_borel import bolzano_weierstrass, interval
from claimbook.theory.stochastic import stochastic
from claimbook.theory.topology import *

from .width_two import powers


@definition
def doubled(t: Real) -> Real:
    """Doubling, clipped to the interval [-1, 1]."""
    return larger(-1, smaller(2 * t, 1))


K, Functions = interval(exact(1)), Maps(Reals, Reals)
FAMILY = map_of(Functions, lambda f: every(Reals, lambda t: implies(K(t), f(t) == doubled(t))))
WORDS = powers(map_of(Reals, doubled))


@claim("compact-family-not-closed", title="A compact family is not enough", at="§1", expect="proved", rebuilt=True)
def compact_family_not_closed() -> Formula:
    """A compact family of continuous self-maps of a compact space need not be closed under composition, and the words
    of a finite family need not be equicontinuous.

    One map shows both: doubling, clipped to [-1, 1]. We chose that witness; the document's own is the map of
    `iterates-not-equicontinuous`. The family is compact in the uniform distance, whose formula is rebuilt.
    """
    d, f = real_distance(), map_of(Reals, doubled)
    return both(
        compact(d, K), maps_into(f, K, K), continuous_on(d, d, f, K),
        uniformly_compact(d, FAMILY, K), FAMILY(f), ~FAMILY(compose(f, f)),
        ~equicontinuous(d, d, WORDS, K),
    )


@compact_family_not_closed.proof
def _(proof: Proof) -> None:
    d, f = real_distance(), map_of(Reals, doubled)
    proof.have(compact(d, K), by=bolzano_weierstrass(B=1))
    proof.have(maps_into(f, K, K) & lipschitz_on(d, d, f, K, 2), by=unfold(maps_into, lipschitz_on, doubled))
    proof.have(continuous_on(d, d, f, K), by=lipschitz_continuous(d=d, e=d, f=f, K=K, L=2))
    proof.have(~FAMILY(compose(f, f)), by=[witness(0.25), unfold(doubled)])
    with proof.block(why="a sequence in the family is constant"):
        s = function("s", Integers, Functions)
        given(every(Integers, lambda k: implies(k >= 0, FAMILY(s(k)))))

        def returns(g: Map, ε: Real, N: Real) -> Formula:
            return some(Integers, lambda k: (k >= N) & uniformly_within(d, s(k), g, K, ε))

        with proof.block():
            ε, N = real("ε"), integer("N")
            given((ε > 0) & (N >= 0))
            proof.have(returns(f, ε, N), by=[witness(N), unfold(uniformly_within)])
        proof.have(
            some(
                Functions,
                lambda g: FAMILY(g) & every((Reals, Integers), lambda ε, N: implies(ε > 0, N >= 0, returns(g, ε, N))),
            ),
            by=witness(f),
        )
    proof.have(uniformly_compact(d, FAMILY, K), by=unfold(uniformly_compact))
    with proof.block(why="the words take any small t to 1, and fix 0"):
        δ = real("δ")
        given(δ > 0)
        t = proof.obtain(Reals, lambda t: both(t > 0, t < δ, t <= 1), by=witness(smaller(δ / 2, 1)))
        growth = proof.induct(
            lambda k: both(iterate(f, k)(0) == 0, iterate(f, k)(t) >= t, iterate(f, k)(t) >= smaller(k * t, 1)),
            by=unfold(doubled),
        )
        m = proof.obtain(Integers, lambda m: (m >= 0) & (m * t >= 1), by=witness(ceil(1 / t)))
        proof.have(WORDS(iterate(f, m)), by=[unfold(powers), witness(m)])
        proof.have(d(iterate(f, m)(t), iterate(f, m)(0)) >= 1, by=growth(m))
        proof.have(
            some((Functions, Reals), lambda g, y: both(WORDS(g), K(y), d(y, 0) < δ, d(g(y), g(0)) >= 1)),
            by=witness(iterate(f, m), t),
        )
    torn = proof.last
    with proof.block(equicontinuous(d, d, WORDS, K)):
        r = proof.obtain(
            Reals,
            lambda r: (
                (r > 0)
                & every((Functions, Reals), lambda g, y: implies(WORDS(g), K(y), d(y, 0) < r, d(g(y), g(0)) < 1))
            ),
            by=witness(0, 1),
        )
        proof.have(false, by=torn(r))


@claim("stochastic-not-algebra", title="A stochastic monoid is not an algebra", at="§1", expect="proved")
def stochastic_not_algebra() -> Formula:
    """No sum of two stochastic matrices is stochastic, and no multiple other than by 1. So no monoid of them is a real
    algebra under addition and scaling."""
    n = size("n")
    (A, B), c = matrices("A B", n, n), real("c")
    given(stochastic(A), stochastic(B), c != 1)
    return ~stochastic(A + B) & ~stochastic(c * A)


@stochastic_not_algebra.proof
def _(proof: Proof, n: Real, A: Matrix, B: Matrix, c: Real) -> None:
    proof.have((total(n, lambda j: (A + B)[0, j]) == 2) & (total(n, lambda j: (c * A)[0, j]) == c))
    proof.conclude(by=[unfold(stochastic), witness(0)])
