"""Theorem 3.3 again: it fails on a whole interval of states, and holds on a compact set that Π draws inwards."""

from claimbook import *
from claimbook.theory.compactness import lipschitz_continuous
from claimbook.theory.continuity import continuous_at
from claimbook.theory.heine_borel import bolzano_weierstrass, interval
from claimbook.theory.intervals import continuous_between, lipschitz_on_interval, on
from claimbook.theory.limits import is_metric, kept_from_limit, real_line_metric, tends_to
from claimbook.theory.topology import clusters_at, compact, continuous_on, maps_into

from .dynamics import LINE, any_system, converges
from .s03_yonglin import contracts_near, interval_system


@definition
def quintic(x: Real) -> Real:
    """The map −(5x³ − 3x⁵)/2."""
    return (3 * x**5 - 5 * x**3) / 2


@lemma("quintic-continuous")
def quintic_continuous() -> Formula:
    """That map is continuous on [−1, 1]."""
    return continuous_between(lambda x: quintic(x), -1, 1)


@quintic_continuous.proof
def _(proof: Proof) -> None:
    with proof.block():
        x, y = reals("x y")
        given(on(-1, 1, x), on(-1, 1, y))
        quotient = (3 * sum(x**i * y ** (4 - i) for i in range(5)) - 5 * (x**2 + x * y + y**2)) / 2
        proof.have(abs(quotient) <= 15)
        proof.chain(
            abs(quintic(x) - quintic(y)), "==", abs(quotient) * abs(x - y), unfold(quintic), "<=", 15 * abs(x - y)
        )
    proof.conclude(by=lipschitz_on_interval(f=lambda x: quintic(x), a=-1, b=1, L=15))


@lemma("quintic-orbits")
def quintic_orbits() -> Formula:
    """On [−1, 1], that map stays inside, fixes only 0, contracts near 0, and keeps magnitudes of at least 0.9."""
    x = real("x")
    given(on(-1, 1, x))
    y = quintic(x)
    return both(
        on(-1, 1, y),
        iff(y == x, x == 0),
        implies(abs(x) < 0.5, abs(y) <= 0.75 * abs(x)),
        implies(abs(x) >= 0.9, abs(y) >= 0.9),
    )


@claim("yonglin.most-states", title="Convergence from most states", at="§3.2.1, Case 1", expect="refuted", ours=True)
def most_states() -> Formula:
    """Under the hypotheses of `yonglin.charitable`, every interval of states holds one whose orbit converges to A.

    The appeal to ergodicity suggests this weaker theorem, in which exceptional states may fail. For −x³ only ±1 do.
    But the 2-cycle of −(5x³ − 3x⁵)/2 attracts, and no orbit from [0.9, 1] comes within 0.9 of the anchor.
    """
    a, b, Π, A = interval_system()
    λ, ε, low, high = reals("λ ε low high")
    given(contracts_near(Π, A, λ, ε), a <= low, low < high, high <= b)
    return some(Reals, lambda s: on(low, high, s) & tends_to(map_of(Integers, lambda n: iterate(Π, n)(s)), A))


@most_states.counterexample
def _(proof: Proof) -> None:
    Π, *_ = proof.take(Π=lambda x: quintic(x), a=-1, b=1, A=0, λ=0.75, ε=0.5, low=0.9, high=1)
    proof.have(continuous_between(Π, -1, 1), by=quintic_continuous)
    with proof.block():
        s = real("s")
        given(on(0.9, 1, s))
        with proof.induction(lambda k: on(0.9, 1, abs(iterate(Π, k)(s)))) as k:
            proof.have(on(0.9, 1, abs(Π(iterate(Π, k)(s)))), by=quintic_orbits(x=iterate(Π, k)(s)))
        orbit = map_of(Integers, lambda n: iterate(Π, n)(s))
        proof.have(~tends_to(orbit, 0), by=kept_from_limit(a=orbit, limit=0, gap=0.9))
    proof.conclude(by=quintic_orbits)


@claim("yonglin.compact", title="Convergence on a compact set", at="§3.2, Theorem 3.3", expect="proved", ours=True)
def yonglin_compact() -> Formula:
    """If Π is a continuous self-map of a compact set K that fixes A, and moves every other state of K strictly closer
    to A, then every orbit in K converges to A.

    This keeps the proof's argument by accumulation points, and needs no factor λ.
    """
    d, Π, A = any_system()
    K, s = function("K", d.domain, Truths), variable("s", d.domain)
    given(compact(d, K), maps_into(Π, K, K), continuous_on(d, d, Π, K), Π(A) == A, K(s))
    given(every(d.domain, lambda x: implies(K(x), x != A, d(Π(x), A) < d(x, A))))
    return converges(d, Π, s, A)


@yonglin_compact.proof
def _(proof: Proof, d: Map, Π: Map, A: Value, K: Map, s: Value) -> None:
    S = d.domain
    x = map_of(Integers, lambda k: iterate(Π, k)(s))
    inside = proof.induct(lambda k: K(x(k)))
    with proof.block(why="the distance to A never grows"):
        j = integer("j")
        given(j >= 0)
        with proof.induction(lambda k: d(x(k), A) <= d(x(j), A), start=j) as k:
            proof.have(d(Π(x(k)), A) <= d(x(k), A), by=[inside(k), witness(x(k))])
    falls = proof.last
    a = proof.obtain(S, lambda a: K(a) & clusters_at(d, x, a), by=witness(x))
    close = proof.have(every((Reals, Integers), lambda ε, N: implies(
        ε > 0, N >= 0, some(Integers, lambda k: (k >= N) & (d(x(k), a) < ε))
    )), by=unfold(clusters_at))
    with proof.block(a != A, why="the orbit would pass an accumulation point other than A, never to return"):
        gap = (d(a, A) - d(Π(a), A)) / 2
        proof.have(gap > 0)
        δ = proof.obtain(
            Reals, lambda δ: (δ > 0) & every(S, lambda y: implies(K(y), d(y, a) < δ, d(Π(y), Π(a)) < gap)),
            by=continuous_at(d=d, K=K, e=d, f=Π, x=a, ε=gap),
        )
        m = proof.obtain(Integers, lambda m: (m >= 0) & (d(x(m), a) < δ), by=close(δ, 0))
        proof.have(d(Π(x(m)), Π(a)) < gap, by=inside(m))
        proof.chain(d(x(m + 1), A), "==", d(Π(x(m)), A), "<=", d(Π(x(m)), Π(a)) + d(Π(a), A), "<", d(a, A) - gap)
        n = proof.obtain(Integers, lambda n: (n >= m + 1) & (d(x(n), a) < gap), by=close(gap, m + 1))
        proof.have(d(x(n), A) <= d(x(m + 1), A), by=falls(m + 1))
        proof.have(d(a, A) <= d(x(n), a) + d(x(n), A))
        proof.have(false)
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        N = proof.obtain(Integers, lambda N: (N >= 0) & (d(x(N), a) < ε), by=close(ε, 0))
        proof.have(every(Integers, lambda k: implies(k >= N, abs(d(x(k), A)) < ε)), by=falls(N))
        proof.have(
            some(Integers, lambda M: (M >= 0) & every(Integers, lambda k: implies(k >= M, abs(d(x(k), A)) < ε))),
            by=witness(N),
        )


@yonglin_compact.example
def _(proof: Proof) -> None:
    d, Π, K, *_ = proof.take(**LINE, Π=lambda x: x / 2, K=interval(exact(1)), A=0, s=1)
    proof.have(is_metric(d), by=real_line_metric)
    proof.have(compact(d, K), by=bolzano_weierstrass(B=1))
    proof.have(continuous_on(d, d, Π, K), by=lipschitz_continuous(d=d, e=d, f=Π, K=K, L=1))
